"""What scrolls sideways, overprints or is cut off in a widget."""

from itertools import combinations

from PySide6 import QtWidgets as qt
from PySide6.QtCore import Qt

from ngramstudio.ui.widgets.table_cells import PADDING
from ngramstudio.ui.widgets.table_view import TableView


def misfits(root):
    """A line for each fault."""
    widgets = [widget for widget in root.findChildren(qt.QWidget) if widget.isVisible()]
    return [
        f"{type(widget).__name__} {_name(widget)!r} {fault}"
        for widget in (root, *widgets)
        for check in (_scrolling, _cut_off, _overprinted, _headings)
        for fault in check(widget)
    ]


def _name(widget):
    return widget.accessibleName() or (widget.text()[:30] if hasattr(widget, "text") else "")


def _scrolling(widget):
    if isinstance(widget, qt.QAbstractScrollArea) and widget.horizontalScrollBar().isVisible():
        yield "scrolls sideways"


def _cut_off(widget):
    if isinstance(widget, qt.QLabel) and widget.wordWrap():
        if widget.text() and widget.heightForWidth(widget.width()) > widget.height():
            yield "loses lines"
    elif isinstance(widget, qt.QLabel | qt.QAbstractButton) and widget.text():
        needed = widget.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, widget.text()).width()
        ends_in_an_ellipsis = (
            widget.sizePolicy().horizontalPolicy() == qt.QSizePolicy.Policy.Ignored
        )
        if needed > widget.width() and not ends_in_an_ellipsis:
            yield "loses letters"


def _overprinted(widget):
    children = list(_laid_out(widget.layout()))
    for child in children:
        if not widget.rect().contains(child.geometry()):
            yield f"does not hold {_name(child)!r}"
    for first, second in combinations(children, 2):
        overlap = first.geometry() & second.geometry()
        if min(overlap.width(), overlap.height()) > 1:
            yield f"has {_name(first)!r} over {_name(second)!r}"


def _laid_out(layout):
    for item in map(layout.itemAt, range(layout.count())) if layout else ():
        if item.widget() and item.widget().isVisible() and not item.geometry().isEmpty():
            yield item.widget()
        yield from _laid_out(item.layout())


def _headings(widget):
    if isinstance(widget, TableView):
        header = widget.horizontalHeader()
        for place, column in enumerate(widget.columns):
            needed = max(map(header.fontMetrics().horizontalAdvance, header.lines(place)))
            if 0 < widget.columnWidth(place) < needed + 2 * PADDING:
                yield f"cuts the heading {column.heading!r}"
