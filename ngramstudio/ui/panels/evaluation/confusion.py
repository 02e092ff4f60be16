"""Which classes are taken for which, and in which documents."""

from typing import NamedTuple

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.evaluation.classification import Classification
from ngramstudio.analysis.evaluation.outcome import Outcome
from ngramstudio.analysis.evaluation.views import classification as views
from ngramstudio.analysis.report import HeatMap
from ngramstudio.api import evaluation
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.evaluation import shared
from ngramstudio.ui.widgets.basics import Label, column, row
from ngramstudio.ui.widgets.heat_map import HeatMapView
from ngramstudio.ui.widgets.table import Column, Pages, Row, Table, text_column

Cell = tuple[int, int]
_COLUMNS = (
    text_column("Text", "Click a document to see which words decided it."),
    text_column("Group", width=8),
    text_column("Predicted", width=8),
    Column("Lead", "Bits by which it beats the next class.", width=5, format="{:,.1f}".format),
    text_column("Document", width=9),
)


class _Shown(NamedTuple):
    outcome: str
    matrix: HeatMap
    cell: Cell | None
    documents: Pages


class ConfusionPanel(Panel):
    title = "Confusion"
    purpose = "True against predicted classes. Click a cell for its documents."
    raised_by = shared.OUTCOME

    def build(self) -> QLayout:
        self._cell: Cell | None = None
        self._matrix = HeatMapView("Confusion matrix")
        self._matrix.cell_clicked.connect(self._choose)
        self._summary = Label(name="Confusion summary", shrink=True)
        self._documents = Table("Classified documents", _COLUMNS, sortable=False)
        self._documents.picked.connect(self._read)
        body = row(self._matrix, column(self._summary, self._documents))
        body.setStretch(0, 1)
        body.setStretch(1, 1)
        return column(body)

    def request(self) -> Query:
        return ask(_describe, *evaluation.outcome(self.session), self._cell)

    def display(self, result: _Shown) -> None:
        self._matrix.show_map(result.matrix, result.cell)
        self._documents.show_rows(result.documents)
        which = "in this cell" if result.cell else "wrong or unlabelled"
        self._summary.setText(
            f"{result.outcome}: {plural(len(result.documents), 'document')} {which}"
        )

    def _choose(self, true: int, predicted: int) -> None:
        self._cell = true, predicted
        self.refresh()

    def _read(self, line: Row) -> None:
        chosen = {"source": "classified", "document": line[-1], "colouring": "difference"}
        shared.view(self.session, spot=None, **chosen)


def _describe(
    result: Classification, outcome: Outcome, cell: Cell | None, progress: Progress
) -> _Shown:
    matrix = views.confusion_map(result, outcome)
    cell = cell if cell and cell[0] < len(matrix.rows) and cell[1] < len(matrix.columns) else None
    listed = outcome.documents_in(*cell) if cell else outcome.doubtful

    def fetch(part: slice) -> list[Row]:
        columns = views.document_table(result, outcome, listed[part]).columns
        document, *middle, text = (each.values for each in columns)
        return list(zip(text, *middle, document, listed[part].tolist(), strict=True))

    return _Shown(views.name(outcome), matrix, cell, Pages(len(listed), fetch))
