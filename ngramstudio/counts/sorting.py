"""Counting by sorting positions, with one stable bucket pass for each order.

Positions sorted by n - 1 tokens, moved one step left and bucketed by the token there, are sorted
by n tokens. Each slot holds a position and the node of the n-gram that starts there, or MISSING if
that would leave its segment. The node that moves with a position is its new n-gram's suffix, and
the node that was in its new slot is the parent.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ngramstudio.base.arrays import Ints, offsets, tally
from ngramstudio.base.memory import require_memory
from ngramstudio.base.parallel import THREADS, in_spans, kernel, parallel_map, spans
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import Stream, TextOptions, Vocabulary
from ngramstudio.corpus.vocabulary import BOS, EOS, MISSING
from ngramstudio.counts.counts import Counts
from ngramstudio.counts.trie import first_levels, lowest_suffix
from ngramstudio.reading import Document

POSITION, NODE = 0, 1
TOO_LARGE = "About {share} of this text would fit. Or lower the order, or run ngramstudio index."
_REGIONS = max(min(THREADS // 2, 8), 1)  # each needs two threads, and two counters for every word
_STRIDE = 1 << 22  # slots between checks for cancellation
_SURELY_FITS = 5_000_000  # bytes of text
_SAMPLED_DOCUMENTS, _SAMPLED_BYTES = 20, 10_000
_BYTES_PER_TOKEN = 20  # the tokens, their stream and a share of the vocabulary


def unigram_counts(ids: Ints, vocabulary: Vocabulary, options: TextOptions) -> Counts:
    counts = tally(ids, len(vocabulary)).astype(np.int32)
    if not options.marked:
        counts[[BOS, EOS]] = 0
    levels = np.array([len(ids)], np.int32), counts
    return Counts(vocabulary, *first_levels(vocabulary), options, levels)


def count_up_to(
    order: int, counts: Counts, ids: Ints, slots: Ints | None, progress: Progress
) -> tuple[Counts, Ints]:
    """Add orders to `counts`, whose slots are given unless it has only unigrams to go on from."""
    needed = memory_to_count(len(ids), counts.order, order)
    require_memory(needed, f"Counting to order {order}", TOO_LARGE)
    buckets = offsets(counts.counts[1]).astype(np.int32)
    if not counts.options.marked:  # silent markers have slots, but no counts
        segments = (len(ids) - buckets[-1]) // 2
        buckets[1:] += np.r_[1, np.full(len(buckets) - 2, 2)].astype(np.int32) * segments
    given, spare = slots, None
    if slots is None:
        progress.report("Counting 1-grams", 0)
        spare = unsorted = np.empty((len(ids), 2), np.int32)
        in_spans(lambda a, b: _in_text_order(ids, unsorted, a, b), len(ids))
        slots = _step_left(ids, buckets, unsorted, np.empty_like(unsorted), progress)
        if not counts.options.marked:
            slots[: buckets[EOS + 1], NODE] = MISSING
    for n in range(counts.order + 1, order + 1):
        progress.report(f"Counting {n}-grams", (n - 1) / order)
        moved = _step_left(
            ids, buckets, slots, np.empty_like(slots) if spare is None else spare, progress
        )
        if n == order:
            del ids  # if the caller has let go of them too, the largest level gets their room
        counts = _with_next_order(counts, slots, moved)
        slots, spare = moved, None if slots is given else slots
    return counts, slots


def memory_to_count(positions: float, counted: int, order: int) -> float:
    """In bytes, if nearly all the longer n-grams are distinct."""
    return positions * (16 + sum(12 * min(n / 6, 1) for n in range(counted + 1, order + 1)))


def require_room(documents: Sequence[Document], options: TextOptions, order: int) -> None:
    """Refuse, before any work is done, text that could not be counted to this order."""
    size = sum(len(document.utf8) for document in documents)
    if size < _SURELY_FITS:
        return
    step = -(-len(documents) // _SAMPLED_DOCUMENTS)
    middles = (memoryview(d.utf8)[len(d.utf8) // 2 :][:_SAMPLED_BYTES] for d in documents[::step])
    sample = b"\n\n".join(middles).decode(errors="ignore")
    tokens = size * len(Stream.from_text(sample, options)) / max(len(sample.encode()), 1)
    needed = size + tokens * _BYTES_PER_TOKEN + memory_to_count(tokens, 1, order)
    require_memory(
        needed, f"Counting {tokens / 1e6:,.0f} million tokens to order {order}", TOO_LARGE
    )


def _step_left(ids: Ints, buckets: Ints, slots: Ints, moved: Ints, progress: Progress) -> Ints:
    """Two threads share a region: one fills its buckets from the front, the other from the back.

    So they need not know each other's counts, and a single region needs no counting pass at all.
    """
    regions = spans(len(ids), _REGIONS)
    sizes = parallel_map(
        lambda span: _count_before(ids, slots[slice(*span)], np.zeros(len(buckets) - 1, np.int32)),
        regions[:-1],
    )
    edges = [*np.cumsum([buckets[:-1], *sizes], axis=0, dtype=np.int32), buckets[1:]]

    def fill(half: int) -> None:
        region, backward = divmod(half, 2)
        start, stop = regions[region]
        middle, cursors = (start + stop) // 2, edges[region + backward] - np.int32(backward)
        cuts = range(stop - 1, middle - 1, -1) if backward else range(start, middle)
        for at in range(0, len(cuts), _STRIDE):
            progress.check()
            _scatter(ids, slots, cuts[at], len(cuts[at : at + _STRIDE]), cuts.step, cursors, moved)

    halves = range(2 * len(regions))
    parallel_map(fill, halves) if len(spans(len(ids))) > 1 else list(map(fill, halves))
    return moved


def _with_next_order(counts: Counts, old: Ints, new: Ints) -> Counts:
    lowest = lowest_suffix(counts.order + 1)
    cuts = [_next_parent(old, start) for start, _ in spans(len(old))]
    parts = [(old[a:b], new[a:b], lowest) for a, b in pairwise([*cuts, len(old)])]
    bases = offsets(np.array(parallel_map(lambda part: _count_nodes(*part), parts)))
    suffix, count = np.empty(bases[-1], np.int32), np.empty(bases[-1], np.int32)
    first = np.zeros(counts.size(counts.order) + 1, np.int32)
    parallel_map(lambda k: _emit(*parts[k], bases[k], suffix, count, first), range(len(parts)))
    _accumulate(first)
    return replace(
        counts,
        suffixes=(*counts.suffixes, suffix),
        firsts=(*counts.firsts, first),
        counts=(*counts.counts, count),
    )


@kernel
def _in_text_order(ids: Ints, slots: Ints, start: int, stop: int) -> None:
    for at in range(start, stop):
        slots[at, POSITION], slots[at, NODE] = at + 1, ids[at]


@kernel
def _count_before(ids: Ints, slots: Ints, counts: Ints) -> Ints:
    for slot in range(len(slots)):
        counts[ids[slots[slot, POSITION] - 1]] += 1
    return counts


@kernel
def _scatter(
    ids: Ints, slots: Ints, first: int, count: int, step: int, cursors: Ints, moved: Ints
) -> None:
    # A batch's tokens are fetched before any is placed, so that their cache misses overlap.
    tokens = np.empty(512, np.uint32)
    for done in range(0, count, len(tokens)):
        start, size = first + step * done, min(len(tokens), count - done)
        for k in range(size):
            position = slots[np.uint32(start + step * k), POSITION]
            tokens[k] = ids[np.uint32((position or len(ids)) - 1)]  # 0 wraps round to the last
        for k in range(size):
            slot, to = np.uint32(start + step * k), np.uint32(cursors[tokens[k]])
            cursors[tokens[k]] += step
            moved[to, POSITION] = (slots[slot, POSITION] or len(ids)) - 1
            moved[to, NODE] = slots[slot, NODE]


@kernel
def _next_parent(old: Ints, slot: int) -> int:
    while 0 < slot < len(old) and old[slot, NODE] == old[slot - 1, NODE]:
        slot += 1
    return slot


@kernel
def _count_nodes(old: Ints, new: Ints, lowest: int) -> int:
    nodes = int(len(old) > 0 and old[0, NODE] >= 0 and new[0, NODE] >= lowest)
    for slot in range(len(old) - 1):
        parent, suffix = old[slot + 1, NODE], new[slot + 1, NODE]
        differs = (parent != old[slot, NODE]) | (suffix != new[slot, NODE])
        nodes += differs & (parent >= 0) & (suffix >= lowest)
    return nodes


@kernel
def _emit(
    old: Ints, new: Ints, lowest: int, base: int, suffixes: Ints, counts: Ints, fanout: Ints
) -> None:
    """Make a node of each run of equal (parent, suffix), and put it in place of the suffix."""
    node, last_parent, last_suffix, count, children = base - 1, MISSING, MISSING, 0, 0
    for slot in range(len(old)):
        parent, suffix = old[slot, NODE], new[slot, NODE]
        if (parent < 0) | (suffix < lowest):
            new[slot, NODE] = MISSING
            continue
        fresh = (parent != last_parent) | (suffix != last_suffix)
        node += fresh
        count = count * (not fresh) + 1
        children = children * (parent == last_parent) + fresh
        suffixes[np.uint32(node)], counts[np.uint32(node)] = suffix, count
        fanout[np.uint32(parent + 1)] = children
        new[slot, NODE], last_parent, last_suffix = node, parent, suffix


@kernel
def _accumulate(values: Ints) -> None:
    total = 0
    for at in range(len(values)):
        total += values[at]
        values[at] = total
