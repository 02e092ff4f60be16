"""What every reader is given."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import Progress
from ngramstudio.reading.decoding import detect_encoding
from ngramstudio.reading.document import (
    COLOUR_CODE,
    AmbiguousColumn,
    Document,
    ReadOptions,
    Skipped,
    tidy_utf8,
)
from ngramstudio.reading.limits import BLOCK, Allowance
from ngramstudio.reading.metadata.sheets import MetadataSheet

Found = Iterator[Document | Skipped | MetadataSheet]
_OPENING = 16_000  # characters


def suffix_of(name: str) -> str:
    stem, dot, suffix = name.rpartition("/")[2].rpartition(".")
    return f"{dot}{suffix}".lower() if stem and suffix else ""


def _levelled(text: str) -> str:
    """Without the no-break spaces and colour codes that copying from a page or a terminal adds."""
    return (COLOUR_CODE.sub("", text) if "\x1b" in text else text).replace("\xa0", " ")


@dataclass(frozen=True)
class InputFile:
    """The bytes of a file or an archive member, and where they came from."""

    name: str
    data: bytes
    format_name: str  # the name without the suffixes of compression already undone
    group: str
    file: str
    options: ReadOptions
    progress: Progress
    allowance: Allowance
    given: bool = False  # named by the user, not met in a folder or archive
    depth: int = 0

    @property
    def suffix(self) -> str:
        return suffix_of(self.format_name)

    @lazy
    def encoding(self) -> str:
        return self.options.encoding or detect_encoding(self.data)

    @lazy
    def opening(self) -> str:
        """The first lines, by which a format is recognised."""
        text = self._start
        whole_lines = text if len(text) < _OPENING else text[: text.rfind("\n") + 1] or text
        return _levelled(whole_lines.replace("\ufeff", ""))

    @lazy
    def _start(self) -> str:
        return self.stream().read(_OPENING)

    def lacks(self, sign: bytes) -> bool:
        """Whether it surely does."""
        return sign not in self.data

    def stream(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self.data), self.encoding, errors="replace")

    def chunks(self) -> Iterator[str]:
        """Yield the text, with LF line ends, in pieces that take milliseconds to handle."""
        if 0 < len(self._start) < _OPENING:  # a short file is decoded once
            yield self._start.replace("\ufeff", "")
            return
        stream = self.stream()
        while chunk := stream.read(BLOCK // 4):
            self.progress.check()
            yield chunk.replace("\ufeff", "")

    def lines(self) -> Iterator[str]:
        stream = self.stream()
        while lines := stream.readlines(_OPENING):
            self.progress.check()
            yield from [line.removeprefix("\ufeff") for line in lines]

    def text(self) -> str:
        return "".join(self.chunks())

    def levelled_text(self) -> str:
        """The text as `opening` has it, for formats whose labels are told by their spaces."""
        return "".join(map(_levelled, self.chunks()))

    def in_utf8(self) -> Self:
        """The same file, for a format whose text does not depend on a detected encoding."""
        return replace(self, options=replace(self.options, encoding="utf-8"))

    def member(self, path: str, data: bytes) -> Self:
        name = f"{self.name}/{path}"
        return replace(
            self, name=name, data=data, format_name=path, given=False, depth=self.depth + 1
        )

    def document(self, text: str | Iterator[str], format: str, **details: Any) -> Document:
        """Make a document from a text or its pieces; `details` override what the source says."""
        utf8 = tidy_utf8(text) if isinstance(text, str) else b"".join(map(tidy_utf8, text))
        details.setdefault("name", self.name)
        details.setdefault("group", self.group)
        return Document(utf8=utf8, source=self.file, folder=self.group, format=format, **details)

    def skipped(self, error: InputError, part: str = "") -> Skipped:
        columns = error.columns if isinstance(error, AmbiguousColumn) else ()
        name = f"{self.name}/{part}" if part else self.name
        return Skipped(name, " ".join(str(error).split()), columns, self.file)
