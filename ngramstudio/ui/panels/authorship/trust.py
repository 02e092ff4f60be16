"""How often the method is right on the user's own authors."""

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


class TrustPanel(Panel):
    title = "Trust"
    purpose = "Accuracy against passage length when whole known works are held out."
    lane = "build"

    def build(self) -> QLayout:
        self._caption = Label(name="Trust summary", wrap=True)
        self._table = TableView("Accuracy by length", sortable=False)
        self._plot = Plot("Accuracy plot")
        layout = column(self._caption, self._plot, self._table)
        layout.setStretch(1, 1)
        return layout

    def request(self) -> Query:
        return ask(_measure, scores(self.session))

    def display(self, result: tuple[Table[accuracy.AccuracyAtLength], report.LineChart]) -> None:
        table, plot = result
        self._caption.setText(table.caption)
        self._table.show_table(table)
        rows, titles = self._table.verticalHeader(), self._table.horizontalHeader().sizeHint()
        self._table.setFixedHeight(rows.length() + titles.height() + 2 * self._table.frameWidth())
        show_plot(self._plot, plot)


class AuthorConfusionPanel(Panel):
    title = "Confusion"
    purpose = "Whose held-out passages were given to whom."

    def build(self) -> QLayout:
        self._length = self.form(AuthorshipView).choice("length", "Excerpt length", ())
        self._heat = HeatMapView("Confusion matrix")
        return column(row("Held-out excerpts of", self._length, None), self._heat)

    def request(self) -> Query:
        words = self.session[AuthorshipView].length
        return ask(accuracy.confusion, scores(self.session), words)

    def display(self, result: accuracy.AuthorConfusion) -> None:
        self._length.offer({words: f"{words:,} words" for words in result.lengths})
        self._length.show_value(result.words)
        self._heat.show_map(result.heat_map)


def _measure(
    found: AuthorScores, progress: Progress
) -> tuple[Table[accuracy.AccuracyAtLength], report.LineChart]:
    table = accuracy.accuracy_table(found, progress)
    return table, accuracy.accuracy_plot(found, table)
