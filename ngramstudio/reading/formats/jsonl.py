"""JSON Lines, and JSON that holds records or columns: a record is a row of a table."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice, zip_longest
from typing import Any

from ngramstudio.base.errors import InputError
from ngramstudio.reading.document import ReadOptions, Skipped
from ngramstudio.reading.records import records_in
from ngramstudio.reading.source import Found, InputFile
from ngramstudio.reading.tables import (
    SAMPLE_ROWS,
    Record,
    SheetRow,
    documents_of,
    is_prose,
    is_text_heading,
    records_of,
)

_MAX_FAULTS = 20
_START = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:\s*[\[{"\dtfn-]')
# Numbers stay as written; the hook is Python so that other threads run during a long parse.
_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, strict=False, object_hook=lambda record: record
)


def recognises(source: InputFile) -> bool:
    if not _START.match(source.opening):
        return False
    first_line = source.opening.strip().partition("\n")[0].strip()
    ending = source.data[-100:].rstrip(b"\0\r\n\t ")
    return first_line.endswith("}") or ending.endswith((b"}", b"]"))


def read(source: InputFile) -> Found:
    faults: list[Skipped] = []
    if _is_by_line(source):
        yield from documents_of(_by_line(source, faults), source, "JSON Lines")
    else:
        records = list(_whole(source))
        # An export may list a thousand contacts before its first message.
        later = records[SAMPLE_ROWS:]
        kinds = {tuple(record.fields): record for record in later}
        sample = [*records[:SAMPLE_ROWS], *later[:: len(later) // SAMPLE_ROWS + 1]]
        sample += islice(kinds.values(), SAMPLE_ROWS)
        yield from documents_of(records, source, "JSON", sample)
    yield from faults


def flattened(value: Any) -> Mapping[str, str]:
    """A record's own fields, with nested ones named like `user.name`."""
    return next(records_in(value, "record")).fields


def _is_by_line(source: InputFile) -> bool:
    lines = (line for line in map(str.strip, source.lines()) if line)
    first, second = next(lines, ""), next(lines, "")
    if first.startswith("[") or first == "{" or not second:
        return False
    return source.suffix in (".jsonl", ".ndjson") or (first[-1] == "}" and second[0] == "{")


def _by_line(source: InputFile, faults: list[Skipped]) -> Iterator[Record]:
    for number, line in enumerate(source.lines(), 1):
        if len(faults) > _MAX_FAULTS and 2 * len(faults) > number:
            raise InputError("most lines are not JSON; read it as plain text (--plain)")
        try:
            if line.strip():
                yield from records_in(_DECODER.decode(line), f"line {number}")
        except json.JSONDecodeError as error:
            fault = InputError(f"not valid JSON ({error.msg}); mend the line")
            faults.append(source.skipped(fault, f"line {number}"))


def _whole(source: InputFile) -> Iterator[Record]:
    try:
        value = _DECODER.decode(source.text())
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON ({error.msg}, line {error.lineno}); mend it") from error
    rows = _rows(value, source.options) if isinstance(value, dict) else value
    if not isinstance(rows, list):
        alone = list(records_in(value, "record"))
        yield from alone if len(alone) > 1 else [alone[0]._replace(name="record 1")]
    elif all(map(_is_row, rows)) and any(is_prose(str(cell)) for row in rows for cell in row):
        cells = (["" if cell is None else str(cell) for cell in row] for row in rows)
        yield from records_of((SheetRow(*row) for row in enumerate(cells, 1)), source.options)
    else:
        for number, row in enumerate(rows, 1):
            yield from records_in(row, f"record {number}")


def _rows(table: dict[str, Any], options: ReadOptions) -> list[Any] | None:
    """Turn the layouts that pandas and its like write into a list of records, if it is one."""
    values = list(table.values())
    if isinstance(table.get("columns"), list) and _is_table(table.get("data")):
        return [dict(zip(map(str, table["columns"]), row, strict=False)) for row in table["data"]]
    if values and all(map(_is_row, values)) and len(set(map(len, values))) == 1:
        if any(is_prose(str(cell)) for column in values for cell in column[:SAMPLE_ROWS]):
            return [dict(zip(table, row, strict=True)) for row in zip_longest(*values)]
    elif values and all(isinstance(value, dict) for value in values):
        keys = list(dict.fromkeys(key for value in values for key in value))
        if 2 * sum(map(len, values)) <= len(keys) * len(values) and len(values) < 3:
            return None  # the fields of one record
        by_column = _like_fields(list(table), options) > _like_fields(keys, options)
        if by_column:
            return [{name: column.get(key) for name, column in table.items()} for key in keys]
        return [{"id": key} | record for key, record in table.items()]
    elif all(isinstance(text, str) and key[-1:].isdigit() for key, text in table.items()):
        return None if options.text_column else [{"id": k, "text": v} for k, v in table.items()]
    return None


def _like_fields(keys: list[str], options: ReadOptions) -> tuple[bool, bool, int]:
    """Fields, unlike the ids of records, include one for text, are not numbered, and are few."""
    named = options.text_column in keys or any(map(is_text_heading, keys))
    return named, not all(key[-1:].isdigit() for key in keys), -len(keys)


def _is_row(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(cell, dict | list) for cell in value)


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, list) for row in value)
