"""A workspace on screen: its panels in docks that the user can rearrange."""

import time
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from operator import attrgetter

from PySide6.QtCore import QByteArray, Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDockWidget,
    QFrame,
    QMainWindow,
    QMenu,
    QTabWidget,
    QToolButton,
    QWidget,
)

from ngramstudio.project import Selection
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets.basics import (
    Label,
    column,
    described,
    fill_on_show,
    literal,
    row,
    tooltip,
)
from ngramstudio.ui.workspaces import Workspace

_BREATH = 3  # ms
_AREA = Qt.DockWidgetArea.LeftDockWidgetArea
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class Dock(QDockWidget):
    """Its panel is built when it first comes into view."""

    filled = Signal()
    _next_build = 0.0

    def __init__(
        self, kind: type[Panel], session: Session, related: Sequence[type[Panel]] = ()
    ) -> None:
        super().__init__(literal(kind.title))
        self.setObjectName(kind.title)
        self.kind, self._session = kind, session
        self.panel: Panel | None = None
        self._sheet = QFrame()
        self._sheet.setObjectName("sheet")
        self._sheet.setLayout(column())
        self.setWidget(self._sheet)
        self.setTitleBarWidget(self._title_bar(related))
        self._in_view = False
        self._settling = QTimer(self, singleShot=True, interval=0)
        self._settling.timeout.connect(self._wake)
        self.visibilityChanged.connect(self._visibility_changed)

    def mark(self, on: bool) -> None:
        """Draw the eye to this panel."""
        self.setStyleSheet("#titleBar { background: palette(highlight); }" if on else "")

    def _title_bar(self, related: Sequence[type[Panel]]) -> QWidget:
        export = described(QToolButton(), f"Export from {self.kind.title}", "Copy or export")
        export.setText("Export")
        export.setMenu(fill_on_show(QMenu(self), self._list_exports))
        export.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        close = described(
            QToolButton(), f"Close {self.kind.title}", "The Panels menu brings it back"
        )
        close.setText("×")
        close.clicked.connect(self.close)
        bar = QFrame()
        bar.setObjectName("titleBar")
        bar.setToolTip(tooltip(self.kind.purpose))
        tools = (self._more(related), export, close) if related else (export, close)
        bar.setLayout(row(Label(self.kind.title, role="heading"), None, *tools, spacing=0))
        return bar

    def _more(self, related: Sequence[type[Panel]]) -> QToolButton:
        menu = QMenu(self, toolTipsVisible=True)
        for kind in related:
            show = partial(self._session.wanted_panel.emit, kind.title)
            menu.addAction(literal(kind.title), show).setToolTip(tooltip(kind.purpose))
        more = described(QToolButton(), f"More beside {self.kind.title}", "Other panels")
        more.setText("More ▾")
        more.setMenu(menu)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return more

    def _list_exports(self, menu: QMenu) -> None:
        offering = [
            widget
            for widget in self._sheet.findChildren(QWidget)
            if widget.contextMenuPolicy() == Qt.ContextMenuPolicy.ActionsContextMenu
            and widget.isVisible()
        ]
        for widget in offering:
            if len(offering) > 1:
                menu.addSeparator()
                menu.addAction(literal(widget.accessibleName())).setEnabled(False)
            for action in widget.actions():  # stand-ins, as clearing a menu deletes its actions
                menu.addAction(action.text(), action.trigger)
        if menu.isEmpty():
            menu.addAction("Nothing to export yet").setEnabled(False)

    def _visibility_changed(self, visible: bool) -> None:
        # While docks are being arranged each comes to the front for a moment, so wait a turn.
        self._in_view = visible
        self._settling.start(0)

    @property
    def settled(self) -> bool:
        return not self._settling.isActive() and (not self.panel or self.panel.settled)

    def _wake(self) -> None:
        if self._in_view and not self.panel and (layout := self._sheet.layout()):
            if time.monotonic() < Dock._next_build:  # one at a time, so that the window stays live
                self._settling.start(_BREATH)
                return
            self.panel = self.kind(self._session)
            layout.addWidget(self.panel)
            self.filled.emit()
            Dock._next_build = time.monotonic() + _BREATH / 1000
        for tool in self.titleBarWidget().findChildren(QToolButton):
            tool.setEnabled(self._in_view)  # or Tab would stop behind the front panel
        if self.panel:
            self.panel.setEnabled(self._in_view)
            self.panel.set_on_screen(self._in_view)


class Desk(QMainWindow):
    def __init__(
        self, workspace: Workspace, session: Session, common: tuple[type[Panel], ...]
    ) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setDockNestingEnabled(True)
        self.setAnimated(False)
        self.setDocumentMode(True)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        self.setContentsMargins(6, 0, 6, 0)
        self.workspace, self._session = workspace, session
        titles = {kind.title: kind for kind in (*common, *workspace.panels)}
        self.kinds = tuple(
            titles[t] for t in dict.fromkeys(k.title for k in (*workspace.panels, *common))
        )
        self.docks: dict[type[Panel], Dock] = {}
        self._arranged = False
        self._saved = b""
        session.selected.connect(self._raise_changed)
        session.wanted_panel.connect(self._raise_wanted)
        self._generation = session.generation

    @property
    def layout_state(self) -> bytes:
        return bytes(self.saveState().data()) if self._arranged else self._saved

    def restore(self, state: bytes) -> None:
        """Take up a saved arrangement, or the workspace's own if `state` is empty."""
        self._saved, self._arranged = state, False
        if self.isVisible():
            self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._arranged:
            self._arrange()

    def reveal(self, kind: type[Panel]) -> None:
        dock = self._dock(kind)
        if self.dockWidgetArea(dock) == Qt.DockWidgetArea.NoDockWidgetArea:
            host = self._dock(self.workspace.cell_for(kind).panels[0])
            self.addDockWidget(_AREA, dock)
            self.tabifyDockWidget(host, dock)
        dock.show()
        dock.raise_()

    def focus_next_panel(self) -> None:
        docks = [dock for dock in self.docks.values() if not dock.visibleRegion().isEmpty()]
        focused = self.window().focusWidget()
        place = next(
            (k for k, dock in enumerate(docks) if focused and dock.isAncestorOf(focused)), -1
        )
        for dock in docks[place + 1 :] + docks[: place + 1]:
            for widget in dock.panel.findChildren(QWidget) if dock.panel else ():
                if (
                    widget.isVisible()
                    and widget.isEnabled()
                    and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
                ):
                    return widget.setFocus(Qt.FocusReason.TabFocusReason)
        return None

    def _dock(self, kind: type[Panel]) -> Dock:
        if kind not in self.docks:
            related = [each for each in self.workspace.cell_for(kind).waiting if each is not kind]
            self.docks[kind] = Dock(kind, self._session, related)
            self.docks[kind].filled.connect(self._order_tabs)
        return self.docks[kind]

    def _order_tabs(self) -> None:
        """Tab goes panel by panel: through its controls, then its title bar."""
        chain, widget = [], self.nextInFocusChain()
        while widget and widget is not self:
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
                chain.append(widget)
            widget = widget.nextInFocusChain()
        docks = [self.docks[kind] for kind in self.kinds if kind in self.docks]
        parts = [part for dock in docks for part in (dock.widget(), dock.titleBarWidget()) if part]
        for first, second in pairwise(w for part in parts for w in chain if part.isAncestorOf(w)):
            QWidget.setTabOrder(first, second)

    def _arrange(self) -> None:
        self._arranged = True
        for dock in self.docks.values():
            dock.setFloating(False)
            self.removeDockWidget(dock)
        columns = self.workspace.columns
        fronts = [[self._dock(cell.panels[0]) for cell in column.cells] for column in columns]
        for docks in fronts:
            self.addDockWidget(_AREA, docks[0], _ACROSS)
        for docks in fronts:
            for above, below in pairwise(docks):
                self.splitDockWidget(above, below, _DOWN)
        cells = self.workspace.cells
        for cell in cells:
            for kind in cell.panels[1:]:
                self.tabifyDockWidget(self.docks[cell.panels[0]], self._dock(kind))
        for cell in cells:
            for kind in cell.panels:
                self.docks[kind].show()
            self.docks[cell.panels[0]].raise_()
        if self._saved:
            for kind in (kind for kind in self.kinds if not any(kind in c.panels for c in cells)):
                self.reveal(kind)
                self.docks[kind].hide()
            if self.restoreState(QByteArray(self._saved)):
                return
        self._share_out(fronts)
        QTimer.singleShot(0, self, lambda: self._share_out(fronts))  # once the panels exist

    def _share_out(self, fronts: list[list[Dock]]) -> None:
        columns = self.workspace.columns
        unit = self.width() / sum(column.width for column in columns)
        for column_, docks in zip(columns, fronts, strict=True):
            step = self.height() / sum(cell.height for cell in column_.cells)
            self.resizeDocks(docks, [int(cell.height * step) for cell in column_.cells], _DOWN)
        self.resizeDocks([d[0] for d in fronts], [int(c.width * unit) for c in columns], _ACROSS)

    def _raise_changed(self, before: Selection) -> None:
        """A project that has just been opened keeps its own arrangement."""
        generation, self._generation = self._generation, self._session.generation
        if generation != self._generation:
            return
        for field in {kind.raised_by for kind in self.kinds if kind.raised_by}:
            old, new = map(attrgetter(field), (before, self._session.selection))
            if new and new != old:
                self._raise_wanted(field)

    def _raise_wanted(self, field: str) -> None:
        for kind in self.kinds:
            if field in (kind.raised_by, kind.title) and self.isVisible():
                self.reveal(kind)
