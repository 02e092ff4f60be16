"""The settings that decide what a token is."""

from dataclasses import dataclass

from ngramstudio.base.errors import InputError
from ngramstudio.corpus.tokenisers import TOKENISERS, Tokeniser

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

    @property
    def marked(self) -> bool:
        """Whether sentences are wrapped in <s> and </s>."""
        return self.boundaries != "none"

    @property
    def tokeniser(self) -> Tokeniser:
        """What cuts text into these tokens, and spells them as text again."""
        return TOKENISERS[self.tokens](self.case, self.punctuation)

    @property
    def counts_punctuation(self) -> bool:
        """Whether it is counted, be that by choice or because the text is taken as written."""
        return self.punctuation or self.tokeniser.as_written

    @property
    def token_description(self) -> str:
        """Such as "characters (lower case, without punctuation)"."""
        marks = "with" if self.counts_punctuation else "without"
        return f"{self.tokeniser.title} ({CASES[self.case]}, {marks} punctuation)"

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
