"""How the views add up, with a switch for each, to see what a verdict rests on."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QLayout

from ngramstudio.analysis.authorship import explanations
from ngramstudio.analysis.authorship.views import TAGS, VIEWS, FeatureView
from ngramstudio.api.authorship import ShownText, shown_text
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.project.settings.authorship import AuthorshipSettings, AuthorshipView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.exploration.controls import led_by
from ngramstudio.ui.widgets.basics import Label, checkbox, column, row

_KINDS = {False: "Style", True: "Topic too"}


class _Opinions(NamedTuple):
    basis: str
    favourites: dict[str, str]  # by view
    arithmetic: Table[explanations.ViewContribution]


class ViewsPanel(Panel):
    title = "Style or topic"
    purpose = "How the views add up to a score. Switch views off to see what the verdict rests on."

    def build(self) -> QLayout:
        tip = "Hide the names of people and places, which belong to a work and not to its author"
        masking = self.form(AuthorshipSettings).check("mask_names", "Mask names", tip)
        self._switches = {
            view: checkbox(view.title, partial(self._switch, view), view.description.capitalize())
            for view in VIEWS
        }
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        for topical, title in _KINDS.items():
            boxes = (box for view, box in self._switches.items() if view.topical == topical)
            grid.addWidget(Label(title, muted=True), topical, 0)
            grid.addLayout(row(*boxes, None), topical, 1)
        self._basis = Label(name="Basis", wrap=True)
        self._table = self.sortable_table("Score by view")
        self._table.picked.connect(lambda row: self.session.change(AuthorshipView, view=row.view))
        self._caption = Label(name="Score summary", muted=True, shrink=True)
        return column(self._basis, grid, self._table, led_by(self._caption, masking))

    def follow(self) -> None:
        off = self.session[AuthorshipSettings].views_off
        offered = [v for v in VIEWS if v.name in self.result.favourites] if self.result else VIEWS
        used = tuple(view for view in offered if view.name not in off) or offered
        for view, switch in self._switches.items():
            switch.setChecked(view in used)
            switch.setEnabled(used != (view,))

    def request(self) -> Query:
        return ask(_opinions, shown_text(self.session))

    def display(self, result: _Opinions) -> None:
        self._basis.setText(result.basis)
        self._switches[TAGS].setVisible(TAGS.name in result.favourites)
        self._table.show_table(result.arithmetic)
        self._caption.setText(result.arithmetic.caption)
        self.follow()

    def _switch(self, view: FeatureView, on: bool) -> None:
        off = set(self.session[AuthorshipSettings].views_off)
        off = off - {view.name} if on else off | {view.name}
        self.session.change(AuthorshipSettings, views_off=tuple(sorted(off)))


def _opinions(shown: ShownText, progress: Progress) -> _Opinions:
    scores, text, (author, _) = shown
    return _Opinions(
        explanations.basis(scores, text),
        explanations.favourites(scores, text),
        explanations.arithmetic_table(scores, text, author),
    )
