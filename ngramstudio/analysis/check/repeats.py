"""Finding passages that repeat earlier ones, in one pass, as an LZ77 compressor does."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.analysis.check.findings import Passage
from ngramstudio.analysis.concordance import Concordance
from ngramstudio.base.arrays import Ints, largest, offsets
from ngramstudio.base.parallel import kernel
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import BOS, EOS, UNK, Stream

_WORDS, _CHARACTERS = 16, 80  # positions that must agree; a whole sentence needs only half
_STEP = 1 << 21
_BASE = 0x2545F4914F6CDD1D
_PLACES = 3


@dataclass(frozen=True, eq=False)
class Repeats:
    """Per repeat: the positions at which the original and the copy start, and its tokens."""

    stream: Stream
    window: int
    sources: Ints
    starts: Ints
    tokens: Ints

    @classmethod
    def of(cls, stream: Stream, progress: Progress = SILENT) -> Self:
        window = _CHARACTERS if stream.options.tokens == "characters" else _WORDS
        ids, unknown = stream.ids.copy(), np.flatnonzero(stream.ids == UNK)
        ids[unknown] = len(stream.vocabulary) + stream.tokens.ids[stream.origin[unknown]]
        table = np.zeros(2 << len(ids).bit_length(), np.int32)
        found, count, at = np.empty((len(ids) // (window // 2) + 1, 3), np.int32), 0, 0
        while at < len(ids):
            progress.report("Looking for repeated passages", at / len(ids))
            at, count = _scan(ids, at, min(at + _STEP, len(ids)), window, table, found, count)
        sources, starts, stops = found[:count].T
        words_before = offsets(stream.ids > EOS)
        lead = (stream.ids[starts] <= EOS).astype(np.int32) + (stream.ids[starts] == EOS)
        tokens = words_before[stops] - words_before[starts]
        return cls(stream, window, sources + lead, starts + lead, tokens)

    @property
    def share(self) -> float:
        """Of the text, not counting each first occurrence."""
        return float(self.tokens.sum() / self.stream.word_count)

    @property
    def longest(self) -> int:
        return int(self.tokens.max(initial=0))

    def passages(self, count: int) -> tuple[Passage, ...]:
        """Those whose copies make up the most text."""
        sources, groups = np.unique(self.sources, return_inverse=True)
        chosen = largest(np.bincount(groups, self.tokens), count)
        return tuple(self._passage(int(sources[g]), np.flatnonzero(groups == g)) for g in chosen)

    def _passage(self, source: int, copies: Ints) -> Passage:
        stream, tokens = self.stream, int(self.tokens[copies].max())
        shared = min(int(self.tokens[copies].min()), self.window)
        words = source + np.flatnonzero(stream.ids[source : source + 9 * self.window] > EOS)
        shown = words[: min(tokens, 3 * self.window)]
        text = Concordance(stream, shown[:1], shown[-1:]).lines()[0].match
        phrase = words[:shared][words[:shared] == source + np.arange(shared)]  # one sentence
        origins = stream.origin[np.r_[source, self.starts[copies]][:_PLACES]]
        places = tuple(
            f"{document.name}, line {document.utf8.count(10, 0, start) + 1:,}"
            for document, start, _ in stream.tokens.locate(origins, origins)
        )
        return Passage(
            text + " …" * (len(shown) < tokens),
            stream.vocabulary.decode(stream.ids[phrase].tolist()),
            tokens,
            len(copies) + 1,
            places,
        )


@kernel
def _scan(
    ids: Ints, at: int, stop: int, window: int, table: Ints, found: Ints, count: int
) -> tuple[int, int]:
    """Look up each window among the earlier ones, and follow a match as far as it goes."""
    mask = len(table) - 1
    while at < stop:
        size, code = min(window, len(ids) - at), 0
        if ids[at] == BOS:
            for k in range(size - 1, window // 2 - 2, -1):
                size = k + 1 if ids[at + k] == EOS else size
        if size < window and (ids[at] != BOS or size < window // 2):
            at += 1
            continue
        for k in range(size):
            code = (code + ids[np.uint32(at + k)]) * _BASE
        slot, length = ((code ^ code >> 32) * _BASE >> 32) & mask, 0
        while table[slot]:
            source, length = table[slot] - 1, 0
            while at + length < len(ids) and ids[source + length] == ids[at + length]:
                length += 1
            if length >= size:
                break
            slot = (slot + 1) & mask
        if length < size:
            table[slot] = at + 1
            at += 1
            continue
        if ids[at + length - 1] == BOS:  # the next sentence may be a repeat in its own right
            length -= 1
        found[count, 0], found[count, 1], found[count, 2] = table[slot] - 1, at, at + length
        at, count = at + length, count + 1
    return at, count
