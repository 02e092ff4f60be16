"""Which classes are taken for which, and in which documents."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis import report
from ngramstudio.analysis.evaluation import Classification
from ngramstudio.analysis.evaluation.accuracy import ClassifiedDocument
from ngramstudio.api import evaluation
from ngramstudio.api.evaluation import tables
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.project.settings.evaluation import (
    EvaluationView,
)
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.evaluation.shared import OUTCOME, together
from ngramstudio.ui.widgets.basics import Label, column, row
from ngramstudio.ui.widgets.heat_map import HeatMapView
from ngramstudio.ui.widgets.table_view import TableView


class ClassConfusionPanel(Panel):
    title = "Confusion"
    purpose = "True against predicted classes. Click a cell for its documents."
    raised_by = OUTCOME

    def build(self) -> QLayout:
        self._matrix = HeatMapView("Confusion matrix")
        self._matrix.cell_clicked.connect(self._choose)
        self._summary = Label(name="Confusion summary", shrink=True)
        self._documents = TableView("Classified documents", sortable=False)
        self._documents.picked.connect(self._read)
        body = row(self._matrix, column(self._summary, self._documents))
        body.setStretch(0, 2)
        body.setStretch(1, 3)
        return column(body)

    def request(self) -> Query:
        matrix = ask(Classification.confusion_map, *evaluation.outcome(self.session))
        return together(matrix, tables.documents(self.session))

    def display(self, result: tuple[report.HeatMap, Table[ClassifiedDocument]]) -> None:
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
