"""From blocks of bytes to blocks of whole lines."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from ngramstudio.base.errors import InputError
from ngramstudio.reading import limits
from ngramstudio.reading.decoding import detect_encoding

_LONGEST = 1 << 28  # characters in a line
_LAST_BLANK_LINE = re.compile(r"(?s:.*)\n[ \t\r]*\n")


def plainly_utf8(block: bytes) -> str | None:
    """The name of that encoding if the block is in it. Most input is, and is spared detection."""
    with suppress(UnicodeError):
        # UTF-16 and ISO-2022 can pass for it, but for these.
        if b"\0" not in block and not (b"\x1b" in block and b"\x1b$" in block):
            codecs.getincrementaldecoder("utf-8")().decode(block)
            return "utf-8"
    return None


def decoded(blocks: Iterable[bytes], encoding: str | None) -> Iterator[str]:
    """Unless it is given, the first block that is not plain ASCII settles the encoding."""
    decoder = None
    for block in blocks:
        if decoder:
            yield decoder.decode(block)
        elif not encoding and block.isascii() and plainly_utf8(block):
            yield block.decode()
        else:
            name = encoding or plainly_utf8(block) or detect_encoding(block)
            decoder = codecs.getincrementaldecoder(name)(errors="replace")
            yield decoder.decode(block).removeprefix("\ufeff")
    if decoder:
        yield decoder.decode(b"", final=True)


def whole_lines(pieces: Iterator[str]) -> Iterator[str]:
    """Blocks that end in LF. Only a text that starts with no LF at all has lines that end in CR."""
    first = next(pieces)
    pieces = chain([first], pieces)
    if "\n" not in first and "\r" in first[:-1]:
        pieces = (piece.replace("\r", "\n") for piece in pieces)
    rest = ""
    for piece in pieces:
        if end := piece.rfind("\n") + 1:
            yield rest + piece[:end]
            rest = ""
        rest += piece[end:]
        if len(rest) > _LONGEST:
            raise InputError(f"a line is longer than {limits.megabytes(_LONGEST)}; split it")
    if rest:
        yield rest + "\n"


def whole_paragraphs(blocks: Iterable[str]) -> Iterator[str]:
    """A block with no blank line in it ends where it does."""
    rest = ""
    for block in blocks:
        found = _LAST_BLANK_LINE.match(block)
        end = found.end() if found else len(block)
        yield rest + block[:end]
        rest = block[end:]
    if rest:
        yield rest


def each_line(blocks: Iterable[str]) -> Iterator[str]:
    """With its LF."""
    return (line for block in blocks for line in io.StringIO(block, newline="\n"))
