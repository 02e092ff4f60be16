"""The bigram matrix, in which a cell leads to its arithmetic."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.textbook.matrix import MATRIX_VIEWS, BigramMatrix
from ngramstudio.api.textbook import matrix_query
from ngramstudio.base.query import Query
from ngramstudio.project.settings.textbook import TextbookSettings, TextbookView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.textbook.source import require_readable
from ngramstudio.ui.widgets.basics import Label, column, row
from ngramstudio.ui.widgets.heat_map import HeatMapView


class MatrixPanel(Panel):
    title = "Bigram matrix"
    purpose = "A row for each first word and a column for each second. Click a cell to work it out."

    def build(self) -> QLayout:
        views = self.form(TextbookView).choice("matrix", "Matrix view", MATRIX_VIEWS)
        hint = "Choose the words, with spaces between them"
        words = self.form(TextbookSettings).line("words", "Matrix words", hint)
        self.header.addLayout(row(views, words))
        self._caption = Label(name="Matrix caption", wrap=True)
        self._map = HeatMapView("Matrix")
        self._map.cell_clicked.connect(self._choose)
        layout = column(self._caption, self._map)
        layout.setStretchFactor(self._map, 1)
        return layout

    def follow(self) -> None:
        if self.result:
            self._map.highlight(self._selected(self.result))

    def request(self) -> Query[BigramMatrix]:
        require_readable(self.session)
        return matrix_query(self.session)

    def display(self, result: BigramMatrix) -> None:
        self._caption.setText(result.caption)
        self._map.show_map(result.heat_map(), self._selected(result))

    def _selected(self, matrix: BigramMatrix) -> tuple[int, int] | None:
        selection = self.session.selection
        last = (selection.history or selection.text.split() or [""])[-1]
        history = last if last in matrix.rows else last.lower()
        if history in matrix.rows and selection.word in matrix.columns:
            return matrix.rows.index(history), matrix.columns.index(selection.word)
        return None

    def _choose(self, row: int, column: int) -> None:
        self.session.select_ngram((self.result.rows[row], self.result.columns[column]))
