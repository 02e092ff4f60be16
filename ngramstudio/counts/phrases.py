"""Phrases of any length, looked up in positions that are sorted by only a few tokens.

Those few tokens of a phrase are an anchor, whose occurrences are one slice of the positions. A
longer phrase is compared with the text around its rarest anchor. No array grows with the corpus.
"""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Ints, offsets, ranges
from ngramstudio.base.lazy import remembered
from ngramstudio.base.parallel import in_spans, kernel, parallel_map, tight_kernel
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Stream
from ngramstudio.corpus.vocabulary import BOS, EOS
from ngramstudio.counts.index import NgramIndex

_CHUNK = 1 << 20  # candidates at a time
_IN_STEP = 128  # binary searches
_BATCH = 1 << 11  # phrases for a thread


class FollowerCounts(NamedTuple):
    """Phrase k's are `ids[bounds[k]:bounds[k + 1]]`, in no order."""

    bounds: Ints
    ids: Ints
    counts: Ints


class SortedText(NamedTuple):
    """A phrase may run on from one sentence into the next, but not into another document."""

    ids: Ints
    positions: Ints
    depth: int  # of their sorting
    openings: Ints  # the position at which each document starts
    types: int
    marked: bool  # whether </s> counts as a follower

    @classmethod
    def of(cls, index: NgramIndex) -> Self:
        stream, depth = index.stream, index.suffix_array.depth
        return cls(
            stream.ids,
            index.positions,
            depth,
            openings(stream),
            len(stream.vocabulary),
            stream.options.marked,
        )

    def counts(self, phrases: Ints, bounds: Ints, progress: Progress = SILENT) -> Ints:
        """How often each occurs. Phrase k is `phrases[bounds[k]:bounds[k + 1]]`; none is empty."""
        return np.concatenate([p[0] for p in self._look_up(phrases, bounds, False, progress)])

    def followers(self, phrases: Ints, bounds: Ints, progress: Progress = SILENT) -> FollowerCounts:
        parts = self._look_up(phrases, bounds, True, progress)
        _, sizes, ids, counts = map(np.concatenate, zip(*parts, strict=True))
        return FollowerCounts(offsets(sizes), ids, counts)

    def anchors(self, phrase: Ints) -> tuple[Ints, Ints]:
        """For each place in the phrase, the slice of positions that have its next few tokens."""
        starts, stops = np.arange(len(phrase)), np.full(len(phrase), len(phrase))
        parts = in_spans(lambda a, b: _slices(self, phrase, starts[a:b], stops[a:b]), len(phrase))
        lows, highs = np.concatenate(parts).T.copy()
        return lows, highs

    def starts(self, phrase: Ints) -> Ints:
        """Where it occurs, in text order."""
        lows, highs = self.anchors(phrase)
        at = int((highs - lows).argmin())
        found = self._matches(phrase, at, lows[at], highs[at])
        ends = [ends[lengths == len(phrase)] for ends, lengths in found]
        return np.sort(np.concatenate([np.empty(0, np.int64), *ends])) - len(phrase)

    def longest_ending(self, phrase: Ints, progress: Progress = SILENT) -> int:
        """How many of its last tokens occur together. A longer stretch never starts with </s>."""
        lows, highs = self.anchors(phrase)
        sizes = highs - lows
        absent = np.flatnonzero(sizes == 0)
        first = int(absent[-1]) + 1 if len(absent) else 0
        while first < len(phrase):
            first += bool(phrase[first] == EOS and first + 1 < len(phrase))
            if _is_anchor(phrase[first:], self.depth):
                return len(phrase) - first
            # Any match that reaches back to an anchor is among that anchor's occurrences.
            at = first + _rare_and_late(sizes[first:])
            longest = 0
            for _, lengths in self._matches(phrase, at, lows[at], highs[at]):
                progress.check()
                longest = max(longest, int(lengths.max()))
            if longest >= len(phrase) - at:
                return longest - bool(longest > 1 and phrase[-longest] == EOS)
            first = at + 1
        return 0

    def _matches(self, phrase: Ints, at: int, low: int, high: int) -> Iterator[tuple[Ints, Ints]]:
        for start in range(low, high, _CHUNK):
            yield _matches(self, phrase, at, start, min(start + _CHUNK, high))

    def _look_up(
        self, phrases: Ints, bounds: Ints, follow: bool, progress: Progress
    ) -> list[tuple[Ints, Ints, Ints, Ints]]:
        def batch(start: int) -> tuple[Ints, Ints, Ints, Ints]:
            progress.check()
            tally = np.zeros(self.types if follow else 0, np.int64)
            own = bounds[start : start + _BATCH + 1]
            choices = np.maximum(np.diff(own) - self.depth, 0) + 1  # of an anchor
            starts = ranges(own[:-1], own[:-1] + choices).astype(np.int64)
            slices = _slices(self, phrases, starts, own[1:].repeat(choices))
            return _look_up(self, phrases, own, slices, offsets(choices), tally)

        return parallel_map(batch, range(0, max(len(bounds) - 1, 1), _BATCH))


@remembered
def openings(stream: Stream) -> Ints:
    """The position at which each document starts."""
    return stream.origin.searchsorted(stream.tokens.document_bounds.astype(stream.origin.dtype))


def _rare_and_late(sizes: Ints) -> int:
    """An earlier anchor must be far rarer, so that all tries cost little more than the last."""
    classes = np.log2(sizes).astype(int)
    return int(np.flatnonzero(classes == classes.min())[-1])


@tight_kernel
def opens_document(text: SortedText, position: int) -> bool:
    if text.ids[position] != BOS:
        return False
    low, high = 0, len(text.openings) - 1
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if text.openings[middle] < position else (low, middle)
    return text.openings[low] == position


@tight_kernel
def _is_anchor(phrase: Ints, depth: int) -> bool:
    """Whether its slice holds its occurrences and nothing else."""
    for at in range(len(phrase) - 1):
        if phrase[at] == EOS:
            return False
    return len(phrase) <= depth


@tight_kernel
def _compare(ids: Ints, position: int, phrases: Ints, start: int, stop: int) -> int:
    """The sign of the text there minus `phrases[start:stop]`, up to a sentence end."""
    for at in range(start, stop):
        token = phrases[np.uint64(at)]
        difference = ids[np.uint64(position + at - start)] - token
        if difference or token == EOS:
            return difference
    return 0


@kernel
def _slices(text: SortedText, phrases: Ints, starts: Ints, stops: Ints) -> Ints:
    """For each `phrases[start:stop]`, the first slot whose text is not less, and that is greater.

    The searches advance in step, a few at a time, so that their memory loads run together.
    """
    ids, positions = text.ids, text.positions
    slots = np.zeros(2 * len(starts), np.int64)
    places, signs = np.empty(_IN_STEP, np.int64), np.empty(_IN_STEP, np.int64)
    for first in range(0, len(slots), _IN_STEP):
        own, size = slots[first : first + _IN_STEP], len(positions) + 1
        while size > 1:
            half = size >> 1
            for k in range(len(own)):
                places[k] = positions[np.uint64(own[k] + half - 1)]
            for k in range(len(own)):
                signs[k] = ids[np.uint64(places[k])] - phrases[starts[(first + k) >> 1]]
            for k in range(len(own)):
                if not signs[k]:
                    head = (first + k) >> 1
                    stop = min(stops[head], starts[head] + text.depth)
                    signs[k] = _compare(ids, places[k], phrases, starts[head], stop)
                own[k] += half * (signs[k] < (k & 1))
            size -= half
    return slots.reshape(-1, 2)


@kernel
def _matches(text: SortedText, phrase: Ints, at: int, low: int, high: int) -> tuple[Ints, Ints]:
    """For these occurrences of the anchor `at`: where the phrase would end, and how much is there.

    As in the Z algorithm, text that an earlier match has covered is not read again. So the work
    stays linear where a repetitive phrase meets a repetitive text.
    """
    ids, size = text.ids, len(phrase)
    ends, lengths = np.empty(high - low, np.int64), np.zeros(high - low, np.int64)
    overlaps = np.full(size, -1)  # of the phrase with itself, by shift, once they are needed
    covered_start = covered_end = 0
    for k in range(high - low):  # a first look at each, so that their cache misses overlap
        end = ends[k] = text.positions[high - 1 - k] + size - at
        lengths[k] = (ids[min(end, len(ids)) - 1] == phrase[-1]) & (end <= len(ids))
    for k in range(high - low):
        if not lengths[k]:
            continue
        end, length = ends[k], 0
        if covered_start < end < covered_end:
            shift = covered_end - end
            if overlaps[shift] < 0:
                overlaps[shift] = _overlap(phrase, shift)
            length = min(overlaps[shift], end - covered_start)
        most = min(size, end)
        while length < most and ids[end - 1 - length] == phrase[size - 1 - length]:
            if length and phrase[size - 1 - length] == EOS and opens_document(text, end - length):
                break
            length += 1
        if end - length < covered_start or end > covered_end:
            covered_start, covered_end = end - length, end
        lengths[k] = length
    return ends, lengths


@tight_kernel
def _overlap(phrase: Ints, shift: int) -> int:
    length, last = 0, len(phrase) - 1
    while length + shift <= last and phrase[last - length] == phrase[last - length - shift]:
        length += 1
    return length


@kernel
def _look_up(
    text: SortedText, phrases: Ints, bounds: Ints, slices: Ints, firsts: Ints, tally: Ints
) -> tuple[Ints, Ints, Ints, Ints]:
    """Each phrase's count and, given a `tally` of zeros for every word, its followers.

    The `slices` of phrase k's anchors are those from `firsts[k]` to `firsts[k + 1]`.
    """
    candidates = slices[:, 1] - slices[:, 0]
    counts, sizes = np.zeros(len(bounds) - 1, np.int64), np.zeros(len(bounds) - 1, np.int64)
    words, totals = [0][:0], [0][:0]  # which tells numba their type
    for k in range(len(counts)):
        phrase = phrases[bounds[k] : bounds[k + 1]]
        follow = len(tally) > 0 and phrase[-1] != EOS
        at = int(candidates[firsts[k] : firsts[k + 1]].argmin())
        low, high = slices[firsts[k] + at]
        if _is_anchor(phrase, text.depth - follow):
            counts[k] = high - low
            while follow and low < high:
                word = text.ids[text.positions[low] + len(phrase)]
                stop = _end_of_run(text, low, high, len(phrase))
                if word != EOS or text.marked:
                    words.append(word)
                    tally[word] = stop - low
                low = stop
        else:
            for start in range(low, high, _CHUNK):
                ends, lengths = _matches(text, phrase, at, start, min(start + _CHUNK, high))
                for match in range(len(ends)):
                    counts[k] += lengths[match] == len(phrase)
                    if follow and lengths[match] == len(phrase):
                        word = text.ids[ends[match]]
                        if not tally[word] and (word != EOS or text.marked):
                            words.append(word)
                        tally[word] += 1
        sizes[k] = len(words) - len(totals)
        for word in words[len(totals) :]:
            totals.append(tally[word])
            tally[word] = 0
    return counts, sizes, np.array(words), np.array(totals)


@tight_kernel
def _end_of_run(text: SortedText, low: int, high: int, offset: int) -> int:
    """The first slot after `low` with another token at this offset. Most runs are short."""
    ids, positions = text.ids, text.positions
    word, step = ids[positions[low] + offset], 1
    while low + step < high and ids[positions[low + step] + offset] == word:
        low, step = low + step, 2 * step
    while step > 1:
        step >>= 1
        if low + step < high and ids[positions[low + step] + offset] == word:
            low += step
    return low + 1
