"""How the views add up to one author's score."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis import report
from ngramstudio.analysis.authorship.exhibits import arithmetic_table
from ngramstudio.api.authorship import Case, case
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.authorship.case import choose
from ngramstudio.ui.widgets.basics import Label, column
from ngramstudio.ui.widgets.blocks import show_table
from ngramstudio.ui.widgets.table import Table


class ArithmeticPanel(Panel):
    title = "Score"
    purpose = "How the views add up to the chosen author's score. Click one to see its evidence."

    def build(self) -> QLayout:
        self._caption = Label(name="Score summary", wrap=True)
        self._table = Table("Score by view")
        self._table.picked.connect(lambda row: choose(self.session, view=row[-1]))
        return column(self._caption, self._table)

    def request(self) -> Query:
        return ask(_work_out, case(self.session))

    def display(self, result: tuple[report.Table, list[str]]) -> None:
        self._caption.setText(result[0].caption)
        show_table(self._table, *result)


def _work_out(case: Case, progress: Progress) -> tuple[report.Table, list[str]]:
    attribution, text, (author, _) = case
    return arithmetic_table(attribution, text, author), [view.name for view in attribution.views]
