"""Scores in a window that slides along a questioned text, to find a change of hand."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ngramstudio.analysis.authorship.confidence import SURE_ENOUGH
from ngramstudio.analysis.authorship.hands import SOMEBODY_ELSE, Hand, hands
from ngramstudio.analysis.authorship.passages import Runs, positions
from ngramstudio.analysis.authorship.roles import Roles
from ngramstudio.analysis.authorship.scores import AuthorScores
from ngramstudio.analysis.report import LineChart, Series
from ngramstudio.analysis.report.colours import PALETTE
from ngramstudio.base.arrays import Floats, Ints, largest
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import signed
from ngramstudio.base.lazy import remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table, Tabular

SHORTEST_WINDOW = 20  # words
_USUAL_WINDOW = 2000
_STEPS = 10  # in a window
_MOST_STEPS = 2000
_MOST_LINES = 5


class WindowScores(NamedTuple):
    word: Annotated[int, Column("Word", "The middle of the window")]
    named: Annotated[str | None, Column("Named", "Who would be named on this window alone")]
    score: Annotated[dict[str, float], Column("{}", "The score of {}", signed)]


@dataclass(frozen=True, eq=False, repr=False)
class RollingScores(Tabular):
    roles: Roles
    authors: tuple[str, ...]
    window: int  # words
    middles: Ints  # per window, in words from the start
    tokens: Ints  # per word, its number among the text's tokens
    scores: Floats  # [window, author]
    sure: Ints  # per window, the author who would be named on it alone, or -1
    floor: float  # a best score below this speaks for somebody else
    hands: Table[Hand]

    @staticmethod
    @remembered
    def of(
        scores: AuthorScores, text: int, window: int = 0, progress: Progress = SILENT
    ) -> "RollingScores":
        """A `window` of 0 suits the length of the text."""
        if window < 0:
            raise InputError(
                f"A window cannot have {window} words. Give 0 for one that suits the text."
            )
        material = scores.material
        runs, words = material.texts.where(np.array([text])), int(material.text_words[text])
        if words < 2 * SHORTEST_WINDOW:
            raise InputError(f"A rolling plot needs at least {2 * SHORTEST_WINDOW} words.")
        window = min(window or min(words // 4, _USUAL_WINDOW), words // 2)
        step = max(max(window, SHORTEST_WINDOW) // _STEPS, words // _MOST_STEPS)
        span = max(window // step, 1)
        start = np.searchsorted(material.word_positions, positions(material.stream, runs.firsts))
        at = material.word_positions[start + np.arange(words)]
        cuts = material.stream.origin[at[::step]]
        cuts[0], means = runs.firsts[0], []
        steps = Runs(cuts, np.r_[cuts[1:], runs.stops])
        for view in progress.each("Sliding the window", scores.views):
            values, tokens = scores.measurements.scores[view].models.read(steps, progress)
            sums, tokens = (
                sliding_window_view(each, span, 0).sum(-1)
                for each in (values * tokens[:, None], tokens[:, None])
            )
            means.append(sums / np.maximum(tokens, 1))
        values = scores.combined(np.stack(means, 1))
        window = span * step
        calibration = scores.validation.at(window)
        chances = calibration.chances(values)[:, :-1]
        return RollingScores(
            material.roles,
            scores.authors,
            window,
            middles=(np.arange(len(values)) + span // 2) * step,
            tokens=at - material.stream.bounds[len(material.known) + text] - 1,
            scores=values[:, : len(scores.authors)],
            sure=np.where(chances.max(1) >= SURE_ENOUGH, chances.argmax(1), -1),
            floor=max(calibration.floor, 0),
            hands=hands(scores, text),
        )

    def word_at(self, token: int) -> int:
        return int(np.searchsorted(self.tokens, token))

    def token_at(self, word: float) -> int:
        return int(self.tokens[int(np.clip(word, 0, len(self.tokens) - 1))])

    @property
    def summary(self) -> str:
        return self.hands.caption

    def plot(self, pair: tuple[int, int]) -> LineChart:
        """The two authors, then those who come nearest to leading. Other hands are shaded."""
        peaks = (self.scores - self.scores.max(1, keepdims=True)).max(0) + self.scores.mean(0) / 9
        shown = list(dict.fromkeys([*pair, *largest(peaks, _MOST_LINES).tolist()]))[:_MOST_LINES]
        crowded = len(self.roles.places) > len(PALETTE)  # some colours are then much alike
        series = []
        for author in shown:
            name, values = self.authors[author], self.scores[:, author]
            colour, dashed = self.roles.places[name], crowded and author not in pair
            series.append(Series(name, self.middles, values, colour, dashed, markers=False))
        ends, colour = self.middles[[0, -1]], len(self.roles.places)
        series.append(Series(SOMEBODY_ELSE, ends, [self.floor] * 2, colour, True, markers=False))
        main = max(self.hands, key=lambda hand: (bool(hand.author), hand.last - hand.first)).author
        bands = [(hand.first, hand.last) for hand in self.hands if hand.author != main]
        label = f"Middle of a window of {self.window:,} words"
        return LineChart(series, label, "Score", self.summary, bands=bands)

    def table(self) -> Table[WindowScores]:
        """A row for each window."""
        windows = zip(self.middles.tolist(), self.sure.tolist(), self.scores.tolist(), strict=True)
        rows = []
        for word, sure, scores in windows:
            named = self.authors[sure] if sure >= 0 else None
            rows.append(WindowScores(word, named, dict(zip(self.authors, scores, strict=True))))
        return Table(WindowScores, rows, self.summary).spread("score", self.authors)
