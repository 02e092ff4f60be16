"""The word ids of one line in microseconds, where starting the tokeniser would take hundreds.

A chunk between spaces is cut alike wherever it stands, so what it became is remembered as codes.
A code is the id of a token, _SPACE, or below that the start of one of the words or marks by which
sentences are found.
"""

import re
import struct
from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np

from ngramstudio.base.arrays import Flags, Ints
from ngramstudio.base.parallel import kernel
from ngramstudio.base.progress import SILENT
from ngramstudio.corpus.layers import WORD
from ngramstudio.corpus.options import TextOptions
from ngramstudio.corpus.sentences import kind_of, mark_sentences
from ngramstudio.corpus.spans import chunks
from ngramstudio.corpus.vocabulary import BOS, EOS, MISSING, Vocabulary

K = TypeVar("K", str, bytes)
_SPACE, _START = MISSING - 1, MISSING - 2
_code = struct.Struct("i").pack
_APART = _code(_START)  # white space; a word or mark is _START - 1 - its kind
_REMEMBERED, _LONGEST = 1 << 17, 2000  # chunks; bytes in a line
_LETTER = "[0-9A-Za-zÀ-ÖØ-öø-žΑ-ΡΣ-ώЀ-џ]"
# Words and marks that ICU and `WordRules` are sure to cut just so.
_PLAIN = re.compile(
    rf"{_LETTER}++(?:(?<![0-9])['’](?:[stdm]|ll|re|ve))?+(?!{_LETTER}|['‘’]|[.,:;]{_LETTER})"
    r"""|[.,:;!?"()“”«»„'‘’—–-]"""
)


class _Codes(dict[K, bytes], Generic[K]):
    """Each is worked out when it is first asked for."""

    def __init__(self, work_out: Callable[[K], bytes]) -> None:
        self._work_out: Callable[[K], bytes] = work_out

    def __missing__(self, key: K) -> bytes:
        if len(self) > _REMEMBERED:
            self.clear()
        self[key] = codes = self._work_out(key)
        return codes


class LineCoder:
    """For words and characters."""

    def __init__(self, options: TextOptions, vocabulary: Vocabulary) -> None:
        self._options, self._vocabulary = options, vocabulary
        self._tokeniser = options.tokeniser
        self._by_character = self._tokeniser.by_character
        self._words = TextOptions().tokeniser if self._by_character else self._tokeniser
        self._chunks = _Codes(self._of_chunk)
        self._plain = _Codes(self._of_plain_word)
        self._tokens = _Codes(self._of_token)
        self.space = vocabulary.id(options.separator)
        self._end = _APART + (self._tokens[" "] if self._by_character else b"")

    @staticmethod
    def suits(options: TextOptions) -> bool:
        """Whether a chunk's tokens under these options depend on nothing around it."""
        simple = options.layer == WORD and not (options.conventions or options.tagger)
        return simple and options.tokens in ("words", "characters")

    def codes(self, line: bytes) -> Ints | None:
        """None if something may reach across chunks: a line end, a footnote or a marker."""
        if len(line) > _LONGEST or b"\n" in line or b"[" in line or b"</s>" in line:
            return None
        return np.frombuffer(self._end.join(map(self._chunks.__getitem__, line.split())), np.int32)

    def _of_chunk(self, chunk: bytes) -> bytes:
        text = chunk.decode()
        words = _PLAIN.findall(text)
        special = "www." in text.lower() or (self._options.hyphens and "-" in text)
        if special or "".join(words) != text:
            return self._by_tokeniser(chunk)
        return b"".join(map(self._plain.__getitem__, words))

    def _of_plain_word(self, form: str) -> bytes:
        if self._by_character:
            return _start(form) + b"".join(map(self._tokens.__getitem__, form))
        return _start(form) + self._of_token(form)

    def _by_tokeniser(self, chunk: bytes) -> bytes:
        runs = chunks(chunk, SILENT, self._options.spaces)
        words = self._words.split(chunk, runs, SILENT)
        tokens = self._tokeniser.split(chunk, runs, SILENT) if self._by_character else words
        placed, end = [], 0
        for at, start in enumerate(words.starts.tolist()):
            placed.append((start, _start(words.form(at))))
            if start > end:
                placed.append((end, _APART))
            end = start + int(words.sizes[words.ids[at]])
        if end < len(chunk):
            placed.append((end, _APART))
        forms = map(tokens.strings().__getitem__, tokens.ids.tolist())
        placed += zip(tokens.starts.tolist(), map(self._tokens.__getitem__, forms), strict=True)
        return b"".join(codes for _, codes in sorted(placed, key=lambda pair: pair[0]))

    def _of_token(self, form: str) -> bytes:
        (word,) = self._tokeniser.normalise([form])
        is_space = self._by_character and word == self._options.separator
        return _code(_SPACE if is_space else self._vocabulary.id(word)) if word else b""


def _start(form: str) -> bytes:
    return _code(_START - 1 - kind_of(form))


@kernel
def coded_ids(codes: Ints, by_sentence: bool, closing: int, space: int) -> Ints:
    """As a `Stream` lays them out. With no words, they are one empty sentence."""
    opens = _sentence_starts(codes) if by_sentence else np.zeros(len(codes), np.bool_)
    ids = np.empty(2 * len(codes) + 2, np.int32)
    ids[0], at, spaced = BOS, 1, False
    for k, code in enumerate(codes):
        if code >= MISSING:
            if spaced and ids[at - 1] != BOS:
                ids[at], at = space, at + 1
            ids[at], at, spaced = code, at + 1, False
        elif opens[k] and ids[at - 1] != BOS:
            ids[at], ids[at + 1], at = EOS, BOS, at + 2
        spaced |= code == _SPACE
    if at > 1 and ids[at - 1] == BOS:
        return ids[: at - 1]
    ids[at] = closing
    return ids[: at + 1]


@kernel
def _sentence_starts(codes: Ints) -> Flags:
    work = np.ones((5, len(codes)), np.int32)
    places, starts, kinds, numbers, sizes = work[0], work[1], work[2], work[3], work[4]
    words = offset = 0
    for k, code in enumerate(codes):
        if code < _START:
            places[words], starts[words], kinds[words] = k, offset, _START - 1 - code
            numbers[words] = words
            words += 1
        offset += code <= _START
    opens, by_code = np.zeros(words + 1, np.bool_), np.zeros(len(codes), np.bool_)
    opens[0] = opens[words] = True
    mark_sentences(numbers[:words], starts, sizes, kinds, opens)
    for word in range(words):
        by_code[places[word]] = opens[word]
    return by_code
