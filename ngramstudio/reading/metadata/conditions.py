"""A test of one field, such as Year>=1900."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self, get_args

import numpy as np

from ngramstudio.base.arrays import Flags
from ngramstudio.base.errors import InputError
from ngramstudio.reading.metadata.dates import MONTH, date_span
from ngramstudio.reading.metadata.fields import NOTATIONS, Field, Fields, choices
from ngramstudio.reading.metadata.spelling import FieldConventions, Span, folded

Operator = Literal["=", "!=", "<", "<=", ">", ">="]
_SIGNS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "=<": "<=", "=>": ">="}
_SHOWN = {"!=": "≠", "<=": "≤", ">=": "≥"}
_CONDITION = re.compile(r"(.+?)(==|!=|<>|<=|>=|=<|=>|[=<>≠≤≥])(.*)", re.DOTALL)
_QUOTED = re.compile(r"([\"'])(.*)\1", re.DOTALL)
_PLAIN_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")


@dataclass(frozen=True, slots=True)
class Condition:
    """With = or !=, an empty value stands for having none, and a|b for either."""

    field: str
    operator: Operator
    value: str

    @classmethod
    def of(cls, given: "str | Condition") -> "Condition":
        """From a text such as "Year>=1900"."""
        if isinstance(given, Condition):
            return given
        if not (isinstance(given, str) and (match := _CONDITION.fullmatch(given.strip()))):
            raise InputError(
                f"{given!r} is no condition. Write a field, one of {' '.join(get_args(Operator))} "
                "and a value, in quotation marks for the shell: 'Year>=1900'."
            )
        field, value = (_unquoted(part.strip()) for part in (match[1], match[3]))
        return cls(field, _SIGNS.get(match[2], match[2]), value)  # type: ignore[arg-type]

    def __str__(self) -> str:
        return f"{self.field}{self.operator}{self.value}"

    @property
    def label(self) -> str:
        """As people read it."""
        if not self.value:
            return f"{'no' if self.operator == '=' else 'any'} {self.field}"
        return f"{self.field} {_SHOWN.get(self.operator, self.operator)} {self.value}"

    def tests(self, field: str) -> bool:
        """Whether it is about this field."""
        return folded(self.field) == folded(field)

    def with_value(self, value: str) -> Self:
        """The same test against another value."""
        return type(self)(self.field, self.operator, value)

    def mask(self, fields: Fields) -> Flags:
        """Per document, whether it meets the condition."""
        field = fields[self.field]
        if self.operator not in ("=", "!="):
            return np.append(self._in_range(field), False)[field.codes]
        whole = folded(self.value) in field.places
        equal = np.zeros(len(field.labels) + 1, bool)  # the last is for having no value
        for value in [self.value] if whole else self.value.split("|"):
            equal |= self.with_value(value.strip())._equal(field)
        return (equal if self.operator == "=" else ~equal)[field.codes]

    def _equal(self, field: Field) -> Flags:
        equal = np.zeros(len(field.labels) + 1, bool)
        place = field.places.get(folded(self.value)) if self.value else -1
        if place is None and field.kind == "text":
            raise InputError(
                f"No document has {field.name} {self.value!r}. "
                f"Choose from: {choices(field.labels)}."
            )
        if place is not None and (place < 0 or field.doubt or np.isnan(field.spans[place, 0])):
            equal[place] = True
        else:
            low, high = self._span(field)
            spans = field.spans_for(whole_years=high - low > MONTH)
            equal[:-1] = (spans[:, 0] >= low) & (spans[:, 1] <= high)
        return equal

    def _in_range(self, field: Field) -> Flags:
        """A value must lie wholly on the wanted side, so 1900 is not after June 1900."""
        if field.kind == "text":
            example = f"{field.name} holds text, such as “{field.labels[-1][:40]}”"
            raise InputError(field.note or f"{example}, which has no range. Use = or !=.")
        low, high = self._span(field)
        least, greatest = field.spans_for(whole_years=high - low > MONTH).T
        sides = {"<": greatest < low, "<=": greatest <= high, ">": least > high, ">=": least >= low}
        return sides[self.operator]

    def _span(self, field: Field) -> Span:
        text = folded(self.value)
        if field.kind == "number" and _PLAIN_NUMBER.fullmatch(text):
            return float(text), float(text)
        if field.kind == "date" and text.isdecimal() and len(text) < 4:
            span = date_span(int(text))
        else:
            way, *others = NOTATIONS[field.kind].readings([text], FieldConventions())
            span = None if others else way.spans[0]
        if not span:
            example = "1900, 1900-03 or 1900-03-14" if field.kind == "date" else "1234.5"
            raise InputError(
                f"{field.name} holds {field.kind}s, and {self.value!r} is not clearly one. "
                f"Write it like {example}."
            )
        return span


def is_condition(text: str) -> bool:
    """Whether it has the form of one."""
    return bool(_CONDITION.fullmatch(text.strip()))


def meeting(conditions: Iterable[Condition], fields: Fields) -> Flags:
    """Per document, whether it meets them all. Several = on one field offer a choice."""
    met = np.ones(len(fields.documents), bool)
    offered: dict[str, Flags] = {}
    for condition in conditions:
        mask = condition.mask(fields)
        if condition.operator == "=":
            offered[folded(condition.field)] = mask | offered.get(folded(condition.field), False)
        else:
            met &= mask
    return np.logical_and.reduce([met, *offered.values()])


def described(conditions: Iterable[Condition]) -> str:
    """Such as "Year ≥ 1900, Party = Whig or Federalist"."""
    parts: dict[object, str] = {}
    for condition in conditions:
        key = (
            folded(condition.field) if condition.operator == "=" and condition.value else condition
        )
        parts[key] = f"{parts[key]} or {condition.value}" if key in parts else condition.label
    return ", ".join(parts.values())


def _unquoted(text: str) -> str:
    return match[2] if (match := _QUOTED.fullmatch(text)) else text
