"""The models that stand side by side."""

from PySide6.QtWidgets import QLayout

from ngramstudio.api.smoothing import ModelRow, models_query, with_another_model
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.project import Work
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import button, column, row
from ngramstudio.ui.widgets.table_view import TableView


class ModelsPanel(Panel):
    title = "Models"
    purpose = "Models over the same counts. With two or more, predictions and paths are compared."

    def build(self) -> QLayout:
        self._table = TableView("Model table", sortable=False)
        self._table.picked.connect(lambda row: self.session.change(Work, active=row.place))
        self._remove = button("Remove", self._remove_active, "Remove the selected model")
        buttons = (
            button("Add", self._add, "Add a model with another estimator"),
            button("Duplicate", self._duplicate, "Copy the selected model, to vary it"),
            button("Rename", self._rename, "Name the selected model"),
            self._remove,
        )
        for control in buttons:
            control.setMinimumWidth(50)
        return column(self._table, row(*buttons, spacing=3))

    def request(self) -> Query[Table[ModelRow]]:
        return models_query(self.session)

    def display(self, result: Table[ModelRow]) -> None:
        self._table.show_table(result)
        self._table.highlight(lambda row: row.active)
        self._table.scrollTo(self._table.currentIndex())
        self._remove.setEnabled(len(result) > 1)

    def _add(self) -> None:
        self.session.set_work(with_another_model(self.session.work))

    def _duplicate(self) -> None:
        work = self.session.work
        self.session.set_work(work.with_added(work.model))

    def _rename(self) -> None:
        work = self.session.work
        name = dialogs.ask_text(self, "Rename model", "Its name:", work.model.label)
        if name is not None:
            self.session.set_work(work.with_model(name=name.strip()))

    def _remove_active(self) -> None:
        self.session.set_work(self.session.work.without_model())
