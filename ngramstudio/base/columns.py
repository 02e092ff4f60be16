"""A table's columns, declared once, on the fields of the class of its rows.

class Collocate(NamedTuple):
    word: Annotated[str, Column("Collocate")]
    together: Annotated[int, Column("Count", "How often it stands in the window")]
    place: Place  # no column: it rides along, for whoever is handed the row
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from ngramstudio.base.formatting import number


@dataclass(frozen=True)
class Column:
    """How one field of a row is named, explained and written out."""

    heading: str
    help: str = ""
    format: Callable[[Any], str] | None = None  # no lambda, or the table will not pickle
    width: int = 0  # on screen, in digits; 0 fits the contents
    stretch: bool = False  # on screen, it shares out the room that is left
    align: Literal["", "left", "centre", "right"] = ""  # by default text left, numbers right
    shorten: Literal["end", "start", "clip"] = "end"  # what is given up if a cell does not fit
    bold: bool = False
    detail: bool = False  # only for programs: in JSON and data frames
    key: str = ""  # the field's name, in JSON too; `columns_of` fills it in
    member: Any = None  # where the field is a mapping, the entry that this column shows

    @property
    def name(self) -> str:
        """What tells it from the table's other columns."""
        return self.key if self.member is None else f"{self.key}.{self.member}"

    def value(self, row: Any) -> Any:
        value = getattr(row, self.key)
        return value if self.member is None else value.get(self.member)

    def text(self, row: Any) -> str:
        """The cell as people read it."""
        value = self.value(row)
        if value is None:
            return "" if self.align == "left" else number(None)
        if self.format:
            return self.format(value)
        if isinstance(value, str):
            return value
        return " ".join(value) if isinstance(value, tuple) else number(value)

    def exported(self, row: Any) -> Any:
        """The cell for a spreadsheet: a number in full, and anything else as it reads."""
        value = self.value(row)
        if value is None or self.detail or (self.align != "left" and _is_number(value)):
            return value
        return self.text(row)


@cache
def columns_of(kind: type) -> tuple[Column, ...]:
    """The columns that a class of rows declares, in the order of its fields."""
    columns = []
    for key, hint in get_type_hints(kind, include_extras=True).items():
        if get_origin(hint) is Annotated:
            holds, column = get_args(hint)
            words = holds in (str, str | None, tuple[str, ...])
            align = column.align or ("left" if words else "right")
            columns.append(replace(column, key=key, align=align))
    return tuple(columns)


def _is_number(value: Any) -> bool:
    return hasattr(value, "__float__")  # numpy's scalars too
