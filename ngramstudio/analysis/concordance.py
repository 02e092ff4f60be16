"""Keyword-in-context lines, in the spelling of the original text."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.coding.codes import CodedPlace
from ngramstudio.analysis.exploration.matching import Matches, locate
from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.columns import Column, columns_of
from ngramstudio.base.formatting import one_place
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Pages, Table, Tabular
from ngramstudio.corpus import BOS, Stream
from ngramstudio.counts import Counts, NgramIndex
from ngramstudio.reading import Document

Place = tuple[str, int, int]  # a document's name and a range of its bytes
Located = tuple[Document, int, int]
_SIDES = "In a right-to-left line the two sides change places, so that it reads as written"
_WIDTH = 60  # characters a side
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def _yes(flag: bool) -> str:
    return "yes" if flag else ""


class ConcordanceLine(NamedTuple):
    document: str
    left: str
    match: str
    right: str


class Mark(NamedTuple):
    """A word beside a match, as distances in characters from that side of the match."""

    before: bool
    near: int
    far: int


class ConcordanceRow(NamedTuple):
    document: Annotated[str, Column("Document", width=22, shorten="start")]
    left: Annotated[str, Column("Before", _SIDES, stretch=True, align="right", shorten="clip")]
    match: Annotated[str, Column("Match", align="centre", bold=True)]
    right: Annotated[str, Column("After", _SIDES, stretch=True, shorten="clip")]
    surprisal: Annotated[
        float | None, Column("Surprisal", "In bits: −log₂ P for each word of the match", one_place)
    ]
    place: Place
    marks: tuple[Mark | None, ...]  # of the words to tint
    fields: Annotated[Mapping[str, str] | None, Column("{}", align="left")] = None
    layers: Annotated[
        Mapping[str, str] | None, Column("{}", "The {} of each word of the match", align="left")
    ] = None
    label: Annotated[str, Column("Label")] = ""
    note: Annotated[str, Column("Note", width=10)] = ""
    struck: Annotated[bool, Column("Struck out", format=_yes, align="left")] = False
    code: CodedPlace | None = None  # what coding this line would change

    def with_code(self, code: CodedPlace) -> "ConcordanceRow":
        """With what has been said about its place."""
        return self._replace(label=code.label, note=code.note, struck=code.struck, code=code)


@dataclass(frozen=True, eq=False, repr=False)
class Concordance(Tabular):
    """The places where something was found. It has a length, and can be sliced."""

    stream: Stream
    starts: Ints  # per line, the positions of its first and last token
    lasts: Ints
    collocates: Ints | None = None  # per line, the position of the word that it had to be near
    description: str = ""  # of what was searched for
    matches: Matches | None = None  # how the lines fit their pattern, if they have one

    @classmethod
    def of(cls, index: NgramIndex, words: Sequence[str]) -> Self:
        found = index.occurrences(words)
        return cls(index.stream, found, found + (len(words) - 1))

    @classmethod
    def search(cls, counts: Counts, text: str, progress: Progress = SILENT) -> Self:
        """A line for each place where a phrase or pattern starts, with its shortest match there."""
        stream, starts, lasts, matches = locate(counts.with_text(), text, progress)
        return cls(stream, starts, lasts, matches=matches)

    @classmethod
    def of_context(cls, index: NgramIndex, context: Sequence[str]) -> Self:
        """Each time that the context was followed by a token, which is c(h)."""
        stream = index.stream
        if context:
            found = index.occurrences(context)
            following = stream.ids[(found + len(context)) % len(stream)]
            found = found[following > (BOS if stream.options.marked else BOS + 1)]
        else:
            found = np.flatnonzero(stream.predicted).astype(np.int32)
        return cls(stream, found, found + len(context))

    def continuations(self, index: NgramIndex) -> Self:
        """One line for each distinct word before each n-gram, with that word in the match."""
        if not len(self):
            return self
        length = int(self.lasts[0] - self.starts[0]) + 1
        found = index.continuations(self.starts, length)
        before = found - (self.stream.ids[found] != BOS)
        return replace(self, starts=before, lasts=found + (length - 1))

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: slice | Ints) -> Self:
        near = None if self.collocates is None else self.collocates[rows]
        matches = self.matches and self.matches[rows]
        starts, lasts = self.starts[rows], self.lasts[rows]
        return replace(self, starts=starts, lasts=lasts, collocates=near, matches=matches)

    @property
    def documents(self) -> Ints:
        """Per line, the number of its document in the corpus."""
        return self.stream.tokens.document_of(self.stream.origin[self.starts])

    def sample(self, size: int, seed: int = 0) -> Ints:
        """The rows of a random sample, in their order. The same seed gives the same rows."""
        rows = np.random.default_rng(seed).choice(len(self), min(size, len(self)), replace=False)
        return np.sort(rows)

    def located(self) -> list[Located]:
        """Per line, its document and the range of bytes that the match takes there."""
        return list(self.stream.tokens.locate(*self.stream.origin[[self.starts, self.lasts]]))

    def places(self) -> list[Place]:
        """Likewise, with the document's name."""
        return _places(self.located())

    def marks(self, positions: Ints) -> list[Mark | None]:
        """Where one position for each line stands in that line's text. Negative ones have none."""
        return self._marks(positions, self.located())

    def lines(self, width: int = _WIDTH) -> list[ConcordanceLine]:
        """With up to `width` characters on each side."""
        return _lines(self.located(), width)

    def rows(
        self, width: int, surprisals: Floats | None = None, tinted: Sequence[Ints] = ()
    ) -> list[ConcordanceRow]:
        """The lines for a table. Each array of `tinted` has a position for every line."""
        located = self.located()
        bits = [None] * len(self) if surprisals is None else surprisals.tolist()
        by_key = [self._marks(positions, located) for positions in tinted]
        marks = list(zip(*by_key, strict=True)) or [()] * len(self)
        parts = zip(_lines(located, width), bits, _places(located), marks, strict=True)
        return [ConcordanceRow(*line, bit, place, marked) for line, bit, place, marked in parts]

    def table(self, width: int = _WIDTH) -> Table[ConcordanceRow]:
        """The lines, made only as they are looked at."""
        rows = Pages(len(self), lambda part: self[part].rows(width))
        return Table(columns_of(ConcordanceRow)[: len(ConcordanceLine._fields)], rows)

    def __repr__(self) -> str:
        return repr(self.table(width=30))

    def _marks(self, positions: Ints, located: list[Located]) -> list[Mark | None]:
        tokens = self.stream.origin[positions]
        words = zip(self.stream.tokens.locate(tokens, tokens), positions >= 0, strict=True)
        marks: list[Mark | None] = []
        for ((document, a, b), present), (_, start, stop) in zip(words, located, strict=True):
            text = document.utf8
            far = present and len(flat(text[a:start] if a < start else text[stop:b]))
            marks.append(Mark(a < start, far - len(flat(text[a:b])), far) if present else None)
        return marks


def _places(located: list[Located]) -> list[Place]:
    return [(document.name, start, stop) for document, start, stop in located]


def _lines(located: list[Located], width: int) -> list[ConcordanceLine]:
    reach = 4 * width + 40  # bytes
    lines = []
    for document, start, stop in located:
        text = document.utf8
        left = flat(text[max(start - reach, 0) : start])
        left = left[max(len(left) - width, 0) :]
        right = flat(text[stop : stop + reach])[:width]
        lines.append(ConcordanceLine(document.name, left, flat(text[start:stop]), right))
    return lines


def flat(text: bytes) -> str:
    """On one line. The cut may split a character; the dots keep the spaces at the ends."""
    line = " ".join(f".{text.decode(errors='ignore')}.".split())[1:-1]
    return line if line.isprintable() else _BLANKS.sub(" ", line)
