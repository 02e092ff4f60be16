"""A workspace on screen: its panels in docks that the user can rearrange."""

import re
from itertools import pairwise
from operator import attrgetter

from PySide6.QtCore import QByteArray, Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMainWindow, QTabWidget, QWidget

from ngramstudio.project import Selection
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.session import Session
from ngramstudio.ui.shell.docks import Dock
from ngramstudio.ui.workspaces import Workspace

_AREA = Qt.DockWidgetArea.LeftDockWidgetArea
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
_BESIDE = 0.45  # of the width, for panels beside a notice
_DOCK_NAME = re.compile(rb"\xfb\0\0\0(.)", re.DOTALL)  # in Qt's state: a mark, and a length


class Desk(QMainWindow):
    rearranged = Signal()  # a panel has been opened or closed, or a notice has come or gone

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

    @property
    def open_kinds(self) -> list[type[Panel]]:
        return [kind for kind, dock in self.docks.items() if not dock.isHidden()]

    def restore(self, state: bytes) -> None:
        """Take up a saved arrangement, or the workspace's own if `state` is empty."""
        self._saved = state if self._fits(state) else b""
        self._arranged = False
        if self.isVisible():
            self._arrange()

    def show_notice(self, notice: QWidget | None) -> None:
        """It takes the place of the arrangement. Panels that are asked for open beside it."""
        if notice and self.centralWidget():
            self.setCentralWidget(notice)
        elif notice:
            in_use = [kind for kind in self.open_kinds if kind not in self.workspace.panels]
            self._saved = self.layout_state
            self._arranged = False
            self._clear()
            self.setCentralWidget(notice)
            for kind in in_use:  # such as Documents, in which the user may be mending it
                self.reveal(kind)
        elif old := self.takeCentralWidget():
            old.deleteLater()
            beside = self.open_kinds
            self._clear()
            if self.isVisible():
                self._arrange()
                for kind in beside:
                    self.reveal(kind)
        self.rearranged.emit()

    def showEvent(self, event: QShowEvent) -> None:
        if not (self._arranged or self.centralWidget()):
            self._arrange()

    def reveal(self, kind: type[Panel]) -> None:
        dock, cell = self._dock(kind), self.workspace.cell_for(kind)
        if self.dockWidgetArea(dock) == Qt.DockWidgetArea.NoDockWidgetArea:
            hosts = self.open_kinds if self.centralWidget() else cell.panels
            self.addDockWidget(_AREA, dock)
            if hosts:
                self.tabifyDockWidget(self._dock(hosts[0]), dock)
            else:
                QTimer.singleShot(0, self, lambda: self._leave_room_for_notice(dock))
        dock.show()
        dock.raise_()

    def focus_next_panel(self) -> None:
        docks = [dock for dock in self.docks.values() if not dock.visibleRegion().isEmpty()]
        focused = self.window().focusWidget()
        place = next(
            (k for k, dock in enumerate(docks) if focused and dock.isAncestorOf(focused)), -1
        )
        for dock in docks[place + 1 :] + docks[: place + 1]:
            if dock.take_focus():
                return

    def _fits(self, state: bytes) -> bool:
        """One that names a panel that has gone, or lacks one that has come, would leave gaps."""
        usual = {kind.title for cell in self.workspace.cells for kind in cell.panels}
        return usual <= _docks_named(state) <= {kind.title for kind in self.kinds}

    def _dock(self, kind: type[Panel]) -> Dock:
        if kind not in self.docks:
            related = [each for each in self.workspace.cell_for(kind).waiting if each is not kind]
            self.docks[kind] = Dock(kind, self._session, related)
            self.docks[kind].filled.connect(self._order_tabs)
            self.docks[kind].advised.connect(self._advise_once)
            self.docks[kind].visibilityChanged.connect(self.rearranged)
        return self.docks[kind]

    def _advise_once(self) -> None:
        """Of the panels that lack the same thing, the first says so; the rest say what they do."""
        given: set[str] = set()
        for panel in (self.docks[kind].panel for kind in self.kinds if kind in self.docks):
            if panel and panel.on_screen and panel.advice:
                panel.show_advice(given_elsewhere=panel.advice in given)
                given.add(panel.advice)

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

    def _leave_room_for_notice(self, dock: Dock) -> None:
        if self.centralWidget():
            self.resizeDocks([dock], [int(_BESIDE * self.width())], _ACROSS)

    def _clear(self) -> None:
        if (focused := self.window().focusWidget()) and self.isAncestorOf(focused):
            self.setFocus()  # or it would wander to the tabs
        for dock in self.docks.values():
            dock.setFloating(False)
            self.removeDockWidget(dock)

    def _arrange(self) -> None:
        self._clear()
        if self.centralWidget():
            return
        self._arranged = True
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
            # Only those that it names: Qt would give any other a row of its own.
            further = _docks_named(self._saved) - {k.title for cell in cells for k in cell.panels}
            for kind in (kind for kind in self.kinds if kind.title in further):
                self.reveal(kind)
                self.docks[kind].hide()
            if self.restoreState(QByteArray(self._saved)):
                return
        self._share_out(fronts)
        QTimer.singleShot(0, self, lambda: self._share_out(fronts))  # once the panels exist

    def _share_out(self, fronts: list[list[Dock]]) -> None:
        if not self._arranged:
            return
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


def _docks_named(state: bytes) -> set[str]:
    names = (state[found.end() :][: ord(found[1])] for found in _DOCK_NAME.finditer(state))
    decoded = (name.decode("utf-16-be", errors="replace") for name in names)
    return {name for name in decoded if name[:1].isascii() and name[:1].isalpha()}
