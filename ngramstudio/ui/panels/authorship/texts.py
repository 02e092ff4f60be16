"""All the questioned texts against all the authors."""

from typing import Any

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.authorship.attribution import Attribution
from ngramstudio.analysis.report import HeatMap
from ngramstudio.analysis.verification.verification import Verification
from ngramstudio.api.authorship import attribution, shown_text
from ngramstudio.api.verification import shown_pair
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.project.settings.authorship import AuthorshipView
from ngramstudio.project.settings.verification import VerificationView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.authorship.choices import examine
from ngramstudio.ui.widgets.basics import Label, column, row
from ngramstudio.ui.widgets.heat_map import HeatMapView

_FIGURES = {False: "Scores", True: "Ratios"}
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
        tip = "Attribution's scores, or each candidate's ratio against the background"
        figures = self.form(VerificationView).choice("all_ratios", "Figures", _FIGURES, tip)
        forms = self.form(AuthorshipView).choice("as_list", "Show as", _FORMS)
        self.header.addLayout(row(figures, forms, None))
        return column(self._summary, self._heat, self._table)

    def follow(self) -> None:
        as_list = self.session[AuthorshipView].as_list
        self._heat.setVisible(not as_list)
        self._table.setVisible(as_list)

    def request(self) -> Query:
        if self.session[VerificationView].all_ratios:
            found, text, candidate = shown_pair(self.session)
            self._cell, query = found.pair(text, candidate), ask(_ratios, found)
        else:
            _, text, (author, _) = shown_text(self.session)
            self._cell, query = (text, author), ask(_scores, attribution(self.session))
        if self.result and query == self.query:
            self._heat.highlight(self._cell)
        return query

    def display(self, result: tuple[Table[Any], HeatMap]) -> None:
        texts, heat = result
        self._summary.setText(texts.caption)
        self._summary.setVisible(bool(texts.caption))
        self._heat.show_map(heat, self._cell)
        self._table.show_table(texts)

    def _examine(self, text: int, author: int) -> None:
        heat = self.result[1]
        examine(self.session, heat.rows[text], pair=(heat.columns[author],))
        if self.session[VerificationView].all_ratios:
            self.session.change(VerificationView, candidate=heat.columns[author])


def _scores(found: Attribution, progress: Progress) -> tuple[Table[Any], HeatMap]:
    return found.verdicts, found.heat_map()


def _ratios(found: Verification, progress: Progress) -> tuple[Table[Any], HeatMap]:
    return found.texts, found.heat_map()
