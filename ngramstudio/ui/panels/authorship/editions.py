"""What differs by edition, with a switch for each habit."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QLayout

from ngramstudio.analysis.authorship.editions.differences import Editions
from ngramstudio.analysis.authorship.editions.habits import HABITS, Habit
from ngramstudio.api.authorship import editions, shown_number
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.project.settings.authorship import AuthorshipSettings
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import Choice, Label, column, scrolling

_MEASURED, _OUT, _KEPT = "Automatic", "Leave out", "Keep"
_ALIKE = "No difference of edition was found between these texts."


class EditionsPanel(Panel):
    title = "Editions"
    purpose = "What an editor or a typist put there, and is left out of the evidence."

    def build(self) -> QLayout:
        self._found = Label(name="Edition findings", wrap=True)
        self._switches = {}
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        for place, habit in enumerate(HABITS):
            choices, tip = (_MEASURED, _OUT, _KEPT), habit.description.capitalize()
            self._switches[habit] = Choice(habit.title, partial(self._switch, habit), choices, tip)
            grid.addWidget(Label(habit.title), place, 0)
            grid.addWidget(self._switches[habit], place, 1)
        return column(scrolling(column(self._found, grid, None)))

    def follow(self) -> None:
        chosen = self.session[AuthorshipSettings].edition
        states = dict.fromkeys(chosen.left_out, _OUT) | dict.fromkeys(chosen.kept, _KEPT)
        for habit, switch in self._switches.items():
            switch.show_value(states.get(habit.name, _MEASURED))

    def request(self) -> Query:
        return ask(_findings, editions(self.session), shown_number(self.session))

    def display(self, result: list[str]) -> None:
        self._found.setText("\n".join(result) or _ALIKE)

    def _switch(self, habit: Habit, state: str) -> None:
        chosen = self.session[AuthorshipSettings].edition

        def changed(names: tuple[str, ...], wanted: str) -> tuple[str, ...]:
            others = {*names} - {habit.name}
            return tuple(sorted(others | {habit.name} if state == wanted else others))

        out, kept = changed(chosen.left_out, _OUT), changed(chosen.kept, _KEPT)
        self.session.change(AuthorshipSettings, habits_out=out, habits_kept=kept)


def _findings(found: Editions, text: int | None, progress: Progress) -> list[str]:
    warnings = (f"⚠ {warning}" for warning in (*found.confounds(text), *found.risks(text)))
    return [*warnings, *found.notes(text)]
