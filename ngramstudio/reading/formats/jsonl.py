"""JSON Lines, and JSON that holds a list of records: a record is a row of a table."""

import json
from collections.abc import Iterator
from typing import Any

from ngramstudio.base.errors import InputError
from ngramstudio.reading.document import Skipped
from ngramstudio.reading.source import Found, InputFile
from ngramstudio.reading.tables import Record, documents_of

_MAX_FAULTS = 20
# Numbers stay as written; the hook is Python so that other threads run during a long parse.
_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, strict=False, object_hook=lambda record: record
)


def read(source: InputFile) -> Found:
    faults: list[Skipped] = []
    records = _by_line(source, faults) if _is_by_line(source) else _whole(source)
    yield from documents_of(records, source, source.encoding)
    yield from faults


def _is_by_line(source: InputFile) -> bool:
    lines = (line for line in map(str.strip, source.lines()) if line)
    first, second = next(lines, ""), next(lines, "")
    if first.startswith("[") or first == "{" or not second:
        return False
    return source.suffix != ".json" or (first.endswith("}") and second.startswith("{"))


def _by_line(source: InputFile, faults: list[Skipped]) -> Iterator[Record]:
    for number, line in enumerate(source.lines(), 1):
        if len(faults) > _MAX_FAULTS and 2 * len(faults) > number:
            raise InputError("most lines are not JSON; rename it to .txt if it is plain text")
        try:
            if line.strip():
                yield Record(f"line {number}", _fields(_DECODER.decode(line)))
        except json.JSONDecodeError as error:
            fault = InputError(f"not valid JSON ({error.msg}); mend the line")
            faults.append(source.skipped(fault, f"line {number}"))


def _whole(source: InputFile) -> Iterator[Record]:
    try:
        value = _DECODER.decode(source.text())
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON ({error.msg}, line {error.lineno}); mend it") from error
    if isinstance(value, dict) and "text" not in value:
        lists = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        value = max(lists, key=len, default=value)
    for number, record in enumerate(value if isinstance(value, list) else [value], 1):
        yield Record(f"record {number}", _fields(record))


def _fields(value: Any, name: str = "") -> dict[str, str]:
    """Flatten a record, naming nested fields like `user.name`."""
    if isinstance(value, dict):
        nested = (_fields(inner, f"{name}.{key}" if name else key) for key, inner in value.items())
        return {key: text for fields in nested for key, text in fields.items()}
    if isinstance(value, list):
        return {name or "text": " ".join(item for item in value if isinstance(item, str)).strip()}
    return {name or "text": "" if value is None else str(value).strip()}
