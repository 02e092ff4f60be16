"""The n-grams whose frequency rises or falls most surely along a field."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.exploration.dispersion import document_counts
from ngramstudio.analysis.exploration.figures import per_million, rate
from ngramstudio.analysis.exploration.frequency import FrequencyTable, Ngram
from ngramstudio.analysis.metadata import document_words
from ngramstudio.analysis.trends.frequency import left_out, placed
from ngramstudio.base.arrays import Floats, Ints, run_numbers, run_sums
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import one_place, plural
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Pages, Table
from ngramstudio.counts import Counts
from ngramstudio.reading.metadata import Bins

_BARS = "▁▂▃▄▅▆▇█"
_STRETCHES = 8  # into which the bins are gathered, for a row's small picture
_Z = """How sure the rise or fall is: the slope of its rate, in standard errors (z).
A burst in a single document stays near 1. Among thousands of n-grams, some reach 3 by chance."""


def _as_bars(rates: list[float]) -> str:
    return "".join(_BARS[round((len(_BARS) - 1) * each / max(rates))] for each in rates)


class Change(NamedTuple):
    ngram: Ngram
    z: Annotated[float, Column("Sureness", _Z, one_place)]
    course: Annotated[
        list[float],
        Column("Course", "Its rate, from the first bin to the last", _as_bars, align="left"),
    ]
    early: Annotated[float, Column("Early, per million", "", rate)]
    late: Annotated[float, Column("Late, per million", "", rate)]
    occurrences: Annotated[int, Column("Count")]
    range: Annotated[int, Column("Range", "How many documents it occurs in")]


@dataclass(frozen=True, eq=False)
class Changes:
    """Arrays run beside `listed`."""

    listed: FrequencyTable
    z: Floats
    occurrences: Ints
    range: Ints
    by_document: Any  # a sparse matrix of counts, [node, document that has a bin]
    words: Ints  # per such document
    places: Ints  # likewise: its bin, among those that have text
    labels: list[str]  # of those bins
    note: str

    @classmethod
    def of(cls, counts: Counts, order: int, bins: Bins, progress: Progress = SILENT) -> Self:
        """The Cochran-Armitage test for trend, with documents as the units of its variance.

        z = Σ e x / √Σ (e x)², where e is a document's count less what its length predicts, and x
        is the position of its bin less the mean. The variance is never below that of chance.
        """
        if not bins.ordered:
            raise InputError(
                f"{bins.field.name} holds text, so nothing rises or falls along it. "
                "Choose a field of numbers or dates, or compare its values by keyness."
            )
        index = counts.with_text()
        used, all_words = placed(index.stream, bins), document_words(index.stream)
        present, places = np.unique(bins.codes[used], return_inverse=True)
        if len(present) < 2:
            raise InputError(f"All the text is in one bin of {bins.field.name}. Use narrower bins.")
        progress.report("Finding what rises and falls")
        matrix = document_counts(index, order)
        matrix = matrix if used.all() else matrix[:, np.flatnonzero(used)]
        progress.check()
        words, positions = all_words[used], bins.positions[bins.codes[used]]
        z, totals = _trend_z(matrix, words, positions - np.average(positions, weights=words))
        listed = FrequencyTable.of(counts, order).without_markers()
        labels = np.array(bins.labels, object)[present].tolist()
        note = f"along {bins.title}.{left_out(used, all_words, bins)}"
        arrays = z, totals, np.diff(matrix.indptr)
        return cls(listed, *arrays, matrix, words, places, labels, note)

    def keeping(self, least: int, least_range: int, stop_words: str, rule: str) -> Self:
        """Those that are common and widespread enough, and not on the stop list."""
        wanted = (self.occurrences >= max(least, 1)) & (self.range >= least_range)
        return replace(self, listed=self.listed.where(wanted).without(stop_words, rule))

    def table(self, falling: bool = False) -> Table[Change]:
        """Those that rise, or those that fall; the surest first."""
        strength = self.z[self.listed.nodes] * (-1 if falling else 1)
        moving = np.flatnonzero(strength > 1e-9)
        ranked = self.listed[moving[np.argsort(-strength[moving], kind="stable")]]
        sizes = np.cumsum(np.bincount(self.places, self.words))
        middle = int(np.abs(sizes[:-1] - sizes[-1] / 2).argmin()) + 1  # the first late bin
        table: Table[Change] = Table(
            Change,
            Pages(len(ranked), lambda part: self._rows(ranked[part], middle)),
            f"{len(ranked):,} of {plural(len(self.listed), 'n-gram')}"
            f" {'fall' if falling else 'rise'} {self.note}",
            total=len(ranked),
            late_from=self.labels[middle],
        )
        rates = f"Occurrences in a million words, {{}} {self.labels[middle]}"
        table = table.with_column("early", help=rates.format("before"))
        table = table.with_column("late", help=rates.format("from"))
        return table.with_column("ngram", width=min(5 + 5 * self.listed.order, 40))

    def _rows(self, ngrams: FrequencyTable, middle: int) -> list[Change]:
        nodes, bins = ngrams.nodes, len(self.labels)
        course = self._rates(nodes, self.places * min(_STRETCHES, bins) // bins).tolist()
        early, late = self._rates(nodes, (self.places >= middle).astype(int)).T.tolist()
        z, *sizes = (each[nodes].tolist() for each in (self.z, self.occurrences, self.range))
        return list(map(Change, ngrams.ngrams(), z, course, early, late, *sizes))

    def _rates(self, nodes: Ints, parts: Ints) -> Floats:
        """[node, part], given the part of each document."""
        members = np.eye(parts.max() + 1)[parts]
        return per_million(self.by_document[nodes] @ members, self.words @ members)


def _trend_z(matrix: Any, words: Ints, x: Floats) -> tuple[Floats, Ints]:
    """Per row, z and its total. The sums are arranged so that empty cells need no visit."""
    counts, bounds = matrix.data.astype(float), matrix.indptr
    totals = run_sums(counts, bounds)
    rates = totals / words.sum()
    slope = run_sums(counts * x[matrix.indices], bounds)
    expected = rates[run_numbers(bounds)] * words[matrix.indices]
    observed = run_sums(counts * (counts - 2 * expected) * x[matrix.indices] ** 2, bounds)
    observed += rates**2 * ((words * x) ** 2).sum()
    variance = np.maximum(observed, rates * (words * x**2).sum())
    z = np.divide(slope, np.sqrt(variance), out=np.zeros_like(slope), where=totals > 0)
    return z, totals.astype(np.int64)
