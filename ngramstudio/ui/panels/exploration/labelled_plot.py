"""A plot that writes names beside as many of its points as there is room for."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, QTimer

from ngramstudio.ui import theme
from ngramstudio.ui.widgets.plot import Plot

_MOST_TRIED = 40  # of the points in view


class LabelledPlot(Plot):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._names: Sequence[tuple[float, float, str]] = ()
        self._labels: list[Any] = []
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._place)
        for signal in self.plotItem.vb.sigRangeChanged, self.plotItem.vb.sigResized:
            signal.connect(lambda *_: self._soon.start())

    def label(self, names: Sequence[tuple[float, float, str]]) -> None:
        """(x, y, name), the most important first. Zooming in makes room for more."""
        self._names = names
        self._soon.start()

    def _place(self) -> None:
        box, taken = self.plotItem.vb, list[QRectF]()
        while self._labels:
            self.plotItem.removeItem(self._labels.pop())
        frame, metrics = box.sceneBoundingRect(), self.fontMetrics()
        in_view = (n for n in self._names if n[1] and frame.contains(self.position_of(*n[:2])))
        for x, y, name in islice(in_view, _MOST_TRIED):
            point, width = self.position_of(x, y), metrics.horizontalAdvance(name) + 8
            leftwards = point.x() + width > frame.right()
            corner = point.x() - width * leftwards, point.y() - metrics.height() / 2
            area = QRectF(*corner, width, metrics.height())
            if not any(area.intersects(other) for other in taken):
                label = pg.TextItem(name, theme.ink(), anchor=(leftwards, 0.5))
                label.setPos(float(self._drawn(x, 0)), float(self._drawn(y, 1)))
                self.plotItem.addItem(label, ignoreBounds=True)
                self._labels.append(label)
                taken.append(area)
