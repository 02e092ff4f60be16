"""The n-grams of one order as a table that can be filtered and sorted, however long it is."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.exploration.patterns import Pattern, Slot
from ngramstudio.base.arrays import (
    Flags,
    Floats,
    Ints,
    distinct,
    largest,
    offsets,
    places_of,
    run_numbers,
)
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.mapped import zeros_beside
from ngramstudio.base.parallel import kernel
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import EOS, TextOptions, Vocabulary
from ngramstudio.corpus.collation import dictionary_ranks
from ngramstudio.corpus.spans import spread
from ngramstudio.corpus.stop_lists import listed_tokens
from ngramstudio.counts import Counts
from ngramstudio.models import Model

_BLOCK = 1 << 19
_COMMON = 1 << 12  # occurrences


Ngram = Annotated[tuple[str, ...], Column("N-gram", stretch=True)]
Occurrences = Annotated[int, Column("Count", "How often it occurs: r")]


class NgramCount(NamedTuple):
    ngram: Ngram
    occurrences: Occurrences


@dataclass(frozen=True, eq=False)
class FrequencyTable:
    counts: Counts
    order: int
    nodes: Ints  # one for each row

    @classmethod
    def of(
        cls,
        counts: Counts,
        order: int,
        pattern: Pattern | None = None,
        band: tuple[int, int] | None = None,
    ) -> Self:
        """A pattern shorter than the order may match anywhere. The band includes both ends."""
        values = counts.table(order).counts
        chosen = zeros_beside(values, len(values), np.bool_)
        np.greater_equal(values, max(band[0], 1) if band else 1, out=chosen)
        if band:
            chosen &= values <= band[1]
        if pattern:
            chosen &= reduce(operator.ior, (_matches(counts, order, slots) for slots in pattern))
        return cls(counts, order, places_of(chosen, values))

    def __len__(self) -> int:
        return len(self.nodes)

    def __getitem__(self, rows: slice | Ints | Flags) -> Self:
        return replace(self, nodes=self.nodes[rows])

    @property
    def occurrences(self) -> Ints:
        return spread(self.counts.counts[self.order], self.nodes)

    def ngrams(self) -> list[tuple[str, ...]]:
        ids = self.counts.ngrams(self.order, self.nodes)
        return list(map(self.counts.vocabulary.decode, ids.tolist()))

    def rows(self) -> list[NgramCount]:
        return list(map(NgramCount, self.ngrams(), self.occurrences.tolist()))

    def where(self, wanted: Flags) -> Self:
        """`wanted` has a value for each node of the order."""
        rows = places_of(spread(wanted, self.nodes), self.counts.counts[self.order])
        return replace(self, nodes=spread(self.nodes, rows))

    def without_markers(self) -> Self:
        return self.where(
            _matches(self.counts, self.order, [_real_words(self.counts)] * self.order)
        )

    def without(self, stop_words: str, rule: str = "any") -> Self:
        """Hide n-grams in which `any` word is listed, a word at the `edges`, or `all` the words."""
        if rule not in ("any", "edges", "all"):
            raise InputError(f"A stop list's rule is any, edges or all, not {rule!r}.")
        if not stop_words.strip():
            return self
        counts, order = self.counts, self.order
        listed = stop_flags(stop_words, counts.vocabulary, counts.options)
        if rule == "all":
            listed[: EOS + 1] = True
            return self.where(~_matches(counts, order, [listed] * order))
        free = [rule == "edges" and 0 < k < order - 1 for k in range(order)]
        return self.where(_matches(counts, order, [None if f else ~listed for f in free]))

    def folded(self) -> Self:
        """Without the n-grams that always have the same word before them, or the same after."""
        counts, order = self.counts, self.order
        if counts.order <= order:
            raise InputError(f"Folding needs counts of {order + 1}-grams. Choose a lower order.")
        free, real = np.ones(counts.size(order), np.bool_), _real_words(counts)
        blank: list[Slot] = [None] * order
        for parts, added in (
            (run_numbers(counts.firsts[order]), [*blank, real]),
            (counts.suffixes[order + 1], [real, *blank]),
        ):
            always = counts.counts[order][parts] == counts.counts[order + 1]
            free[parts[always & _matches(counts, order + 1, added)]] = False
        return self.where(free)

    def top(self, count: int) -> Self:
        return self[largest(self.occurrences, count)]

    def commonest_first(self) -> Self:
        """Ties keep their order. Nearly all counts are small, so one pass places nearly all."""
        counts = self.counts.counts[self.order]
        sizes = np.zeros(_COMMON + 1, np.int64)
        _count_up(counts, self.nodes, sizes)
        nodes = zeros_beside(counts, len(self), np.int32)
        _deal(counts, self.nodes, offsets(sizes[::-1])[-2::-1].copy(), nodes)
        common = nodes[: sizes[_COMMON]]
        common[:] = common[np.argsort(-counts[common], kind="stable")]
        return replace(self, nodes=nodes)

    def sorted_by(self, values: Ints | Floats, descending: bool = False) -> Self:
        """By one value for each row, to float32 precision for floats. Ties go by node."""
        if values.dtype.kind == "f":
            bits = np.nan_to_num(values.astype(np.float32), nan=-np.inf).view(np.int32)
            values = np.where(bits < 0, ~bits | np.int32(-(2**31)), bits)
        elif values.max(initial=0) >= 2**31:  # counts of the web; a key has room for 32 bits
            values = np.searchsorted(distinct(values), values)
        keys = values.astype(np.int64)
        if descending:
            np.invert(keys, out=keys)
        keys <<= 32
        keys |= self.nodes
        keys.sort()
        return replace(self, nodes=keys.astype(np.int32))

    def alphabetical_ranks(self) -> Ints:
        counts = self.counts
        ranks = last = dictionary_ranks(counts.vocabulary, counts.options)
        for n in range(2, self.order + 1):
            last = last[counts.suffixes[n]]
            keys = ranks[run_numbers(counts.firsts[n - 1])].astype(np.int64) << 32 | last
            ranks = np.empty(len(keys), np.int32)
            ranks[np.argsort(keys)] = np.arange(len(keys))
        return ranks[self.nodes]

    def probabilities(self, model: Model, progress: Progress = SILENT) -> Floats:
        """Per row: the probability of its last word after its other words."""
        values, words = np.empty(len(self)), self.counts.vocabulary
        for at in progress.each("Scoring n-grams", range(0, len(self), _BLOCK)):
            rows = self.counts.ngrams(self.order, self.nodes[at : at + _BLOCK])
            if model.vocabulary is not words:
                used, places = np.unique(rows, return_inverse=True)
                rows = model.vocabulary.encode(words.decode(used.tolist()))[places]
            values[at : at + _BLOCK] = model.score_ngrams(rows)
        return values


def stop_flags(stop_words: str, vocabulary: Vocabulary, options: TextOptions) -> Flags:
    """Per word id, whether it stands in this list, however it is typed there."""
    ids = vocabulary.encode(listed_tokens(stop_words, options))
    flags = np.zeros(len(vocabulary), np.bool_)
    flags[ids[ids >= 0]] = True
    return flags


def _real_words(counts: Counts) -> Flags:
    return np.arange(len(counts.vocabulary)) > EOS


def _matches(counts: Counts, order: int, pattern: Sequence[Slot]) -> Flags:
    if len(pattern) > order:
        return np.zeros(counts.size(order), np.bool_)
    found = np.ones(1, np.bool_)
    for n in range(1, order + 1):
        shorter, found = found, zeros_beside(counts.suffixes[n], counts.size(n), np.bool_)
        _inherit(shorter, counts.firsts[n - 1], found)
        if n > len(pattern):
            found |= spread(shorter, counts.suffixes[n])
        elif (fits := pattern[n - 1]) is not None:
            for k in range(2, n + 1):
                fits = spread(fits, counts.suffixes[k])
            found &= fits
    return found


@kernel
def _inherit(parents: Flags, firsts: Ints, children: Flags) -> None:
    for parent in range(len(parents)):
        for child in range(firsts[parent], firsts[parent + 1]):
            children[child] = parents[parent]


@kernel
def _count_up(counts: Ints, nodes: Ints, sizes: Ints) -> None:
    for node in nodes:
        sizes[min(counts[node], _COMMON)] += 1


@kernel
def _deal(counts: Ints, nodes: Ints, cursors: Ints, dealt: Ints) -> None:
    for node in nodes:
        pile = min(counts[node], _COMMON)
        dealt[cursors[pile]] = node
        cursors[pile] += 1
