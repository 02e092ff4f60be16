"""The window's frame: the bars on top, a desk of panels for each workspace, and the status bar."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QScrollArea, QStackedWidget, QWidget

from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural
from ngramstudio.base.places import make_private, place
from ngramstudio.base.progress import Progress
from ngramstudio.project import Library, Selection, Work
from ngramstudio.project.file import ProjectFile, is_project
from ngramstudio.project.metadata import sheet_notes
from ngramstudio.project.opening import opening_sample
from ngramstudio.project.records import Snapshot
from ngramstudio.reading import ReadOptions
from ngramstudio.ui.opening import Opener, Shape, shaped, texts_and_models
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.documents.documents import DocumentsPanel
from ngramstudio.ui.panels.documents.metadata import add_if_sheet
from ngramstudio.ui.panels.documents.preview import PreviewPanel
from ngramstudio.ui.session import Fetch, Session, Then
from ngramstudio.ui.shell.context_bar import ContextBar
from ngramstudio.ui.shell.desk import Desk
from ngramstudio.ui.shell.keeper import Keeper
from ngramstudio.ui.shell.recovery import Recovery
from ngramstudio.ui.shell.status import Answers, Banner, StatusBar
from ngramstudio.ui.shell.workspace_bar import START, WorkspaceBar
from ngramstudio.ui.theme import apply_theme
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import column
from ngramstudio.ui.workspaces import Bar, all_workspaces

_DECORATION = QSize(16, 40)  # what borders and a title bar may add, unknown until they are shown


class Frame(QMainWindow):
    switching = Signal()  # to `desk`, which is not yet on screen

    def __init__(self) -> None:
        super().__init__()
        with suppress(OSError):  # it lists the recent files
            make_private(place("config"))
        self.preferences = QSettings(
            str(place("config") / "window.ini"), QSettings.Format.IniFormat
        )
        self.session = session = Session(self)
        self.opener = Opener(self, session)
        self.keeper = Keeper(self, session, self.preferences, self.snapshot)
        self.keeper.restored.connect(self._arrange)
        self.recovery = Recovery(session, self.keeper, self.snapshot)
        workspaces = all_workspaces()
        common = (*workspaces[0].panels, DocumentsPanel, PreviewPanel)
        self.desks = {space.title: Desk(space, session, common) for space in workspaces}
        self._studio = workspaces[0].title
        self.desk = self.desks[self._studio]  # the last that was on screen
        self._for_typing = {kind.title for kind in workspaces[0].panels}
        self.start = QScrollArea(widgetResizable=True)
        self.start.setFrameShape(QScrollArea.Shape.NoFrame)
        self._work_at_start = session.work
        self._stack = QStackedWidget()
        for desk in self.desks.values():
            self._stack.addWidget(desk)
            desk.rearranged.connect(self._fit_bars)
        self._stack.addWidget(self.start)
        self._workspace_bar = WorkspaceBar(session, workspaces)
        self._workspace_bar.tabs.setCurrentIndex(1)
        self._workspace_bar.tabs.currentChanged.connect(self._switch)
        self.context_bar = ContextBar(session)
        self.problem, self.advice = Banner("problem"), Banner("advice")
        layout = column(self._workspace_bar, self.context_bar, self.problem, self.advice, spacing=0)
        layout.insertSpacing(1, 6)
        layout.addWidget(self._stack, 1)
        centre = QWidget()
        centre.setLayout(layout)
        self.setCentralWidget(centre)
        self.setStatusBar(StatusBar(session))
        self._advised = ""
        self._may_close = False
        self._closing = False  # once the files that are being written are complete
        session.jobs.written.connect(self._close_if_asked)
        session.problem.connect(self.problem.say)
        session.advice.connect(self._advise)
        session.opened.connect(self.problem.hide)
        session.changed.connect(self._leave_start_for_new_work)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self.setAcceptDrops(True)
        self.resize(1366, 768)
        self.context_bar.field.setFocus()

    def fit_screen(self) -> None:
        """Fill a screen that has no room for the window with its title bar and borders."""
        fitting = self.size().boundedTo(self.screen().availableSize() - _DECORATION)
        if fitting != self.size():
            self.resize(fitting)
            self.setWindowState(Qt.WindowState.WindowMaximized)

    @property
    def at_start(self) -> bool:
        return self._workspace_bar.tabs.currentIndex() == 0

    @property
    def idle(self) -> bool:
        """Whether every panel on screen shows its final result."""
        return self.session.jobs.idle and all(dock.settled for dock in self.desk.docks.values())

    @property
    def theme(self) -> str:
        return str(self.preferences.value("theme", "system"))

    def set_theme(self, theme: str) -> None:
        self.preferences.setValue("theme", theme)
        apply_theme(theme)

    def show_workspace(self, name: str) -> None:
        titles = [title.lower() for title in (START, *self.desks)]
        if name.lower() not in titles:
            raise InputError(f"There is no workspace {name!r}. Choose from: {', '.join(titles)}.")
        self._workspace_bar.tabs.setCurrentIndex(titles.index(name.lower()))

    def reveal(self, kind: type[Panel]) -> None:
        self.show_workspace(self.desk.workspace.title)
        self.desk.reveal(kind)

    def start_typing(self) -> None:
        """In Studio, if the workspace on screen has no context."""
        if not self.context_bar.field.isVisible():
            self.show_workspace(self._studio)
        self.context_bar.start_typing()

    def snapshot(self) -> Snapshot:
        layouts = {
            title: b64encode(desk.layout_state).decode() for title, desk in self.desks.items()
        }
        session = self.session
        return Snapshot(session.work, session.selection, self.desk.workspace.title, layouts)

    def _arrange(self, saved: Snapshot) -> None:
        for title, desk in self.desks.items():
            with suppress(ValueError):  # a damaged layout costs only itself
                desk.restore(b64decode(saved.layouts.get(title, "")))
        if saved.workspace in self.desks:
            with QSignalBlocker(self._workspace_bar.tabs):  # the saved selection must stay
                self.show_workspace(saved.workspace)
            self._show_page(saved.workspace)

    def open(
        self,
        paths: Sequence[str],
        how: ReadOptions | None = None,
        shape: Shape | None = None,
        then: Then = lambda: None,
    ) -> None:
        """Open a project, or texts and models' files. `shape` changes the work on its way."""
        texts, models = texts_and_models(paths)

        def finish() -> None:
            for model in models:
                self.opener.import_model(model)
            then()

        def opened() -> None:
            self.keeper.start_afresh(clean="-" not in texts)
            if len(texts) == 1 and Path(texts[0]).exists():
                self.keeper.remember(texts[0])
            if skipped := len(self.session.library.skipped):
                answers = {"See why": lambda: self.desk.reveal(DocumentsPanel), "Dismiss": None}
                self._advise(f"{plural(skipped, 'file')} left out.", answers)
            elif notes := sheet_notes(self.session.library):
                answers = {"See them": lambda: self.desk.reveal(DocumentsPanel), "Dismiss": None}
                self._advise(" ".join(notes), answers)
            finish()

        if len(texts) == 1 and is_project(texts[0]):
            self.keeper.when_safe(lambda: self.keeper.open(ProjectFile(texts[0]), shape, finish))
        elif texts:
            self.keeper.when_safe(lambda: self.opener.open(texts, shape, how, opened))
        elif paths and self.at_start:  # so that the model does not join a sample out of sight
            self.open_work(lambda _: Library(), finish)
        elif paths:
            finish()

    def open_work(self, fetch: Fetch, then: Then = lambda: None) -> None:
        """Work that has no file, and loses nothing if it is dropped."""

        def opened() -> None:
            self.keeper.start_afresh()
            then()

        self.keeper.when_safe(lambda: self.session.open(fetch, opened))

    def open_sample(self, then: Then = lambda: None, shape: Shape | None = None) -> None:
        def fetch(progress: Progress) -> tuple[Work, Selection]:
            return shaped(shape, *opening_sample(), progress)

        self.open_work(fetch, then)

    def stay_at_start(self) -> None:
        """The work that has just arrived is no reason to leave the start page."""
        self._work_at_start = self.session.work

    def choose_files(self) -> None:
        self.open(dialogs.files_to_open(self, "Open texts"))

    def take(self, paths: list[str]) -> None:
        """Files that were dropped on the window, or on its icon."""
        add_if_sheet(self.session, paths, lambda: self.open(paths))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        QTimer.singleShot(0, self, partial(self.take, paths))  # a dialog now would freeze the drag

    def closeEvent(self, event: QCloseEvent) -> None:
        self.keeper.commit_typing()
        if self.keeper.writing:
            event.ignore()
            self._closing = True
            self.session.notice.emit("The window will close once the file has been written.")
        elif self.keeper.unsaved and not self._may_close:
            event.ignore()
            self.keeper.when_safe(self._close_anyway)
        else:
            self.preferences.setValue("geometry", self.saveGeometry())
            self.preferences.sync()
            self.hide()
            self.session.jobs.close()
            self.recovery.close()

    def _close_if_asked(self, written: bool) -> None:
        """After a failure the window stays, with its message."""
        if self._closing and written:
            QTimer.singleShot(0, self, self.close)
        self._closing = False
        self._may_close = self._may_close and written

    def _close_anyway(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)

    def _advise(self, text: str, answers: Answers | None = None) -> None:
        """Advice about texts goes with them. An offer of recovery or of the tour stays."""
        if text:
            self.advice.say(text, answers)
        elif self.advice.text == self._advised:
            self.advice.hide()
        self._advised = self.advice.text if text else ""

    def _switch(self, place: int) -> None:
        self.stay_at_start()
        self.session.select(models_of="")
        self._show_page(self._workspace_bar.tabs.tabText(place))

    def _show_page(self, title: str) -> None:
        self.desk = self.desks.get(title, self.desk)
        by_keys = self._workspace_bar.tabs.hasFocus()
        page = self.start if self.at_start else self.desk
        self.switching.emit()
        self._fit_bars()
        self._stack.setCurrentWidget(page)
        if not by_keys:  # Qt would give the focus to whichever button comes first
            (self.context_bar.field if self.context_bar.field.isVisible() else page).setFocus()

    def _leave_start_for_new_work(self) -> None:
        if self.at_start and self.session.work is not self._work_at_start:
            self.show_workspace(self._studio)
        self.stay_at_start()

    def _fit_bars(self) -> None:
        """Show only what does something. A panel borrowed from Studio brings the context along."""
        workspace = self.desk.workspace
        borrowed = {kind.title for kind in self.desk.open_kinds if kind not in workspace.panels}
        bar: Bar = "none" if self.desk.centralWidget() else workspace.bar
        if borrowed & self._for_typing:
            bar = "context"
        self.context_bar.show_for("none" if self.at_start else bar, workspace.purpose)
        self._workspace_bar.choices.setVisible(not self.at_start)

    def _follow_system(self) -> None:
        apply_theme(self.theme)
