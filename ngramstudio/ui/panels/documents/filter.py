"""Choosing documents by their fields, with the size of each choice in view."""

from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QLayout, QListWidget, QTreeWidget, QTreeWidgetItem, QWidget

from ngramstudio.analysis.metadata import ValueSize, apart_from, size_of, value_table
from ngramstudio.api.metadata import typed_fields
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.corpus import Stream
from ngramstudio.counts import DocumentFilter
from ngramstudio.project import Work
from ngramstudio.project.metadata import with_spelling
from ngramstudio.reading.metadata import GROUP, Condition, Field, FieldConventions, fields_of
from ngramstudio.reading.metadata.conditions import Operator, described, meeting
from ngramstudio.ui import theme
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.documents.metadata import ready_fields
from ngramstudio.ui.widgets import basics
from ngramstudio.ui.widgets.basics import Label, button, clear, column, link, row, show_text

_LISTED = 300  # values; the others are found by typing
_ENDS: dict[Operator, str] = {">=": "From", "<=": "To"}
_RANGE_TIP = "Both ends are included. A date may be a year, a month or a day: 1900-03-14."


class _Counted(NamedTuple):
    field: Field
    values: Table[ValueSize]  # among the documents that meet the conditions on other fields
    size: str  # of what meets them all


class FilterPanel(Panel):
    title = "Filter"
    purpose = "The documents that every panel follows. Tick values, or give a range."

    def build(self) -> QLayout:
        self._name = ""  # of the field whose values are listed
        self._fields = basics.described(QListWidget(), "Fields", "Conditions on several all hold")
        self._fields.setFixedWidth(22 * self.fontMetrics().horizontalAdvance("0"))
        self._fields.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._fields.currentRowChanged.connect(self._turn_to)
        self._find = basics.field("Find a value", lambda _: self.refresh(), "Find a value")
        self._ends = {
            operator: basics.field(name, lambda _: self._problem.hide(), tip=_RANGE_TIP)
            for operator, name in _ENDS.items()
        }
        for operator, end in self._ends.items():
            end.editingFinished.connect(partial(self._set_end, operator))
        self._range = QWidget()
        self._range.setLayout(row("From", self._ends[">="], "to", self._ends["<="]))
        self._values = basics.described(QTreeWidget(), "Values")
        self._values.setRootIsDecorated(False)
        self._values.setHeaderLabels(["Value", "Documents", "Words"])
        header = self._values.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(header.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, header.ResizeMode.Stretch)
        self._values.itemClicked.connect(self._toggle)
        space = QShortcut(Qt.Key.Key_Space, self._values)
        space.setContext(Qt.ShortcutContext.WidgetShortcut)
        space.activated.connect(lambda: self._toggle(self._values.currentItem()))
        self._note = Label(name="Field note", wrap=True)
        self._problem = Label(name="Filter problem", wrap=True)
        self._problem.hide()
        self._answers = column(spacing=0)
        self._size = Label(name="Filter size", shrink=True)
        self._conditions = Label(name="Filter conditions", muted=True, shrink=True)
        self._clear_field = link("Clear this field", lambda: self._keep())
        self._clear = button("Clear all", lambda: self.session.change(Work, where=()))
        top = row(self._size, self._clear_field, self._clear)
        top.setStretchFactor(self._size, 1)
        self.header.addLayout(column(top, self._conditions))
        notes = self._problem, self._note, self._answers
        return row(self._fields, column(self._range, self._find, *notes, self._values))

    def follow(self) -> None:
        where = self.session.work.where
        self._conditions.setText(described(where) or "Tick values or give a range, in any fields.")
        self._clear.setEnabled(bool(where))

    def request(self) -> Query:
        session = self.session
        if not (names := self._names()):
            typed_fields(session)
            raise InputError("These texts have no fields. Choose Documents › Add › Metadata sheet.")
        tested = (name for name in names if any(c.tests(name) for c in session.work.where))
        self._name = self._name if self._name in names else next(tested, names[0])
        stream = session.corpus.stream()
        return ask(_counted, stream, self._name, session.work.filter, self._find.text().strip())

    def display(self, result: _Counted) -> None:
        field, own = result.field, self._own()
        self._size.setText(result.size)
        self._list_fields()
        self._clear_field.setVisible(bool(own))
        self._range.setVisible(field.kind != "text")
        self._find.setVisible(field.kind == "text" or len(field.labels) > _LISTED)
        typed = np.flatnonzero(np.isfinite(field.spans[:, 0]) & (not field.doubt))
        for (operator, end), place in zip(self._ends.items(), (0, -1), strict=True):
            end.setPlaceholderText(field.labels[typed[place]] if len(typed) else "")
            if not end.isModified():
                show_text(end, next((c.value for c in own if c.operator == operator), ""))
        self._show_note(field, len(result.values))
        self._list_values(result.values, own)

    def _names(self) -> list[str]:
        return [name for name in ready_fields(self.session).names if name != GROUP]

    def _own(self) -> list[Condition]:
        return [condition for condition in self.session.work.where if condition.tests(self._name)]

    def _list_fields(self) -> None:
        fields, names, where = ready_fields(self.session), self._names(), self.session.work.where
        self._fields.blockSignals(True)
        if self._fields.count() != len(names):
            self._fields.clear()
            self._fields.addItems(names)
        for place, name in enumerate(names):
            item, font = self._fields.item(place), self.font()
            font.setBold(any(condition.tests(name) for condition in where))
            item.setFont(font)
            item.setText(f"⚠ {name}" if fields[name].note else name)
            item.setToolTip(basics.tooltip(f"{name}: {fields[name].kind}"))
        self._fields.setCurrentRow(names.index(self._name) if self._name in names else -1)
        self._fields.blockSignals(False)

    def _show_note(self, field: Field, values: int) -> None:
        doubt = field.doubt
        note = (
            f"“{doubt.example}” can be read in several ways. Which is it?" if doubt else field.note
        )
        if values > _LISTED:
            note = f"{note} The first {_LISTED} of {values:,} values are listed.".strip()
        self._note.setText(note)
        self._note.setVisible(bool(note))
        clear(self._answers)
        for spelling, meant in doubt.answers.items() if doubt else ():
            first = spelling.years_from
            text = f"{meant} (years {first} to {first + 99})" if first else meant
            self._answers.addLayout(row(link(text, partial(self._settle_doubt, spelling)), None))

    def _list_values(self, values: Table[ValueSize], own: list[Condition]) -> None:
        """The rows stay where they are, so that ticking one does not scroll the list."""
        ticked = {c.value.casefold() for c in own if c.operator == "="}
        tree, rows = self._values, list(values.top(_LISTED))
        if tree.topLevelItemCount() != len(rows):
            tree.clear()
            tree.addTopLevelItems([QTreeWidgetItem() for _ in rows])
        for place, each in enumerate(rows):
            item = tree.topLevelItem(place)
            assert item
            item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)  # a click ticks
            item.setData(0, Qt.ItemDataRole.UserRole, each.value)
            on = each.value.casefold() in ticked
            item.setCheckState(0, Qt.CheckState.Checked if on else Qt.CheckState.Unchecked)
            for k, text in enumerate([each.value or "(none)", *(f"{n:,}" for n in each[1:])]):
                item.setText(k, text[:200])
                side = Qt.AlignmentFlag.AlignRight if k else Qt.AlignmentFlag.AlignLeft
                item.setTextAlignment(k, side | Qt.AlignmentFlag.AlignVCenter)
                item.setForeground(k, theme.ink() if each.documents else theme.muted())

    def _turn_to(self, place: int) -> None:
        if 0 <= place < len(names := self._names()):
            self._name = names[place]
            self._problem.hide()
            for line in self._find, *self._ends.values():
                line.clear()
                line.setModified(False)
            self._values.scrollToTop()
            self.refresh()

    def _keep(self, *conditions: Condition) -> None:
        """These become the conditions on the field in view."""
        others = apart_from(self.session.work.filter, self._name).where
        self.session.change(Work, where=(*others, *conditions))

    def _toggle(self, item: QTreeWidgetItem | None) -> None:
        if not item or self.result is None or self.result.field.name != self._name:
            return
        value, own = item.data(0, Qt.ItemDataRole.UserRole), self._own()
        kept = [c for c in own if (c.operator, c.value.casefold()) != ("=", value.casefold())]
        self._keep(*kept, *([Condition(self._name, "=", value)] if kept == own else []))

    def _set_end(self, operator: Operator) -> None:
        end = self._ends[operator]
        value = end.text().strip()
        wanted = [Condition(self._name, operator, value)] if value else []
        own = self._own()
        if [c.value for c in own if c.operator == operator] == [c.value for c in wanted]:
            return
        try:
            meeting(wanted, ready_fields(self.session))
        except InputError as error:
            self._problem.setText(f"⚠ {error}")
            self._problem.show()
            return
        end.setModified(False)
        kept = [c for c in own if c.operator[0] != operator[0]]
        self._keep(*sorted([*kept, *wanted], key=lambda c: c.operator[0] == "<"))

    def _settle_doubt(self, spelling: FieldConventions) -> None:
        self.session.edit(lambda library, _: with_spelling(library, spelling))


def _counted(
    stream: Stream, name: str, chosen: DocumentFilter, containing: str, progress: Progress
) -> _Counted:
    fields = fields_of(stream.tokens)
    values = value_table(stream, name, apart_from(chosen, name), containing)
    return _Counted(fields[name], values, size_of(stream, chosen.mask(fields)))
