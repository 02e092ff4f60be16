"""The bars that choose what is compared, and which two models are looked at."""

from contextlib import suppress
from functools import partial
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
from ngramstudio.api import evaluation
from ngramstudio.api.evaluation import plans, tables
from ngramstudio.api.reports import write_report
from ngramstudio.base.errors import InputError, NotReady
from ngramstudio.base.formatting import plural
from ngramstudio.base.query import ask
from ngramstudio.models import ESTIMATORS
from ngramstudio.project.settings.evaluation import ComparisonPlan, EvaluationView, Plan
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
_SHARE_TIP = "How much is held out, where there are no folds."
_VALID_TIP = "Text for tuning only. With 0, a slice of the training text is borrowed."
_FOLDS_TIP = "Each fold is tested in turn, with the others as training text."
_SEED_TIP = "The same seed gives the same split and intervals."
_LETTERS_TIP = "Add character models of these orders, to compare in bits per character."


class PlanBar(QWidget):
    """What is compared or classified, on which text, and the buttons that act on it."""

    def __init__(self, session: Session, form: Form[Any]) -> None:
        super().__init__()
        self._session = session
        self._kind: type[Plan] = type(form.values)
        self._change = partial(session.change, self._kind)
        self._boxes = {
            name: checkbox(each.title, partial(self._tick, name), each.help.works)
            for name, each in ESTIMATORS.items()
        }
        self._estimators = _popup("Estimators", self._estimator_list(form))
        orders = form.line("orders", "Orders", "1-3", "Such as 3, or 1-5")
        orders.setClearButtonEnabled(False)
        orders.setMaximumWidth(60)
        self._split = Choice("Test on", self._choose_split, tip=_SPLIT_TIP)
        self._start = button(self._kind.verb, self._press, "Quick work starts by itself.")
        tip = "One HTML page with the tables, the plots and the methods."
        self._report = button("Report…", self._save_report, tip)
        shown = self._estimators, "Orders", orders, "Test on", self._split
        options = _popup("Options", _options(form))
        self.setLayout(row(*shown, options, None, self._start, self._report))

    def follow(self) -> None:
        plan = self._session[self._kind]
        for name, box in self._boxes.items():
            box.setChecked(name in plan.estimators)
        self._estimators.setText(plural(len(plan.estimators), "estimator"))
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

    def _estimator_list(self, form: Form[Plan]) -> QLayout:
        grid, half = QGridLayout(), (len(self._boxes) + 1) // 2
        for place, box in enumerate(self._boxes.values()):
            grid.addWidget(box, place % half, place // half)
        sets = {"All closed-form": CLOSED_FORM, "All": tuple(ESTIMATORS), "None": ()}
        links = (
            link(title, partial(self._change, estimators=names)) for title, names in sets.items()
        )
        tip = "With their settings and orders."
        own = form.check("own", "Also the models chosen at the top", tip)
        return column(row(*links, None, own, spacing=12), grid, margin=8)

    def _tick(self, name: str, on: bool) -> None:
        chosen = self._session[self._kind].estimators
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
        started = plans.start(self._session, self._session[self._kind])
        self._session.change(EvaluationView, started=started)

    def _save_report(self) -> None:
        report, name = tables.report(self._session, self._kind), f"{self._kind.verb.lower()}.html"
        if path := dialogs.file_to_save(self, "Export report", name, "HTML (*.html)"):
            self._session.export(path, ask(write_report, report, path))


class PairBar(QWidget):
    """The two models that are looked at."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._first = Choice("Model A", lambda name: session.change(EvaluationView, a=name))
        self._second = Choice("Model B", lambda name: session.change(EvaluationView, b=name))
        self._caption = Label(muted=True)
        self._versus = Label("B", muted=True)
        self.setLayout(row(self._caption, self._first, self._versus, self._second, None))

    def follow(self, both: bool = True) -> None:
        self._caption.setText("A" if both else "Model")
        self._versus.setVisible(both)
        self._second.setVisible(both)
        with suppress(InputError, NotReady):
            offered, *chosen = evaluation.choices(self._session)
            for choice, spec in zip((self._first, self._second), chosen, strict=True):
                choice.offer([each.description for each in offered])
                choice.show_value(spec.description)


def _options(form: Form[Plan]) -> QLayout:
    controls: list[QWidget] = [
        form.number("test_percent", "Test share, %", 1, 50, _SHARE_TIP),
        form.number("valid_percent", "Validation share, %", 0, 40, _VALID_TIP),
        form.number("folds", "Folds", 2, MOST_FOLDS, _FOLDS_TIP),
        form.number("seed", "Seed", 0, 999_999, _SEED_TIP),
    ]
    if isinstance(form.values, ComparisonPlan):
        controls.append(form.line("character_orders", "Character orders", "none", _LETTERS_TIP))
    layout = QFormLayout()
    for control in controls:
        layout.addRow(control.accessibleName(), control)
    return layout


def _popup(name: str, layout: QLayout) -> QPushButton:
    opener, content = described(QPushButton(name), name), QWidget()
    content.setLayout(layout)
    menu = QMenu(opener)
    action = QWidgetAction(menu)
    action.setDefaultWidget(content)
    menu.addAction(action)
    opener.setMenu(menu)
    return opener
