"""What the panels of this workspace share."""

from collections.abc import Collection
from typing import Any

from PySide6.QtWidgets import QStackedLayout

from ngramstudio.base.table import Table, Tabular
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.table_view import TableView


class ViewPanel(Panel):
    """It displays its result again, without asking for it again, whenever `view` changes."""

    _viewed: Any = None

    def view(self) -> Any:
        """Whatever `display` reads from the session."""
        raise NotImplementedError

    def follow(self) -> None:
        if (view := self.view()) != self._viewed:
            self._viewed = view
            if self.result is not None:
                self.display(self.result)


class PlotOrTable(QStackedLayout):
    """The same figures both ways, of which one is in view."""

    def __init__(self, plot: Plot, table: TableView) -> None:
        super().__init__()
        self.addWidget(plot)
        self.addWidget(table)
        self._table = table

    def show(self, result: Tabular | Table[Any], as_table: bool) -> None:
        """The table is filled only while it is in view, so that it never slows a drag."""
        self.setCurrentIndex(1 if as_table else 0)
        if as_table:
            self._table.show_table(result if isinstance(result, Table) else result.table())


def short_names(models: Collection[str]) -> dict[str, str]:
    """For a legend: the models' names without an ending that all have, such as their order."""
    if len({name.partition(", ")[2] for name in models}) > 1:
        return {name: name for name in models}
    return {name: name.partition(", ")[0] for name in models}
