"""The forms that the numbers of an evaluation take."""

import math
from collections.abc import Callable

from ngramstudio.base.formatting import decimals, number, percent


class Numbered(list[float]):
    """Figures for each order or fold. JSON lists them, and a table has a column for each."""

    def get(self, place: int) -> float | None:
        """The first is number 1."""
        return self[place - 1] if place <= len(self) else None


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {number(p, 2)}"


def fixed(value: float) -> str:
    return decimals(value, 3) if math.isfinite(value) else number(value)


def tenths(value: float) -> str:
    """A perplexity, with decimals that line up in a column."""
    return decimals(value, 1 if value >= 20 else 3) if abs(value) < 1e9 else number(value)


def small(p: float) -> str:
    return "<0.001" if p < 0.001 else fixed(p)


def perplexity_range(interval: tuple[float, float]) -> str:
    return _between(interval, tenths)


def percent_range(interval: tuple[float, float]) -> str:
    return _between(interval, percent)


def _between(interval: tuple[float, float], form: Callable[[float], str]) -> str:
    return "–" if math.isnan(sum(interval)) else "–".join(map(form, interval))
