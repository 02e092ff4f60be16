"""Do better perplexities make a better classifier?"""

from typing import NamedTuple

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis import report
from ngramstudio.analysis.evaluation.classification import Classification
from ngramstudio.analysis.evaluation.outcome import Outcome
from ngramstudio.analysis.evaluation.views import classification as views
from ngramstudio.api import evaluation
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.project.settings.evaluation import (
    ClassificationPlan,
)
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.evaluation import shared
from ngramstudio.ui.panels.evaluation.controls import PlanBar
from ngramstudio.ui.panels.evaluation.reports import report_of
from ngramstudio.ui.widgets.basics import Label, column
from ngramstudio.ui.widgets.blocks import show_table
from ngramstudio.ui.widgets.table import Table


class _Shown(NamedTuple):
    table: report.Table
    outcome: str
    classes: report.Table


class ClassificationPanel(Panel):
    title = "Classification"
    purpose = "Held-out documents sorted into their groups. Click a row for its confusion matrix."

    def build(self) -> QLayout:
        self._bar = PlanBar(self.session, ClassificationPlan, self._report)
        self.header.addWidget(self._bar)
        self._table, self._classes = Table("Classifier table"), Table("Class table")
        self._table.picked.connect(lambda line: shared.choose_outcome(self.session, line[0]))
        self._summary = Label(name="Classification summary", muted=True, wrap=True)
        layout = column(self._table, self._summary, self._classes)
        layout.setStretch(0, 3)
        layout.setStretch(2, 2)
        return layout

    def follow(self) -> None:
        self._bar.follow()

    def request(self) -> Query:
        return ask(_describe, *evaluation.outcome(self.session))

    def display(self, result: _Shown) -> None:
        show_table(self._table, result.table)
        self._table.highlight(lambda line: line[0] == result.outcome)
        self._summary.setText(result.table.caption)
        show_table(self._classes, result.classes)

    def _report(self) -> Query:
        return report_of(self.session, ClassificationPlan, evaluation.classification(self.session))


def _describe(result: Classification, outcome: Outcome, progress: Progress) -> _Shown:
    return _Shown(views.table(result), views.name(outcome), views.class_table(result, outcome))
