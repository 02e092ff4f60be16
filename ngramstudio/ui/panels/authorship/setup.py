"""Who the candidates are, and which documents are in question."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis import report
from ngramstudio.analysis.authorship.cautions import cautions
from ngramstudio.analysis.authorship.exhibits import authors_table
from ngramstudio.analysis.authorship.material import Material
from ngramstudio.analysis.authorship.roles import QUESTIONED
from ngramstudio.api import authorship
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.project import Library
from ngramstudio.project.settings.authorship import AuthorshipSettings
from ngramstudio.project.sources import gather
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.authorship.case import choose
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import Label, button, column, row, scrolling
from ngramstudio.ui.widgets.blocks import show_table
from ngramstudio.ui.widgets.table import Table, name_column, text_column

_MOST_CAUTIONS = 10


class _Setup(NamedTuple):
    documents: list[tuple[str, str]]
    authors: report.Table
    notes: list[str]


class SetupPanel(Panel):
    title = "Set-up"
    purpose = "The authors are the corpus's groups. Any document can be marked as questioned."

    def build(self) -> QLayout:
        self._authors = Table("Authors")
        self._documents = Table("Roles", [name_column("Document", 0), text_column("By", width=11)])
        self._documents.doubleClicked.connect(lambda _: self._switch())
        self._notes = Label(name="Cautions", wrap=True)
        self._cautions = scrolling(column(self._notes, None))
        self._cautions.setMaximumHeight(4 * self.fontMetrics().lineSpacing() + 4)
        tip = (
            "Mark the selected documents as questioned, or as known again. So does a double click."
        )
        actions = row(
            button("Questioned or known", self._switch, tip),
            button("Add questioned…", self._add, "Add files whose author is to be found"),
        )
        return column(self._authors, self._cautions, self._documents, actions)

    def request(self) -> Query:
        roles = authorship.roles(self.session)
        try:
            return ask(_survey, roles, authorship.material(self.session))
        except InputError as problem:  # the roles must stay within reach, as they are the mend
            return ask(_survey, roles, str(problem))

    def display(self, result: _Setup) -> None:
        show_table(self._authors, result.authors)
        self._documents.show_rows(result.documents)
        self._notes.setText("\n".join(f"⚠ {note}" for note in result.notes))
        self._cautions.setVisible(bool(result.notes))

    def _switch(self) -> None:
        rows = self._documents.selected_rows()
        if not rows:
            self.session.notice.emit("Select documents in the list first.")
            return
        names, marks = {name for name, _ in rows}, self.session[AuthorshipSettings]
        questioned, known = set(marks.questioned) - names, set(marks.known) - names
        asked = any(role != QUESTIONED for _, role in rows)
        (questioned if asked else known).update(names)
        self.session.change(
            AuthorshipSettings, questioned=tuple(sorted(questioned)), known=tuple(sorted(known))
        )
        if asked:
            choose(self.session, text=rows[0][0])

    def _add(self) -> None:
        paths = dialogs.files_to_open(self, "Questioned texts")

        def fetch(library: Library, progress: Progress) -> Library:
            found = gather(paths, None, progress)
            texts = tuple(replace(document, group=QUESTIONED) for document in found.documents)
            return library.plus(replace(found, documents=texts))

        def show() -> None:
            choose(self.session, text=self.session.library.documents[-1].name)

        if paths:
            self.session.edit(fetch, show)


def _survey(roles: authorship.Roles, material: Material | str, progress: Progress) -> _Setup:
    cast = zip(roles.library.documents, roles.authors, roles.questioned, strict=True)
    documents = [
        (document.name, QUESTIONED if questioned else author or "left out")
        for document, author, questioned in cast
    ]
    documents.sort(key=lambda row: row[1] != QUESTIONED)
    if isinstance(material, str):
        return _Setup(documents, report.Table.of(["Author"], []), [material])
    found = cautions(material)
    notes = [caution.message for caution in found[:_MOST_CAUTIONS]]
    notes += [f"{len(found) - _MOST_CAUTIONS:,} more are in the report."] * (
        len(notes) < len(found)
    )
    return _Setup(documents, authors_table(material, found), notes)
