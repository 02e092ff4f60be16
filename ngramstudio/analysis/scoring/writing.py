"""Scored rows as CSV, TSV, JSON, JSON Lines or bare text, a batch at a time."""

import csv
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from ngramstudio.analysis.scoring.rows import ScoredRows
from ngramstudio.base.errors import InputError
from ngramstudio.base.outputs import FileKind
from ngramstudio.base.spreadsheet import safe_cell

_FORMATS = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".txt": "text",
}
_DECIMALS = 6
_NUMBER = re.compile(r"[-+]?[\d.]+(?:[eE][-+]?\d+)?")
_SCORE_KEYS = re.compile(rb'(log10|surprisal)\b[^\n]*[,\t]"?tokens\b[^\n]*[,\t]"?unknown\b')


def _holds_scores(path: Path) -> bool:
    """A file of kept lines is not known from any other text, so it is never replaced unasked."""
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    with suppress(OSError, EOFError, zlib.error), opener(path, "rb") as file:
        return _SCORE_KEYS.search(file.readline(1 << 20)) is not None
    return False


SCORES = FileKind("a table of scores", _holds_scores)


def format_of(path: str | Path) -> str | None:
    """The one that a file's name asks for, if any."""
    return _FORMATS.get(Path(str(path).lower().removesuffix(".gz")).suffix)


def encoded(parts: Iterable[ScoredRows], format: str) -> Iterator[bytes]:
    """The file, in pieces. Nothing comes before the first rows have been scored."""
    if format == "text":
        return ("".join(f"{text}\n" for text in part.strings()).encode() for part in parts)
    if format == "jsonl":
        return (b"".join(_json(record) + b"\n" for record in part.records()) for part in parts)
    if format == "json":
        return _as_one_object(parts)
    return _delimited(parts, "," if format == "csv" else "\t")


def _json(value: Any) -> bytes:
    try:
        return msgspec.json.encode(value)  # which writes null for what is not finite
    except UnicodeError:  # half a surrogate pair, which JSON can spell and UTF-8 cannot
        text = json.dumps(value)
        return json.dumps(json.loads(text, parse_constant=lambda _: None)).encode()


def _as_one_object(parts: Iterable[ScoredRows]) -> Iterator[bytes]:
    start = before = b'{"rows": ['
    for part in filter(len, parts):
        yield before + _json(list(part.records()))[1:-1]
        before = b","
    yield start + b"]}\n" if before == start else b"]}\n"


def _delimited(parts: Iterable[ScoredRows], separator: str) -> Iterator[bytes]:
    """The first rows settle the columns."""
    headings: list[str] = []
    for part in parts:
        if not headings:
            headings = part.headings()
            yield _lines([headings], separator)
        if part.has_own_fields or list(part.columns) != headings or not _all_finite(part):
            if new := [key for key in part.headings() if key not in headings]:
                raise InputError(
                    f"Only later records have the field {new[0]!r}, so it has no column. "
                    "Write JSON Lines, or score each kind of file by itself."
                )
            rows = (map(record.get, headings) for record in _rounded(part).records())
            yield _lines(rows, separator)
        elif len(part):
            yield _numbers(_rounded(part), separator.encode())


def _all_finite(part: ScoredRows) -> bool:
    return all(c.dtype != object and np.isfinite(c).all() for c in part.columns.values())


def _rounded(part: ScoredRows) -> ScoredRows:
    with np.errstate(over="ignore"):
        floats = {k: c.round(_DECIMALS) for k, c in part.columns.items() if c.dtype == float}
    return part.with_columns(**floats)


def _numbers(part: ScoredRows, separator: bytes) -> bytes:
    """msgspec spells numbers ten times as fast as Python does, and lists are nearly lines."""
    rows = list(zip(*(column.tolist() for column in part.columns.values()), strict=True))
    return msgspec.json.encode(rows)[2:-2].replace(b"],[", b"\n").replace(b",", separator) + b"\n"


def _lines(rows: Iterable[Iterable[Any]], separator: str) -> bytes:
    text, cell = io.StringIO(), _guarded if separator == "," else _cell
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(
        map(cell, row) for row in rows
    )
    return text.getvalue().encode(errors="replace")


def _cell(value: Any) -> Any:
    if isinstance(value, dict | list | bool):
        return _json(value).decode()
    return "" if value != value else value


def _guarded(value: Any) -> Any:
    """CSV goes to spreadsheets, which must not take text for a formula."""
    if isinstance(value, str) and not _NUMBER.fullmatch(value):
        return safe_cell(value)
    return _cell(value)
