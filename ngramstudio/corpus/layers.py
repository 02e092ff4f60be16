"""Labels beside the tokens, such as lemmas and tags: their names, and where they come from."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Flags, Ints, tally
from ngramstudio.base.errors import InputError
from ngramstudio.corpus.languages import LANGUAGES, LEMMATISED
from ngramstudio.corpus.spans import ASCII_SPACES, chunks, spread
from ngramstudio.reading import Document
from ngramstudio.reading.stored import any_with_layers

if TYPE_CHECKING:
    from ngramstudio.corpus.options import TextOptions

WORD = "word"  # the layer of the tokens themselves
LEMMA, POS, TAG, FEATS, DEPREL = "lemma", "pos", "tag", "feats", "deprel"
HEAD = "head"  # how many tokens further on a word's head stands; 0 if it has none
CONTRACTION = "contraction"  # "del" on de, and LATER_PART on el
NO_LABEL, LATER_PART = "_", "+"
SPELT = WORD, LEMMA, CONTRACTION  # these are normalised as words are; tags keep their case
TITLES = {
    WORD: "words",
    LEMMA: "lemmas",
    POS: "parts of speech",
    TAG: "tags",
    FEATS: "features",
    DEPREL: "relations",
}
FILES, SIMPLEMMA = "the files", "simplemma"


class Layer(NamedTuple):
    """One label for each token: token i has `vocabulary[ids[i]]`. A label may be listed twice."""

    vocabulary: list[str]
    ids: Ints

    @classmethod
    def read(cls, labels: bytes) -> Self:
        """From labels with spaces between them."""
        found = chunks(labels, spaces=ASCII_SPACES)
        return cls(found.strings(), found.ids)

    @classmethod
    def of_numbers(cls, numbers: Ints) -> Self:
        """From small whole numbers."""
        least, most = int(numbers.min(initial=0)), int(numbers.max(initial=0))
        return cls(list(map(str, range(least, most + 1))), (numbers - least).astype(np.int32))

    def numbers(self, tokens: Ints | slice = slice(None)) -> Ints:
        """The labels of these tokens as whole numbers; 0 for any that is none."""
        values = [int(each) if _is_number(each) else 0 for each in self.vocabulary]
        return np.array(values, np.int32)[self.ids[tokens]]

    def having(self, label: str) -> Flags:
        """Per token, whether this is its label."""
        return spread(np.array([each == label for each in self.vocabulary], np.bool_), self.ids)

    def commonest(self) -> dict[str, int]:
        """How often each label occurs, commonest first."""
        counts: dict[str, int] = {}
        sizes = tally(self.ids, len(self.vocabulary)).tolist()
        for label, size in zip(self.vocabulary, sizes, strict=True):
            if size and label != NO_LABEL:
                counts[label] = counts.get(label, 0) + size
        return dict(sorted(counts.items(), key=lambda item: -item[1]))

    def filled_from(self, other: "Layer") -> "Layer":
        """With the other's labels where this one has none."""
        ids = np.where(self.having(NO_LABEL), other.ids + np.int32(len(self.vocabulary)), self.ids)
        return Layer(self.vocabulary + other.vocabulary, ids)


def layer_sources(documents: Sequence[Document], options: "TextOptions") -> dict[str, list[str]]:
    """The layers that can be counted, each with FILES, SIMPLEMMA or the taggers that made it."""
    sources = {WORD: [FILES]}
    if options.tokeniser.within_words:
        return sources
    kinds = documents if options.tagger or any_with_layers(documents) else documents[:1]
    for given, tagged, model in {_labelled(each, options): None for each in kinds}:
        automatic = {LEMMA: SIMPLEMMA} if options.language in LEMMATISED else {}
        made = automatic | dict.fromkeys(tagged, model) | dict.fromkeys(given, FILES)
        for name, source in made.items():
            if name not in (HEAD, CONTRACTION) and source not in sources.setdefault(name, []):
                sources[name].append(source)
    return {name: sources[name] for name in {**TITLES, **sources} if name in sources}


def layer_names(documents: Sequence[Document], options: "TextOptions") -> list[str]:
    """The layers that can be counted once these documents are tokenised."""
    return list(layer_sources(documents, options))


def automatic_note(sources: dict[str, list[str]], names: Collection[str]) -> str:
    """Such as "automatic lemmas, by simplemma"; empty if these layers all came with the files."""
    automatic = [name for name in sources if name in names and sources[name] != [FILES]]
    makers = dict.fromkeys(each for name in automatic for each in sources[name] if each != FILES)
    titles = " and ".join(TITLES[name] for name in automatic)
    return f"automatic {titles}, by {' and '.join(makers)}" if automatic else ""


def absent_layer(name: str, present: Collection[str], language: str = "") -> InputError:
    """The error that says how to get this layer."""
    if name == LEMMA and language and language not in LEMMATISED:
        remedy = (
            f"There is no list of {LANGUAGES[language]} lemmas, so they must come with the files."
        )
    elif name == LEMMA:
        remedy = "For automatic ones, choose its language in Text settings (--language)."
    elif name in (*TITLES, HEAD):
        remedy = (
            "Open tagged files, such as CoNLL-U, or choose a spaCy model in Text settings "
            "(--tagger)."
        )
    else:
        remedy = "Check the spelling."
    what = f"{TITLES[name]} ({name})" if name in TITLES else f"layer {name!r}"
    listed = ", ".join(each for each in present if each != HEAD)
    return InputError(f"This text has no {what}. {remedy} It has: {listed}.")


def needs_tagger(document: Document) -> bool:
    """Whether a tagger could add to what it came with."""
    return not {LEMMA, POS, DEPREL} <= set(document.layers or ())


def _labelled(
    document: Document, options: "TextOptions"
) -> tuple[tuple[str, ...], tuple[str, ...], str]:
    """The layers that it came with, those that the tagger gives it, and the tagger's name."""
    given, tagging = tuple(document.layers or ()), document.tagging
    if not (options.tagger and needs_tagger(document)):
        return given, (), ""
    if tagging and tagging.tagger == options.tagger:
        return given, tuple(tagging.layers), tagging.model
    return given, (LEMMA, POS, TAG, FEATS, DEPREL), options.tagger


def _is_number(label: str) -> bool:
    return len(label) < 9 and label.removeprefix("-").isdecimal()
