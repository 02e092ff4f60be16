"""Starting the application."""

import gc
import signal
import sys
from collections.abc import Sequence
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
from ngramstudio.reading import ReadOptions
from ngramstudio.ui.jobs import describe, log
from ngramstudio.ui.opening import Shape
from ngramstudio.ui.shell.log import start_log
from ngramstudio.ui.shell.workspace_bar import START
from ngramstudio.ui.theme import apply_theme
from ngramstudio.ui.window import MainWindow

_TOGETHER = 100  # ms, within which files count as handed over together
_QUIET_TURNS = 4  # of the event loop, so that layouts and plots have settled


class Launch(NamedTuple):
    paths: Sequence[str]
    how: ReadOptions
    shape: Shape
    workspace: str | None
    context: str | None
    screenshot: str | None
    sample: bool  # whether the options ask for the sample, where there are no paths


class FileOpener(QObject):
    """macOS hands files to the running application as events, one for each."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._paths: list[str] = []
        self._pause = QTimer(self, singleShot=True, interval=_TOGETHER)
        self._pause.timeout.connect(self._open)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._paths.append(event.file())
            self._pause.start()
            return True
        return False

    def _open(self) -> None:
        paths, self._paths = self._paths, []
        self._window.take(paths)


def qt_arguments() -> list[str]:
    """macOS sends back, as a file to open, each argument that Qt has not been told of."""
    return sys.argv if sys.platform == "darwin" else sys.argv[:1]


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
    application = QApplication(qt_arguments())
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

    at_start = not (request.paths or request.sample)
    if at_start:
        window.show_workspace(START)
    as_asked()
    if sys.platform == "darwin":
        application.installEventFilter(FileOpener(window))
    if not request.screenshot:
        window.fit_screen()
        if isinstance(geometry := window.preferences.value("geometry"), QByteArray):
            window.restoreGeometry(geometry)
        if not window.recovery.offer(window.advice) and not at_start:
            window.tour.offer_once()
    window.show()
    application.processEvents()  # paint before the workers compete for the interpreter
    if request.paths:
        window.open(request.paths, request.how, request.shape, as_asked)
    elif at_start:
        window.open_sample(window.stay_at_start)  # so that every tab has something to show
    else:
        window.open_sample(as_asked, request.shape)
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
