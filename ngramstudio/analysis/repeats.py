"""Finding runs of word ids that occur again, in the same text or in another.

Windows of ids are entered in a hash table by position, and a match is always compared in full.
"""

import numpy as np

from ngramstudio.base.arrays import Ints
from ngramstudio.base.parallel import kernel
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus.vocabulary import BOS, EOS, MISSING

_STEP = 1 << 21  # positions between reports of progress
_BASE = 0x2545F4914F6CDD1D
_STAGE = "Looking for repeated passages"


def repeats_within(ids: Ints, width: int, progress: Progress = SILENT) -> Ints:
    """Rows of (original's start, copy's start, copy's stop), found as LZ77 finds them.

    A copy has at least `width` positions, or half as many if it is a whole sentence.
    """
    table = _table(len(ids))
    found = np.empty((len(ids) // (width // 2) + 1, 3), np.int32)
    at = count = 0
    while at < len(ids):
        progress.report(_STAGE, at / len(ids))
        at, count = _follow(ids, at, min(at + _STEP, len(ids)), width, table, found, count)
    return found[:count]


def first_places(ids: Ints, source: Ints, width: int, progress: Progress = SILENT) -> Ints:
    """Per window of `width` ids, the first place at which `source` has it, or MISSING.

    The source is read once and nothing of it is kept, so it should be the longer text.
    """
    table = _table(2 * len(ids))  # the emptier it is, the sooner a search for a stranger ends
    firsts = np.empty(max(len(ids) - width + 1, 0), np.int32)
    _enter(ids, width, table, firsts)
    places = np.full(len(firsts), MISSING, np.int32)
    for start in range(0, len(source) - width + 1, _STEP):
        progress.report(_STAGE, start / len(source))
        _search(ids, source[start : start + _STEP + width - 1], start, width, table, places)
    return places[firsts]


def shared_passages(places: Ints, width: int) -> tuple[Ints, Ints]:
    """The starts and stops of the runs that the found windows of `first_places` cover."""
    found = np.flatnonzero(places != MISSING)
    opens = np.diff(found, prepend=-width) >= width
    return found[opens], found[np.roll(opens, -1)] + width


def _table(windows: int) -> Ints:
    """Each slot holds a window's position + 1, or 0."""
    return np.zeros(2 << windows.bit_length(), np.int32)


@kernel
def _hash(ids: Ints, at: int, width: int) -> int:
    code = 0
    for k in range(width):
        code = (code + ids[np.uint32(at + k)]) * _BASE
    return code


@kernel
def _home(code: int, size: int) -> int:
    return ((code ^ code >> 32) * _BASE >> 32) & (size - 1)


@kernel
def _probe(table: Ints, slot: int, entered: Ints, ids: Ints, at: int, width: int) -> int:
    """From `slot` on, that of the window of `entered` that equals this one, or an empty one.

    Most first slots are empty, and callers that test for that themselves run much faster.
    """
    while table[slot]:
        start, same = table[slot] - 1, 0
        while same < width and entered[start + same] == ids[at + same]:
            same += 1
        if same == width:
            break
        slot = (slot + 1) & (len(table) - 1)
    return slot


@kernel
def _enter(ids: Ints, width: int, table: Ints, firsts: Ints) -> None:
    """Note for each window the first one that equals it."""
    for at in range(len(firsts)):
        slot = _probe(table, _home(_hash(ids, at, width), len(table)), ids, ids, at, width)
        if not table[slot]:
            table[slot] = at + 1
        firsts[at] = table[slot] - 1


@kernel
def _search(ids: Ints, source: Ints, offset: int, width: int, table: Ints, places: Ints) -> None:
    code, oldest = _hash(source, 0, width - 1), 1
    for _ in range(width):
        oldest *= _BASE
    for at in range(len(source) - width + 1):
        code = (code + source[at + width - 1]) * _BASE
        slot = _home(code, len(table))
        if table[slot]:
            window = table[_probe(table, slot, ids, source, at, width)] - 1
            if window >= 0 and places[window] == MISSING:
                places[window] = offset + at
        code -= source[at] * oldest


@kernel
def _follow(
    ids: Ints, at: int, stop: int, width: int, table: Ints, found: Ints, count: int
) -> tuple[int, int]:
    """Look up each window among the earlier ones, and follow a match as far as it goes."""
    while at < stop:
        size = min(width, len(ids) - at)
        if ids[at] == BOS:
            for k in range(size - 1, width // 2 - 2, -1):
                size = k + 1 if ids[at + k] == EOS else size
        if size < width and (ids[at] != BOS or size < width // 2):
            at += 1
            continue
        slot = _home(_hash(ids, at, size), len(table))
        if table[slot]:
            slot = _probe(table, slot, ids, ids, at, size)
        if not table[slot]:
            table[slot] = at + 1
            at += 1
            continue
        original, length = table[slot] - 1, size
        while at + length < len(ids) and ids[original + length] == ids[at + length]:
            length += 1
        if ids[at + length - 1] == BOS:  # the next sentence may be a repeat in its own right
            length -= 1
        found[count, 0], found[count, 1], found[count, 2] = original, at, at + length
        at, count = at + length, count + 1
    return at, count
