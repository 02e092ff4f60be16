"""How often the method is right on the user's own authors."""

from typing import NamedTuple

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.authorship import Attribution, exhibits
from ngramstudio.analysis.authorship.validation import Validation
from ngramstudio.analysis.report import HeatMap
from ngramstudio.api.authorship import attribution
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.project.settings.authorship import AuthorshipView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.authorship.case import choose
from ngramstudio.ui.widgets.basics import Choice, Label, column, row
from ngramstudio.ui.widgets.blocks import show_plot, show_table
from ngramstudio.ui.widgets.heat_map import HeatMapView
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.table import Table


class _Record(NamedTuple):
    validation: Validation
    measured: dict[str, list[float]]


class TrustPanel(Panel):
    title = "Trust"
    purpose = "Accuracy against passage length when whole known works are held out."
    lane = "build"

    def build(self) -> QLayout:
        self._caption = Label(name="Trust summary", wrap=True)
        self._table = Table("Accuracy by length")
        self._plot = Plot("Accuracy plot")
        layout = column(self._caption, self._plot, self._table)
        layout.setStretch(1, 1)
        return layout

    def request(self) -> Query:
        return ask(_test, attribution(self.session))

    def display(self, result: _Record) -> None:
        table = exhibits.accuracy_table(*result)
        self._caption.setText(table.caption)
        show_table(self._table, table)
        rows, titles = self._table.verticalHeader(), self._table.horizontalHeader().sizeHint()
        self._table.setFixedHeight(rows.length() + titles.height() + 2 * self._table.frameWidth())
        show_plot(self._plot, exhibits.accuracy_plot(*result))


class ConfusionPanel(Panel):
    title = "Confusion"
    purpose = "Whose held-out passages were given to whom."

    def build(self) -> QLayout:
        self._length = Choice("Excerpt length", lambda words: choose(self.session, length=words))
        self._heat = HeatMapView("Confusion matrix")
        return column(row("Held-out excerpts of", self._length, None), self._heat)

    def request(self) -> Query:
        words = self.session[AuthorshipView].length
        return ask(_at_length, attribution(self.session), words)

    def display(self, result: tuple[list[int], int, HeatMap]) -> None:
        lengths, shown, heat = result
        self._length.offer({words: f"{words:,} words" for words in lengths})
        self._length.show_value(shown)
        self._heat.show_map(heat)


def _test(attribution: Attribution, progress: Progress) -> _Record:
    return _Record(exhibits.validation_of(attribution), exhibits.accuracies(attribution, progress))


def _at_length(
    attribution: Attribution, words: int, progress: Progress
) -> tuple[list[int], int, HeatMap]:
    validation = exhibits.validation_of(attribution)
    trial = validation.nearest(words)
    heat = exhibits.confusion_map(attribution.authors, trial)
    return [each.words for each in validation.trials], trial.words, heat
