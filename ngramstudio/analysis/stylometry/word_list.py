"""Which words the documents are compared by."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ngramstudio.analysis.stylometry.pronouns import PRONOUNS
from ngramstudio.analysis.stylometry.texts import StyledTexts, require
from ngramstudio.base.arrays import Flags, Ints
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural
from ngramstudio.corpus import TextOptions
from ngramstudio.corpus.normalising import standard_letters
from ngramstudio.corpus.stop_lists import listed_tokens

MOST_WORDS = 10_000
_AS_TYPED = TextOptions("whitespace")
_SHOWN = 5  # of the words that are not found


class ChosenWords(NamedTuple):
    ids: Ints  # the commonest first
    description: str


@dataclass(frozen=True)
class Exclusions:
    """Words that are never used, in whichever case they are written."""

    left_out: str = ""  # between spaces
    pronouns: str = ""  # the code of a language

    def __post_init__(self) -> None:
        if self.pronouns:
            require("list of pronouns for", self.pronouns, list(PRONOUNS))

    def allowed(self, texts: StyledTexts) -> Flags:
        """Per id."""
        words = {word.casefold() for word in _typed(self.left_out)}
        if self.pronouns:
            words |= PRONOUNS[self.pronouns].words
        return np.array([word.casefold() not in words for word in texts.words])

    @property
    def description(self) -> str:
        """Such as ", without English pronouns"; nothing if there are none."""
        parts = [f"{PRONOUNS[self.pronouns].language} pronouns"] if self.pronouns else []
        if words := _typed(self.left_out):
            parts.append(plural(len(words), "listed word"))
        return f", without {' and '.join(parts)}" if parts else ""


@dataclass(frozen=True)
class WordChoice:
    """Culling and exclusions come first, and the commonest are taken from what they leave."""

    words: int = 500
    skip: int = 0
    culling: int = 0  # per cent of the texts, in which a word must occur (Hoover 2004)
    added: str = ""  # these are used whatever their rank
    exclusions: Exclusions = Exclusions()

    def __post_init__(self) -> None:
        if not 0 <= self.words <= MOST_WORDS:
            raise InputError(f"Use from 0 to {MOST_WORDS:,} words, not {self.words:,}.")
        if not 0 <= self.culling <= 100:
            raise InputError(f"Culling is from 0 to 100 per cent, not {self.culling}.")
        if self.skip < 0:
            raise InputError(f"skip must be 0 or more, not {self.skip}.")

    def among(self, texts: StyledTexts, places: Ints) -> ChosenWords:
        """By their counts in the texts at these places. Ties go in alphabetical order."""
        stream, counts = texts.corpus.stream(), texts.counts[places]
        totals, spread = counts.sum(0), np.bincount(counts.indices, minlength=counts.shape[1])
        ranked = np.lexsort((stream.vocabulary.ranks, -totals))[: np.count_nonzero(totals)]
        fits = self.exclusions.allowed(texts) & (100 * spread >= self.culling * len(places))
        common = ranked[fits[ranked]][self.skip : self.skip + self.words]
        typed = _typed(self.added)
        spellings = [
            word if word in stream.vocabulary else stream.options.tokeniser.plain_spelling(word)
            for word in typed
        ]
        wanted = stream.vocabulary.encode(spellings)
        absent = [w for w, found in zip(typed, np.isin(wanted, ranked), strict=True) if not found]
        ids = ranked[np.isin(ranked, np.r_[common, wanted])]
        if len(ids) < 2:
            raise InputError(
                f"The word list has {plural(len(ids), 'word')}, and Delta needs at least 2. "
                "Use more words, or lower the culling."
            )
        if len(ids) > MOST_WORDS:
            raise InputError(f"The word list has {len(ids):,} words. The limit is {MOST_WORDS:,}.")
        return ChosenWords(ids, self._description(len(common), len(ids) - len(common), absent))

    def _description(self, common: int, added: int, absent: list[str]) -> str:
        text = f"the {plural(common, 'commonest word')}"
        if self.skip:
            text += f" after the first {self.skip:,}"
        if self.culling:
            text += f", culled at {self.culling}%"
        text += self.exclusions.description
        if added:
            listed = plural(added, "listed word")
            text = f"{text}, plus {listed}" if common else listed
        if absent:
            more = " …" if len(absent) > _SHOWN else ""
            text += f" (not found: {', '.join(absent[:_SHOWN])}{more})"
        return text


def _typed(text: str) -> list[str]:
    """Read as a stop list is, but left in the case that it has."""
    return list(dict.fromkeys(listed_tokens(standard_letters(text), _AS_TYPED)))
