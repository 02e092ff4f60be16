"""All the questioned texts against all the authors."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.authorship import Attribution
from ngramstudio.analysis.authorship.exhibits import texts_map, verdicts_table
from ngramstudio.analysis.report import HeatMap
from ngramstudio.api.authorship import case
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.authorship.case import choose
from ngramstudio.ui.widgets.basics import Choice, Label, column, row
from ngramstudio.ui.widgets.blocks import show_table
from ngramstudio.ui.widgets.heat_map import HeatMapView
from ngramstudio.ui.widgets.table import Table


class TextsPanel(Panel):
    title = "All texts"
    purpose = "Each questioned text's score for each author. Click a cell to examine it."

    def build(self) -> QLayout:
        self._summary = Label(name="All texts summary", shrink=True)
        self._heat = HeatMapView("Texts by authors")
        self._heat.cell_clicked.connect(self._examine)
        self._table = Table("Verdicts")
        self._table.picked.connect(lambda picked: choose(self.session, text=picked[0]))
        self._table.hide()
        top = row(self._summary, Choice("Show as", self._show_as, ("Heat map", "Verdicts")))
        top.setStretch(0, 1)
        return column(top, self._heat, self._table)

    def request(self) -> Query:
        attribution, text, (author, _) = case(self.session)
        self._cell = text, author
        if self.result and self.result[0] is attribution:
            self._heat.highlight(self._cell)
        return ask(_chart, attribution)

    def display(self, result: tuple[Attribution, HeatMap]) -> None:
        attribution, heat = result
        self._summary.setText(heat.caption)
        self._heat.show_map(heat, self._cell)
        show_table(self._table, verdicts_table(attribution.verdicts))

    def _show_as(self, form: str) -> None:
        self._heat.setVisible(form == "Heat map")
        self._table.setVisible(form == "Verdicts")

    def _examine(self, text: int, author: int) -> None:
        heat = self.result[1]
        choose(self.session, text=heat.rows[text], pair=(heat.columns[author],))


def _chart(attribution: Attribution, progress: Progress) -> tuple[Attribution, HeatMap]:
    return attribution, texts_map(attribution)
