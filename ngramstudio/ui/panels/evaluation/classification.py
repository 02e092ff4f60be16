"""Do better perplexities make a better classifier?"""

from typing import Any

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.evaluation.accuracy import ClassifierAccuracy
from ngramstudio.api.evaluation import tables
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.project.settings.evaluation import (
    ClassificationPlan,
    EvaluationView,
)
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.evaluation.controls import PlanBar
from ngramstudio.ui.panels.evaluation.shared import OUTCOME, together
from ngramstudio.ui.widgets.basics import Label, column


class ClassificationPanel(Panel):
    title = "Classification"
    purpose = "Held-out documents sorted into their groups. Click a row for its confusion matrix."

    def build(self) -> QLayout:
        self._bar = PlanBar(self.session, ClassificationPlan)
        self.header.addWidget(self._bar)
        self._table = self.sortable_table("Classifier table")
        self._table.picked.connect(self._pick)
        self._summary = Label(name="Classification summary", muted=True, wrap=True)
        self._classes = self.sortable_table("Class table")
        layout = column(self._table, self._summary, self._classes)
        layout.setStretch(0, 1)
        layout.setStretch(2, 1)
        return layout

    def follow(self) -> None:
        self._bar.follow()

    def request(self) -> Query:
        return together(tables.classifiers(self.session), tables.classes(self.session))

    def display(self, result: list[Table[Any]]) -> None:
        classifiers, classes = result
        self._table.show_table(classifiers)
        self._table.highlight(lambda row: row.model == classes.facts["model"])
        self._summary.setText(classifiers.caption)
        self._classes.show_table(classes)

    def _pick(self, row: ClassifierAccuracy) -> None:
        self.session.change(EvaluationView, outcome=row.model)
        self.session.wanted_panel.emit(OUTCOME)
