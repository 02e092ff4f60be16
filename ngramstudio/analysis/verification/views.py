"""Ways of looking at a text. None needs a word list, so none depends on the other texts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Ints, offsets, ranges
from ngramstudio.base.errors import InputError
from ngramstudio.corpus.normalising import is_word
from ngramstudio.corpus.vocabulary import SPACE

ANY_WORD = "<word>"
_SHORT = 4  # letters
_ENDING = 2


class Spelling(NamedTuple):
    """Word w is written as `ids[bounds[w]:bounds[w + 1]]`, which are places in `symbols`."""

    symbols: list[str]
    ids: Ints
    bounds: Ints

    def of(self, words: Ints) -> tuple[Ints, Ints]:
        """The symbols of these words end to end, and how many each word has."""
        starts, stops = self.bounds[words], self.bounds[words + 1]
        return self.ids[ranges(starts, stops)], stops - starts


@dataclass(frozen=True)
class SymbolView:
    name: str
    title: str
    description: str
    spell: Callable[[str], Sequence[str]]  # the symbols that stand for a word
    order: int
    size: int  # of the vocabulary over which a model spreads what it holds back
    weight: float  # mostly the inverse of its scores' usual spread
    memory: int = 0  # symbols; an n-gram that was scored so recently is the topic speaking
    shortest: int = 1  # of the n-grams that are worth listing
    separator: str = " "  # between its symbols, when they are written out

    def spelling(self, vocabulary: list[str]) -> Spelling:
        """How this view writes each word."""
        numbers: dict[str, int] = {}
        spelt = [self.spell(word) for word in vocabulary]
        ids = [numbers.setdefault(symbol, len(numbers)) for word in spelt for symbol in word]
        sizes = np.array([len(word) for word in spelt])
        return Spelling(list(numbers), np.array(ids, np.int32), offsets(sizes))


def _word(word: str) -> Sequence[str]:
    return (word,)


def _letters(word: str) -> Sequence[str]:
    return word + SPACE


def _ending(word: str) -> Sequence[str]:
    return (word if len(word) <= _ENDING else f"-{word[-_ENDING:]}",)


def _short_word(word: str) -> Sequence[str]:
    return (word,) if len(word) <= _SHORT else ()


def _mark(word: str) -> Sequence[str]:
    return (ANY_WORD if is_word(word) else word,)


VIEWS = (
    SymbolView(
        "words",
        "Words",
        "trigrams of words and punctuation",
        _word,
        order=3,
        size=20_000,
        weight=1.0,
        memory=1000,
    ),
    SymbolView(
        "letters",
        "Letters",
        "character 4-grams",
        _letters,
        order=4,
        size=60,
        weight=4.5,
        memory=5000,
        shortest=3,
        separator="",
    ),
    SymbolView(
        "endings",
        "Endings",
        "trigrams of the last two letters of each word",
        _ending,
        order=3,
        size=1000,
        weight=1.2,
        memory=1000,
    ),
    SymbolView(
        "short-words",
        "Short words",
        "pairs of tokens of up to four letters, whatever lies between them",
        _short_word,
        order=2,
        size=300,
        weight=1.3,
    ),
    SymbolView(
        "punctuation",
        "Punctuation",
        "4-grams in which every word is masked",
        _mark,
        order=4,
        size=20,
        weight=2.7,
        shortest=2,
    ),
)


def view_named(name: str) -> SymbolView:
    """Or an error that lists the names."""
    views = {view.name: view for view in VIEWS}
    if name not in views:
        raise InputError(f"There is no view {name!r}. There are: {', '.join(views)}.")
    return views[name]
