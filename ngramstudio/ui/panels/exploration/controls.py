"""The controls that the lists of this workspace share."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic

from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QFormLayout,
    QLayout,
    QMenu,
    QStackedWidget,
    QToolButton,
    QWidget,
)

from ngramstudio.analysis.concordance import Place
from ngramstudio.api.exploration.frequencies import commonest_words
from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import ask
from ngramstudio.project.settings import S
from ngramstudio.project.settings.exploration import ExplorationView, StopListSettings
from ngramstudio.project.sources import gather
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import (
    MOST,
    Item,
    Label,
    Number,
    chip,
    column,
    described,
    row,
)
from ngramstudio.ui.widgets.form import Form

_STOP_RULES = {"any": "any word", "edges": "first or last", "all": "every word"}


def read_at(session: Session, place: Place) -> None:
    session.change(ExplorationView, passage=place)


class ListControls(Generic[S]):
    """A list's own form, the stop list, and the sheet that folds away."""

    def __init__(self, panel: Panel, kind: type[S]) -> None:
        self._session = panel.session
        self._title = panel.title
        self.form = panel.form(kind)
        self._stop = panel.form(StopListSettings)
        self._options: QToolButton | None = None
        self._folded: list[tuple[Form[Any], str]] = []

    def follow(self) -> None:
        if self._options:
            changed = sum(not form.is_default(key) for form, key in self._folded)
            self._options.setText(f"Options ({changed})" if changed else "Options")

    def all_columns(self, others: str) -> QCheckBox:
        tip = f"Scroll sideways to {others}. Otherwise only the columns that fit are shown."
        box = self.form.check("all_columns", f"All columns: {others}", tip)
        return described(box, f"{self._title}: all columns", tip)

    def least_range(self, tip: str) -> Number:
        return self.form.number("least_range", f"{self._title}: least range", 1, MOST, tip)

    def stop_words(self, rules: bool = True) -> QBoxLayout:
        tip = "Words to leave out of the n-grams, the collocates and the keywords"
        words = self._stop.line("words", f"{self._title}: stop words", "the of and", tip)
        fill = described(QToolButton(), f"{self._title}: fill the stop list", "Fill the list")
        menu = QMenu(fill)
        menu.addAction("From a file…", lambda: self._load_stop_words(fill))
        for count in 25, 100:
            menu.addAction(f"The {count} commonest words", partial(self._stop_commonest, count))
        fill.setText("…")
        fill.setMenu(menu)
        fill.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        if not rules:
            return row(words, fill, spacing=3)
        tip = "Which of an n-gram's words must be listed for it to be left out"
        rule = self._stop.choice("rule", f"{self._title}: stop rule", _STOP_RULES, tip)
        return row(words, fill, rule, spacing=3)

    def options(self, make: Callable[[], list[tuple[str, Any]]]) -> tuple[QToolButton, QWidget]:
        """A button, and the sheet of captioned controls that it unfolds. It counts those in use."""
        before, sheet, form = len(self.form.bound), QWidget(), QFormLayout()
        for caption, control in make():
            if caption:
                form.addRow(Label(caption, muted=True), control)
            else:
                form.addRow(control)
        self._folded = [(self.form, key) for key in self.form.bound[before:]]
        self._folded += [(self._stop, key) for key in self._stop.bound]
        form.setContentsMargins(0, 2, 0, 4)
        form.setVerticalSpacing(3)
        sheet.setLayout(form)
        sheet.hide()
        self._options = chip("Options", f"{self._title} options", "Show or hide more controls")
        self._options.toggled.connect(sheet.setVisible)
        return self._options, sheet

    def _load_stop_words(self, parent: QWidget) -> None:
        if paths := dialogs.files_to_open(parent, "Stop list"):
            self._session.run(ask(_listed, paths), partial(self._stop.set, "words"))

    def _stop_commonest(self, count: int) -> None:
        try:
            query = commonest_words(self._session, count)
        except (NotReady, InputError, Cancelled):
            self._session.notice.emit("Wait until there is a text, and it has been counted.")
        else:
            self._session.run(query, partial(self._stop.set, "words"))


class TableOrPlot(QStackedWidget):
    """Two views of one result. The field `key` of the selection says if the plot is wanted."""

    def __init__(self, panel: Panel, key: str, name: str, table: QWidget, plot: QWidget) -> None:
        super().__init__()
        self._form = panel.form(ExplorationView)
        self._key = key
        self._switch = self._form.chip(key, "Plot", f"Plot the {name}", "Show a plot, or the table")
        self.addWidget(table)
        self.addWidget(plot)

    @property
    def plotted(self) -> bool:
        return getattr(self._form.values, self._key)

    def turn(self) -> bool:
        """Bring the wanted view forward, and say whether that is the plot."""
        self.setCurrentIndex(self.plotted)
        return self.plotted

    def above(self, summary: QWidget) -> QLayout:
        layout = column(self, led_by(summary, self._switch))
        layout.setStretchFactor(self, 1)
        return layout


def led_by(wide: QWidget, *others: Item) -> QLayout:
    """A row whose first widget takes all the spare room."""
    layout = row(wide, *others, spacing=4)
    layout.setStretchFactor(wide, 1)
    return layout


def _listed(paths: list[str], progress: Progress) -> str:
    return " ".join(gather(paths, None, progress).words())
