"""Smaller models: count cut-offs and entropy pruning (Stolcke 1998)."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints, run_numbers, run_sums
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import BOS, EOS
from ngramstudio.counts import Trie
from ngramstudio.models.arpa.model import ArpaModel
from ngramstudio.models.arpa.standard import exportable, standard_tables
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


def pruned(
    model: Model, cutoffs: Sequence[int] = (), threshold: float = 0.0, progress: Progress = SILENT
) -> ArpaModel:
    """Drop n-grams, and refit the back-off weights so that every context keeps its total.

    An n-gram goes if its count is below its order's cut-off (the last serves all higher orders),
    or if losing it raises the model's perplexity by a share below `threshold`. Unigrams stay, and
    so do the prefix and suffix of every n-gram that stays. To leave only unigrams is an error.
    """
    check_pruning(cutoffs, threshold)
    source = exportable(model)
    counts = source.counts if source.counts is source.trie else None
    cuts_off = max(cutoffs, default=1) > 1
    if cuts_off and counts is None:
        raise InputError(f"{model.title} has no counts to cut off. Prune it by entropy instead.")
    whole = ArpaModel.storing(source, standard_tables(source, progress), source.trie)
    histories = _history_probabilities(whole) if threshold else []
    trie, kept = whole.trie, {1: np.ones(whole.trie.size(1), np.bool_)}
    for order in progress.each("Pruning", range(whole.order, 1, -1)):
        keep = np.ones(trie.size(order), np.bool_)
        least = at_order((*cutoffs,) or (1,), order)
        if source.levels:  # the estimator may have cut-offs of its own, as Katz's has
            least = max(least, source.levels[order - 1].rule.least_count)
        if counts is not None and least > 1:
            keep &= counts.counts[order] >= least
        if threshold:
            loss = _loss(_OrderWithRoom.of(whole, order), histories[order - 2])
            keep &= loss >= math.log1p(threshold)
        if order < whole.order:
            keep[trie.suffixes[order + 1][kept[order + 1]]] = True
            keep[run_numbers(trie.firsts[order])[kept[order + 1]]] = True
        kept[order] = keep
    if (cuts_off or threshold) and any(whole.sizes[1:]) and not kept[2].any():
        raise _nothing_left(model, cutoffs, threshold)
    return _restricted(whole, kept, progress)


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
    Neveitt and Xu 2010). Without them it is the chain rule, with <s> as likely as </s>.
    """
    if model.counts is model.trie:
        tokens = model.counts.spectrum(1).tokens
        return [counts / tokens for counts in model.counts.counts[1 : model.order]]
    histories = [model.stored[0].probability.copy()]
    histories[0][BOS] = histories[0][EOS]
    for order in range(2, model.order):
        parents = run_numbers(model.trie.firsts[order - 1])
        histories.append(histories[-1][parents] * model.stored[order - 1].probability)
    return histories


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
