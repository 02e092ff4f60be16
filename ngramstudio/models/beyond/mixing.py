"""Fitting a mixture: components on part of the text, weights on the rest, then all again."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from typing import ClassVar, NamedTuple

import numpy as np

from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts import TrainingData
from ngramstudio.models.beyond.bases import BASES, base_parameter
from ngramstudio.models.beyond.classes import find_classes
from ngramstudio.models.beyond.component import held_out
from ngramstudio.models.beyond.gate import Gate
from ngramstudio.models.beyond.mixture import Member, MixtureModel
from ngramstudio.models.beyond.zeros_estimator import StructuralZeros
from ngramstudio.models.estimator import Estimator
from ngramstudio.models.model import Model
from ngramstudio.models.parameters import parameter

_UNTUNED_WEIGHT = 0.2  # of all components together, and where EM starts
_GATE_CLASSES = 150
MIXABLE: dict[str, type[Estimator]] = {StructuralZeros.name: StructuralZeros, **BASES}


class MemberPlan(NamedTuple):
    """A member is built twice: to fit its weight, and then on all the text."""

    family: str
    title: str
    build: Callable[[TrainingData, Progress], Model]
    has_tables: bool = True  # that grow with the corpus


@dataclass(frozen=True)
class Mixing(Estimator):
    """An estimator that mixes a base model with components."""

    closed_form: ClassVar[bool] = False

    weight: float | None = parameter(
        None,
        "Weight λ",
        "What the components get together, in equal parts. By default each is fitted.",
        high=0.99,
        aliases=("lambda",),
        shared=True,
    )
    buckets: str = parameter(
        "yes",
        "By context",
        "Let the fitted weights depend on the context: its counts, recent use and last word.",
        choices=("yes", "no"),
        aliases=("bucketed",),
        shared=True,
    )
    base: str = base_parameter(list(MIXABLE))

    @abstractmethod
    def plans(self, training: TrainingData, order: int) -> list[MemberPlan]: ...

    def least_weight(self, plan: MemberPlan, training: TrainingData) -> float:
        """The member is left out if its mean weight is less."""
        return 0.0

    def fit(self, training: TrainingData, order: int, progress: Progress = SILENT) -> MixtureModel:
        plans = [estimator_plan(MIXABLE[self.base](), order), *self.plans(training, order)]
        split = held_out(training) if self.weight is None else None
        trial = self._model(split[0] if split else training, plans, progress)
        if not split:
            return trial.unfitted() if self.weight is None else trial
        if self.buckets == "yes":
            trial = replace(trial, gate=_gate(split[0], order, progress))
        least = np.array([self.least_weight(plan, training) for plan in plans])
        trial = trial.fitted(split[1], least, progress)
        if split[0] is training:
            return trial
        kept = {member.title for member in trial.members}
        weights, gate, fit = trial.weights, trial.gate, trial.fit
        del trial, split  # their tables may be as large as those to come
        model = self._model(training, [p for p in plans if p.title in kept], progress)
        gate = gate and gate._replace(counts=training.index(order, progress))
        model = replace(model, weights=weights, gate=gate)
        return model.with_fit(fit) if fit else model.unfitted()

    def _model(
        self, training: TrainingData, plans: list[MemberPlan], progress: Progress
    ) -> MixtureModel:
        begun = count()

        def build(plan: MemberPlan) -> Member:
            progress.report(f"Building: {plan.title}", next(begun) / len(plans))
            return Member(plan.family, plan.title, plan.build(training, progress.quiet()))

        # The last need the most room to be built in, so they go first.
        members = build(plans[0]), *parallel_map(build, plans[:0:-1])[::-1]
        others = len(plans) - 1
        weight = _UNTUNED_WEIGHT if self.weight is None else self.weight
        shares = np.r_[1 - weight, np.full(others, weight / max(others, 1))]
        return MixtureModel.of(self.title, members, shares)


def _gate(training: TrainingData, order: int, progress: Progress) -> Gate:
    counts = training.index(order, progress)
    if not training.has_text:
        return Gate(counts)
    return Gate(counts, find_classes(training, _GATE_CLASSES, progress=progress))


def estimator_plan(estimator: Estimator, order: int) -> MemberPlan:
    """A member that is a family of its own."""

    def build(training: TrainingData, progress: Progress) -> Model:
        return estimator.fit(training, order, progress)

    return MemberPlan(estimator.title, estimator.title, build)
