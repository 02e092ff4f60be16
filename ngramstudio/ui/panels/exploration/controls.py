"""The controls that the lists of this workspace share."""

from functools import partial
from typing import Generic

from PySide6.QtWidgets import QFormLayout, QLayout, QMenu, QToolButton, QWidget

from ngramstudio.analysis.concordance import Place
from ngramstudio.api.exploration.frequencies import commonest_words
from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.base.query import ask
from ngramstudio.project.settings import S
from ngramstudio.project.settings.exploration import ExplorationView, StopListSettings
from ngramstudio.project.stop_list_files import read_stop_list
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import MOST, Item, Label, chip, described, row

_STOP_RULES = {"any": "any word", "edges": "first or last", "all": "every word"}


def read_at(session: Session, place: Place | None) -> None:
    """Open this place, if there is one, in the Reader."""
    if place:
        session.change(ExplorationView, passage=place)


class OptionSheet(QWidget, Generic[S]):
    """Controls that fold away. Its `button` unfolds them, and counts those of `form` in use."""

    def __init__(self, panel: Panel, kind: type[S]) -> None:
        super().__init__()
        self.form = panel.form(kind)
        self._stop = panel.form(StopListSettings)
        self._session = panel.session
        self._title = panel.title
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 2, 0, 4)
        self._rows.setVerticalSpacing(3)
        self.hide()
        self.button = chip("Options", f"{self._title} options", "Show or hide more controls")
        self.button.toggled.connect(self.setVisible)

    def follow(self) -> None:
        forms = self.form, self._stop
        changed = sum(not form.is_default(key) for form in forms for key in form.bound)
        self.button.setText(f"Options ({changed})" if changed else "Options")

    def show_rows(self, rows: list[QLayout], visible: bool) -> None:
        for line in rows:
            self._rows.setRowVisible(line, visible)

    def add(self, caption: str, *controls: Item) -> QLayout:
        line = row(*controls)
        if caption:
            self._rows.addRow(Label(caption, muted=True), line)
        else:
            self._rows.addRow(line)
        return line

    def add_least(self, count_tip: str, range_tip: str) -> QLayout:
        """Without a tip for it, there is no least count."""
        spread = self.form.number("least_range", f"{self._title}: least range", 1, MOST, range_tip)
        if count_tip:
            least = self.form.number("least", f"{self._title}: least count", 1, MOST, count_tip)
            return self.add("Least count", least, "range", spread, None)
        return self.add("Least range", spread, None)

    def add_stop_list(self, rules: bool = True) -> None:
        tip = "Words to leave out of the n-grams, the collocates and the keywords"
        words = self._stop.line("words", f"{self._title}: stop words", "the of and", tip)
        fill = described(QToolButton(), f"{self._title}: fill the stop list", "Fill the list")
        menu = QMenu(fill)
        menu.addAction("From a file…", self._load_stop_words)
        for count in 25, 100:
            menu.addAction(f"The {count} commonest words", partial(self._stop_commonest, count))
        fill.setText("…")
        fill.setMenu(menu)
        fill.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        line = row(words, fill, spacing=3)
        if rules:
            tip = "Which of an n-gram's words must be listed for it to be left out"
            line.addWidget(self._stop.choice("rule", f"{self._title}: stop rule", _STOP_RULES, tip))
        self.add("Stop list", line)

    def _load_stop_words(self) -> None:
        if paths := dialogs.files_to_open(self, "Stop list"):
            self._session.run(
                ask(read_stop_list, tuple(paths), None), partial(self._stop.set, "words")
            )

    def _stop_commonest(self, count: int) -> None:
        try:
            query = commonest_words(self._session, count)
        except (NotReady, InputError, Cancelled):
            self._session.notice.emit("Wait until there is a text, and it has been counted.")
        else:
            self._session.run(query, partial(self._stop.set, "words"))


def led_by(wide: QWidget, *others: Item) -> QLayout:
    """A row whose first widget takes all the spare room."""
    layout = row(wide, *others, spacing=4)
    layout.setStretchFactor(wide, 1)
    return layout
