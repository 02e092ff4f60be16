"""From a score to a likelihood ratio, by trials on the background's own writers."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Floats
from ngramstudio.base.lazy import lazy

CARRIED_OVER = 0.25  # of a writer's lead within one work, what is left on another work
_QUANTILES = 400  # that stand for all the trials of one kind
_CHANCES = 15
_STEPS = 25


class Trials(NamedTuple):
    """The scores of cases whose answer is known."""

    same: Floats
    different: Floats
    works: int  # that the same-writer passages are from, since those of one work fail together
    pairs: int  # of different writers
    known_size: int  # the median, in tokens
    questioned_size: int
    within_works: bool  # too few writers have two works, so each work's halves were compared


@dataclass(frozen=True, eq=False, repr=False)
class Calibration:
    """Logistic regression with equal priors, bent to claim no more than the trials can show."""

    trials: Trials
    slope: float  # in log10
    intercept: float

    @classmethod
    def of(cls, trials: Trials) -> Self:
        """Platt's targets keep the slope finite when few trials are told apart perfectly."""
        if trials.within_works:
            trials = trials._replace(same=_across_works(trials.same, trials.different))
        same, different = (_quantiles(each, _QUANTILES) for each in (trials.same, trials.different))
        sizes = len(same), len(different)
        doubts = 1 / (trials.works + 2), 1 / (trials.pairs + 2)
        targets = np.repeat([1 - doubts[0], doubts[1]], sizes)
        weights = np.repeat(1 / np.array(sizes), sizes)
        slope, intercept = _logistic(np.r_[same, different], targets, weights) / np.log(10)
        return cls(trials, slope, intercept) if slope > 0 else cls(trials, 0.0, 0.0)

    @property
    def limits(self) -> tuple[float, float]:
        """Of the log10 ratio: n trials cannot show that something is rarer than one in n."""
        return -float(np.log10(self.trials.works + 1)), float(np.log10(self.trials.pairs + 1))

    def log10_lr(self, scores: Floats) -> Floats:
        """It rises with the score, and levels off at the limits."""
        line = self.slope * scores + self.intercept
        lowest, highest = self.limits
        return line / (1 + (line / np.where(line < 0, lowest, highest)) ** 4) ** 0.25

    @lazy
    def ratios(self) -> tuple[Floats, Floats]:
        """The log10 ratios of the same-writer trials, and of the others."""
        return self.log10_lr(self.trials.same), self.log10_lr(self.trials.different)

    @lazy
    def cllr(self) -> float:
        """Of the trials."""
        return cllr(*self.ratios)

    def excess(self, scores: Floats) -> Floats:
        """By how many standard deviations they are above the same-writer trials' mean."""
        same, different = self.trials.same, self.trials.different
        return (scores - same.mean()) / max(same.std(), different.std(), 1e-9)


def cllr(same: Floats, different: Floats) -> float:
    """The cost of these log10 ratios (Brümmer and du Preez 2006). Saying nothing costs 1."""
    costs = (np.logaddexp2(0, np.log2(10) * wrong).mean() for wrong in (-same, different))
    return float(sum(costs) / 2)


def _across_works(same: Floats, different: Floats) -> Floats:
    """What scores within a work suggest for another work: a part of their lead, and chance."""
    chance = _quantiles(different, _CHANCES)
    return np.add.outer(CARRIED_OVER * (same - different.mean()), chance).ravel()


def _quantiles(scores: Floats, most: int) -> Floats:
    """So many of the scores, evenly spread by rank."""
    count = min(len(scores), most)
    return np.sort(scores)[((np.arange(count) + 0.5) * len(scores) / count).astype(int)]


def _logistic(scores: Floats, targets: Floats, weights: Floats) -> Floats:
    """The slope and the intercept, by Newton's method."""
    spread = max(scores.std(), 1e-9)
    inputs = np.array([scores / spread, np.ones(len(scores))])
    line = np.zeros(2)
    for _ in range(_STEPS):
        chances = (1 + np.tanh(line @ inputs / 2)) / 2
        curvature = (inputs * (weights * chances * (1 - chances))) @ inputs.T + 1e-9 * np.eye(2)
        step = np.linalg.solve(curvature, inputs @ (weights * (targets - chances)))
        line += step
        if np.abs(step).max() < 1e-10:
            break
    return line / (spread, 1)
