"""Array operations that numpy lacks, or does only while holding the interpreter lock."""

import hashlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ngramstudio.base.mapped import zeros_beside
from ngramstudio.base.parallel import kernel

# The names tell the reader the kind; the width varies with the job.
Ints = NDArray[Any]
Floats = NDArray[Any]
Flags = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
_BLOCK = 1 << 20
_SUMMED = 1 << 9  # words of eight bytes in each partial sum


def offsets(lengths: Ints) -> Ints:
    """Where each run starts when runs of these lengths lie end to end, and where the last ends."""
    result = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=result[1:])
    return result


def ranges(starts: Ints, stops: Ints) -> Ints:
    """All of range(start, stop) for each pair, end to end."""
    bounds = offsets(stops - starts)
    return _fill_runs(starts.astype(np.int32), bounds, 1, np.empty(bounds[-1], np.int32))


def run_numbers(bounds: Ints) -> Ints:
    """For each element, the number of its run: [0, 2, 2, 3] gives [0, 0, 2]."""
    numbers = np.arange(len(bounds) - 1, dtype=np.int32)
    return _fill_runs(numbers, bounds.astype(np.int64), 0, np.empty(bounds[-1], np.int32))


def run_sums(values: Floats, bounds: Ints) -> Floats:
    """The sum of values[bounds[i]:bounds[i + 1]] for each i; runs may be empty."""
    values, bounds = np.asarray(values, np.float64), np.asarray(bounds, np.int64)
    return _run_sums(values, bounds, np.empty(len(bounds) - 1))


def distinct(values: Ints) -> Ints:
    """Sorted distinct values; several times faster than `np.unique`."""
    ordered = np.sort(values)
    return ordered[np.r_[True, ordered[1:] != ordered[:-1]]] if len(ordered) else ordered


def inverse(order: Ints) -> Ints:
    """Each number's place in this permutation."""
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    return places


def find_sorted(keys: Ints, wanted: Ints) -> Ints:
    """Each wanted value's place among the rising keys, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    at = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[at] == wanted, at, -1)


def places_of(flags: Flags, beside: Ints) -> Ints:
    """`np.flatnonzero` as 32-bit numbers, in room that is like that of `beside`."""
    places = zeros_beside(beside, np.count_nonzero(flags), np.int32)
    filled = 0
    for at in range(0, len(flags), _BLOCK):
        found = np.flatnonzero(flags[at : at + _BLOCK])
        np.add(found, at, out=places[filled : filled + len(found)], casting="unsafe")
        filled += len(found)
    return places


def tally(values: Ints, size: int) -> Ints:
    """How often each of range(size) occurs. Larger values count as the last."""
    if values.itemsize > 4:
        values = np.minimum(values, size - 1)
    return _tally(np.asarray(values, np.int32), np.zeros(size, np.int64))


def largest(values: Floats | Ints, count: int) -> Ints:
    """Indices of the `count` largest values, largest first; ties keep their order."""
    if count >= len(values):
        return np.argsort(-values, kind="stable")
    # A sample's threshold is at most the true one, and leaves few candidates.
    sample = values[:: max(1, min(64, len(values) // (2 * count)))]
    threshold = np.partition(sample, -count)[-count]
    above = np.flatnonzero(values > threshold)
    if len(above) < count:
        above = np.r_[above, np.flatnonzero(values == threshold)[:count]]
    return above[np.argsort(-values[above], kind="stable")[:count]]


def checksum(array: Ints) -> str:
    """Sums of blocks catch damage at memory speed; a real hash would cost as much as counting."""
    data = array.reshape(-1).view(np.uint8)
    whole = len(data) - len(data) % (8 * _SUMMED)
    sums = data[:whole].view(np.uint64).reshape(-1, _SUMMED).sum(axis=1)
    described = f"{array.dtype}{array.shape}".encode()
    return hashlib.sha256(described + sums.tobytes() + data[whole:].tobytes()).hexdigest()


@kernel
def _fill_runs(starts: Ints, bounds: Ints, step: int, out: Ints) -> Ints:
    for run in range(len(starts)):
        value = starts[run]
        for at in range(bounds[run], bounds[run + 1]):
            out[at] = value
            value += step
    return out


@kernel
def _run_sums(values: Floats, bounds: Ints, out: Floats) -> Floats:
    for run in range(len(out)):
        total = 0.0
        for at in range(bounds[run], bounds[run + 1]):
            total += values[at]
        out[run] = total
    return out


@kernel
def _tally(values: Ints, out: Ints) -> Ints:
    last = len(out) - 1
    for value in values:
        out[min(value, last)] += 1
    return out
