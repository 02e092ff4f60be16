"""All the questioned texts against all the authors."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.authorship.explanations import texts_map
from ngramstudio.analysis.authorship.scores import AuthorScores
from ngramstudio.analysis.report import HeatMap
from ngramstudio.api.authorship import shown_text
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.project.settings.authorship import AuthorshipView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.authorship.choices import examine
from ngramstudio.ui.widgets.basics import Label, column, row
from ngramstudio.ui.widgets.heat_map import HeatMapView

_FORMS = {False: "Heat map", True: "Verdicts"}


class TextsPanel(Panel):
    title = "All texts"
    purpose = "Each questioned text's score for each author. Click a cell to examine it."

    def build(self) -> QLayout:
        self._summary = Label(name="All texts summary", shrink=True)
        self._heat = HeatMapView("Texts by authors")
        self._heat.cell_clicked.connect(self._examine)
        self._table = self.sortable_table("Verdicts")
        self._table.picked.connect(lambda verdict: examine(self.session, verdict.name))
        top = row(self._summary, self.form(AuthorshipView).choice("as_list", "Show as", _FORMS))
        top.setStretch(0, 1)
        return column(top, self._heat, self._table)

    def follow(self) -> None:
        as_list = self.session[AuthorshipView].as_list
        self._heat.setVisible(not as_list)
        self._table.setVisible(as_list)

    def request(self) -> Query:
        scores, text, (author, _) = shown_text(self.session)
        self._cell = text, author
        if self.result and self.result[0] is scores:
            self._heat.highlight(self._cell)
        return ask(_chart, scores)

    def display(self, result: tuple[AuthorScores, HeatMap]) -> None:
        scores, heat = result
        self._summary.setText(scores.verdicts.caption)
        self._heat.show_map(heat, self._cell)
        self._table.show_table(scores.verdicts)

    def _examine(self, text: int, author: int) -> None:
        heat = self.result[1]
        examine(self.session, heat.rows[text], pair=(heat.columns[author],))


def _chart(scores: AuthorScores, progress: Progress) -> tuple[AuthorScores, HeatMap]:
    return scores, texts_map(scores)
