"""Who the candidates are, and which documents are in question."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.authorship.roles import BACKGROUND, KNOWN, QUESTIONED, AuthorshipRole
from ngramstudio.api import authorship
from ngramstudio.api.verification import with_background
from ngramstudio.base.query import Query
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.authorship.choices import examine
from ngramstudio.ui.panels.documents.metadata import GroupingButton
from ngramstudio.ui.panels.verification.ratio import VERIFYING
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import Label, button, column, row, scrolling

_MOST_CAUTIONS = 10
_AUTHORS_IN_VIEW = 8
_BESIDE_CAUTIONS = 24  # pixels: the margins and a scroll bar


class SetupPanel(Panel):
    title = "Set-up"
    purpose = "The authors are the corpus's groups. Any document can be marked as questioned."

    def build(self) -> QLayout:
        self._authors = self.sortable_table("Authors")
        self._documents = self.sortable_table("Roles")
        self._documents.doubleClicked.connect(lambda _: self._switch())
        self._background = Label(name="Background size", muted=True, wrap=True)
        self._notes = Label(name="Cautions", wrap=True)
        self._cautions = scrolling(column(self._notes, None))
        tip = (
            "Mark the selected documents as questioned, or as known again. So does a double click."
        )
        actions = row(
            button("Questioned or known", self._switch, tip),
            button("Add questioned…", self._add, "Add files whose author is to be found"),
        )
        self._authors_from = GroupingButton(self.session, "Authors from a field")
        self.header.addWidget(self._authors_from)
        tip = (
            "Mark the selected documents as by other writers than the candidates, or as known again"
        )
        background = row(
            button("Background or known", partial(self._switch, BACKGROUND), tip),
            button("Add background…", self._add_background, "A folder with a subfolder per writer"),
        )
        layout = column(
            self._authors, self._background, self._cautions, self._documents, actions, background
        )
        layout.setStretchFactor(self._documents, 1)
        return layout

    def follow(self) -> None:
        self._authors_from.follow()

    def request(self) -> Query:
        return authorship.survey(self.session)

    def display(self, result: authorship.Survey) -> None:
        self._authors.show_table(result.authors)
        self._documents.show_table(result.roles)
        self._background.setText(result.background)
        self._background.setVisible(bool(result.background))
        notes = result.cautions[:_MOST_CAUTIONS]
        if more := len(result.cautions) - len(notes):
            notes.append(f"{more:,} more are in the report.")
        self._notes.setText("\n".join(f"⚠ {note}" for note in notes))
        self._cautions.setVisible(bool(notes))
        # The documents get whatever room the authors and the cautions do not need.
        self._authors.show_rows(min(len(result.authors), _AUTHORS_IN_VIEW))
        self._authors.setVisible(bool(result.authors))
        self._fit_cautions()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_cautions()

    def _fit_cautions(self) -> None:
        needed = self._notes.heightForWidth(self.width() - _BESIDE_CAUTIONS)
        self._cautions.setFixedHeight(max(min(needed, self.height() // 4), 0))

    def _switch(self, role: AuthorshipRole = QUESTIONED) -> None:
        rows = self._documents.selected_rows()
        if not rows:
            self.session.notice.emit("Select documents in the list first.")
            return
        role = KNOWN if all(each.role == role for each in rows) else role
        work = self.session.work
        marked = work.authorship.with_role([each.name for each in rows], role)
        self.session.set_work(replace(work, authorship=marked))
        if role == QUESTIONED:
            examine(self.session, rows[0].name)

    def _add(self) -> None:
        paths = dialogs.files_to_open(self, "Questioned texts")

        def show() -> None:
            examine(self.session, self.session.library.documents[-1].name)

        if paths:
            self.session.edit(partial(authorship.with_questioned, paths), show)

    def _add_background(self) -> None:
        if folders := dialogs.folder_to_open(self):
            show = partial(self.session.wanted_panel.emit, VERIFYING)
            self.session.edit(partial(with_background, folders), show)
