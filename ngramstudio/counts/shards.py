"""Counting a stream of any length in bounded memory: a shard at a time, and then a merge.

Each shard is counted as a corpus in memory is, into a trie and sorted positions of its own.
"""

from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from ngramstudio.base.ahead import ahead
from ngramstudio.base.array_folder import ArrayFolder
from ngramstudio.base.arrays import Ints, offsets, tally
from ngramstudio.base.mapped import require_disk
from ngramstudio.base.places import make_private, place
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import Stream, TextOptions, Vocabulary
from ngramstudio.corpus.spans import spread
from ngramstudio.corpus.vocabulary import BOS, EOS, MISSING
from ngramstudio.counts.counts import Counts
from ngramstudio.counts.merging import LAST_SHARD, merge_order
from ngramstudio.counts.sorting import NODE, POSITION, count_up_to, unigram_counts
from ngramstudio.counts.trie import first_levels

SHARD = 1 << 23  # positions
_BLOCKS_IN_A_SHARD = 8  # when they are merged


class _Shard(NamedTuple):
    start: int
    stop: int
    words: Ints  # the id in the whole stream of each of its own
    trie: Counts
    positions: Ints


def count_on_disk(stream: Stream, order: int, progress: Progress) -> tuple[Counts, Ints]:
    """The counts and sorted positions of a long stream, in files that go when these do."""
    room = make_private(place("cache"))
    require_disk(room, disk_to_count(len(stream), order), f"Counting to order {order}")
    # The mappings outlast the files' names. Windows keeps both until the cache is cleared.
    parent = make_private(room / "indexes")
    with TemporaryDirectory(dir=parent, ignore_cleanup_errors=True) as path:
        folder = ArrayFolder(Path(path), "part")
        folder.append("counts-1", stream.frequencies)
        count_in_shards(folder, stream, order, SHARD, progress)
        return stored_counts(folder, stream, order), folder["positions"]


def disk_to_count(positions: float, order: int) -> float:
    """In bytes, at the fullest moment, for a large corpus of ordinary variety."""
    nodes = sum(min(n * n / 40, 0.9) for n in range(2, order + 1))  # for each position
    return positions * (8 + 16 * nodes)


def stored_counts(arrays: Any, stream: Stream, order: int) -> Counts:
    """What `count_in_shards` wrote, with "counts-1". `arrays` gives each by its name."""
    suffixes, firsts = first_levels(stream.vocabulary)
    suffixes += tuple(arrays[f"suffixes-{n}"] for n in range(2, order + 1))
    firsts += tuple(arrays[f"firsts-{n}"] for n in range(1, order))
    counts = [arrays[f"counts-{n}"] for n in range(1, order + 1)]
    root = np.array([len(stream)], np.int32)
    return Counts(stream.vocabulary, suffixes, firsts, stream.options, (root, *counts))


def count_in_shards(
    folder: ArrayFolder,
    stream: Stream,
    order: int,
    shard: int,
    progress: Progress,
) -> None:
    """Add "positions" and, from order 2 up, the trie's "suffixes-N", "firsts-N" and "counts-N"."""
    ids, marked, occurrences = stream.ids, stream.options.marked, stream.frequencies.copy()
    occurrences[[BOS, EOS]] = stream.segment_count  # silent ones have their positions too
    size = max(shard, len(ids) // LAST_SHARD + 1)
    cuts = pairwise([*range(folder.state.get("counted", 0), len(ids), size), len(ids)])
    settings = len(occurrences), marked, order, progress.quiet()
    for counted in ahead(_count(ids, start, stop, *settings) for start, stop in cuts):
        progress.report("Counting shards", counted.start / len(ids))
        _store(folder, counted)
    if "merged" not in folder.state:
        folder.append("slots-1", offsets(occurrences)[:-1])
        folder.commit(merged=1)
    for n in range(folder.state["merged"] + 1, order + 1):
        merge_order(folder, n, order, len(ids), max(size // _BLOCKS_IN_A_SHARD, 1), progress)
        spent = [f"shard-{kind}-{n - 1}" for kind in ("numbers", "counts", "starts", "firsts")]
        spent += [f"shard-suffixes-{n}", f"slots-{n - 1}"]
        if n == order:
            spent += [f"shard-counts-{n}", "shard-positions"]
        folder.commit(*spent, merged=n)


def _count(
    ids: Ints,
    start: int,
    stop: int,
    vocabulary_size: int,
    marked: bool,
    order: int,
    progress: Progress,
) -> _Shard:
    """Count the n-grams that start in this range."""
    piece = ids[start : stop + order - 1]
    present = tally(piece, vocabulary_size) > 0
    present[[BOS, EOS]] = True
    words = np.flatnonzero(present)
    # The shard has ids of its own, and one more, which ends it and is part of no n-gram.
    own = np.append(spread(np.cumsum(present, dtype=np.int32) - 1, piece), np.int32(len(words)))
    unnamed = Vocabulary.of_distinct([""] * (len(words) + 1))
    trie, slots = count_up_to(1, unigram_counts(own, unnamed, TextOptions()), own, None, progress)
    slots[-1, NODE] = MISSING
    if not marked:
        slots[: trie.counts[1][: EOS + 1].sum(), NODE] = MISSING
    trie, slots = count_up_to(order, trie, own, slots, progress)
    for n, nodes in enumerate(trie.walk(own[stop - start : -1], order), 1):
        np.subtract.at(trie.counts[n], nodes[nodes != MISSING], 1)  # the next shard counts these
    return _Shard(start, stop, words, trie, slots[:, POSITION])


def _store(folder: ArrayFolder, shard: _Shard) -> None:
    """After those before it. A node's number counts their nodes too."""
    start, stop, words, trie, positions = shard
    order = trie.order
    folder.append("shard-positions", positions[positions < stop - start] + np.int32(start))
    sizes = [1, len(words), *map(trie.size, range(2, order + 1))]
    before = [folder.length(f"shard-counts-{n}") for n in range(order + 1)]
    folder.append("shard-numbers-1", words)
    folder.append("shard-starts-1", start + offsets(trie.counts[1])[: len(words)])
    folder.append("shard-counts-1", trie.counts[1][:-1])
    for n in range(2, order + 1):
        firsts = trie.firsts[n - 1][1 if start else 0 : sizes[n - 1] + 1]
        folder.append(f"shard-firsts-{n - 1}", firsts + np.int32(before[n]))
        folder.append(f"shard-suffixes-{n}", trie.suffixes[n] + np.int32(before[n - 1]))
        folder.append(f"shard-counts-{n}", trie.counts[n])
    folder.commit(counted=stop, shards=[*folder.state.get("shards", ()), sizes])
