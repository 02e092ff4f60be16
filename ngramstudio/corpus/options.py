"""The settings that decide what a token is."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from ngramstudio.base.errors import InputError
from ngramstudio.corpus.conventions import Conventions
from ngramstudio.corpus.languages import language_code
from ngramstudio.corpus.layers import SPELT, TITLES, WORD
from ngramstudio.corpus.spans import ALL_SPACES, ASCII_SPACES, ATTACHED_SPACES
from ngramstudio.corpus.subwords.model import SubwordModel
from ngramstudio.corpus.subwords.tokeniser import SubwordTokeniser
from ngramstudio.corpus.tokenisers import (
    CharacterTokeniser,
    LabelTokeniser,
    Tokeniser,
    WhitespaceTokeniser,
    WordTokeniser,
)
from ngramstudio.corpus.vocabulary import MARKERS, SPACE
from ngramstudio.corpus.word_rules import WordRules

TOKENISERS: dict[str, type[Tokeniser]] = {
    "words": WordTokeniser,
    "whitespace": WhitespaceTokeniser,
    "characters": CharacterTokeniser,
    "subwords": SubwordTokeniser,
}
BOUNDARY_MODES = {
    "sentences": "sentence by sentence",
    "lines": "a sentence on each line",
    "none": "with no sentence marks",
}
CASES = {
    "lower": "lower case",
    "keep": "case kept",
    "upper": "upper case",
    "turkish": "Turkish lower case",
}


@dataclass(frozen=True, slots=True)
class TextOptions:
    """Left empty, `boundaries` and `case` take the values that suit `tokens`."""

    tokens: str = "words"
    boundaries: str = ""
    case: str = ""  # "turkish" is lower case in which I becomes ı
    punctuation: bool = False
    ascii_spaces: bool = False  # only these separate tokens, as in KenLM
    hyphens: bool = False  # well-known is one word
    elision: bool = True  # l'eau is two
    addresses: bool = True  # a link, mail address, #hashtag or @mention is one
    language: str = ""  # a code such as "pl", for lemmas and the order of words
    layer: str = WORD  # what is counted
    tagger: str = ""  # a spaCy model's name or folder, for tags and trees
    separator: str = SPACE  # the token between words, if characters are counted; may be empty
    subwords: SubwordModel | None = None  # see `for_subwords`
    conventions: Conventions | None = None  # a treebank's own words, which it sets when it is read

    def __post_init__(self) -> None:
        as_written = self.tokens in TOKENISERS and TOKENISERS[self.tokens].as_written
        if not self.boundaries:
            object.__setattr__(self, "boundaries", "lines" if as_written else "sentences")
        if not self.case:
            object.__setattr__(self, "case", "keep" if as_written else "lower")
        for name, allowed in (
            ("tokens", TOKENISERS),
            ("boundaries", BOUNDARY_MODES),
            ("case", CASES),
        ):
            if (value := getattr(self, name)) not in allowed:
                raise InputError(f"{name} must be one of {', '.join(allowed)}, not {value!r}.")
        if self.language:
            object.__setattr__(self, "language", language_code(self.language))
        if TOKENISERS[self.tokens].within_words:
            object.__setattr__(self, "layer", WORD)
        if self.tokens != "words":
            object.__setattr__(self, "conventions", None)
        if self.tokens != "characters":
            object.__setattr__(self, "separator", SPACE)
        elif self.separator in MARKERS or any(sign <= " " for sign in self.separator):
            raise InputError("A separator holds no space, and is not <s>, </s> or <unk>. Try |.")
        if self.tokens != "subwords":
            object.__setattr__(self, "subwords", None)
        elif self.subwords:
            object.__setattr__(self, "case", "keep")  # the model has its own rules for it
        else:
            raise InputError("Subwords need their model. Use TextOptions.for_subwords(path).")

    @classmethod
    def for_subwords(cls, path: str | Path, boundaries: str = "") -> Self:
        """Tokens are the pieces that a SentencePiece model or a tokenizer.json cuts."""
        return cls("subwords", boundaries, subwords=SubwordModel.read(path))

    @property
    def for_words(self) -> Self:
        """The options that cut the text, whichever layer is counted."""
        return self if self.layer == WORD else replace(self, layer=WORD)

    def cuts_like(self, other: "TextOptions") -> bool:
        """Whether both give whole words, or else the same kind of parts of words."""
        if self.subwords and other.subwords:
            return self.subwords == other.subwords
        if "whitespace" in (self.tokens, other.tokens) and (self.subwords or other.subwords):
            return True  # another toolkit's file may list the same pieces
        within = self.tokeniser.within_words or other.tokeniser.within_words
        return not within or (self.tokens, self.separator) == (other.tokens, other.separator)

    @property
    def marked(self) -> bool:
        """Whether sentences are wrapped in <s> and </s>."""
        return self.boundaries != "none"

    @property
    def tokeniser(self) -> Tokeniser:
        """What cuts text into these tokens, and spells them as text again."""
        rules = WordRules(self.hyphens, self.elision, self.addresses)
        if self.layer not in SPELT:
            return LabelTokeniser("keep", self.counts_punctuation, rules)
        if self.subwords:
            return SubwordTokeniser(self.case, self.punctuation, rules, model=self.subwords)
        return TOKENISERS[self.tokens](self.case, self.punctuation, rules, self.separator)

    @property
    def spaces(self) -> int:
        """Which white space separates tokens. In tokenised text a lone U+00A0 is a token."""
        if self.ascii_spaces:
            return ASCII_SPACES
        return (
            ATTACHED_SPACES
            if self.layer in SPELT and TOKENISERS[self.tokens].as_written
            else ALL_SPACES
        )

    @property
    def counts_punctuation(self) -> bool:
        """Whether it is counted, be that by choice or because the text is taken as written."""
        return self.punctuation or TOKENISERS[self.tokens].as_written

    @property
    def token_description(self) -> str:
        """Such as "characters (lower case, without punctuation)"."""
        if self.layer != WORD:
            title = TITLES.get(self.layer, f"the {self.layer} labels")
            return f"{title} of {self.for_words.token_description}"
        marks = "with" if self.counts_punctuation else "without"
        details = [CASES[self.case], f"{marks} punctuation", *self.tokeniser.unusual_rules]
        return f"{self.tokeniser.title} ({', '.join(details)})"

    @property
    def description(self) -> str:
        """All these settings in one line of words, which completes "Tokens are …"."""
        return f"{self.token_description}, {BOUNDARY_MODES[self.boundaries]}"


@dataclass(frozen=True, slots=True)
class VocabularyLimit:
    """Which words keep their identity; the rest become <unk>."""

    min_count: int = 1
    size: int | None = None
    words: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        if self.min_count < 1 or (self.size is not None and self.size < 1):
            raise InputError("The minimum count and the vocabulary size must be at least 1.")
