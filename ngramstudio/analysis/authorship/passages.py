"""Stretches of text, and the choice of those that are scored and held out."""

from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Flags, Ints, offsets
from ngramstudio.base.lazy import lazy
from ngramstudio.corpus import EOS, Stream

NEVER = -1  # the fold of a passage that is not held out
MOST_FOLDS = 5
_ENOUGH_WORKS = 400  # to hold out; each further fold fits every model again
_SAMPLE = 4000  # passages; scoring more of the known text only costs time
_BLOCK = 20  # consecutive passages in the sample, so that long excerpts can be tested
# Every model scores the sample, so among many authors it must stop growing.
_WORDS_TIMES_AUTHORS, _FEWEST_WORDS = 26_000_000, 80_000


class Runs(NamedTuple):
    """Stretches of the corpus in rising order, as its token numbers, which every view shares."""

    firsts: Ints
    stops: Ints

    def where(self, chosen: Flags | Ints | slice) -> "Runs":
        return Runs(self.firsts[chosen], self.stops[chosen])

    def of(self, stream: Stream) -> Stream:
        """Their text in this view. Runs that touch are not cut apart."""
        joins = np.flatnonzero(self.firsts[1:] == self.stops[:-1])
        edges = np.delete(self.firsts, joins + 1), np.delete(self.stops, joins)
        return stream.take(*(positions(stream, tokens) for tokens in edges))

    def bounds(self, taken: Stream) -> Ints:
        """Where each run starts in the stream that `of` gave, and where the last one ends."""
        return np.r_[positions(taken, self.firsts), len(taken)]


def positions(stream: Stream, tokens: Ints) -> Ints:
    """The first position of the stream at or after each token of the corpus."""
    return np.searchsorted(stream.origin, tokens.astype(np.int32))


def token_counts(stream: Stream, starts: Ints, stops: Ints) -> Ints:
    """How many tokens each range of positions has, apart from the markers."""
    markers = np.column_stack([stream.bounds[:-1], stream.bounds[1:] - 1]).ravel()
    return stops - starts - (np.searchsorted(markers, stops) - np.searchsorted(markers, starts))


def only(stream: Stream, chosen: Flags) -> Stream:
    """Without the other tokens; what was apart is now adjacent."""
    at: Ints = np.flatnonzero(chosen | (stream.ids <= EOS))
    bounds = np.searchsorted(at, stream.bounds)
    return replace(stream, ids=stream.ids[at], origin=stream.origin[at], bounds=bounds)


@dataclass(frozen=True, eq=False, repr=False)
class KnownPassages:
    """The known text in pieces of about equal length, by author and work."""

    runs: Runs
    size: int  # words
    work: Ints
    author: Ints
    candidates: int = 0  # how many of the authors are not the background's

    def where(self, chosen: Flags | Ints) -> Self:
        picked = self.runs.where(chosen)
        return replace(self, runs=picked, work=self.work[chosen], author=self.author[chosen])

    @lazy
    def fold(self) -> Ints:
        """Per passage, the fold that holds it out: with its whole work, or half of an only work."""
        sizes = np.bincount(self.author)
        firsts = self.work[offsets(sizes)[:-1]]
        works = np.diff(firsts, append=self.work[-1] + 1)
        halves = (
            2 * (np.arange(len(self.author)) - offsets(sizes)[self.author]) // sizes[self.author]
        )
        wholes = (self.work - firsts[self.author]) % min(works.max(), MOST_FOLDS)
        fold = np.where(works[self.author] > 1, wholes, halves)
        needed = fold * self.candidates < _ENOUGH_WORKS
        return np.where((sizes[self.author] > 1) & needed, fold, NEVER)

    @property
    def folds(self) -> range:
        return range(self.fold.max() + 1)

    @lazy
    def sampled(self) -> Ints:
        """The passages that are scored: for each author, blocks spread evenly over the works."""
        owned = by_author(self.author)
        blocks = max(_SAMPLE // len(owned) // _BLOCK, 2)
        for author, own in enumerate(owned):
            if len(own) > blocks * _BLOCK:
                starts = np.linspace(0, len(own) - _BLOCK, blocks).astype(int)
                owned[author] = own[np.add.outer(starts, np.arange(_BLOCK)).ravel()]
        room = max(_WORDS_TIMES_AUTHORS // len(owned), _FEWEST_WORDS)
        chosen = []
        for group in owned[: self.candidates], owned[self.candidates :]:
            chosen += group[:: max(ceil(sum(map(len, group)) * self.size / room), 1)]
        return np.concatenate(chosen)

    @lazy
    def sample(self) -> Self:
        return self.where(self.sampled)


def by_author(authors: Ints) -> list[Ints]:
    """For each author, the places of their items. `authors` rises."""
    return np.split(np.arange(len(authors)), offsets(np.bincount(authors))[1:-1])
