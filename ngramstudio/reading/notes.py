"""What the user should know about how their files were understood."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from ngramstudio.base.formatting import plural
from ngramstudio.reading.document import AS_CHOSEN, PLAIN, Document
from ngramstudio.reading.formats.registry import READERS
from ngramstudio.reading.parts import SPEAKER

_MOST_LISTED = 20


def reading_notes(documents: Sequence[Document]) -> Iterator[str]:
    """A line for each format that the files' names do not announce, and for each warning."""
    formats = dict.fromkeys((d.format, d.source, SPEAKER in d.metadata) for d in documents)
    warnings = defaultdict(list)
    for document in documents:
        for warning in document.warnings:
            warnings[warning].append(document.name)
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for format, source, has_speakers in formats:
        path = PurePath(source)
        announced = not READERS.keys().isdisjoint(suffix.lower() for suffix in path.suffixes)
        if format not in ("", PLAIN, AS_CHOSEN) and (has_speakers or not announced):
            found[format][path.name] = None
    for format, files in list(found.items())[:_MOST_LISTED]:
        yield f"note: {_some(list(files), 'other file')}: read as {format}; --plain overrules that."
    for warning, names in list(warnings.items())[:_MOST_LISTED]:
        yield f"warning: {_some(names, 'other')}: {warning}"


def _some(names: list[str], noun: str) -> str:
    return names[0] if len(names) == 1 else f"{names[0]} and {plural(len(names) - 1, noun)}"
