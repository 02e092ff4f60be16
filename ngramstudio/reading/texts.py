"""Many short texts in one piece, with no Python object for each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Ints, offsets
from ngramstudio.reading.document import Document, tidy_utf8


@dataclass(frozen=True, eq=False, repr=False)
class Texts:
    utf8: bytes  # each is tidied as a document is, and followed by LF
    bounds: Ints  # where each starts, and where the last ends
    tagged: tuple[Document, ...] = ()  # the same texts, if they bring their own words and layers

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
    def of_documents(cls, documents: Sequence[Document]) -> Self:
        """Without the line end that closes each."""
        texts = cls.joined([document.utf8.removesuffix(b"\n") for document in documents])
        tagged = any(document.layers is not None for document in documents)
        return replace(texts, tagged=tuple(documents)) if tagged else texts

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

    def by_line(self) -> Self:
        """A text for each line of these."""
        return self._by_line(self.utf8)

    def pieces(self, chosen: Ints) -> list[bytes]:
        """These texts, each by itself."""
        ends = zip(self.bounds[chosen].tolist(), self.bounds[chosen + 1].tolist(), strict=True)
        return [self.utf8[start : stop - 1] for start, stop in ends]

    def documents(self, chosen: Ints | None = None) -> list[Document]:
        """A document for each text, or for each of these."""
        chosen = np.arange(len(self)) if chosen is None else chosen
        if self.tagged:
            return [self.tagged[at] for at in chosen.tolist()]
        return [Document("", piece) for piece in self.pieces(chosen)]
