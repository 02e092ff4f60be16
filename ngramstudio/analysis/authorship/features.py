"""The commonest n-grams of a stream, counted passage by passage."""

from itertools import pairwise

import numpy as np

from ngramstudio.analysis.authorship.models import training_text
from ngramstudio.analysis.authorship.passages import KnownPassages, Runs, positions, token_counts
from ngramstudio.base.arrays import Floats, Ints, largest, offsets
from ngramstudio.base.parallel import THREADS, in_spans, kernel, parallel_map
from ngramstudio.corpus import EOS, Stream
from ngramstudio.counts import NgramIndex

MOST_FEATURES = 12_000
USUAL_TIMES = 2.0  # an n-gram counts once, and up to this many times its usual number, in a passage
_SURVEYED = 200_000  # words, among which the commonest are found


class CommonNgrams:
    """Features are numbered from 1, shortest first. Every part of a feature is a feature too."""

    def __init__(self, stream: Stream, known: KnownPassages, order: int) -> None:
        step = len(known.work) * known.size // _SURVEYED + 1
        survey = training_text(stream, known.where(np.arange(0, len(known.work), step)))
        index = NgramIndex.build(survey, order)
        counts = np.concatenate(index.counts[1 : order + 1])
        least = max(counts[largest(counts, MOST_FEATURES)[-1]], 1)
        nodes = [np.flatnonzero(index.counts[n] > least) for n in range(1, order + 1)]
        self.stream = stream
        self.order = order
        self.firsts = offsets(np.array([1, *map(len, nodes)]))  # per order, its first feature
        self.rates = np.r_[0, counts[counts > least] / survey.word_count].astype(np.float32)
        self.shorter, following = self._automaton(index, nodes)
        self.longest = np.empty(len(stream), np.int16)  # per position, the feature that ends there
        in_spans(
            lambda a, b: _follow(stream.ids, following, a, b, order, self.longest), len(stream)
        )

    def __len__(self) -> int:
        return len(self.rates)

    def tokens(self, runs: Runs) -> Ints:
        """How many each run has."""
        return token_counts(self.stream, *(positions(self.stream, edge) for edge in runs))

    def counts(self, runs: Runs, rows: Ints) -> Floats:
        """[row, feature]: the counts of each row's runs. A burst of one n-gram is cut short."""
        starts, stops = (positions(self.stream, edge) for edge in runs)
        counts = np.zeros((rows[-1] + 1, len(self)), np.float32)
        table = self.longest, self.shorter, self.rates * np.float32(USUAL_TIMES)

        def add(own_rows: Ints) -> None:
            mine = np.isin(rows, own_rows)
            _add_counts(*table, starts[mine], stops[mine], rows[mine], counts)

        parallel_map(add, np.array_split(np.arange(len(counts)), THREADS))
        return counts

    def occurrences(self, runs: Runs) -> tuple[Ints, Floats]:
        """[order − 1, position] in touching runs: the feature that ends there, and its share."""
        bounds = positions(self.stream, np.r_[runs.firsts, runs.stops[-1]])
        found = np.zeros((self.order, bounds[-1] - bounds[0]), np.int16)
        feature = self.longest[bounds[0] : bounds[-1]]
        for n in range(self.order, 0, -1):
            fits = feature >= self.firsts[n]
            found[n - 1] = feature * fits
            feature = np.where(fits, self.shorter[feature], feature)
        shares = np.empty(found.shape, np.float32)
        for run, (start, stop) in enumerate(pairwise(bounds - bounds[0])):
            own, (counted,) = (
                found[:, start:stop],
                self.counts(runs.where(slice(run, run + 1)), np.zeros(1, int)),
            )
            shares[:, start:stop] = counted[own] / np.bincount(own.ravel(), minlength=1)[own]
        return found, shares

    def _automaton(self, index: NgramIndex, nodes: list[Ints]) -> tuple[Ints, Ints]:
        """Per feature: itself without its first token, and the longest feature after each token."""
        shorter = np.zeros(len(self), np.int16)
        following = np.zeros((len(self), len(index.vocabulary)), np.int16)
        below = np.zeros(1, int)
        for n, own in enumerate(nodes, 1):
            features = np.arange(self.firsts[n], self.firsts[n + 1])
            parents, suffixes = (
                self.firsts[n - 1] + np.searchsorted(below, related)
                for related in (index.parents(n, own), index.suffixes[n][own] * (n > 1))
            )
            following[parents, index.last_words(n, own)] = features
            shorter[features] = suffixes
            following[features] = following[suffixes]
            below = own
        following[:, : EOS + 1] = 0
        return shorter, following


@kernel
def _follow(ids: Ints, following: Ints, start: int, stop: int, order: int, longest: Ints) -> None:
    feature = 0
    for at in range(max(start - order, 0), stop):
        feature = following[feature, ids[at]]
        if at >= start:
            longest[at] = feature


@kernel
def _add_counts(
    longest: Ints, shorter: Ints, most: Floats, starts: Ints, stops: Ints, rows: Ints, out: Floats
) -> None:
    counts = np.zeros(len(shorter), np.int32)
    for run in range(len(starts)):
        counts[:] = 0
        for feature in longest[starts[run] : stops[run]]:
            counts[np.uint16(feature)] += 1
        for feature in range(len(shorter) - 1, 0, -1):
            counts[np.uint16(shorter[feature])] += counts[feature]
        counts[0] = 0
        row, length = out[rows[run]], np.float32(stops[run] - starts[run])
        for feature in range(len(counts)):
            row[feature] += min(np.float32(counts[feature]), np.float32(1) + most[feature] * length)
