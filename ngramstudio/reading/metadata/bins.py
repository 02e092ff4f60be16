"""Documents sorted by a field's values, or by stretches of them such as decades."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints
from ngramstudio.base.errors import InputError
from ngramstudio.reading.metadata.conditions import Condition
from ngramstudio.reading.metadata.dates import MONTH, YEAR, date_label
from ngramstudio.reading.metadata.fields import NO_VALUE, Field, Fields
from ngramstudio.reading.metadata.numbers import number_label
from ngramstudio.reading.metadata.spelling import folded

YEARS = {"year": 1, "decade": 10, "century": 100}
MONTHS = {"month": 1, "quarter": 3}
AUTOMATIC = "auto"
Value = int | float | str
Unit = Literal["value", "number", "year", "month", "day"]


@dataclass(frozen=True, eq=False, repr=False)
class Bins:
    """In order. A document with no value, or one too vague for these bins, has NO_VALUE."""

    field: Field
    unit: Unit
    width: float
    values: list[Value]  # a bin's first number, or its date in ISO 8601, or its text
    positions: Floats  # on an axis; dates are in years
    codes: Ints  # per document

    @property
    def labels(self) -> list[str]:
        """The values as people read them."""
        return list(map(value_label, self.values))

    @property
    def ordered(self) -> bool:
        """Whether the bins follow one another, as those of text do not."""
        return self.field.kind != "text"

    @property
    def word(self) -> str:
        """The width that asks for these bins."""
        if self.unit == "month":
            return next(name for name, width in MONTHS.items() if width == self.width)
        return {"value": "", "day": "day"}.get(self.unit, value_label(self.width))

    @property
    def title(self) -> str:
        """Such as "Year, in bins of 10" or "Date, by month"."""
        names = {"year": YEARS, "month": MONTHS, "day": {"day": 1}}.get(self.unit, {})
        if name := next((name for name, width in names.items() if width == self.width), None):
            return f"{self.field.name}, by {name}"
        if self.unit == "value":
            return self.field.name
        years = " years" if self.unit == "year" else ""
        return f"{self.field.name}, in bins of {self.width:g}{years}"

    def conditions(self, place: int) -> tuple[Condition, ...]:
        """What the documents of one bin meet, and no others."""
        name, first = self.field.name, value_label(self.values[place])
        start = self.positions[place]
        if self.unit == "value" or (self.unit != "number" and self.width == 1):
            return (Condition(name, "=", first),)
        if self.unit == "month":
            after = _month(round(12 * start + self.width))
        else:
            after = value_label(start + self.width)
        return Condition(name, ">=", first), Condition(name, "<", after)


def value_label(value: Value) -> str:
    """A bin's value as people read it."""
    return value if isinstance(value, str) else number_label((value, value))


def binned(fields: Fields, name: str, width: str | float | None = None) -> Bins:
    """By each value of a field or, given a `width`, by stretches that start at its multiples.

    A date's width is in years, or is "day", "month", "quarter", "year", "decade" or "century".
    Those words also stand for the corpus's own field of dates or years. "auto" gives few bins.
    """
    if name not in fields and folded(name) in (*YEARS, *MONTHS):
        name, width = time_field(fields, name).name, folded(name) if width is None else width
    field, word = fields[name], folded("" if width is None else str(width))
    if word == AUTOMATIC:
        return few_bins(field)
    return _BINNINGS[field.kind](field, word)


def time_field(fields: Fields, wanted: str = "Year") -> Field:
    """The first field of dates, or else of years. Without one, the error names `wanted`."""
    dated = (field for field in fields if field.kind == "date")
    return next(dated, None) or next(filter(holds_years, fields), None) or fields[wanted]


def holds_years(field: Field) -> bool:
    """Whether it is numbers that look like years."""
    numbers = field.spans[np.isfinite(field.spans)]
    likely = (numbers % 1 == 0) & (numbers >= 1000) & (numbers <= 2100)
    return field.kind == "number" and bool(len(numbers) and likely.all())


def _of_text(field: Field, word: str) -> Bins:
    if word:
        raise InputError(
            field.note
            or f"{field.name} holds text, such as “{field.labels[-1][:40]}”, which has no bins. "
            "Leave out the bin's width."
        )
    positions = np.arange(len(field.labels), dtype=float)
    return Bins(field, "value", 0, list(field.labels), positions, field.codes)


def _of_numbers(field: Field, word: str) -> Bins:
    numbers = field.spans_for()[:, 0]
    if not word:
        return _bins(field, "value", 0, numbers)
    width = _width(field, word)
    return _bins(field, "number", width, np.floor((numbers / width).round(9)) * width)


def _of_dates(field: Field, word: str) -> Bins:
    if word in ("", "day"):
        spans = field.spans_for()
        # A vaguer date among exact ones would be a bin that holds the others.
        lengths = spans[:, 1] - spans[:, 0]
        finest = 0 if word else np.nanmin(lengths)
        days = np.where(lengths == finest, spans[:, 0], np.nan)
        places = days // YEAR + (days // MONTH % 100 - 1 + (days % 100 - 1) / 31) / 12
        labels = dict(zip(places.tolist(), spans.tolist(), strict=True))
        return _bins(
            field, "day" if word else "value", 1, places, lambda place: date_label(labels[place])
        )
    if word in MONTHS:
        spans, width = field.spans_for(), MONTHS[word]
        first, last = ((12 * (spans // YEAR) + spans // MONTH % 100 - 1) // width * width).T
        places = np.where(first == last, first / 12, np.nan)
        return _bins(field, "month", width, places, lambda place: _month(round(12 * place)))
    if (years := _width(field, word)) % 1:
        raise InputError(f"Dates go in bins of whole years, or by month or day, not by {word}.")
    return _bins(field, "year", years, field.spans_for(True)[:, 0] // YEAR // years * years)


_BINNINGS = {"text": _of_text, "number": _of_numbers, "date": _of_dates}


def few_bins(field: Field, among: Flags | None = None, most: int = 40) -> Bins:
    """The narrowest round bins of which the documents `among` these fill at `most` so many."""
    if field.kind == "text":
        return _of_text(field, "")
    among = (field.codes != NO_VALUE) & (True if among is None else among)
    spans = field.spans_for(whole_years=True)[np.unique(field.codes[among])]
    spans = spans[np.isfinite(spans[:, 0])]
    reach = float(np.ptp(spans)) if len(spans) else 0
    if field.kind == "date":
        vague = np.quantile(spans[:, 1] - spans[:, 0], 0.9) if len(spans) else YEAR
        widths = ["day"] if vague == 0 and reach < 2 * MONTH else []
        widths += ["month", "quarter"] if vague < MONTH and reach < 15 * YEAR else []
        widths += ["1", "5", "10", "25", "50", "100"]
    else:
        unit = 10.0 ** math.floor(math.log10(reach / most)) if reach else 1
        steps = (1, 2.5, 5, 10, 25) if unit >= 10 else (1, 2, 5, 10, 20)
        widths = ["", *(f"{unit * step:g}" for step in steps)]
    for width in widths:
        bins = _BINNINGS[field.kind](field, width)
        if len(np.unique(bins.codes[among])) <= most:
            break
    return bins


def _width(field: Field, word: str) -> float:
    try:
        width = float(YEARS.get(word, word))
    except ValueError:
        width = 0
    if not 1e-9 <= width < math.inf:
        words = ", ".join(["day", *MONTHS, *YEARS] if field.kind == "date" else YEARS)
        raise InputError(
            f"A bin of {field.name} is a number above 0 or one of {words}, not {word!r}."
        )
    return width


def _rounded(number: float) -> int | float:
    """Without the error that multiplying by a tenth leaves."""
    return int(number) if number % 1 == 0 else float(f"{number:.15g}")


def _month(months: int) -> str:
    return f"{months // 12:04}-{months % 12 + 1:02}"


def _bins(
    field: Field,
    unit: Unit,
    width: float,
    starts: Floats,
    value: Callable[[float], Value] = _rounded,
) -> Bins:
    """`starts` has the position of the bin of each of the field's values, or NaN."""
    positions = np.unique(starts[np.isfinite(starts)])
    codes = np.where(np.isfinite(starts), np.searchsorted(positions, starts), NO_VALUE)
    values = list(map(value, positions.tolist()))
    return Bins(field, unit, width, values, positions, np.append(codes, NO_VALUE)[field.codes])
