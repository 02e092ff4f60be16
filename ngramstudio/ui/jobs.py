"""Work in background threads. For each key, the newest request wins."""

import gc
import logging
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from types import GeneratorType
from typing import Any, Literal

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from ngramstudio.base.errors import Cancelled, InputError
from ngramstudio.base.progress import Progress

Lane = Literal["build", "query"]  # builds show in the status bar; typing never waits behind one
_THREADS_PER_LANE = 3
_LONG = 1.0  # seconds
log = logging.getLogger("ngramstudio")


@dataclass(eq=False)
class Job:
    key: Hashable
    lane: Lane
    done: Callable[[Any], None]
    failed: Callable[[Exception], None]
    writes: bool = False  # a file that the user has asked for
    stage: str = ""
    fraction: float | None = None
    started: float = field(default_factory=time.monotonic)
    progress: Progress = field(init=False)

    def __post_init__(self) -> None:
        self.progress = Progress(self._note)

    def _note(self, stage: str, fraction: float | None) -> None:
        self.stage, self.fraction = stage, fraction


class Jobs(QObject):
    """Callbacks run on the window's thread, and never for a job that has been replaced."""

    written = Signal(bool)  # whether a job that writes has succeeded
    _deliver = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._lanes = {
            lane: ThreadPoolExecutor(_THREADS_PER_LANE, lane) for lane in ("build", "query")
        }
        self._current: dict[Hashable, Job] = {}
        self._running: set[Job] = set()
        self._closed = self._litter = False
        self._deliver.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._running

    @property
    def builds(self) -> list[Job]:
        return [job for job in self._current.values() if job.lane == "build"]

    @property
    def writing(self) -> bool:
        return any(job.writes for job in self._current.values())

    def pending(self, key: Hashable) -> bool:
        return key in self._current

    def submit(
        self,
        key: Hashable,
        work: Callable[[Progress], Any],
        done: Callable[[Any], None],
        failed: Callable[[Exception], None],
        lane: Lane = "query",
        writes: bool = False,
    ) -> None:
        """If `work` is a generator, `done` gets each value that it yields."""
        self.drop(key)
        if not self._closed:
            job = self._current[key] = Job(key, lane, done, failed, writes)
            self._running.add(job)
            self._lanes[lane].submit(self._run, job, work)

    def drop(self, key: Hashable) -> None:
        if job := self._current.pop(key, None):
            job.progress.cancel()

    def cancel_builds(self) -> None:
        for job in self.builds:
            self.drop(job.key)
            self._fail(job, Cancelled())

    def close(self, wait: bool = True) -> None:
        self._closed = True
        for key in list(self._current):
            self.drop(key)
        for lane in self._lanes.values():
            lane.shutdown(wait)

    def _run(self, job: Job, work: Callable[[Progress], Any]) -> None:
        try:
            job.progress.check()
            result = work(job.progress)
            if isinstance(result, GeneratorType):
                result = self._stream(job, result)
            outcome = partial(self._succeed, job, result)
        except Exception as error:
            if not isinstance(error, InputError | Cancelled | MemoryError):
                log.exception("A background job failed")
            outcome = partial(self._fail, job, error.with_traceback(None))
        self._deliver.emit(partial(self._finish, job, outcome))

    def _stream(self, job: Job, results: Iterator[Any]) -> Any:
        result = None
        for result in results:
            job.progress.check()
            self._deliver.emit(partial(self._report, job, result))
        return result

    def _succeed(self, job: Job, result: Any) -> None:
        job.done(result)
        if job.writes:
            self.written.emit(True)

    def _fail(self, job: Job, error: Exception) -> None:
        if job.writes:
            self.written.emit(False)
        job.failed(error)

    def _call(self, callback: Callable[[], None]) -> None:
        callback()

    def _report(self, job: Job, result: Any) -> None:
        if self._current.get(job.key) is job:
            job.done(result)

    def _finish(self, job: Job, outcome: Callable[[], None]) -> None:
        try:
            if self._current.get(job.key) is job:
                del self._current[job.key]
                outcome()
        finally:
            self._running.discard(job)
            self._litter |= job.lane == "build" and time.monotonic() - job.started > _LONG
            if self._litter and self.idle:  # a long job's cycles may hold gigabytes
                self._litter = False
                QTimer.singleShot(0, self, gc.collect)


def describe(error: BaseException) -> str:
    """One line for the user."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, Cancelled):
        return "Cancelled."
    if isinstance(error, MemoryError):
        return "There is not enough memory for this. Lower the order, or choose fewer texts."
    return f"Something went wrong ({type(error).__name__}: {error}). Help › Show log has details."
