"""Where two models differ."""

from typing import Any

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.adaptation.differences import ModelDifference, OrderOverlap
from ngramstudio.api.adaptation import calls
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.counts import MAX_ORDER
from ngramstudio.project.settings.adaptation import AdaptationView, DifferenceView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import Label, column, row

_LISTED = 500
_VIEWS = {
    "contexts": "Contexts that differ often",
    "farthest": "Contexts that differ most",
    "orders": "Vocabularies and n-grams",
    "first": "Only in A",
    "second": "Only in B",
}


class DifferencePanel(Panel):
    title = "Compare A and B"
    purpose = "What two models share, and where they differ most. Click a row for both paths."

    def build(self) -> QLayout:
        form = self.form(AdaptationView)
        tip = "“Often” weighs each context's distance by its frequency"
        view = form.choice("difference", "Differences to show", _VIEWS, tip)
        self._order = form.number("order", "Order of the differences", 1, MAX_ORDER, "1 is words")
        self._order.setPrefix("n = ")
        self.header.addLayout(row(view, self._order, None))
        self._table = self.sortable_table("Model differences")
        self._table.picked.connect(self._pick)
        self._summary = Label(name="Difference summary", muted=True, wrap=True)
        return column(self._table, self._summary)

    def follow(self) -> None:
        self._order.setVisible(self.session[AdaptationView].difference in ("first", "second"))

    def request(self) -> Query[Table[Any]]:
        view, self._difference = self.session[AdaptationView], calls.difference_of(self.session)
        return ask(_table, self._difference, view.difference, view.order)

    def display(self, result: Table[Any]) -> None:
        self._table.show_table(result)
        self._summary.setText(result.caption)

    def _pick(self, picked: Any) -> None:
        if isinstance(picked, OrderOverlap):
            column = self._table.current_column.key
            side = "second" if column.endswith("second") else "first"
            self.session.change(AdaptationView, difference=side, order=picked.order)
        else:
            self.session.select_ngram(picked.ngram, models_of="pair")


def _table(
    difference: ModelDifference, view: DifferenceView, order: int, progress: Progress
) -> Table[Any]:
    if view == "orders":
        return difference.table()
    if view in ("contexts", "farthest"):
        return difference.contexts(_LISTED, weighted=view == "contexts")
    return difference.only_in(int(view == "second"), min(order, difference.trie.order), _LISTED)
