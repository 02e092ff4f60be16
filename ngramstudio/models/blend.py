"""A weighted average of models over one vocabulary."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import attrgetter, iadd
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Stream
from ngramstudio.models.explanation import Explanation, Part, PartName
from ngramstudio.models.forecast import Forecast, ForecastPart
from ngramstudio.models.model import Model
from ngramstudio.models.scores import Scores


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WeightedForecast(Forecast):
    """A weighted sum of forecasts. Those of one family are shown together."""

    alike: bool = False  # the parts are of one kind, so shares are pooled by order instead

    @classmethod
    def of(cls, terms: Iterable[tuple[PartName, float, Forecast]], alike: bool = False) -> Self:
        """From names, weights and forecasts, each in a family of its own."""
        parts = tuple(ForecastPart(name, name, weight, own) for name, weight, own in terms)
        return cls(parts[0].forecast.context, parts=parts, alike=alike)

    @lazy
    def probabilities(self) -> Floats:
        return reduce(iadd, (p.weight * p.forecast.probabilities for p in self.parts if p.weight))

    def shares(self, words: Ints) -> dict[int | str, Floats]:
        pooled: dict[int | str, Floats] = {}
        for part in filter(attrgetter("weight"), self.parts):
            for source, share in part.forecast.shares(words).items():
                key = source if self.alike else part.family
                pooled[key] = pooled.get(key, 0) + part.weight * share
        return pooled

    def explain(self, word: str) -> Explanation:
        return weighted_sum([Part(p.name, p.weight, p.forecast.explain(word)) for p in self.parts])


def weighted_sum(parts: Sequence[Part]) -> Explanation:
    """The explanation that adds these up. It has the first one's context and notes."""
    total = sum(part.contribution for part in parts)
    return replace(parts[0].explanation, probability=total, steps=(), parts=tuple(parts))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Average(Model):
    """Equally weighted models of one kind, such as the samples of a Gibbs sampler."""

    no_backoff_form = "it averages several samples. Set samples=1 to get one"

    models: dict[str, Model]

    def score(self, stream: Stream, progress: Progress = SILENT) -> Scores:
        total = np.zeros(len(stream))
        for model in self.models.values():
            scores = model.score(stream, progress)
            total += scores.probability
        return replace(scores, probability=total / len(self.models))

    def score_ngrams(self, rows: Ints) -> Floats:
        return np.mean([model.score_ngrams(rows) for model in self.models.values()], axis=0)

    def forecast(self, history: Sequence[str]) -> WeightedForecast:
        weight = 1 / len(self.models)
        terms = (
            (PartName(name, place), weight, model.forecast(history))
            for place, (name, model) in enumerate(self.models.items())
        )
        return WeightedForecast.of(terms, alike=True)
