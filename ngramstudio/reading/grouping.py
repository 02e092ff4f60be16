"""Other ways to group documents. Each returns new documents in the same order."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ngramstudio.base.errors import InputError
from ngramstudio.reading.document import Document

_FIELD = re.compile(r"([^\W\d_]+)")
_SUFFIX = re.compile(r"\.[a-z][a-z0-9]{0,7}(?:\.(?:gz|bz2|xz|zst))?(?: \(\d+\))?$", re.IGNORECASE)
_SHORT_TURN = 200  # bytes; people say the same few words again and again
_GROUP_FIELDS = ("author", "group")
_WORK_FIELDS = ("title", "work")


def by_folder(documents: Iterable[Document]) -> tuple[Document, ...]:
    return tuple(replace(each, group=each.folder or each.group) for each in documents)


def metadata_columns(documents: Iterable[Document]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(column for document in documents for column in document.metadata))


def by_column(documents: Sequence[Document], column: str) -> tuple[Document, ...]:
    """Group by a metadata column. A document that lacks the column keeps its group."""
    if column not in metadata_columns(documents):
        raise InputError(f"No document has a column {column!r}. Choose another column.")
    return tuple(replace(each, group=each.metadata.get(column, each.group)) for each in documents)


def by_pattern(documents: Sequence[Document], pattern: str) -> tuple[Document, ...]:
    """Group by a file-name pattern such as `Author_Title.txt`, whose words name its fields.

    Author or Group, or else the first other field, is the group; Title or Work is the work; all
    fields become metadata. Suffixes are ignored, and a name that does not fit is left as it is.
    """
    pieces = _FIELD.split(_SUFFIX.sub("", pattern.strip()))
    fields = pieces[1::2]
    if not fields:
        raise InputError(f"The pattern {pattern!r} names no field. Write it like Author_Title.txt.")
    # Atomic groups: a field ends at the first separator, with no backtracking.
    shape = re.compile(
        re.escape(pieces[0])
        + "".join(f"(?>(.+?){re.escape(separator)})" for separator in pieces[2:-1:2])
        + f"(.+){re.escape(pieces[-1])}"
    )
    works = [name for name in fields if name.lower() in _WORK_FIELDS]
    groups = [name for name in fields if name.lower() in _GROUP_FIELDS]
    groups += [name for name in fields if name not in works]

    def regrouped(document: Document) -> Document:
        # The rows of a table are named below their file.
        parts = document.name.split("/")
        file = next((part for part in reversed(parts) if _SUFFIX.search(part)), parts[-1])
        match = shape.fullmatch(_SUFFIX.sub("", file))
        if not match:
            return document
        values = dict(zip(fields, map(str.strip, match.groups()), strict=True))
        return replace(
            document,
            group=values[groups[0]] if groups else document.group,
            work=values[works[0]] if works else document.work,
            metadata={**document.metadata, **values},
        )

    result = tuple(map(regrouped, documents))
    if all(new is old for new, old in zip(result, documents, strict=True)):
        raise InputError(f"No file name fits {pattern!r}. Check the separators between its fields.")
    return result


def duplicates(documents: Iterable[Document]) -> dict[str, str]:
    """Map the name of each document whose text repeats an earlier one's to that one's name."""
    first: dict[bytes, str] = {}
    texts = (d for d in documents if len(d.utf8) > _SHORT_TURN or "speaker" not in d.metadata)
    originals = ((each.name, first.setdefault(each.utf8, each.name)) for each in texts)
    return {name: original for name, original in originals if name != original}
