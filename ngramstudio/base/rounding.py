"""Formats for columns whose figures need few digits. Exports keep them all."""

import math

from ngramstudio.base.formatting import decimals, number

_SMALLEST = 1e-5  # that is written without an exponent


def two_digits(value: float) -> str:
    """With a final zero too, so that neighbours line up. A whole part is never rounded."""
    if not _SMALLEST <= abs(value) < 1e15:
        return number(value, 2)
    size = math.floor(math.log10(abs(float(f"{value:.1e}"))))  # 0.0996 is as large as 0.10
    return decimals(value, max(1 - size, 0))


def three_digits(value: float) -> str:
    return number(value, 3)


def hundredths(value: float) -> str:
    return _to_places(value, 2)


def thousandths(value: float) -> str:
    return _to_places(value, 3)


def signed_thousandths(value: float) -> str:
    return decimals(value, 3, signed=True)


def _to_places(value: float, places: int) -> str:
    return decimals(value, places) if abs(value) < 1e15 else number(value)
