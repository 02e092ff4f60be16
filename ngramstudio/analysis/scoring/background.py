"""A model of text in general, to set against a model of one domain (Moore and Lewis 2010)."""

from collections.abc import Iterable

import numpy as np

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import UNK, VocabularyLimit
from ngramstudio.counts import Corpus
from ngramstudio.models import Model
from ngramstudio.models.lines import text_totals
from ngramstudio.models.spec import ModelSpec
from ngramstudio.reading import Document
from ngramstudio.reading.streaming.batches import Batch


def background_model(model: Model, batches: Iterable[Batch], progress: Progress) -> Model:
    """Of the model's order and words, from a random sample as large as its training text.

    A model of all the text would know each of its lines by heart.
    """
    sample = _sample(model, batches, progress)
    if not sample:
        raise InputError("The text to compare against has no words. Choose another.")
    limit = VocabularyLimit(words=tuple(model.vocabulary.words[UNK + 1 :]))
    corpus = Corpus.from_documents(sample, model.options, limit, progress=progress)
    return ModelSpec(order=model.order).fit(corpus, progress)


def _training_size(model: Model) -> int:
    """In tokens. Without counts, the most n-grams of any order are a little fewer."""
    if model.counts:
        return int(model.counts.table(1).counts.sum())
    return max(model.backoff_form().sizes)


def _sample(model: Model, batches: Iterable[Batch], progress: Progress) -> list[Document]:
    """Each text draws a lot, and the lowest lots that fill the sample are held."""
    random, wanted = np.random.default_rng(0), _training_size(model)
    held, lots, sizes = list[Document](), np.empty(0), np.empty(0, int)
    for batch in batches:
        progress.report("Sampling the text to compare against")
        texts = batch.texts if batch.text_key or batch.texts.tagged else batch.by_line().texts
        tokens, drawn = text_totals(model, texts).tokens, random.random(len(texts))
        highest = lots.max() if sizes.sum() >= wanted else 1
        new = np.flatnonzero((drawn < highest) & (tokens > model.options.marked))
        held += texts.documents(new)
        lots, sizes = np.r_[lots, drawn[new]], np.r_[sizes, tokens[new]]
        kept = np.argsort(lots)
        kept = kept[: np.searchsorted(np.cumsum(sizes[kept]), wanted) + 1]
        held, lots, sizes = [held[k] for k in kept.tolist()], lots[kept], sizes[kept]
    return held
