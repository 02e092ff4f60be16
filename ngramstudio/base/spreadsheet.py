"""Tables for spreadsheets, in which users' text must stay text."""

import csv
import io
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ngramstudio.base.files import atomic_write
from ngramstudio.base.outputs import FileKind, starts_with

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(path: str | Path, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    with atomic_write(path) as file:
        text = io.TextIOWrapper(file, "utf-8-sig", newline="")
        writer = csv.writer(text)
        writer.writerow(map(safe_cell, header))
        writer.writerows(map(safe_cell, row) for row in rows)
        text.detach()


def with_headings(header: Sequence[str]) -> FileKind:
    """A table that was written here. Any other CSV file may be one of the user's corpora."""
    line = io.StringIO()
    csv.writer(line).writerow(map(safe_cell, header))
    return FileKind("a table with these headings", starts_with(line.getvalue().encode("utf-8-sig")))


def tab_separated(rows: Iterable[Sequence[Any]]) -> str:
    """For the clipboard."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        map(safe_cell, row) for row in rows
    )
    return text.getvalue()


def safe_cell(value: Any) -> Any:
    """Text that starts as a formula does gets an apostrophe, and NaN is left blank."""
    if isinstance(value, str):
        return "'" + value if value.lstrip(" ").startswith(_FORMULA_STARTS) else value
    return "" if isinstance(value, float) and math.isnan(value) else value
