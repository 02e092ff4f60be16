"""How likely a spelling is, under an n-gram model of the letters of known words."""

from collections.abc import Sequence

import numpy as np

from ngramstudio.base.arrays import Floats, run_sums
from ngramstudio.corpus import Stream, TextOptions
from ngramstudio.counts import Corpus
from ngramstudio.models import make_estimator

_SPELT = TextOptions("whitespace")


class LetterModel:
    """Fitted on an even sample of at most `most` distinct words. A letter is any code point."""

    def __init__(self, words: Sequence[str], estimator: str, order: int, most: int) -> None:
        sample = words[:: len(words) // most + 1]
        self._model = make_estimator(estimator).fit(Corpus(_letters(sample)), order)

    def log10(self, words: Sequence[str], new_letter: float = 0.0) -> Floats:
        """Per word, which must not be empty, the log probability of its letters and its end.

        An unseen letter is <unk>. `new_letter` is the log probability of its being that very one.
        """
        if not words:
            return np.empty(0)
        scores = self._model.score(_letters(words))
        logs = np.nan_to_num(scores.log10) + new_letter * scores.unknown
        return run_sums(logs, scores.stream.bounds)


def _letters(words: Sequence[str]) -> Stream:
    """A line for each word, with a token for each code point."""
    lines = (word.encode("utf-32-be").hex(" ", 4) for word in words)
    return Stream.from_text("\n".join(lines), _SPELT)
