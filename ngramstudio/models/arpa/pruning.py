"""Smaller models: count cut-offs and entropy pruning (Stolcke 1998)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints, run_numbers, run_sums
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts import Trie
from ngramstudio.models.arpa.model import ArpaModel
from ngramstudio.models.arpa.standard import exportable, joint_probabilities, standard_tables
from ngramstudio.models.model import Model
from ngramstudio.models.parameters import at_order
from ngramstudio.models.tables import OrderTable

_NOTHING_LEFT = 1e-12  # rounding error in a sum of probabilities
_THRESHOLD = (
    "The threshold is a share of perplexity, not a number of n-grams: an n-gram is dropped if "
    "losing it raises perplexity by less. It is from 0 to below 1, and 1e-7 is usual."
)


class _OrderWithRoom(NamedTuple):
    """One order, with what its contexts leave to the words that they do not list."""

    table: OrderTable
    first: Ints
    below: Floats  # per n-gram, the probability of its suffix
    room: Floats  # per context, the mass of those words in the order below

    @classmethod
    def of(cls, model: ArpaModel, order: int) -> "_OrderWithRoom":
        first = model.trie.firsts[order - 1]
        below = model.stored[order - 2].probability[model.trie.suffixes[order]]
        return cls(model.stored[order - 1], first, below, np.maximum(1 - run_sums(below, first), 0))


@dataclass(frozen=True, eq=False)
class Pruner:
    """A model with the worth of each n-gram: how much perplexity would rise without it.

    An n-gram is worth at least as much as any that it is the prefix or suffix of, so whatever
    is kept from the top down holds its own prefixes and suffixes.
    """

    whole: ArpaModel
    worth: dict[int, Floats]  # from order 2 up, in nats; −∞ for what is cut off

    @classmethod
    def of(
        cls,
        model: Model,
        cutoffs: Sequence[int] = (),
        by_entropy: bool = True,
        progress: Progress = SILENT,
    ) -> Self:
        """Without `by_entropy`, all that is not cut off is worth 0."""
        source = exportable(model)
        counts = source.counts if source.counts is source.trie else None
        if max(cutoffs, default=1) > 1 and counts is None:
            raise InputError(
                f"{model.title} has no counts to cut off. Prune it by entropy instead."
            )
        whole = ArpaModel.storing(source, standard_tables(source, progress), source.trie)
        histories = _history_probabilities(whole) if by_entropy else []
        trie, worth = whole.trie, dict[int, Floats]()
        for order in progress.each("Pruning", range(whole.order, 1, -1)):
            own = worth[order] = np.zeros(trie.size(order), np.float32)
            if by_entropy:
                own[:] = _loss(_OrderWithRoom.of(whole, order), histories[order - 2]).clip(0, 1)
            least = at_order((*cutoffs,) or (1,), order)
            if source.levels:  # the estimator may have cut-offs of its own, as Katz's has
                least = max(least, source.levels[order - 1].rule.least_count)
            if counts is not None and least > 1:
                own[counts.counts[order] < least] = -np.inf
            if order < whole.order:
                np.maximum.at(own, trie.suffixes[order + 1], worth[order + 1])
                np.maximum.at(own, run_numbers(trie.firsts[order]), worth[order + 1])
        return cls(whole, dict(sorted(worth.items())))

    @property
    def size(self) -> int:
        """How many n-grams are not cut off."""
        longer = sum(np.count_nonzero(worth >= 0) for worth in self.worth.values())
        return self.whole.trie.size(1) + int(longer)

    def keeping(
        self, threshold: float = 0.0, size: int | None = None, progress: Progress = SILENT
    ) -> ArpaModel:
        """The n-grams that are worth the threshold, or the `size` best of them."""
        unigrams = self.whole.trie.size(1)
        kept = {order: worth >= math.log1p(threshold) for order, worth in self.worth.items()}
        if size is not None and size < unigrams + sum(map(np.count_nonzero, kept.values())):
            if size <= unigrams:
                raise InputError(
                    f"{self.whole.title} has {unigrams:,} unigrams, which always stay, so the size "
                    f"must be above that, not {size:,}. For fewer, limit the vocabulary."
                )
            kept = self._best(size - unigrams)
        return _restricted(self.whole, {1: np.ones(unigrams, np.bool_)} | kept, progress)

    def _best(self, count: int) -> dict[int, Flags]:
        """Among equals, shorter n-grams come first, since longer ones may need them."""
        worth = np.concatenate(list(self.worth.values()))
        least = np.partition(worth, -count)[-count]
        keep = worth > least
        keep[np.flatnonzero(worth == least)[: count - np.count_nonzero(keep)]] = True
        bounds = np.cumsum([len(own) for own in self.worth.values()])
        return dict(zip(self.worth, np.split(keep, bounds[:-1]), strict=True))


def pruned(
    model: Model,
    cutoffs: Sequence[int] = (),
    threshold: float = 0.0,
    progress: Progress = SILENT,
    *,
    size: int | None = None,
) -> ArpaModel:
    """Drop n-grams, and refit the back-off weights so that every context keeps its total.

    An n-gram goes if its count is below its order's cut-off (the last serves all higher orders),
    or if losing it raises the model's perplexity by a share below `threshold`. Of the rest, the
    `size` whose loss would cost most are kept. Unigrams stay, and so do the prefix and suffix of
    every n-gram that stays. To leave only unigrams is an error.
    """
    check_pruning(cutoffs, threshold)
    pruner = Pruner.of(model, cutoffs, bool(threshold) or size is not None, progress)
    smaller = pruner.keeping(threshold, size, progress)
    asked = threshold or max(cutoffs, default=1) > 1
    if asked and any(pruner.whole.sizes[1:]) and not any(smaller.sizes[1:]):
        raise _nothing_left(model, cutoffs, threshold)
    return smaller


def as_listed(model: Model, progress: Progress = SILENT) -> ArpaModel:
    """The model as its ARPA file would hold it."""
    source = exportable(model)
    if isinstance(source, ArpaModel):
        return source
    if any(level.rule.least_count > 1 for level in source.levels):
        return pruned(source, progress=progress)
    return ArpaModel.storing(source, standard_tables(source, progress), source.trie)


def check_pruning(cutoffs: Sequence[int], threshold: float) -> None:
    """Refuse settings that cannot be meant for any model."""
    if not all(1 <= cutoff < math.inf for cutoff in cutoffs):
        raise InputError("A cut-off is the least count that is kept, so it must be 1 or more.")
    if not 0 <= threshold < 1:
        raise InputError(f"The pruning threshold cannot be {threshold:g}. {_THRESHOLD}")


def _nothing_left(model: Model, cutoffs: Sequence[int], threshold: float) -> InputError:
    causes, advice = [], []
    if max(cutoffs, default=1) > 1:
        causes.append(f"cut-offs of {','.join(map(str, cutoffs))}")
        advice.append("A cut-off is the least count that is kept; 1,1,2 is usual.")
    if threshold:
        causes.append(f"a threshold of {threshold:g}")
        advice.append(_THRESHOLD)
    return InputError(
        f"Pruning with {' and '.join(causes)} would leave {model.title} only its unigrams. "
        + " ".join(advice)
    )


def _history_probabilities(model: ArpaModel) -> list[Floats]:
    """From order 1 up, how often each n-gram is the history.

    Counts tell that best, since Kneser-Ney's lower orders are not frequencies (Chelba, Brants,
    Neveitt and Xu 2010). Without them it is the chain rule.
    """
    if model.counts is model.trie:
        tokens = model.counts.spectrum(1).tokens
        return [counts / tokens for counts in model.counts.counts[1 : model.order]]
    return joint_probabilities(model.trie, [table.probability for table in model.stored[:-1]])


def _loss(level: _OrderWithRoom, history: Floats) -> Floats:
    """Per n-gram, the relative entropy in nats between the model and the model without it."""
    contexts, own = run_numbers(level.first), level.table.probability
    weight, room = level.table.weight[contexts], level.room[contexts]
    passed = weight * room
    with np.errstate(all="ignore"):
        new_weight = (passed + own) / (room + level.below)
        loss = np.where(own > 0, own * np.log(own / (new_weight * level.below)), 0)
        loss += np.where(passed > 0, passed * np.log(weight / new_weight), 0)
        return np.nan_to_num(history[contexts] * loss, nan=np.inf)


def _restricted(model: ArpaModel, kept: dict[int, Flags], progress: Progress) -> ArpaModel:
    trie, tables = model.trie, [model.stored[0]]
    suffixes, firsts = list(trie.suffixes[:2]), [trie.firsts[0]]
    places = np.arange(trie.size(1) + 1, dtype=np.int32)  # per old node, the kept ones before it
    for order in progress.each("Refitting back-off weights", range(2, model.order + 1)):
        keep, contexts, level = kept[order], kept[order - 1], _OrderWithRoom.of(model, order)
        probability, weight = level.table[:2]
        passed = weight * level.room + run_sums(probability * ~keep, level.first)
        room = level.room + run_sums(level.below * ~keep, level.first)
        weight = np.divide(passed, room, out=weight.copy(), where=room > _NOTHING_LEFT)
        tables.append(OrderTable(probability[keep], weight[contexts]))
        suffixes.append(places[trie.suffixes[order][keep]])
        places = np.r_[np.int32(0), np.cumsum(keep, dtype=np.int32)]
        firsts.append(places[level.first[np.append(contexts, True)]])
    smaller = Trie(trie.vocabulary, tuple(suffixes), tuple(firsts))
    return ArpaModel.storing(model, tables, smaller)
