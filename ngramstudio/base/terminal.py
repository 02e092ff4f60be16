"""Text in columns, for a terminal."""

import unicodedata
from collections.abc import Iterator, Sequence


def aligned(rows: Sequence[Sequence[str]], flush_right: Sequence[bool]) -> Iterator[str]:
    """One line for each row, with its cells padded to the widths of their columns."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(_padded, row, widths, flush_right))


def _padded(cell: str, width: int, flush_right: bool) -> str:
    padding = " " * (width - _width(cell))
    return padding + cell if flush_right else cell + padding


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)
