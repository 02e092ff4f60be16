"""Keeping the user's work: saving it, and asking before it is dropped."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QWidget

from ngramstudio.base.progress import Progress
from ngramstudio.base.query import ask
from ngramstudio.project import Selection, Work
from ngramstudio.project.file import SUFFIX, ChangedElsewhere, ProjectFile
from ngramstudio.project.records import Snapshot
from ngramstudio.ui.opening import Shape, shaped
from ngramstudio.ui.session import Session, Then
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.dialogs import Button

KINDS = f"N-gram Studio projects (*{SUFFIX})"
_RECENT = 8


class Keeper(QObject):
    restored = Signal(object)  # the snapshot that was opened, for its layout

    def __init__(
        self,
        window: QWidget,
        session: Session,
        preferences: QSettings,
        snapshot: Callable[[], Snapshot],
    ) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._preferences = preferences
        self._snapshot = snapshot
        self.file: ProjectFile | None = None
        self._clean: Work | None = session.work
        self._postponed: list[Then] = []
        session.changed.connect(self._follow)
        self._follow()

    @property
    def unsaved(self) -> bool:
        return self._session.work != self._clean or self._session.editing

    @property
    def writing(self) -> bool:
        """Whether a file that the user has asked for is not yet on disk."""
        return self._session.jobs.writing or bool(self._postponed)

    @property
    def recent(self) -> list[str]:
        return self._preferences.value("recent", [], list)  # type: ignore[return-value]

    def remember(self, path: str | Path) -> None:
        paths = dict.fromkeys([str(Path(path).resolve()), *self.recent])
        self._preferences.setValue("recent", list(paths)[:_RECENT])

    def start_afresh(self, clean: bool = True) -> None:
        """New texts are open. They count as work only if they exist nowhere else."""
        self.file = None
        self._session.saved = None
        self._clean = self._session.work if clean else None

    def commit_typing(self) -> None:
        """A number that has been typed takes effect only when its field loses the focus."""
        widget = self._window.focusWidget()
        if isinstance(widget, QAbstractSpinBox):
            widget.interpretText()
        elif isinstance(widget, QLineEdit):
            widget.editingFinished.emit()

    def when_safe(self, then: Then) -> None:
        """Go on once unsaved work has been saved, or the user has let it go."""
        self.commit_typing()
        if not self.unsaved:
            then()
            return
        buttons = Button.Save | Button.Discard | Button.Cancel
        answer = dialogs.ask_button(self._window, "Save this work as a project first?", buttons)
        if answer == Button.Save:
            self.save(then=then)
        elif answer == Button.Discard:
            then()

    def save(self, rename: bool = False, then: Then = lambda: None) -> None:
        """It waits for texts that are being opened or changed, as those are what is meant."""
        self.commit_typing()
        session, file = self._session, self.file
        if session.opening:
            self._postponed.append(lambda: self.save(rename, then))
            return
        if rename or not file:
            name: str | Path = (Path(session.library.title).stem or "Corpus") + SUFFIX
            if file:
                name = file.path.absolute().with_stem(f"{file.path.stem} copy")
            path = dialogs.file_to_save(self._window, "Save project", name, KINDS)
            if not path:
                return
            file = ProjectFile(path)
        self._write(file, then)

    def open(
        self,
        file: ProjectFile,
        shape: Shape | None = None,
        then: Then = lambda: None,
    ) -> None:
        opened: list[Snapshot] = []

        def fetch(progress: Progress) -> tuple[Work, Selection]:
            opened.append(file.open(progress))
            work, selection = shaped(shape, opened[0].work, opened[0].selection, progress)
            if work.library is not opened[0].work.library:
                selection = selection.after_edit()
            return work, selection

        def done() -> None:
            self.restored.emit(opened[0])
            self.start_afresh(clean=not file.private and self._session.work == opened[0].work)
            if not file.private:
                self.file = file
                self._session.saved = file.path, opened[0].work
                self.remember(file.path)
                self._keep_index()
            then()

        self._session.open(fetch, done, cached=True)

    def _write(self, file: ProjectFile, then: Then) -> None:
        session, snapshot = self._session, self._snapshot()
        generation = session.generation

        def saved(_: None) -> None:
            if session.generation == generation:  # other texts must never inherit this file
                self.file, self._clean = file, snapshot.work
                session.saved = file.path, snapshot.work
                session.changed.emit()
                self._keep_index()
            self.remember(file.path)
            session.notice.emit(f"Saved {file.path}")
            then()

        def failed(error: Exception) -> None:
            if isinstance(error, ChangedElsewhere) and session.generation == generation:
                question = f"{error} Save this work under another name, to keep both?"
                buttons = Button.Save | Button.Cancel
                if dialogs.ask_button(self._window, question, buttons) == Button.Save:
                    self.save(rename=True, then=then)
            else:
                session.complain(error)

        key = "save", file.path, generation
        session.write(file.path, ask(file.save, snapshot), saved, failed, key)

    def _keep_index(self) -> None:
        session = self._session
        if session.library.documents:
            session.run(ask(session.library.keep_index, session.corpus), _ignore)

    def _follow(self) -> None:
        name = self.file.path.name if self.file else self._session.library.title or "Untitled"
        self._window.setWindowTitle(name.replace("[*]", "") + "[*]")
        self._window.setWindowModified(self.unsaved)
        while self._postponed and not self._session.opening:
            self._postponed.pop(0)()


def _ignore(_: Any) -> None:
    pass
