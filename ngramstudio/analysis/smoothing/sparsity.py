"""How few of the possible n-grams are ever seen, and how slowly more text helps."""

from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.parallel import kernel
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import BOS
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import TrainingData
from ngramstudio.counts.held_out import ngram_tokens

_POINTS = 25


class Sparsity(NamedTuple):
    possible: list[float]  # per order: Vⁿ
    seen: list[int]
    sizes: Ints  # training tokens
    coverage: dict[int, Floats]  # by order, beside `sizes`: the share of test n-grams seen


def sparsity(training: TrainingData, order: int, progress: Progress = SILENT) -> Sparsity:
    orders, counts = range(1, order + 1), training.index(order, progress)
    bins = [float(counts.possible(n)) for n in orders], [counts.spectrum(n).types for n in orders]
    if not training.validation:
        return Sparsity(*bins, np.empty(0, np.int64), {})
    kept, test = training.validation
    stream, index = kept.with_text().stream(), kept.index(order, progress)
    steps = np.geomspace(max(len(stream) // 1000, 2), len(stream), _POINTS)
    cuts, coverage = np.unique(steps.round().astype(np.int64)), {}
    walks = zip(index.nodes_in(stream, order), index.nodes_in(test, order), strict=True)
    for n, (trained, tested) in enumerate(walks, 1):
        progress.report("Measuring coverage", n / order)
        first = np.full(index.size(n) + 1, len(stream))  # the last place serves MISSING
        _first_positions(trained, first)
        firsts = np.sort(first[tested[test.ids != BOS]])
        if total := ngram_tokens(test, n):
            coverage[n] = np.searchsorted(firsts, cuts) / total
    return Sparsity(*bins, np.cumsum(stream.predicted)[cuts - 1], coverage)


@kernel
def _first_positions(nodes: Ints, first: Ints) -> None:
    for at in range(len(nodes) - 1, -1, -1):
        if nodes[at] != MISSING:
            first[nodes[at]] = at
