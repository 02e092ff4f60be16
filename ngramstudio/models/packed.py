"""A back-off model laid out so that scoring a token touches as little memory as it can.

Each n-gram is one record: its suffix and probability and, below the top order, its first child
and back-off weight. A few children are searched where they lie; more are found by a hash table.
This layout, with its hash function, is also that of a saved model's file.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from ngramstudio.base.arrays import Flags, Floats, Ints, offsets
from ngramstudio.base.errors import InputError
from ngramstudio.base.parallel import kernel
from ngramstudio.corpus.vocabulary import BOS, MISSING, UNK, Vocabulary
from ngramstudio.counts.trie import Trie, first_levels
from ngramstudio.models.tables import OrderTable

SUFFIX, PROBABILITY, FIRST, WEIGHT = range(4)
_WIDE, _NARROW = 4, 2  # cells in a record: below the top order, and at it
_FEW = 4  # children that need no hash table
_ROOM = 3  # slots for each n-gram in it
_BATCH = 256
u: Any = np.uint64  # numba checks a signed index for being negative, which takes time


class OutOfRange(InputError):
    """The model has a value that single precision cannot hold."""


class Packed(NamedTuple):
    cells: Ints  # the records of each order, and after each order a spare one to end its ranges
    slots: Ints  # by open addressing, n-grams numbered through all the orders; 0 is free
    bounds: Ints  # in that numbering, where each order starts, and where the last ends
    predictable: Flags

    @property
    def order(self) -> int:
        return len(self.bounds) - 1

    def records(self, order: int) -> Ints:
        """One row for each n-gram, and the spare one."""
        start, stop = self.bounds[order - 1 : order + 1].tolist()
        width = _NARROW if order == self.order else _WIDE
        return self.cells[_WIDE * start :][: width * (stop - start)].reshape(-1, width)

    def trie(self, vocabulary: Vocabulary) -> Trie:
        """The n-grams, without copying them."""
        suffixes, firsts = first_levels(vocabulary)
        suffixes += tuple(self.records(n)[:-1, SUFFIX] for n in range(2, self.order + 1))
        firsts += tuple(self.records(n)[:, FIRST] for n in range(1, self.order))
        return Trie(vocabulary, suffixes, firsts)

    def tables(self) -> tuple[OrderTable, ...]:
        """Their values, without copying them."""
        values = [self.records(n)[:-1].view(np.float32) for n in range(1, self.order + 1)]
        weights = [np.zeros(1, np.float32), *(each[:, WEIGHT] for each in values[:-1])]
        return tuple(map(OrderTable, (each[:, PROBABILITY] for each in values), weights))

    def in_bounds(self) -> bool:
        """Whether no number in it leads outside an array, or round the hash table for ever."""
        sizes = [1, *(np.diff(self.bounds) - 1).tolist()]
        for n in range(1, self.order + 1):
            records = self.records(n).view(np.uint32)
            largest = _column_maxima(records[:-1])
            if sizes[n] and largest[SUFFIX] >= sizes[n - 1]:
                return False
            if n < self.order and not largest[FIRST] <= records[-1, FIRST] == sizes[n + 1]:
                return False
        return not self.slots.all()


def _column_maxima(rows: Ints) -> Ints:
    """numpy is quick only along long rows, so many are taken as one."""
    width, whole = rows.shape[1], len(rows) // _BATCH * _BATCH
    partial = rows[:whole].reshape(-1, _BATCH * width).max(axis=0, initial=0)
    return np.r_[partial.reshape(-1, width), rows[whole:]].max(axis=0)


def layout(sizes: list[int]) -> tuple[Ints, int]:
    """For this many n-grams of each order: `Packed.bounds`, and the number of cells."""
    bounds = offsets(np.array(sizes) + 1)
    spare = _WIDE  # so that asking for the record after the last is harmless
    return bounds, int(_WIDE * bounds[-2] + _NARROW * (bounds[-1] - bounds[-2]) + spare)


def pack(trie: Trie, tables: Iterable[OrderTable], order: int, predictable: Flags) -> Packed:
    """From whole tables, each of which backs off to the one before."""
    bounds, cells = layout([trie.size(n) for n in range(1, order + 1)])
    families = (np.diff(first) for first in trie.firsts[1:order])
    hashed = sum(int(sizes.sum(where=sizes > _FEW)) for sizes in families)
    slots = np.zeros(_ROOM * hashed + 1, np.uint32)
    packed = Packed(np.zeros(cells, np.int32), slots, bounds, predictable)
    for n, table in enumerate(tables, 1):
        records = packed.records(n)[:-1]
        records[:, SUFFIX] = trie.suffixes[n]
        records[:, PROBABILITY] = _single(table.probability)
        if n > 1:
            parents = packed.records(n - 1)
            parents[:, FIRST] = trie.firsts[n - 1]
            parents[:-1, WEIGHT] = _single(table.weight)
            _hash_families(trie.firsts[n - 1], trie.suffixes[n], bounds[n - 1], slots)
    return packed


def _single(values: Floats) -> Ints:
    try:
        with np.errstate(over="raise", under="raise"):
            return values.astype(np.float32).view(np.int32)
    except FloatingPointError:
        raise OutOfRange("it has values below 1e-38 or above 1e38") from None


@intrinsic
def _prefetch(typing: Any, array: Any, index: Any) -> Any:
    """Start loading array[index] into the processor's cache, and do not wait for it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), ir.IntType(8).as_pointer())
        number = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, number, number, number])
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        builder.call(function, [address, number(0), number(3), number(1)])  # read, keep, data

    return types.void(array, index), generate


@kernel
def _home(eldest: int, suffix: int, slots: int) -> int:
    """The slot at which to start looking for the child with this suffix."""
    code = (eldest << 32 | suffix) * 0x2545F4914F6CDD1D
    code = (code ^ code >> 32) * 0x2545F4914F6CDD1D
    return (code >> 33 & 0x7FFFFFFF) * slots >> 31


@kernel
def _hash_families(first: Ints, suffixes: Ints, base: int, slots: Ints) -> None:
    for parent in range(len(first) - 1):
        low, high = first[parent], first[parent + 1]
        if high - low <= _FEW:
            continue
        for node in range(low, high):
            _prefetch(slots, _home(base + low, suffixes[node], len(slots)))
        for node in range(low, high):
            slot = _home(base + low, suffixes[node], len(slots))
            while slots[slot]:
                slot = slot + 1 if slot + 1 < len(slots) else 0
            slots[slot] = base + node


@kernel
def _probe(slots: Ints, slot: int, low: int, high: int) -> int:
    """The first slot from this one that is free, or holds a number in the range."""
    while True:
        held = slots[u(slot)]
        if (held == 0) | ((low <= held) & (held < high)):
            return slot
        slot = slot + 1 if slot + 1 < len(slots) else 0


@kernel
def probabilities(packed: Packed, marked: bool, ids: Ints, values: Floats) -> None:
    """Each word's probability after those before it; NaN where none is predicted.

    One order is done for a batch of positions before the next, in steps that each ask for the
    memory that the next will read. Lists of positions take the place of unpredictable branches.
    The steps are a fifth slower as kernels of their own.
    """
    cells, slots, bounds, predictable = packed
    floats, top = cells.view(np.float32), len(bounds) - 1
    work = np.empty((8, _BATCH + 1), np.int64)
    shorter, longer = work[0], work[1]  # [k + 1] is the node of the n-gram that ends at k
    live, few, many, lows, highs, homes = work[2], work[3], work[4], work[5], work[6], work[7]
    carried = np.full(top + 1, MISSING)  # per order, the node at the end of the last batch
    for start in range(0, len(ids), _BATCH):
        words, found = ids[start : start + _BATCH], values[start : start + _BATCH]
        width = _NARROW if top == 1 else _WIDE
        for k in range(len(words)):
            word = UNK if words[k] == MISSING else words[k]
            scored = predictable[u(word)]
            found[k] = floats[u(width * word + PROBABILITY)] if scored else np.nan
            shorter[k + 1] = word if scored | (marked & (word == BOS)) else MISSING
        for order in range(2, top + 1):
            shorter[0], carried[order] = carried[order], shorter[len(words)]
            base, width = bounds[order - 1], _NARROW if order == top else _WIDE
            parents, children = _WIDE * bounds[order - 2], _WIDE * base
            # Apply the weight of each context that is listed, and sort the searches by size.
            lives = fews = manys = 0
            for k in range(len(words)):
                longer[k + 1], live[u(lives)] = MISSING, k
                lives += (shorter[k] >= 0) & (found[k] == found[k])
            for i in range(lives):
                k = u(live[i])
                parent = parents + _WIDE * shorter[k]
                found[k] *= floats[u(parent + WEIGHT)]
                lows[k], highs[k] = cells[u(parent + FIRST)], cells[u(parent + _WIDE + FIRST)]
                size = (highs[k] - lows[k]) * (shorter[k + u(1)] >= 0)
                few[u(fews)] = many[u(manys)] = k
                fews += (size > 0) & (size <= _FEW)
                manys += size > _FEW
            # Ask for the slots and the small families.
            for i in range(manys):
                k = u(many[i])
                homes[k] = _home(base + lows[k], shorter[k + u(1)], len(slots))
                _prefetch(slots, homes[k])
            for i in range(fews):
                k = u(few[i])
                _prefetch(cells, children + width * lows[k])
                _prefetch(cells, children + width * highs[k] + FIRST)
            # Find a candidate in the hash table, and ask for its record.
            lives = 0
            for i in range(manys):
                k = u(many[i])
                homes[k] = _probe(slots, homes[k], base + lows[k], base + highs[k])
                node = max(slots[u(homes[k])] - base, 0)
                _prefetch(cells, children + width * node)
                _prefetch(cells, children + width * node + _WIDE + FIRST)
                live[u(lives)] = k
                lives += slots[u(homes[k])] != 0
            # Where the n-gram is listed, its probability takes the place of the backed-off one.
            for i in range(fews):
                k = u(few[i])
                node, last, wanted = lows[k], highs[k] - 1, shorter[k + u(1)]
                for step in range(_FEW - 1):
                    node += cells[u(children + width * min(lows[k] + step, last))] < wanted
                node = min(node, last)
                record = children + width * node
                hit = cells[u(record + SUFFIX)] == wanted
                listed, backed_off = floats[u(record + PROBABILITY)], found[k]
                longer[k + u(1)] = node if hit else MISSING
                found[k] = listed if hit else backed_off
            for i in range(lives):
                k = u(live[i])
                slot = homes[k]
                while slots[u(slot)]:
                    node = slots[u(slot)] - base
                    record = children + width * node
                    if cells[u(record + SUFFIX)] == shorter[k + u(1)]:
                        longer[k + u(1)], found[k] = node, floats[u(record + PROBABILITY)]
                        break
                    slot = _probe(slots, (slot + 1) % len(slots), base + lows[k], base + highs[k])
            shorter, longer = longer, shorter
