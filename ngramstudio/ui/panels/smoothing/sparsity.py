"""Possible n-grams against those seen."""

from functools import partial

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.smoothing.sparsity import Sparsity
from ngramstudio.api.smoothing import sparsity_query
from ngramstudio.base.formatting import percent
from ngramstudio.base.query import Query
from ngramstudio.ui.colours import source_colour
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import column
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.table_view import TableView


class SparsityPanel(Panel):
    title = "Sparsity"
    purpose = (
        "Why smoothing is needed: most n-grams of a new text are new, however much is counted."
    )
    lane = "build"

    def build(self) -> QLayout:
        self._table = TableView("Sparsity table", sortable=False)
        self._table.picked.connect(lambda row: self.session.select(order=row.order, band=None))
        self._plot = Plot("Coverage plot")
        layout = column()
        layout.addWidget(self._table, 1)
        layout.addWidget(self._plot, 2)
        return layout

    def request(self) -> Query[Sparsity]:
        return sparsity_query(self.session)

    def display(self, result: Sparsity) -> None:
        self._table.show_table(result.table())
        self._plot.reset("Training tokens", "Test n-grams seen, %", log_x=True)
        self._plot.setVisible(bool(result.coverage))
        for order, shares in result.coverage.items():
            colour = source_colour(order)
            self._plot.line(result.sizes, 100 * shares, colour, f"{order}-grams")
            self._plot.points(
                result.sizes, 100 * shares, colour, size=3, tip=partial(_tip, result, order)
            )


def _tip(result: Sparsity, order: int, place: int) -> str:
    share = percent(result.coverage[order][place])
    return (
        f"After {result.sizes[place]:,} tokens, {share} of held-out {order}-grams have been seen."
    )
