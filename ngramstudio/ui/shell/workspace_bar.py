"""The workspace tabs, beside what is open and which of its groups are chosen."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu, QTabBar, QToolButton

from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.base.formatting import plural
from ngramstudio.ui.panels.documents.metadata import ready_fields
from ngramstudio.ui.session import Session
from ngramstudio.ui.shell.filter_button import FilterButton
from ngramstudio.ui.widgets.basics import Label, described, fill_on_show, literal, row, tooltip
from ngramstudio.ui.workspaces import Workspace

_MOST_GROUPS = 200  # in the menu; the Corpus panel chooses among any number


class WorkspaceBar(QFrame):
    def __init__(self, session: Session, workspaces: Sequence[Workspace]) -> None:
        super().__init__()
        self.setObjectName("workspaceBar")
        self._session = session
        self._workspaces = workspaces
        self.tabs = described(QTabBar(drawBase=False, expanding=False), "Workspaces")
        self.tabs.setObjectName("workspaces")
        for workspace in workspaces:
            self.tabs.setTabToolTip(self.tabs.addTab(workspace.title), tooltip(workspace.purpose))
        self._summary = Label(name="Open corpus", muted=True, shrink=True)
        self._summary.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._menu = fill_on_show(QMenu(self), self._list_groups)
        self._groups = described(
            QToolButton(), "Groups", "Choose the groups that every panel follows"
        )
        self._groups.setMenu(self._menu)
        self._groups.setProperty("role", "chip")
        self._groups.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        layout = row(self.tabs, self._summary, self._groups, FilterButton(session))
        layout.setContentsMargins(6, 0, 6, 0)
        layout.setStretchFactor(self._summary, 1)
        self.setLayout(layout)
        session.changed.connect(self._follow)
        self.tabs.currentChanged.connect(lambda _: self._offer_tabs())
        self._follow()

    def _offer_tabs(self) -> None:
        has_fields = bool(ready_fields(self._session).names)
        for place, workspace in enumerate(self._workspaces):
            wanted = has_fields or not workspace.needs_fields or place == self.tabs.currentIndex()
            # Setting it a second time would make Qt forget to lay the tabs out.
            if wanted != self.tabs.isTabVisible(place) and not self._session.editing:
                self.tabs.setTabVisible(place, wanted)
                self.tabs.updateGeometry()

    def _follow(self) -> None:
        self._offer_tabs()
        library, chosen = self._session.library, self._session.work.groups
        self._groups.setVisible(len(library.groups) > 1)
        name = chosen[0][:30] or "No group" if len(chosen) == 1 else plural(len(chosen), "group")
        self._groups.setText(literal(f"{name if chosen else 'All groups'} ▾"))
        try:
            tokens, types = self._session.counts(1).words_and_types
        except (NotReady, InputError, Cancelled):
            self._summary.setText(library.title)
            return
        documents = plural(len(library.documents), "document")
        if self._session.work.filter:
            documents = f"{len(self._session.subcorpus.documents):,} of {documents}"
        skipped = f"{len(library.skipped):,} skipped" if library.skipped else ""
        facts = library.title, documents, skipped, plural(tokens, "token"), plural(types, "type")
        self._summary.setText(" · ".join(filter(None, facts)))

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
