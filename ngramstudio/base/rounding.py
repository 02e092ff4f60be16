"""Formats for columns whose figures need few digits. Exports keep them all."""

from ngramstudio.base.formatting import decimals, number


def two_digits(value: float) -> str:
    return number(value, 2)


def three_digits(value: float) -> str:
    return number(value, 3)


def three_places(value: float) -> str:
    return decimals(value, 3)


def signed_thousandths(value: float) -> str:
    return decimals(value, 3, signed=True)
