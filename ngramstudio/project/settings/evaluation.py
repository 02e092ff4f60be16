"""What is compared or classified, on which text, and where in the result the user is looking."""

from dataclasses import dataclass
from typing import Literal

from ngramstudio.models import DEFAULT_ESTIMATOR
from ngramstudio.project.library import Library
from ngramstudio.project.settings import Settings


@dataclass(frozen=True)
class Plan(Settings):
    """What comparing and classifying have in common."""

    estimators: tuple[str, ...] = (DEFAULT_ESTIMATOR,)
    orders: str = "1-3"
    own: bool = False  # the work's own models too
    character_orders: str = ""
    unit: str = "blocks"
    folded: bool = False
    test: Library | None = None  # instead of a split
    test_percent: int = 10
    valid_percent: int = 0
    folds: int = 5
    seed: int = 0


@dataclass(frozen=True)
class ComparisonPlan(Plan):
    estimators: tuple[str, ...] = ("mle", "laplace", "katz", DEFAULT_ESTIMATOR)
    own: bool = True


@dataclass(frozen=True)
class ClassificationPlan(Plan):
    unit: str = "documents"
    folded: bool = True
    test_percent: int = 20


@dataclass(frozen=True)
class SurprisalSettings(Settings):
    text: str = ""  # typed
    files: Library | None = None


@dataclass(frozen=True)
class EvaluationSettings(Settings):
    comparison: ComparisonPlan = ComparisonPlan()
    classification: ClassificationPlan = ClassificationPlan()
    surprisal: SurprisalSettings = SurprisalSettings()


@dataclass(frozen=True)
class EvaluationView(Settings):
    a: str = ""  # the labels of two models; by default the best and its rival
    b: str = ""
    source: Literal["test", "own", "files", "classified"] = "test"  # of the coloured text
    fold: int = 0
    document: int = 0  # among the classified ones
    colouring: str = "surprisal"
    spot: int | None = None  # a position in the coloured text
    outcome: str = ""  # the name of a classifier
    started: tuple[int, ...] = ()  # the tickets of long runs that the user has asked for
