"""The bars that choose what is compared, and which two models are looked at."""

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

from ngramstudio.analysis.evaluation.specs import CLOSED_FORM
from ngramstudio.analysis.evaluation.splits import MOST_FOLDS
from ngramstudio.analysis.report import Report
from ngramstudio.api import evaluation
from ngramstudio.api.evaluation import plans, tables
from ngramstudio.base.errors import InputError, NotReady
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.models import ESTIMATORS
from ngramstudio.project.settings.evaluation import (
    ComparisonPlan,
    EvaluationView,
    Plan,
)
from ngramstudio.ui.opening import Opener
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import (
    Choice,
    Label,
    button,
    checkbox,
    column,
    described,
    link,
    row,
)
from ngramstudio.ui.widgets.exporting import export
from ngramstudio.ui.widgets.form import Form

_FILES, _OTHER_FILES = "files", "other files"
_SPLITS = {
    ("auto", False): "held-out works, if enough",
    ("auto", True): "folds of works, if enough",
    ("documents", False): "held-out documents",
    ("documents", True): "folds of documents",
    ("blocks", False): "held-out blocks",
    ("blocks", True): "folds of blocks",
}
_SPLIT_TIP = (
    "Where the test text comes from. Whole works are the fairer test. "
    "Where there are too few of them, blocks of text are held out."
)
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
    """What is compared or classified, on which text, and the buttons that act on it."""

    def __init__(self, session: Session, kind: type[Plan]) -> None:
        super().__init__()
        self._session = session
        self._kind = kind
        self._form = controls = Form(session, kind)
        self._change = partial(session.change, kind)
        self._boxes = {
            name: checkbox(each.title, partial(self._tick, name), each.help.works)
            for name, each in ESTIMATORS.items()
        }
        self._own = controls.check(
            "own",
            "Also the models chosen at the top",
            "With their settings and orders.",
        )
        self._estimators = _popup("Estimators", self._estimator_list())
        self._orders = controls.line("orders", "Orders", "1-3", "Such as 3, or 1-5")
        self._orders.setClearButtonEnabled(False)
        self._orders.setMaximumWidth(60)
        self._split = Choice("Test on", self._choose_split, tip=_SPLIT_TIP)
        self._numbers = {
            key: controls.number(key, title, low, high, tip)
            for key, (title, low, high, tip) in _NUMBERS.items()
        }
        self._letters = controls.line(
            "character_orders",
            "Character orders",
            "none",
            "Add character models of these orders, to compare in bits per character.",
        )
        form = QFormLayout()
        letters = [self._letters] if kind is ComparisonPlan else []
        for control in *self._numbers.values(), *letters:
            form.addRow(control.accessibleName(), control)
        self._start = button(kind.verb, self._press, "Quick work starts by itself.")
        self._report = button(
            "Report…",
            self._save_report,
            "One HTML page with the tables, the plots and the methods.",
        )
        shown = self._estimators, "Orders", self._orders, "Test on", self._split
        self.setLayout(row(*shown, _popup("Options", form), None, self._start, self._report))

    def follow(self) -> None:
        plan = self._form.values
        for name, box in self._boxes.items():
            box.setChecked(name in plan.estimators)
        self._estimators.setText(plural(len(plan.estimators), "estimator"))
        self._form.follow()
        splits: dict[Any, str] = {
            key: text for key, text in _SPLITS.items() if self._kind.unit in (key[0], "auto")
        }
        if plan.test:
            splits[_FILES] = plan.test.title[:24]
        self._split.offer(splits | {_OTHER_FILES: "files…"})
        self._split.show_value(_FILES if plan.test else (plan.unit, plan.folded))
        self._start.setEnabled(False)
        self._report.setEnabled(False)
        self._start.setEnabled(plans.waiting(self._session, plan))
        with suppress(InputError, NotReady):
            self._report.setEnabled(bool(tables.report(self._session, self._kind)))

    def _estimator_list(self) -> QLayout:
        grid, half = QGridLayout(), (len(self._boxes) + 1) // 2
        for place, box in enumerate(self._boxes.values()):
            grid.addWidget(box, place % half, place // half)
        sets = {"All closed-form": CLOSED_FORM, "All": tuple(ESTIMATORS), "None": ()}
        links = (
            link(title, partial(self._change, estimators=names)) for title, names in sets.items()
        )
        return column(row(*links, None, self._own, spacing=12), grid, margin=8)

    def _tick(self, name: str, on: bool) -> None:
        chosen = self._form.values.estimators
        self._change(estimators=tuple(n for n in ESTIMATORS if (on if n == name else n in chosen)))

    def _choose_split(self, choice: Any) -> None:
        if choice in _SPLITS:
            self._change(unit=choice[0], folded=choice[1], test=None)
            return
        if choice == _OTHER_FILES:
            paths = dialogs.files_to_open(self, "Test files")
            Opener(self, self._session).read_for(paths, lambda test: self._change(test=test))
        self._session.changed.emit()  # puts the list back

    def _press(self) -> None:
        ticket = plans.ticket(self._session, self._form.values)
        earlier = self._session[EvaluationView].started[-3:]
        self._session.change(EvaluationView, started=(*earlier, ticket))

    def _save_report(self) -> None:
        report, name = tables.report(self._session, self._kind), f"{self._kind.verb.lower()}.html"
        if path := dialogs.file_to_save(self, "Export report", name, "HTML (*.html)"):
            export(self, path, ask(_write, report, path))


class PairBar(QWidget):
    """The two models that are looked at."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._first = Choice("Model A", lambda name: session.change(EvaluationView, a=name))
        self._second = Choice("Model B", lambda name: session.change(EvaluationView, b=name))
        self._versus = Label("B", muted=True)
        self.setLayout(row("A", self._first, self._versus, self._second, None))

    def follow(self, both: bool = True) -> None:
        self._versus.setVisible(both)
        self._second.setVisible(both)
        with suppress(InputError, NotReady):
            offered, *chosen = evaluation.choices(self._session)
            for choice, spec in zip((self._first, self._second), chosen, strict=True):
                choice.offer([each.description for each in offered])
                choice.show_value(spec.description)


def _popup(name: str, layout: QLayout) -> QPushButton:
    opener, content = described(QPushButton(name), name), QWidget()
    content.setLayout(layout)
    menu = QMenu(opener)
    action = QWidgetAction(menu)
    action.setDefaultWidget(content)
    menu.addAction(action)
    opener.setMenu(menu)
    return opener


def _write(make: Query[Report], path: Path, progress: Progress) -> None:
    make(progress).write(path)
