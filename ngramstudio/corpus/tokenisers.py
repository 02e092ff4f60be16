"""What a token is: how text is cut into tokens, and how tokens are spelt as text again."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from ngramstudio.base.progress import Progress
from ngramstudio.corpus.breaking import into_characters, into_words
from ngramstudio.corpus.normalising import ESCAPED, fold_case, is_word, standard_letters
from ngramstudio.corpus.spans import Spans
from ngramstudio.corpus.typesetting import without_footnote_marks
from ngramstudio.corpus.vocabulary import BATCH, MARKERS, SPACE, UNK
from ngramstudio.corpus.word_rules import ELIDED, WordRules

_TYPED_UNKNOWN = re.compile(r"(?<!\S)<unk>(?!\S)")
_UNKNOWN_AS_A_WORD = "0unk0"
_TYPED_ELISION = re.compile(rf"(?<!\S)({'|'.join(sorted(ELIDED))})['’](?!\S)", re.IGNORECASE)
_OPENING_QUOTE = re.compile(r"(?<!\S)['‘]")


@dataclass(frozen=True)
class Tokeniser(ABC):
    """Get one from `TextOptions.tokeniser`. The defaults suit tokens that stand between spaces."""

    title: ClassVar[str]  # completes "Tokens are …"
    separator: ClassVar[str] = " "  # between tokens that are spelt as text
    by_character: ClassVar[bool] = False  # a word is many tokens, and a space is a token too
    within_words: ClassVar[bool] = False  # it cuts words, so the tokens can have no layers
    as_written: ClassVar[bool] = False  # the text is tokenised already, so nothing is dropped

    case: str
    punctuation: bool
    rules: WordRules
    space: str = SPACE  # the token between words, if characters are the tokens

    @property
    def unusual_rules(self) -> list[str]:
        """In words, the switches that apply and are not as by default."""
        return []

    @abstractmethod
    def split(self, text: bytes, runs: Spans, progress: Progress) -> Spans:
        """The tokens of a text, given its runs between white space."""

    def plain_spelling(self, text: str) -> str:
        """The text with one spelling for each letter, in the case that is counted."""
        return fold_case(standard_letters(text), self.case)

    def normalise(self, forms: list[str]) -> list[str]:
        """The word that is counted for each token as written; empty where it is dropped."""
        words: list[str] = []
        for at in range(0, len(forms), BATCH):
            words += self._normalise_batch(forms[at : at + BATCH])
        return words

    def spell(self, tokens: Iterable[str]) -> str:
        """Text that reads back as these tokens."""
        return self.separator.join(tokens)

    def shown(self, token: str) -> str:
        """One token's part of a text, with any space that goes with it."""
        return token + self.separator

    @abstractmethod
    def unfinished(self, typed: str) -> bool:
        """Whether typing on could lengthen the last token."""

    def from_keyboard(self, typed: str) -> str:
        """Typed text, which may name the symbols in the tables, as text to tokenise."""
        return typed

    def typed_words(self, forms: list[str]) -> list[str]:
        """`normalise`, for the tokens of text that came through `from_keyboard`."""
        return self.normalise(forms)

    def _normalise_batch(self, forms: list[str]) -> list[str]:
        text = self.plain_spelling("\n".join(forms)).replace(" ", "")
        return [word.strip("\u200c") for word in text.split("\n")]


class WordTokeniser(Tokeniser):
    """Words and punctuation marks, by Unicode's rules."""

    title = "words, as ICU finds them"

    @property
    def unusual_rules(self) -> list[str]:
        switches = {
            "hyphenated words whole": self.rules.hyphens,
            "elision not split": not self.rules.elision,
            "addresses split": not self.rules.addresses,
        }
        return [words for words, on in switches.items() if on]

    def split(self, text: bytes, runs: Spans, progress: Progress) -> Spans:
        return without_footnote_marks(text, into_words(runs, self.rules, progress))

    def unfinished(self, typed: str) -> bool:
        return typed[-1:].isalnum() or typed.endswith(("'", "’"))

    def from_keyboard(self, typed: str) -> str:
        if self.rules.elision and not _OPENING_QUOTE.search(typed):
            typed = _TYPED_ELISION.sub("\\1\u02bc", typed)  # to ICU this apostrophe is a letter
        # In prose <unk> is three tokens, but someone who types it means the symbol.
        return _TYPED_UNKNOWN.sub(_UNKNOWN_AS_A_WORD, typed)

    def typed_words(self, forms: list[str]) -> list[str]:
        words = self.normalise(forms)
        return [MARKERS[UNK] if word.lower() == _UNKNOWN_AS_A_WORD else word for word in words]

    def _normalise_batch(self, forms: list[str]) -> list[str]:
        words = super()._normalise_batch(forms)
        if self.punctuation:
            return words
        return [word if word.isalnum() or is_word(word) else "" for word in words]


class WhitespaceTokeniser(Tokeniser):
    """For text that is tokenised already."""

    title = "runs between white space"
    as_written = True

    def split(self, text: bytes, runs: Spans, progress: Progress) -> Spans:
        return runs

    def plain_spelling(self, text: str) -> str:
        return fold_case(text, self.case)

    def unfinished(self, typed: str) -> bool:
        return typed[-1:] > " "

    def _normalise_batch(self, forms: list[str]) -> list[str]:
        text = self.plain_spelling("\n".join(forms))
        if self.case != "keep":
            pairs = zip(forms, text.split("\n"), strict=True)
            forms = [form if form in MARKERS else folded for form, folded in pairs]
        return [ESCAPED.get(form, form) for form in forms] if "s>" in text.lower() else forms


class LabelTokeniser(WhitespaceTokeniser):
    """For tags as people type them. The text that they label is cut by another tokeniser."""

    as_written = False

    def typed_words(self, forms: list[str]) -> list[str]:
        labels = self.normalise(forms)
        return labels if self.punctuation else ["" if each == "." else each for each in labels]


class CharacterTokeniser(Tokeniser):
    """Characters as a reader sees them, with one `space` between words."""

    title = "characters"
    separator = ""
    by_character = within_words = True

    @property
    def unusual_rules(self) -> list[str]:
        return [] if self.space == SPACE else [f"{self.space or 'nothing'} between words"]

    def split(self, text: bytes, runs: Spans, progress: Progress) -> Spans:
        return into_characters(text, runs, progress)

    def spell(self, tokens: Iterable[str]) -> str:
        return "".join(map(self.shown, tokens))

    def shown(self, token: str) -> str:
        return " " if token and token == self.space else token

    def unfinished(self, typed: str) -> bool:
        return False

    def from_keyboard(self, typed: str) -> str:
        return typed.replace(self.space or SPACE, " ")

    def _normalise_batch(self, forms: list[str]) -> list[str]:
        pairs = zip(forms, super()._normalise_batch(forms), strict=True)
        return [self.space if form == " " else self._kept(letter) for form, letter in pairs]

    def _kept(self, character: str) -> str:
        """Dropped punctuation still separates words, except for the apostrophe."""
        if self.punctuation or is_word(character):
            return character
        return "" if character in ("", "'") else self.space
