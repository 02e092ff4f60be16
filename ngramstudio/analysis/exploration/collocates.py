"""The words that stand near the matches of a concordance more often than chance would have it."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.exploration.frequency import stop_flags
from ngramstudio.analysis.exploration.labels import having_tag
from ngramstudio.analysis.exploration.relations import related
from ngramstudio.analysis.exploration.windows import surroundings, window_counts
from ngramstudio.analysis.search import Near
from ngramstudio.base.arrays import Floats, Ints, tally
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number, one_place, plural, two_places
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.rounding import two_digits
from ngramstudio.base.table import Pages, Table
from ngramstudio.corpus.collation import dictionary_ranks
from ngramstudio.counts.contingency import Contingency

WIDEST = 25


@dataclass(frozen=True)
class Window:
    """How many words on each side of a match are near it. It stops at the sentence's edge."""

    left: int = 5
    right: int = 5

    def __post_init__(self) -> None:
        sides = self.left, self.right
        if min(sides) < 0 or not 1 <= max(sides) <= WIDEST:
            raise InputError(f"Give the window from 1 to {WIDEST} words on at least one side.")


class Collocate(NamedTuple):
    word: Annotated[str, Column("Collocate", width=12, stretch=True)]
    together: Annotated[
        int, Column("Count", "O: how often it stands in the window. Click for those lines.")
    ]
    log_likelihood: Annotated[
        float,
        Column("Log-likelihood", "How sure the attraction is; negative for repulsion", one_place),
    ]
    log_dice: Annotated[
        float, Column("logDice", "How typical the pair is, whatever the corpus's size", two_places)
    ]
    mi: Annotated[
        float,
        Column(
            "Mutual information", "How exclusive the pair is; it favours rare words", two_places
        ),
    ]
    t_score: Annotated[float, Column("t-score", "It favours frequent words", two_places)]
    left: Annotated[
        int, Column("Left", "How often it stands before the match. Click for those lines.")
    ]
    right: Annotated[
        int, Column("Right", "How often it stands after the match. Click for those lines.")
    ]
    range: Annotated[int, Column("Range", "In how many documents it stands in the window")]
    expected: Annotated[
        float, Column("Expected", "E: the count that chance would give", two_digits)
    ]
    total: Annotated[
        int, Column("In all", "Its count in the whole text. Click to search for it instead.")
    ]


@dataclass(frozen=True, eq=False)
class Collocates:
    found: Concordance
    span: int  # the number of tokens in all the windows
    words: Ints  # per row
    left: Ints
    right: Ints
    range: Ints
    totals: Ints  # in the whole text
    tag: str = ""

    @classmethod
    def of(
        cls,
        found: Concordance,
        window: Window | None = None,
        least: int = 1,
        progress: Progress = SILENT,
        tag: str = "",
    ) -> Self:
        """The words seen near a match at least `least` times, strongest first.

        With a `tag`, a word is counted only where it has that tag, in the windows and outside.
        """
        fits = having_tag(found.stream, tag, progress) if tag else None
        progress.report("Counting collocates")
        stream, window = found.stream, window or Window()
        rows, positions = surroundings(found, window.left, window.right)
        span, totals = len(positions), stream.frequencies
        if fits is not None:
            rows, positions = rows[fits[positions]], positions[fits[positions]]
            totals = tally(stream.ids[fits], len(totals))
        counts = window_counts(found, rows, positions)
        kept = np.flatnonzero(counts[:, 0] + counts[:, 1] >= max(least, 1))
        left, right, spread = counts[kept].astype(np.int64).T
        table = cls(found, span, kept, left, right, spread, totals[kept], tag)
        return table.sorted_by("log_likelihood")

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, rows: slice | Ints) -> Self:
        arrays = ("words", "left", "right", "range", "totals")
        return replace(self, **{name: getattr(self, name)[rows] for name in arrays})

    def without(self, stop_words: str) -> Self:
        stream = self.found.stream
        return self[~stop_flags(stop_words, stream.vocabulary, stream.options)[self.words]]

    def sorted_by(self, field: str, descending: bool = True) -> Self:
        """By a field of `Collocate`."""
        stream = self.found.stream
        ranks = dictionary_ranks(stream.vocabulary, stream.options)[self.words]
        values = ranks if field == "word" else self._columns()[field]
        return self[np.lexsort((ranks, -values if descending else values))]

    def rows(self) -> list[Collocate]:
        words = self.found.stream.vocabulary.decode(self.words.tolist())
        return list(map(Collocate, words, *(each.tolist() for each in self._columns().values())))

    def table(self) -> Table[Collocate]:
        """The rows, with the sizes behind their figures as facts."""
        matches = plural(len(self.found), "match", "matches")
        words = plural(len(self), "word") + (f" tagged {self.tag}" if self.tag else "")
        return Table(
            Collocate,
            Pages(len(self), lambda part: self[part].rows()),
            f"{words} near {matches} of {self.found.description}",
            matches=len(self.found),
            words=self.found.stream.word_count,
            window_tokens=self.span,
            total=len(self),
        )

    def _columns(self) -> dict[str, Floats]:
        stream = self.found.stream
        table = Contingency(self.left + self.right, self.totals, self.span, stream.word_count)
        measures = table.log_likelihood, table.log_dice(len(self.found)), table.mutual_information
        counts = self.left, self.right, self.range, table.expected, table.total
        values = table.observed, *measures, table.t_score, *counts
        return dict(zip(Collocate._fields[1:], values, strict=True))


def arithmetic(row: Collocate, table: Table[Collocate]) -> str:
    """How the figures of one of the table's rows come about."""
    matches, words, span = (table.facts[key] for key in ("matches", "words", "window_tokens"))
    return (
        f"{row.word}: O = {row.together:,}; E = {row.total:,} in all × {span:,} in the windows"
        f" / {words:,} words = {number(row.expected)}. MI = log₂(O/E); t = (O − E)/√O;"
        f" logDice = 14 + log₂(2·O / ({matches:,} + {row.total:,}))."
    )


def lines_near(found: Concordance, near: Near) -> Concordance:
    """One line for each time that the word was counted as a collocate."""
    if near.relation:
        rows, positions = related(found, near.word, near.relation, near.tag)
    else:
        rows, positions = _in_window(found, near)
    in_order = np.argsort(positions)
    if near.side:
        in_order = in_order[(positions < found.starts[rows])[in_order] == (near.side == "left")]
    return replace(found[rows[in_order]], collocates=positions[in_order])


def _in_window(found: Concordance, near: Near) -> tuple[Ints, Ints]:
    ids, wanted = found.stream.ids, found.stream.vocabulary.id(near.word)
    window = Window(near.left, near.right)
    rows, at = surroundings(found, window.left, window.right)
    hits = np.c_[rows, at][ids[at] == wanted]
    if near.tag:
        hits = hits[having_tag(found.stream, near.tag)[hits[:, 1]]]
    return hits[:, 0], hits[:, 1]
