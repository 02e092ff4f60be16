import random

import pytest
from rapidfuzz.distance import OSA

from ngramstudio.analysis.uses.spellings import Spellings
from ngramstudio.base.progress import SILENT
from ngramstudio.corpus import TextOptions, Vocabulary


@pytest.mark.parametrize("edits", [1, 2])
@pytest.mark.parametrize("size", [0, 300])
def test_neighbours_are_those_of_a_plain_search(edits, size):
    rng = random.Random(0)
    words = ["".join(rng.choices("abé𐐨", k=rng.randint(1, 7))) for _ in range(size + 100)]
    lexicon = Spellings(Vocabulary(words[:size]), TextOptions())
    typed = words[-150:]
    assert lexicon.near(typed, edits, SILENT) == [
        [other for other in lexicon.spellings if 0 < OSA.distance(word, other) <= edits]
        for word in typed
    ]
