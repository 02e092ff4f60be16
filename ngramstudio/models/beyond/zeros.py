"""N-grams that never occur although their parts predict many (after Mohri and Roark 2005)."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Floats, Ints, offsets, ranges, run_numbers, run_sums
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK
from ngramstudio.counts import Corpus, Counts
from ngramstudio.models.beyond.component import remembered
from ngramstudio.models.beyond.exchange import x_log_x
from ngramstudio.models.beyond.text import Text

LEAST_EXPECTED = 5.0


class Zero(NamedTuple):
    ngram: tuple[str, ...]
    expected: float  # context_count × ending_count / middle_count
    g2: float
    context_count: int  # all but the last word, as a context
    ending_count: int  # all but the first word
    middle_count: int  # what the two share, as a context; for a pair, all tokens


@dataclass(frozen=True, eq=False, repr=False)
class Zeros:
    """The flagged n-grams of one order, by context and then by word."""

    counts: Counts
    order: int
    contexts: Ints  # nodes
    words: Ints
    context_counts: Floats
    ending_counts: Floats
    middle_counts: Floats

    def __len__(self) -> int:
        return len(self.words)

    @lazy
    def expected(self) -> Floats:
        return self.context_counts * self.ending_counts / self.middle_counts

    @lazy
    def g2(self) -> Floats:
        """The log-likelihood ratio of a 2×2 table with an empty cell."""
        a, b, n = self.context_counts, self.ending_counts, self.middle_counts
        return 2 * (x_log_x(n) - x_log_x(n - a) - x_log_x(n - b) + x_log_x(n - a - b))

    @lazy
    def keys(self) -> Ints:
        return self.contexts.astype(np.int64) << 32 | self.words

    def ngrams(self, chosen: Ints) -> Ints:
        return np.c_[self.counts.ngrams(self.order - 1, self.contexts[chosen]), self.words[chosen]]

    def having(self, word: str = "") -> Ints:
        """The zeros that hold this word, or all of them; the most significant first."""
        ranked = np.argsort(-self.g2, kind="stable")
        if not word:
            return ranked
        return ranked[(self.ngrams(ranked) == self.counts.vocabulary.id(word)).any(axis=1)]

    def rows(self, chosen: Ints) -> list[Zero]:
        ngrams = map(self.counts.vocabulary.decode, self.ngrams(chosen).tolist())
        counts = self.context_counts, self.ending_counts, self.middle_counts
        numbers = (values[chosen].tolist() for values in (self.expected, self.g2))
        return list(map(Zero, ngrams, *numbers, *(c[chosen].astype(int).tolist() for c in counts)))

    def after(self, text: Text) -> tuple[Ints, Ints, Ints]:
        """Per token: its context's node, and the range of the zeros that have that context."""
        nodes = self.counts.walk(text.ids, self.order - 1)[-1][text.at - 1]
        return nodes, *(np.searchsorted(self.contexts, nodes, side) for side in ("left", "right"))


@remembered
def find_zeros(
    training: Corpus,
    order: int = 2,
    least: float = LEAST_EXPECTED,
    *,
    progress: Progress = SILENT,
) -> Zeros:
    """Unseen n-grams that would be expected `least` times if their ends were independent."""
    if order < 2:
        raise InputError("A structural zero has at least two words. Give an order of 2 or more.")
    counts = training.index(order, progress)
    progress.report("Finding structural zeros")
    endings, first = counts.table(order - 1).counts, counts.firsts[order - 2]
    totals = run_sums(counts.counts[order], counts.firsts[order - 1])
    contexts = np.flatnonzero(totals >= least)
    middles = counts.suffixes[order - 1][contexts]
    wholes = run_sums(endings, first)[middles]
    # With each middle's followers by falling count, those frequent enough are the first few.
    keys = (run_numbers(first).astype(np.int64) << 32) - endings
    ranked = np.argsort(keys, kind="stable")
    needed = np.ceil(least * wholes / totals[contexts] - 1e-9).clip(1).astype(np.int64)
    stops = np.searchsorted(keys[ranked], (middles.astype(np.int64) << 32) - needed, "right")
    nodes = ranked[ranges(first[middles], stops)]
    rows = run_numbers(offsets(stops - first[middles]))
    ngrams = np.c_[counts.ngrams(order - 1, contexts)[rows], counts.last_words(order - 1, nodes)]
    unseen = counts.walk(ngrams.ravel(), order)[-1][order - 1 :: order] < 0
    flagged = np.flatnonzero(unseen & (ngrams != UNK).all(axis=1))
    flagged = flagged[np.lexsort((nodes[flagged], rows[flagged]))]
    rows, nodes, words = rows[flagged], nodes[flagged], ngrams[flagged, -1]
    sizes = totals[contexts[rows]], endings[nodes].astype(float), wholes[rows]
    return Zeros(counts, order, contexts[rows], words, *sizes)
