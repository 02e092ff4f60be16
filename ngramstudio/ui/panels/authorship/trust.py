"""How often the method is right on the user's own authors."""

from typing import NamedTuple

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis import report
from ngramstudio.analysis.authorship import accuracy
from ngramstudio.analysis.authorship.scores import AuthorScores
from ngramstudio.api.authorship import scores
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.project.settings.authorship import AuthorshipView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import Label, column, shared_out
from ngramstudio.ui.widgets.blocks import show_plot
from ngramstudio.ui.widgets.heat_map import HeatMapView
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.table_view import TableView


class _Trust(NamedTuple):
    table: Table[accuracy.AccuracyAtLength]
    plot: report.LineChart
    confusion: accuracy.AuthorConfusion


class TrustPanel(Panel):
    title = "Trust"
    purpose = "Accuracy when whole known works are held out, and who is taken for whom."
    lane = "build"

    def build(self) -> QLayout:
        self._caption = Label(name="Trust summary", wrap=True)
        self._table = TableView("Accuracy by length", sortable=False)
        self._table.picked.connect(self._choose_length)
        self._plot = Plot("Accuracy plot")
        self._heat = HeatMapView("Confusion matrix")
        self._length = Label(name="Excerpt length", muted=True, shrink=True)
        figures = shared_out({self._plot: 3, column(self._length, self._heat): 4})
        layout = column(self._caption, figures, self._table)
        layout.setStretch(1, 1)
        return layout

    def request(self) -> Query:
        return ask(_measure, scores(self.session), self.session[AuthorshipView].length)

    def display(self, result: _Trust) -> None:
        table, plot, confusion = result
        self._caption.setText(table.caption)
        self._table.show_table(table)
        self._table.show_rows(len(table))
        self._table.highlight(lambda row: row.words == confusion.words)
        show_plot(self._plot, plot)
        self._length.setText(f"{confusion.words:,} words: click a row for others")
        self._heat.show_map(confusion.heat_map)

    def _choose_length(self, row: accuracy.AccuracyAtLength) -> None:
        self.session.change(AuthorshipView, length=row.words)


def _measure(found: AuthorScores, words: int, progress: Progress) -> _Trust:
    table = accuracy.accuracy_table(found, progress)
    return _Trust(table, accuracy.accuracy_plot(found, table), accuracy.confusion(found, words))
