"""How Qt reads and paints the cells of a result table."""

import math
import re
from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QPointF,
    QRect,
    QRectF,
    Qt,
)
from PySide6.QtGui import QBrush, QFont, QLinearGradient, QPainter, QPainterPath
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from ngramstudio.base.bars import Bar
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import number
from ngramstudio.base.table import Table
from ngramstudio.ui import theme
from ngramstudio.ui.widgets.bars import describe_parts, paint_parts
from ngramstudio.ui.widgets.basics import tooltip

Index = QModelIndex | QPersistentModelIndex
PADDING = 5
LONGEST = 500  # characters that a cell draws
_ARROW, _FADE = 4, 18  # pixels
_HYPHEN = r"(?<=\w{3})-(?=\w)"  # where a heading of one word may be broken
_MOST_ROWS = 80_000_000  # Qt loses track of rows past 2³¹ pixels
_Role = Qt.ItemDataRole
_Align = Qt.AlignmentFlag
_TEXT_ROLES = _Role.DisplayRole, _Role.AccessibleTextRole, _Role.ToolTipRole
_HEADER_ROLES: tuple[int, ...] = _Role.DisplayRole, _Role.ToolTipRole, _Role.TextAlignmentRole
_ACROSS = Qt.Orientation.Horizontal
_ALIGNMENTS = {
    "left": _Align.AlignLeft | _Align.AlignVCenter,
    "centre": _Align.AlignCenter,
    "right": _Align.AlignRight | _Align.AlignVCenter,
}
# Joining or testing Qt's flags is slow, so it is not done for every cell.
_DRAWN = {name: int(flags | Qt.TextFlag.TextSingleLine) for name, flags in _ALIGNMENTS.items()}
_SELECTED = QStyle.StateFlag.State_Selected.value
_ELISIONS = {"end": Qt.TextElideMode.ElideRight, "start": Qt.TextElideMode.ElideLeft}


class CellModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.table: Table[Any] = Table((), [])
        self.columns: tuple[Column, ...] = ()

    def show(self, table: Table[Any], hidden: tuple[str, ...] = ()) -> None:
        self.beginResetModel()
        self.table = table
        self.columns = tuple(column for column in table.shown if column.name not in hidden)
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return min(len(self.table.rows), _MOST_ROWS)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role not in _TEXT_ROLES or not index.isValid():
            return None
        row, column = self.table.rows[index.row()], self.columns[index.column()]
        text = column.text(row)
        if role != _Role.ToolTipRole:
            return text
        if isinstance(value := column.value(row), Bar):
            return tooltip(describe_parts(value.parts))
        return tooltip(text[:1000]) if isinstance(value, str | tuple) and len(text) > 12 else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if role not in _HEADER_ROLES or orientation != _ACROSS or section >= len(self.columns):
            return None
        column = self.columns[section]
        values = column.heading, tooltip(column.help or column.heading), _ALIGNMENTS[column.align]
        return values[_HEADER_ROLES.index(role)]


class CellPainter(QStyledItemDelegate):
    """One call for each cell, where Qt's own delegate asks the model seven questions."""

    def __init__(self, model: CellModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column = self._model.table.rows[index.row()], self._model.columns[index.column()]
        paint_background(painter, option, index)
        area = QRectF(option.rect).adjusted(PADDING, 0, -PADDING, 0)
        if isinstance(value := column.value(row), Bar):
            paint_parts(painter, area.adjusted(0, 2, 0, -2), value.parts)
        font = QFont(option.font)
        font.setBold(column.bold)
        painter.setFont(font)
        painter.setPen(theme.ink())
        text = column.text(row)[:LONGEST]
        metrics, room = painter.fontMetrics(), int(area.width())
        too_long = metrics.horizontalAdvance(text) > room
        if too_long and column.shorten != "clip":
            fitting = (t for t in _shorter(value, column) if metrics.horizontalAdvance(t) <= room)
            text = next(fitting, metrics.elidedText(text, _ELISIONS[column.shorten], room))
        painter.drawText(area, _DRAWN[column.align], text)
        if too_long and column.shorten == "clip":
            _fade(painter, area, _background(option, index), column.align == "right")


class Headings(QHeaderView):
    """A heading that lacks room takes two lines. The sorted column is marked above its heading."""

    def __init__(self, parent: QWidget, model: CellModel) -> None:
        super().__init__(_ACROSS, parent)
        self._model = model
        self._sorting: tuple[int, bool] | None = None
        self.setMinimumSectionSize(2 * PADDING)

    def widths(self, heading: str) -> tuple[int, int]:
        """What it needs on two lines, and on one."""
        return self._width(self._halves(heading)), self._width([heading])

    def lines(self, place: int) -> list[str]:
        heading = self._model.columns[place].heading
        fits = self.isSectionHidden(place) or self._width([heading]) <= self.sectionSize(place)
        return [heading] if fits else self._halves(heading)

    def fit_height(self, spare_line: bool) -> None:
        lines = max((len(self.lines(place)) for place in range(self.count())), default=1)
        self.setFixedHeight((lines + spare_line) * self.fontMetrics().height() + 7)

    def mark(self, sorting: tuple[int, bool] | None) -> None:
        """A column's place, and whether it descends."""
        if sorting != self._sorting:
            self._sorting = sorting
            self.viewport().update()

    def paintSection(self, painter: QPainter, rect: QRect, place: int) -> None:
        painter.fillRect(rect, theme.paper())
        painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), self.palette().mid())
        area, metrics = rect.adjusted(PADDING, 0, -PADDING, -3), self.fontMetrics()
        lines = (metrics.elidedText(t, _ELISIONS["end"], area.width()) for t in self.lines(place))
        across = _ALIGNMENTS[self._model.columns[place].align] & _Align.AlignHorizontal_Mask
        painter.setPen(theme.muted())
        painter.drawText(area, across | _Align.AlignBottom, "\n".join(lines))
        if self._sorting and self._sorting[0] == place:
            x, top = rect.center().x(), rect.top()
            base, tip = (top, top + _ARROW) if self._sorting[1] else (top + _ARROW, top)
            arrow = QPainterPath(QPointF(x - _ARROW, base))
            arrow.lineTo(x + _ARROW, base)
            arrow.lineTo(x, tip)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(arrow, theme.ink())

    def _width(self, lines: list[str]) -> int:
        return max(map(self.fontMetrics().horizontalAdvance, lines)) + 2 + 2 * PADDING

    def _halves(self, heading: str) -> list[str]:
        cuts = (found.end() for found in re.finditer(" " if " " in heading else _HYPHEN, heading))
        ways = ([heading[:cut].rstrip(), heading[cut:]] for cut in cuts)
        return min(ways, key=self._width, default=[heading])


def paint_background(painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
    painter.fillRect(option.rect, _background(option, index))


def _background(option: QStyleOptionViewItem, index: Index) -> QBrush:
    if option.state.value & _SELECTED:
        return option.palette.highlight()
    return option.palette.alternateBase() if index.row() % 2 else option.palette.base()


def _fade(painter: QPainter, area: QRectF, background: QBrush, leftwards: bool) -> None:
    """Text that runs on fades out, rather than ending in half a letter."""
    edge, inwards = (area.left(), _FADE) if leftwards else (area.right(), -_FADE)
    veil = QLinearGradient(edge, 0, edge + inwards, 0)
    veil.setColorAt(0, background.color())
    veil.setColorAt(1, theme.faded(background.color(), 0))
    painter.fillRect(QRectF(edge, area.top(), inwards, area.height()).normalized(), veil)


def _shorter(value: Any, column: Column) -> Iterator[str]:
    """A path loses whole folders. An ellipsis would hide a number's size, so it loses digits."""
    if isinstance(value, str) and column.shorten == "start":
        yield from (f"…{value[cut.start() :]}" for cut in re.finditer("/", value[:LONGEST]))
    elif isinstance(value, int | float) and math.isfinite(value) and not column.format:
        for digits in 3, 2, 1:
            yield number(round(value) if abs(value) > 999 else value, digits)
            yield f"{value:.{digits - 1}e}".replace("e+0", "e").replace("e-0", "e-")
