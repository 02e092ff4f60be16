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
from ngramstudio.ui.widgets.basics import link, tooltip
from ngramstudio.ui.widgets.column_widths import WidthRange, fitted
from ngramstudio.ui.widgets.exporting import export
from ngramstudio.ui.widgets.table_cells import LONGEST, PADDING, CellModel, CellPainter, Headings

_MOST_COPIED = 10_000
_MEASURED = 15  # rows at the least, from the top one in view
_WIDEST = 48  # digits, of a column that fits its contents
_NARROWEST, _READABLE = 6, 20  # digits, of one that stretches
_LINK = 3  # digits, kept free for the link to the other columns
_SHORTEST = 12  # digits, to which text is cut before a column is hidden
_MOVES = Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space


class TableView(QTableView):
    """A list of rows sorts itself. For `Pages`, listen to `sorted` and make them again.

    The columns that do not fit wait behind a link. Exports have them all. The column that is
    named `whole` is shortened only when the stretching ones have no more room to give.
    """

    picked = Signal(object)  # the row that was clicked, or reached by a key
    sorted = Signal(str, bool)  # a column's name, and whether it descends

    def __init__(self, name: str, sortable: bool = True, whole: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._sorting: tuple[str, bool] | None = None
        self._all_columns = False
        self._rows_in_view = 0  # if its height is fixed
        self._whole = whole
        self._widths: list[int] = []  # in pixels: what each column's cells need
        self._laid_out: object = None
        self._laying_out = False
        self._model = CellModel(self)
        self._headings = Headings(self, self._model)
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
        self.horizontalHeader().sectionPressed.disconnect()
        self.horizontalHeader().sectionClicked.connect(self._sort)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.clicked.connect(lambda index: self.picked.emit(self.table[index.row()]))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        copy = QAction("Copy", self, shortcut=QKeySequence(QKeySequence.StandardKey.Copy))
        copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        copy.triggered.connect(self.copy)
        save = QAction("Export as CSV…", self)
        save.triggered.connect(self._export)
        self.addActions([copy, save])
        self._more = link("", self._switch_columns, f"{name}: all columns")
        self._more.setParent(self._headings)
        self._more.hide()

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
        self._widths = []
        self._model.show(table, hidden)
        if paged:
            self.scrollToTop()
        self._measure()
        self._mark_sorting()

    def clear(self) -> None:
        self.show_table(Table(self.table.columns, []))

    def show_sorting(self, name: str, descending: bool) -> None:
        """Mark the column that pages are sorted by."""
        self._sorting = name, descending
        self._mark_sorting()

    def show_rows(self, count: int) -> None:
        """Be just high enough for this many, however high the headings are."""
        self._rows_in_view = count
        rows = count * self.verticalHeader().defaultSectionSize()
        rows += self.horizontalScrollBar().sizeHint().height() if self._all_columns else 0
        self.setFixedHeight(rows + self._headings.minimumHeight() + 2 * self.frameWidth())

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
        if not self._widths:  # the headings are not yet those of the table
            return
        if event.size().height() > event.oldSize().height() and self._in_view() > _MEASURED:
            self._measure()
        self._lay_out()

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 70)

    def sizeHint(self) -> QSize:
        return QSize(240, 140)

    def _in_view(self) -> int:
        return self.viewport().height() // self.verticalHeader().defaultSectionSize() + 2

    def _scrolled(self) -> None:
        if self._widths:
            self._measure()

    def _measure(self) -> None:
        """Columns only grow while the same table is scrolled."""
        top = max(self.rowAt(0), 0)
        stop = min(top + max(self._in_view(), _MEASURED), len(self.table))
        rows = [self.table[k] for k in range(top, stop)]
        needed = [self._needed(column, rows) for column in self.columns]
        self._widths = list(map(max, needed, self._widths or needed))
        self._lay_out()

    def _digits(self, count: int) -> int:
        return count * self.fontMetrics().horizontalAdvance("0") + 2 * PADDING

    def _needed(self, column: Column, rows: list[Any]) -> int:
        if column.width and column.shorten == "start":  # as wide as the files' own names
            names = (f"…/{column.text(row)[-LONGEST:].rpartition('/')[2]}" for row in rows)
            widest = max(map(self.fontMetrics().horizontalAdvance, names), default=0)
            return min(widest + 2 + 2 * PADDING, self._digits(column.width))
        if column.width or column.stretch:
            return self._digits(column.width or _NARROWEST)
        font = QFont(self.font())
        font.setBold(column.bold)
        most = LONGEST if column.name == self._whole else _WIDEST
        texts = {column.text(row)[: 2 * most] for row in rows}
        widest = max(map(QFontMetrics(font).horizontalAdvance, texts), default=0)
        return min(widest + 2 + 2 * PADDING, self._digits(most))

    def _range(self, column: Column, cells: int, room: int) -> WidthRange:
        limit = self._digits(_WIDEST)
        wrapped, unwrapped = (min(width, limit) for width in self._headings.widths(column.heading))
        least = enough = max(cells, wrapped)
        if column.name == self._whole:
            least = min(enough, room // 3)
        elif self._whole and column.shorten == "start":  # the text comes before its file's name
            least = enough = min(enough, max(room // 4, wrapped))
        elif column.align == "left":
            share = room // 2 if column.stretch else room // 4
            least = min(enough, max(share, wrapped, self._digits(_SHORTEST)))
        holds_text = column.align == "left" or column.shorten == "start"
        if column.stretch and holds_text and not self._whole:
            enough = max(enough, self._digits(_READABLE))
        return WidthRange(least, enough, max(enough, unwrapped), column.stretch)

    def _switch_columns(self) -> None:
        places = range(len(self.columns))
        first_hidden = next(filter(self.isColumnHidden, places), 0)
        self._all_columns = not self._all_columns
        self._lay_out()
        self.horizontalScrollBar().setValue(first_hidden)

    def _lay_out(self) -> None:
        """New widths or higher headings can bring a scroll bar, which changes the room again."""
        if not self._laying_out:
            self._laying_out = True
            for _ in range(3):
                self._share_out(self.viewport().width())
            self._laying_out = False

    def _share_out(self, room: int) -> None:
        state = room, self._widths, self._all_columns, [c.heading for c in self.columns]
        if state == self._laid_out or not self._widths:  # widths that the user has dragged stay
            return
        self._laid_out = state
        needs = zip(self.columns, self._widths, strict=True)
        ranges = [self._range(column, cells, room) for column, cells in needs]
        widths = fitted(ranges, room, self._digits(_LINK))
        beyond = self.columns[len(widths) :]
        if beyond and self._all_columns:
            widths = [each.enough for each in ranges]
        for place in range(len(ranges)):
            self.setColumnHidden(place, place >= len(widths))
        for place, width in enumerate(widths):
            self.setColumnWidth(place, width)
        self._headings.fit_height(spare_line=bool(beyond) and self._all_columns)
        self._offer(beyond, room)
        if self._rows_in_view:
            self.show_rows(self._rows_in_view)
        self.updateGeometries()

    def _offer(self, beyond: tuple[Column, ...], room: int) -> None:
        """The link stands after the headings or, while they scroll, above them."""
        names = ", ".join(column.heading for column in beyond[:_MEASURED])
        text, tip = f"+{len(beyond)}", f"Show the other columns too: {names}"
        if self._all_columns:
            text, tip = "Fewer columns", "Show only those that fit"
        self._more.setVisible(bool(beyond))
        self._more.setText(text)
        self._more.setToolTip(tooltip(tip))
        width = self.fontMetrics().horizontalAdvance(text) + 2 * PADDING
        height = self.fontMetrics().height() + 2
        top = 0 if self._all_columns else self._headings.minimumHeight() - height - 2
        self._more.setGeometry(room - width - 2, top, width, height)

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
