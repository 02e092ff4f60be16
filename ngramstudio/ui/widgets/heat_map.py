"""A labelled grid of coloured numbers, in which every cell can be clicked."""

import math
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QScrollArea, QToolTip, QWidget

from ngramstudio.analysis.report import HeatMap
from ngramstudio.analysis.report.colours import NO_COLOUR
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import ask
from ngramstudio.base.spreadsheet import tab_separated, write_csv
from ngramstudio.ui import theme
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import tooltip
from ngramstudio.ui.widgets.exporting import export, picture, picture_actions
from ngramstudio.ui.widgets.legend import fills, paint_legend, write_fitted

_Align = Qt.AlignmentFlag
_Key = Qt.Key
_STEPS: dict[int, tuple[int, int]] = {
    _Key.Key_Up: (-1, 0),
    _Key.Key_Down: (1, 0),
    _Key.Key_Left: (0, -1),
    _Key.Key_Right: (0, 1),
}
_LONGEST_LABEL, _LONGEST_TURNED = 200, 90  # pixels
_LARGEST_CELL = QSize(120, 56)
_GAP = 6


class HeatMapView(QScrollArea):
    """It scrolls once its cells would be smaller than a line of text."""

    cell_clicked = Signal(int, int)  # row, column; arrow keys do the same

    def __init__(self, name: str) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.map: HeatMap | None = None
        self.current: tuple[int, int] | None = None
        self.canvas = _Canvas(self)
        self.setWidget(self.canvas)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for text, act in ("Copy", self._copy), ("Export as CSV…", self._export):
            action = QAction(text, self)
            action.triggered.connect(act)
            self.addAction(action)
        self.addActions(picture_actions(self, partial(picture, self.canvas)))

    def show_map(self, heat: HeatMap, current: tuple[int, int] | None = None) -> None:
        self.map = heat
        self.canvas.prepare(heat)
        self.highlight(current)

    def highlight(self, cell: tuple[int, int] | None) -> None:
        """Outline a cell without announcing it."""
        self.current = cell
        self.setAccessibleDescription(self.describe(*cell) if cell else "")
        self.canvas.update()

    def pick(self, row: int, column: int) -> None:
        self.highlight((row, column))
        self.ensureVisible(*self.canvas.cell_rect(row, column).center().toPoint().toTuple())
        self.cell_clicked.emit(row, column)

    def describe(self, row: int, column: int) -> str:
        assert self.map
        heat, value = self.map, float(self.map.values[row, column])
        places = (heat.row_title, heat.rows[row]), (heat.column_title, heat.columns[column])
        lines = [f"{title}: {label}" if title else label for title, label in places]
        return "\n".join([*lines, "–" if math.isnan(value) else heat.format(value)])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self.map and self.map.values.size and event.key() in _STEPS):
            return super().keyPressEvent(event)
        moves = zip(self.current or (0, 0), _STEPS[event.key()], self.map.values.shape, strict=True)
        moved = (min(max(at + step * bool(self.current), 0), size - 1) for at, step, size in moves)
        return self.pick(*moved)

    def sizeHint(self) -> QSize:
        return QSize(260, 180)

    def _rows(self) -> list[list[str | float]]:
        heat = self.map
        if not heat:
            return [[]]
        body = ([label, *row] for label, row in zip(heat.rows, heat.values.tolist(), strict=True))
        return [[heat.row_title, *heat.columns], *body]

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(tab_separated(self._rows()))

    def _export(self) -> None:
        name = f"{self.accessibleName()}.csv"
        if path := dialogs.file_to_save(self, "Export table", name, "CSV (*.csv)"):
            export(self, path, ask(_write_rows, path, self._rows()))


def _write_rows(path: Path, rows: list[list[str]], progress: Progress) -> None:
    write_csv(path, rows[0], rows[1:])


class _Grid(NamedTuple):
    left: int
    top: int
    wide: int  # of one cell
    high: int
    turned: bool  # the column labels stand upright


class _Canvas(QWidget):
    def __init__(self, view: HeatMapView) -> None:
        super().__init__()
        self._view = view
        self.setMouseTracking(True)

    def prepare(self, heat: HeatMap) -> None:
        self._levels, self._fills = heat.levels.tolist(), fills(heat.scale)
        width, self._line = self.fontMetrics().horizontalAdvance, self.fontMetrics().height() + 2
        self._left = min(max(map(width, [heat.row_title, *heat.rows])), _LONGEST_LABEL) + 2 * _GAP
        self._widest = max(map(width, heat.columns), default=0) + 4
        rows, columns = heat.values.shape
        labels = self._line if columns * self._widest < 420 else min(self._widest, _LONGEST_TURNED)
        self.setMinimumSize(
            self._left + columns * self._line, labels + (rows + 2) * self._line + _GAP
        )

    def cell_rect(self, row: int, column: int) -> QRectF:
        left, top, wide, high, _ = self._grid()
        return QRectF(left + column * wide, top + row * high, wide, high)

    def _grid(self) -> _Grid:
        assert self._view.map
        rows, columns = (max(size, 1) for size in self._view.map.values.shape)
        wide = min((self.width() - self._left) // columns, _LARGEST_CELL.width())
        spare = self.height() - (rows + 2) * self._line - _GAP
        upright = min(self._widest, _LONGEST_TURNED, spare)
        turned = wide < min(self._widest, upright)
        top = self._line + (upright if turned else self._line)
        high = min((self.height() - top - self._line - _GAP) // rows, _LARGEST_CELL.height())
        return _Grid(self._left, top, max(wide, 1), max(high, 1), turned)

    def _cell_at(self, point: QPoint) -> tuple[int, int] | None:
        if not (heat := self._view.map):
            return None
        left, top, wide, high, _ = self._grid()
        row, column = (point.y() - top) // high, (point.x() - left) // wide
        return (
            (row, column) if 0 <= row < len(heat.rows) and 0 <= column < len(heat.columns) else None
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cell = self._cell_at(event.position().toPoint())
        if cell and event.button() == Qt.MouseButton.LeftButton:
            self._view.pick(*cell)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self._cell_at(event.position().toPoint())
        self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        cell = self._cell_at(event.pos())
        QToolTip.showText(
            event.globalPos(), tooltip(self._view.describe(*cell) if cell else ""), self
        )
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.paper())
            if heat := self._view.map:
                self._paint_labels(painter, heat)
                self._paint_cells(painter, heat, event.rect())

    def _paint_labels(self, painter: QPainter, heat: HeatMap) -> None:
        (left, top, wide, high, turned), line = self._grid(), self._line
        painter.setPen(theme.muted())
        write_fitted(painter, QRectF(left, 0, wide * len(heat.columns), line), heat.column_title)
        write_fitted(
            painter, QRectF(0, top - line, left - _GAP, line), heat.row_title, _Align.AlignRight
        )
        painter.setPen(theme.ink())
        for row, label in enumerate(heat.rows):
            write_fitted(
                painter, QRectF(0, top + row * high, left - _GAP, high), label, _Align.AlignRight
            )
        for column, label in enumerate(heat.columns):
            if turned:
                painter.save()
                painter.rotate(-90)
                box = QRectF(2 - top, left + column * wide, top - line, wide)
                write_fitted(painter, box, label, _Align.AlignLeft)
                painter.restore()
            else:
                write_fitted(painter, QRectF(left + column * wide, top - line, wide, line), label)
        paint_legend(
            painter, heat.scale, QRectF(0, top + len(heat.rows) * high + _GAP, self.width(), line)
        )

    def _paint_cells(self, painter: QPainter, heat: HeatMap, area: QRect) -> None:
        left, top, wide, high, _ = self._grid()
        rows = range(len(heat.rows))[
            max((area.top() - top) // high, 0) : max((area.bottom() - top) // high + 1, 0)
        ]
        columns = range(len(heat.columns))[
            max((area.left() - left) // wide, 0) : max((area.right() - left) // wide + 1, 0)
        ]
        blank = theme.faded(theme.muted(), 0.06)
        painter.setPen(theme.ink())
        for row in rows:
            for column in columns:
                box = QRectF(left + column * wide, top + row * high, wide - 1, high - 1)
                painter.fillRect(box, blank)
                if (level := self._levels[row][column]) != NO_COLOUR:
                    painter.fillRect(box, self._fills[level])
                value = float(heat.values[row, column])
                text = "" if math.isnan(value) else heat.format(value)
                if painter.fontMetrics().horizontalAdvance(text) < wide - 1:  # else see the tooltip
                    painter.drawText(box, _Align.AlignCenter, text)
        if self._view.current:
            painter.setPen(QPen(theme.ink(), 2))
            painter.drawRect(self.cell_rect(*self._view.current).adjusted(1, 1, -2, -2))
