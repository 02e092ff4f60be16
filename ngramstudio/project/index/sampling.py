"""A part of an index that is small enough for any analysis."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ngramstudio.reading import Document
from ngramstudio.reading.stored import in_memory

SAMPLE_TOKENS = 5_000_000
_PASSAGES = 200  # of a text that is one long document
_SEARCHED = 4000  # bytes in which a passage's edge is looked for
_GAPS = b"\n\n", b"\n", b" "


def sampled_documents(documents: Sequence[Document], size: int) -> tuple[Document, ...]:
    """About so many bytes of text from all over the documents, and the same ones each time.

    Short documents are taken whole, at even steps. A long one is cut down to some passages.
    """
    sizes = np.fromiter((len(document.utf8) for document in documents), np.int64, len(documents))
    share, passage = size / sizes.sum(), max(size // _PASSAGES, 1)
    if share >= 1:
        return tuple(map(in_memory, documents))
    chosen, owed = [], passage / 2
    for number, length in enumerate(sizes.tolist()):
        owed += share * length
        if owed >= min(length, passage) / 2:
            chosen.append(_cut_down(documents[number], max(round(owed / passage), 1), passage))
            owed -= len(chosen[-1].utf8)
    return tuple(chosen)


def _cut_down(document: Document, passages: int, size: int) -> Document:
    """Text that came with its words stays whole, since its layers count them."""
    if passages * size >= len(document.utf8) or document.layers is not None:
        return in_memory(document)
    return replace(document, utf8=b"\n\n".join(_passages(document.utf8, passages, size)))


def _passages(text: bytes, count: int, size: int) -> Iterator[bytes]:
    for number in range(count):
        start = _edge(text, len(text) * number // count, size) if number else 0
        stop = _edge(text, start + size, size)
        yield text[start:stop].decode(errors="ignore").strip("\n").encode()


def _edge(text: bytes, at: int, size: int) -> int:
    """The start of a paragraph, line or word soon after this byte."""
    near = text[at : at + min(size, _SEARCHED)]
    return next((at + near.index(gap) + len(gap) for gap in _GAPS if gap in near), at)
