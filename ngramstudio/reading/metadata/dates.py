"""Dates as people write them. Where the order or the century is open, every reading is given."""

import re
from collections.abc import Sequence
from datetime import date, datetime
from functools import cache
from itertools import product
from typing import NamedTuple

from ngramstudio.reading.metadata.spelling import (
    DATE_ORDERS,
    FieldConventions,
    Interpretation,
    Span,
    differing,
    folded,
)

YEAR, MONTH = 10_000, 100  # their worth in a number like 20200314
_LONGEST = 70  # characters
_CENTURIES = 1900, 2000, 1950  # the first years that are offered for years of two digits
_LANGUAGES = "en de fr es it pt nl sv da nb fi pl cs sk ru uk bg el tr hu ro ca id ar he hi"
_FILLERS = frozenset({"st", "nd", "rd", "th", "of", "the", "de", "del", "er", "den", "r", "г"})
_TIME = re.compile(
    r"(?:,? at |,? |t)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\.?)?"
    r"(?: ?(?:z|utc|gmt|[a-z]{1,3}[sd]t|[cew]et))?(?: ?[-+]\d\d(?::?\d\d)?(?!\d))?(?: \(\w+\))?"
)
_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[t ]\d\d:.*)?")
_COMPACT = re.compile(r"([12]\d{3})(\d\d)(\d\d)")
_MARKS = re.compile(r"[-/.,_'’ 年月日년월일]+|(?<=\d)(?=\D)|(?<=\D)(?=\d)")


class _Parts(NamedTuple):
    """A date's numbers, and which of them is which in each order that might be meant."""

    numbers: tuple[int, ...]
    roles: dict[str, str]  # by order, such as "my"; "" stands for every order
    short_year: bool = False


def date_readings(texts: Sequence[str], said: FieldConventions) -> list[Interpretation]:
    """The ways to read the folded texts. One that is clear settles the order for the others."""
    days = [_TIME.sub("", text) if len(text) <= _LONGEST else "" for text in texts]
    places = {day: place for place, day in enumerate(dict.fromkeys(days))}
    return [
        Interpretation(way.spelling, [way.spans[places[day]] for day in days])
        for way in _readings(list(map(_parts, places)), said)
    ]


def _readings(parts: list[_Parts | None], said: FieldConventions) -> list[Interpretation]:
    unclear = [each for each in parts if each and "" not in each.roles]
    fitting = [{order for order in DATE_ORDERS if _span(each, order, 2000)} for each in unclear]
    orders = [order for order in DATE_ORDERS if all(order in fit for fit in fitting if fit)]
    orders = orders or [order for order in DATE_ORDERS if any(order in fit for fit in fitting)]
    if said.dates in orders or not fitting:
        orders = [said.dates or "dmy"]
    short = any(each.short_year for each in parts if each)
    starts = ((said.years_from,) if said.years_from else _CENTURIES) if short else (0,)
    return differing(
        [
            Interpretation(
                FieldConventions(order if len(orders) > 1 else "", start),
                [each and (_span(each, order, start) or _only_span(each, start)) for each in parts],
            )
            for order, start in product(orders, starts)
        ]
    )


def date_label(span: Span) -> str:
    """In ISO 8601, as exact as it is: 2020, 2020-03 or 2020-03-14."""
    year, month, day = int(span[0] // YEAR), int(span[0] // MONTH % 100), int(span[0] % 100)
    if span[1] - span[0] > MONTH:
        return f"{year:04}"
    return f"{year:04}-{month:02}" if span[1] > span[0] else f"{year:04}-{month:02}-{day:02}"


def in_words(span: Span) -> str:
    """So that nobody can mistake it: 14 March 2020."""
    year, *rest = map(int, date_label(span).split("-"))
    month = [date(2000, rest[0], 1).strftime("%B")] if rest else []
    return " ".join(map(str, [*rest[1:], *month, year]))


def date_span(year: int, month: int | None = None, day: int | None = None) -> Span | None:
    """The days that a year, a month or a day holds; None if there is no such date."""
    try:
        date(year, 1 if month is None else month, 1 if day is None else day)
    except (ValueError, OverflowError):
        return None
    first = year * YEAR + (month or 1) * MONTH + (day or 1)
    return first, year * YEAR + (month or 12) * MONTH + (day or 31)


def _span(parts: _Parts, order: str, years_from: int) -> Span | None:
    if not (roles := parts.roles.get("") or parts.roles.get(order)):
        return None
    named = dict(zip(roles, parts.numbers, strict=True))
    year = years_from + (named["y"] - years_from) % 100 if parts.short_year else named["y"]
    return date_span(year, named.get("m"), named.get("d"))


def _only_span(parts: _Parts, years_from: int) -> Span | None:
    """In a column that mixes orders, a date that fits just one is read in that."""
    spans = {_span(parts, order, years_from) for order in DATE_ORDERS} - {None}
    return spans.pop() if len(spans) == 1 else None


def _parts(text: str) -> _Parts | None:
    if match := _ISO.fullmatch(text) or _COMPACT.fullmatch(text):
        return _Parts(tuple(map(int, match.groups())), {"": "ymd"})
    if not re.search(r"\d\d", text):
        return None
    pieces = [p for p in _MARKS.split(text) if p and p not in _FILLERS]
    words = [piece for piece in pieces if not piece.isdecimal()]
    if words and len(pieces) > 3 and words[0] in _calendar_names()[1]:
        pieces.remove(words.pop(0))
    if len(words) > 1 or (words and words[0] not in _calendar_names()[0]):
        return None
    # M is a month's name, Y a year in full, and n one or two digits.
    shape = "".join(
        "M" if piece in words else {1: "n", 2: "n", 4: "Y"}.get(len(piece), "?") for piece in pieces
    )
    if shape not in _SHAPES:
        return None
    numbers = tuple(_calendar_names()[0][p] if p in words else int(p) for p in pieces)
    roles, short = _SHAPES[shape], "Y" not in shape
    if short:  # such a year has both its digits, which 1.2.3 has not
        roles = {order: r for order, r in roles.items() if len(pieces[r.index("y")]) == 2}
    return _Parts(numbers, roles, short) if roles else None


_SHAPES = {
    "Y": {"": "y"},
    "Yn": {"": "ym"},
    "YM": {"": "ym"},
    "nY": {"": "my"},
    "MY": {"": "my"},
    "Ynn": {"": "ymd"},
    "YMn": {"": "ymd"},
    "nMY": {"": "dmy"},
    "MnY": {"": "mdy"},
    "Mnn": {"": "mdy"},
    "nnY": {"dmy": "dmy", "mdy": "mdy"},
    "nMn": {"dmy": "dmy", "mdy": "dmy", "ymd": "ymd"},
    "nnn": {"dmy": "dmy", "mdy": "mdy", "ymd": "ymd"},
}


@cache
def _calendar_names() -> tuple[dict[str, int], set[str]]:
    """The months by their names in many languages, and the names of the days of the week."""
    from icu4py.messageformat import MessageFormat

    months: dict[str, set[int]] = {"sept": {9}}
    weekdays = {"tues", "thur", "thurs"}
    for language in _LANGUAGES.split():
        spelt = MessageFormat("{0,date,MMMM|LLLL|MMM|LLL/EEEE|EEE}", language)
        for month in range(1, 13):  # the 15ths of 2021 fall on every day of the week
            names = folded(spelt.format({"0": datetime(2021, month, 15)})).replace(".", "")
            of_month, of_day = (part.split("|") for part in names.split("/"))
            weekdays.update(of_day)
            for name in of_month:
                months.setdefault(name.split()[-1], set()).add(month)
    return {name: min(found) for name, found in months.items() if len(found) == 1}, weekdays
