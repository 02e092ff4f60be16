"""The bars that choose what is compared, and which two models are looked at."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import (
    QFormLayout,
    QGridLayout,
    QLayout,
    QMenu,
    QPushButton,
    QWidget,
    QWidgetAction,
)

from ngramstudio.analysis.evaluation.candidates import label
from ngramstudio.analysis.evaluation.splits import MOST_FOLDS
from ngramstudio.analysis.report import Report
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.models import ESTIMATORS
from ngramstudio.ui.panels.evaluation import shared
from ngramstudio.ui.panels.evaluation.plan import COMPARING, Plan
from ngramstudio.ui.results import NotReady, Query, ask
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import (
    Choice,
    Label,
    Number,
    button,
    checkbox,
    column,
    described,
    field,
    link,
    row,
    show_text,
)
from ngramstudio.ui.widgets.exporting import export

_FILES, _OTHER_FILES = "files", "other files"
_SPLITS = {
    ("blocks", False): "held-out blocks",
    ("documents", False): "held-out documents",
    ("blocks", True): "folds of blocks",
    ("documents", True): "folds of documents",
}
_NUMBERS = {
    "test_percent": ("Test share, %", 1, 50, "How much is held out, where there are no folds."),
    "valid_percent": (
        "Validation share, %",
        0,
        40,
        "Text for tuning only. With 0, a slice of the training text is borrowed.",
    ),
    "folds": (
        "Folds",
        2,
        MOST_FOLDS,
        "Each fold is tested in turn, with the others as training text.",
    ),
    "seed": ("Seed", 0, 999_999, "The same seed gives the same split and intervals."),
}


class PlanBar(QWidget):
    """`report` names the work that makes the report of what is on display."""

    def __init__(self, session: Session, default: Plan, report: Callable[[], Query]) -> None:
        super().__init__()
        self._session, self._default, self._make_report = session, default, report
        change = self._change = partial(default.change, session)
        self._boxes = {
            name: checkbox(kind.title, partial(self._tick, name), kind.help.works)
            for name, kind in ESTIMATORS.items()
        }
        self._own = checkbox(
            "Also the models chosen at the top",
            lambda on: change(own=on),
            "With their settings and orders.",
        )
        self._estimators = _popup("Estimators", self._estimator_list())
        self._orders = field(
            "Orders", lambda text: change("orders", orders=text), "1-3", "Such as 3, or 1-5"
        )
        self._orders.setClearButtonEnabled(False)
        self._orders.setMaximumWidth(60)
        self._split = Choice("Test on", self._choose_split, tip="Where the test text comes from.")
        self._numbers = {
            key: Number(title, partial(self._set_number, key), low, high, tip)
            for key, (title, low, high, tip) in _NUMBERS.items()
        }
        self._letters = field(
            "Character orders",
            lambda text: change("letters", character_orders=text),
            "none",
            "Add character models of these orders, to compare in bits per character.",
        )
        form = QFormLayout()
        for control in *self._numbers.values(), *[self._letters] * (default is COMPARING):
            form.addRow(control.accessibleName(), control)
        self._start = button(default.verb, self._press, "Quick work starts by itself.")
        self._report = button(
            "Report…",
            self._save_report,
            "One HTML page with the tables, the plots and the methods.",
        )
        controls = self._estimators, "Orders", self._orders, "Test on", self._split
        self.setLayout(row(*controls, _popup("Options", form), None, self._start, self._report))

    def follow(self) -> None:
        plan = self._default.saved(self._session)
        for name, box in self._boxes.items():
            box.setChecked(name in plan.estimators)
        self._estimators.setText(plural(len(plan.estimators), "estimator"))
        self._own.setChecked(plan.own)
        show_text(self._orders, plan.orders)
        show_text(self._letters, plan.character_orders)
        for key, control in self._numbers.items():
            control.show_value(getattr(plan, key))
        splits: dict[Any, str] = {
            key: text for key, text in _SPLITS.items() if self._default.unit in (key[0], "blocks")
        }
        if plan.files:
            splits[_FILES] = ", ".join(Path(file).name for file in plan.files)[:24]
        self._split.offer(splits | {_OTHER_FILES: "files…"})
        self._split.show_value(_FILES if plan.files else (plan.unit, plan.folded))
        self._start.setEnabled(False)
        self._report.setEnabled(False)
        self._start.setEnabled(plan.waiting(self._session))
        with suppress(InputError, NotReady):
            self._report.setEnabled(bool(self._make_report()))

    def _estimator_list(self) -> QLayout:
        grid, half = QGridLayout(), (len(self._boxes) + 1) // 2
        for place, box in enumerate(self._boxes.values()):
            grid.addWidget(box, place % half, place // half)
        quick = [name for name, kind in ESTIMATORS.items() if kind.closed_form]
        sets = {"All closed-form": quick, "All": list(ESTIMATORS), "None": []}
        links = (
            link(title, partial(self._change, estimators=names)) for title, names in sets.items()
        )
        return column(row(*links, None, self._own, spacing=12), grid, margin=8)

    def _tick(self, name: str, on: bool) -> None:
        chosen = self._default.saved(self._session).estimators
        self._change(estimators=[n for n in ESTIMATORS if (on if n == name else n in chosen)])

    def _set_number(self, key: str, value: int) -> None:
        self._change(key, **{key: value})

    def _choose_split(self, choice: Any) -> None:
        if choice in _SPLITS:
            self._change(unit=choice[0], folded=choice[1], files=[])
        elif choice == _OTHER_FILES and (files := dialogs.files_to_open(self, "Test files")):
            self._change(files=files)
        else:
            self._session.changed.emit()  # puts the list back

    def _press(self) -> None:
        self._change(started=self._default.saved(self._session).ticket(self._session))

    def _save_report(self) -> None:
        report, name = self._make_report(), f"{self._default.verb.lower()}.html"
        if path := dialogs.file_to_save(self, "Export report", name, "HTML (*.html)"):
            export(self, path, ask(_write, report, path))


class PairBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._first = Choice("Model A", lambda name: shared.view(session, a=name))
        self._second = Choice("Model B", lambda name: shared.view(session, b=name))
        self._versus = Label("B", muted=True)
        self.setLayout(row("A", self._first, self._versus, self._second, None))

    def follow(self, both: bool = True) -> None:
        self._versus.setVisible(both)
        self._second.setVisible(both)
        with suppress(InputError, NotReady):
            offered, *chosen = shared.choices(self._session)
            for choice, candidate in zip((self._first, self._second), chosen, strict=True):
                choice.offer(list(map(label, offered)))
                choice.show_value(label(candidate))


def _popup(name: str, layout: QLayout) -> QPushButton:
    opener, content = described(QPushButton(name), name), QWidget()
    content.setLayout(layout)
    menu = QMenu(opener)
    action = QWidgetAction(menu)
    action.setDefaultWidget(content)
    menu.addAction(action)
    opener.setMenu(menu)
    return opener


def _write(make: Callable[[Progress], Report], path: Path, progress: Progress) -> None:
    make(progress).write(path)
