"""A back-off model whose probabilities and weights are all stored."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Flags
from ngramstudio.base.formatting import number
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Stream
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts.trie import ROOT, HashedTrie, Trie
from ngramstudio.models.backoff_path import OrderForecast
from ngramstudio.models.explanation import Step
from ngramstudio.models.model import Model, NgramModel
from ngramstudio.models.scores import Scores
from ngramstudio.models.tables import Lookup, OrderTable


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ArpaModel(NgramModel):
    # By order, where a file had gaps: the nodes that it lacked, which hold what back-off gives.
    filled: dict[int, Flags] = field(default_factory=dict)

    @classmethod
    def storing(cls, model: NgramModel, tables: Iterable[OrderTable], trie: Trie) -> Self:
        """`model` with these tables over `trie`, each of which backs off to the one before."""
        counts = model.counts if trie is model.trie else None
        return cls.like(
            model,
            counts=counts,
            files=model.sources,
            trie=trie,
            uniform=model.uniform,
            stored=tuple(tables),
        )

    def listed(self, order: int) -> Flags:
        """Per node, whether it is an n-gram of the model's own, and no gap that was filled."""
        gaps = self.filled.get(order)
        return np.ones(self.trie.size(order), np.bool_) if gaps is None else ~gaps

    def score_lookup(self, stream: Stream, lookup: Lookup, progress: Progress = SILENT) -> Scores:
        scores = super().score_lookup(stream, lookup, progress)
        for order in sorted(self.filled, reverse=True):  # a filled gap is no match
            at = np.flatnonzero(scores.matched == order)
            scores.matched[at] -= self.filled[order][lookup.nodes[order - 1][at]]
        return scores

    def orders(self, context: tuple[str, ...], nodes: Sequence[int]) -> Iterator[OrderForecast]:
        yield self._unigrams
        for length, node in enumerate(nodes[1:], 1):
            yield self._after(context[-length:], node)

    @lazy
    def _unigrams(self) -> OrderForecast:
        return self._after((), ROOT)

    def _after(self, context: tuple[str, ...], node: int) -> OrderForecast:
        order, table = len(context) + 1, self.stored[len(context)]
        run = slice(0, 0) if node == MISSING else self.trie.children(order - 1, node)
        followers = np.arange(run.start, run.stop, dtype=np.int32)
        if order > 1 and order in self.filled:
            followers = followers[~self.filled[order][run]]
        probability, gaps = table.probability[followers], self.filled.get(order - 1)
        weight = table.unseen_weight if node == MISSING else float(table.weight[node])
        listed = node != MISSING and (gaps is None or not gaps[node])
        return OrderForecast(
            context,
            self.trie.last_words(order, followers),
            probability,
            probability,
            weight if context else 0.0,
            False,
            partial(_describe, listed, len(followers)),
        )


def _describe(listed: bool, followers: int, step: Step, at: int | None) -> Step:
    if at is not None:
        status, arithmetic = "", ("Listed", _logarithm(step.own))
        step = replace(step, passed=0.0)
    elif listed:
        status = "not listed after this context"
        arithmetic = "Passes", f"weight {_logarithm(step.passed)}"
    else:
        status = "context not listed"
        arithmetic = "Passes", f"{number(step.passed)} (no weight is listed)"
    return replace(step, followers=followers, status=status, arithmetic=(arithmetic,))


def compiled(model: Model, progress: Progress = SILENT) -> NgramModel:
    """The same model with all its contexts weighed once and hashed, for scoring tokens often."""
    model = model.backoff_form()
    stored = tuple(model.tables(None, progress))
    return replace(model, stored=stored, hashed=HashedTrie.of(model.trie, model.order))


def _logarithm(value: float) -> str:
    return f"10^({number(math.log10(value), 7)}) = {number(value)}" if value > 0 else "0"
