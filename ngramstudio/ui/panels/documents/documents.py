"""The documents that were read, and the files that were not."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QMenu, QPushButton

from ngramstudio.analysis.documents import DocumentRow
from ngramstudio.api.documents import listing
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.project.rereading import read_as_plain
from ngramstudio.project.sources import read_again
from ngramstudio.reading import Document, ReadOptions, Skipped, grouping
from ngramstudio.ui.opening import Opener, ask_column
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.documents.metadata import list_groupings, list_sources
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import (
    Label,
    button,
    column,
    described,
    fill_on_show,
    row,
)

Documents = tuple[Document, ...]


class DocumentsPanel(Panel):
    title = "Documents"
    purpose = "What was read and what was skipped. Select rows to regroup, re-read or remove them."

    def build(self) -> QLayout:
        self._opener = Opener(self, self.session)
        self._table = self.sortable_table("Document table")
        self._table.picked.connect(self._pick)
        add = _menu_button("Add", "Add texts, or metadata about them", self._list_additions)
        edit = _menu_button("Edit", "Change the selected documents", self._list_edits)
        group = _menu_button("Group", "Group all documents, or choose groups", self._list_groupings)
        self._undo = button("Undo", self.session.undo, "Take back the last change")
        self.header.addLayout(row(add, edit, group, None, self._undo, spacing=3))
        self._note = Label(name="Document note", wrap=True)
        return column(self._table, self._note)

    def follow(self) -> None:
        self._undo.setEnabled(bool(self.session.works.peek(-1)))

    def request(self) -> Query:
        return listing(self.session)

    def display(self, result: Table[DocumentRow]) -> None:
        self._table.show_table(result)
        previewed = (row for row in result if row.file.name == self.session.selection.document)
        self._show_note(next(previewed, result[0]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete:
            self._remove()
        else:
            super().keyPressEvent(event)

    def _show_note(self, row: DocumentRow | None) -> None:
        """In full, since its column is often too narrow."""
        note = f"{row.label}: {row.notes}" if row and row.notes else ""
        self._note.setText(note)
        self._note.setVisible(bool(note))

    def _list_additions(self, menu: QMenu) -> None:
        menu.addAction("Files…", lambda: self._opener.add(dialogs.files_to_open(self, "Add texts")))
        menu.addAction("Folder…", lambda: self._opener.add(dialogs.folder_to_open(self)))
        menu.addSeparator()
        list_sources(menu, self, self.session)

    def _list_edits(self, menu: QMenu) -> None:
        question = "The group of the selected documents:"
        menu.addAction("Set group…", partial(self._set, "group", question))
        question = "The work that the selected documents are parts of:"
        menu.addAction("Mark as parts of one work…", partial(self._set, "work", question))
        menu.addAction("Read again with another encoding…", self._reread)
        menu.addAction("Read as plain text", partial(self._read_as_plain, True))
        menu.addAction("Read by its format again", partial(self._read_as_plain, False))
        menu.addAction("Remove", self._remove)
        for action in menu.actions():
            action.setEnabled(bool(self._selected()))
        menu.addSeparator()
        menu.addAction("Remove all duplicates", self._remove_duplicates)

    def _list_groupings(self, menu: QMenu) -> None:
        groups = tuple(sorted({d.group for d in self._selected() if isinstance(d, Document)}))
        only = menu.addAction(
            "Use only the selected rows’ groups", lambda: self.session.choose_groups(groups)
        )
        only.setEnabled(bool(groups))
        menu.addAction("Use all groups", lambda: self.session.choose_groups(()))
        menu.addSeparator()
        menu.addAction("Group by folder", lambda: self._change(grouping.by_folder))
        menu.addAction("Group by file name…", self._group_by_pattern)
        list_groupings(menu, self.session)

    def _selected(self) -> list[Document | Skipped]:
        return [row.file for row in self._table.selected_rows(len(self._table.table))]

    def _names(self) -> set[str]:
        return {item.name for item in self._selected()}

    def _pick(self, row: DocumentRow) -> None:
        item = row.file
        self._show_note(row)
        if isinstance(item, Document):
            self.session.select(document=item.name)
        elif item.columns and (name := ask_column(self, item.columns)):
            self._opener.add([item.source], ReadOptions(text_column=name))

    def _change(self, change: Callable[[Documents], Any], **others: Any) -> None:
        self.session.edit(
            lambda library, _: replace(
                library, documents=tuple(change(library.documents)), **others
            )
        )

    def _set(self, key: str, question: str) -> None:
        names, present = self._names(), getattr(self._selected()[0], key, "")
        if (value := dialogs.ask_text(self, f"Set {key}", question, present)) is not None:
            changes: dict[str, Any] = {key: value.strip()}
            self._change(
                lambda all_: (replace(d, **changes) if d.name in names else d for d in all_)
            )

    def _remove(self) -> None:
        if names := self._names():
            skipped = tuple(file for file in self.session.wanted.skipped if file.name not in names)
            self._change(lambda all_: (d for d in all_ if d.name not in names), skipped=skipped)

    def _remove_duplicates(self) -> None:
        copies = grouping.duplicates(self.session.wanted.documents)
        self._change(lambda all_: (d for d in all_ if d.name not in copies))

    def _group_by_pattern(self) -> None:
        question = "How the files are named. Author or Group gives the group, Title the work:"
        if pattern := dialogs.ask_text(self, "Group by file name", question, "Author_Title.txt"):
            self._change(lambda all_: grouping.by_pattern(all_, pattern))

    def _read_as_plain(self, plain: bool) -> None:
        names = self._names()
        self.session.edit(lambda library, progress: read_as_plain(library, names, plain, progress))

    def _reread(self) -> None:
        question = "The encoding, such as utf-8, windows-1252, koi8-r or gb18030:"
        if encoding := dialogs.ask_text(self, "Read again", question, "utf-8"):
            names = self._names()
            self.session.edit(
                lambda library, progress: read_again(library, names, encoding.strip(), progress)
            )


def _menu_button(text: str, tip: str, fill: Callable[[QMenu], None]) -> QPushButton:
    widget = described(QPushButton(text), text, tip)
    widget.setMenu(fill_on_show(QMenu(widget), fill))
    return widget
