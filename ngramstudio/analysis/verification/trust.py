"""How ratios like this one fared where the answer is known: a Tippett plot, and Cllr."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.analysis.report import LineChart, Series
from ngramstudio.analysis.verification.calibration import Calibration
from ngramstudio.analysis.verification.ratio import DECISIVE
from ngramstudio.base.arrays import Floats
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import percent, signed, two_places
from ngramstudio.base.table import Table, Tabular

_POINTS = 41
_FAR = "Trials whose ratio points the same way as this case's, at least as strongly"


class TrialOutcomes(NamedTuple):
    truth: Annotated[str, Column("Truth", stretch=True)]
    trials: Annotated[int, Column("Trials")]
    same: Annotated[float, Column("Same", "Trials with the verdict “same”", percent)]
    different: Annotated[float, Column("Different", "With the verdict “different”", percent)]
    as_strong: Annotated[float, Column("As this case", _FAR, percent)]


@dataclass(frozen=True, eq=False, repr=False)
class RatioTrust(Tabular):
    """The trials in which background writers played the candidate, at one pair's sizes."""

    calibration: Calibration
    log10_lr: float  # of the pair

    @property
    def cllr(self) -> float:
        """0 is perfect, and saying nothing costs 1."""
        return self.calibration.cllr

    @property
    def summary(self) -> str:
        """The cost, the sizes and the limits."""
        trials, (lowest, highest) = self.calibration.trials, self.calibration.limits
        how = "within works and discounted" if trials.within_works else "holding out whole works"
        return (
            f"Cllr is {two_places(self.cllr)}, where 0 is perfect and 1 is useless. Background "
            f"writers were tried with about {trials.known_size:,} known and "
            f"{trials.questioned_size:,} questioned tokens, {how}. So many trials can support "
            f"log₁₀\u00a0LR from {signed(lowest)} to {signed(highest)}."
        )

    def table(self) -> Table[TrialOutcomes]:
        """How often each verdict was given, to the same writer's text and to another's."""
        side = 1 if self.log10_lr > 0 else -1
        rows = [
            TrialOutcomes(
                truth,
                len(ratios),
                float(np.mean(ratios >= DECISIVE)),
                float(np.mean(ratios <= -DECISIVE)),
                float(np.mean(side * ratios >= side * self.log10_lr)),
            )
            for truth, ratios in zip(_TRUTHS, self.calibration.ratios, strict=True)
        ]
        return Table(TrialOutcomes, rows, self.summary, cllr=self.cllr)

    def plot(self) -> LineChart:
        """The further apart the two curves are, the more a ratio tells."""
        both = np.r_[*self.calibration.ratios, self.log10_lr]
        steps = np.linspace(min(both.min(), -DECISIVE), max(both.max(), DECISIVE), _POINTS)
        series = [
            Series(truth, steps, _at_least(ratios, steps), markers=False)
            for truth, ratios in zip(_TRUTHS, self.calibration.ratios, strict=True)
        ]
        case = Series("This case", [self.log10_lr] * 2, [0, 100], dashed=True, markers=False)
        caption = "Tippett plot: the share of trials whose ratio is at least so high."
        return LineChart([*series, case], "Likelihood ratio, log₁₀", "% at or above", caption)


_TRUTHS = "Same writer", "Another writer"


def _at_least(ratios: Floats, steps: Floats) -> Floats:
    return 100 * (1 - np.sort(ratios).searchsorted(steps) / len(ratios))
