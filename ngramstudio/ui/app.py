"""Starting the application."""

import gc
import signal
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
from types import TracebackType
from typing import NamedTuple

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import (
    QBuffer,
    QByteArray,
    QEvent,
    QEventLoop,
    QObject,
    QTimer,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from ngramstudio.base.errors import InputError
from ngramstudio.base.files import atomic_write
from ngramstudio.corpus import TextOptions
from ngramstudio.project.metadata import FieldOptions
from ngramstudio.reading import ReadOptions
from ngramstudio.reading.metadata import Condition
from ngramstudio.ui.jobs import describe, log
from ngramstudio.ui.panels.documents.metadata import describe_and_filter
from ngramstudio.ui.shell.log import start_log
from ngramstudio.ui.theme import apply_theme
from ngramstudio.ui.window import MainWindow

_QUIET_TURNS = 4  # of the event loop, so that layouts and plots have settled


class Launch(NamedTuple):
    paths: Sequence[str]
    how: ReadOptions
    adjust: Callable[[TextOptions], TextOptions]
    workspace: str | None
    context: str | None
    screenshot: str | None
    fields: FieldOptions
    where: tuple[Condition, ...] | None


class _FileOpener(QObject):
    """macOS hands a double-clicked file to the running application as an event."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.open([event.file()])
        return False


def prepare(application: QApplication) -> None:
    """Give the application its look, and make threads safe for it."""
    application.setApplicationName("ngramstudio")
    application.setApplicationDisplayName("N-gram Studio")
    application.setDesktopFileName("ngramstudio")
    application.setWindowIcon(QIcon(str(files("ngramstudio.resources") / "icon.svg")))
    application.setStyle("Fusion")
    apply_theme()
    # A worker that runs Python must hand the interpreter back quickly, or painting crawls.
    # Windows would round less than a millisecond to nothing, and waiting threads would spin.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0002)
    # Collecting widgets on a worker's thread crashes Qt, so only this thread's timer collects.
    gc.set_threshold(700)  # Python's own, which the command line raises while it imports
    application.setProperty("collector", GarbageCollector(interval=1.0))
    gc.freeze()  # the modules' objects never die, and visiting them would stall the window


def launch(request: Launch) -> int:
    application = QApplication(sys.argv[:1])
    prepare(application)
    start_log()
    window = MainWindow()
    sys.excepthook = partial(_report, window)
    qInstallMessageHandler(lambda kind, context, message: log.debug(message))
    signal.signal(signal.SIGINT, lambda *_: window.close())
    if window.theme != "system":
        apply_theme(window.theme)

    def as_asked() -> None:
        if request.workspace:
            window.show_workspace(request.workspace)
        if request.context is not None:
            window.session.select(text=request.context)

    def opened() -> None:
        as_asked()
        describe_and_filter(window.session, request.fields, request.where)

    as_asked()
    if sys.platform == "darwin":
        application.installEventFilter(_FileOpener(window))
    if not request.screenshot:
        window.fit_screen()
        if isinstance(geometry := window.preferences.value("geometry"), QByteArray):
            window.restoreGeometry(geometry)
        if not window.recovery.offer(window.advice):
            window.tour.offer_once()
    window.show()
    application.processEvents()  # paint before the workers compete for the interpreter
    if request.paths:
        window.open(request.paths, request.how, request.adjust, opened)
    else:
        window.open_sample(as_asked)
    if not request.screenshot:
        return application.exec()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.opener.may_ask = False
    try:
        screenshot(window, request.screenshot)
    finally:
        window.session.jobs.close()
        window.recovery.close()
    return 0


def screenshot(window: MainWindow, path: str) -> None:
    """Wait until the window is idle, then save it as a PNG file."""
    loop, quiet = QEventLoop(), 0
    while quiet < _QUIET_TURNS:
        QTimer.singleShot(25, loop.quit)
        loop.exec()
        quiet = quiet + 1 if window.idle else 0
    if window.problem.text:
        raise InputError(window.problem.text)
    image = QBuffer()
    window.grab().save(image, "PNG")
    with atomic_write(path) as file:
        file.write(image.data().data())


def _report(
    window: MainWindow, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    if not isinstance(error, InputError):
        log.error("Unexpected error", exc_info=(kind, error, trace))
    window.problem.say(describe(error))
    window.recovery.update()
