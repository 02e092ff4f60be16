"""Finding the lines of a listing that one text can use, without looking up their words."""

from typing import Any

import numpy as np

from ngramstudio.base.arrays import Bytes, Flags, Ints
from ngramstudio.base.parallel import kernel, tight_kernel
from ngramstudio.corpus.lexicon import Lexicon
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts.listing.lines import LineBlock

_BITS = 4  # for each n-gram of the text, at least
_MIX = 0x2545F4914F6CDD1D
_LINES = 512  # that are tested together


class NgramFilter:
    """It passes every n-gram of the text, and a few others, as a Bloom filter does.

    A line passes only if all its stretches do, so what passes holds its own prefixes and suffixes.
    """

    def __init__(self, lexicon: Lexicon, text: Ints, order: int) -> None:
        """`text` is numbered as in the lexicon. No n-gram crosses a word that is MISSING."""
        self.order = order
        self._bits = np.zeros(1 << (_BITS * len(text) * order // 8).bit_length(), np.uint8)
        _add(self._bits, lexicon.store.text, lexicon.bounds, text, order)

    def passes(self, lines: LineBlock, first_words: Ints, order: int) -> Flags:
        """For the n-grams that start at these fields."""
        return _passing(self._bits, lines.data, lines.edges, first_words, order)


@tight_kernel
def _word_code(data: Bytes, start: Any, stop: Any) -> int:
    """Of its size and its first eight bytes."""
    head, size = np.int64(0), min(stop - start, 8)
    if start + 8 <= len(data):
        for k in range(8):  # compiles to one load
            head |= np.int64(data[np.uint64(start) + np.uint64(k)]) << 8 * k
    else:
        for k in range(size):
            head |= np.int64(data[start + k]) << 8 * k
    return int(head << 64 - 8 * size >> 64 - 8 * size) * 31 + stop - start


@tight_kernel
def _mixed(code: int, word: int) -> int:
    code = (code + word) * _MIX
    return code ^ code >> 32 & 0xFFFFFFFF


@tight_kernel
def _has(bits: Bytes, code: int) -> bool:
    return bits[np.uint64(code >> 3 & len(bits) - 1)] >> (code & 7) & 1 == 1


@kernel
def _add(bits: Bytes, spellings: Bytes, bounds: Ints, text: Ints, order: int) -> None:
    codes = np.zeros(order, np.int64)  # [n] is that of the n + 1 words that end here
    length = 0
    for word in text:
        length = 0 if word == MISSING else min(length + 1, order)
        if length:
            own = _word_code(spellings, bounds[word], bounds[word + 1] - 1)
            for n in range(length - 1, 0, -1):
                codes[n] = code = _mixed(codes[n - 1], own)
                bits[code >> 3 & len(bits) - 1] |= 1 << (code & 7)
            codes[0] = _mixed(0, own)


@kernel
def _passing(bits: Bytes, data: Bytes, edges: Ints, first_words: Ints, order: int) -> Flags:
    passes = np.empty(len(first_words), np.bool_)
    words, codes = np.empty((_LINES, order), np.int64), np.empty(_LINES, np.int64)
    # Each step is taken for a whole batch, so that its memory loads run together.
    for start in range(0, len(first_words), _LINES):
        firsts, found = first_words[start : start + _LINES], passes[start : start + _LINES]
        for row in range(len(firsts)):
            code = 0
            for k in range(order):
                edge = np.uint32(2 * (firsts[row] + k))
                ends = np.int64(edges[edge]), np.int64(edges[edge + np.uint32(1)])
                words[row, k] = _word_code(data, ends[0], ends[1])
                code = _mixed(code, words[row, k])
            codes[row] = code
        for row in range(len(firsts)):
            found[row] = _has(bits, codes[row])
        for hit in np.flatnonzero(found):
            for first in range(order - 1):
                code = _mixed(0, words[hit, first])
                for k in range(first + 1, order):
                    code = _mixed(code, words[hit, k])
                    found[hit] &= _has(bits, code)
    return passes
