"""What a panel shows and what a project holds, as plain values that can be compared."""

import zipfile

import numpy as np
import pyqtgraph as pg
from PySide6 import QtWidgets as qt

from ngramstudio.ui.widgets.coloured_text import ColouredTextView
from ngramstudio.ui.widgets.heat_map import HeatMapView

ROWS = 40


def saved_bytes(path):
    with zipfile.ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def shown(panel):
    """Its results: every label, table, text, map and plot that is in view."""
    widgets = [widget for widget in panel.findChildren(qt.QWidget) if widget.isVisible()]
    found = [(widget.accessibleName(), _content(widget)) for widget in widgets]
    return sorted((each for each in found if each[1]), key=repr)


def _content(widget):
    if isinstance(widget, qt.QLabel):  # those without a name are captions
        return widget.accessibleName() and widget.text()
    if isinstance(widget, qt.QTableView):
        model = widget.model()
        rows, columns = range(min(model.rowCount(), ROWS)), range(model.columnCount())
        return [[model.index(row, column).data() for column in columns] for row in rows]
    if isinstance(widget, ColouredTextView):
        return widget.coloured.text and (widget.coloured.text, _rounded(widget.coloured.values))
    if isinstance(widget, HeatMapView):
        return widget.map and _rounded(widget.map.values)
    if isinstance(widget, pg.PlotWidget):
        items = widget.getPlotItem().listDataItems()
        return [list(map(_rounded, item.getData())) for item in items]
    if isinstance(widget, qt.QPlainTextEdit | qt.QTextEdit):
        return widget.toPlainText()
    return None


def _rounded(values):
    return [f"{value:.6g}" for value in np.ravel([] if values is None else values).tolist()]
