"""A table for a narrow panel."""

from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView

from ngramstudio.ui.panels.exploration.cells import PADDING
from ngramstudio.ui.widgets.table import Column, Pages, Row, Table

_ALWAYS_SHOWN = 2


class FittedTable(Table):
    """Shows as many columns as fit whole, and gives the first the rest. Exports have them all."""

    _all_columns = False
    _fitted: object = None

    def show_all_columns(self, wanted: bool) -> None:
        self._all_columns = wanted
        self._fit()

    def show_rows(
        self, rows: Sequence[Row] | Pages, columns: Sequence[Column] | None = None
    ) -> None:
        super().show_rows(rows, columns)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        spare = self.viewport().width()
        state = spare, self.columns, self._all_columns
        if state == self._fitted or not self.columns:  # widths that the user has dragged stay
            return
        self._fitted = state
        header, digit = self.horizontalHeader(), self.fontMetrics().horizontalAdvance("0")
        widths = [column.width * digit + 2 * PADDING for column in self.columns]
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        shown = True
        for place, width in enumerate(widths):
            shown = shown and (width <= spare or place < _ALWAYS_SHOWN or self._all_columns)
            header.setSectionHidden(place, not shown)
            if shown:
                header.resizeSection(place, width)
                spare -= width
        widened = widths[0] + (max(spare, 0) if self._all_columns else spare)
        header.resizeSection(0, max(widened, widths[0] // 2))
