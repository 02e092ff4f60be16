"""The files that come with a corpus and are no part of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ngramstudio.reading.document import PLAIN, Document, Reading, Skipped
from ngramstudio.reading.metadata.sheets import MetadataSheet
from ngramstudio.reading.parts import SPEAKER

_READ_ME = re.compile(r"(?:0*readme|licen[cs]e|contents|copying|citation)(?:\.\w+)?", re.IGNORECASE)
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
    """Skip the notes beside a tagged or transcribed corpus. Among prose they may be wanted."""
    about = {
        document.name: document
        for document in reading.documents
        if document.format == PLAIN and _READ_ME.fullmatch(document.name.rpartition("/")[2])
    }
    rest = tuple(d for d in reading.documents if d.name not in about) if about else ()
    if 2 * sum(d.layers is not None or SPEAKER in d.metadata for d in rest) <= len(rest):
        return reading
    reason = "it describes the corpus; add it by itself to count it"
    skipped = (Skipped(name, reason, source=document.source) for name, document in about.items())
    return replace(reading, documents=rest, skipped=(*reading.skipped, *skipped))
