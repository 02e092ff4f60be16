"""A word or phrase that a document has used is likely to be used again (Kuhn and De Mori 1990)."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Flags, Floats
from ngramstudio.base.formatting import number, plural
from ngramstudio.counts import Counts
from ngramstudio.models.beyond.component import Component, OneStepForecast
from ngramstudio.models.beyond.memory import Memory, memorable
from ngramstudio.models.beyond.text import Text
from ngramstudio.models.explanation import Step

_AGES_SHOWN = 6


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class NgramCache(Component):
    """The word's share of what recently followed this context. Silent if the context is new."""

    memory: Memory

    @classmethod
    def of(cls, counts: Counts, order: int, memory: Memory) -> Self:
        return cls.over(counts, title=f"{order}-gram cache", order=order, memory=memory)

    def score_text(self, text: Text) -> Floats:
        context, kept = list(map(text.before, range(1, self.order))), self._kept(text)
        total = self.memory.counts(text, context, kept)
        own = self.memory.counts(text, [*context, text.words], kept)
        return own / np.where(total > 0, total, np.nan)

    def forecast_text(self, text: Text) -> OneStepForecast | None:
        (past, weights), now = self.memory.recent(text), text[-1:]
        matching = self._kept(past)
        for distance in range(1, self.order):
            matching &= past.before(distance) == now.before(distance)
        if not matching.any():
            return None
        words, weights = past.words[matching], weights[matching]
        ages, total = len(past) - np.flatnonzero(matching), weights.sum()

        def describe(step: Step, word: int) -> Step:
            found = ages[words == word][::-1]
            listed = ", ".join(map(number, found[:_AGES_SHOWN])) + "…" * (len(found) > _AGES_SHOWN)
            own = number(weights[words == word].sum())
            arithmetic = (
                ("Stood", f"{listed} tokens back" if len(found) else "nowhere"),
                ("Weighs", f"Σ exp(−distance / {number(self.memory.decay)}) = {own}"),
                ("Gives", f"{own} / {number(total)} = {number(step.probability)}"),
            )
            status = f"in the last {plural(len(past), 'token')} of this text"
            step = replace(step, count=len(found), context_count=len(words))
            return replace(step, status=status, arithmetic=arithmetic)

        vocabulary = self.vocabulary
        context = text.ids[max(now.at[0] - self.order + 1, now.openings[0]) : now.at[0]]
        probabilities = np.bincount(words, weights / total, len(vocabulary))
        return OneStepForecast(vocabulary.decode(context), vocabulary, probabilities, describe)

    def _kept(self, text: Text) -> Flags:
        return memorable(text.words, self.counts)
