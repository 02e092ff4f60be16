"""Validation perplexity against one parameter."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table, Tabular
from ngramstudio.counts import TrainingData
from ngramstudio.models import Estimator, Model, Parameter
from ngramstudio.models.tuning import Tuner

_COARSE, _HALVINGS = 12, 4
_ROUNDING = 1e-9  # the share by which equal perplexities may differ


class ValidationPoint(NamedTuple):
    value: Annotated[float, Column("Value", "The same at every order")]
    perplexity: Annotated[float, Column("Perplexity", "Of the validation text's known words")]


@dataclass(frozen=True, repr=False)
class ValidationCurve(Tabular):
    """Validation perplexity against one parameter, the others being held as they are."""

    key: str  # the estimator's name for the parameter
    parameter: Parameter
    values: tuple[float, ...]
    perplexities: tuple[float, ...]
    automatic: float  # the perplexity of "auto": the default, or each order's own estimate

    @property
    def lowest(self) -> tuple[float, float] | None:
        """The point of the curve with the lowest finite perplexity."""
        points = zip(self.values, self.perplexities, strict=True)
        return min((p for p in points if math.isfinite(p[1])), key=lambda p: p[1], default=None)

    @property
    def best(self) -> tuple[float | None, float] | None:
        """The setting to jump to, and its perplexity. None is auto, which no point beats."""
        if self.lowest and not self.automatic <= self.lowest[1]:
            return self.lowest
        return (None, self.automatic) if math.isfinite(self.automatic) else None

    @property
    def matters(self) -> bool:
        """Whether any setting is better than another."""
        worst = max(self.automatic, *self.perplexities)
        return self.best is not None and worst > self.best[1] * (1 + _ROUNDING)

    @property
    def verdict(self) -> str:
        """Which setting is best."""
        if not self.best:
            return "Perplexity is infinite at every value: some validation word gets zero."
        if not self.matters:
            return f"Perplexity is {number(self.best[1])} at every value."
        auto = number(self.automatic)
        if not self.lowest:
            return f"Auto is best: {auto}. Every single value gives ∞."
        value, lowest = map(number, self.lowest)
        if self.best[0] is None:
            text = f"Auto is best: {auto}, against {lowest} at {value}."
        else:
            text = f"Best: {lowest} at {value}. Auto gives {auto}."
        if zeros := sum(map(math.isinf, self.perplexities)):
            text += f" It is ∞ at {zeros} of {len(self.values)} values."
        return text

    def table(self) -> Table[ValidationPoint]:
        """A row for each value that was tried."""
        points = map(ValidationPoint, self.values, self.perplexities)
        table = Table(ValidationPoint, points, self.verdict, automatic=self.automatic)
        return table.with_column("value", heading=self.parameter.label)


def trace_curve(
    training: TrainingData, estimator: Estimator, order: int, key: str, progress: Progress = SILENT
) -> Iterator[ValidationCurve]:
    """Yields the curve as it grows: first evenly, then closing in on the minimum."""
    if not (tuner := Tuner.of(training, order, progress)):
        lack = "There is too little text" if training.has_text else "A count file has no text"
        raise InputError(f"{lack} to hold out, so the curve needs a validation text.")
    parameter = estimator.parameters()[key]
    automatic = tuner.perplexity(estimator.with_settings({key: None}))
    found: dict[float, float] = {}
    shares = [k / _COARSE for k in range(_COARSE + 1)]
    for halving in range(1, _HALVINGS + 2):
        for value in progress.each("Drawing the curve", [parameter.along(s) for s in shares]):
            if value not in found:
                found[value] = tuner.perplexity(estimator.with_settings({key: value}))
        values, perplexities = zip(*sorted(found.items()), strict=True)
        curve = ValidationCurve(key, parameter, values, perplexities, automatic)
        yield curve
        if not curve.lowest:
            return
        centre = parameter.share_of(curve.lowest[0])
        step = 1 / _COARSE / 2**halving
        shares = [max(centre - step, 0), min(centre + step, 1)]


def numbers_of(estimator: Estimator) -> list[str]:
    """The keys of the parameters that can have a curve."""
    return [
        key for key, each in estimator.parameters().items() if each.tunable and not each.choices
    ]


def values_in_force(model: Model, key: str) -> list[float]:
    """What an estimated or tuned parameter came to, from order 1 up, as the model recorded it."""
    return [level.rule.settings[key] for level in model.levels if key in level.rule.settings]
