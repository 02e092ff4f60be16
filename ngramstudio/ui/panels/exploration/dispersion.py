"""Where in each document the search is found."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QObject, QRectF
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QLayout, QStyleOptionViewItem

from ngramstudio.analysis.exploration.dispersion import Dispersion, DocumentHits
from ngramstudio.analysis.search import Matches, Search
from ngramstudio.api.lines import matches
from ngramstudio.base.arrays import Ints, largest
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.ui import theme
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.exploration.cells import PADDING, Overlay, rate
from ngramstudio.ui.panels.exploration.controls import TableOrPlot, needed_search, read_at
from ngramstudio.ui.widgets.basics import Label
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.table import Column, Pages, Row, Table, name_column

_COLUMNS = (
    name_column("Document", width=20),
    Column("Hits", "Click for this document's lines", width=6),
    Column("Per million", "Hits in a million of its words", width=10, format=rate),
    Column(
        "From start to end",
        "A stroke for each hit. Click one to read it.",
        "left",
        show=lambda _: "",
    ),
)
_STRIP, _NUMBER, _CELLS_HIT = 3, 4, 5
_SORTED_BY = ("document", "hits", "per_million", "")
_CELLS, _PLOTTED = 500, 50


class _Listing(NamedTuple):
    spread: Dispersion
    rows: Pages
    plotted: list[Row]  # those with the most hits first
    search: Search
    summary: str


class DispersionPanel(Panel):
    title = "Dispersion"
    purpose = "Where in each document the search is found, and how evenly it is spread."

    def build(self) -> QLayout:
        self._summary = Label(name="Dispersion summary", muted=True, shrink=True)
        self._table, self._plot = Table("Dispersion table", _COLUMNS), Plot("Dispersion plot")
        self._pointer = 0.0  # where the table was last pressed
        Overlay(self._table, _STRIP, _paint_strip)
        self._table.viewport().installEventFilter(self)
        self._table.picked.connect(self._pick)
        self._table.sorted.connect(self.refresh)
        self._plot.picked.connect(lambda key: self._read(*key))
        self._views = TableOrPlot("dispersion", self._table, self._plot, self._draw)
        return self._views.above(self._summary)

    def request(self) -> Query:
        search = needed_search(self.session, "Search for a word to see where it occurs.")
        search = replace(search, document=None)
        return ask(_listing, matches(self.session, search), search, self._table.sorting)

    def display(self, result: _Listing) -> None:
        self._table.show_rows(result.rows)
        self._summary.setText(result.summary)
        self._views.redraw()

    def _draw(self) -> None:
        fitting = max(self._views.height() // self.fontMetrics().height() - 3, 1)
        rows, plot = self.result.plotted[:fitting][::-1], self._plot
        plot.reset("Place in the document, %", y_names=[row[0][-32:] for row in rows])
        for level, row in enumerate(rows):
            shares = (row[_CELLS_HIT] + 0.5) / _CELLS
            keys = [(row[_NUMBER], share) for share in shares.tolist()]
            x, y = 100 * shares, np.full(len(shares), level)
            plot.points(x, y, theme.series(0), keys=keys, symbol="|", size=11)
        plot.plotItem.setRange(xRange=(0, 100), yRange=(-0.5, len(rows) - 0.5), padding=0.02)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.result:
            self._views.redraw()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            self._pointer = event.position().x()
        return False

    def _pick(self, row: Row) -> None:
        table = self._table
        if table.currentIndex().column() != _STRIP:
            return self.session.select(lines=replace(self.result.search, document=row[0]))
        along = self._pointer - table.columnViewportPosition(_STRIP) - PADDING
        return self._read(row[_NUMBER], along / max(table.columnWidth(_STRIP) - 2 * PADDING, 1))

    def _read(self, document: int, share: float) -> None:
        for place in self.result.spread.nearest(document, share).places():
            read_at(self.session, place)


def _listing(
    lines: Query[Matches], search: Search, sorting: tuple[int, bool] | None, progress: Progress
) -> _Listing:
    found = lines(progress)
    spread = Dispersion.of(found.lines)
    by, descending = sorting or (_STRIP, False)
    documents = spread.ordered(_SORTED_BY[by], descending)
    if not sorting:  # or else a rare word's strips would be lost among empty ones
        documents = documents[np.argsort(spread.hits[documents] == 0, kind="stable")]

    def rows(numbers: Ints) -> list[Row]:
        return [_row(spread.row(number), number) for number in numbers.tolist()]

    plotted = rows(documents[largest(spread.hits[documents], _PLOTTED)])
    pages = Pages(len(documents), lambda part: rows(documents[part]))
    return _Listing(spread, pages, plotted, search, f"{found.description}: {spread.summary}")


def _row(hits: DocumentHits, number: int) -> Row:
    cells = np.flatnonzero(hits.strip(_CELLS))
    places = " ".join(f"{(cell + 0.5) / _CELLS:.3f}" for cell in cells.tolist())  # for exports
    return hits.document, hits.hits, hits.per_million, places, number, cells


def _paint_strip(painter: QPainter, option: QStyleOptionViewItem, row: Row, place: int) -> None:
    area = QRectF(option.rect).adjusted(PADDING, 3, -PADDING, -3)
    painter.fillRect(area, theme.faded(theme.muted(), 0.14))
    ink = theme.series(0)
    for x in set((area.left() + row[_CELLS_HIT] * (area.width() / _CELLS)).astype(int).tolist()):
        painter.fillRect(QRectF(x, area.top(), 1, area.height()), ink)
