"""The texts and settings with which a model is put to work."""

from dataclasses import dataclass
from typing import Literal

from ngramstudio.analysis.uses.choices import WordChoice, moved
from ngramstudio.project.settings import Settings


@dataclass(frozen=True)
class GenerationSettings(Settings):
    length: int = 40
    temperature: float = 1.0
    top_k: int = 0
    seed: int = 0


@dataclass(frozen=True)
class CorrectionSettings(Settings):
    text: str = ""
    caution: float = 0.0
    real_words: bool = True
    choices: tuple[WordChoice, ...] = ()  # the suggestions that the user has put in the text

    def choices_in(self, edited: str) -> tuple[WordChoice, ...]:
        """Those that outlive this edit of the text, in their new places."""
        return moved(self.choices, self.text, edited)

    def choices_with(self, offset: int, typed: str, word: str) -> tuple[WordChoice, ...]:
        """With one more, in place of any earlier one for that word."""
        others = (choice for choice in self.choices if choice[0] != offset)
        return *others, (offset, typed, word)


@dataclass(frozen=True)
class RankingSettings(Settings):
    text: str = ""
    weight: float = 1.0
    word_bonus: float = 0.0


@dataclass(frozen=True)
class RerankerSettings(Settings):
    """Ranking and correction share it."""

    source: Literal["", "corpus", "lists"] = ""
    lists: str = ""  # n-best lists with references


@dataclass(frozen=True)
class GameSettings(Settings):
    letters: bool = False
    seed: int = 0
    text: str = ""  # by default the end of the corpus
    moves: tuple[str, ...] = ()  # the user's guesses; an empty one gives up
    passage: int = 0  # the checksum of the passage that they were made on

    def moves_on(self, passage: int) -> tuple[str, ...]:
        """None, if the passage is another."""
        return self.moves if passage == self.passage else ()


@dataclass(frozen=True)
class UsesSettings(Settings):
    generation: GenerationSettings = GenerationSettings()
    correction: CorrectionSettings = CorrectionSettings()
    ranking: RankingSettings = RankingSettings()
    reranker: RerankerSettings = RerankerSettings()
    game: GameSettings = GameSettings()


@dataclass(frozen=True)
class UsesView(Settings):
    # A click on a sampled token selects its n-gram, but the samples keep the context that they had.
    sampled_ngram: tuple[str, ...] = ()
    sampled_from: tuple[str, ...] = ()
    samples_as_table: bool = False
    doubt: int | None = None  # the offset of the word whose suggestions are listed
    suggestion: str = ""
    alternative: tuple[int, str] | None = None  # its place as given, and its text
