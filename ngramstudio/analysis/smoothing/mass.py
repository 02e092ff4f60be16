"""Where the mass goes: one context's counts before and after smoothing."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import distinct, largest
from ngramstudio.corpus.typed import respelt
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import Counts
from ngramstudio.models import Forecast, Model


class Mass(NamedTuple):
    """Lists run beside `words`, then hold one more value: that of all unseen words together."""

    context: tuple[str, ...]
    words: tuple[str, ...]
    total: int  # c(h)
    raw: list[int]
    smoothed: dict[str, list[float]]  # by model: probability × c(h)


def redistribution(
    counts: Counts,
    context: Sequence[str],
    forecasts: Mapping[str, tuple[Model, Forecast]],
    top: int = 7,
) -> Mass:
    """For the context or, if it was never followed by anything, its longest ending that was.

    Each model comes with its forecast after the typed text. One that looks further back than the
    context is asked again, so that all bars are about the same counts.
    """
    seen = tuple(respelt(context, counts.vocabulary, counts.options))
    while (node := counts.find(seen)) == MISSING or not _has_followers(counts, len(seen), node):
        seen = seen[1:]
    order, children = len(seen) + 1, counts.children(len(seen), node)
    raw = counts.table(order).counts[children]
    ids = counts.last_words(order, np.arange(children.start, children.stop))[raw > 0]
    raw = raw[raw > 0]
    shown, total, smoothed = largest(raw, top), int(raw.sum()), {}
    for name, (model, forecast) in forecasts.items():
        vocabulary = model.vocabulary
        if len(seen) < len(context) or len(forecast.context) > len(seen):
            forecast = model.forecast(respelt(seen, vocabulary, model.options))
        own = ids
        if vocabulary is not counts.vocabulary:
            followers = counts.vocabulary.decode(ids.tolist())
            own = vocabulary.encode(respelt(followers, vocabulary, model.options))
        values = forecast.probabilities
        kept = np.where(own[shown] == MISSING, 0, values[own[shown]])
        # A model that folds case has one word for several of the followers.
        unseen = max(round(values.sum() - values[distinct(own[own != MISSING])].sum(), 15), 0)
        smoothed[name] = (total * np.r_[kept, unseen]).tolist()
    words = counts.vocabulary.decode(ids[shown])
    return Mass(seen, words, total, [*raw[shown].tolist(), 0], smoothed)


def _has_followers(counts: Counts, order: int, node: int) -> bool:
    if order >= counts.order:
        return False
    children = counts.children(order, node)
    return children.stop > children.start
