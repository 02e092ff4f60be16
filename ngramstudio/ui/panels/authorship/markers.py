"""The n-grams that count most for each of two authors."""

from dataclasses import replace

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis import report
from ngramstudio.analysis.authorship.evidence import Evidence
from ngramstudio.analysis.authorship.exhibits import markers_table
from ngramstudio.analysis.search import Scope, Search
from ngramstudio.api.authorship import evidence
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.authorship.case import explain
from ngramstudio.ui.widgets.basics import Label, column
from ngramstudio.ui.widgets.blocks import show_table
from ngramstudio.ui.widgets.table import Row, Table


class MarkersPanel(Panel):
    title = "Telling n-grams"
    purpose = "What counts most on each side. Click a row for paths, or a rate for its lines."

    def build(self) -> QLayout:
        self._caption = Label(name="Telling n-grams summary", muted=True, wrap=True)
        self._table = Table("Telling n-grams table")
        self._table.picked.connect(self._follow_down)
        return column(self._table, self._caption)

    def request(self) -> Query:
        return ask(_list, evidence(self.session))

    def display(self, result: tuple[Evidence, report.Table]) -> None:
        found, table = result
        self._caption.setText(table.caption)
        show_table(self._table, table, found.markers)
        ngrams, *others = self._table.columns
        self._table.show_rows(self._table.rows, [replace(ngrams, width=0), *others])

    def _follow_down(self, row: Row) -> None:
        found, marker = self.result[0], row[-1]
        side = self._table.currentIndex().column() - len(self._table.columns) + 2
        if side >= 0:  # the last two columns are the authors' rates
            self.session.select(lines=Search(marker.words, scope=Scope("author", (side,))))
        else:
            explain(self.session, found, marker.words, marker.token)


def _list(found: Evidence, progress: Progress) -> tuple[Evidence, report.Table]:
    return found, markers_table(found)
