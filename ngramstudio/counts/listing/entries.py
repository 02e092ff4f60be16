"""The n-grams of a listing as rows of word ids, in the order of its lines."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Bytes, Floats, Ints
from ngramstudio.base.parallel import kernel
from ngramstudio.corpus.lexicon import Lexicon
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts.listing.lines import LineBlock


class Entries(NamedTuple):
    """Some n-grams of one order."""

    ids: Ints  # a row for each
    values: tuple[Floats, ...]  # the columns of numbers


class Draft(NamedTuple):
    """Entries whose new words are still MISSING, with the spans of those words."""

    entries: Entries
    new_words: tuple[Bytes, Ints, Ints]


class Collection:
    """Any thread may `draft`, but not while one calls `extend`."""

    def __init__(self) -> None:
        self.lexicon = Lexicon()
        self.parts: list[Entries] = []

    def draft(self, lines: LineBlock, first_words: Ints, order: int, *values: Floats) -> Draft:
        starts, sizes = np.empty((2, len(first_words) * order), np.uint32)
        _word_spans(lines.edges, first_words, order, starts, sizes)
        ids = self.lexicon.find(lines.data, starts, sizes)
        new = np.flatnonzero(ids == MISSING)
        return Draft(Entries(ids.reshape(-1, order), values), (lines.data, starts[new], sizes[new]))

    def extend(self, drafts: Iterable[Draft]) -> None:
        for entries, (data, starts, sizes) in drafts:
            if len(starts):
                entries.ids[entries.ids == MISSING] = self.lexicon.add(data, starts, sizes)
            if len(entries.ids):
                self.parts.append(entries)


@kernel
def _word_spans(edges: Ints, first_words: Ints, order: int, starts: Ints, sizes: Ints) -> None:
    for row in range(len(first_words)):
        for k in range(order):
            edge, to = np.uint32(2 * (first_words[row] + k)), np.uint32(row * order + k)
            starts[to], sizes[to] = edges[edge], edges[edge + np.uint32(1)] - edges[edge]
