"""Keeping the user's work: saving, asking before it is dropped, and recovery after a crash."""

import secrets
import shutil
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QLockFile, QObject, QTimer

from ngramstudio.base.places import place
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import TextOptions
from ngramstudio.counts import Corpus
from ngramstudio.project import Library, Selection, cache
from ngramstudio.project.file import SUFFIX, Project, open_project, save_project
from ngramstudio.ui.jobs import log
from ngramstudio.ui.results import ask
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.dialogs import Button

if TYPE_CHECKING:
    from ngramstudio.ui.window import MainWindow

KINDS = f"N-gram Studio projects (*{SUFFIX})"
_AUTOSAVE = 3_000  # ms; longer for a project that is slow to write
_RECENT = 8
_saving = threading.Lock()


class Keeper(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self.path: Path | None = None
        self._clean = self._autosaved = self._last_seen = self._work()
        self._opened = 0  # how often other texts were opened
        self._scratch: Path | None = None
        self._recovery = place("state") / "recovery" / f"{secrets.token_hex(6)}{SUFFIX}"
        self._lock = _lock_of(self._recovery)
        self._timer = QTimer(self, interval=_AUTOSAVE)
        self._timer.timeout.connect(self._autosave_at_rest)
        self._timer.start()
        self._session.changed.connect(self._show_state)
        self._show_state()

    @property
    def unsaved(self) -> bool:
        return self._work() != self._clean

    @property
    def recent(self) -> list[str]:
        return self._window.preferences.value("recent", [], list)  # type: ignore[return-value]

    def remember(self, path: str | Path) -> None:
        paths = dict.fromkeys([str(Path(path).resolve()), *self.recent])
        self._window.preferences.setValue("recent", list(paths)[:_RECENT])

    def start_afresh(self, clean: bool = True) -> None:
        """New texts are open. They count as work only if they exist nowhere else."""
        self.path, self._clean = None, self._work() if clean else ()
        self._opened += 1
        self._session.forget_undo()

    def when_safe(self, then: Callable[[], Any]) -> None:
        """Go on once unsaved work has been saved, or the user has let it go."""
        question = "Save this work as a project first?"
        buttons = Button.Save | Button.Discard | Button.Cancel
        answer = (
            dialogs.ask_button(self._window, question, buttons) if self.unsaved else Button.Discard
        )
        if answer == Button.Save:
            self.save(then=then)
        elif answer == Button.Discard:
            then()

    def save(self, rename: bool = False, then: Callable[[], Any] = lambda: None) -> None:
        session, path = self._session, self.path
        if rename or not path:
            name = path.name if path else f"{Path(session.library.title).stem or 'Corpus'}{SUFFIX}"
            if not (path := dialogs.file_to_save(self._window, "Save project", name, KINDS)):
                return
        work, project, opened = self._work(), self._window.project(), self._opened

        def saved(_: None) -> None:
            if self._opened == opened:  # other texts must never inherit this file
                self.path, self._clean = path, work
            self.remember(path)
            session.notice.emit(f"Saved {path}")
            self._show_state()
            self._keep_index()
            then()

        session.jobs.submit(
            ("save", path), ask(_save, project, path), saved, session.complain, "build"
        )

    def open(
        self,
        path: str | Path,
        adjust: Callable[[TextOptions], TextOptions] = lambda options: options,
        then: Callable[[], Any] = lambda: None,
    ) -> None:
        self._scratch = scratch = self._scratch or Path(tempfile.mkdtemp(prefix="ngramstudio-"))
        opened: list[Project] = []

        def fetch(progress: Progress) -> tuple[Library, Selection]:
            opened.append(project := open_project(path, scratch, progress))
            return replace(
                project.library, options=adjust(project.library.options)
            ), project.selection

        def done() -> None:
            self._window.arrange(opened[0].workspace, opened[0].layouts)
            self.start_afresh()
            self.path = Path(path)
            if Path(path).parent != self._recovery.parent:
                self.remember(path)
                self._keep_index()
            then()

        self._session.open(fetch, done)

    def offer_recovery(self) -> bool:
        """Offer the newest work that a crashed window left. A running window keeps its lock."""
        with suppress(OSError):
            left = self._recovery.parent.glob(f"*{SUFFIX}")
            for path in sorted(left, key=lambda path: -path.stat().st_mtime):
                if (lock := _lock_of(path)).tryLock(0):
                    lock.unlock()
                    when = time.strftime("%d %B at %H:%M", time.localtime(path.stat().st_mtime))
                    answers = {
                        "Recover": lambda path=path: self.when_safe(lambda: self._recover(path)),
                        "Discard": lambda path=path: path.unlink(missing_ok=True),
                        "Later": None,
                    }
                    self._window.advice.say(f"Unsaved work from {when} can be recovered.", answers)
                    return True
        return False

    def _autosave_at_rest(self) -> None:
        """Not in the middle of a drag, which it would slow down."""
        before, self._last_seen = self._last_seen, self._work()
        if before == self._last_seen:
            self.autosave()

    def autosave(self) -> None:
        jobs, work, started = self._session.jobs, self._work(), time.monotonic()
        if jobs.pending(self) or work == self._autosaved:
            return
        self._autosaved = work
        with suppress(OSError):
            if not self.unsaved:
                self._recovery.unlink(missing_ok=True)
                return
            self._recovery.parent.mkdir(parents=True, exist_ok=True)
        self._lock.tryLock(0)

        def done(_: None) -> None:
            self._timer.setInterval(max(_AUTOSAVE, int(20_000 * (time.monotonic() - started))))

        def failed(error: Exception) -> None:
            log.warning("No recovery copy: %s", error)
            self._session.notice.emit("A recovery copy could not be kept. Save your work.")

        jobs.submit(self, ask(save_project, self._window.project(), self._recovery), done, failed)

    def close(self) -> None:
        """Call this once the jobs have ended."""
        self._timer.stop()
        with suppress(OSError):
            self._recovery.unlink(missing_ok=True)
        self._lock.unlock()
        if self._scratch:
            shutil.rmtree(self._scratch, ignore_errors=True)

    def _recover(self, path: Path) -> None:
        def recovered() -> None:
            self.start_afresh(clean=False)
            self._lock.tryLock(0)
            with suppress(OSError):
                path.replace(self._recovery)

        self.open(path, then=recovered)

    def _keep_index(self) -> None:
        if self._session.library.documents:
            self._session.run(
                ask(_keep, self._session.library, self._session.corpus), lambda _: None
            )

    def _work(self) -> tuple[Any, ...]:
        """What the user has made, as opposed to what they are looking at."""
        selection = self._session.selection
        return self._session.library, selection.models, selection.settings

    def _show_state(self) -> None:
        if not self.unsaved:
            self._autosaved = ()  # so that the recovery copy is removed
        name = self.path.name if self.path else self._session.library.title or "Untitled"
        self._window.setWindowTitle(name.replace("[*]", "") + "[*]")
        self._window.setWindowModified(self.unsaved)


def _lock_of(path: Path) -> QLockFile:
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)  # stale only once its process is gone
    return lock


def _save(project: Project, path: Path, progress: Progress) -> None:
    with _saving:  # or a save that was replaced could land on top of its successor
        save_project(project, path, progress)


def _keep(library: Library, corpus: Corpus, progress: Progress) -> None:
    cache.keep(library, corpus.index(1), progress)
