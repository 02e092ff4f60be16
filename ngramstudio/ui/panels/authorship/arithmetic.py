"""How the views add up to one author's score."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.authorship.explanations import ViewContribution, arithmetic_table
from ngramstudio.api.authorship import shown_text
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.project.settings.authorship import AuthorshipView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import Label, column


class ArithmeticPanel(Panel):
    title = "Score"
    purpose = "How the views add up to the chosen author's score. Click one to see its evidence."

    def build(self) -> QLayout:
        self._caption = Label(name="Score summary", wrap=True)
        self._table = self.sortable_table("Score by view")
        self._table.picked.connect(lambda row: self.session.change(AuthorshipView, view=row.view))
        return column(self._caption, self._table)

    def request(self) -> Query:
        scores, text, (author, _) = shown_text(self.session)
        return ask(arithmetic_table, scores, text, author)

    def display(self, table: Table[ViewContribution]) -> None:
        self._caption.setText(table.caption)
        self._table.show_table(table)
