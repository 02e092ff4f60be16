"""What may come next, and why."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Floats, Ints, largest
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import remembered
from ngramstudio.corpus import TextOptions, Vocabulary
from ngramstudio.corpus.typed import read_history, read_ngram, respelt
from ngramstudio.models import Explanation, Model
from ngramstudio.models.sparse import Sparse


class Prediction(NamedTuple):
    token: str
    probability: float


def predict(model: Model, context: str, top: int = 10) -> list[Prediction]:
    """The likeliest next tokens after a text that starts a sentence; all of them if `top` is 0."""
    values = model.forecast(read_history(context, model.options)).sparse
    ids = likeliest(model, values, top or len(model.vocabulary))
    return list(map(Prediction, model.vocabulary.decode(ids.tolist()), values.of(ids).tolist()))


def explain(model: Model, text: str) -> Explanation:
    """How the last word of a text that starts a sentence gets its probability."""
    words = read_ngram(text, model.options, starts_sentence=True)
    if len(words) <= model.options.marked:
        raise InputError(f"There is no word to explain in {text!r}. Give a context and a word.")
    return model.forecast(words[:-1]).explain(words[-1])


def likeliest(model: Model, values: Sparse, top: int, prefix: str = "") -> Ints:
    """The ids of the words in V with the largest values, among those that start with `prefix`."""
    if prefix:
        among = model.vocabulary.starting_with(prefix)
        ids = among[largest(values.of(among), top + 3)]
    else:
        ids = values.largest(top + 3)  # up to three markers are not in V
    return ids[model.predictable[ids]][:top]


def most_disputed(
    models: Sequence[Model], distributions: Sequence[Floats], top: int, prefix: str = ""
) -> tuple[str, ...]:
    """The first model's words on which the models' probabilities lie furthest apart."""
    first = models[0].vocabulary
    aligned = [
        values
        if model.vocabulary is first
        else np.append(values, 0)[_mapping(first, model.vocabulary, model.options)]
        for model, values in zip(models, distributions, strict=True)
    ]
    # Where the models agree on everything, the likeliest words still come first.
    gaps = np.ptp(aligned, axis=0) + 1e-9 * aligned[0]
    return first.decode(likeliest(models[0], Sparse.of_all(gaps), top, prefix))


@remembered
def _mapping(source: Vocabulary, target: Vocabulary, options: TextOptions) -> Ints:
    return target.encode(respelt(source.words, target, options))
