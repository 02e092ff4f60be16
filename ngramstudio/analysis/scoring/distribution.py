"""How the scores of a text's lines are spread, and the lines in a band of them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.analysis.scoring.table import ScoredText
from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number, percent, plural
from ngramstudio.base.progress import Progress

_MOST_BARS = 50
_OUTLIERS = 0.002  # the share at each end that joins the end bar, so as not to squeeze the others


@dataclass(frozen=True, eq=False, repr=False)
class Distribution:
    """A band is two percentages of the ranked rows, so it keeps its meaning under another model."""

    text: ScoredText
    scores: Floats  # of `text.ranked`
    by_difference: bool  # or else by perplexity, whose bars are even on a logarithmic axis
    edges: Floats  # of the bars
    bounds: Ints  # per edge, how many scores lie below it

    @classmethod
    def of(cls, text: ScoredText, progress: Progress) -> Self:
        scores = text.criterion[text.ranked]
        if not len(scores):
            raise InputError("This text has no words. Choose another.")
        by_difference = "difference" in text.parts[0].columns
        drawn = scores if by_difference else np.log10(scores)
        drawn = drawn[np.isfinite(drawn)] if np.isfinite(drawn).any() else np.zeros(1)
        ends = np.quantile(drawn, [_OUTLIERS, 1 - _OUTLIERS], method="nearest")
        bars = min(round(2 * len(drawn) ** 0.5), _MOST_BARS)
        edges = np.histogram_bin_edges(ends.round(9), bars)
        edges = edges if by_difference else 10**edges
        bounds = np.r_[0, np.searchsorted(scores, edges[1:-1]), len(scores)]
        return cls(text, scores, by_difference, edges, bounds)

    @property
    def measure(self) -> str:
        return "difference" if self.by_difference else "perplexity"

    def places(self, band: tuple[float, float]) -> slice:
        """Of the band's rows in `text.ranked`."""
        return slice(*(round(end / 100 * len(self.scores)) for end in sorted(band)))

    def band_between(self, low: float, high: float) -> tuple[float, float]:
        """Past the last bar it takes in the outliers."""
        first = 0 if low <= self.edges[0] else np.searchsorted(self.scores, low)
        last = np.searchsorted(self.scores, np.inf if high >= self.edges[-1] else high, "right")
        return self._percent(first), self._percent(last)

    def band_of_bar(self, bar: int) -> tuple[float, float]:
        return self._percent(self.bounds[bar]), self._percent(self.bounds[bar + 1])

    def describe(self, places: slice) -> str:
        """Such as "12 texts of 120 (10.0%), with a perplexity of 35 to 80"."""
        scores, total = self.scores[places], len(self.scores)
        share = f"{plural(len(scores), 'text')} of {total:,} ({percent(len(scores) / total)})"
        if not len(scores):
            return share
        return f"{share}, with a {self.measure} of {number(scores[0])} to {number(scores[-1])}"

    def _percent(self, place: int | np.integer) -> float:
        return 100 * int(place) / len(self.scores)
