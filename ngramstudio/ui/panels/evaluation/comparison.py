"""Which model is better, and is that just chance?"""

from typing import NamedTuple

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis import report
from ngramstudio.analysis.evaluation import Comparison
from ngramstudio.analysis.evaluation.candidates import label
from ngramstudio.analysis.evaluation.views import comparison as views
from ngramstudio.api import evaluation
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.project.settings.evaluation import (
    ComparisonPlan,
    EvaluationView,
)
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.evaluation import shared
from ngramstudio.ui.panels.evaluation.controls import PlanBar
from ngramstudio.ui.panels.evaluation.reports import report_of
from ngramstudio.ui.widgets.basics import Label, column
from ngramstudio.ui.widgets.blocks import show_table
from ngramstudio.ui.widgets.table import Row, Table

_NOTICEABLE = 0.01  # of the test text, repeated from the training text


class _Shown(NamedTuple):
    table: report.Table
    labels: list[str]
    conclusion: str
    caption: str


class ComparisonPanel(Panel):
    title = "Comparison"
    purpose = "Each model's perplexity on the same held-out tokens. Click a row to look into it."

    def build(self) -> QLayout:
        self._bar = PlanBar(self.session, ComparisonPlan, self._report)
        self.header.addWidget(self._bar)
        self._conclusion = Label(name="Conclusion", role="heading", wrap=True)
        self._caption = Label(name="Comparison summary", muted=True, wrap=True)
        self._table = Table("Comparison table")
        self._table.picked.connect(self._pick)
        return column(self._conclusion, self._table, self._caption)

    def follow(self) -> None:
        self._bar.follow()

    def request(self) -> Query:
        return ask(_describe, evaluation.comparison_so_far(self.session))

    def display(self, result: _Shown) -> None:
        self._conclusion.setText(result.conclusion)
        self._caption.setText(result.caption)
        show_table(self._table, result.table, result.labels)
        self._table.highlight(lambda row: row[-1] == self.session[EvaluationView].a)

    def _pick(self, row: Row) -> None:
        if row[-1]:
            shared.view(self.session, a=row[-1])

    def _report(self) -> Query:
        return report_of(self.session, ComparisonPlan, evaluation.comparison(self.session))


def _describe(result: Comparison, progress: Progress) -> _Shown:
    labels = [label(s.row.candidate) for s in result.standings] + [""] * len(result.character_rows)
    total = len(result.candidates) + len(result.character_orders)
    notes = [views.summary(result), *result.refusals]
    notes += [views.overlap_summary(result)] * (result.overlap.share >= _NOTICEABLE)
    heading = views.conclusion(result) if result.finished else f"{len(labels)} of {total} so far…"
    return _Shown(views.table(result), labels, heading, " ".join(notes))
