"""The words that a token as written may stand for."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ngramstudio.analysis.uses.channel import misread_from, slip
from ngramstudio.analysis.uses.spellings import Spellings, unwrap
from ngramstudio.base.arrays import Floats
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import UNK
from ngramstudio.models import Model

_MOST = 30  # neighbours of one word
_TWO_EDITS_FROM = 5  # letters
_ALPHABET = 100  # letters; among more, as in Chinese, each particular slip is rarer
_NUMBER = re.compile(r"[\d\W]+[^\W\d]{0,2}")  # with an ending or a unit, as in 21st


class Respelling(NamedTuple):
    written: str
    id: int
    slip: float = 0.0
    edits: str = ""


class WrittenForm(NamedTuple):
    """A distinct token. Its first candidate is its own word, without the punctuation around it."""

    lead: str
    spelling: str
    candidates: list[Respelling]


def read_forms(
    model: Model, alone: Floats, forms: Sequence[str], progress: Progress
) -> list[WrittenForm]:
    """`alone` holds each word's probability without context, by which the commonest are kept."""
    lexicon = Spellings.of(model.vocabulary, model.options)
    parts = [unwrap(form) for form in forms]
    spellings = lexicon.fold([word for _, word, _ in parts]) if forms else []
    neighbours = _neighbours(lexicon, set(spellings), progress)
    finder = _Finder(model, lexicon, alone)
    rarity = cache(finder.rarity)
    thinning = math.log10(max(len(lexicon.alphabet) / _ALPHABET, 1))
    found = []
    for (lead, word, tail), spelling in zip(parts, spellings, strict=True):
        progress.check()
        candidates = [Respelling(word, finder.id(lead, word, tail, spelling))]
        for meant in sorted(neighbours.get(spelling, ()), key=rarity)[:_MOST]:
            if way := slip(meant, spelling):
                candidates += [
                    Respelling(
                        written,
                        finder.id(lead, written, tail, meant),
                        way.log10 - thinning,
                        way.edits,
                    )
                    for written in finder.written_like(word, meant)
                ]
        found.append(WrittenForm(lead, spelling, candidates))
    return found


def _neighbours(
    lexicon: Spellings, spellings: set[str], progress: Progress
) -> dict[str, list[str]]:
    """One edit away; for a long unknown word that has none so near, two edits."""
    words = sorted(
        word
        for word in spellings
        if not lexicon.alphabet.isdisjoint(word) and not _NUMBER.fullmatch(word)
    )
    found = dict(zip(words, lexicon.near(words, 1, progress), strict=True))
    for word, near in found.items():
        near += sorted({meant for meant in misread_from(word) if meant in lexicon.variants})
    far = [w for w in words if not found[w] and w not in lexicon.variants]
    far = [word for word in far if len(word) >= _TWO_EDITS_FROM]
    return found | dict(zip(far, lexicon.near(far, 2, progress), strict=True))


class _Finder(NamedTuple):
    model: Model
    lexicon: Spellings
    alone: Floats

    def rarity(self, spelling: str) -> float:
        return -sum(map(self.alone.item, self.lexicon.variants[spelling]))

    def id(self, lead: str, word: str, tail: str, spelling: str) -> int:
        """The model's word: as written, else without punctuation, else in any case."""
        vocabulary, options = self.model.vocabulary, self.model.options
        variants = self.lexicon.variants.get(spelling, [UNK])
        if lead or tail or len(variants) > 1 or variants == [UNK]:
            for form in lead + word + tail, word:
                if (id_ := vocabulary.id(options.tokeniser.plain_spelling(form))) > UNK:
                    return id_
        return max(variants, key=self.alone.item) if len(variants) > 1 else variants[0]

    def written_like(self, typed: str, meant: str) -> Iterator[str]:
        """In the typed case. A model that keeps case may restore a capital that was lost."""
        words = [meant]
        if typed.isupper() and len(typed) > 1:
            words = [meant.upper()]
        elif typed != typed.lower():
            words = [meant[0].upper() + meant[1:]]
        elif self.model.options.case == "keep" and typed[0] != meant[0]:
            known = self.model.vocabulary.decode(self.lexicon.variants[meant])
            words = sorted({unwrap(word)[1] for word in known if not word[1:].isupper()}) or words
        return (word.replace("'", "’") if "’" in typed else word for word in words)
