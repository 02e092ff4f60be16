"""What is compared or classified, on which text, and where in the result the user is looking."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from ngramstudio.models import DEFAULT_ESTIMATOR
from ngramstudio.project.library import Library
from ngramstudio.project.settings import Settings

SAMPLE = "(sample)"  # in place of a second model: one of a sample of the scored text


@dataclass(frozen=True)
class Plan(Settings):
    """What comparing and classifying have in common."""

    verb: ClassVar[str]  # on its button and, in lower case, its command

    estimators: tuple[str, ...] = (DEFAULT_ESTIMATOR,)
    orders: str = "1-3"
    own: bool = False  # the work's own models too
    character_orders: str = ""
    unit: str = "auto"
    folded: bool = False
    test: Library | None = None  # instead of a split
    test_percent: float = 10
    valid_percent: float = 0
    folds: int = 5
    seed: int = 0


@dataclass(frozen=True)
class ComparisonPlan(Plan):
    verb = "Compare"

    estimators: tuple[str, ...] = ("mle", "laplace", "katz", DEFAULT_ESTIMATOR)
    own: bool = True


@dataclass(frozen=True)
class ClassificationPlan(Plan):
    verb = "Classify"

    unit: str = "documents"
    folded: bool = True
    test_percent: float = 20


@dataclass(frozen=True)
class SurprisalSettings(Settings):
    text: str = ""  # typed
    files: Library | None = None


@dataclass(frozen=True)
class ScoringSettings(Settings):
    files: Library | None = None  # instead of the work's own texts
    per: Literal["", "line", "sentence", "document", "word"] = ""
    against: str = ""  # the label of another of the work's models, or SAMPLE


@dataclass(frozen=True)
class EvaluationSettings(Settings):
    comparison: ComparisonPlan = ComparisonPlan()
    classification: ClassificationPlan = ClassificationPlan()
    surprisal: SurprisalSettings = SurprisalSettings()
    scoring: ScoringSettings = ScoringSettings()


@dataclass(frozen=True)
class ScoringView(Settings):
    low: float = 0  # the band of scores, in percent of the texts from the lowest up
    high: float = 100
    order: Literal[-1, 0, 1] = 1  # by score; 0 is as in the text
    row: int = 0  # whose text is coloured


@dataclass(frozen=True)
class EvaluationView(Settings):
    a: str = ""  # the descriptions of two models; by default the active one and its rival
    b: str = ""
    source: Literal["test", "own", "files", "classified", "scored"] = "test"  # the coloured text
    fold: int = 0
    document: int = 0  # among the classified ones
    colouring: str = "surprisal"
    spot: int | None = None  # a position in the coloured text
    sentence_order: Literal[-1, 0, 1] = -1  # by surprisal; 0 is as in the text
    shortest: int = 1  # tokens of a listed sentence
    curve: Literal["size", "order", "grid", "overfitting"] = "size"
    curve_points: bool = False  # listed beside the plot
    measure: Literal["mean", "total", "tokens"] = "mean"  # of the map of gains
    gain_cell: tuple[int, int] | None = None  # its bands of context and word; None is all tokens
    outcome: str = ""  # the name of a classifier
    confusion_cell: tuple[str, str] | None = None  # a true and a predicted class
    started: tuple[int, ...] = ()  # the tickets of long runs that the user has asked for
    scoring: ScoringView = ScoringView()
