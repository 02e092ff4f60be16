"""Switches for name masking and each view, to see whether a verdict rests on style or on topic."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QLayout

from ngramstudio.analysis.authorship import explanations
from ngramstudio.analysis.authorship.views import TAGS, VIEWS, FeatureView
from ngramstudio.api.authorship import ShownText, shown_text
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.project.settings.authorship import AuthorshipSettings
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import Label, checkbox, column, scrolling


class ViewsPanel(Panel):
    title = "Style or topic"
    purpose = "What each view says alone. Switch views off to see what the verdict rests on."

    def build(self) -> QLayout:
        tip = "Hide the names of people and places, which belong to a work and not to its author"
        self._masking = self.form(AuthorshipSettings).check("mask_names", "Mask names", tip)
        self._basis = Label(name="Basis", wrap=True)
        self._switches = {}
        self._picks = {}
        self._rows = {}
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        grid.setHorizontalSpacing(12)
        grid.setColumnStretch(2, 1)
        for place, title in enumerate(("View", "Sees", "Alone picks")):
            grid.addWidget(Label(title, muted=True), 0, place)
        for place, view in enumerate(VIEWS, 1):
            tip = view.description.capitalize()
            self._switches[view] = checkbox(view.title, partial(self._switch, view), tip)
            self._picks[view] = Label(name=f"{view.title} picks", shrink=True)
            sees = Label("topic too" if view.topical else "style", muted=True)
            self._rows[view] = self._switches[view], sees, self._picks[view]
            for across, widget in enumerate(self._rows[view]):
                grid.addWidget(widget, place, across)
        return column(scrolling(column(self._basis, grid, self._masking, None, spacing=2)))

    def follow(self) -> None:
        off = self.session[AuthorshipSettings].views_off
        offered = [view for view in VIEWS if view.name in self.result[1]] if self.result else VIEWS
        used = tuple(view for view in offered if view.name not in off) or offered
        for view, switch in self._switches.items():
            switch.setChecked(view in used)
            switch.setEnabled(used != (view,))

    def request(self) -> Query:
        return ask(_opinions, shown_text(self.session))

    def display(self, result: tuple[str, dict[str, str]]) -> None:
        basis, favourites = result
        self._basis.setText(basis)
        for view, label in self._picks.items():
            label.setText(favourites.get(view.name, ""))
        for widget in self._rows[TAGS]:
            widget.setVisible(TAGS.name in favourites)
        self.follow()

    def _switch(self, view: FeatureView, on: bool) -> None:
        off = set(self.session[AuthorshipSettings].views_off)
        off = off - {view.name} if on else off | {view.name}
        self.session.change(AuthorshipSettings, views_off=tuple(sorted(off)))


def _opinions(shown: ShownText, progress: Progress) -> tuple[str, dict[str, str]]:
    scores, text, _ = shown
    return explanations.basis(scores, text), explanations.favourites(scores, text)
