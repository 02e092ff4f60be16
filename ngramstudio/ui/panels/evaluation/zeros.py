"""What makes a perplexity infinite."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.evaluation.zeros import TokenInContext
from ngramstudio.api.evaluation import tables
from ngramstudio.base.formatting import plural
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.project.settings.evaluation import EvaluationView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.evaluation.shared import point_at_row
from ngramstudio.ui.widgets.basics import Label, column, row
from ngramstudio.ui.widgets.table_view import TableView


class ZeroProbabilityPanel(Panel):
    title = "Zeros"
    purpose = (
        "The test tokens to which a model gives probability zero. One makes perplexity infinite."
    )

    def build(self) -> QLayout:
        self._model = self.form(EvaluationView).choice("a", "Model with zeros", ())
        self._summary = Label(name="Zeros summary", shrink=True)
        self._table = TableView("Zeros table", sortable=False)
        self._table.picked.connect(self._read)
        top = row(self._model, self._summary)
        top.setStretch(1, 1)
        return column(top, self._table)

    def follow(self) -> None:
        offered, chosen = tables.with_zeros(self.session)
        self._model.offer(offered)
        self._model.show_value(chosen.spec.description)

    def request(self) -> Query:
        return tables.zeros(self.session)

    def display(self, result: Table[TokenInContext]) -> None:
        self._summary.setText(f"gives probability zero to {plural(len(result), 'token')}.")
        self._table.show_table(result)

    def _read(self, zero: TokenInContext) -> None:
        point_at_row(self.session, zero, a=self._model.value)
