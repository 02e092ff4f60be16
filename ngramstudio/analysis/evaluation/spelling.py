"""The price of spelling out an unknown word, without which <unk> flatters a small vocabulary."""

import math

import numpy as np

from ngramstudio.base.arrays import Floats, run_sums
from ngramstudio.corpus import UNK, Stream, TextOptions, Vocabulary
from ngramstudio.counts import Corpus
from ngramstudio.models import make_estimator

ANY_CHARACTER = math.log2(0x110000)  # bits to name one of all Unicode's code points
_SPELT = TextOptions("whitespace")
_MOST_WORDS = 20_000


def spelling_bits(words: Vocabulary, training: Stream) -> Floats:
    """Per word, its cost under a letter trigram model of the training text's distinct words."""
    if training.options.tokeniser.by_character:
        return ANY_CHARACTER * np.array([len(word) for word in words.words])
    known = training.vocabulary.words[UNK + 1 :] or training.vocabulary.words
    letters = _letters(known[:: 1 + len(known) // _MOST_WORDS])
    scores = make_estimator("witten-bell").fit(Corpus(letters), 3).score(_letters(words.words))
    bits = np.nan_to_num(-np.log2(scores.probability)) + ANY_CHARACTER * scores.unknown
    return run_sums(bits, scores.stream.bounds)


def _letters(words: list[str]) -> Stream:
    """A line for each word, with a token for each code point."""
    lines = (word.encode("utf-32-be").hex(" ", 4) for word in words)
    return Stream.from_text("\n".join(lines), _SPELT)
