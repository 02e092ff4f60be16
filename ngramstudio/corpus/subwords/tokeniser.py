"""Subwords as tokens, each with its place in the text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, count

import numpy as np

from ngramstudio.base.arrays import Ints, offsets
from ngramstudio.base.progress import Progress
from ngramstudio.corpus.spans import Spans
from ngramstudio.corpus.subwords.alignment import aligned
from ngramstudio.corpus.subwords.model import UNKNOWN, Cutter, SubwordModel, cutter_of
from ngramstudio.corpus.tokenisers import WhitespaceTokeniser
from ngramstudio.corpus.vocabulary import MARKERS, UNK

_BLOCK = 1 << 20
_NEVER_FITS = 1 << 32  # a size that sends its line to be aligned
_WHITE_SPACE = re.compile(r"[\x00- ]")
_BLANKS = bytes(range(33))


@dataclass(frozen=True)
class SubwordTokeniser(WhitespaceTokeniser):
    """The model cuts each line, without the white space at its end."""

    title = "subwords"
    separator = ""
    within_words = True

    model: SubwordModel = field(kw_only=True)

    @property
    def unusual_rules(self) -> list[str]:
        return [f"cut by {self.model.name}"]

    def split(self, text: bytes, runs: Spans, progress: Progress) -> Spans:
        if not len(runs.ids):
            return runs
        pieces = _Pieces(cutter_of(self.model))
        found = []
        for start, stop in progress.each("Cutting subwords", list(_blocks(text))):
            ids, starts, sizes = pieces.place(text[start:stop])
            found.append((ids << 32 | sizes, starts + start))
        # A form has one size, but a piece may stand for texts of several.
        forms, ids = np.unique(np.concatenate([keys for keys, _ in found]), return_inverse=True)
        names = [_WHITE_SPACE.sub("▁", piece) or "▁" for piece in pieces.ids]
        lexicon = "".join(f"{names[piece]}\n" for piece in (forms >> 32).tolist()).encode()
        starts = np.concatenate([starts for _, starts in found]).astype(np.uint32)
        return Spans(ids.astype(np.int32), starts, lexicon, forms & 0xFFFFFFFF)

    def spell(self, tokens: Iterable[str]) -> str:
        if not self.model.content:
            return " ".join(tokens)
        text = b"".join(map(self._surface, tokens)).decode(errors="replace")
        return text.removeprefix(" ") if cutter_of(self.model).skips_first_space else text

    def shown(self, token: str) -> str:
        return self._surface(token).decode(errors="replace") if self.model.content else f"{token} "

    def unfinished(self, typed: str) -> bool:
        return False

    def _surface(self, token: str) -> bytes:
        if token in MARKERS[:UNK]:
            return f" {token} ".encode()
        return cutter_of(self.model).surface(token)


def spaced_pieces(model: SubwordModel, line: bytes) -> bytes | None:
    """One line's pieces between spaces, without their places. None if any must be respelt."""
    text = line.rstrip(_BLANKS).decode()
    if "\n" in text or "</s>" in text or not text.strip():
        return None
    pieces = cutter_of(model).cut_one(text)
    together = "".join(pieces)
    plain = together.isprintable() and " " not in together and "s>" not in together
    return " ".join(pieces).encode() if plain and all(pieces) else None


def _blocks(text: bytes) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(text):
        stop = text.find(b"\n", start + _BLOCK) + 1 or len(text)
        yield start, stop
        start = stop


class _Pieces:
    """Numbers the pieces, and finds them in the text by counting the bytes that are no spaces."""

    def __init__(self, cutter: Cutter) -> None:
        self._cutter = cutter
        self.ids: dict[str, int] = defaultdict(count().__next__)
        self._surfaces: list[bytes] = []
        self._sizes: list[int] = []

    def place(self, text: bytes) -> tuple[Ints, Ints, Ints]:
        """Each piece's number, start and size. One that is only a space has no size."""
        lines = [line for line in (line.rstrip(_BLANKS) for line in text.split(b"\n")) if line]
        decoded = [line.decode(errors="replace") for line in lines]
        cut = self._cutter.cut(decoded)
        counts = np.fromiter(map(len, cut), np.int64, len(cut))
        ids = np.fromiter(map(self.ids.__getitem__, chain.from_iterable(cut)), np.int64)
        self._measure_new()
        pieces, spelt = offsets(counts), offsets(np.array(self._sizes, np.int64)[ids])
        written = offsets(np.array([len(line.translate(None, _BLANKS)) for line in lines], int))
        starts = spelt[:-1] + np.repeat(written[:-1] - spelt[pieces[:-1]], counts)
        respelt = (np.diff(spelt[pieces]) != np.diff(written)) & (counts > 0)
        for line in np.flatnonzero(respelt).tolist():
            own = slice(pieces[line], pieces[line + 1])
            surfaces = [self._surfaces[id_] for id_ in ids[own].tolist()]
            starts[own] = written[line] + aligned(decoded[line], surfaces)
        ends = np.repeat(written[1:], counts)
        stops = np.minimum(np.r_[starts[1:], ends[-1:]], ends)
        return ids, *_in_text(text, np.minimum(starts, ends - 1), stops)

    def _measure_new(self) -> None:
        for piece in list(self.ids)[len(self._sizes) :]:
            surface = self._cutter.surface(piece)
            size = len(surface.translate(None, _BLANKS))
            self._surfaces.append(surface)
            self._sizes.append(_NEVER_FITS if UNKNOWN.encode() in surface else size)


def _in_text(text: bytes, starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """From counts of bytes that are no spaces to offsets and sizes, in whole characters."""
    data = np.frombuffer(text + b" ", np.uint8)
    solid = np.flatnonzero(data > 32)
    firsts, ends = solid[starts], solid[stops - 1] + 1
    for edges in firsts, ends:
        while (inside := data[edges] >> 6 == 2).any():
            edges -= inside
    ends[:-1] = np.minimum(ends[:-1], firsts[1:])
    return firsts, np.where(stops > starts, np.maximum(ends - firsts, 0), 0)
