"""Nested data, as in JSON and Parquet, becomes the rows of a table."""

from collections.abc import Iterator, Mapping
from typing import Any

from ngramstudio.reading.parts import SPEAKER
from ngramstudio.reading.tables import Record, is_text_heading

_LONGEST_LABEL = 100  # characters; a longer field of a record says nothing about those inside it


def records_in(value: Any, name: str, around: Mapping[str, str] | None = None) -> Iterator[Record]:
    """A record with fields named like `user.name`, then those in its lists, named like `3.1`."""
    fields: dict[str, str] = {}
    inner: list[Any] = []
    _flatten(value, "", fields, inner)
    if "from_id" in fields and "from" in fields:  # Telegram
        fields[SPEAKER] = fields.get("forwarded_from") or fields["from"]
    yield Record(name, fields, context=around)
    if inner:
        labels = {key: text for key, text in fields.items() if 0 < len(text) <= _LONGEST_LABEL}
        context = {**(around or {}), **labels}
        # A tweet lists its hashtags again, and a transcript its segments.
        said = "\n".join(fields.values())
        fresh = (each for each in inner if not _repeats(each, said))
        prefix = f"{name}." if name[-1].isdigit() else f"{name} "
        for number, each in enumerate(fresh, 1):
            yield from records_in(each, f"{prefix}{number}", context)


def _flatten(value: Any, name: str, fields: dict[str, str], inner: list[Any]) -> None:
    if isinstance(value, dict):
        if name and _holds_records(value):
            inner += value.values()
            return
        for key, item in value.items():
            path = f"{name}.{key}" if name else key
            if isinstance(item, str):
                fields[path] = item.strip()
            else:
                _flatten(item, path, fields, inner)
    elif not isinstance(value, list):
        fields[name or "text"] = "" if value is None or type(value) is bytes else str(value).strip()
    elif _is_rich_text(name, value):
        pieces = (item if isinstance(item, str) else item["text"] for item in value)
        fields[name] = "".join(pieces).strip()
    else:
        lists = (item if isinstance(item, list) else [item] for item in value)
        items = [item for each in lists for item in each]
        inner += (item for item in items if isinstance(item, dict))
        texts = [item for item in items if isinstance(item, str)]
        if texts or not items:
            gap = "\n" if any(" " in text for text in texts) else " "
            fields[name or "text"] = gap.join(texts).strip()


def _holds_records(value: dict[str, Any]) -> bool:
    """Whether its keys are the ids of records, and not the names of fields."""
    return len(value) > 1 and all(
        isinstance(item, dict) and any(map(is_text_heading, item)) for item in value.values()
    )


def _is_rich_text(name: str, items: list[Any]) -> bool:
    """Pieces of one text, of which the bold or linked ones are objects."""
    styled = [item for item in items if not isinstance(item, str)]
    return (
        bool(styled)
        and is_text_heading(name)
        and all(isinstance(item, dict) and isinstance(item.get("text"), str) for item in styled)
        and all("type" in item for item in styled)
    )


def _repeats(record: dict[str, Any], said: str) -> bool:
    text = record.get("text")
    return isinstance(text, str) and text.strip() in said
