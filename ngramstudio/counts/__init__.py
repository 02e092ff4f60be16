"""A stream becomes an index of n-grams; counts of counts and their re-estimates follow from it."""

from ngramstudio.counts.corpus import Corpus
from ngramstudio.counts.counts import Counts, CountTable, Spectrum
from ngramstudio.counts.filters import DocumentFilter
from ngramstudio.counts.index import MAX_ORDER, NgramIndex, SuffixArray
from ngramstudio.counts.training import CountsOnly, TrainingData
from ngramstudio.counts.trie import Trie

__all__ = [
    "MAX_ORDER",
    "Corpus",
    "CountTable",
    "Counts",
    "CountsOnly",
    "DocumentFilter",
    "NgramIndex",
    "Spectrum",
    "SuffixArray",
    "TrainingData",
    "Trie",
]
