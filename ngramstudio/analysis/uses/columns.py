"""How ranking and correction write their scores."""

from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import decimals


def score_column(heading: str, help: str) -> Column:
    """For a log10 score."""
    return Column(heading, help, format=_two_decimals)


def _two_decimals(value: float) -> str:
    return decimals(value, 2).replace("inf", "∞").replace("nan", "–")
