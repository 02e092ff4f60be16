"""Millions of words as one run of bytes, with no Python object for each."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, Self

import numpy as np

from ngramstudio.base.arrays import Bytes, Ints
from ngramstudio.base.parallel import kernel
from ngramstudio.corpus.lexicon import BATCH

_KEY = 7  # bytes that are compared at once; the eighth says how many there are
_FEW = 12  # words, which are sorted by insertion


class PackedWords(Sequence[str]):
    """It stands in for a list of words."""

    def __init__(self, text: Bytes, bounds: Ints) -> None:
        """Each word is followed by LF. `bounds` has each one's start, and then the end."""
        self.text, self.bounds = text, bounds

    @classmethod
    def of(cls, batches: Iterable[list[str]]) -> Self:
        text, ends = bytearray(), [np.zeros(1, np.int64)]
        for batch in batches:
            lines = "\n".join([*batch, ""]).encode()
            ends.append(np.flatnonzero(np.frombuffer(lines, np.uint8) == 10) + (len(text) + 1))
            text += lines
        return cls(np.frombuffer(text, np.uint8), np.concatenate(ends))

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, place: Any) -> Any:
        chosen = range(len(self))[place]
        if not isinstance(chosen, range):
            return self.text[self.bounds[chosen] : self.bounds[chosen + 1] - 1].tobytes().decode()
        if chosen.step != 1 or not chosen:
            return [self[at] for at in chosen]
        lines = self.text[self.bounds[chosen.start] : self.bounds[chosen.stop] - 1]
        return lines.tobytes().decode().split("\n")

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(batches(self))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, list | PackedWords) or len(other) != len(self):
            return False
        return other is self or all(a == b for a, b in zip(self, other, strict=True))

    __hash__ = None  # type: ignore[assignment]

    def order(self, ties: Ints | None = None) -> Ints:
        """The words' numbers in the order of their code points; equal words in that of `ties`."""
        order = np.arange(len(self), dtype=np.int32) if ties is None else ties.copy()
        if len(self) < BATCH:  # not worth loading a kernel
            return np.array(sorted(order.tolist(), key=self[:].__getitem__), np.int32)
        return _sort(self.text, self.bounds, order)


def batches(words: Sequence[str]) -> Iterator[list[str]]:
    return (list(words[at : at + BATCH]) for at in range(0, len(words), BATCH))


@kernel
def _sort(text: Bytes, bounds: Ints, order: Ints) -> Ints:
    """Sort by the first few bytes, and then each run of equals by the next few."""
    keys = np.empty(len(order), np.uint64)
    runs = [(0, len(order), 0)]
    while runs:
        low, high, depth = runs.pop()
        for at in range(low, high):
            start = bounds[order[at]] + depth
            size, key = min(bounds[order[at] + 1] - 1 - start, _KEY), np.uint64(0)
            for k in range(size):
                key |= np.uint64(text[start + k]) << np.uint64(56 - 8 * k)
            keys[at] = key | np.uint64(size)
        _sort_together(keys[low:high], order[low:high])
        first = low
        for at in range(low + 1, high + 1):
            if at == high or keys[at] != keys[first]:
                if at - first > 1 and keys[first] & np.uint64(255) == _KEY:
                    runs.append((first, at, depth + _KEY))
                first = at
    return order


@kernel
def _sort_together(keys: Ints, values: Ints) -> None:
    if len(keys) > _FEW:
        moves, old_keys, old_values = np.argsort(keys, kind="mergesort"), keys.copy(), values.copy()
        for at in range(len(keys)):
            keys[at], values[at] = old_keys[moves[at]], old_values[moves[at]]
        return
    for at in range(1, len(keys)):
        key, value, to = keys[at], values[at], at
        while to and keys[to - 1] > key:
            keys[to], values[to] = keys[to - 1], values[to - 1]
            to -= 1
        keys[to], values[to] = key, value
