"""Made-up authors: each draws common words from a Markov chain of its own."""

import numpy as np

from ngramstudio.analysis.authorship.material import Material
from ngramstudio.analysis.authorship.roles import Roles
from ngramstudio.reading import Document

LATIN = "bdfgklmnprstvz", "aeiou", " ", ".,"
SCRIPTS = {
    "latin": LATIN,
    "greek": ("βγδθκλμνπρστφχ", "αειου", " ", ".,"),
    "hindi": ("कखगचजटडतदनपबमर", "ािीुे", " ", "।,"),
}
_WORDS = 60


def spelling(script, number):
    consonants, vowels, *_ = script
    syllables = divmod(number * 71 + 5, 70)
    return "".join(consonants[s % 14] + vowels[s // 14 % 5] for s in syllables)


def words(author, length, seed=0, script=LATIN, shared=0):
    """`shared` is the strength of the habits that all authors have in common."""
    habits = np.random.default_rng(author).normal(0, 0.8, (_WORDS, _WORDS))
    habits += np.random.default_rng(1000).normal(0, shared, habits.shape)
    chances = np.exp(habits) / np.arange(1, _WORDS + 1)
    chances = np.cumsum(chances / chances.sum(1, keepdims=True), 1)
    tokens = [*script[3], *(spelling(script, n) for n in range(_WORDS - 2))]
    found, last = [], 0
    for draw in np.random.default_rng([author, seed]).random(length):
        last = min(int(chances[last].searchsorted(draw)), _WORDS - 1)
        found.append(tokens[last])
    return " ".join(found)


def work(author, length=1200, seed=0, script=LATIN, shared=0):
    text = words(author, length, seed, script, shared)
    return Document.from_text(f"a{author}-{seed}", text, group=f"a{author}")


def works(authors, each=2, length=1200, script=LATIN):
    return [work(a, length, seed, script) for a in range(authors) for seed in range(each)]


def material(known, questioned):
    return Material.of(Roles.of(known, questioned))


def unseen(author, length=600, script=LATIN):
    return work(author, length, 99, script)
