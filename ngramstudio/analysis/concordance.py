"""Keyword-in-context lines, in the spelling of the original text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.exploration.patterns import Slot, read_pattern
from ngramstudio.base.arrays import Flags, Floats, Ints, offsets, ranges
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import one_place
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Pages, Table, Tabular
from ngramstudio.corpus import BOS, EOS, Stream
from ngramstudio.counts import Counts, NgramIndex

Place = tuple[str, int, int]  # a document's name and a range of its bytes
_SIDES = "In a right-to-left line the two sides change places, so that it reads as written"
_WIDTH = 60  # characters a side
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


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
    document: Annotated[str, Column("Document", width=13, shorten="start")]
    left: Annotated[str, Column("Before", _SIDES, stretch=True, align="right", shorten="clip")]
    match: Annotated[str, Column("Match", align="centre", bold=True)]
    right: Annotated[str, Column("After", _SIDES, stretch=True, shorten="clip")]
    surprisal: Annotated[
        float | None, Column("Bits", "Surprisal: −log₂ P for each word of the match", one_place)
    ]
    place: Place
    marks: tuple[Mark | None, ...]  # of the words to tint


@dataclass(frozen=True, eq=False, repr=False)
class Concordance(Tabular):
    """The places where something was found. It has a length, and can be sliced."""

    stream: Stream
    starts: Ints  # per line, the positions of its first and last token
    lasts: Ints
    collocates: Ints | None = None  # per line, the position of the word that it had to be near
    description: str = ""  # of what was searched for

    @classmethod
    def of(cls, index: NgramIndex, words: Sequence[str]) -> Self:
        found = index.occurrences(words)
        return cls(index.stream, found, found + (len(words) - 1))

    @classmethod
    def search(cls, counts: Counts, text: str, progress: Progress = SILENT) -> Self:
        """A line for each place where a phrase or pattern starts, with its shortest match there."""
        index = counts.with_text()
        pattern = read_pattern(text, index.vocabulary, index.options, progress)
        if not pattern:
            raise InputError(f"{text!r} holds no token. To find punctuation, count it as tokens.")
        if len(pattern) == 1:
            starts = _starts(index, pattern[0])
            return cls(index.stream, starts, starts + (len(pattern[0]) - 1))
        lengths = np.zeros(len(index.stream), np.int16)
        for slots in progress.each("Searching", pattern[::-1]):
            lengths[_starts(index, slots)] = len(slots)
        starts = np.flatnonzero(lengths > 0).astype(np.int32)
        return cls(index.stream, starts, starts + lengths[starts] - 1)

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
        return replace(self, starts=self.starts[rows], lasts=self.lasts[rows], collocates=near)

    @property
    def documents(self) -> Ints:
        """Per line, the number of its document in the corpus."""
        return self.stream.tokens.document_of(self.stream.origin[self.starts])

    def sample(self, size: int, seed: int = 0) -> Ints:
        """The rows of a random sample, in their order. The same seed gives the same rows."""
        rows = np.random.default_rng(seed).choice(len(self), min(size, len(self)), replace=False)
        return np.sort(rows)

    def places(self) -> list[Place]:
        """Per line, its document's name and the range of bytes that the match takes there."""
        found = self.stream.tokens.locate(*self.stream.origin[[self.starts, self.lasts]])
        return [(document.name, start, stop) for document, start, stop in found]

    def marks(self, positions: Ints) -> list[Mark | None]:
        """Where one position for each line stands in that line's text. Negative ones have none."""
        tokens = self.stream.origin[positions]
        words = zip(self.stream.tokens.locate(tokens, tokens), positions >= 0, strict=True)
        marks: list[Mark | None] = []
        for ((document, a, b), present), (_, start, stop) in zip(words, self.places(), strict=True):
            text = document.utf8
            far = present and len(_flat(text[a:start] if a < start else text[stop:b]))
            marks.append(Mark(a < start, far - len(_flat(text[a:b])), far) if present else None)
        return marks

    def lines(self, width: int = _WIDTH) -> list[ConcordanceLine]:
        """With up to `width` characters on each side."""
        reach = 4 * width + 40  # bytes
        lines = []
        for document, start, stop in self.stream.tokens.locate(
            *self.stream.origin[[self.starts, self.lasts]]
        ):
            text = document.utf8
            left = _flat(text[max(start - reach, 0) : start])
            left = left[max(len(left) - width, 0) :]
            right = _flat(text[stop : stop + reach])[:width]
            lines.append(ConcordanceLine(document.name, left, _flat(text[start:stop]), right))
        return lines

    def rows(
        self, width: int, surprisals: Floats | None = None, tinted: Sequence[Ints] = ()
    ) -> list[ConcordanceRow]:
        """The lines for a table. Each array of `tinted` has a position for every line."""
        bits = [None] * len(self) if surprisals is None else surprisals.tolist()
        marks = list(zip(*map(self.marks, tinted), strict=True)) or [()] * len(self)
        parts = zip(self.lines(width), bits, self.places(), marks, strict=True)
        return [ConcordanceRow(*line, bit, place, marked) for line, bit, place, marked in parts]

    def table(self, width: int = _WIDTH) -> Table[ConcordanceRow]:
        """The lines, made only as they are looked at."""
        rows = Pages(len(self), lambda part: self[part].rows(width))
        return Table(ConcordanceRow, rows).without("surprisal")

    def __repr__(self) -> str:
        return repr(self.table(width=30))


def _flat(text: bytes) -> str:
    """On one line. The cut may split a character; the dots keep the spaces at the ends."""
    flat = " ".join(f".{text.decode(errors='ignore')}.".split())[1:-1]
    return flat if flat.isprintable() else _BLANKS.sub(" ", flat)


def _starts(index: NgramIndex, slots: Sequence[Slot]) -> Ints:
    """Begin with the occurrences of the rarest slot, and let each other slot thin them out."""
    stream = index.stream
    fitting = [_within_sentence(stream, slots, place) for place in range(len(slots))]
    sizes = [int(stream.frequencies[flags].sum()) for flags in fitting]
    rarest, *others = np.argsort(sizes).tolist()
    if sizes[rarest] > len(stream) // 8:
        found = np.flatnonzero(fitting[rarest][stream.ids]).astype(np.int32)
    else:
        words = np.flatnonzero(fitting[rarest])
        silent = 0 if stream.options.marked else 2 * stream.segment_count
        bounds = offsets(stream.frequencies) + silent
        found = np.sort(index.positions[ranges(bounds[words], bounds[words + 1])])
    found -= rarest
    for place in others:
        found = found[fitting[place][stream.ids.take(found + place, mode="clip")]]
    return found


def _within_sentence(stream: Stream, slots: Sequence[Slot], place: int) -> Flags:
    """A marker fits only where it is spelt out, at its own end of the pattern."""
    slot = slots[place]
    flags = np.ones(len(stream.vocabulary), np.bool_) if slot is None else slot.copy()
    spelt = slot is not None and stream.options.marked
    flags[BOS] &= spelt and place == 0
    flags[EOS] &= spelt and place == len(slots) - 1
    return flags
