"""Removes what Project Gutenberg adds before and after a book."""

import re
from collections.abc import Iterator

from ngramstudio.reading.limits import BLOCK

_EDGE = 1 << 16  # the header, and the licence, are shorter than this
_MARKER = re.compile(
    rb"\*\*\*\s*(?i:(START|END) OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT\s+GUTENBERG)"
    rb"(?:[^*]{0,400}\*\*\*+|.*)"
)
_SMALL_PRINT_END = re.compile(rb"^\*END\*? ?THE SMALL PRINT.*", re.MULTILINE)
_CREDIT = re.compile(
    rb"\s*(?:produced by|(?:this )?e-?(?:text|book) (?:was )?(?:prepared|produced) by"
    rb"|transcribed from)(?:.+\n){1,8}(?=\n)",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    rb"^[ *]*End of (?:the |this )?Project\s+Gutenberg", re.IGNORECASE | re.MULTILINE
)


def is_whole_book(data: bytes) -> bool:
    return [marker[1].upper() for marker in _markers(data)] == [b"START", b"END"]


def strip_boilerplate(utf8: bytes) -> bytes:
    """Return the book, or books, between the markers. Any other text is returned as it is."""
    if len(utf8) < _EDGE and b"*" not in utf8:  # every marker has one
        return utf8
    edges = utf8[:_EDGE] + utf8[max(_EDGE, len(utf8) - _EDGE) :]
    if b"gutenberg" not in edges.lower():
        return utf8
    small_print = _SMALL_PRINT_END.search(utf8, 0, _EDGE)
    start: int | None = small_print.end() if small_print else 0
    books = []
    for marker in _markers(utf8):
        if marker[1].upper() == b"START":
            start = marker.end()
        elif start is not None:
            books.append(_book(utf8, start, marker.start()))
            start = None
    if start == 0:
        return utf8
    if start is not None:
        books.append(_book(utf8, start, len(utf8)))
    return b"\n\n".join(books)


def _markers(utf8: bytes) -> Iterator[re.Match[bytes]]:
    for start in range(0, len(utf8), BLOCK):
        nearby = _MARKER.finditer(utf8, start, start + BLOCK + _EDGE)
        yield from (marker for marker in nearby if marker.start() < start + BLOCK)


def _book(utf8: bytes, start: int, end: int) -> bytes:
    """Cut out one book, without the credit above it and the closing line below it."""
    credit = _CREDIT.match(utf8, start, end)
    closing = _CLOSING.search(utf8, max(start, end - _EDGE), end)
    start, end = credit.end() if credit else start, closing.start() if closing else end
    # One slice of a long text would hold up other threads; joining blocks does not.
    blocks = [utf8[at : min(at + BLOCK, end)] for at in range(start, end, BLOCK)] or [b""]
    blocks[0] = blocks[0].lstrip()
    blocks[-1] = blocks[-1].rstrip()
    return b"".join(blocks)
