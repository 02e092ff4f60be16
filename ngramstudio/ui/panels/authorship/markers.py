"""The n-grams that count most for each of two authors."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.authorship.evidence import Evidence, StyleMarker
from ngramstudio.analysis.search import Scope, Search
from ngramstudio.api.authorship import evidence
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.authorship.choices import explain
from ngramstudio.ui.widgets.basics import Label, column


class MarkersPanel(Panel):
    title = "Telling n-grams"
    purpose = "What counts most on each side. Click a row for paths, or a rate for its lines."

    def build(self) -> QLayout:
        self._caption = Label(name="Telling n-grams summary", muted=True, wrap=True)
        self._table = self.sortable_table("Telling n-grams table")
        self._table.picked.connect(self._follow_down)
        return column(self._table, self._caption)

    def request(self) -> Query:
        return ask(_list, evidence(self.session))

    def display(self, result: tuple[Evidence, Table[StyleMarker]]) -> None:
        _, table = result
        self._caption.setText(table.caption)
        self._table.show_table(table)

    def _follow_down(self, marker: StyleMarker) -> None:
        found, author = self.result[0], self._table.current_column.member
        if author:
            scope = Scope("author", (found.authors.index(author),))
            self.session.select(lines=Search(marker.ngram, scope=scope))
        else:
            explain(self.session, found, marker.ngram, marker.token)


def _list(found: Evidence, progress: Progress) -> tuple[Evidence, Table[StyleMarker]]:
    return found, found.markers
