"""Validation perplexity against one parameter."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts import TrainingData
from ngramstudio.models import Estimator, Model
from ngramstudio.models.tuning import TOO_LITTLE, Tuner

_COARSE, _HALVINGS = 12, 4


class Curve(NamedTuple):
    values: tuple[float, ...]
    perplexities: tuple[float, ...]
    automatic: float  # the perplexity of "auto": the default, or each order's own estimate

    @property
    def lowest(self) -> tuple[float, float] | None:
        """The point of the curve with the lowest finite perplexity."""
        points = zip(self.values, self.perplexities, strict=True)
        return min((p for p in points if math.isfinite(p[1])), key=lambda p: p[1], default=None)

    @property
    def best(self) -> tuple[Any, float] | None:
        """The setting to jump to, and its perplexity. None is auto, which no point beats."""
        if self.lowest and not self.automatic <= self.lowest[1]:
            return self.lowest
        return (None, self.automatic) if math.isfinite(self.automatic) else None


def validation_curve(
    training: TrainingData, estimator: Estimator, order: int, key: str, progress: Progress = SILENT
) -> Iterator[Curve]:
    """Yields the curve as it grows: first evenly, then closing in on the minimum."""
    if not (validation := Tuner.of(training, order, progress)):
        raise InputError(TOO_LITTLE)
    parameter, found = estimator.parameters()[key], dict[float, float]()
    automatic = validation.perplexity(estimator.with_settings({key: None}))
    shares = [k / _COARSE for k in range(_COARSE + 1)]
    for halving in range(1, _HALVINGS + 2):
        for value in progress.each("Drawing the curve", [parameter.along(s) for s in shares]):
            if value not in found:
                found[value] = validation.perplexity(estimator.with_settings({key: value}))
        curve = Curve(tuple(sorted(found)), tuple(found[v] for v in sorted(found)), automatic)
        yield curve
        if not curve.lowest:
            return
        centre, step = parameter.share_of(curve.lowest[0]), 1 / _COARSE / 2**halving
        shares = [max(centre - step, 0), min(centre + step, 1)]


def values_in_force(model: Model, key: str) -> list[float]:
    """What an estimated or tuned parameter came to, from order 1 up, if the model tells."""
    return [level.rule.settings[key] for level in model.levels if key in level.rule.settings]
