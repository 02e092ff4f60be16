"""Hundreds of small Kneser-Ney models, each scoring hundreds of texts.

The figures are those of the `kneser-ney` estimator, arranged as a sum. The log probability of a
symbol is that of the uniform distribution, plus ln γ for each of its contexts that the model has
seen, plus ln(P / γ P′) for each n-gram ending in it that the model has seen, where P′ is the next
shorter one's probability. So a model need only visit the texts that share an n-gram with it.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from ngramstudio.analysis.verification.views import Spelling, SymbolView
from ngramstudio.base.arrays import Flags, Floats, Ints, offsets
from ngramstudio.base.parallel import kernel
from ngramstudio.base.progress import SILENT, Progress

DISCOUNT = 0.75
_FIBONACCI = np.uint64(0x9E3779B97F4A7C15)


class SampleModels:
    """A model of each sample in one view, and the texts that they score. Both are ids of words."""

    def __init__(
        self,
        view: SymbolView,
        spelling: Spelling,
        samples: Sequence[Ints],
        texts: Sequence[Ints],
    ) -> None:
        spelt = [spelling.of(words)[0] for words in (*texts, *samples)]
        bounds = offsets(np.array([len(symbols) for symbols in spelt]))
        self._view = view
        self._texts = bounds[: len(texts) + 1]
        self._samples = bounds[len(texts) :]
        self._nodes, self._size = _number(np.concatenate(spelt), bounds, view.order)
        self._scored = _unrepeated(self._nodes, self._texts, self._size, view.memory)

    def mean_logs(self, progress: Progress = SILENT) -> Floats:
        """The mean natural log probability of a scored symbol, as [sample, text]."""
        from scipy.sparse import csr_array

        shape = len(self._texts) - 1, 2 * self._size
        shares = _term_shares(self._nodes, self._texts, self._scored, self._size)
        users = csr_array(shares, shape).tocsc()
        logs = np.full((len(self._samples) - 1, shape[0]), -np.log(self._view.size))
        for row, (terms, values) in zip(logs, self._models(), strict=True):
            progress.check()
            _add_terms(terms, values, users.indptr, users.indices, users.data, row)
        return logs

    def logs(self, weights: Floats) -> Floats:
        """Per symbol of the texts, the models' weighted log probabilities; NaN for a repeat."""
        summed = np.zeros(2 * self._size)
        for weight, (terms, values) in zip(weights, self._models(), strict=True):
            summed[terms] += weight * values
        nodes = self._nodes[: self._texts[-1]]
        ngrams, contexts = nodes[:, 1:], np.roll(nodes[:, :-1], 1, axis=0)
        terms = np.where(ngrams > 0, summed[2 * ngrams] + summed[2 * contexts + 1], 0)
        logs = terms.sum(axis=1) - weights.sum() * np.log(self._view.size)
        return np.where(self._scored, logs, np.nan)

    def _models(self) -> Iterator[tuple[Ints, Floats]]:
        scratch = np.zeros((self._size, 4))
        for start, stop in zip(self._samples[:-1], self._samples[1:], strict=True):
            yield _estimate(self._nodes[start:stop], self._view.size, scratch)


def _number(symbols: Ints, bounds: Ints, order: int) -> tuple[Ints, int]:
    """The node of the n-gram that ends at each position, as [position, n], and how many there are.

    Node 0 is the empty n-gram, and also stands where a text has too few symbols so far.
    """
    nodes, size = np.zeros((len(symbols), order + 1), np.int32), 1
    for n in range(1, order + 1):
        size = _number_order(symbols, bounds, n, size, nodes)
    return nodes, size


@kernel
def _number_order(symbols: Ints, bounds: Ints, n: int, size: int, nodes: Ints) -> int:
    bits = 1
    while 1 << bits < 1.5 * len(symbols):
        bits += 1
    firsts = np.zeros(1 << bits, np.int32)  # a hash table of where each n-gram first ends, plus 1
    for text in range(len(bounds) - 1):
        for at in range(bounds[text] + n - 1, bounds[text + 1]):
            context = nodes[at - 1, n - 1]
            key = np.uint64(np.int64(context) << 32 | symbols[at])
            slot = np.int64(key * _FIBONACCI >> np.uint64(64 - bits))
            while firsts[slot]:
                first = firsts[slot] - 1
                if symbols[first] == symbols[at] and nodes[first - 1, n - 1] == context:
                    nodes[at, n] = nodes[first, n]
                    break
                slot = (slot + 1) % len(firsts)
            else:
                firsts[slot], nodes[at, n] = at + 1, size
                size += 1
    return size


@kernel
def _unrepeated(nodes: Ints, bounds: Ints, size: int, memory: int) -> Flags:
    """Per position: its longest n-gram was not scored in the last `memory` positions."""
    scored, last = np.zeros(bounds[-1], np.bool_), np.full(size, -1, np.int64)
    for text in range(len(bounds) - 1):
        for at in range(bounds[text], bounds[text + 1]):
            node = nodes[at, min(at - bounds[text] + 1, nodes.shape[1] - 1)]
            if last[node] < max(at - memory, bounds[text]):
                scored[at], last[node] = True, at
    return scored


@kernel
def _term_shares(nodes: Ints, bounds: Ints, scored: Flags, size: int) -> tuple[Floats, Ints, Ints]:
    """Sparse rows: what share of each text's scored symbols has each term.

    Term 2i is node i as an n-gram, and term 2i + 1 is node i as a context.
    """
    terms = np.empty(2 * (nodes.shape[1] - 1) * bounds[-1], np.int32)
    shares, rows = np.empty(len(terms)), np.zeros(len(bounds), np.int64)
    uses, count = np.zeros(2 * size, np.int32), 0
    for text in range(len(bounds) - 1):
        for at in range(bounds[text], bounds[text + 1]):
            for n in range(1, nodes.shape[1]):
                if scored[at] and nodes[at, n]:
                    for term in (2 * nodes[at, n], 2 * nodes[at - 1, n - 1] + 1):
                        if not uses[term]:
                            terms[count] = term
                            count += 1
                        uses[term] += 1
        total = scored[bounds[text] : bounds[text + 1]].sum()
        for place in range(rows[text], count):
            shares[place] = uses[terms[place]] / total
            uses[terms[place]] = 0
        rows[text + 1] = count
    return shares[:count], terms[:count], rows


@kernel
def _estimate(nodes: Ints, vocabulary: int, scratch: Floats) -> tuple[Ints, Floats]:
    """One sample's terms and their values. `scratch` is all zeros, before and after."""
    count, probability, total, kinds = scratch[:, 0], scratch[:, 1], scratch[:, 2], scratch[:, 3]
    order = nodes.shape[1] - 1
    terms, found = np.empty(2 * order * len(nodes), np.int32), 0
    for at in range(len(nodes)):
        for n in range(min(at + 1, order), 0, -1):
            node, context = nodes[at, n], nodes[at - 1, n - 1]
            if not total[context]:
                terms[found] = 2 * context + 1
                found += 1
            count[node] += 1
            total[context] += 1
            if count[node] > 1:  # the shorter n-gram counts only the distinct symbols before it
                break
            kinds[context] += 1
    values = np.empty(len(terms))
    for place in range(found):
        context = terms[place] // 2
        values[place] = np.log(DISCOUNT * kinds[context] / total[context])
    for at in range(len(nodes)):
        shorter = 1 / vocabulary
        for n in range(1, min(at + 1, order) + 1):
            node, context = nodes[at, n], nodes[at - 1, n - 1]
            if not probability[node]:
                passed = DISCOUNT * kinds[context] / total[context] * shorter
                probability[node] = (count[node] - DISCOUNT) / total[context] + passed
                terms[found], values[found] = 2 * node, np.log(probability[node] / passed)
                found += 1
            shorter = probability[node]
    for term in terms[:found]:
        scratch[term // 2] = 0
    return terms[:found], values[:found]


@kernel
def _add_terms(
    terms: Ints, values: Floats, firsts: Ints, texts: Ints, shares: Floats, logs: Floats
) -> None:
    for place in range(len(terms)):
        value = values[place]
        for at in range(np.uint64(firsts[terms[place]]), np.uint64(firsts[terms[place] + 1])):
            logs[np.uint32(texts[at])] += value * shares[at]
