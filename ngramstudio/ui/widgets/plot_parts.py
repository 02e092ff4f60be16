"""The axes and the drawing area of a `Plot`."""

import html
import math
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import drawSymbol
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from ngramstudio.base.formatting import number
from ngramstudio.ui import theme

_LABEL_ROOM = {"bottom": 42, "left": 16}  # pixels
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Axis(pg.AxisItem):
    """Plain numbers; on a logarithmic scale, labels at the powers of ten."""

    logarithmic = False

    def restyle(self, title: str, logarithmic: bool, names: Sequence[str] | None) -> None:
        self.logarithmic = logarithmic
        self.enableAutoSIPrefix(False)
        self.setPen(theme.faded(theme.muted(), 0.6))
        self.setTextPen(theme.muted())
        self.setLabel(html.escape(title), color=theme.muted().name())
        self.setStyle(maxTickLevel=1, maxTextLevel=1, tickLength=-4)
        self.setTicks(None if names is None else [list(enumerate(names))])

    def tickValues(self, low: float, high: float, size: float) -> Any:
        low, high = sorted((low, high))
        if not self.logarithmic:
            return super().tickValues(low, high, size)
        gap = _LABEL_ROOM[self.orientation] * (high - low) / max(size, 1)
        if high - low < 0.8 and high < 300:  # round values, at their logarithmic places
            spacing, values = super().tickValues(10**low, 10**high, size)[0]
            places = [math.log10(value) for value in values if value > 0]
            return [(spacing, _apart(places, gap))]
        stride = max(1, math.ceil((high - low) * 40 / max(size, 1)))
        powers = [k for k in range(math.floor(low), math.ceil(high) + 1) if k % stride == 0]
        steps = (2, 5) if gap < math.log10(2) else (3,)
        roomy = high - low < 2.5 and gap < math.log10(3)
        between = [k + math.log10(m) for k in powers for m in steps] if roomy else []
        return [(1, [value for value in (*powers, *between) if low <= value <= high])]

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        if not self.logarithmic:
            return [number(round(value, 12), 6) for value in values]
        powers = all(v == int(v) for v in values) and max(map(abs, values), default=0) > 4
        return [
            f"10{str(int(value)).translate(_SUPERSCRIPTS)}"
            if powers
            else number(float(f"{10 ** min(value, 300):.6g}"), 6)
            for value in values
        ]


def _apart(places: list[float], gap: float) -> list[float]:
    """Round values crowd at the top of a logarithmic axis, so some there must go."""
    kept: list[float] = []
    for place in reversed(places):
        if not kept or kept[-1] - place >= gap:
            kept.append(place)
    return kept[::-1]


class DragBox(pg.ViewBox):
    """The wheel zooms. A drag pans or, if `banded`, marks a band of x values."""

    dragged = Signal(float, float)

    def __init__(self, banded: bool) -> None:
        super().__init__(enableMenu=False, defaultPadding=0.05)
        self._banded = banded

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        if not self._banded or event.button() != Qt.MouseButton.LeftButton:
            return super().mouseDragEvent(event, axis)
        event.accept()
        start, end = event.buttonDownPos(), event.pos()
        if not event.isFinish():
            band = QRectF(start.x(), 0, end.x() - start.x(), self.height())
            return self.updateScaleBox(band.topLeft(), band.bottomRight())
        self.rbScaleBox.hide()
        self.dragged.emit(*sorted(self.mapToView(point).x() for point in (start, end)))
        return None


class Legend(pg.GraphicsWidget):
    """Names flow in lines above the drawing area, so that they never cover the data."""

    def __init__(self, plot: Any, font: QFont) -> None:
        super().__init__()
        self._font = QFont(font)
        self._font.setPointSizeF(max(font.pointSizeF() - 1, 6))
        self._metrics = QFontMetricsF(self._font)
        self._entries: list[tuple[Any, str]] = []
        plot.layout.removeItem(plot.titleLabel)
        plot.layout.addItem(self, 0, 0, 1, 2)
        self._rows = plot.layout

    def clear(self) -> None:
        self._entries = []
        QTimer.singleShot(0, self, self._fit)  # once refilled, so that the axes move only once

    def add(self, item: Any, name: str) -> None:
        self._entries.append(
            (item, self._metrics.elidedText(name, Qt.TextElideMode.ElideRight, 200))
        )

    def resizeEvent(self, event: Any) -> None:
        self._fit()

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setFont(self._font)
        for (item, name), at in zip(self._entries, self._places(), strict=True):
            middle = at + QPointF(7, self._metrics.height() / 2)
            painter.save()
            painter.translate(middle)
            if isinstance(item, pg.PlotCurveItem):
                painter.setPen(item.opts["pen"])
                painter.drawLine(-7, 0, 7, 0)
            else:
                look = pg.mkPen(item.opts["pen"]), pg.mkBrush(item.opts["brush"])
                drawSymbol(painter, item.opts.get("symbol", "s"), 8, *look)
            painter.restore()
            painter.setPen(theme.ink())
            painter.drawText(at + QPointF(17, self._metrics.ascent()), name)

    def _places(self) -> list[QPointF]:
        places, x, y = [], 0.0, 0.0
        for _, name in self._entries:
            width = self._metrics.horizontalAdvance(name) + 27
            if x and x + width - 10 > self.width():
                x, y = 0.0, y + self._metrics.height()
            places.append(QPointF(x, y))
            x += width
        return places

    def _fit(self) -> None:
        places = self._places()
        self._rows.setRowFixedHeight(
            0, places[-1].y() + self._metrics.height() + 4 if places else 0
        )
        self.update()
