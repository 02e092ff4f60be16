"""A panel with its title bar, which can be dragged, stacked and closed."""

import time
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QDockWidget,
    QFrame,
    QMenu,
    QToolButton,
    QWidget,
)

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

_BREATH = 3  # ms
_MARKED = """#titleBar { background: palette(highlight); border-color: palette(link); }
#sheet { border-color: palette(link); }"""


class Dock(QDockWidget):
    """Its panel is built when it first comes into view."""

    filled = Signal()
    advised = Signal()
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
        self.setStyleSheet(_MARKED if on else "")

    def take_focus(self) -> bool:
        """Into its first control, if it has any."""
        for widget in self.panel.findChildren(QWidget) if self.panel else ():
            usable = widget.isVisible() and widget.isEnabled()
            if usable and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                widget.setFocus(Qt.FocusReason.TabFocusReason)
                return True
        return False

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
            self.panel.advised.connect(self.advised)
            layout.addWidget(self.panel)
            self.filled.emit()
            Dock._next_build = time.monotonic() + _BREATH / 1000
        for tool in self.titleBarWidget().findChildren(QToolButton):
            tool.setEnabled(self._in_view)  # or Tab would stop behind the front panel
        if self.panel:
            self.panel.setEnabled(self._in_view)
            self.panel.set_on_screen(self._in_view)
