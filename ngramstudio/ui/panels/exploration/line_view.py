"""Concordance lines on screen: tinted, mirrored where they read leftwards, and struck out."""

import unicodedata

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from ngramstudio.analysis.concordance import ConcordanceRow
from ngramstudio.base.columns import Column
from ngramstudio.base.table import Table
from ngramstudio.ui import theme
from ngramstudio.ui.widgets.table_cells import PADDING, Index
from ngramstudio.ui.widgets.table_view import TableView

_RIGHT_TO_LEFT = "\u202b"
_MIRRORED = {"left": "right", "match": "match", "right": "left"}
_TINTS = 3, 0, 1, 2  # the colours of the collocate and of each level
_FURTHEST = 200  # rows, over which a line is followed when others come or go


class LineView(TableView):
    def __init__(self, name: str) -> None:
        super().__init__(name, sortable=False, whole="match")
        self.setItemDelegate(_LinePainter(self))

    def show_lines(self, lines: Table[ConcordanceRow], keep_place: bool) -> None:
        """With `keep_place`, the current line stays current, and at its height if it can."""
        row, top = self.currentIndex().row(), self.verticalScrollBar().value()
        stays = keep_place and row >= 0 and len(lines) > 0
        new_row = self._followed(row, lines) if stays else row
        columns = (_LineColumn(**vars(c)) if c.key in _MIRRORED else c for c in lines.columns)
        hidden = ("struck",) if lines.facts.get("noted") else ("struck", "note")
        self.show_table(Table(columns, lines.rows), hidden)
        if stays:
            self.setCurrentIndex(self.model().index(new_row, 0))
        if keep_place:
            self.verticalScrollBar().setValue(top + new_row - row)

    def _followed(self, row: int, lines: Table[ConcordanceRow]) -> int:
        place, reach = self.table[row].place, min(abs(len(lines) - len(self.table)), _FURTHEST)
        near = range(max(row - reach, 0), min(row + reach + 1, len(lines)))
        return next((n for n in near if lines[n].place == place), min(row, len(lines) - 1))


def reads_leftwards(text: str) -> bool:
    """By its first letter that has a direction."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def _right_to_left(line: ConcordanceRow) -> bool:
    return reads_leftwards(line.match + line.right + line.left)


class _LineColumn(Column):
    """In a right-to-left line, what comes before the match is shown to its right."""

    def text(self, row: ConcordanceRow) -> str:
        if _right_to_left(row):
            return _RIGHT_TO_LEFT + getattr(row, _MIRRORED[self.key])
        return self.value(row)

    def exported(self, row: ConcordanceRow) -> str:
        return self.value(row)


class _LinePainter(QStyledItemDelegate):
    """Paints as the table would, then tints the collocate and the words that decide the order."""

    def __init__(self, view: TableView) -> None:
        super().__init__(view)
        self._view = view
        self._plain = view.itemDelegate()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._plain.paint(painter, option, index)
        line, key = self._view.table.rows[index.row()], self._view.columns[index.column()].key
        if line.struck:
            area = QRectF(option.rect)
            painter.fillRect(area, theme.faded(theme.paper(), 0.45))
            painter.fillRect(QRectF(area.left(), area.center().y(), area.width(), 1), theme.muted())
        elif line.marks and key in ("left", "right") and not _right_to_left(line):
            _tint(painter, option, line, key)


def _tint(painter: QPainter, option: QStyleOptionViewItem, line: ConcordanceRow, side: str) -> None:
    text, width = getattr(line, side), option.fontMetrics.horizontalAdvance
    area = QRectF(option.rect).adjusted(PADDING, 2, -PADDING, -2)
    for colour, mark in zip(_TINTS, line.marks, strict=False):
        if not mark or mark.before != (side == "left"):
            continue
        reach = mark.near, mark.far
        if mark.before:
            right, left = (area.right() - width(text[max(len(text) - k, 0) :]) for k in reach)
        else:
            left, right = (area.left() + width(text[:k]) for k in reach)
        patch = QRectF(left - 1, area.top(), right - left + 2, area.height()) & area
        painter.fillRect(patch, theme.faded(theme.series(colour), 0.28))
