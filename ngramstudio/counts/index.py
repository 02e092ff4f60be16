"""Counting a stream, and finding where each n-gram stands in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Ints, distinct
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import Lock
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Stream
from ngramstudio.corpus.vocabulary import BOS, EOS, MISSING
from ngramstudio.counts.counts import Counts
from ngramstudio.counts.sorting import POSITION, count_up_to, unigram_counts

MAX_ORDER = 20
_LEAST_ON_DISK = 3  # there a higher order is counted from the start


class SuffixArray:
    """A stream's positions, sorted by their first so many tokens, and the counts that this gave.

    It is sorted deeper when a higher order is asked for, and serves the indexes of all orders.
    """

    def __init__(self, stream: Stream, sorted_: tuple[Counts, Ints] | None = None) -> None:
        self.stream = stream
        self._sorted = sorted_  # replaced whole, so that readers need no lock
        self._lock = Lock()

    @property
    def depth(self) -> int:
        """The highest order that has been counted."""
        return self._sorted[0].order if self._sorted else 0

    def sorted(self, depth: int = 1, progress: Progress = SILENT) -> tuple[Counts, Ints]:
        """The counts and slots of the highest order counted, which is at least `depth`."""
        check_order(depth)
        if self.depth < depth:
            with self._lock:
                if self.depth < depth:
                    self._sorted = self._sort(depth, progress)
        assert self._sorted
        return self._sorted

    def index(self, order: int, progress: Progress = SILENT) -> "NgramIndex":
        """A new index of exactly this order."""
        c = self.sorted(order, progress)[0].up_to(order)
        levels = c.vocabulary, c.suffixes, c.firsts, c.options, c.counts
        return NgramIndex(*levels, self, _tables=c._tables)

    def _sort(self, depth: int, progress: Progress) -> tuple[Counts, Ints]:
        stream = self.stream
        stream.require_words()
        if not stream.fits_in_memory:  # a large part of an index
            from ngramstudio.counts.shards import count_on_disk

            counts, positions = count_on_disk(stream, max(depth, _LEAST_ON_DISK), progress)
            return counts, positions[:, None]
        counts, slots = self._sorted or (
            unigram_counts(stream.ids, stream.vocabulary, stream.options),
            None,
        )
        return count_up_to(depth, counts, stream.ids, slots, progress)


@dataclass(frozen=True, eq=False, repr=False)
class NgramIndex(Counts):
    """Counts that have a suffix array: the occurrences of an n-gram are one slice of it."""

    has_text = True

    suffix_array: SuffixArray

    @staticmethod
    def build(stream: Stream, order: int, progress: Progress = SILENT) -> "NgramIndex":
        """Count a stream that belongs to no corpus."""
        return SuffixArray(stream).index(order, progress)

    def extended(self, progress: Progress = SILENT) -> "NgramIndex":
        """An index of the next order. It shares the lower orders with this one."""
        return self.suffix_array.index(self.order + 1, progress)

    @property
    def sources(self) -> Iterable[str]:
        return {document.source for document in self.stream.tokens.documents}

    def with_text(self) -> Self:
        return self

    def require_memory(self, what: str = "This") -> None:
        self.stream.require_memory(what)

    @property
    def stream(self) -> Stream:
        """The text that was counted."""
        return self.suffix_array.stream

    @property
    def positions(self) -> Ints:
        """Every position, sorted by at least the `order` tokens that start there."""
        return self.suffix_array.sorted()[1][:, POSITION]

    def occurrences(self, words: Sequence[str]) -> Ints:
        """The positions at which this phrase starts, in text order. It may be of any length."""
        ids, phrase = self.stream.ids, self.vocabulary.encode(words)
        silent = not self.options.marked and (phrase <= EOS).any()
        if not len(phrase) or silent or (phrase == MISSING).any() or (phrase[:-1] == EOS).any():
            return np.empty(0, np.int32)
        head = phrase[: self.suffix_array.depth].tolist()
        positions = self.positions

        def start(position: int) -> list[int]:
            return ids[position : position + len(head)].tolist()

        low, high = (cut(positions, head, key=start) for cut in (bisect_left, bisect_right))
        found = np.sort(positions[low:high])
        for step in range(len(head), len(phrase)):
            found = found[ids[found + step] == phrase[step]]
        return found

    def continuations(self, positions: Ints, length: int) -> Ints:
        """Of these occurrences of n-grams, the ones that make up their continuation counts.

        That is the first of each n-gram after each distinct word, and all that start a segment.
        """
        ids = self.stream.ids
        opens = ids[positions - 1] <= EOS if not self.options.marked else ids[positions] == BOS
        inner = positions[~opens]
        pairs = ids[inner - 1].astype(np.int64) << 32 | ids[inner + length - 1]
        return distinct(np.r_[positions[opens], inner[np.unique(pairs, return_index=True)[1]]])


def check_order(order: int) -> None:
    if not 1 <= order <= MAX_ORDER:
        raise InputError(f"The order must be from 1 to {MAX_ORDER}, not {order}.")
