"""Where the user is looking. Back steps through it, and changing it is no change to the work."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from ngramstudio.analysis.prediction.focus import TypedText
from ngramstudio.analysis.search import Search
from ngramstudio.counts.index import check_order
from ngramstudio.project.settings import Settings
from ngramstudio.project.settings.adaptation import AdaptationView
from ngramstudio.project.settings.authorship import AuthorshipView
from ngramstudio.project.settings.beyond import BeyondView
from ngramstudio.project.settings.coding import CodingView
from ngramstudio.project.settings.evaluation import EvaluationView
from ngramstudio.project.settings.exploration import ExplorationView
from ngramstudio.project.settings.smoothing import SmoothingView
from ngramstudio.project.settings.stylometry import StylometryView
from ngramstudio.project.settings.textbook import TextbookView
from ngramstudio.project.settings.trends import TrendView
from ngramstudio.project.settings.uses import UsesView
from ngramstudio.project.settings.verification import VerificationView

ANY_COUNT = 2**31 - 1
ModelsOf = Literal["", "authorship", "evaluation", "merge", "pair"]


@dataclass(frozen=True)
class Selection(Settings):
    """It names things by their words, never by row numbers."""

    text: str = ""  # what stands in the context field
    starts_sentence: bool = True
    history: tuple[str, ...] | None = None  # the exact tokens, when the text was not typed
    word: str | None = None  # None is the likeliest
    models_of: ModelsOf = ""  # shown in place of the work's own
    order: int = 3  # of the tables and plots of counts
    band: tuple[int, int] | None = None  # the counts that the table of n-grams lists
    pattern: str = ""  # that it lists
    lines: Search | None = None  # None follows the context and the word
    document: str = ""  # the name of the one that is previewed
    sortings: tuple[tuple[str, str, bool], ...] = ()  # a table, its column, and if that descends
    exploration: ExplorationView = ExplorationView()
    beyond: BeyondView = BeyondView()
    smoothing: SmoothingView = SmoothingView()
    evaluation: EvaluationView = EvaluationView()
    authorship: AuthorshipView = AuthorshipView()
    verification: VerificationView = VerificationView()
    uses: UsesView = UsesView()
    trends: TrendView = TrendView()
    adaptation: AdaptationView = AdaptationView()
    stylometry: StylometryView = StylometryView()
    coding: CodingView = CodingView()
    exercise: TextbookView = TextbookView()

    def __post_init__(self) -> None:
        check_order(self.order)
        if self.band and not 0 <= min(self.band) <= max(self.band) <= ANY_COUNT:
            raise ValueError("the count band is out of range")

    @property
    def typed(self) -> TypedText:
        return TypedText(self.text, self.starts_sentence, self.history)

    @property
    def search(self) -> Search | None:
        """The lines or the n-gram that were clicked last, or else the typed text as a pattern."""
        if self.lines:
            return self.lines
        if self.history is None and self.text.strip():
            return Search(pattern=self.text)
        words = (*(self.history or ()), *filter(None, [self.word]))
        return Search(words) if words else None

    def after_change_of_model(self) -> Self:
        """Without what pointed into another model's path, or at an analysis's models."""
        stale = self.lines and self.lines.scope.kind == "path"
        if not (stale or self.models_of or self.evaluation.a):
            return self
        evaluation = replace(self.evaluation, a="")
        return replace(
            self, models_of="", lines=None if stale else self.lines, evaluation=evaluation
        )

    def after_edit(self) -> Self:
        """Without what pointed into the texts before they were changed."""
        return replace(
            self,
            history=None,
            word=None,
            models_of="",
            band=None,
            lines=None,
            exploration=replace(self.exploration, passage=None),
            evaluation=replace(self.evaluation, spot=None),
            authorship=replace(self.authorship, spot=None),
        )
