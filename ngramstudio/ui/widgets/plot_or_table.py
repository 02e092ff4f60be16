"""One result both ways, of which one is in view."""

from collections.abc import Callable
from typing import Any, Self

from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from ngramstudio.base.table import Tabular
from ngramstudio.ui.widgets.basics import column, row
from ngramstudio.ui.widgets.form import Form
from ngramstudio.ui.widgets.table_view import TableView


class PlotOrTable(QStackedWidget):
    """`plotted` says which is wanted. It comes forward with `turn`, once its result is there."""

    def __init__(self, plot: QWidget, table: TableView, plotted: Callable[[], bool]) -> None:
        super().__init__()
        self.plotted = plotted
        self._table = table
        self._switches: list[QWidget] = []
        self.addWidget(table)
        self.addWidget(plot)

    @classmethod
    def switched(
        cls, plot: QWidget, table: TableView, form: Form[Any], key: str, name: str
    ) -> Self:
        """With a button for the field `key`, which says if the plot of the `name` is wanted."""
        views = cls(plot, table, lambda: getattr(form.values, key))
        views._switches = [form.chip(key, "Plot", f"Plot the {name}", "Show a plot, or the table")]
        return views

    def turn(self) -> bool:
        """Bring the wanted view forward, and say whether that is the plot."""
        self.setCurrentIndex(self.plotted())
        return self.plotted()

    def show_result(self, result: Tabular) -> None:
        """The table is filled only while it is in view, so that it never slows a drag."""
        if not self.turn():
            self._table.show_table(result.table())

    def above(self, summary: QWidget) -> QLayout:
        """With the summary and the button beneath it."""
        bottom = row(summary, *self._switches, spacing=4)
        bottom.setStretchFactor(summary, 1)
        layout = column(self, bottom)
        layout.setStretchFactor(self, 1)
        return layout
