"""Controls whose values live in the session's settings, so that Back and projects keep them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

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

from ngramstudio.analysis.exploration.frequency import FrequencyTable, StopList
from ngramstudio.base.errors import Cancelled, InputError
from ngramstudio.base.progress import Progress
from ngramstudio.counts import Counts
from ngramstudio.project.sources import gather
from ngramstudio.ui.results import NotReady, ask
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import (
    Choice,
    Item,
    Label,
    Number,
    checkbox,
    chip,
    column,
    described,
    field,
    row,
    show_text,
)

MOST = 2**31 - 1
_STOP_WORDS, _STOP_RULE = "explore.stop_words", "explore.stop_rule"  # shared by all the lists
_STOP_RULES = {"any": "any word", "edges": "first or last", "all": "every word"}


class Controls:
    """Makes controls by key, and gives their values by key."""

    def __init__(self, session: Session, panel: str) -> None:
        self._session, self._panel = session, panel
        self._controls: dict[str, tuple[Any, Callable[[Any], None], Callable[[], Any]]] = {}
        self._options: QToolButton | None = None
        self._folded: list[str] = []

    def __getitem__(self, key: str) -> Any:
        return self._controls[key][2]()

    def follow(self) -> None:
        for key, (default, show, _) in self._controls.items():
            saved = self._session.setting(self._setting(key), default)
            show(saved if type(saved) is type(default) else default)
        if self._options:
            changed = sum(self[key] != self._controls[key][0] for key in self._folded)
            self._options.setText(f"Options ({changed})" if changed else "Options")

    def number(self, key: str, name: str, default: int, low: int, high: int, tip: str) -> Number:
        box = Number(name, partial(self._keep, key), low, high, tip)
        self._controls[key] = default, lambda n: box.show_value(min(max(n, low), high)), box.value
        return box

    def choice(self, key: str, name: str, choices: Mapping[Any, str], tip: str) -> Choice:
        """The first is the default."""
        box = Choice(name, partial(self._keep, key), choices, tip)
        self._controls[key] = next(iter(choices)), box.show_value, lambda: box.value
        return box

    def check(self, key: str, text: str, tip: str) -> QCheckBox:
        box = checkbox(text, partial(self._keep, key), tip)
        self._controls[key] = False, box.setChecked, box.isChecked
        return box

    def all_columns(self, others: str) -> QCheckBox:
        tip = f"Scroll sideways to {others}. Otherwise only the columns that fit are shown."
        box = self.check("all_columns", f"All columns: {others}", tip)
        return described(box, f"{self._panel}: all columns", tip)

    def least_range(self, tip: str) -> Number:
        return self.number("range", f"{self._panel}: least range", 1, 1, MOST, tip)

    def stop_words(self, rules: bool = True) -> QBoxLayout:
        tip = "Words to leave out of the n-grams, the collocates and the keywords"
        words = field(
            f"{self._panel}: stop words", partial(self._keep, _STOP_WORDS), "the of and", tip
        )
        words.setMaxLength(MOST)
        self._controls[_STOP_WORDS] = "", partial(show_text, words), words.text
        fill = described(QToolButton(), f"{self._panel}: fill the stop list", "Fill the list")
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
        rule = self.choice(_STOP_RULE, f"{self._panel}: stop rule", _STOP_RULES, tip)
        return row(words, fill, rule, spacing=3)

    @property
    def stop_list(self) -> StopList:
        rule = self[_STOP_RULE] if _STOP_RULE in self._controls else "any"
        return StopList(tuple(self[_STOP_WORDS].split()), rule)

    def options(self, make: Callable[[], list[tuple[str, Any]]]) -> tuple[QToolButton, QWidget]:
        """A button, and the sheet of captioned controls that it unfolds. It counts those in use."""
        before, sheet, form = len(self._controls), QWidget(), QFormLayout()
        for caption, control in make():
            form.addRow(Label(caption, muted=True), control) if caption else form.addRow(control)
        self._folded = list(self._controls)[before:]
        form.setContentsMargins(0, 2, 0, 4)
        form.setVerticalSpacing(3)
        sheet.setLayout(form)
        sheet.hide()
        self._options = chip("Options", f"{self._panel} options", "Show or hide more controls")
        self._options.toggled.connect(sheet.setVisible)
        return self._options, sheet

    def _setting(self, key: str) -> str:
        return key if "." in key else f"explore.{self._panel.lower()}.{key}"

    def _keep(self, key: str, value: Any) -> None:
        self._session.set_setting(self._setting(key), value, gesture=(self._panel, key))

    def _load_stop_words(self, parent: QWidget) -> None:
        if paths := dialogs.files_to_open(parent, "Stop list"):
            self._session.run(ask(_listed, paths), partial(self._keep, _STOP_WORDS))

    def _stop_commonest(self, count: int) -> None:
        try:
            query = ask(_commonest, self._session.counts(1), count)
        except (NotReady, InputError, Cancelled):
            return self._session.notice.emit("Wait until there is a text, and it has been counted.")
        return self._session.run(query, partial(self._keep, _STOP_WORDS))


class TableOrPlot(QStackedWidget):
    """Two views of one result, with a `switch`. The plot is drawn only while it is in view."""

    def __init__(self, name: str, table: QWidget, plot: QWidget, draw: Callable[[], None]) -> None:
        super().__init__()
        self.switch = chip("Plot", f"Plot the {name}", "Show a plot, or the table")
        self._draw = draw
        self.addWidget(table)
        self.addWidget(plot)
        self.switch.toggled.connect(self.setCurrentIndex)
        self.currentChanged.connect(self.redraw)

    def redraw(self) -> None:
        if self.currentIndex():
            self._draw()

    def above(self, summary: QWidget, *footer: Item) -> QLayout:
        layout = column(self, led_by(summary, *footer, self.switch))
        layout.setStretchFactor(self, 1)
        return layout


def led_by(wide: QWidget, *others: Item) -> QLayout:
    """A row whose first widget takes all the spare room."""
    layout = row(wide, *others, spacing=4)
    layout.setStretchFactor(wide, 1)
    return layout


def _listed(paths: list[str], progress: Progress) -> str:
    return " ".join(gather(paths, None, progress).words())


def _commonest(counts: Counts, count: int, progress: Progress) -> str:
    top = FrequencyTable.of(counts, 1).without_markers().top(count)
    return " ".join(word for (word,), _ in top.rows())
