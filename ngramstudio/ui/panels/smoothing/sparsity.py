"""Possible n-grams against those seen."""

from functools import partial

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.smoothing.sparsity import Sparsity, sparsity
from ngramstudio.base.formatting import percent
from ngramstudio.base.query import Query, ask
from ngramstudio.ui import theme
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import column
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.table import Column, Table

_COLUMNS = (
    Column("n", "The order", width=2),
    Column(
        "Possible Vⁿ",
        "Every sequence of n words of the vocabulary",
        format=lambda v: f"{v:,.0f}" if v < 1e9 else f"{v:.2e}".replace("e+", "e"),
    ),
    Column("Seen", "Distinct n-grams in the corpus"),
    Column("Share", "Seen over possible"),
)


class SparsityPanel(Panel):
    title = "Sparsity"
    purpose = (
        "Why smoothing is needed: most n-grams of a new text are new, however much is counted."
    )
    lane = "build"

    def build(self) -> QLayout:
        self._table, self._plot = (
            Table("Sparsity table", _COLUMNS, sortable=False),
            Plot("Coverage plot"),
        )
        self._table.picked.connect(lambda row: self.session.select(order=row[0], band=None))
        layout = column()
        layout.addWidget(self._table, 1)
        layout.addWidget(self._plot, 2)
        return layout

    def request(self) -> Query:
        return ask(sparsity, self.session.training, self.session.work.model.order)

    def display(self, result: Sparsity) -> None:
        bins = enumerate(zip(result.possible, result.seen, strict=True), 1)
        self._table.show_rows(
            [(n, possible, seen, seen / possible) for n, (possible, seen) in bins]
        )
        self._plot.reset("Training tokens", "Test n-grams seen, %", log_x=True)
        self._plot.setVisible(bool(result.coverage))
        for order, shares in result.coverage.items():
            colour = theme.source_colour(order)
            self._plot.line(result.sizes, 100 * shares, colour, f"{order}-grams")
            self._plot.points(
                result.sizes, 100 * shares, colour, size=3, tip=partial(_tip, result, order)
            )


def _tip(result: Sparsity, order: int, place: int) -> str:
    share = percent(result.coverage[order][place])
    return (
        f"After {result.sizes[place]:,} tokens, {share} of held-out {order}-grams have been seen."
    )
