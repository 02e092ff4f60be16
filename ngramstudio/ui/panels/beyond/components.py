"""What the active mixture is made of."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.beyond.components import ComponentRow
from ngramstudio.api import beyond
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.models.beyond.estimators import Mixture
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.beyond.common import use
from ngramstudio.ui.widgets.basics import Label, button, column, row


class ComponentsPanel(Panel):
    title = "Components"
    purpose = "Each part of the mixture: its usual weight, its weight now, and what it predicts."

    def build(self) -> QLayout:
        self._mix = button(
            "Fit the best mixture",
            lambda: use(self.session, Mixture()),
            "Try every component on held-out text, and keep those that help",
        )
        self.header.addLayout(row(self._mix, None))
        self._summary = Label(name="Mixture summary", wrap=True)
        self._table = self.sortable_table("Components table")
        return column(self._summary, self._table)

    def follow(self) -> None:
        visited = bool(self.session.selection.models_of)
        self._mix.setVisible(self.session.work.model.estimator != Mixture() or visited)

    def request(self) -> Query:
        return beyond.shown_components(self.session)

    def display(self, result: Table[ComponentRow]) -> None:
        self._table.show_table(result)
        self._summary.setText(result.caption)
