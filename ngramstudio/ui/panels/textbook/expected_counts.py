"""The estimates that are worked by hand, count by count."""

from typing import Any

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.textbook.expected_counts import METHODS
from ngramstudio.api.textbook import expected_query
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.project.settings.textbook import TextbookView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.textbook.source import require_readable
from ngramstudio.ui.widgets.basics import Label, column, row


class ExpectedCountsPanel(Panel):
    title = "Expected counts"
    purpose = "What an n-gram seen r times is expected to get, by each method, with the working."

    def build(self) -> QLayout:
        methods = self.form(TextbookView).choice("method", "Method", METHODS)
        self.header.addLayout(row(methods, None))
        self._caption = Label(name="Method caption", wrap=True)
        self._table = self.sortable_table("Expected counts table")
        return column(self._caption, self._table)

    def request(self) -> Query[Table[Any]]:
        require_readable(self.session)
        return expected_query(self.session)

    def display(self, result: Table[Any]) -> None:
        self._caption.setText(result.caption)
        self._table.show_table(result)
