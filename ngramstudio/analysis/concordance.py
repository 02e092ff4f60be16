"""Keyword-in-context lines, in the spelling of the original text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.analysis.exploration.patterns import Slot, read_pattern
from ngramstudio.base.arrays import Flags, Ints, offsets, ranges
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import BOS, EOS, Stream
from ngramstudio.counts import Counts, NgramIndex

_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


class Line(NamedTuple):
    document: str
    left: str
    match: str
    right: str


class Mark(NamedTuple):
    """A word beside a match, as distances in characters from that side of the match."""

    before: bool
    near: int
    far: int


@dataclass(frozen=True, eq=False)
class Concordance:
    stream: Stream
    starts: Ints  # per line, the positions of its first and last token
    lasts: Ints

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
        return replace(self, starts=self.starts[rows], lasts=self.lasts[rows])

    @property
    def documents(self) -> Ints:
        """Per line, the number of its document in the corpus."""
        return self.stream.tokens.document_of(self.stream.origin[self.starts])

    def in_groups(self, groups: Sequence[str]) -> Self:
        wanted = np.array([each.group in groups for each in self.stream.tokens.documents])
        return self[wanted[self.documents]]

    def sample(self, size: int, seed: int = 0) -> Ints:
        """The rows of a random sample, in their order. The same seed gives the same rows."""
        rows = np.random.default_rng(seed).choice(len(self), min(size, len(self)), replace=False)
        return np.sort(rows)

    def places(self) -> list[tuple[str, int, int]]:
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

    def lines(self, width: int = 60) -> list[Line]:
        """With up to `width` characters on each side."""
        origin, reach, lines = self.stream.origin, 4 * width + 40, []
        for document, start, stop in self.stream.tokens.locate(
            origin[self.starts], origin[self.lasts]
        ):
            text = document.utf8
            left, right = (
                _flat(text[max(start - reach, 0) : start]),
                _flat(text[stop : stop + reach]),
            )
            left, match = left[max(len(left) - width, 0) :], _flat(text[start:stop])
            lines.append(Line(document.name, left, match, right[:width]))
        return lines


def with_text(counts: Counts) -> NgramIndex:
    return counts.with_text()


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
