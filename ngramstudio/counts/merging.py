"""Merging the tries and sorted positions of shards, an order at a time.

Numbering a shard's n-grams anew keeps their order. So the children of a range of parents are one
slice of each shard, and files are read and written front to back.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ngramstudio.base.ahead import ahead
from ngramstudio.base.array_folder import ArrayFolder
from ngramstudio.base.arrays import Ints, distinct, offsets
from ngramstudio.base.parallel import THREADS, kernel, parallel_map
from ngramstudio.base.progress import Progress
from ngramstudio.corpus.vocabulary import MISSING

# A key is a parent within its block, a suffix and a shard, from the highest bits down.
_SHARD_BITS, _PARENT_SHIFT = 10, 41
LAST_SHARD = (1 << _SHARD_BITS) - 1
_AT_ONCE = min(THREADS, 8)  # blocks
_SIZE, _SOURCE, _CHILD = range(3)


class _ShardLevel(NamedTuple):
    """One order's nodes in all shards, end to end, with the children that they have there."""

    numbers: Ints  # per node, its number in the merged trie
    counts: Ints
    starts: Ints  # of its occurrences among the shards' positions
    firsts: Ints
    child_suffixes: Ints
    child_counts: Ints
    child_numbers: Ints  # these two are filled by the merge; they are empty at the highest order
    child_starts: Ints


class _Block(NamedTuple):
    """A row for each n-gram in each shard, and one for the occurrences that end with the parent."""

    keys: Ints  # sorted
    rows: Ints  # shard by shard
    cursors: Ints  # each shard's first row
    nodes: int


def merge_order(
    folder: ArrayFolder, n: int, order: int, length: int, block_size: int, progress: Progress
) -> None:
    """Make order n, and put in place the positions that no longer n-gram starts at."""
    children = folder.length(f"shard-counts-{n}")
    level = _ShardLevel(
        *(folder[f"shard-{kind}-{n - 1}"] for kind in ("numbers", "counts", "starts", "firsts")),
        *(folder[f"shard-{kind}-{n}"] for kind in ("suffixes", "counts")),
        *(
            folder.writable(f"shard-{kind}-{n}", children) if n < order else np.empty(0, np.int32)
            for kind in ("numbers", "starts")
        ),
    )
    slots = folder[f"slots-{n - 1}"]  # where each parent's occurrences start in "positions"
    positions = folder["shard-positions"], folder.writable("positions", length)
    by_rows = slots.searchsorted(np.arange(0, length, block_size, dtype=np.int32))
    cuts = distinct(np.r_[by_rows, 0 : len(slots) : block_size, len(slots)]).astype(np.int32)
    shards = pairwise(offsets(np.array([sizes[n - 1] for sizes in folder.state["shards"]])))
    edges = np.array([a + level.numbers[a:b].searchsorted(cuts) for a, b in shards]).T.copy()

    def gather(block: int) -> _Block:
        keys, rows, cursors = _gather(level, edges[block], edges[block + 1], cuts[block])
        keys.sort()
        return _Block(keys, rows, cursors, _count_nodes(keys))

    def emit(job: tuple[int, _Block, int]) -> tuple[Ints, Ints, Ints, Ints]:
        number, block, base = job
        parents = slots[cuts[number] : cuts[number + 1]]
        return _emit(block, parents, base, level.child_numbers, n == order, *positions)

    folder.append(f"firsts-{n - 1}", np.zeros(1))
    names = [f"firsts-{n - 1}", f"suffixes-{n}", f"counts-{n}", f"slots-{n}"][
        : 4 if n < order else 3
    ]
    for name in names:
        folder.append(name, np.empty(0))
    rounds = [range(len(cuts) - 1)[at : at + _AT_ONCE] for at in range(0, len(cuts) - 1, _AT_ONCE)]
    for numbers, blocks in ahead((each, parallel_map(gather, each)) for each in rounds):
        progress.report(f"Merging {n}-grams", numbers.start / len(cuts))
        bases = folder.length(f"counts-{n}") + offsets(np.array([each.nodes for each in blocks]))
        for made in parallel_map(emit, zip(numbers, blocks, bases.tolist(), strict=False)):
            for name, values in zip(names, made, strict=False):
                folder.append(name, values)


@kernel
def _gather(level: _ShardLevel, lows: Ints, highs: Ints, lowest: int) -> tuple[Ints, Ints, Ints]:
    """The keys, rows and cursors of the parents from `lowest` on, which each shard has here."""
    numbers, counts, starts, firsts, suffixes, child_counts, _, child_starts = level
    room = 0
    for shard in range(len(lows)):
        room += highs[shard] - lows[shard] + firsts[highs[shard]] - firsts[lows[shard]]
    keys, rows = np.empty(room, np.int64), np.empty((room, 3), np.int32)
    cursors, row = np.empty(len(lows), np.int64), 0
    for shard in range(len(lows)):
        cursors[shard] = row
        for parent in range(lows[shard], highs[shard]):
            key = np.int64(numbers[parent] - lowest) << _PARENT_SHIFT | shard
            ending, source = counts[parent] + 0, starts[parent] + 0
            for child in range(firsts[parent], firsts[parent + 1]):
                ending -= child_counts[child]
            if ending:
                keys[row], rows[row, _SIZE], rows[row, _SOURCE] = key, ending, source
                row, source = row + 1, source + ending
            for child in range(firsts[parent], firsts[parent + 1]):
                keys[row] = key | np.int64(numbers[np.uint32(suffixes[child])] + 1) << _SHARD_BITS
                rows[row, _SIZE], rows[row, _SOURCE] = child_counts[child], source
                rows[row, _CHILD] = child
                if len(child_starts):
                    child_starts[child] = source
                row, source = row + 1, source + child_counts[child]
    return keys[:row], rows, cursors


@kernel
def _suffix(key: int) -> int:
    return ((key & (1 << _PARENT_SHIFT) - 1) >> _SHARD_BITS) - 1


@kernel
def _count_nodes(keys: Ints) -> int:
    nodes, last = 0, -1
    for key in keys:
        nodes += (key >> _SHARD_BITS != last) & (_suffix(key) != MISSING)
        last = key >> _SHARD_BITS
    return nodes


@kernel
def _emit(
    block: _Block,
    parents: Ints,
    base: int,
    child_numbers: Ints,
    highest: bool,
    sources: Ints,
    positions: Ints,
) -> tuple[Ints, Ints, Ints, Ints]:
    """Where each parent's children end; and the suffixes, counts and slots of those."""
    keys, rows, cursors, nodes = block
    ends, suffixes = np.zeros(len(parents), np.int32), np.empty(nodes, np.int32)
    counts, slots = np.zeros(nodes, np.int32), np.empty(nodes, np.int32)
    node, last, slot = -1, -1, 0
    for key in keys:
        row, parent, suffix = cursors[key & LAST_SHARD], key >> _PARENT_SHIFT, _suffix(key)
        cursors[key & LAST_SHARD] += 1
        size, source = rows[row, _SIZE], rows[row, _SOURCE]
        if parent != last >> _PARENT_SHIFT:
            slot = parents[parent]
        if suffix != MISSING:
            if key >> _SHARD_BITS != last >> _SHARD_BITS:
                node += 1
                suffixes[node], slots[node] = suffix, slot
                ends[parent] += 1
            counts[node] += size
            if not highest:
                child_numbers[rows[row, _CHILD]] = base + node
        if highest or suffix == MISSING:
            for k in range(size):
                positions[np.uint32(slot + k)] = sources[np.uint32(source + k)]
        last, slot = key, slot + size
    for parent in range(len(ends)):
        base += ends[parent]
        ends[parent] = base
    return ends, suffixes, counts, slots
