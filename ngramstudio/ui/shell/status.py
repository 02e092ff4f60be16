"""The status bar, with what is open, progress and Cancel, and the banner that reports a failure."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from numba.core import event
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QProgressBar, QStatusBar

from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.base.formatting import plural
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets.basics import Label, button, clear, described, link, row

Answers = Mapping[str, Callable[[], Any] | None]  # a button's label, and what it does
_LONGEST_TITLE = 50
_TICK = 60  # ms


class _Compiler(event.Listener):
    """Knows whether numba is compiling, which it does once for each kernel after installing."""

    depth = 0

    def on_start(self, _: Any) -> None:
        self.depth += 1

    def on_end(self, _: Any) -> None:
        self.depth -= 1


_compiler = _Compiler()
event.register("numba:compile", _compiler)


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__(sizeGripEnabled=False)
        self._jobs = session.jobs
        summary = Label(name="Open corpus", muted=True)
        summary.setMinimumWidth(1)
        summary.setContentsMargins(0, 0, 6, 0)
        session.changed.connect(lambda: summary.setText(_summary(session)))
        self._stage = Label(name="Stage", muted=True)
        self._bar = described(QProgressBar(textVisible=False), "Progress")
        self._bar.setFixedSize(140, 10)
        self._cancel = link(
            "Cancel", session.jobs.cancel_builds, tip="Stop the work in progress (Ctrl+.)"
        )
        self.setMinimumHeight(self._cancel.sizeHint().height() + 6)
        for widget in self._stage, self._bar, self._cancel:
            self.addPermanentWidget(widget)
            widget.hide()
        self.addPermanentWidget(summary)
        session.notice.connect(lambda text: self.showMessage(text, 8000))
        timer = QTimer(self, interval=_TICK)
        timer.timeout.connect(self._tick)
        timer.start()

    def _tick(self) -> None:
        job = next((job for job in self._jobs.builds if job.stage), None)
        stage = f"{job.stage}…" if job else ""
        if _compiler.depth:
            stage = f"Compiling for this computer, on first use only… {stage}"
        self._stage.setText(stage)
        self._stage.setVisible(bool(stage))
        self._bar.setVisible(bool(stage))
        self._cancel.setVisible(job is not None)
        fraction = job.fraction if job else None
        self._bar.setMaximum(0 if fraction is None else 1000)
        self._bar.setValue(int(1000 * (fraction or 0)))


def _summary(session: Session) -> str:
    library = session.library
    if library.empty and (files := [model.label for model in session.work.models if model.file]):
        return plural(len(files), "model") if len(files) > 1 else files[0][:_LONGEST_TITLE]
    title = library.title[:_LONGEST_TITLE] + (" (an index on disk)" if library.index else "")
    try:
        tokens, types = session.counts(1).words_and_types
    except (NotReady, InputError, Cancelled):
        return title
    documents = plural(len(library.documents), "document")
    if session.work.filter:
        documents = f"{len(session.subcorpus.documents):,} of {documents}"
    skipped = f"{len(library.skipped):,} skipped" if library.skipped else ""
    facts = title, documents, skipped, plural(tokens, "token"), plural(types, "type")
    return " · ".join(filter(None, facts))


class Banner(QFrame):
    """One message that stays until it is answered, and never blocks the window."""

    replaced = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self._text, self._buttons = Label(name=name.capitalize(), wrap=True), row()
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = row(self._text, self._buttons, margin=6)
        layout.setStretchFactor(self._text, 1)
        self.setLayout(layout)
        self.hide()

    @property
    def text(self) -> str:
        return "" if self.isHidden() else self._text.text()

    def say(self, text: str, answers: Answers | None = None) -> None:
        self.replaced.emit()
        self._text.setText(text[:1000])
        clear(self._buttons)
        for label, action in (answers or {"Dismiss": None}).items():
            self._buttons.addWidget(button(label, partial(self._answer, action)))
        self.show()

    def _answer(self, action: Callable[[], Any] | None) -> None:
        self.hide()
        if action:
            action()
