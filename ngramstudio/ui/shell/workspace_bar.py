"""The tabs of the start page and the workspaces, beside the choices that all of them follow."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QMenu, QTabBar, QToolButton, QWidget

from ngramstudio.base.formatting import plural
from ngramstudio.ui.session import Session
from ngramstudio.ui.shell.filter_button import FilterButton
from ngramstudio.ui.shell.layer_chooser import LayerChooser
from ngramstudio.ui.widgets.basics import described, fill_on_show, link, literal, row, tooltip
from ngramstudio.ui.workspaces import Workspace

START = "Start"
_MOST_GROUPS = 200  # in the menu; the Corpus panel chooses among any number
_WIDEST_GROUP = 90  # pixels
_INSET = 8  # of a rule between tabs, from their top and bottom


class _WorkspaceTabs(QTabBar):
    """A rule parts one family of workspaces from the next."""

    def __init__(self, workspaces: Sequence[Workspace]) -> None:
        super().__init__(drawBase=False, expanding=False)
        self.setObjectName("workspaces")
        described(self, "Workspaces")
        self._families = ["", *(workspace.family for workspace in workspaces)]
        self.setTabToolTip(self.addTab(START), tooltip("Open texts, a sample or an exercise"))
        for workspace in workspaces:
            self.setTabToolTip(self.addTab(workspace.title), tooltip(workspace.purpose))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setPen(self.palette().mid().color())
            for place, (family, following) in enumerate(pairwise(self._families)):
                if family != following:
                    tab = self.tabRect(place).adjusted(0, _INSET, 0, -_INSET)
                    painter.drawLine(tab.topRight(), tab.bottomRight())


class WorkspaceBar(QFrame):
    def __init__(self, session: Session, workspaces: Sequence[Workspace]) -> None:
        super().__init__()
        self.setObjectName("workspaceBar")
        self._session = session
        self.tabs = _WorkspaceTabs(workspaces)
        tip = "Back to the selection before this one (Alt+Left)"
        self._back = link("‹", lambda: session.step(-1), "Back", tip)
        tip = "Forward to the next selection (Alt+Right)"
        self._forward = link("›", lambda: session.step(1), "Forward", tip)
        for arrow in self._back, self._forward:
            arrow.setProperty("role", "arrow")
        self._menu = fill_on_show(QMenu(self), self._list_groups)
        self._groups = described(
            QToolButton(), "Groups", "Choose the groups that every panel follows"
        )
        self._groups.setMenu(self._menu)
        self._groups.setProperty("role", "chip")
        self._groups.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.choices = QWidget()
        arrows = row(self._back, self._forward, spacing=0)
        self.choices.setLayout(
            row(LayerChooser(session), self._groups, FilterButton(session), arrows)
        )
        layout = row(self.tabs, None, self.choices)
        layout.setContentsMargins(6, 0, 6, 0)
        self.setLayout(layout)
        session.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        session, chosen = self._session, self._session.work.groups
        self._back.setEnabled(session.selections.peek(-1) is not None)
        self._forward.setEnabled(session.selections.peek(1) is not None)
        self._groups.setVisible(len(session.library.groups) > 1)
        name = chosen[0] or "No group" if len(chosen) == 1 else plural(len(chosen), "group")
        name = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _WIDEST_GROUP)
        self._groups.setText(literal(f"{name if chosen else 'All groups'} ▾"))

    def _list_groups(self, menu: QMenu) -> None:
        chosen = self._session.work.groups
        menu.addAction("All groups", lambda: self._session.choose_groups(()))
        menu.addSeparator()
        for group in self._session.library.groups[:_MOST_GROUPS]:
            toggled = tuple(sorted({*chosen} ^ {group}))
            action = menu.addAction(literal(group or "No group"))
            action.setCheckable(True)
            action.setChecked(group in chosen)
            action.triggered.connect(
                lambda _=False, groups=toggled: self._session.choose_groups(groups)
            )
