"""The price of spelling out an unknown word, without which <unk> flatters a small vocabulary."""

import math

import numpy as np

from ngramstudio.analysis.letters import LetterModel
from ngramstudio.base.arrays import Floats
from ngramstudio.corpus import UNK, Stream, Vocabulary

_CODE_POINTS = 0x110000
_MOST_WORDS = 20_000


def spelling_bits(words: Vocabulary, training: Stream) -> Floats:
    """Per word, its cost under a letter trigram model of the training text's distinct words."""
    if training.options.tokeniser.by_character:
        return math.log2(_CODE_POINTS) * np.array([len(word) for word in words.words])
    known = training.vocabulary.words[UNK + 1 :] or training.vocabulary.words
    letters = LetterModel(known, "witten-bell", 3, _MOST_WORDS)
    return -math.log2(10) * letters.log10(words.words, new_letter=-math.log10(_CODE_POINTS))
