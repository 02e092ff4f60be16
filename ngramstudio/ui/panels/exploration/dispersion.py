"""Where in each document the search is found."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, QRectF
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QLayout, QStyledItemDelegate, QStyleOptionViewItem

from ngramstudio.analysis.exploration.dispersion import CELLS, DocumentHits
from ngramstudio.api.exploration.searches import dispersion_table, in_every_document, nearest_hit
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.project.settings.exploration import DispersionSettings, ExplorationView
from ngramstudio.ui import theme
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.exploration.controls import read_at
from ngramstudio.ui.widgets.basics import Label
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.plot_or_table import PlotOrTable
from ngramstudio.ui.widgets.table_cells import PADDING, Index, paint_background
from ngramstudio.ui.widgets.table_view import TableView

_STRIP = DocumentHits._fields.index("places")
_PLOTTED = 50


class DispersionPanel(Panel):
    title = "Dispersion"
    purpose = "Where in each document the search is found, and how evenly it is spread."

    def build(self) -> QLayout:
        self._summary = Label(name="Dispersion summary", muted=True, shrink=True)
        form = self.form(DispersionSettings)
        self._table = form.table("sorting", "Dispersion table")
        self._plot = Plot("Dispersion plot")
        self._pointer = 0.0  # where the table was last pressed
        self._table.setItemDelegateForColumn(_STRIP, _StripPainter(self._table))
        self._table.viewport().installEventFilter(self)
        self._table.picked.connect(self._pick)
        self._plot.picked.connect(lambda key: self._read(*key))
        view = self.form(ExplorationView)
        self._views = PlotOrTable.switched(
            self._plot, self._table, view, "dispersion_plot", "dispersion"
        )
        return self._views.above(self._summary)

    def request(self) -> Query:
        return dispersion_table(
            self.session, order=("hits", True) if self._views.plotted() else None
        )

    def display(self, result: Table[DocumentHits]) -> None:
        self._summary.setText(result.caption)
        self._views.turn()
        self._table.show_table(result)
        self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._draw()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            self._pointer = event.position().x()
        return False

    def _draw(self) -> None:
        if not (self.result and self._views.plotted()):
            return
        fitting = max(self._views.height() // self.fontMetrics().height() - 3, 1)
        rows, plot = list(self.result.top(min(fitting, _PLOTTED)))[::-1], self._plot
        plot.reset("Place in the document, %", y_names=[row.document[-32:] for row in rows])
        for level, row in enumerate(rows):
            shares = (np.array(row.cells) + 0.5) / CELLS
            keys = [(row.document, share) for share in shares.tolist()]
            x, y = 100 * shares, np.full(len(shares), level)
            plot.points(x, y, theme.series(0), keys=keys, symbol="|", size=11)
        plot.plotItem.setRange(xRange=(0, 100), yRange=(-0.5, len(rows) - 0.5), padding=0.02)

    def _pick(self, row: DocumentHits) -> None:
        table = self._table
        if table.currentIndex().column() == _STRIP:
            along = self._pointer - table.columnViewportPosition(_STRIP) - PADDING
            self._read(row.document, along / max(table.columnWidth(_STRIP) - 2 * PADDING, 1))
        elif self.settled:
            search = in_every_document(self.session)
            self.session.select(lines=replace(search, document=row.document))

    def _read(self, document: str, share: float) -> None:
        session = self.session
        if self.settled:  # or else the strips are those of an earlier search
            session.run(nearest_hit(session, document, share), partial(read_at, session))


class _StripPainter(QStyledItemDelegate):
    def __init__(self, view: TableView) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        paint_background(painter, option, index)
        area = QRectF(option.rect).adjusted(PADDING, 3, -PADDING, -3)
        painter.fillRect(area, theme.faded(theme.muted(), 0.14))
        ink, left, step = theme.series(0), area.left(), area.width() / CELLS
        for x in {int(left + cell * step) for cell in self._view.table[index.row()].cells}:
            painter.fillRect(QRectF(x, area.top(), 1, area.height()), ink)
