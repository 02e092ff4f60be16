"""Which model is better, and is that just chance?"""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.evaluation import Comparison
from ngramstudio.analysis.evaluation.standings import ComparedModel
from ngramstudio.api import evaluation
from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.project.settings.evaluation import ComparisonPlan, EvaluationView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.evaluation.controls import PlanBar
from ngramstudio.ui.panels.evaluation.zeros import ZeroProbabilityPanel
from ngramstudio.ui.widgets.basics import Label, column


class ComparisonPanel(Panel):
    title = "Comparison"
    purpose = "Each model's perplexity on the same held-out tokens. Click a row to look into it."

    def build(self) -> QLayout:
        self._bar = PlanBar(self.session, self.form(ComparisonPlan))
        self.header.addWidget(self._bar)
        self._conclusion = Label(name="Conclusion", role="heading", wrap=True)
        self._caption = Label(name="Comparison summary", muted=True, wrap=True)
        self._table = self.sortable_table("Comparison table")
        self._table.picked.connect(self._pick)
        return column(self._conclusion, self._table, self._caption)

    def follow(self) -> None:
        self._bar.follow()
        self._highlight()

    def request(self) -> Query:
        return ask(_describe, evaluation.comparison_so_far(self.session))

    def display(self, result: tuple[Table[ComparedModel], str, str]) -> None:
        table, conclusion, caption = result
        self._conclusion.setText(conclusion)
        self._caption.setText(caption)
        self._table.show_table(table)
        self._highlight()

    def _highlight(self) -> None:
        """Model A. Rows that are selected with it, to be copied, stay so."""
        try:
            chosen = evaluation.choices(self.session)[1].description
        except (NotReady, InputError, Cancelled):
            chosen = self.session[EvaluationView].a

        def is_a(row: ComparedModel) -> bool:
            return row.spec is not None and row.spec.description == chosen

        if not any(map(is_a, self._table.selected_rows())):
            self._table.highlight(is_a)

    def _pick(self, row: ComparedModel) -> None:
        if row.spec:
            self.session.change(EvaluationView, a=row.spec.description)
        if row.zeros:
            self.session.wanted_panel.emit(ZeroProbabilityPanel.title)


def _describe(result: Comparison, progress: Progress) -> tuple[Table[ComparedModel], str, str]:
    return result.table(), result.conclusion, " ".join([result.summary, *result.cautions])
