"""Numbers and tokens as people read them, the same in the window and on the command line."""

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

_LARGEST_DENOMINATOR = 999
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float | None, digits: int = 4) -> str:
    """Whole numbers in full, with separators; others to `digits` significant digits."""
    if value is None or math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if abs(value) < 1e15 and value == round(value):
        text = f"{round(value):,}"
    elif 10 ** (digits - 1) <= abs(value) < 1e15:
        text = f"{value:,.1f}"
    elif 0.001 <= abs(value) < 1e15:
        text = f"{value:.{digits}g}"
    else:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        text = f"{float(mantissa):g}e{int(exponent)}"
    return text.replace("-", "−", 1) if value < 0 else text


def large(value: float) -> str:
    """Like `number`, but from a million million on with a power of ten."""
    if value < 1e12:
        return number(value, 7)
    mantissa, exponent = f"{Decimal(value):.2e}".split("e+")  # Vⁿ may be too large for a float
    return f"{float(mantissa):g}×10{exponent.translate(_RAISED)}"


def decimals(value: float, places: int, signed: bool = False) -> str:
    return f"{value:{'+' * signed}z,.{places}f}".replace("-", "−")


def percent(share: float | None) -> str:
    if share is None or math.isnan(share):
        return "–"
    return f"{share:.1%}" if share == 0 or abs(share) >= 0.001 else "<0.1%"


def fraction(value: float) -> str | None:
    """The value as a small exact fraction such as 3/14, if it is one."""
    if not math.isfinite(value):
        return None
    exact = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    return str(exact) if exact.denominator > 1 and abs(exact - value) < 1e-13 else None


def exactly(value: float) -> str:
    """Like `number`, after the exact fraction if there is a small one."""
    return " = ".join(filter(None, [fraction(value), number(value)]))


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def quoted(words: Iterable[str]) -> str:
    return f"“{' '.join(words)}”"


def conditional(word: str, context: Iterable[str], symbol: str = "P") -> str:
    given = " ".join(context)
    return f"{symbol}({word} | {given})" if given else f"{symbol}({word})"


def one_place(value: float) -> str:
    return decimals(value, 1)


def two_places(value: float) -> str:
    return decimals(value, 2)


def signed(value: float) -> str:
    return decimals(value, 2, signed=True)
