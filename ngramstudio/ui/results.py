"""Slow results that several panels share: subcorpora, counts, models, comparisons."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from ngramstudio.base.errors import Cancelled, NotReady
from ngramstudio.base.query import Query
from ngramstudio.ui.jobs import Jobs

_REMEMBERED = 3  # finished results for each slot, so that going back costs nothing


@dataclass(eq=False)
class _Entry:
    query: Query
    value: Any = NotReady
    error: Exception | None = None
    finished: bool = False


class Results(QObject):
    arrived = Signal()

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._slots: dict[Hashable, list[_Entry]] = {}  # the least recently wanted first
        self._wanted: dict[Hashable, set[_Entry]] = {}  # in this turn of the event loop
        self._turn = QTimer(self, singleShot=True, interval=0)
        self._turn.timeout.connect(self._drop_unwanted)

    def need(self, query: Query, slot: object = None) -> Any:
        """The result, or its latest part. Until there is one, start it and raise NotReady.

        A new query replaces the one running in its slot, which by default is its function.
        """
        key = self, query.function if slot is None else slot
        entries = self._slots.setdefault(key, [])
        if entry := next((entry for entry in entries if entry.query == query), None):
            entries.remove(entry)
        else:
            entry, entries[:] = _Entry(query), [e for e in entries if e.finished][-_REMEMBERED:]
            callbacks = partial(self._done, key, entry), partial(self._failed, entry)
            self._jobs.submit(key, query, *callbacks, lane="build")
        entries.append(entry)
        self._wanted.setdefault(key, set()).add(entry)
        self._turn.start()
        if entry.error:
            raise entry.error.with_traceback(None)
        if entry.value is NotReady:
            raise NotReady
        return entry.value

    def forget(self, only_failures: bool = False) -> None:
        for key, entries in self._slots.items():
            entries[:] = [entry for entry in entries if only_failures and not entry.error]
            if not only_failures:
                self._jobs.drop(key)

    def _drop_unwanted(self) -> None:
        """Stop a job once its slot is asked only for other things; forget cancelled ones."""
        wanted, self._wanted, dropped = self._wanted, {}, False
        for key, asked in wanted.items():
            for entry in [e for e in self._slots[key] if e not in asked]:
                if not entry.finished:
                    self._jobs.drop(key)
                if not entry.finished or isinstance(entry.error, Cancelled):
                    self._slots[key].remove(entry)
                    dropped = True
        if dropped:
            self.arrived.emit()  # a panel that still wants it will ask again

    def _done(self, key: Hashable, entry: _Entry, value: Any) -> None:
        entry.value, entry.finished = value, not self._jobs.pending(key)
        self.arrived.emit()

    def _failed(self, entry: _Entry, error: Exception) -> None:
        entry.error, entry.finished = error, True
        self.arrived.emit()
