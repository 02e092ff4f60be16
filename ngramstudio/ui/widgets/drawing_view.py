"""A `Drawing` on screen. It scrolls when it is larger than its room, and exports."""

import math
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QScrollArea, QToolTip, QWidget

from ngramstudio.analysis.report import drawing as shapes
from ngramstudio.analysis.report.drawing import Dot, Drawing, Inscription
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import ask
from ngramstudio.ui import theme
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import tooltip
from ngramstudio.ui.widgets.exporting import export, write_bytes

_REACH = 7  # pixels within which the pointer is on a dot
_RING = 7
_PNG_SCALE, _MOST_PIXELS = 3, 40_000_000


class DrawingView(QScrollArea):
    """Its owner listens to `resized`, and has the drawing made again for its `room`."""

    picked = Signal(str)  # the key of the dot or the name that was clicked
    resized = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.canvas = _Canvas(self)
        self.setWidget(self.canvas)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for kind in "PNG", "SVG":
            self.addAction(f"Export as {kind}…", partial(self._export, kind))

    @property
    def drawing(self) -> Drawing:
        return self.canvas.drawing

    @property
    def room(self) -> tuple[int, int]:
        """With space for a scroll bar, so that it does not depend on what is shown."""
        return self.width() - self.verticalScrollBar().sizeHint().width(), self.height()

    def show_drawing(self, drawing: Drawing) -> None:
        self.canvas.drawing = drawing
        self.canvas.resize(int(drawing.width), int(drawing.height))
        self.canvas.update()
        if drawing.focus:
            x, y = map(int, drawing.focus)
            self.ensureVisible(x, y, self.width() // 2, self.height() // 2)

    def ring(self, keys: tuple[str, ...]) -> None:
        """Mark the dots that have these keys."""
        self.canvas.ringed = keys
        self.canvas.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()

    def sizeHint(self) -> QSize:
        return QSize(260, 180)

    def _export(self, kind: str) -> None:
        name, kinds = f"{self.accessibleName()}.{kind.lower()}", f"{kind} (*.{kind.lower()})"
        if path := dialogs.file_to_save(self, "Export picture", name, kinds):
            export(self, path, ask(_write_file, self.drawing, kind, path))


class _Canvas(QWidget):
    def __init__(self, view: DrawingView) -> None:
        super().__init__()
        self._view = view
        self.drawing = Drawing(0, 0)
        self.ringed: tuple[str, ...] = ()
        self.setMouseTracking(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        themed = {shapes.INK: theme.ink(), shapes.MUTED: theme.muted(), shapes.PAPER: theme.paper()}
        with QPainter(self) as painter:
            named = {name: colour.name() for name, colour in themed.items()}
            _paint(painter, self.drawing, QRectF(event.rect()), named, self.ringed)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        found = self._under(event.position())
        clickable = found is not None and bool(found.key)
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if clickable else Qt.CursorShape.ArrowCursor
        )
        QToolTip.showText(event.globalPosition().toPoint(), tooltip(found.tip if found else ""))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        found = self._under(event.position())
        if event.button() == Qt.MouseButton.LeftButton and found and found.key:
            self._view.picked.emit(found.key)

    def _under(self, at: QPointF) -> Dot | Inscription | None:
        def distance(dot: Dot) -> float:
            return math.hypot(dot.x - at.x(), dot.y - at.y())

        half = shapes.LINE_HEIGHT / 2
        for line in self.drawing.texts:
            on_its_row = line.tip and abs(line.y - at.y()) < half
            if on_its_row and 0 < at.x() - line.x < shapes.text_width(line.text):
                return line
        nearest = min(self.drawing.dots, key=distance, default=None)
        return nearest if nearest and distance(nearest) < _REACH else None


def _write_file(drawing: Drawing, kind: str, path: Path, progress: Progress) -> None:
    """On white and without rings, whatever the window's theme. A PNG is enlarged for print."""
    if kind == "SVG":
        write_bytes(path, drawing.svg().encode(), progress)
        return
    size = QSize(round(drawing.width), round(drawing.height))
    scale = max(min(_PNG_SCALE, math.sqrt(_MOST_PIXELS / (size.width() * size.height()))), 1)
    image, file = QImage(size * scale, QImage.Format.Format_RGB32), QBuffer()
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        _paint(painter, drawing, QRectF(image.rect()), shapes.ON_WHITE)
    image.save(file, "PNG")  # type: ignore[call-overload]
    write_bytes(path, bytes(file.data().data()), progress)


def _paint(
    painter: QPainter,
    drawing: Drawing,
    area: QRectF,
    named: dict[str, str],
    ringed: tuple[str, ...] = (),
) -> None:
    """Only what reaches into the area. `named` has the colours that follow the page."""

    def colour(name: str) -> QColor:
        return QColor(named.get(name, name))

    top, bottom = area.top() - 2 * _RING, area.bottom() + 2 * _RING
    font = QFont()
    font.setFamilies(shapes.FONTS)
    font.setPixelSize(shapes.FONT_SIZE)
    painter.setFont(font)
    painter.fillRect(area, colour(shapes.PAPER))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for x1, y1, x2, y2, name, opacity in drawing.strokes:
        if max(y1, y2) > top and min(y1, y2) < bottom:
            painter.setPen(theme.faded(colour(name), opacity))
            painter.drawLine(QPointF(x1, y1), QPointF(x2, y2))
    for dot in drawing.dots:
        if top < dot.y < bottom:
            _paint_dot(painter, dot, colour(dot.colour), dot.key in ringed)
    for line in drawing.texts:
        if line.upwards or top < line.y < bottom:
            painter.setPen(colour(line.colour))
            _write(painter, line)


def _paint_dot(painter: QPainter, dot: Dot, colour: QColor, ringed: bool) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    if dot.diamond:
        painter.drawPolygon([QPointF(*corner) for corner in dot.corners])
    else:
        painter.drawEllipse(QPointF(dot.x, dot.y), shapes.DOT, shapes.DOT)
    if ringed:
        painter.setPen(QPen(theme.ink(), 1.4))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(QPointF(dot.x, dot.y), _RING, _RING)


def _write(painter: QPainter, line: Inscription) -> None:
    """A font that is wider than the drawing allowed for is narrowed to fit."""
    needed = painter.fontMetrics().horizontalAdvance(line.text)
    painter.save()
    painter.translate(line.x, line.y)
    painter.rotate(-90 if line.upwards else 0)
    painter.scale(min(shapes.text_width(line.text) / max(needed, 1), 1), 1)
    painter.drawText(QPointF(0, shapes.BASELINE), line.text)
    painter.restore()
