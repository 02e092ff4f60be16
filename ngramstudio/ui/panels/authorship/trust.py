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
from ngramstudio.ui.widgets.basics import Label, column, row
from ngramstudio.ui.widgets.blocks import show_plot
from ngramstudio.ui.widgets.heat_map import HeatMapView
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.table_view import TableView

_VIEWS = {False: "Accuracy", True: "Confusions"}


class _Trust(NamedTuple):
    table: Table[accuracy.AccuracyAtLength]
    plot: report.LineChart
    confusion: accuracy.AuthorConfusion


class TrustPanel(Panel):
    title = "Trust"
    purpose = "Accuracy when whole known works are held out, and who is taken for whom."
    lane = "build"

    def build(self) -> QLayout:
        form = self.form(AuthorshipView)
        self._length = form.choice("length", "Excerpt length", ())
        self._caption = Label(name="Trust summary", muted=True, wrap=True)
        self._table = TableView("Accuracy by length", sortable=False)
        self._plot = Plot("Accuracy plot")
        self._heat = HeatMapView("Confusion matrix")
        top = row(form.choice("confusions", "Trust view", _VIEWS), self._length, self._caption)
        top.setStretchFactor(self._caption, 1)
        layout = column(top, self._plot, self._table, self._heat)
        for figure in self._plot, self._heat:
            layout.setStretchFactor(figure, 1)
        return layout

    def follow(self) -> None:
        confusions = self.session[AuthorshipView].confusions
        for widget in self._plot, self._table:
            widget.setVisible(not confusions)
        for each in self._length, self._heat:
            each.setVisible(confusions)

    def request(self) -> Query:
        return ask(_measure, scores(self.session), self.session[AuthorshipView].length)

    def display(self, result: _Trust) -> None:
        table, plot, confusion = result
        self._caption.setText(table.caption)
        self._table.show_table(table)
        self._table.show_rows(len(table))
        show_plot(self._plot, plot)
        self._length.offer({words: f"{words:,} words" for words in confusion.lengths})
        self._length.show_value(confusion.words)
        self._heat.show_map(confusion.heat_map)


def _measure(found: AuthorScores, words: int, progress: Progress) -> _Trust:
    table = accuracy.accuracy_table(found, progress)
    return _Trust(table, accuracy.accuracy_plot(found, table), accuracy.confusion(found, words))
