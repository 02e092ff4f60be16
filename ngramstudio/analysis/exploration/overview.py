"""A corpus at a glance: Zipf's law, the growth of its vocabulary, and what it has not shown yet."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.exploration.dispersion import nodes_in_text
from ngramstudio.analysis.exploration.frequency import FrequencyTable
from ngramstudio.base.arrays import Floats, Ints, distinct
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import percent, plural
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table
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


class Statistic(NamedTuple):
    key: Annotated[str, Column("Key", detail=True)]
    title: Annotated[str, Column("Figure")]
    value: Annotated[float, Column("Value")]
    meaning: Annotated[str, Column("Meaning", stretch=True)]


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

    def table(self) -> Table[Statistic]:
        """Its facts are the same figures by key, and the points of the two plots."""
        figures = self.figures()
        kind = "word" if self.ranked.order == 1 else f"{self.ranked.order}-gram"
        ranked = zip(self.ranks.tolist(), self.ranked.rows(), strict=True)
        growth = zip(self.read.tolist(), self.seen.tolist(), strict=True)
        return Table(
            Statistic,
            figures,
            f"{plural(self.types, 'type')} in {plural(self.tokens, 'token')}. The chance that"
            f" the next {kind} is new: {percent(self.unseen_mass)} (Good-Turing).",
            **{figure.key: figure.value for figure in figures},
            zipf=[{"rank": rank, "ngram": ngram, "count": n} for rank, (ngram, n) in ranked],
            growth=[{"tokens": tokens, "types": types} for tokens, types in growth],
        )

    def figures(self) -> list[Statistic]:
        stream = self.ranked.counts.with_text().stream
        sizes = [Statistic("documents", "Documents", len(distinct(stream.segment_documents)), "")]
        if stream.options.marked:
            title = stream.options.boundaries.title()
            sizes.append(Statistic("sentences", title, stream.segment_count, ""))
        in_runs = f"V / N in runs of {_CHUNK:,}"
        unseen = f"N₁ / N = {self.once:,} / {self.tokens:,}"
        return [
            *sizes,
            Statistic("tokens", "Tokens", self.tokens, "N"),
            Statistic("types", "Types", self.types, "V: different ones"),
            Statistic("seen_once", "Seen once", self.once, "N₁: hapax legomena"),
            Statistic("type_token_ratio", "Types per token", self.types / self.tokens, "V / N"),
            Statistic("standardised_ratio", "Standardised", self.chunk_ratio, in_runs),
            Statistic("zipf_exponent", "Zipf exponent", -self.zipf.exponent, "count ∝ rank⁻ᵃ"),
            Statistic("heaps_exponent", "Heaps exponent", self.heaps.exponent, "V ∝ Nᵇ"),
            Statistic("unseen_mass", "Unseen mass", self.unseen_mass, unseen),
        ]


def _logarithmic(most: int) -> Ints:
    return distinct(np.geomspace(1, most, _POINTS).round().astype(np.int64))


def _chunk_ratio(text: Ints) -> float:
    chunks = np.sort(text[: len(text) // _CHUNK * _CHUNK].reshape(-1, _CHUNK), axis=1)
    if not len(chunks):
        return float("nan")
    return (int(np.count_nonzero(chunks[:, 1:] != chunks[:, :-1])) + len(chunks)) / chunks.size
