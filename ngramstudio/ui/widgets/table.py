"""The one table: smooth at any length, and it copies and exports."""

import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QItemSelectionModel, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QAction, QFont, QGuiApplication, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from ngramstudio.base.bars import Bar
from ngramstudio.base.formatting import number
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import ask
from ngramstudio.base.spreadsheet import tab_separated, write_csv
from ngramstudio.ui import theme
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.bars import paint_parts
from ngramstudio.ui.widgets.exporting import export
from ngramstudio.ui.widgets.table_model import (
    Column,
    Index,
    Pages,
    Row,
    TableModel,
    name_column,
    text_column,
)

__all__ = ["Column", "Pages", "Row", "Table", "name_column", "text_column"]

_MOST_COPIED = 10_000
_PADDING = 5
_MOVES = Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space


class Table(QTableView):
    """A list of rows sorts itself. For `Pages`, listen to `sorted` and fetch them again."""

    picked = Signal(object)  # the row that was clicked, or reached by a key
    sorted = Signal()

    def __init__(self, name: str, columns: Sequence[Column] = (), sortable: bool = True) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.sorting: tuple[int, bool] | None = None  # column, descending
        self._model = TableModel(())
        self._model.setParent(self)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self._model))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        for header in self.horizontalHeader(), self.verticalHeader():
            # Headers that share the selection visit every selected row, and hang on long tables.
            header.setSelectionModel(QItemSelectionModel(self._model, header))
        self.horizontalHeader().setSectionsClickable(sortable)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalHeader().sectionPressed.disconnect()
        self.horizontalHeader().sectionClicked.connect(self._sort)
        self.clicked.connect(lambda index: self.picked.emit(self.rows[index.row()]))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        copy = QAction("Copy", self, shortcut=QKeySequence(QKeySequence.StandardKey.Copy))
        copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        copy.triggered.connect(self.copy)
        save = QAction("Export as CSV…", self)
        save.triggered.connect(self._export)
        self.addActions([copy, save])
        self.show_rows((), columns)

    @property
    def rows(self) -> Sequence[Row] | Pages:
        return self._model.rows

    @property
    def columns(self) -> tuple[Column, ...]:
        return self._model.columns

    def show_rows(
        self, rows: Sequence[Row] | Pages, columns: Sequence[Column] | None = None
    ) -> None:
        fresh = columns is not None and tuple(columns) != self.columns
        if fresh and self.sorting and self.sorting[0] >= len(columns or ()):
            self.sorting = None
        if self.sorting and not isinstance(rows, Pages):
            rows = _sorted(rows, *self.sorting)
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.columns = self.columns if columns is None else tuple(columns)
        self._model.endResetModel()
        if fresh:
            self._size_columns()
        if isinstance(rows, Pages):
            self.scrollToTop()

    def highlight(self, wanted: Callable[[Row], bool]) -> None:
        """Select the first of the top rows that fits, without announcing it."""
        reach = range(min(len(self.rows), 50 if isinstance(self.rows, Pages) else 10_000))
        place = next((k for k in reach if wanted(self.rows[k])), None)
        self.setAutoScroll(False)
        self.clearSelection() if place is None else self.selectRow(place)
        self.setAutoScroll(True)

    def selected_rows(self, most: int = _MOST_COPIED) -> list[Row]:
        rows: list[Row] = []
        chosen = self.selectionModel().selection()
        for span in sorted(map(chosen.at, range(chosen.count())), key=lambda span: span.top()):
            stop = min(span.bottom() + 1, span.top() + most - len(rows))
            rows += _between(self.rows, span.top(), stop, SILENT)
        return rows

    def copy(self) -> None:
        rows = self.selected_rows() or _between(self.rows, 0, _MOST_COPIED, SILENT)
        visible = (row[: len(self.columns)] for row in rows)
        QGuiApplication.clipboard().setText(
            tab_separated([[c.title for c in self.columns], *visible])
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if event.key() in _MOVES and plain and self.currentIndex().isValid():
            self.picked.emit(self.rows[self.currentIndex().row()])

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 70)

    def sizeHint(self) -> QSize:
        return QSize(240, 140)

    def _size_columns(self) -> None:
        header, digit = self.horizontalHeader(), self.fontMetrics().horizontalAdvance("0")
        header.setStretchLastSection(all(column.width for column in self.columns))
        for place, column in enumerate(self.columns):
            modes = QHeaderView.ResizeMode
            header.setSectionResizeMode(place, modes.Interactive if column.width else modes.Stretch)
            if column.width:
                header.resizeSection(place, column.width * digit + 2 * _PADDING)

    def _sort(self, place: int) -> None:
        again = self.sorting and self.sorting[0] == place
        descending = (
            not self.sorting[1] if again and self.sorting else self.columns[place].align == "right"
        )
        self.sorting = place, descending
        order = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        self.horizontalHeader().setSortIndicator(place, order)
        self.horizontalHeader().setSortIndicatorShown(True)
        if not isinstance(self.rows, Pages):
            self.show_rows(self.rows)
        self.sorted.emit()

    def _export(self) -> None:
        name = f"{self.accessibleName()}.csv"
        if path := dialogs.file_to_save(self, "Export table", name, "CSV (*.csv)"):
            export(self, path, ask(_write, path, self.columns, self.rows))


class _Painter(QStyledItemDelegate):
    """One call for each cell, where Qt's own delegate asks the model seven questions."""

    def __init__(self, model: TableModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        place = index.column()
        row, column = self._model.rows[index.row()], self._model.columns[place]
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, option.palette.highlight())
        elif index.row() % 2:
            painter.fillRect(option.rect, option.palette.alternateBase())
        area = QRectF(option.rect).adjusted(_PADDING, 0, -_PADDING, 0)
        if isinstance(row[place], Bar):
            paint_parts(painter, area.adjusted(0, 2, 0, -2), row[place].parts)
        font = QFont(option.font)
        font.setBold(column.bold)
        painter.setFont(font)
        painter.setPen(theme.ink())
        text = column.text(row, place)[:500]
        metrics, room = painter.fontMetrics(), int(area.width())
        if not column.clip and metrics.horizontalAdvance(text) > room:
            mode = Qt.TextElideMode.ElideLeft if column.keep_end else Qt.TextElideMode.ElideRight
            fitting = (
                t for t in _roundings(row[place], column) if metrics.horizontalAdvance(t) <= room
            )
            text = next(fitting, metrics.elidedText(text, mode, room))
        painter.drawText(area, column.alignment | Qt.TextFlag.TextSingleLine, text)


def _roundings(value: Any, column: Column) -> Iterator[str]:
    """An ellipsis would hide a number's size, so it loses digits instead."""
    if (
        isinstance(value, int | float)
        and math.isfinite(value)
        and not (column.format or column.show)
    ):
        for digits in 3, 2, 1:
            yield number(round(value) if abs(value) > 999 else value, digits)
            yield f"{value:.{digits - 1}e}".replace("e+0", "e").replace("e-0", "e-")


def _sorted(rows: Sequence[Row], place: int, descending: bool) -> list[Row]:
    def key(row: Row) -> tuple[bool, Any]:
        return isinstance(row[place], str), row[place]

    def missing(row: Row) -> bool:
        return row[place] is None or row[place] != row[place]

    present = sorted((row for row in rows if not missing(row)), key=key, reverse=descending)
    return present + [row for row in rows if missing(row)]


def _between(
    rows: Sequence[Row] | Pages, start: int, stop: int, progress: Progress
) -> Iterator[Row]:
    stop = min(stop, len(rows))
    return (
        rows.between(start, stop, progress) if isinstance(rows, Pages) else iter(rows[start:stop])
    )


def _write(
    path: Path, columns: Sequence[Column], rows: Sequence[Row] | Pages, progress: Progress
) -> None:
    values = (row[: len(columns)] for row in _between(rows, 0, len(rows), progress))
    write_csv(path, [column.title for column in columns], values)
