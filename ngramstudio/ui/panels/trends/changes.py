"""The words and n-grams that rise and fall most."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.search import Search
from ngramstudio.analysis.trends.changes import Change
from ngramstudio.api.trends import change_table
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.counts import MAX_ORDER
from ngramstudio.project.settings.trends import ChangeSettings, TrendView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.exploration.controls import OptionSheet
from ngramstudio.ui.widgets.basics import Label, column, row
from ngramstudio.ui.widgets.table_view import TableView


class ChangesPanel(Panel):
    title = "Rising and falling"
    purpose = (
        "The n-grams that change most surely along the trend's field. Click one for its trend."
    )

    def build(self) -> QLayout:
        form = self.form(ChangeSettings)
        direction = form.choice("falling", "Direction", {False: "Rising", True: "Falling"})
        order = form.number("order", "Order of changes", 1, MAX_ORDER, "Words in each n-gram")
        order.setPrefix("n = ")
        self._table = TableView("Table of changes", sortable=False)
        self._table.picked.connect(self._pick)
        options = self._options = OptionSheet(self, ChangeSettings)
        options.add_least(
            "List only n-grams seen this often", "List only n-grams found in this many documents"
        )
        options.add_stop_list()
        self.header.addLayout(row(direction, order, None, options.button, spacing=4))
        self.header.addWidget(options)
        self._summary = Label(name="Summary of changes", muted=True, wrap=True)
        return column(self._table, self._summary)

    def follow(self) -> None:
        self._options.follow()

    def request(self) -> Query:
        return change_table(self.session)

    def display(self, result: Table[Change]) -> None:
        self._table.show_table(result)
        self._summary.setText(result.caption)

    def _pick(self, change: Change) -> None:
        gesture = "change", change.ngram
        self.session.change(TrendView, gesture, searches="")
        self.session.select_ngram(change.ngram, gesture=gesture, lines=Search(change.ngram))
