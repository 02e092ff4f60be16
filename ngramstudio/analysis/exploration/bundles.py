"""Lexical bundles: n-grams that pass a rate and a range, maybe within groups and within clauses."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ngramstudio.analysis.exploration.dispersion import Spread, document_counts
from ngramstudio.base.arrays import Flags, Ints, run_numbers, tally
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import lazy, remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import EOS, Stream, Tokens
from ngramstudio.corpus.normalising import is_word
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import Corpus
from ngramstudio.models.explanation import Places

_JOINERS = frozenset("-‐‑'’")  # with no space around them, these are part of a word


@dataclass(frozen=True, eq=False, repr=False)
class GroupRanges:
    """In how many documents of each group each n-gram of one order occurs."""

    spread: Spread
    counts: Any  # a sparse matrix, [node, group]
    matrix: Any  # of the ranges, with the same cells in the same order

    @classmethod
    def of(cls, spread: Spread, progress: Progress = SILENT) -> Self:
        """For the n-grams and the groups of this spread."""
        progress.report("Measuring range by group")
        counts = document_counts(spread.index, spread.order)
        by_group = ((each @ spread.members).sorted_indices() for each in (counts, counts.sign()))
        return cls(spread, *by_group)

    def by_name(self, nodes: Ints) -> list[dict[str, int]]:
        """Per node, each group's range."""
        rows = self.matrix[nodes].toarray().tolist()
        return [dict(zip(self.spread.groups, row, strict=True)) for row in rows]


@dataclass(frozen=True)
class GroupBundles:
    """Cut-offs that apply within each group, as studies of registers have them."""

    ranges: GroupRanges
    least_rate: float
    least_range: int

    @lazy
    def passed(self) -> Ints:
        """Per node, the number of groups within which it meets both."""
        spread, counts = self.ranges.spread, self.ranges.counts
        passing = reaches(counts.data, spread.group_sizes[counts.indices], self.least_rate)
        passing &= self.ranges.matrix.data >= self.least_range
        return tally(run_numbers(counts.indptr)[passing], counts.shape[0])


def reaches(occurrences: Ints, words: Ints | int, least_rate: float) -> Flags:
    """Whether each count is at least so many in a million words."""
    return occurrences * 1e6 >= least_rate * words


@remembered
def cut_at_punctuation(corpus: Corpus, progress: Progress = SILENT) -> Corpus:
    """The same words, in which every stretch between two marks is a segment of its own."""
    progress.report("Finding the punctuation")
    stream = corpus.stream()
    if stream.options.tokeniser.by_character:
        raise InputError("Only n-grams of words can stop at punctuation. Count words.")
    clauses = _clauses(stream.tokens)[stream.origin]
    inside = (stream.ids > EOS) & (clauses != MISSING)
    goes_on = inside[:-1] & inside[1:] & (clauses[:-1] == clauses[1:])
    starts = np.flatnonzero(inside & ~np.r_[False, goes_on])
    stops = np.flatnonzero(inside & ~np.r_[goes_on, False]) + 1
    return Corpus(stream.take(starts, stops), documents=corpus.documents)


def unbroken_places(stream: Stream, found: Ints, length: int) -> Places:
    """Of the n-grams of this length that start at these positions, those without punctuation."""
    clauses = _clauses(stream.tokens)
    first, last = clauses[stream.origin[[found, found + length - 1]]]
    starts = found[(first == last) & (first != MISSING)]
    return stream, starts, starts + (length - 1)


@remembered
def _clauses(tokens: Tokens) -> Ints:
    """Per token, a number that rises at every mark. A mark itself has MISSING."""
    forms, ids = tokens.forms, tokens.ids
    marks = np.array([not is_word(form) for form in forms])[ids]
    joiners = np.flatnonzero(np.array([form in _JOINERS for form in forms])[ids][1:-1]) + 1
    touching = tokens.ends(joiners - 1) == tokens.starts[joiners]
    touching &= tokens.ends(joiners) == tokens.starts[joiners + 1]
    marks[joiners[touching & ~marks[joiners - 1] & ~marks[joiners + 1]]] = False
    breaks = marks | _marked(forms, 0)[ids]  # tokens between spaces may carry their marks
    breaks[1:] |= _marked(forms, -1)[ids[:-1]]
    return np.where(marks, np.int32(MISSING), np.cumsum(breaks, dtype=np.int32))


def _marked(forms: Sequence[str], end: int) -> Flags:
    """Per form: it is a word with a mark at this end."""
    return np.array([_parts_clauses(form[end:][:1]) and is_word(form) for form in forms])


def _parts_clauses(character: str) -> bool:
    plain = not character or character in _JOINERS or character in "#@%&_"
    return not plain and unicodedata.category(character).startswith("P")
