"""Which models the ARPA format can hold, and their tables in its terms."""

from collections.abc import Iterator, Sequence

import numpy as np

from ngramstudio.base.arrays import Floats, run_numbers
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import BOS, EOS, UNK
from ngramstudio.counts import Trie
from ngramstudio.models.model import Model, NgramModel
from ngramstudio.models.tables import OrderTable

_KENLM_ORDER = 6


def refusal(model: Model) -> str | None:
    """Why ARPA cannot hold this model exactly, with the mend; None if it can."""
    if not model.normalised:
        reason = "its scores are not probabilities. Choose another estimator, such as katz"
    elif model.no_backoff_form:
        reason = model.no_backoff_form
    elif any(level.rule.unseen_weight != 1 for level in model.levels):
        reason = (
            "it is undefined after an unseen context, where ARPA backs off. "
            "Choose a smoothed estimator"
        )
    else:
        return None
    return f"{model.title} cannot be written as ARPA: {reason}."


def exportable(model: Model) -> NgramModel:
    """The model's back-off form, if ARPA can hold it."""
    if reason := refusal(model):
        raise InputError(reason)
    return model.backoff_form()


def export_notes(model: Model) -> list[str]:
    """Where the file, or another toolkit's reading of it, departs from the model."""
    model, notes = exportable(model), []
    closed, marked = not model.predictable[UNK], model.options.marked
    if not model.chained and model.order > 1 and (closed or not marked):
        places = [] if marked else ["at the start of a document"]
        if closed:
            places.append("after an unknown word")
        notes.append(
            f"{model.title} has no back-off, so the file gives 1/V to the first "
            f"{plural(model.order - 1, 'token')} {' and '.join(places)}."
        )
    if not marked:
        notes.append("The model has no sentences: other toolkits must not add <s> and </s>.")
    if closed:
        notes.append("The vocabulary is closed, so <unk> is listed with probability zero (−99).")
    if model.order > _KENLM_ORDER:
        notes.append(f"KenLM loads orders above {_KENLM_ORDER} only if it is built for them.")
    return notes


def standard_tables(model: NgramModel, progress: Progress) -> Iterator[OrderTable]:
    """Tables in which each order backs off to the next, whether or not the model's do.

    A model that falls straight to the uniform uses its lower orders only just after <s>.
    Everywhere else they are made uniform, so that backing off through them changes nothing.
    """
    opening = slice(0, 0)  # the n-grams of the previous order that start with <s>
    for order, table in enumerate(model.tables(None, progress), 1):
        if not model.chained and order < model.order:
            first = model.trie.firsts[order - 1]
            probability = np.full(len(table.probability), model.uniform)
            weight = np.ones(len(table.weight))
            if order == 1:
                probability *= model.predictable
                opening = slice(BOS, BOS + 1)
            else:
                weight[opening] = table.weight[opening]
                opening = slice(first[opening.start], first[opening.stop])
                probability[opening] = table.probability[opening]
            table = OrderTable(probability, weight)
        yield table


def joint_probabilities(trie: Trie, conditional: Sequence[Floats]) -> list[Floats]:
    """From order 1 up, each whole n-gram's probability by the chain rule. <s> is as </s>."""
    joint: list[Floats] = []
    for order, probability in enumerate(conditional, 1):
        if joint:
            joint.append(joint[-1][run_numbers(trie.firsts[order - 1])] * probability)
        else:
            joint.append(probability.copy())
            joint[0][BOS] = joint[0][EOS]
    return joint
