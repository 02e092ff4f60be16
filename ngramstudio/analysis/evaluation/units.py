"""The blocks, documents or works that a split keeps whole."""

import heapq
from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints, distinct, offsets, ranges, run_numbers
from ngramstudio.base.lazy import lazy
from ngramstudio.corpus import Stream

LONGEST_BLOCK = 1000  # positions
_FEWEST_BLOCKS = 100  # where the text is too short for that many long ones
_LONGEST_DRAWN = 2  # times the share that is held out
_LONGEST_DEALT = 1.5  # times a fold's share


@dataclass(frozen=True, eq=False, repr=False)
class Units:
    """Parts of a text in a seeded random order, of which every start keeps the groups' mix."""

    stream: Stream
    bounds: Ints  # the first position of each piece of text, then the number of positions
    owners: Ints  # per piece, its unit; only a work has several pieces
    groups: Ints
    order: Ints

    @classmethod
    def of(cls, stream: Stream, unit: str, seed: int) -> Self:
        if unit == "blocks":
            bounds = _block_bounds(stream)
            owners = np.arange(len(bounds) - 1)
            groups = np.zeros(len(owners), int)
        else:
            bounds, owners, groups = _documents(stream, joined=unit == "works")
        random, sizes = np.random.default_rng(seed), np.bincount(groups)
        ranks = np.empty(len(groups))
        ranks[np.lexsort((random.random(len(groups)), groups))] = ranges(0 * sizes, sizes)
        order = np.lexsort((random.random(len(groups)), (ranks + 0.5) / sizes[groups]))
        return cls(stream, bounds, owners, groups, order)

    def __len__(self) -> int:
        return len(self.order)

    def draw(self, share: float, among: Flags | None = None) -> Flags:
        """This share of the text, and at least one unit unless it is 0. One is always left."""
        free = self.order if among is None else self.order[among[self.order]]
        drawn = self._first(share, free)[: len(free) - 1] if share else free[:0]
        return np.isin(np.arange(len(self)), drawn)

    def _first(self, share: float, free: Ints) -> Ints:
        return free[: max(round(share * len(self)), 1)]

    def deal(self, folds: int) -> list[Flags]:
        """Per fold, its units. Each group is spread over the folds."""
        by_group = self.order[np.argsort(self.groups[self.order], kind="stable")]
        dealt = np.empty(len(self), int)
        dealt[by_group] = self._turns(by_group, folds)
        return [dealt == fold for fold in range(folds)]

    def _turns(self, units: Ints, folds: int) -> Ints:
        return np.arange(len(units)) % folds

    def take(self, chosen: Flags) -> Stream:
        """Neighbouring blocks stay joined."""
        if chosen.all():
            return self.stream
        changes = np.diff(chosen[self.owners], prepend=False, append=False)
        edges = self.bounds[np.flatnonzero(changes)]
        return self.stream.take(edges[::2], edges[1::2])


class Works(Units):
    """Works differ widely in length, so they are drawn and dealt by that and not by number."""

    @lazy
    def shares(self) -> Floats:
        """Of the text, per work."""
        return np.bincount(self.owners, np.diff(self.bounds)) / len(self.stream)

    def can_draw(self, share: float) -> bool:
        """Whether most of the text is in works that are short enough to be drawn."""
        return bool(self.shares[self.shares <= _LONGEST_DRAWN * share].sum() >= 0.5)

    def can_deal(self, folds: int) -> bool:
        """Whether no work would make its fold far larger than the others."""
        return bool(self.shares.max() <= _LONGEST_DEALT / folds)

    def _first(self, share: float, free: Ints) -> Ints:
        """As many of the short ones as come nearest to the share."""
        shares = self.shares[free]
        short = free[shares <= max(_LONGEST_DRAWN * share, shares.min())]
        errors = np.abs(np.log(np.cumsum(self.shares[short]) / share))
        return short[: errors.argmin() + 1]

    def _turns(self, units: Ints, folds: int) -> Ints:
        """Each goes to the fold that has the least text so far."""
        sizes, turns = [(0.0, fold) for fold in range(folds)], []
        for share in self.shares[units].tolist():
            size, fold = sizes[0]
            heapq.heapreplace(sizes, (size + share, fold))
            turns.append(fold)
        return np.array(turns)


def _documents(stream: Stream, joined: bool) -> tuple[Ints, Ints, Ints]:
    """Their bounds, the unit of each, and each unit's group. A work's parts may be `joined`."""
    numbers, firsts = np.unique(stream.segment_documents, return_index=True)
    documents = (stream.tokens.documents[n] for n in numbers.tolist())
    keys = [(d.group, d.work if joined and d.work else n) for n, d in enumerate(documents)]
    units = {key: unit for unit, key in enumerate(dict.fromkeys(keys))}
    groups = np.unique(np.array([group for group, _ in units], object), return_inverse=True)[1]
    return np.r_[stream.bounds[firsts], len(stream)], np.array([units[key] for key in keys]), groups


def _block_bounds(stream: Stream) -> Ints:
    """Blocks end with a sentence, unless sentences are very long or very few."""
    size = min(max(len(stream) // _FEWEST_BLOCKS, 1), LONGEST_BLOCK)
    whole = stream.options.marked and stream.segment_count > 2
    longest = LONGEST_BLOCK if whole else size
    pieces = np.maximum((np.diff(stream.bounds) - 2) // longest, 1)
    steps = ranges(0 * pieces, pieces).astype(np.int64)
    cuts = stream.bounds[run_numbers(offsets(pieces))] + steps * longest + (steps > 0)
    cuts = np.r_[cuts, len(stream)]
    return distinct(np.r_[cuts[cuts.searchsorted(np.arange(0, len(stream), size))], len(stream)])
