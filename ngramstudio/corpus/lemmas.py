"""Lemmas for raw text, from simplemma's word lists. It sees no context: "saw" is always "see"."""

import numpy as np

from ngramstudio.base.progress import Progress
from ngramstudio.corpus.layers import Layer
from ngramstudio.corpus.normalising import standard_letters
from ngramstudio.corpus.spans import spread

_BATCH = 2_000  # forms between two reports
_LONGEST = 100  # letters; a longer token is no word of any list


def lemmas_of(words: Layer, language: str, progress: Progress) -> Layer:
    """Each distinct form is looked up once."""
    from simplemma import lemmatize

    numbers: dict[str, int] = {}
    ids = []
    for at in progress.each("Finding lemmas", range(0, len(words.vocabulary), _BATCH)):
        for form in words.vocabulary[at : at + _BATCH]:
            lemma = standard_letters(form) or form
            if len(lemma) <= _LONGEST and any(map(str.isalpha, lemma)):
                lemma = lemmatize(lemma, language, low_memory=True).replace(" ", "\xa0")
            ids.append(numbers.setdefault(lemma or form, len(numbers)))
    return Layer(list(numbers), spread(np.array(ids, np.int32), words.ids))
