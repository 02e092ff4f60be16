"""The files that come with a corpus and are no part of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ngramstudio.reading.document import PLAIN, Document, Reading, Skipped
from ngramstudio.reading.metadata.sheets import MetadataSheet
from ngramstudio.reading.parts import SPEAKER

_READ_ME = re.compile(
    r"(?:0*readme|licen[cs]e|contents|copying|citation|sources?)(?:\.\w+)?", re.IGNORECASE
)
_COUNTED = "It is counted as text. Remove it if it only describes the corpus."
_LONGEST_LINE = 300  # bytes


def category_lists(documents: Sequence[Document]) -> Iterator[MetadataSheet]:
    """Texts with lines like "ca01 news", which name the files beside them, as sheets."""
    texts = {document.name: document for document in documents if not document.is_row}
    for name, document in texts.items():
        folder = name[: name.rfind("/") + 1]
        first = document.utf8[:_LONGEST_LINE].split(None, 1)
        if first and folder + first[0].decode(errors="replace") in texts:
            lines = (line.split(None, 1) for line in document.text.split("\n"))
            rows = tuple(
                (folder + cells[0], "".join(cells[1:]).strip()) for cells in lines if cells
            )
            if 2 * sum(file in texts for file, _ in rows) > len(rows) > 1:
                places = tuple(f"line {number}" for number in range(1, len(rows) + 1))
                yield MetadataSheet(name, ("File", "Category"), rows, places, document.source)


def without_read_me(reading: Reading) -> Reading:
    """Skip the notes beside a tagged or transcribed corpus, or alone beside a corpus's subfolders.

    Among prose they may be wanted, so there they only get a warning.
    """
    notes = [d for d in reading.documents if _READ_ME.fullmatch(d.name.rpartition("/")[2])]
    if not notes:
        return reading
    skipping = {note.name for note in notes if note.format == PLAIN}
    rest = [document for document in reading.documents if document.name not in skipping]
    if 2 * sum(d.layers is not None or SPEAKER in d.metadata for d in rest) <= len(rest):
        on_top = [document for document in reading.documents if "/" not in document.name]
        below = next((document for document in reading.documents if "/" in document.name), None)
        alone = below and all(each in notes and _same_root(each, below) for each in on_top)
        skipping = {document.name for document in on_top} if alone else set()
    reason = "it describes the corpus; add it by itself to count it"
    skipped = (Skipped(d.name, reason, source=d.source) for d in notes if d.name in skipping)
    kept = tuple(document for document in reading.documents if document.name not in skipping)
    if len(notes) < len(reading.documents):
        doubted = {note.name for note in notes if "/" not in note.name}
        kept = tuple(
            replace(d, warnings=(*d.warnings, _COUNTED)) if d.name in doubted else d for d in kept
        )
    return replace(reading, documents=kept, skipped=(*reading.skipped, *skipped))


def _same_root(note: Document, other: Document) -> bool:
    """Whether both were found by opening one folder."""
    return Path(note.source).parent / other.name == Path(other.source)
