"""Numbering words given as bytes. All cores look them up at once; new ones are added in turn."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Bytes, Ints
from ngramstudio.base.parallel import kernel

MISSING = -1
BATCH = 20_000  # strings per C call: the window waits while one runs
_SHORT = 16  # a shorter word fits into its key, together with its size
_HEADS = np.array([(1 << 8 * size) - 1 if size < 8 else -1 for size in range(_SHORT)])
_TAILS = np.r_[np.zeros(8, np.int64), _HEADS[:8]]
_MIX = 0x2545F4914F6CDD1D
_SPANS, _ADDED = 256, 1 << 15


class WordStore(NamedTuple):
    slots: Ints  # ids, by open addressing
    keys: Ints  # two for each id
    bounds: Ints  # where each word starts in `text`
    text: Bytes  # the words, each followed by LF


class Lexicon:
    """Numbers words in the order in which they are added."""

    def __init__(self) -> None:
        self._count = 0
        empty = np.zeros(2, np.int64), np.zeros(1, np.int64), np.zeros(0, np.uint8)
        self.store = WordStore(np.full(1, MISSING, np.int32), *empty)

    @classmethod
    def of(cls, store: WordStore) -> Self:
        """From what `trimmed` gave. No word may be added to it."""
        lexicon = cls()
        lexicon.store, lexicon._count = store, len(store.bounds) - 1
        return lexicon

    def __len__(self) -> int:
        return self._count

    @property
    def trimmed(self) -> WordStore:
        """Without the room for more words."""
        slots, keys, _, text = self.store
        return WordStore(slots, keys[: 2 * self._count], self.bounds, text[: self.bounds[-1]])

    @property
    def bounds(self) -> Ints:
        """Where each word starts in `text`, and where the last ends."""
        return self.store.bounds[: self._count + 1]

    @property
    def text(self) -> bytes:
        """The words in order, each followed by LF."""
        return self.store.text[: self.bounds[-1]].tobytes()

    def batches(self) -> Iterator[bytes]:
        """The words in order, with LF between them."""
        bounds = self.store.bounds
        for start, stop in pairwise([*bounds[: self._count : BATCH], bounds[self._count]]):
            yield self.store.text[start : stop - 1].tobytes()

    def id(self, word: str) -> int:
        data = np.frombuffer(word.encode(), np.uint8)
        return int(self.find(data, *np.array([[0], [len(data)]], np.uint32))[0])

    def find(self, data: Bytes, starts: Ints, sizes: Ints) -> Ints:
        """The id of each span of `data`, or MISSING."""
        ids = np.empty(len(starts), np.int32)
        look_up_words(self.store, MISSING, data, starts, sizes, ids)
        return ids

    def add(self, data: Bytes, starts: Ints, sizes: Ints) -> Ints:
        ids = np.empty(len(starts), np.int32)
        for at in range(0, len(starts), _ADDED):
            part = slice(at, at + _ADDED)
            self._make_room(len(sizes[part]), int(sizes[part].sum()))
            spans = data, starts[part], sizes[part]
            self._count = look_up_words(self.store, self._count, *spans, ids[part])
        return ids

    def keeping(self, ids: Ints) -> "Lexicon":
        """These words, numbered anew."""
        smaller, (starts, stops) = Lexicon(), (self.bounds[ids], self.bounds[ids + 1])
        spans = starts.astype(np.uint32), (stops - starts - 1).astype(np.uint32)
        smaller.add(self.store.text, *spans)
        return smaller

    def _make_room(self, words: int, size: int) -> None:
        slots, keys, bounds, text = self.store
        if (needed := bounds[self._count] + size + words) > len(text):
            text = _longer(text, len(text) + needed)
        if self._count + words >= len(bounds):
            room = 1 << (self._count + words).bit_length()
            keys, bounds = _longer(keys, 2 * room), _longer(bounds, room)
            slots = _rehash(keys, self._count, np.full(4 * room, MISSING, np.int32))
        self.store = WordStore(slots, keys, bounds, text)


def _longer(array: Ints, size: int) -> Ints:
    longer = np.zeros(size, array.dtype)
    longer[: len(array)] = array
    return longer


@kernel
def _keys(data: Bytes, starts: Ints, sizes: Ints, keys: Ints) -> None:
    """Two numbers for each: a short word's bytes and size, or a long one's start and hash."""
    for span in range(len(starts)):
        start, size = starts[span] + 0, sizes[span] + 0  # as signed 64-bit numbers
        head = tail = np.int64(0)
        if size < _SHORT and start + _SHORT <= len(data):
            for k in range(8):  # compiles to two loads
                head |= np.int64(data[np.uint64(start) + np.uint64(k)]) << 8 * k
                tail |= np.int64(data[np.uint64(start) + np.uint64(k + 8)]) << 8 * k
            head, tail = head & _HEADS[np.uint64(size)], tail & _TAILS[np.uint64(size)]
        else:
            for k in range(min(size, 8)):
                head |= np.int64(data[start + k]) << 8 * k
            for k in range(size - 1, 7, -1):
                tail = tail << 8 if size < _SHORT else (tail ^ tail >> 29) * _MIX
                tail ^= np.int64(data[start + k])
        keys[2 * span], keys[2 * span + 1] = head, tail & _TAILS[-1] | min(size, _SHORT) << 56


@kernel
def _home(head: int, tail: int, slots: int) -> int:
    code = (head ^ head >> 32) * _MIX + tail
    return (code ^ code >> 32) * _MIX >> 32 & slots - 1


@kernel
def look_up_words(
    store: WordStore, count: int, data: Bytes, starts: Ints, sizes: Ints, ids: Ints
) -> int:
    """New words are numbered from `count`, unless that is MISSING. Returns the new count."""
    slots, keys, bounds, text = store
    wanted, doubtful = np.empty(2 * _SPANS, np.int64), np.empty(_SPANS + 1, np.int64)
    # Each step is taken for a whole batch, so that its memory loads run together.
    for first in range(0, len(starts), _SPANS):
        found, doubts = ids[first : first + _SPANS], 0
        _keys(data, starts[first : first + _SPANS], sizes[first:], wanted)
        for k in range(len(found)):
            found[k] = slots[np.uint64(_home(wanted[2 * k], wanted[2 * k + 1], len(slots)))]
        for k in range(len(found)):
            key, tail = np.uint64(2 * max(found[k], 0)), wanted[2 * k + 1]
            same = (keys[key] == wanted[2 * k]) & (keys[key + np.uint64(1)] == tail)
            doubtful[np.uint64(doubts)] = k
            doubts += (not same) | (found[k] < 0) | (tail >> 56 == _SHORT)
        for k in doubtful[:doubts]:
            head, tail = wanted[2 * k], wanted[2 * k + 1]
            start, size = np.int64(starts[first + k]), np.int64(sizes[first + k])
            slot = _home(head, tail, len(slots))
            while slots[slot] != MISSING:
                word = slots[slot]
                same = keys[2 * word] == head and keys[2 * word + 1] == tail
                if same and size >= _SHORT:
                    same = bounds[word + 1] - bounds[word] == size + 1
                    for at in range(size if same else 0):
                        same &= data[start + at] == text[bounds[word] + at]
                if same:
                    break
                slot = slot + 1 & len(slots) - 1
            if slots[slot] == MISSING and count != MISSING:
                for at in range(size + 1):
                    text[bounds[count] + at] = data[start + at] if at < size else 10
                keys[2 * count], keys[2 * count + 1] = head, tail
                slots[slot], bounds[count + 1] = count, bounds[count] + size + 1
                count += 1
            found[k] = slots[slot]
    return count


@kernel
def _rehash(keys: Ints, count: int, slots: Ints) -> Ints:
    for word in range(count):
        slot = _home(keys[2 * word], keys[2 * word + 1], len(slots))
        while slots[slot] != MISSING:
            slot = slot + 1 & len(slots) - 1
        slots[slot] = word
    return slots


def lines(text: bytes) -> tuple[Bytes, Ints, Ints]:
    """Words with LF between them, as `find` and `add` take them."""
    data = np.frombuffer(text, np.uint8)
    starts = np.r_[0, np.flatnonzero(data == 10) + 1, len(data) + 1].astype(np.uint32)
    return data, starts[:-1], np.diff(starts) - np.uint32(1)
