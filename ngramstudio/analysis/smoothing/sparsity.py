"""How few of the possible n-grams are ever seen, and how slowly more text helps."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import large, percent
from ngramstudio.base.parallel import kernel
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.rounding import three_digits
from ngramstudio.base.table import Table, Tabular
from ngramstudio.corpus import BOS
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import TrainingData
from ngramstudio.counts.held_out import ngram_tokens

_POINTS = 25


class SparsityRow(NamedTuple):
    order: Annotated[int, Column("Order")]
    possible: Annotated[
        float, Column("Possible Vⁿ", "Every sequence of n words of the vocabulary", large)
    ]
    seen: Annotated[int, Column("Seen", "Distinct n-grams in the corpus")]
    share: Annotated[float, Column("Share seen", "Seen over possible", three_digits)]
    coverage: Annotated[
        float | None,
        Column("Covers new text", "The share of held-out n-grams that were seen", percent),
    ]


@dataclass(frozen=True, eq=False, repr=False)
class Sparsity(Tabular):
    """The possible n-grams against those seen, and how coverage grows with the text."""

    possible: list[float]  # per order: Vⁿ
    seen: list[int]
    sizes: Ints  # training tokens
    coverage: dict[int, Floats]  # by order, beside `sizes`: the share of test n-grams seen

    def table(self) -> Table[SparsityRow]:
        """A row for each order."""
        covered = {order: float(shares[-1]) for order, shares in self.coverage.items()}
        bins = enumerate(zip(self.possible, self.seen, strict=True), 1)
        rows = (SparsityRow(n, of, seen, seen / of, covered.get(n)) for n, (of, seen) in bins)
        return Table(SparsityRow, rows)


def measure_sparsity(training: TrainingData, order: int, progress: Progress = SILENT) -> Sparsity:
    """For each order up to this one. Coverage needs the text, and enough of it to hold some out."""
    counts = training.index(order, progress)
    possible = [float(counts.possible(n)) for n in range(1, order + 1)]
    seen = [counts.spectrum(n).types for n in range(1, order + 1)]
    if not (training.has_text and training.validation):
        return Sparsity(possible, seen, np.empty(0, np.int64), {})
    kept, test = training.validation
    stream, index = kept.with_text().stream(), kept.index(order, progress)
    steps = np.geomspace(max(len(stream) // 1000, 2), len(stream), _POINTS)
    cuts = np.unique(steps.round().astype(np.int64))
    coverage = {}
    walks = zip(index.nodes_in(stream, order), index.nodes_in(test, order), strict=True)
    for n, (trained, tested) in enumerate(walks, 1):
        progress.report("Measuring coverage", n / order)
        first = np.full(index.size(n) + 1, len(stream))  # the last place serves MISSING
        _first_positions(trained, first)
        firsts = np.sort(first[tested[test.ids != BOS]])
        if total := ngram_tokens(test, n):
            coverage[n] = np.searchsorted(firsts, cuts) / total
    return Sparsity(possible, seen, np.cumsum(stream.predicted)[cuts - 1], coverage)


@kernel
def _first_positions(nodes: Ints, first: Ints) -> None:
    for at in range(len(nodes) - 1, -1, -1):
        if nodes[at] != MISSING:
            first[nodes[at]] = at
