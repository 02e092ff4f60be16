"""Reading a file that may not fit in memory, into the documents that `extract` would give."""

import io
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import Progress
from ngramstudio.reading import limits
from ngramstudio.reading.archives import DAMAGE, unpacker_for
from ngramstudio.reading.decoding import detect_encoding
from ngramstudio.reading.document import Document, ReadOptions, Skipped, tidy_utf8
from ngramstudio.reading.extraction import extract, extract_from
from ngramstudio.reading.folders import File
from ngramstudio.reading.formats import delimited, jsonl, plain
from ngramstudio.reading.formats.registry import reader_for
from ngramstudio.reading.gutenberg import strip_boilerplate
from ngramstudio.reading.metadata.sheets import MetadataSheet
from ngramstudio.reading.source import InputFile
from ngramstudio.reading.streaming.files import opened

_BY_LINE = plain.read, jsonl.read, delimited.read
_BEST_PACKING = 16  # a file that packs better is read whole, within the usual limits


class LongText(NamedTuple):
    document: Document  # without its text
    blocks: Iterator[bytes]


@dataclass(frozen=True, kw_only=True)
class _LargeFile(InputFile):
    """`data` is only its start. It is opened again for each reading."""

    whole: File
    stack: ExitStack

    @lazy
    def encoding(self) -> str:
        if self.options.encoding or not self.data.isascii():
            return self.options.encoding or detect_encoding(self.data)
        stream = opened(self.whole, self.stack)[0]
        for block in iter(partial(stream.read, limits.BLOCK), b""):
            self.progress.check()
            if not block.isascii():
                return detect_encoding(block + stream.readline(limits.BLOCK))
        return detect_encoding(self.data[: limits.BLOCK])

    def lacks(self, sign: bytes) -> bool:
        return False

    def stream(self) -> io.TextIOWrapper:
        stream: Any = opened(self.whole, self.stack)[0]
        return io.TextIOWrapper(stream, self.encoding, errors="replace")

    def document(self, text: str | Iterator[str], format: str, **details: Any) -> Any:
        if isinstance(text, str):
            return super().document(text, format, **details)
        return LongText(super().document("", format, **details), map(tidy_utf8, text))


def extract_large(
    file: File, options: ReadOptions, large: int, memory: int, progress: Progress
) -> Iterator[Document | LongText | Skipped | MetadataSheet]:
    """Plain text, tables and JSON Lines are streamed if they have `large` bytes."""
    with ExitStack() as stack:
        if source := _streamed(file, options, large, stack, progress):
            yield from extract_from(source)
        else:
            yield from extract(file, options, memory, progress)


def _streamed(
    file: File, options: ReadOptions, large: int, stack: ExitStack, progress: Progress
) -> _LargeFile | None:
    try:
        if Path(file.path).stat().st_size * _BEST_PACKING < large:
            return None
        stream, name = opened(file, stack)
        head = stream.read(large)
        if len(head) < large or unpacker_for(head) or strip_boilerplate(head) is not head:
            return None
        if b"\0" not in head:  # formats are known by whole lines
            head += stream.readline(large)
        allowance = limits.Allowance(len(head), len(head))
        named = file.name, head, name, file.group, file.path
        source = _LargeFile(*named, options, progress, allowance, whole=file, stack=stack)
        return source if reader_for(source) in _BY_LINE else None
    except (InputError, UnicodeError, *DAMAGE):
        return None  # reading it whole gives the reason
