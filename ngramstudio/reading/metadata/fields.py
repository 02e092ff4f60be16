"""The documents' metadata as typed fields. A type belongs to a whole column, not to one value."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, Self
from weakref import WeakValueDictionary

import numpy as np

from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural
from ngramstudio.base.lazy import lazy, remembered
from ngramstudio.reading.document import Document
from ngramstudio.reading.metadata.dates import YEAR, date_label, date_readings, date_span, in_words
from ngramstudio.reading.metadata.file_names import file_of, name_fields
from ngramstudio.reading.metadata.numbers import number_label, number_readings, plain_number
from ngramstudio.reading.metadata.spelling import FieldConventions, Interpretation, Span, folded
from ngramstudio.reading.names import natural_order

Kind = Literal["text", "number", "date"]
GROUP = "Group"
NO_VALUE = -1
_MOST = 0.75  # the share of a column that must be numbers, or dates, for it to have that type
_SAMPLE = 200  # values that show a column to be text
_LISTED = 12  # choices in an error message
_DAY_NUMBER = re.compile(r"\d{5}(?:[.,]\d+)?")
_BLANKS = frozenset(
    {"na", "n/a", "#n/a", "nan", "nat", "null", "none", "unknown", "undated", "n.d.", "n. d."}
    | {"?", "-", "--", "–", "—", ".", "_"}
)


class Notation(NamedTuple):
    """How the values of one type are read and written."""

    readings: Callable[[Sequence[str], FieldConventions], list[Interpretation]]
    label: Callable[[Span], str]
    plain: Callable[[Span], str]  # which can be read in only one way
    in_words: Callable[[Span], str]


NOTATIONS: dict[Kind, Notation] = {
    "number": Notation(number_readings, number_label, plain_number, number_label),
    "date": Notation(date_readings, date_label, date_label, in_words),
}


@dataclass(frozen=True)
class Ambiguity:
    """A field can be read in several ways, as its `example` shows."""

    field: str
    example: str
    answers: dict[FieldConventions, str]  # what the example would then be

    @property
    def question(self) -> str:
        """It names the options that settle it."""
        ways = (f"{meant} ({spelling.options})" for spelling, meant in self.answers.items())
        return (
            f"In {self.field}, “{self.example}” could be {' or '.join(ways)}. "
            "Say which, by that option or in the window's Filter."
        )


@dataclass(frozen=True, eq=False, repr=False)
class Field:
    """One column: its distinct values in their proper order, and each document's place among them.

    A value that is not of the field's type comes last, and has NaN for its span.
    """

    name: str
    kind: Kind
    labels: list[str]
    codes: Ints  # per document, or NO_VALUE
    spans: Floats  # [value, least or greatest]. While in doubt, a date spans its whole year.
    doubt: Ambiguity | None = None

    @classmethod
    def of(cls, name: str, cells: Sequence[str]) -> Self:
        """From each document's value as it was written. Case and spacing do not matter."""
        uses = Counter(cells)
        keys = {cell: folded(cell) for cell in uses}
        spelt = {keys[cell]: " ".join(cell.split()) for cell, _ in reversed(uses.most_common())}
        spelt.pop("", None)
        texts = [key for key in dict.fromkeys(keys.values()) if key and key not in _BLANKS]
        kind, ways = (
            ("text", []) if _are_day_numbers(name, texts) else _typed(texts, FieldConventions())
        )
        values: dict[str, tuple[str, Span | None]] = {key: (spelt[key], None) for key in spelt}
        doubt = None
        if len(ways) == 1:
            spans = zip(texts, ways[0].spans, strict=True)
            label = NOTATIONS[kind].label
            values = {key: (label(span) if span else spelt[key], span) for key, span in spans}
        elif ways:
            readings = list(zip(*(way.spans for way in ways), strict=True))
            shared = (_common_year(each) if kind == "date" else None for each in readings)
            values = {key: (spelt[key], span) for key, span in zip(texts, shared, strict=True)}
            clearest = max(range(len(texts)), key=lambda k: len(set(readings[k])))
            doubt = _doubt(name, kind, spelt[texts[clearest]], clearest, ways)
        ordered = sorted(set(values.values()), key=_place)
        numbers = {value: number for number, value in enumerate(ordered)}
        code = {cell: numbers[values[key]] for cell, key in keys.items() if key in values}
        codes = np.array([code.get(cell, NO_VALUE) for cell in cells], np.int32)
        bounds = np.array([span or (np.nan, np.nan) for _, span in ordered], float).reshape(-1, 2)
        return cls(name, kind, [label for label, _ in ordered], codes, bounds, doubt)

    def __repr__(self) -> str:
        return f"<Field {self.name!r}: {self.kind}, {plural(len(self.labels), 'value')}>"

    def label(self, document: int) -> str:
        """The value of the document with this number, or "" if it has none."""
        return self.labels[code] if (code := self.codes[document]) != NO_VALUE else ""

    @lazy
    def places(self) -> dict[str, int]:
        """Each value's code, by its folded label."""
        return {folded(label): code for code, label in enumerate(self.labels)}

    @property
    def note(self) -> str:
        """What the user should know before relying on it."""
        if self.doubt:
            return self.doubt.question
        if _are_day_numbers(self.name, self.labels):
            return (
                f"{self.name} holds a spreadsheet's day numbers, such as {self.labels[0]}. "
                "Format the column as dates, and save the sheet again."
            )
        odd = np.flatnonzero(np.isnan(self.spans[:, 0]))
        if self.kind == "text" or not len(odd):
            return ""
        return (
            f"{self.name} is not a {self.kind} in "
            f"{plural(int(np.isin(self.codes, odd).sum()), 'document')}, such as "
            f"“{self.labels[odd[0]]}”. Ranges and trends leave those out."
        )

    def spans_for(self, whole_years: bool = False) -> Floats:
        """The spans, unless they are in doubt. A date's order does not matter for `whole_years`."""
        if self.doubt and not (whole_years and self.kind == "date" and self._years_are_known):
            raise InputError(self.doubt.question)
        return self.spans

    @property
    def _years_are_known(self) -> bool:
        return self.doubt is not None and not any(s.years_from for s in self.doubt.answers)


class Fields:
    """The fields of some documents, by name in any case. Each is typed when it is first wanted."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        self._typed: dict[str, Field] = {}

    @lazy
    def names(self) -> list[str]:
        """Those of the metadata, then those of the file names, then Group if there are several."""
        return [name for name, _ in self._columns.values()]

    def __contains__(self, name: str) -> bool:
        return folded(name) in self._columns

    def __iter__(self) -> Iterator[Field]:
        return (self[name] for name in self.names)

    def __getitem__(self, name: str) -> Field:
        if (key := folded(name)) not in self._columns:
            if not self.names:
                raise InputError(
                    f"There is no field {name!r}, nor any other. Add a metadata sheet."
                )
            raise InputError(f"There is no field {name!r}. Choose from: {choices(self.names)}.")
        if key not in self._typed:
            self._typed.setdefault(key, Field.of(*self._columns[key]))
        return self._typed[key]

    @lazy
    def _columns(self) -> dict[str, tuple[str, list[str]]]:
        documents = self.documents
        columns: dict[str, tuple[str, list[str]]] = {}
        for heading in dict.fromkeys(name for document in documents for name in document.metadata):
            cells = [document.metadata.get(heading, "") for document in documents]
            name, earlier = columns.get(folded(heading), (heading, cells))
            if any(cells):
                merged = [new or old for old, new in zip(earlier, cells, strict=True)]
                columns[folded(heading)] = name, merged
        known = [cells for _, cells in columns.values()]
        for name, cells in name_fields(documents).items():
            if cells not in known:
                columns.setdefault(folded(name), (name, cells))
        files = list(map(file_of, documents))
        if 1 < len(set(files)) < len(files):  # they are rows or turns
            columns.setdefault("file", ("File", files))
        groups = [document.group for document in documents]
        if len(set(groups)) > 1:
            columns.setdefault(folded(GROUP), (GROUP, groups))
        return columns


class HasDocuments(Protocol):
    @property
    def documents(self) -> Sequence[Document]: ...


# A library and its tokens hold the same documents. Each entry keeps its own alive, and so its id.
_in_use: WeakValueDictionary[int, Fields] = WeakValueDictionary()


@remembered
def fields_of(owner: HasDocuments) -> Fields:
    """The fields of its documents, which are typed only once."""
    return _in_use.setdefault(id(owner.documents), Fields(owner.documents))


def plainly_spelt(cells: Sequence[str], said: FieldConventions) -> dict[str, str]:
    """If only what was `said` settles how a column is read: its cells, spelt beyond doubt."""
    keys = {cell: folded(cell) for cell in set(cells)}
    texts = sorted(set(keys.values()) - _BLANKS - {""})
    kind, ways = _typed(texts, said)
    if len(ways) != 1 or len(_typed(texts, FieldConventions())[1]) == 1:
        return {}
    spans = dict(zip(texts, ways[0].spans, strict=True))
    return {c: NOTATIONS[kind].plain(span) for c, key in keys.items() if (span := spans.get(key))}


def choices(names: Sequence[str]) -> str:
    """The first few, for an error message."""
    return ", ".join(repr(name[:40]) for name in names[:_LISTED]) + (
        " …" if names[_LISTED:] else ""
    )


def _typed(texts: Sequence[str], said: FieldConventions) -> tuple[Kind, list[Interpretation]]:
    """The type that reads most of the texts. A column of years is numbers, and 20200314 a date."""
    sample = texts[:: len(texts) // _SAMPLE + 1]
    numbers, dates = (notation.readings(sample, said)[0] for notation in NOTATIONS.values())
    days = all(span[0] == span[1] for span in dates.spans if span)
    is_date = (dates.understood, days) > (numbers.understood, False)
    kind: Kind = "date" if is_date else "number"
    if 2 * max(numbers.understood, dates.understood) <= len(sample):
        return "text", []
    ways = NOTATIONS[kind].readings(texts, said)
    # One odd value must not turn a short column into text.
    enough = ways[0].understood >= min(_MOST * len(texts), len(texts) - 1)
    return (kind, ways) if enough else ("text", [])


def _are_day_numbers(name: str, texts: Sequence[str]) -> bool:
    """Spreadsheets count days from 1900 or from 1904, and a file does not say which."""
    headed = folded(name).endswith(("date", "datum", "fecha")) or folded(name).startswith("date")
    return headed and bool(texts) and all(map(_DAY_NUMBER.fullmatch, texts))


def _common_year(readings: Sequence[Span | None]) -> Span | None:
    years = {span[0] // YEAR for span in readings if span}
    return date_span(int(years.pop())) if len(years) == 1 else None


def _doubt(
    name: str, kind: Kind, example: str, place: int, ways: list[Interpretation]
) -> Ambiguity:
    spans = ((way.spelling, way.spans[place]) for way in ways)
    return Ambiguity(
        name, example, {s: NOTATIONS[kind].in_words(span) for s, span in spans if span}
    )


def _place(value: tuple[str, Span | None]) -> tuple[bool, Span, object]:
    label, span = value
    return span is None, span or (0, 0), natural_order(label)
