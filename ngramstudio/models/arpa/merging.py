"""An interpolation as one back-off model, the way SRILM's -mix-lm makes it."""

from dataclasses import dataclass

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, run_numbers, run_sums
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import EOS, UNK
from ngramstudio.counts import Trie
from ngramstudio.models.arpa.joint import aligned, joint_trie, with_unknowns
from ngramstudio.models.arpa.model import ArpaModel
from ngramstudio.models.arpa.pruning import as_listed
from ngramstudio.models.arpa.standard import joint_probabilities
from ngramstudio.models.interpolated import Interpolated
from ngramstudio.models.tables import OrderTable

_LEAST_ROOM = 1e-10  # what a context leaves to unlisted words, even if rounding took it all
_NOTABLE = 1e-3  # a sum that is further from 1 is no matter of rounding
_TOLERATED = 1e-6  # a context's probability, times the error in ln P(<unk>) after it
_RESCALED = "The models do not all sum to 1, so some merged probabilities were rescaled."


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class MergedModel(ArpaModel):
    weights: tuple[float, ...]  # of the models that it was made from


def merged(mixture: Interpolated, progress: Progress = SILENT) -> MergedModel:
    """Every n-gram that any model lists gets the weighted sum, and the rest back off.

    The back-off weights are fitted anew, so that every context sums to 1. Where a model counts
    <unk> as a word, that is also listed after the contexts that need it.
    """
    models = [as_listed(model, progress) for model in mixture.models.values()]
    trie = joint_trie(models, mixture.vocabulary, progress)
    model = _merged_over(trie, mixture, models, progress)
    if trie.order > 1 and UNK in trie.suffixes[2]:  # a model counted it as a word
        trie = with_unknowns(trie, _mispriced(model, models, progress))
        del model
        return _merged_over(trie, mixture, models, progress)
    return model


def _mispriced(model: MergedModel, models: list[ArpaModel], progress: Progress) -> list[Flags]:
    """From order 1 up, the contexts whose back-off gets <unk> wrong, and their suffixes.

    Models that count <unk> give it thousands of times what others do. So where their shares of
    the back-off change, no one weight suits both it and the other words.
    """
    trie, wanted = model.trie, list[Flags]()
    often = joint_probabilities(trie, [table.probability for table in model.stored[:-1]])
    orders = zip(*(aligned(each, trie) for each in (model, *models)), strict=True)
    next(orders)
    error = np.zeros(1)
    for length in progress.each("Pricing unknown words", range(1, trie.order)):
        own, *sides = (side.unknown for side in next(orders))
        summed = np.average(sides, axis=0, weights=model.weights)
        inherited, error = error[trie.suffixes[length]], np.log(_ratio(summed, own * (summed > 0)))
        wrong = np.abs(error - inherited)
        ends = trie.last_words(length, np.arange(len(own))) == EOS
        wanted.append((often[length - 1] * wrong > _TOLERATED) & ~ends)
    for length in range(len(wanted), 1, -1):
        wanted[length - 2][trie.suffixes[length][wanted[length - 1]]] = True
    return wanted


def _merged_over(
    trie: Trie, mixture: Interpolated, models: list[ArpaModel], progress: Progress
) -> MergedModel:
    sides = [aligned(model, trie) for model in models]
    tables, rescaled = list[OrderTable](), False
    for order in progress.each("Merging", range(1, trie.order + 1)):
        first, probability = trie.firsts[order - 1], np.zeros(trie.size(order))
        for weight, side in zip(mixture.weights, sides, strict=True):
            probability += weight * next(side).probability
        room = np.zeros(1)  # per context, what its unlisted words have in the order below
        if tables:
            room = 1 - run_sums(tables[-1].probability[trie.suffixes[order]], first)
        kept, backs_off = run_sums(probability, first), room > _LEAST_ROOM
        passed = np.where(backs_off, np.maximum(1 - kept, _LEAST_ROOM), 0)
        scale = _ratio(1 - passed, kept)
        rescaled |= bool(np.any(np.abs(scale - 1) * kept > _NOTABLE))
        probability *= scale[run_numbers(first)]
        tables.append(OrderTable(probability, _ratio(passed, room * backs_off)))
    return MergedModel.like(
        mixture,
        trie=trie,
        uniform=0.0,
        stored=tuple(tables),
        weights=mixture.weights,
        notes=(*mixture.notes, _RESCALED) if rescaled else mixture.notes,
    )


def _ratio(above: Floats, below: Floats) -> Floats:
    """1 where there is nothing to divide by."""
    return np.divide(above, below, out=np.ones(len(above)), where=below > 0)
