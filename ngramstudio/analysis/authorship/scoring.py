"""Scoring one long text under many models, with each distinct n-gram worked out once."""

from typing import NamedTuple

import numpy as np

from ngramstudio.analysis.authorship.passages import token_counts
from ngramstudio.base.arrays import Flags, Floats, Ints
from ngramstudio.base.parallel import kernel
from ngramstudio.corpus import BOS, EOS, Stream
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import NgramIndex
from ngramstudio.counts.sorting import NODE
from ngramstudio.counts.trie import Trie
from ngramstudio.models import Model

MEMORY = 500  # tokens; a repeat within this distance is the topic speaking, not the author


class LogTables(NamedTuple):
    """A model's back-off form, with each order's log probabilities and log weights."""

    trie: Trie
    orders: list[tuple[Floats, Floats]]

    @classmethod
    def of(cls, model: Model) -> "LogTables":
        form = model.backoff_form()
        with np.errstate(divide="ignore"):  # the markers have no probability
            orders = [
                (np.log(t.probability, dtype=np.float32), np.log(t.weight, dtype=np.float32))
                for t in form.tables()
            ]
        return cls(form.trie, orders)


class IndexedText:
    """Gives the figures of `Model.score`, at a fraction of the cost for each further model.

    A model looks up every token of a text. Here the text is indexed instead, and each model's
    n-grams, which are fewer, are looked up in it. The models must share the text's vocabulary.
    """

    def __init__(self, stream: Stream, order: int, skip_repeats: bool = False) -> None:
        self.stream = stream
        self._nodes = stream.ids.copy()  # per position, its longest n-gram, numbered across orders
        self._sizes = [len(stream.vocabulary)]
        self._levels = []
        if order > 1 and stream.word_count:
            index = NgramIndex.build(stream, 1)
            for n in range(2, order + 1):
                index = index.extended()
                nodes = index.suffix_array.sorted()[1][:, NODE]
                _note_ends(index.positions, nodes, n - 1, sum(self._sizes), self._nodes)
                self._sizes.append(index.size(n))
                self._levels.append((index.firsts[n - 1], index.suffixes[n]))
        if skip_repeats:
            self._nodes *= fresh(self._nodes, sum(self._sizes))  # node 0 is <s>, which scores 0

    def logs(self, model: LogTables) -> Floats:
        """Per position, the natural log probability; 0 for markers and skipped repeats."""
        return self._ngram_logs(model)[self._nodes]

    def sums(self, model: LogTables, bounds: Ints) -> Floats:
        """The sum of `logs` over each run of positions bounds[i]:bounds[i + 1]."""
        return _gather_sums(self._ngram_logs(model), self._nodes, bounds, np.empty(len(bounds) - 1))

    def tokens(self, bounds: Ints) -> Ints:
        """How many tokens each run has, apart from the markers."""
        return token_counts(self.stream, bounds[:-1], bounds[1:])

    def _ngram_logs(self, model: LogTables) -> Floats:
        logs = np.empty(sum(self._sizes), np.float32)
        orders = np.split(logs, np.cumsum(self._sizes[:-1], dtype=int))
        tables = iter(model.orders)
        orders[0][:] = next(tables)[0]
        orders[0][: EOS + 1] = 0
        found = np.arange(self._sizes[0], dtype=np.int32)
        for n, (level, table) in enumerate(zip(self._levels, tables, strict=False), 1):
            listed = model.trie.firsts[n], model.trie.suffixes[n + 1]
            found = _raise_order(level, listed, found, table, orders[n - 1], orders[n])
        return logs


@kernel
def fresh(ids: Ints, size: int) -> Flags:
    """Per position: its id was not let through in the last MEMORY positions of its segment."""
    flags, last = np.ones(len(ids), np.bool_), np.full(size, -1, np.int32)
    opening = 0
    for at in range(len(ids)):
        id_ = np.uint32(ids[at])
        opening = at if id_ == BOS else opening
        flags[at] = last[id_] < max(at - MEMORY, opening)
        last[id_] = at if flags[at] else last[id_]
    return flags


@kernel
def _note_ends(starts: Ints, nodes: Ints, reach: int, base: int, ends: Ints) -> None:
    for slot in range(len(starts)):
        if nodes[slot] != MISSING:
            ends[starts[slot] + reach] = base + nodes[slot]


@kernel
def _raise_order(
    level: tuple[Ints, Ints],
    listed: tuple[Ints, Ints],
    shorter: Ints,
    table: tuple[Floats, Floats],
    lower: Floats,
    logs: Floats,
) -> Ints:
    """Fill one order of the text's n-grams, and return the text's node for each of the model's."""
    (first, suffix), (their_first, their_suffix), (probability, weight) = level, listed, table
    for node in range(len(logs)):
        logs[node] = lower[np.uint32(suffix[node])]
    found = np.full(len(their_suffix), MISSING, np.int32)
    for context in range(len(shorter)):
        if shorter[context] == MISSING or their_first[context] == their_first[context + 1]:
            continue
        at, stop = first[shorter[context]], first[shorter[context] + 1]
        logs[at:stop] += weight[context]
        for child in range(their_first[context], their_first[context + 1]):
            wanted = shorter[their_suffix[child]]
            while at < stop and suffix[at] < wanted:  # both sides list followers by word id
                at += 1
            if at < stop and suffix[at] == wanted:
                logs[at], found[child] = probability[child], at
    return found


@kernel
def _gather_sums(logs: Floats, nodes: Ints, bounds: Ints, out: Floats) -> Floats:
    for run in range(len(out)):
        total = 0.0
        for node in nodes[bounds[run] : bounds[run + 1]]:
            total += logs[np.uint32(node)]
        out[run] = total
    return out
