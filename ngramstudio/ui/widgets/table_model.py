"""Columns and rows for `Table`: a list, or pages that are fetched as they come into view."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from ngramstudio.base.bars import Bar
from ngramstudio.base.formatting import number
from ngramstudio.base.progress import Progress
from ngramstudio.ui.widgets.bars import describe_parts
from ngramstudio.ui.widgets.basics import tooltip

Row = Sequence[Any]  # one value for each column; any further ones ride along unseen
Index = QModelIndex | QPersistentModelIndex
MOST_ROWS = 80_000_000  # Qt loses track of rows past 2³¹ pixels
_PAGE, _PAGES_KEPT, _EXPORT_PAGE = 50, 100, 5_000
_ALIGNMENTS = {
    "left": Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter,
    "centre": Qt.AlignmentFlag.AlignCenter,
    "right": Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter,
}


@dataclass(frozen=True)
class Column:
    title: str
    tip: str = ""
    align: Literal["left", "centre", "right"] = "right"
    width: int = 0  # in digits; 0 shares out what is left
    format: Callable[[Any], str] | None = None  # by default: text as it is, numbers by `number`
    show: Callable[[Row], str] | None = None  # instead of `format`, given the whole row
    bold: bool = False
    keep_end: bool = False  # shorten it from the left, as suits a path
    clip: bool = False  # cut off what does not fit, without an ellipsis

    @property
    def alignment(self) -> Qt.AlignmentFlag:
        return _ALIGNMENTS[self.align]

    def text(self, row: Row, place: int) -> str:
        if self.show:
            return self.show(row)
        value = row[place]
        return value if isinstance(value, str) else (self.format or number)(value)


def name_column(title: str, width: int) -> Column:
    return Column(title, align="left", width=width, keep_end=True)


def text_column(title: str, tip: str = "", width: int = 0) -> Column:
    return Column(title, tip, "left", width)


class Pages:
    """Any number of rows. Make it in the worker, which then fetches the first page."""

    def __init__(self, size: int, fetch: Callable[[slice], Sequence[Row]]) -> None:
        self._size, self._fetch = size, fetch
        self._pages = {0: fetch(slice(0, _PAGE))} if size else {}

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, row: int) -> Row:
        page, place = divmod(row, _PAGE)
        if page not in self._pages:
            if len(self._pages) > _PAGES_KEPT:
                self._pages.clear()
            self._pages[page] = self._fetch(slice(page * _PAGE, (page + 1) * _PAGE))
        return self._pages[page][place]

    def between(self, start: int, stop: int, progress: Progress) -> Iterator[Row]:
        for at in progress.each("Exporting rows", range(start, stop, _EXPORT_PAGE)):
            yield from self._fetch(slice(at, min(at + _EXPORT_PAGE, stop)))


class TableModel(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__()
        self.columns = tuple(columns)
        self.rows: Sequence[Row] | Pages = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return min(len(self.rows), MOST_ROWS)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in _TEXT_ROLES or not index.isValid():
            return None
        row, place = self.rows[index.row()], index.column()
        text = self.columns[place].text(row, place)
        if role != Qt.ItemDataRole.ToolTipRole:
            return text
        if isinstance(row[place], Bar):
            return tooltip(describe_parts(row[place].parts))
        return tooltip(text[:1000]) if isinstance(row[place], str) and len(text) > 12 else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if role not in _HEADER_ROLES or orientation != _ACROSS or section >= len(self.columns):
            return None
        column = self.columns[section]
        values = column.title, tooltip(column.tip or column.title), column.alignment
        return values[_HEADER_ROLES.index(role)]


_Role = Qt.ItemDataRole
_ACROSS = Qt.Orientation.Horizontal
_TEXT_ROLES = _Role.DisplayRole, _Role.AccessibleTextRole, _Role.ToolTipRole
_HEADER_ROLES: tuple[int, ...] = _Role.DisplayRole, _Role.ToolTipRole, _Role.TextAlignmentRole
