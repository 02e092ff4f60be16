"""The base of every panel: ask for a result in the background, then show it."""

from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QStackedLayout, QWidget

from ngramstudio.base.errors import Cancelled, InputError, NeedsSample, NotReady
from ngramstudio.base.query import Query
from ngramstudio.project.settings import S
from ngramstudio.ui.jobs import Lane, describe, log
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets.basics import Label, button, column, row
from ngramstudio.ui.widgets.coloured_text import ColouredTextView
from ngramstudio.ui.widgets.form import Form
from ngramstudio.ui.widgets.table_view import TableView

_UNSORTED = "", False
_GRACE = 120  # ms that an old result may stand, unmarked, while its successor is worked out


class Panel(QWidget):
    """Subclasses write `build`, `request` and `display`. Hidden panels do no work.

    Controls go in `self.header`, which stays usable beside a message; results go in the body.
    """

    title: ClassVar[str]
    purpose: ClassVar[str]  # one plain sentence, shown as a tooltip
    lane: ClassVar[Lane] = "query"
    raised_by: ClassVar[str] = ""  # a field of the selection whose change brings it forward
    advised = Signal()  # `advice` may have changed

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(self.title)
        self.session = session
        self._forms: list[Form[Any]] = []
        self._sorted: dict[TableView, tuple[str, bool]] = {}
        self.result: Any = None  # what is on display
        self.query: Query | None = None
        self.on_screen = self._waiting = False
        self.advice = ""  # what the user should do first, while that is all there is to show
        self._message = Label(name=f"{self.title} message", muted=True, wrap=True)
        self._message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._retry = button("Try again", self._try_again)
        self._sample = button("Use a sample", session.use_a_sample)
        self._notice, self._body = QWidget(), QWidget()
        notice = column(None, self._message, self._retry, self._sample, None, margin=16)
        for offer in self._retry, self._sample:
            notice.setAlignment(offer, Qt.AlignmentFlag.AlignHCenter)
        self._notice.setLayout(notice)
        self.header = column()
        self._body.setLayout(self.build())
        self._pages = QStackedLayout()
        layout = column(self.header, margin=6)
        layout.addLayout(self._pages, 1)
        self.setLayout(layout)
        # Only now, or the first page would flash up as a window of its own and take the focus.
        self._pages.addWidget(self._notice)
        self._pages.addWidget(self._body)
        self._veil = Label(name=f"{self.title} is updating", role="veil")
        self._veil.setParent(self._body)
        self._veil.setLayout(column(None, row(None, Label("Updating…", role="tag"), None), None))
        self._veil.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._veil.hide()
        self._grace = QTimer(self, singleShot=True, interval=_GRACE)
        self._grace.timeout.connect(self._mark_stale)
        self._say("Working…")
        session.changed.connect(self.refresh)
        session.opened.connect(self._let_go)

    def build(self) -> QLayout:
        """Make the widgets, and return the body's layout."""
        raise NotImplementedError

    def form(self, kind: type[S]) -> Form[S]:
        """A maker of controls for these settings. They follow the session by themselves."""
        self._forms.append(Form(self.session, kind))
        return self._forms[-1]

    def sortable_table(self, name: str) -> TableView:
        """A table of a list of rows. The order that the user gives it is kept in the selection."""
        view = TableView(name)
        view.sorted.connect(partial(self._keep_sorting, view))
        self._sorted[view] = _UNSORTED
        return view

    def follow(self) -> None:
        """Set any other controls from the session. It runs before every `request`."""

    def request(self) -> Query:
        """Name the work to do with `ask`. Raise InputError to say what the user should do first."""
        raise NotImplementedError

    def display(self, result: Any) -> None:
        raise NotImplementedError

    @property
    def settled(self) -> bool:
        return not (self.on_screen and self._waiting)

    def set_on_screen(self, on_screen: bool) -> None:
        self.on_screen = on_screen
        self.refresh()
        self.advised.emit()

    def show_advice(self, given_elsewhere: bool) -> None:
        subject = self.purpose.partition(". ")[0].removesuffix(".") + "."  # nothing to click yet
        self._message.setText(subject if given_elsewhere else self.advice)

    def refresh(self) -> None:
        """Call this when one of the panel's own controls changes."""
        if not self.on_screen:
            return
        try:
            for form in self._forms:
                form.follow()
            self._follow_sortings()
            self.follow()
            query = self.request()
        except Exception as error:
            self.query = None
            self.session.jobs.drop(self)
            if not isinstance(error, NotReady | InputError | Cancelled | MemoryError):
                log.exception("%s could not make its request", self.title)
            if isinstance(error, NotReady):
                self._wait()
            else:
                self._fail(error)
            return
        if query != self.query:
            self.query = query
            self._wait()
            self.session.jobs.submit(self, query, self._show, self._fail, self.lane)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and getattr(self, "result", None) is not None:
            self.display(self.result)
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._veil.resize(event.size())

    def _keep_sorting(self, view: TableView, column: str, descending: bool) -> None:
        self._sorted[view] = column, descending
        name = view.accessibleName()
        others = [each for each in self.session.selection.sortings if each[0] != name]
        self.session.select(sortings=(*others, (name, column, descending)))

    def _follow_sortings(self) -> None:
        kept = {name: (column, down) for name, column, down in self.session.selection.sortings}
        for view, shown in self._sorted.items():
            if (wanted := kept.get(view.accessibleName(), _UNSORTED)) != shown:
                self._sorted[view] = wanted
                view.show_sorting(*wanted)
                if self.result is not None:
                    self.display(self.result)

    def _let_go(self) -> None:
        """A hidden panel's result would keep the old corpus in memory."""
        if not self.on_screen and self.result is not None:
            self.session.jobs.drop(self)
            self.query = None
            self._settle(None)
            self._say("Working…")
            for table in self._body.findChildren(TableView):
                table.clear()
            for view in self._body.findChildren(ColouredTextView):
                view.clear()

    def _wait(self) -> None:
        if not self._waiting:
            self._grace.start()
        self._waiting = True

    def _mark_stale(self) -> None:
        if self.result is None:
            self._say("Working…")
        else:
            self._veil.show()
            self._veil.raise_()

    def _settle(self, result: Any) -> None:
        self._grace.stop()
        self._veil.hide()
        self.result, self._waiting = result, False

    def _show(self, result: Any) -> None:
        self._settle(result)
        self._pages.setCurrentWidget(self._body)
        self._advise("")
        self.display(result)

    def _fail(self, error: Exception) -> None:
        self._settle(None)
        self._say(describe(error), retry=not isinstance(error, InputError))
        self._sample.setVisible(isinstance(error, NeedsSample) and bool(self.session.library.index))
        if isinstance(error, InputError) and not isinstance(error, NeedsSample):
            self._advise(describe(error))

    def _advise(self, advice: str) -> None:
        if advice or self.advice:
            self.advice = advice
            self.advised.emit()

    def _say(self, message: str, retry: bool = False) -> None:
        self._message.setText(message)
        self._retry.setVisible(retry)
        self._sample.hide()
        self._pages.setCurrentWidget(self._notice)
        self._advise("")

    def _try_again(self) -> None:
        self.query = None
        self.session.retry()
