"""Whole sentences, by the chain rule."""

from typing import Any

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.evaluation.sentences import ORDERS
from ngramstudio.api.evaluation import tables
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.project.settings.evaluation import EvaluationView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.evaluation.shared import point_at, together
from ngramstudio.ui.widgets.basics import column, row, shared_out
from ngramstudio.ui.widgets.table_view import TableView


class SentencesPanel(Panel):
    title = "Sentences"
    purpose = "The log probability of each sentence of the coloured text, and its terms."

    def build(self) -> QLayout:
        view = self.form(EvaluationView)
        order = view.choice("sentence_order", "Sentence order", ORDERS)
        shortest = view.number("shortest", "Fewest tokens", 1, 999)
        self.header.addLayout(row(order, "with at least", shortest, "tokens", None))
        self._table = TableView("Sentence table", sortable=False)
        self._chain = TableView("Chain rule", sortable=False)
        for table in self._table, self._chain:
            table.picked.connect(lambda line: point_at(self.session, line.position))
        return column(shared_out({self._table: 2, self._chain: 1}))

    def request(self) -> Query:
        return together(tables.sentences(self.session), tables.chain(self.session))

    def display(self, result: list[Table[Any]]) -> None:
        sentences, chain = result
        if self._table.table is not sentences:  # or a click on a row would scroll to the top
            self._table.show_table(sentences)
        self._chain.show_table(chain)
