"""What the Smoothing workspace shows. The models themselves are part of the work."""

from dataclasses import dataclass
from typing import Literal

from ngramstudio.project.settings import Settings

RStarView = Literal["r*", "discount", "table"]


@dataclass(frozen=True)
class SmoothingView(Settings):
    good_turing: Literal["nr", "r*", "discount", "table"] = "nr"
    discounts: RStarView = "r*"
    mixed_halves: bool = True  # alternate sentences, or else the first and the second half
    all_orders: bool = False  # in the plot of counts of counts
    parameter: str = ""  # whose curve is shown; by default the estimator's first number
    slow_curve: str = ""  # the slow estimator whose curve has been asked for
    curve_as_table: bool = False
    about: bool = False  # the estimator is described in place of its curve
    mass_as_table: bool = False
    finding: str = ""  # the summary of the one that is explained; by default the gravest
    passage: int | None = None  # the rank of the repeated passage that was clicked
