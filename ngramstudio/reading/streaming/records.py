"""The records of CSV and JSON Lines, with their fields as they were written."""

import csv
import json
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, count, islice, zip_longest

from ngramstudio.base.errors import InputError
from ngramstudio.reading.formats import delimited, jsonl
from ngramstudio.reading.records import records_in
from ngramstudio.reading.source import InputFile
from ngramstudio.reading.streaming.batches import OwnFields
from ngramstudio.reading.streaming.text import each_line
from ngramstudio.reading.tables import (
    SAMPLE_ROWS,
    SheetRow,
    names_text,
    records_of,
    without_markup,
)

_LONGEST_CELL = 200  # lines, in a table whose quotation marks may be mere text


def has_a_record_a_line(source: InputFile) -> bool:
    """Whether JSON is JSON Lines whose texts are not in lists inside the records, as chats' are."""
    lines = (line for line in source.lines() if line.strip())
    first, second = next(lines, ""), next(lines, "")
    if not first.lstrip().startswith("{") or (source.suffix == ".json" and not second):
        return False
    try:
        own, *inner = records_in(json.loads(first, strict=False), "")
    except (ValueError, RecursionError):
        return source.suffix in (".jsonl", ".ndjson") and first.strip() != "{"
    return not inner or any(names_text(name, source.options) for name in own.fields)


def text_of(record: OwnFields, key: str) -> str:
    """The text in a field, which may be nested, as a document would have it."""
    text = record.get(key)
    return without_markup(text if isinstance(text, str) else jsonl.flattened(record).get(key, ""))


def delimited_records(text: Iterator[str], source: InputFile) -> tuple[Iterator[OwnFields], str]:
    """A table's rows by the names of its columns, and its format."""
    separator, hints = delimited.separator_of(source)
    rows = _rows(islice(each_line(text), hints, None), separator)
    top = list(islice(rows, SAMPLE_ROWS))
    first = next(records_of(map(SheetRow, range(len(top)), top), source.options), None)
    if not first:
        return iter(()), "csv"
    columns, start = list(first.fields), int(first.name.removeprefix("row "))

    def is_record(cells: list[str]) -> bool:
        """A blank line is one only in a table of one column."""
        return len(columns) == 1 or len(cells) > 1 or bool("".join(cells).strip())

    def named(cells: list[str]) -> OwnFields:
        extra = [f"column {n + 1}" for n in range(len(columns), len(cells))]
        return dict(zip_longest(columns + extra, cells, fillvalue=""))

    while start and not any(top[start - 1]):  # empty rows below the header
        start -= 1
    records = map(named, filter(is_record, chain(top[start:], rows)))
    return records, "tsv" if separator == "\t" else "csv"


def _rows(lines: Iterator[str], separator: str) -> Iterator[list[str]]:
    """Only commas and semicolons are sure to come with quoting. Elsewhere a stray mark is text."""
    lenient, waiting, taken = separator not in ",;", deque[str](), list[str]()
    padding = re.compile(rf'" +(?={re.escape(separator)}|\s*$)')

    def feed() -> Iterator[str]:
        while line := (waiting.popleft() if waiting else next(lines, "")):
            taken.append(line)
            if lenient and len(taken) > _LONGEST_CELL:
                return
            yield line

    def parsed(source: Iterable[str]) -> list[str] | None:
        with suppress(csv.Error):
            cells = next(
                csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
            )
            if not (lenient and len(taken) > 1 and delimited.holds_rows(cells, separator)):
                return cells
        return None

    for number in count(1):
        if not (first := next(feed(), "")):
            return
        cells = parsed(chain([first], feed()))
        if cells is None:  # perhaps there is only a space after a closing mark
            cells = parsed(padding.sub('"', line) for line in chain(taken[:], feed()))
        if cells is None and not lenient:
            raise InputError(
                f"the quotation marks in row {number} do not enclose a whole cell; "
                "close them, or double those that are part of the text"
            )
        if cells is None:
            waiting.extendleft(reversed(taken[1:]))
            cells = first.rstrip("\r\n").split(separator)
        taken.clear()
        yield cells
