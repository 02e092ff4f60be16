"""How many lines have each label, in all or by a field."""

from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from ngramstudio.analysis.coding.codes import LineFilter
from ngramstudio.analysis.coding.counts import LabelCount, LabelsByValue
from ngramstudio.api.coding import counted_labels
from ngramstudio.base.errors import InputError
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.project.settings.coding import CodingSettings, CodingView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.documents.metadata import ready_fields
from ngramstudio.ui.widgets.basics import Choice, Label, column, row


class LabelsPanel(Panel):
    title = "Labels"
    purpose = "How many of the search's lines have each label. Click a count for those lines."

    def build(self) -> QLayout:
        tip = "A field to cross-tabulate the labels against"
        self._by = Choice("Count labels by", self._choose_field, tip=tip)
        tip = "The width of a bin, or day, month, quarter, year, decade or century"
        self._bin = self.form(CodingView).line("bin", "Bins of the field", "bins: 10, decade", tip)
        self._bin.setMaximumWidth(20 * self.fontMetrics().horizontalAdvance("0"))
        self._controls = QWidget()
        self._controls.setLayout(row("Count", self._by, self._bin, None))
        self.header.addWidget(self._controls)
        self._table = self.sortable_table("Label table")
        self._table.picked.connect(self._show_lines)
        self._summary = Label(name="Label summary", muted=True, wrap=True)
        return column(self._table, self._summary)

    def follow(self) -> None:
        fields, by = ready_fields(self.session), self._field
        self._controls.setVisible(bool(fields.names and self.session[CodingSettings].places))
        self._by.offer({"": "in all"} | {name: f"by {name}" for name in fields.names})
        self._by.show_value(by)
        self._bin.setVisible(bool(by) and fields[by].kind != "text")

    def request(self) -> Query:
        if not self.session[CodingSettings].places:
            _ = self.session.corpus
            raise InputError("Press Code in the Concordance, and give some lines a label.")
        return counted_labels(self.session, self._field, self.session[CodingView].bin)

    def display(self, result: Table[Any]) -> None:
        self._table.show_table(result)
        self._summary.setText(result.caption)

    @property
    def _field(self) -> str:
        """Nothing, if the chosen one has gone."""
        fields, by = ready_fields(self.session), self.session[CodingView].by
        return fields[by].name if by in fields else ""

    def _choose_field(self, name: str) -> None:
        self.session.change(CodingView, by=name, bin="")

    def _show_lines(self, picked: LabelCount | LabelsByValue) -> None:
        if isinstance(picked, LabelCount):
            wanted = LineFilter(label=picked.label)
        else:
            label = self._table.current_column.member or ""
            value = self._field, self.session[CodingView].bin, picked.value
            wanted = LineFilter("" if label else "labelled", label, value)
        self.session.change(CodingView, active=True, lines=wanted)
