"""A stream becomes an index of n-grams; counts of counts and their re-estimates follow from it."""

from ngramstudio.counts.corpus import Corpus
from ngramstudio.counts.counts import Counts, CountTable, Spectrum
from ngramstudio.counts.index import MAX_ORDER, NgramIndex
from ngramstudio.counts.trie import Trie

__all__ = ["MAX_ORDER", "Corpus", "CountTable", "Counts", "NgramIndex", "Spectrum", "Trie"]
