"""The texts and settings with which a model is put to work."""

from dataclasses import dataclass
from typing import Literal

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


@dataclass(frozen=True)
class UsesSettings(Settings):
    generation: GenerationSettings = GenerationSettings()
    correction: CorrectionSettings = CorrectionSettings()
    ranking: RankingSettings = RankingSettings()
    reranker: RerankerSettings = RerankerSettings()
    game: GameSettings = GameSettings()
