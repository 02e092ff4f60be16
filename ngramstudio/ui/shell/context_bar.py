"""The context field and the model picker, for the workspaces that follow them."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QToolButton, QWidget

from ngramstudio.analysis.prediction.focus import Focus
from ngramstudio.api import prediction
from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import ask
from ngramstudio.counts import MAX_ORDER
from ngramstudio.project import Work
from ngramstudio.ui.session import Session
from ngramstudio.ui.shell.estimator_chooser import EstimatorChooser
from ngramstudio.ui.widgets.basics import (
    MOST,
    Choice,
    Label,
    Number,
    described,
    literal,
    row,
    show_text,
)
from ngramstudio.ui.workspaces import Bar


class ContextField(QLineEdit):
    """Tab accepts the selected prediction. Escape moves on, as Tab would elsewhere."""

    def __init__(self, accept: Callable[[], None], backspace_at_start: Callable[[], None]) -> None:
        super().__init__(clearButtonEnabled=True)
        self.setObjectName("context")
        self.setMaxLength(MOST)
        self._accept, self._backspace_at_start = accept, backspace_at_start
        described(
            self, "Context", "Tab accepts the selected prediction; Esc moves to the next control."
        )
        self.setPlaceholderText("Type a few words to see what may come next")

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_Tab and not event.modifiers():
                self._accept()
                return True
            if event.key() == Qt.Key.Key_Escape:
                return self.focusNextChild()
            if event.key() == Qt.Key.Key_Backspace and not self.text():
                self._backspace_at_start()
        return super().event(event)


class ContextBar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._start = _tool(
            "<s>",
            "Sentence start",
            "Whether the text starts a sentence. Click to switch.",
            lambda: session.select(starts_sentence=not session.selection.starts_sentence),
        )
        self._start.setCheckable(True)
        self._start.setProperty("role", "chip")
        self.field = ContextField(self._accept, lambda: session.select(starts_sentence=False))
        self.field.textEdited.connect(self._typed)
        self._visitors = _tool(
            "",
            "Visiting models",
            "Go back to your own models",
            lambda: session.select(models_of=""),
        )
        self._visitors.setProperty("role", "chip")
        self._model = Choice(
            "Model", lambda k: session.change(Work, active=k), tip="The model that panels follow"
        )
        self._model.setMaximumWidth(220)
        self._estimator = EstimatorChooser(session)
        self._order = Number(
            "Model order",
            self._set_order,
            1,
            MAX_ORDER,
            "The model sees one word fewer than this",
        )
        self._order.setPrefix("order ")
        self._typing = QWidget()
        self._typing.setLayout(row(self._start, self.field))
        self._purpose = Label(muted=True, shrink=True)
        self._purpose.setContentsMargins(8, 0, 0, 0)
        picker = self._visitors, self._model, self._estimator, self._order
        layout = row(self._typing, self._purpose, *picker)
        layout.setContentsMargins(6, 0, 6, 6)
        for widget in self._typing, self._purpose:
            layout.setStretchFactor(widget, 1)
        self.setLayout(layout)
        session.changed.connect(self._follow)
        self._follow()

    def show_for(self, bar: Bar, purpose: str) -> None:
        """The workspace's purpose stands where a context would do nothing."""
        self.setVisible(bar != "none")
        self._typing.setVisible(bar == "context")
        self._purpose.setVisible(bar != "context")
        self._purpose.setText(purpose)

    def start_typing(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def _follow(self) -> None:
        session, selection = self._session, self._session.selection
        self._start.setVisible(session.options.marked)
        self._start.setChecked(selection.starts_sentence)
        self._start.setText("<s> ×" if selection.starts_sentence else "+ <s>")
        show_text(self.field, selection.text)
        own, work = not selection.models_of, session.work
        self._visitors.setVisible(not own)
        if not own:
            self._visitors.setText(literal(f"Models: {self._visitor_names()[:60]} ×"))
        self._model.offer(dict(enumerate(work.labels)))
        self._model.show_value(work.active)
        self._model.setVisible(own and (len(work.models) > 1 or bool(work.model.file)))
        for control in self._estimator, self._order:
            control.setVisible(own and not work.model.file)
        self._estimator.show_value(work.model.estimator.name)
        self._order.show_value(work.model.order)

    def _visitor_names(self) -> str:
        try:
            return ", ".join(prediction.shown_models(self._session))
        except (NotReady, InputError, Cancelled):
            return "…"

    def _typed(self, text: str) -> None:
        selection = self._session.selection
        starts = selection.starts_sentence or (not text and selection.history is not None)
        self._session.select(("typing", text.count(" ")), text=text, starts_sentence=starts)

    def _set_order(self, order: int) -> None:
        self._session.set_work(self._session.work.with_model(order=order), "model order")
        self._session.select("model order", order=order, band=None)

    def _accept(self) -> None:
        session, selection = self._session, self._session.selection
        try:
            query = ask(_accepted, prediction.focus(session), selection.text)
        except (NotReady, InputError, Cancelled):
            return

        def done(text: str) -> None:
            if session.selection is selection:
                session.select(text=text)

        session.jobs.submit(self, query, done, session.complain)


def _accepted(focus: Focus, text: str, progress: Progress) -> str:
    return focus.continued(text, focus.word)


def _tool(text: str, name: str, tip: str, clicked: Callable[[], None]) -> QToolButton:
    tool = described(QToolButton(), name, tip)
    tool.setText(text)
    tool.clicked.connect(lambda: clicked())
    return tool
