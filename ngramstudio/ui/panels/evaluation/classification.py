"""Do better perplexities make a better classifier, and which classes are taken for which?"""

from typing import Any

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.evaluation.accuracy import ClassifiedDocument, ClassifierAccuracy
from ngramstudio.analysis.report import HeatMap
from ngramstudio.api.evaluation import tables
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.project.settings.evaluation import ClassificationPlan, EvaluationView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.documents.metadata import GroupingButton
from ngramstudio.ui.panels.evaluation.controls import PlanBar
from ngramstudio.ui.panels.evaluation.shared import together
from ngramstudio.ui.widgets.basics import Label, column, row, shared_out
from ngramstudio.ui.widgets.heat_map import HeatMapView
from ngramstudio.ui.widgets.table_view import TableView


class ClassificationPanel(Panel):
    title = "Classification"
    purpose = "Held-out documents sorted into their groups. Click a row for its confusion matrix."

    def build(self) -> QLayout:
        self._bar = PlanBar(self.session, self.form(ClassificationPlan))
        self._classes_from = GroupingButton(self.session, "Classes from a field")
        self.header.addWidget(self._bar)
        self.header.addLayout(row(self._classes_from, None))
        self._table = self.sortable_table("Classifier table")
        self._table.picked.connect(self._pick)
        self._summary = Label(name="Classification summary", muted=True, wrap=True)
        self._classes = self.sortable_table("Class table")
        layout = column(self._table, self._summary, self._classes)
        layout.setStretch(0, 1)
        layout.setStretch(2, 1)
        return layout

    def follow(self) -> None:
        self._classes_from.follow()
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
        self.session.wanted_panel.emit(ClassConfusionPanel.raised_by)


class ClassConfusionPanel(Panel):
    title = "Confusion"
    purpose = "True against predicted classes. Click a cell for its documents."
    raised_by = "evaluation.outcome"

    def build(self) -> QLayout:
        self._matrix = HeatMapView("Confusion matrix")
        self._matrix.cell_clicked.connect(self._choose)
        self._summary = Label(name="Confusion summary", shrink=True)
        self._documents = TableView("Classified documents", sortable=False)
        self._documents.picked.connect(self._read)
        return column(shared_out({self._matrix: 2, column(self._summary, self._documents): 3}))

    def request(self) -> Query:
        return together(tables.confusion_map(self.session), tables.documents(self.session))

    def display(self, result: tuple[HeatMap, Table[ClassifiedDocument]]) -> None:
        matrix, documents = result
        self._matrix.show_map(matrix, documents.facts["cell"])
        self._documents.show_table(documents)
        self._summary.setText(documents.caption)

    def _choose(self, true: int, predicted: int) -> None:
        matrix = self.result[0]
        cell = matrix.rows[true], matrix.columns[predicted]
        again = cell == self.session[EvaluationView].confusion_cell  # which lets go of it
        self.session.change(EvaluationView, confusion_cell=None if again else cell)

    def _read(self, row: ClassifiedDocument) -> None:
        shown = {"source": "classified", "colouring": "difference", "spot": None}
        self.session.change(EvaluationView, document=row.number, **shown)
