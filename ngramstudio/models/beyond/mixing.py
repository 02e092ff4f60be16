"""Fitting a mixture: components on part of the text, weights on the rest, then all again."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts import Corpus
from ngramstudio.models.beyond.bases import BASES, base_parameter
from ngramstudio.models.beyond.component import Recipe, Whole, held_out
from ngramstudio.models.beyond.mixture import Member, MixtureModel
from ngramstudio.models.beyond.weights import Buckets, Weights
from ngramstudio.models.beyond.zeros_estimator import StructuralZeros
from ngramstudio.models.estimator import Estimator
from ngramstudio.models.parameters import parameter

_UNTUNED_WEIGHT = 0.2  # of all components together, and where EM starts
WHOLE_MODELS: dict[str, type[Estimator]] = {StructuralZeros.name: StructuralZeros, **BASES}


@dataclass(frozen=True)
class Mixing(Estimator):
    """An estimator that mixes a base model with components."""

    closed_form: ClassVar[bool] = False

    weight: float | None = parameter(
        None,
        "Weight λ",
        "What the components get together, in equal parts. Fitted by EM for each component.",
        high=0.99,
        aliases=("lambda",),
        shared=True,
    )
    buckets: str = parameter(
        "yes",
        "Buckets",
        "Let the fitted weights depend on the context: its count, its recent use, its last word.",
        choices=("yes", "no"),
        aliases=("bucketed",),
        shared=True,
    )
    base: str = base_parameter(list(WHOLE_MODELS))

    @abstractmethod
    def recipes(self, training: Corpus, order: int) -> list[Recipe]: ...

    @property
    def least_weight(self) -> float:
        """A component whose mean weight is less is left out."""
        return 0.0

    def fit(self, training: Corpus, order: int, progress: Progress = SILENT) -> MixtureModel:
        recipes = [whole_model(WHOLE_MODELS[self.base](), order), *self.recipes(training, order)]
        split = held_out(training) if self.weight is None else None
        trial = self._model(split[0] if split else training, recipes, progress)
        if not split:
            return trial
        if self.buckets == "yes":
            trial = replace(trial, buckets=Buckets.of(split[0].index(order, progress), order))
        trial = trial.fitted(split[1], self.least_weight, progress)
        if split[0] is training:
            return trial
        kept = {member.title for member in trial.members}
        weights, buckets, fit = trial.weights, trial.buckets, trial.fit
        del trial  # its tables are as large as those to come
        model = self._model(training, [r for r in recipes if r.title in kept], progress)
        buckets = buckets and buckets._replace(counts=training.index(order, progress))
        return replace(model, weights=weights, buckets=buckets, fit=fit)

    def _model(self, training: Corpus, recipes: list[Recipe], progress: Progress) -> MixtureModel:
        def build(recipe: Recipe) -> Member:
            progress.report(f"Building: {recipe.title}", recipes.index(recipe) / len(recipes))
            return Member(recipe.family, recipe.title, recipe.build(training, progress.quiet()))

        members = build(recipes[0]), *parallel_map(build, recipes[1:])
        assert isinstance(members[0].part, Whole)
        base, others = members[0].part.model, len(recipes) - 1
        weight = _UNTUNED_WEIGHT if self.weight is None else self.weight
        weights = Weights(np.r_[1 - weight, np.full(others, weight / max(others, 1))])
        return MixtureModel(
            title=self.title, base=base, members=members, weights=weights, tuned=self.weight is None
        )


def whole_model(estimator: Estimator, order: int) -> Recipe:
    def build(training: Corpus, progress: Progress) -> Whole:
        return Whole(estimator.fit(training, order, progress))

    return Recipe(estimator.title, estimator.title, build)
