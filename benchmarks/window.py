"""Timing the real window, from an action until every panel shows and has painted its result."""

import time
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSpinBox, QWidget

from benchmarks.bench import Timing
from ngramstudio.ui.app import prepare
from ngramstudio.ui.opening import Shape
from ngramstudio.ui.window import MainWindow


class Window:
    def __init__(self) -> None:
        self.application = QApplication.instance() or QApplication([])
        prepare(self.application)
        self.window = MainWindow()
        self.session = self.window.session
        self.window.show()
        self.longest_stall = 0.0  # of the event loop, in the last `time`
        self._last_tick = time.perf_counter()
        self._ticker = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._ticker.timeout.connect(self._tick)
        self._ticker.start()

    def open(self, path, options=None) -> Timing:
        def shape(given, progress):
            library = replace(given.work.library, options=options)
            looking = replace(given.selection, order=self.session.selection.order)
            return replace(given, work=self.session.work.afresh(library), selection=looking)

        shaping = options and Shape(shape, lambda _: options)
        opener, fresh = self.window.opener, self.window.keeper.start_afresh
        return self.time(lambda: opener.open([str(path)], shaping, then=fresh))

    def set_order(self, order: int) -> None:
        box = self.window.context_bar.findChild(QSpinBox)  # hidden while nothing is open
        self.time(lambda: box.setValue(order))

    def typing(self, text: str) -> Timing:
        field = self.find("Context")
        self.time(lambda: self.session.select(text=""))
        return self.percentile(
            partial(QTest.keyClicks, field, key) for key in text if key.isascii()
        )

    def find(self, name: str) -> QWidget:
        widgets = self.window.findChildren(QWidget)
        named = (w for w in widgets if w.accessibleName() == name and w.isVisible())
        return next(w for w in named if w.mapTo(self.window, w.rect().bottomRight()).x() >= 0)

    def time(self, action) -> Timing:
        self._last_tick = start = time.perf_counter()
        self.longest_stall = 0.0
        action()
        self.wait(lambda: self.window.idle)
        return Timing(time.perf_counter() - start)

    def percentile(self, actions, percent: int = 95) -> Timing:
        return Timing(float(np.percentile([self.time(a).seconds for a in actions], percent)))

    def wait(self, condition) -> None:
        self.application.processEvents()
        while not condition():
            self.application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        self.application.processEvents()  # paint
        self._tick()

    def close(self) -> None:
        self._ticker.stop()
        self.session.jobs.close()
        self.window.recovery.close()
        self.window.hide()

    def _tick(self) -> None:
        now = time.perf_counter()
        self.longest_stall, self._last_tick = max(self.longest_stall, now - self._last_tick), now
