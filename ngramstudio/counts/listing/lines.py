"""A listing cut into lines and fields, a block at a time and with no Python object per line."""

import codecs
import io
import re
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO, Any

import numpy as np

from ngramstudio.base.arrays import Bytes, Floats, Ints
from ngramstudio.base.errors import InputError
from ngramstudio.base.parallel import THREADS, parallel_map
from ngramstudio.base.progress import Progress
from ngramstudio.counts.listing.fields import numbers, split
from ngramstudio.reading.archives import DAMAGE, DECOMPRESSORS
from ngramstudio.reading.limits import OverLimit, check_expansion, check_size, text_limit

BLOCK = 1 << 21
_BATCH = min(4 * THREADS, 32)
_DAMAGE = *DAMAGE, UnicodeError, InputError
_GLANCE = 1 << 12
_SHOWN = 60  # characters of a bad line


@dataclass(frozen=True, eq=False)
class LineBlock:
    """Whole lines of a file. As in KenLM, only spaces, tabs and line ends part its fields."""

    path: Path
    before: int  # how many lines of the file precede these
    text: bytes
    edges: Ints  # field i is text[edges[2 * i] : edges[2 * i + 1]]
    firsts: Ints  # line i holds the fields firsts[i] : firsts[i + 1]
    initials: Bytes  # per line, its first byte that is not white space, or LF

    def __len__(self) -> int:
        return len(self.initials)

    @property
    def data(self) -> Bytes:
        return np.frombuffer(self.text, np.uint8)

    def line(self, at: int) -> str:
        """With one space between its fields."""
        edges = self.edges[2 * self.firsts[at] : 2 * self.firsts[at + 1]]
        fields = [self.text[start:stop] for start, stop in edges.reshape(-1, 2).tolist()]
        return b" ".join(fields).decode(errors="replace")

    def numbers(self, fields: Ints) -> Floats:
        """NaN for a field that is not a number."""
        return numbers(self.data, self.edges, fields)

    def error(self, at: int, problem: str) -> InputError:
        line = self.line(at)
        shown = "".join(c if c.isprintable() else "?" for c in line[:_SHOWN])
        shown += "…" * (len(line) > _SHOWN)
        return InputError(f"{self.path}, line {self.before + at + 1} (“{shown}”): {problem}")


def read_lines(path: Path, progress: Progress, lean: bool = False) -> Iterator[list[LineBlock]]:
    """Enough blocks at a time to keep all cores busy. A `lean` reader's are smaller."""
    before = 0
    for texts in _blocks(path, BLOCK // 4 if lean else BLOCK, progress):
        batch, found = [], parallel_map(split, [np.frombuffer(text, np.uint8) for text in texts])
        for text, fields in zip(texts, found, strict=True):
            batch.append(LineBlock(path, before, text, *fields))
            before += len(batch[-1])
            if len(text) >= 2 * BLOCK:
                raise batch[-1].error(len(batch[-1]) - 1, "it is too long for an n-gram.")
        yield batch


def _blocks(path: Path, block: int, progress: Progress) -> Iterator[list[bytes]]:
    """Each batch is read and unpacked while the one before it is parsed."""
    limit, size = text_limit(), 0
    try:
        with _opened(path) as (packed, file), ThreadPoolExecutor(1) as disk:
            packed_size = path.stat().st_size  # 0 for a pipe
            check_size(packed_size, limit)
            blocks = iter(lambda: file.read(block) + file.readline(2 * BLOCK - block), b"")
            ahead: Future[list[bytes]] = disk.submit(list, islice(blocks, _BATCH))
            while texts := ahead.result():
                done = packed.tell() / packed_size if packed_size else None
                progress.report(f"Reading {path.name}", done)
                size += sum(map(len, texts))
                check_size(size, limit)
                check_expansion(size, packed_size or size)
                ahead = disk.submit(list, islice(blocks, _BATCH))
                yield texts
    except OverLimit as error:
        raise InputError(f"Cannot read {path}: {error}.") from None
    except _DAMAGE as error:
        if isinstance(error, OSError) and error.errno:
            raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
        raise InputError(
            f"{path} is damaged or cut short at line {_whole_lines(path) + 1} ({error}). "
            "Copy it again."
        ) from None


def opening(path: str | Path, size: int = 1 << 14) -> bytes:
    """The start of a file's text, or nothing if it cannot be read."""
    try:
        if not Path(path).is_file():
            return b""
        with _opened(Path(path)) as (_, file):
            return file.read(size)
    except _DAMAGE:
        return b""


@contextmanager
def _opened(path: Path) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """The file as stored, and its text: unpacked, not in UTF-16 and past any byte-order mark."""
    with ExitStack() as stack:
        file: Any = stack.enter_context(path.open("rb"))
        packed, start = file, file.peek(16)
        for signature, unpack in DECOMPRESSORS.items():
            if re.match(signature, start):
                file = stack.enter_context(unpack(packed))
        start = file.peek(_GLANCE)
        if start.startswith(codecs.BOM_UTF8):
            file.read(3)
        if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            file = _Recoded(file, "utf-16")
        elif b"\r" in start[:-1] and b"\n" not in start:
            file = _Recoded(file, "utf-8")
        yield packed, file


class _Recoded:
    """UTF-16, as a Windows shell writes it, or lines that end in CR alone, as UTF-8 with LF."""

    def __init__(self, file: IO[bytes], encoding: str) -> None:
        self._text = io.TextIOWrapper(file, encoding, "surrogateescape")

    def read(self, size: int) -> bytes:
        return self._text.read(size // 4).encode(errors="surrogateescape")

    def readline(self, size: int) -> bytes:
        return self._text.readline(2 * size).encode(errors="surrogateescape")


def _whole_lines(path: Path) -> int:
    """How many lines can be read before the damage."""
    count = 0
    with suppress(*_DAMAGE), _opened(path) as (_, file):
        while text := file.read(256):
            count += text.count(b"\n")
    return count
