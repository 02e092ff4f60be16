"""The original text behind a stream, and where each of its tokens stands in it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.analysis.report.blocks import ColouredText
from ngramstudio.analysis.report.colours import Scale
from ngramstudio.base.arrays import Floats, Ints, offsets, ranges, run_sums
from ngramstudio.corpus import EOS, UNK, Stream, Tokens
from ngramstudio.corpus.normalising import is_word
from ngramstudio.reading import Document

_FULL = 0.85  # of the widest lines: a wrapped line would pass this with the next word
_MOSTLY = 0.75


class Stretch(NamedTuple):
    """Positions of a stream that are unbroken text, with the punctuation at their edges."""

    start: int
    stop: int
    document: Document
    utf8: bytes
    offset: int  # of its first byte, as `Tokens.starts` counts them


def stretches(stream: Stream) -> Iterator[Stretch]:
    """A whole document is one stretch; a split leaves one for each run of blocks."""
    if not stream.segment_count:
        return
    corpus, bounds = stream.tokens, stream.bounds
    firsts, lasts = stream.origin[bounds[:-1]], stream.origin[bounds[1:] - 1]
    wordy = np.array([is_word(form) for form in corpus.forms])
    gaps = np.minimum(lasts[:-1] + 1, firsts[1:]), firsts[1:]
    skipped = run_sums(wordy[corpus.ids[ranges(*gaps)]], offsets(gaps[1] - gaps[0])) > 0
    breaks = np.flatnonzero(skipped | (np.diff(stream.segment_documents) != 0)) + 1
    for a, b in pairwise([0, *breaks.tolist(), stream.segment_count]):
        first, last = (
            _widened(corpus, wordy, t, s) for t, s in ((firsts[a], -1), (lasts[b - 1], 1))
        )
        document, start, stop = next(corpus.locate(np.array([first]), np.array([last])))
        offset = int(corpus.starts[first])
        yield Stretch(int(bounds[a]), int(bounds[b]), document, document.utf8[start:stop], offset)


def _widened(corpus: Tokens, wordy: Ints, token: int, step: int) -> int:
    """The last punctuation mark of the same sentence that is reached by stepping from a token."""
    sentence = corpus.sentence_bounds.searchsorted(token, "right")
    low, high = corpus.sentence_bounds[sentence - 1 : sentence + 1]
    while low <= token + step < high and not wordy[corpus.ids[token + step]]:
        token += step
    return token


@dataclass(frozen=True, eq=False, repr=False)
class Passage:
    """Token i is text[starts[i]:stops[i]], and stands at `positions[i]` in the stream."""

    text: str
    positions: Ints
    starts: Ints
    stops: Ints

    @classmethod
    def of(cls, stream: Stream, ends: bool = False) -> Self:
        """With `ends`, each </s> is a token too: the character after its sentence's last word."""
        positions = np.flatnonzero(stream.predicted if ends else stream.ids >= UNK)
        corpus, tokens = stream.tokens, stream.origin[positions]
        starts, found = corpus.starts[tokens].astype(np.int64), list(stretches(stream))
        sizes = corpus.ends(tokens) - starts
        several = bool(found) and found[0].document is not found[-1].document
        data, previous = bytearray(), None
        for start, stop, document, utf8, offset in found:
            if document is previous:
                data += "[…]\n\n".encode()
            elif several:
                data += f"▸ {document.name}\n\n".encode(errors="replace")
            starts[slice(*positions.searchsorted([start, stop]))] += len(data) - offset
            data += utf8 + b"\n\n"
            previous = document
        codes = np.frombuffer(data, np.uint8)
        stops = starts + sizes
        if not data.isascii():
            continuation_bytes = np.flatnonzero(codes >> 6 == 2)
            starts -= continuation_bytes.searchsorted(starts)
            stops -= continuation_bytes.searchsorted(stops)
        closing = stream.ids[positions] == EOS
        starts[closing] = stops[closing]
        stops[closing] += 1
        stops[:-1] = np.minimum(stops[:-1], starts[1:])
        text = data.decode()[:-1]
        if stream.options.boundaries != "lines":
            text = _unwrapped(text)
        return cls(text, positions, starts, stops)

    def token_at(self, position: int) -> int:
        """The first token at or after a position of the stream."""
        return min(int(self.positions.searchsorted(position)), len(self.positions) - 1)

    def coloured(
        self,
        values: Floats,
        scale: Scale,
        describe: Callable[[int], str] | None = None,
        caption: str = "",
    ) -> ColouredText:
        """`values` run beside the stream's ids, and `describe` takes a position there."""
        tip = (lambda token: describe(int(self.positions[token]))) if describe else None
        return ColouredText(
            self.text, self.starts, self.stops, values[self.positions], scale, tip, caption
        )


def _unwrapped(text: str) -> str:
    """Wrapped prose fills any width. Verse keeps its lines, which end early or start anew."""
    lines = text.split("\n")
    inner = [number for number, pair in enumerate(pairwise(lines)) if all(map(str.strip, pair))]
    if not inner:
        return text
    width = _FULL * np.quantile([len(lines[number]) for number in inner], 0.9)
    openings = {number: lines[number + 1].split(None, 1)[0] for number in inner}
    full = {number for number in inner if len(lines[number]) + 1 + len(openings[number]) > width}
    capitals = sum(word.lstrip("\"'‘“«(")[:1].isupper() for word in openings.values())
    if len(full) < _MOSTLY * len(inner) or (capitals > _MOSTLY * len(inner) and not text.isupper()):
        return text
    return "".join(line + (" " if n in full else "\n") for n, line in enumerate(lines))[:-1]
