"""The model that rules make of counts. It weighs only the contexts that it is asked about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ngramstudio.base.arrays import Floats, Ints, distinct, offsets, ranges
from ngramstudio.base.lazy import lazy, once, remembered
from ngramstudio.base.parallel import kernel, parallel_map
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import Counts, CountTable
from ngramstudio.models.applied_rule import AppliedRule
from ngramstudio.models.backoff_path import OrderForecast
from ngramstudio.models.model import NgramModel
from ngramstudio.models.rules import Followers
from ngramstudio.models.tables import ALL_CONTEXTS, Lookup, OrderTable

_BLOCK = 1 << 17  # followers weighed at a time, so that numpy's temporaries stay in cache
_LARGE, _MOST_KEPT = 10_000, 64


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SmoothedModel(NgramModel):
    counts: Counts

    def tables(
        self, lookup: Lookup | None = None, progress: Progress = SILENT
    ) -> Iterator[OrderTable]:
        if lookup is None:
            self.counts.require_memory()
        elif len(lookup.reach) > sum(self.sizes):
            lookup = None  # weighing every context is quicker than finding those of so long a text
        return iter(self.stored) if self.stored else self._weigh_tables(lookup, progress)

    def _weigh_tables(self, lookup: Lookup | None, progress: Progress) -> Iterator[OrderTable]:
        table = OrderTable(self._unigrams.probability, np.array([self._unigrams.weight]))
        yield table
        for order in range(2, self.order + 1):
            progress.report(f"Estimating {order}-grams", (order - 1) / self.order)
            contexts = None
            if lookup:
                contexts = distinct(lookup.nodes[order - 2][:-1][lookup.reach[1:] >= order])
                contexts = contexts[contexts != MISSING]
            table = self._table(order, contexts, table, progress)
            yield table

    def orders(self, context: tuple[str, ...], nodes: Sequence[int]) -> Iterator[OrderForecast]:
        forecast, large = self._unigrams, self._large_contexts
        yield forecast
        for length, node in enumerate(nodes[1:], 1):
            ending = context[-length:]
            forecast = large.get(ending) or self._after(ending, node, forecast)
            if len(forecast.words) > _LARGE and len(large) < _MOST_KEPT:
                large[ending] = forecast
            yield forecast

    def followers(self, order: int, contexts: Ints) -> Followers:
        first = self.trie.firsts[order - 1]
        starts, stops = first[contexts], first[contexts + 1]
        nodes = ranges(starts, stops)
        return Followers(
            nodes, self.levels[order - 1].table.counts.take(nodes), offsets(stops - starts)
        )

    @once
    def _unigrams(self) -> OrderForecast:
        followers, counts = _all_words(self.levels[0].table), self.counts.table(1).counts
        applied = AppliedRule.of(
            self.levels[0], counts, followers, self.floor.as_unigrams.probability
        )
        return _order_forecast((), followers.nodes, applied)

    @lazy
    def _large_contexts(self) -> dict[tuple[str, ...], OrderForecast]:
        """Contexts with very many followers, such as "the", which are typed again and again."""
        return {}

    def _table(
        self, order: int, contexts: Ints | None, lower: OrderTable, progress: Progress
    ) -> OrderTable:
        first, rows, shifts = self.trie.firsts[order - 1], ALL_CONTEXTS, ALL_CONTEXTS
        if contexts is None:
            contexts, bounds = np.arange(len(first) - 1, dtype=np.int32), first
        else:
            bounds = offsets(first[contexts + 1] - first[contexts]).astype(np.int32)
            shifts = bounds[:-1] - first[contexts]
            rows = np.empty(len(first), np.int32)  # only the pages that are written cost memory
            rows[contexts] = np.arange(len(contexts))
        probability, weight = np.empty(bounds[-1]), np.empty(len(contexts))

        def fill(block: tuple[int, int]) -> None:
            progress.check()
            a, b = block
            followers = self.followers(order, contexts[a:b])
            below = np.full(len(followers.nodes), self.uniform)
            if self.chained:
                shorter = self.trie.suffixes[order - 1][contexts[a:b]]
                suffixes = self.trie.suffixes[order]
                _gather_below(lower, shorter, suffixes, followers.nodes, followers.bounds, below)
            weighed = self._weigh(order, followers, below)
            probability[bounds[a] : bounds[b]], weight[a:b] = weighed.probability, weighed.weight

        cuts = np.searchsorted(bounds, np.arange(0, bounds[-1], _BLOCK, dtype=np.int32))
        parallel_map(fill, pairwise(distinct(np.r_[0, cuts, len(contexts)]).tolist()))
        return OrderTable(
            probability, weight, rows, shifts, self.levels[order - 1].rule.unseen_weight
        )

    def _weigh(self, order: int, followers: Followers, below: Floats) -> AppliedRule:
        return AppliedRule.of(self.levels[order - 1], self.counts.counts[order], followers, below)

    def _after(self, context: tuple[str, ...], node: int, lower: OrderForecast) -> OrderForecast:
        order = len(context) + 1
        followers = self.followers(order, np.array([node] if node != MISSING else [], np.int32))
        words = self.trie.last_words(order, followers.nodes)
        below = np.full(len(words), self.uniform)
        if self.chained:
            below = lower.probability[words if order == 2 else lower.place(words)]
        return _order_forecast(context, words, self._weigh(order, followers, below))


@remembered
def _all_words(table: CountTable) -> Followers:
    """The same for every model of these counts, and a slider drag makes a model for each step."""
    size = len(table.counts)
    return Followers(np.arange(size, dtype=np.int32), table.counts, np.array([0, size]))


def _order_forecast(context: tuple[str, ...], words: Ints, applied: AppliedRule) -> OrderForecast:
    rule = applied.level.rule
    weight = float(applied.weight[0]) if len(applied.weight) else rule.unseen_weight
    values = applied.probability, applied.own, weight
    return OrderForecast(context, words, *values, not rule.backs_off, applied.describe)


@kernel
def _gather_below(
    lower: OrderTable, shorter: Ints, suffixes: Ints, nodes: Ints, bounds: Ints, out: Floats
) -> None:
    """Per follower, its probability after the shorter context."""
    probability, _, rows, shifts, _ = lower
    for context in range(len(shorter)):
        shift = shifts[rows[shorter[context]]] if len(rows) else 0
        for at in range(bounds[context], bounds[context + 1]):
            out[at] = probability[np.uint32(suffixes[np.uint32(nodes[at])] + shift)]
