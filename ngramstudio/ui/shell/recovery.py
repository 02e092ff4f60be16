"""A private copy of unsaved work, which is offered again after a crash."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from ngramstudio.base.places import make_private, place
from ngramstudio.base.query import ask
from ngramstudio.project import Work
from ngramstudio.project.file import SUFFIX, ProjectFile
from ngramstudio.project.records import Snapshot
from ngramstudio.project.recovery import delete_copies, recovery_copies, recovery_folder
from ngramstudio.ui.jobs import log
from ngramstudio.ui.session import Session
from ngramstudio.ui.shell.keeper import Keeper
from ngramstudio.ui.shell.status import Banner

_INTERVAL = 3_000  # ms; longer for a project that is slow to write


class Recovery(QObject):
    def __init__(self, session: Session, keeper: Keeper, snapshot: Callable[[], Snapshot]) -> None:
        super().__init__(keeper)
        self._session = session
        self._keeper = keeper
        self._snapshot = snapshot
        self._path = recovery_folder() / f"{secrets.token_hex(6)}{SUFFIX}"
        self._lock = _lock_of(self._path)
        self._copied: Work | None = None
        self._last_seen = session.work
        self._timer = QTimer(self, interval=_INTERVAL)
        self._timer.timeout.connect(self._update_at_rest)
        self._timer.start()
        self._generation = session.generation
        session.opened.connect(self._drop_if_replaced)
        with suppress(OSError):  # also closes a folder that is there already
            make_private(place("state"))

    def update(self) -> None:
        """Write the copy, or delete it if nothing is unsaved."""
        jobs, work, started = self._session.jobs, self._session.work, time.monotonic()
        if jobs.pending(self):
            return
        if not self._keeper.unsaved:
            self._delete()
            return
        if work is self._copied:
            return
        self._copied = work
        with suppress(OSError):
            make_private(self._path.parent)
        self._lock.tryLock(0)

        def done(_: None) -> None:
            self._timer.setInterval(max(_INTERVAL, int(20_000 * (time.monotonic() - started))))

        def failed(error: Exception) -> None:
            log.warning("No recovery copy: %s", error)
            self._session.notice.emit("A recovery copy could not be kept. Save your work.")

        file = ProjectFile(self._path, private=True)
        jobs.submit(self, ask(file.save, self._snapshot()), done, failed)

    def abandoned(self) -> list[Path]:
        """The copies that crashed windows left, newest first. A running window keeps its lock."""
        found = []
        for path in recovery_copies():
            if (lock := _lock_of(path)).tryLock(0):
                lock.unlock()
                found.append(path)
        return found

    def offer(self, banner: Banner) -> bool:
        """Offer the newest one, if there is any."""
        for path in self.abandoned()[:1]:
            when = time.strftime("%d %B at %H:%M", time.localtime(path.stat().st_mtime))
            answers = {
                "Recover": lambda path=path: self._keeper.when_safe(lambda: self._recover(path)),
                "Discard": lambda path=path: delete_copies([path]),
                "Later": None,
            }
            banner.say(f"Unsaved work from {when} can be recovered.", answers)
            return True
        return False

    def close(self) -> None:
        """Call this once the jobs have ended."""
        self._timer.stop()
        self._delete()
        self._lock.unlock()

    def _update_at_rest(self) -> None:
        """Not in the middle of a drag, which it would slow down."""
        before, self._last_seen = self._last_seen, self._session.work
        if before is self._last_seen:
            self.update()

    def _drop_if_replaced(self) -> None:
        """Work that was discarded must not stay on disk."""
        if self._generation != self._session.generation:
            self._generation = self._session.generation
            self._last_seen = self._session.work
            self._session.jobs.drop(self)
            self._delete()

    def _delete(self) -> None:
        self._copied = None
        with suppress(OSError):
            self._path.unlink(missing_ok=True)

    def _recover(self, path: Path) -> None:
        def recovered() -> None:
            self._generation = self._session.generation
            self._session.jobs.drop(self)
            self._lock.tryLock(0)
            with suppress(OSError):
                path.replace(self._path)

        self._keeper.open(ProjectFile(path, private=True), then=recovered)


def _lock_of(path: Path) -> QLockFile:
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)  # stale only once its process is gone
    return lock
