"""Validation perplexity against one parameter."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts import Corpus
from ngramstudio.models import Estimator, Model
from ngramstudio.models.smoothed import SmoothedModel
from ngramstudio.models.tuning import TOO_LITTLE, Validation

_COARSE, _HALVINGS = 12, 4


class Curve(NamedTuple):
    values: tuple[float, ...]
    perplexities: tuple[float, ...]
    automatic: float | None  # the perplexity when each order estimates the parameter for itself

    @property
    def best(self) -> tuple[float, float] | None:
        """The value with the lowest perplexity, and that perplexity."""
        finite = [pair for pair in zip(*self[:2], strict=True) if math.isfinite(pair[1])]
        return min(finite, key=lambda pair: pair[1], default=None)


def validation_curve(
    training: Corpus, estimator: Estimator, order: int, key: str, progress: Progress = SILENT
) -> Iterator[Curve]:
    """Yields the curve as it grows: first evenly, then closing in on the minimum."""
    if not (validation := Validation.of(training, order, progress)):
        raise InputError(TOO_LITTLE)
    parameter, found = estimator.parameters()[key], dict[float, float]()
    automatic = None
    if getattr(type(estimator), key) is None:
        automatic = validation.perplexity(estimator.with_settings({key: None}))
    shares = [k / _COARSE for k in range(_COARSE + 1)]
    for halving in range(1, _HALVINGS + 2):
        for value in progress.each("Drawing the curve", [parameter.along(s) for s in shares]):
            if value not in found:
                found[value] = validation.perplexity(estimator.with_settings({key: value}))
        curve = Curve(tuple(sorted(found)), tuple(found[v] for v in sorted(found)), automatic)
        yield curve
        if not curve.best:
            return
        centre, step = parameter.share_of(curve.best[0]), 1 / _COARSE / 2**halving
        shares = [max(centre - step, 0), min(centre + step, 1)]


def values_in_force(model: Model, key: str) -> list[float]:
    """What an estimated or tuned parameter came to, from order 1 up, if the model tells."""
    levels = model.levels if isinstance(model, SmoothedModel) else ()
    return [level.rule.settings[key] for level in levels if key in level.rule.settings]
