"""A pasted table as counts that an estimator can be fitted on."""

from dataclasses import dataclass, field

import numpy as np

from ngramstudio.analysis.textbook.pasted_counts import PastedCounts
from ngramstudio.base.arrays import Flags, offsets
from ngramstudio.base.lazy import remembered
from ngramstudio.corpus import BOS, TextOptions, Vocabulary
from ngramstudio.counts import Counts, CountsOnly

_OTHERS = "other words"  # no token holds a space


@dataclass(frozen=True, eq=False, repr=False)
class TableCounts(Counts):
    """A stand-in word follows each row's word as often as all the words without a column do.

    So the counts after a word add up to its unigram count, as they do in a text.
    """

    listed: Flags = field(kw_only=True)

    def predictable(self, closed: bool = False) -> Flags:
        return self.listed.copy()


@remembered
def table_counts(table: PastedCounts) -> CountsOnly:
    """Of order 2, or of order 1 for a list of words."""
    vocabulary = Vocabulary([*table.words, _OTHERS])
    size = len(vocabulary)
    listed = np.zeros(size, np.bool_)
    listed[vocabulary.encode(table.words)] = True
    listed[BOS] = False

    bigrams = table.bigrams | {(word, _OTHERS): rest for word, rest in table.unlisted.items()}
    entries = sorted((*map(vocabulary.id, pair), n) for pair, n in bigrams.items() if n)
    histories, words, counts = np.array(entries, np.int64).reshape(-1, 3).T
    unigrams = np.bincount(words, counts, size).astype(np.int64)
    unigrams[vocabulary.encode(table.unigrams)] = list(table.unigrams.values())

    root = np.zeros(1, np.int32)
    firsts = np.array([0, size], np.int32), offsets(np.bincount(histories, minlength=size))
    cased = any(word != word.lower() for word in table.words)
    found = TableCounts(
        vocabulary,
        (root, np.zeros(size, np.int32), words.astype(np.int32)),
        tuple(first.astype(np.int32) for first in firsts),
        TextOptions("whitespace", case="keep" if cased else "lower"),
        (unigrams[listed].sum(keepdims=True), unigrams, counts),
        listed=listed,
    )
    return CountsOnly(found.up_to(2 if table.bigrams else 1))
