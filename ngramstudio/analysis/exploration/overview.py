"""A corpus at a glance: Zipf's law, the growth of its vocabulary, and what it has not shown yet."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.analysis.exploration.dispersion import nodes_in_text
from ngramstudio.analysis.exploration.frequency import FrequencyTable
from ngramstudio.base.arrays import Floats, Ints, distinct
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts import Counts

_POINTS = 200
_CHUNK = 1000


class PowerLaw(NamedTuple):
    """y = scale · x^exponent, by least squares on the logarithms; NaN for a single point."""

    scale: float
    exponent: float

    @classmethod
    def fit(cls, x: Ints, y: Ints) -> Self:
        if len(x) < 2:
            return cls(float("nan"), float("nan"))
        exponent, intercept = np.polyfit(np.log(x), np.log(y), 1).tolist()
        return cls(float(np.exp(intercept)), round(exponent, 12))

    def at(self, x: Floats) -> Floats:
        return self.scale * np.power(x, self.exponent, dtype=float)


class Figure(NamedTuple):
    key: str
    title: str
    value: float
    meaning: str


@dataclass(frozen=True, eq=False)
class Overview:
    """Of the n-grams of one order, leaving out those with <s> or </s>."""

    ranked: FrequencyTable  # a row for each of `ranks`
    ranks: Ints  # evenly spaced on a logarithmic scale, so that the rare tail does not rule the fit
    read: Ints  # after this many tokens …
    seen: Ints  # … there were this many types
    once: int
    chunk_ratio: float

    @classmethod
    def of(cls, counts: Counts, order: int = 1, progress: Progress = SILENT) -> Self:
        progress.report("Following the vocabulary's growth")
        index = counts.with_text()
        table = FrequencyTable.of(index, order).without_markers()
        if not len(table):
            raise InputError("No sentence is long enough for this order. Choose a lower one.")
        counted = np.zeros(index.size(order) + 1, np.bool_)  # the last is for MISSING
        counted[table.nodes] = True
        text = nodes_in_text(index, order)
        text = text[counted[text]]
        progress.check()
        firsts = np.full(index.size(order), len(text), np.int32)
        np.minimum.at(firsts, text, np.arange(len(text), dtype=np.int32))
        ranks = _logarithmic(len(table))
        read = distinct(
            np.r_[_logarithmic(len(text)), np.linspace(1, len(text), _POINTS, dtype=int)]
        )
        ranked = table.sorted_by(table.occurrences, descending=True)[ranks - 1]
        once = int(np.count_nonzero(table.occurrences == 1))
        return cls(
            ranked, ranks, read, np.sort(firsts).searchsorted(read), once, _chunk_ratio(text)
        )

    @property
    def tokens(self) -> int:
        return int(self.read[-1])

    @property
    def types(self) -> int:
        return int(self.seen[-1])

    @property
    def unseen_mass(self) -> float:
        """Good-Turing's N1 / N, which is also the slope at which the growth curve ends."""
        return self.once / self.tokens

    @property
    def zipf(self) -> PowerLaw:
        return PowerLaw.fit(self.ranks, self.ranked.occurrences)

    @property
    def heaps(self) -> PowerLaw:
        return PowerLaw.fit(self.read, self.seen)

    def figures(self) -> list[Figure]:
        index, tokens, types = self.ranked.counts.with_text(), self.tokens, self.types
        stream, unseen = index.stream, f"N₁ / N = {self.once:,} / {tokens:,}"
        documents = len(distinct(stream.segment_documents))
        segments = Figure("sentences", stream.options.boundaries.title(), stream.segment_count, "")
        return [
            Figure("documents", "Documents", documents, ""),
            *[segments] * stream.options.marked,
            Figure("tokens", "Tokens", tokens, "N"),
            Figure("types", "Types", types, "V: different ones"),
            Figure("seen_once", "Seen once", self.once, "N₁: hapax legomena"),
            Figure("type_token_ratio", "Types per token", types / tokens, "V / N"),
            Figure(
                "standardised_ratio",
                "Standardised",
                self.chunk_ratio,
                f"V / N in runs of {_CHUNK:,}",
            ),
            Figure("zipf_exponent", "Zipf exponent", -self.zipf.exponent, "count ∝ rank⁻ᵃ"),
            Figure("heaps_exponent", "Heaps exponent", self.heaps.exponent, "V ∝ Nᵇ"),
            Figure("unseen_mass", "Unseen mass", self.unseen_mass, unseen),
        ]


def _logarithmic(most: int) -> Ints:
    return distinct(np.geomspace(1, most, _POINTS).round().astype(np.int64))


def _chunk_ratio(text: Ints) -> float:
    chunks = np.sort(text[: len(text) // _CHUNK * _CHUNK].reshape(-1, _CHUNK), axis=1)
    if not len(chunks):
        return float("nan")
    return (int(np.count_nonzero(chunks[:, 1:] != chunks[:, :-1])) + len(chunks)) / chunks.size
