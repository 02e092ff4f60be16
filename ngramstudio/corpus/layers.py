"""Labels beside the tokens, such as lemmas and tags."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Flags, Ints
from ngramstudio.corpus.options import TextOptions
from ngramstudio.reading import Document

WORD = "word"  # the layer of the tokens themselves
LEMMA, POS, TAG, FEATS, DEPREL = "lemma", "pos", "tag", "feats", "deprel"
HEAD = "head"  # the number of a word's head in its sentence, from 1; 0 for the root
CONTRACTION = "contraction"  # "del" on de, and LATER_PART on el
NO_LABEL, LATER_PART = "_", "+"


class Layer(NamedTuple):
    """One label for each token: token i has `vocabulary[ids[i]]`."""

    vocabulary: list[str]
    ids: Ints

    def having(self, label: str) -> Flags:
        """Per token, whether this is its label."""
        return np.array([each == label for each in self.vocabulary], np.bool_)[self.ids]


def layer_names(documents: Sequence[Document], options: TextOptions) -> list[str]:
    """The layers that can be counted once these documents are tokenised."""
    if options.tokeniser.by_character:
        return [WORD]
    names = dict.fromkeys([WORD, *(name for each in documents for name in each.layers or ())])
    return [name for name in names if name not in (HEAD, CONTRACTION)]
