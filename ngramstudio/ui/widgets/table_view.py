"""A result table on screen: smooth at any length, and it copies and exports."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QItemSelectionModel, QSize, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QFont,
    QFontMetrics,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
)
from PySide6.QtWidgets import QHeaderView, QTableView

from ngramstudio.base.columns import Column
from ngramstudio.base.query import ask
from ngramstudio.base.spreadsheet import tab_separated
from ngramstudio.base.table import Pages, Table
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.exporting import export
from ngramstudio.ui.widgets.table_cells import LONGEST, PADDING, CellModel, CellPainter, Headings

_MOST_COPIED = 10_000
_MEASURED = 15  # rows at the least, from the top one in view
_WIDEST = 48  # digits, of a column that fits its contents
_NARROWEST = 6  # digits, of one that stretches
_ALWAYS_SHOWN = 2
_MOVES = Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space


class TableView(QTableView):
    """A list of rows sorts itself. For `Pages`, listen to `sorted` and make them again.

    A `narrow` one hides the columns that do not fit whole. Exports have them all. The column
    that is named `whole` is shortened only when the stretching ones have no more room to give.
    """

    picked = Signal(object)  # the row that was clicked, or reached by a key
    sorted = Signal(str, bool)  # a column's name, and whether it descends

    def __init__(
        self, name: str, sortable: bool = True, narrow: bool = False, whole: str = ""
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._sorting: tuple[str, bool] | None = None
        self._narrow = narrow
        self._whole = whole
        self._widths: list[int] = []  # in pixels: the least that each column needs
        self._laid_out: object = None
        self._model = CellModel(self)
        self._headings = Headings(self)
        self.setHorizontalHeader(self._headings)
        self.setModel(self._model)
        self.setItemDelegate(CellPainter(self._model))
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
        self.verticalScrollBar().valueChanged.connect(self._measure)
        self.clicked.connect(lambda index: self.picked.emit(self.table[index.row()]))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        copy = QAction("Copy", self, shortcut=QKeySequence(QKeySequence.StandardKey.Copy))
        copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        copy.triggered.connect(self.copy)
        save = QAction("Export as CSV…", self)
        save.triggered.connect(self._export)
        self.addActions([copy, save])

    @property
    def table(self) -> Table[Any]:
        return self._model.table

    @property
    def columns(self) -> tuple[Column, ...]:
        return self._model.columns

    @property
    def current_column(self) -> Column:
        """The one that was clicked, for a listener of `picked`."""
        return self.columns[self.currentIndex().column()]

    def show_table(self, table: Table[Any], hidden: tuple[str, ...] = ()) -> None:
        """The columns that are named `hidden` are only exported."""
        paged = isinstance(table.rows, Pages)
        if self._sorting and not paged:
            table = table.sorted_by(*self._sorting)
        self._model.show(table, hidden)
        if paged:
            self.scrollToTop()
        self._widths = []
        self._measure()
        self._mark_sorting()

    def clear(self) -> None:
        self.show_table(Table(self.table.columns, []))

    def show_sorting(self, name: str, descending: bool) -> None:
        """Mark the column that pages are sorted by."""
        self._sorting = name, descending
        self._mark_sorting()

    def show_all_columns(self, wanted: bool) -> None:
        self._narrow = not wanted
        self._lay_out()

    def highlight(self, wanted: Callable[[Any], bool]) -> None:
        """Select the first of the top rows that fits, without announcing it."""
        reach = 50 if isinstance(self.table.rows, Pages) else _MOST_COPIED
        place = next((k for k, row in enumerate(self.table.rows[:reach]) if wanted(row)), None)
        self.setAutoScroll(False)
        if place is None:
            self.clearSelection()
        else:
            self.selectRow(place)
        self.setAutoScroll(True)

    def selected_rows(self, most: int = _MOST_COPIED) -> list[Any]:
        rows: list[Any] = []
        chosen = self.selectionModel().selection()
        for span in sorted(map(chosen.at, range(chosen.count())), key=lambda span: span.top()):
            stop = min(span.bottom() + 1, span.top() + most - len(rows))
            rows += self.table.rows[span.top() : stop]
        return rows

    def copy(self) -> None:
        rows = self.selected_rows() or self.table.rows[:_MOST_COPIED]
        cells = ([column.exported(row) for column in self.columns] for row in rows)
        headings = [column.heading for column in self.columns]
        QGuiApplication.clipboard().setText(tab_separated([headings, *cells]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if event.key() in _MOVES and plain and self.currentIndex().isValid():
            self.picked.emit(self.table[self.currentIndex().row()])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().height() > event.oldSize().height() and self._in_view() > _MEASURED:
            self._measure()
        self._lay_out()

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 70)

    def sizeHint(self) -> QSize:
        return QSize(240, 140)

    def _in_view(self) -> int:
        return self.viewport().height() // self.verticalHeader().defaultSectionSize() + 2

    def _measure(self) -> None:
        """Columns only grow while the same table is scrolled."""
        top = max(self.rowAt(0), 0)
        stop = min(top + max(self._in_view(), _MEASURED), len(self.table))
        rows = [self.table[k] for k in range(top, stop)]
        needed = [self._needed(column, rows) for column in self.columns]
        self._widths = list(map(max, needed, self._widths or needed))
        self._lay_out()

    def _needed(self, column: Column, rows: list[Any]) -> int:
        digit = self.fontMetrics().horizontalAdvance("0")
        if column.width or column.stretch:
            return (column.width or _NARROWEST) * digit + 2 * PADDING
        font = QFont(self.font())
        font.setBold(column.bold)
        most = LONGEST if column.name == self._whole else _WIDEST
        texts = {column.heading + " ", *(column.text(row)[: 2 * most] for row in rows)}
        widest = max(map(QFontMetrics(font).horizontalAdvance, texts))
        return min(widest + 2, most * digit) + 2 * PADDING

    def _lay_out(self) -> None:
        spare = self.viewport().width()
        state = spare, self._widths, self._narrow
        if state == self._laid_out or not self._widths:  # widths that the user has dragged stay
            return
        self._laid_out = state
        widths = list(self._widths)
        for place, column in enumerate(self.columns):
            if column.name == self._whole:
                room = spare - sum(widths) + widths[place]
                widths[place] = min(widths[place], max(room, spare // 3))
        while self._narrow and len(widths) > _ALWAYS_SHOWN and sum(widths) > spare:
            widths.pop()
        stretching = [place for place in range(len(widths)) if self.columns[place].stretch]
        share = (spare - sum(widths)) // max(len(stretching), 1)
        for place in stretching:
            widths[place] += max(share, -widths[place] // 2 if self._narrow else 0)
        for place in range(len(self.columns)):
            self.setColumnHidden(place, place >= len(widths))
        for place, width in enumerate(widths):
            self.setColumnWidth(place, width)

    def _mark_sorting(self) -> None:
        names = [column.name for column in self.columns]
        name, descending = self._sorting or ("", False)
        self._headings.mark((names.index(name), descending) if name in names else None)

    def _sort(self, place: int) -> None:
        column = self.columns[place]
        descending = column.align == "right"
        if self._sorting and self._sorting[0] == column.name:
            descending = not self._sorting[1]
        self.show_sorting(column.name, descending)
        if not isinstance(self.table.rows, Pages):
            self.show_table(self.table)
        self.sorted.emit(column.name, descending)

    def _export(self) -> None:
        name = f"{self.accessibleName()}.csv"
        if path := dialogs.file_to_save(self, "Export table", name, "CSV (*.csv)"):
            export(self, path, ask(partial(self.table.write_csv, force=True), path))
