"""Numbers as people write them: 1,234.5 and 1.234,5 and 1 234, $5, 12 %, the 1790s."""

import math
import re
from collections.abc import Sequence

from ngramstudio.reading.metadata.spelling import FieldConventions, Interpretation, Span, differing

_MOST_DIGITS = 15  # a longer number is a code, which a float would not keep
_UNITS = re.compile(r"^[$€£¥₹] ?|(?<=^[-+])[$€£¥₹]| ?[$€£¥₹%]$|(?<=^\d{3}0)['’]?s$")
_MARKS = {"point": (".", ","), "comma": (",", ".")}  # before the fraction, and between thousands


def number_readings(texts: Sequence[str], said: FieldConventions) -> list[Interpretation]:
    """The ways to read the folded texts. There are two if every mark has three digits after it."""
    bare = [_UNITS.sub("", text.replace("−", "-")) for text in texts]
    ways = [Interpretation(FieldConventions(decimal=mark), _spans(bare, mark)) for mark in _MARKS]
    point, comma = (way.spans for way in ways)
    settled = {a is None for a, b in zip(point, comma, strict=True) if (a is None) != (b is None)}
    if len(settled) == 1:  # some values can be read only in one way, and none only in the other
        return [ways[settled.pop()]]
    for way, other in zip(ways, (comma, point), strict=True):
        way.spans[:] = [own or alien for own, alien in zip(way.spans, other, strict=True)]
    return differing([way for way in ways if said.decimal in ("", way.spelling.decimal)])


def number_label(span: Span) -> str:
    """Without separators, so that a year looks like one."""
    return f"{span[0]:.{_MOST_DIGITS}g}"


def plain_number(span: Span) -> str:
    """So that it can be read in only one way."""
    return re.sub(r"\.\d{3}$", r"\g<0>0", number_label(span))


def _spans(texts: Sequence[str], mark: str) -> list[Span | None]:
    decimal, thousands = _MARKS[mark]
    apart, point = rf"[{thousands} '’]", re.escape(decimal)
    whole = rf"\d+|[1-9]\d{{0,2}}(?:(?:{apart}\d\d)*{apart}\d{{3}}|(?:{apart}\d{{3}})+)"
    shape = re.compile(rf"([-+]?)({whole}|(?={point}\d))(?:{point}(\d+))?(e[-+]\d+)?")

    def span(text: str) -> Span | None:
        if not (match := shape.fullmatch(text)):
            return None
        sign, digits, fraction, exponent = match.groups("")
        digits = digits if digits.isdecimal() else re.sub(r"\D", "", digits)
        value = float(f"{sign}0{digits}.{fraction}{exponent}")
        return (value, value) if len(digits) <= _MOST_DIGITS and math.isfinite(value) else None

    return list(map(span, texts))
