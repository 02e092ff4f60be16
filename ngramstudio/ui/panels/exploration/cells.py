"""How figures look in the cells of these tables, and drawing on top of a cell."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from ngramstudio.base import formatting
from ngramstudio.ui.widgets.table import Row, Table
from ngramstudio.ui.widgets.table_model import Index

PADDING = 5  # as in the table's own cells
Drawing = Callable[[QPainter, QStyleOptionViewItem, Row, int], None]


class Overlay(QStyledItemDelegate):
    """Paints one column as the table would, then calls `draw(painter, option, row, column)`."""

    def __init__(self, table: Table, place: int, draw: Drawing) -> None:
        super().__init__(table)
        self._table, self._draw = table, draw
        table.setItemDelegateForColumn(place, self)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._table.itemDelegate().paint(painter, option, index)
        self._draw(painter, option, self._table.rows[index.row()], index.column())


@cache
def decimals(places: int) -> Callable[[float], str]:
    return partial(formatting.decimals, places=places)


def rate(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 or not value else f"{value:.3g}"
