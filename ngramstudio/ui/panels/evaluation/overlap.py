"""What makes a perplexity too good."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.evaluation.overlap import SharedPassage
from ngramstudio.api import evaluation
from ngramstudio.api.evaluation import tables
from ngramstudio.base.errors import InputError
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.evaluation.shared import point_at_row
from ngramstudio.ui.widgets.basics import Label, column


class OverlapPanel(Panel):
    title = "Overlap"
    purpose = "Test passages that also occur in the training text."

    def build(self) -> QLayout:
        self._summary = Label(name="Overlap summary", wrap=True)
        self._table = self.sortable_table("Overlap table")
        self._table.picked.connect(lambda passage: point_at_row(self.session, passage))
        return column(self._summary, self._table)

    def request(self) -> Query:
        overlap = evaluation.comparison(self.session).overlap
        if not overlap:
            raise InputError(overlap.caption)
        return tables.overlap(self.session)

    def display(self, result: Table[SharedPassage]) -> None:
        self._summary.setText(result.caption)
        self._table.show_table(result)
