"""Many short texts in one piece, with no Python object for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Ints, offsets
from ngramstudio.reading.document import Document, tidy_utf8


@dataclass(frozen=True, eq=False, repr=False)
class Texts:
    utf8: bytes  # each is tidied as a document is, and followed by LF
    bounds: Ints  # where each starts, and where the last ends

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        """From strings, which may hold line ends of their own."""
        together = cls._by_line(tidy_utf8(" \n".join([*texts, ""])))  # the space keeps CR from LF
        return together if len(together) == len(texts) else cls.joined(list(map(tidy_utf8, texts)))

    @classmethod
    def of_lines(cls, lines: str) -> Self:
        """One for each LF, whatever other line ends there are."""
        texts = cls._by_line(tidy_utf8(lines))
        if (lines.isascii() and "\r" not in lines) or len(texts) == lines.count("\n"):
            return texts
        return cls.of(lines.split("\n")[:-1])

    @classmethod
    def joined(cls, texts: Sequence[bytes]) -> Self:
        """From texts that are tidy already."""
        sizes = np.fromiter(map(len, texts), np.int64, len(texts))
        return cls(b"\n".join([*texts, b""]), offsets(sizes + 1))

    @classmethod
    def _by_line(cls, utf8: bytes) -> Self:
        return cls(utf8, np.r_[0, np.flatnonzero(np.frombuffer(utf8, np.uint8) == 10) + 1])

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def pieces(self) -> list[bytes]:
        """Each text by itself."""
        return [self.utf8[start : stop - 1] for start, stop in pairwise(self.bounds.tolist())]

    def documents(self) -> list[Document]:
        """A nameless document for each text."""
        return [Document("", piece) for piece in self.pieces()]
