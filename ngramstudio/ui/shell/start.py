"""The start page: the three uses, and every way to get something open."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QFrame, QGridLayout, QLabel, QLayout, QWidget

from ngramstudio.base.progress import Progress
from ngramstudio.models import make_estimator
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project.records import Snapshot
from ngramstudio.ui.opening import Shape
from ngramstudio.ui.shell.frame import Frame
from ngramstudio.ui.shell.manual import Manual
from ngramstudio.ui.shell.offers import Offer, exercise_offers, sample_offers
from ngramstudio.ui.shell.paste import paste
from ngramstudio.ui.shell.tour import Tour
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import Label, button, clear, column, row

_WIDEST = 1160
_GAP = 16
_EXERCISES_ACROSS = 3
_QUESTION_LINES = 3
_MOST_RECENT = 5


class Use(NamedTuple):
    title: str
    description: str
    workspace: str
    own: str  # what the user would bring
    shape: Shape | None = None  # of the sample


def _with_a_rival(sample: Snapshot, progress: Progress) -> Snapshot:
    """With two models, Smoothing shows where they part."""
    models = (*sample.work.models, ModelSpec(make_estimator("katz")))
    return replace(sample, work=replace(sample.work, models=models))


_USES = (
    Use(
        "Explore a corpus",
        "Find its frequent phrases, read each in its lines, and see what company a word keeps.",
        "Explore",
        "Explore my folder…",
    ),
    Use(
        "Compare authors",
        "Ask who wrote a text, see the passages that decided it, and learn how far to trust that.",
        "Authorship",
        "Compare my authors…",
    ),
    Use(
        "Debug smoothing",
        "Set estimators side by side, and follow any probability down to its counts.",
        "Smoothing",
        "Model my folder…",
        Shape(_with_a_rival),
    ),
)


class StartPage(QWidget):
    """It is built when it first comes into view."""

    def __init__(self, window: Frame, tour: Tour) -> None:
        super().__init__()
        self._window = window
        self._tour = tour
        self._recent = column()

    def showEvent(self, event: QShowEvent) -> None:
        if not self.layout():
            self._build()
        clear(self._recent)
        for path in map(Path, self._window.keeper.recent[:_MOST_RECENT]):
            name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, 200)
            opening = _lead(name, partial(self._window.open, [str(path)]), str(path))
            entry = row(opening, Label(str(path.parent), muted=True, shrink=True), spacing=10)
            entry.setStretch(1, 1)
            self._recent.addLayout(entry)
        if not self._recent.count():
            self._recent.addWidget(Label("What you open or save will be listed here.", muted=True))

    def _build(self) -> None:
        window = self._window
        own = column(
            _card("Recent", self._recent),
            _card("Samples", _described(sample_offers(window))),
            spacing=_GAP,
        )
        own.setStretch(1, 1)
        cards = QGridLayout()
        cards.setSpacing(_GAP)
        for place, use in enumerate(_USES):
            cards.addWidget(self._use(use), 0, place)
            cards.setColumnStretch(place, 1)
        cards.addLayout(own, 1, 0)
        cards.addWidget(
            _card("Exercises", column(_ExerciseList(exercise_offers(window)))), 1, 1, 1, 2
        )
        page = QWidget(maximumWidth=_WIDEST)
        page.setLayout(column(self._head(), cards, spacing=24))
        middle = row(None, page, None)
        middle.setStretch(1, 100)
        self.setLayout(column(None, middle, None, None, margin=12))

    def _head(self) -> QLayout:
        window, icon = self._window, QLabel()
        icon.setPixmap(QApplication.windowIcon().pixmap(QSize(52, 52), self.devicePixelRatio()))
        promise = Label("Every number can be followed down to the lines of text.", muted=True)
        tour = _lead("Take the tour", self._tour.start, "From a prediction to its text")
        manual = _lead("Manual", lambda: Manual(window).show())
        name = column(
            Label("N-gram Studio", role="banner"),
            row(promise, tour, manual, None, spacing=_GAP),
            spacing=0,
        )
        tip = "Texts, tables, projects or models. You can also drop them on the window."
        files = button("Open files…", window.choose_files, tip)
        files.setProperty("role", "primary")
        folder = button("Open folder…", lambda: window.open(dialogs.folder_to_open(window)))
        pasting = button("Paste text…", partial(paste, window))
        for widget in folder, pasting:
            widget.setProperty("role", "secondary")
        return row(icon, name, None, files, folder, pasting, spacing=10)

    def _use(self, use: Use) -> QFrame:
        window = self._window
        show = partial(window.show_workspace, use.workspace)
        sample = button("See it on the sample", partial(window.open_sample, show, use.shape))
        sample.setAccessibleName(use.title)
        sample.setProperty("role", "secondary")
        own = _lead(use.own, lambda: window.open(dialogs.folder_to_open(window), then=show))
        text = Label(use.description, muted=True, wrap=True)
        return _card(
            use.title, column(text, row(sample, own, None, spacing=_GAP), spacing=12), "title"
        )


def _lead(text: str, clicked: Callable[[], None], tip: str = "") -> QWidget:
    widget = button(text, clicked, tip)
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    widget.setProperty("role", "lead")
    return widget


def _card(title: str, content: QLayout, role: str = "heading") -> QFrame:
    card = QFrame()
    card.setObjectName("card")
    layout = column(Label(title, role=role), content, None, margin=_GAP, spacing=10)
    card.setLayout(layout)
    return card


def _described(offers: Iterable[Offer]) -> QLayout:
    entries = (
        column(row(_lead(title, take), None), Label(text, muted=True, wrap=True), spacing=0)
        for title, text, take in offers
    )
    return column(*entries, spacing=8)


class _ExerciseList(QWidget):
    """The titles, above the question of the one that the pointer or the keyboard is on."""

    def __init__(self, offers: Sequence[Offer]) -> None:
        super().__init__()
        self._offers: dict[QObject, Offer] = {}
        titles = QGridLayout()
        titles.setVerticalSpacing(10)
        for place, offer in enumerate(offers):
            title = _lead(offer.title, offer.take)
            title.setAccessibleDescription(offer.description)
            title.installEventFilter(self)
            self._offers[title] = offer
            titles.addWidget(title, *divmod(place, _EXERCISES_ACROSS))
        self._title = Label(role="heading")
        self._question = Label(name="Question", wrap=True)
        self._question.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._question.setFixedHeight(_QUESTION_LINES * self.fontMetrics().lineSpacing())
        quoted = QFrame()
        quoted.setObjectName("question")
        quoted.setLayout(column(self._title, self._question, margin=12))
        self.setLayout(column(titles, quoted, spacing=_GAP))
        self._ask(offers[0])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self._ask(self._offers[watched])
        return False

    def _ask(self, offer: Offer) -> None:
        self._title.setText(offer.title)
        self._question.setText(offer.description)
