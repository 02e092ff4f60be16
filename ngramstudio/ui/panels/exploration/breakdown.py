"""What the search, or one of its slots, matched."""

from dataclasses import replace

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.exploration.breakdown import WHOLE, Filler
from ngramstudio.analysis.search import Filling
from ngramstudio.api.exploration.breakdown import filler_table
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.project.settings.exploration import BreakdownSettings
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.shell.layer_chooser import layer_choices
from ngramstudio.ui.widgets.basics import Label, column, row

_LONGEST = 24  # characters of a slot, as it is offered


class BreakdownPanel(Panel):
    title = "Breakdown"
    purpose = "What the search matched, or one of its slots, with how often. Click for lines."

    def build(self) -> QLayout:
        form = self.form(BreakdownSettings)
        self._slot = form.choice("slot", "Slot", {WHOLE: "Whole match"}, "Which part to list")
        self._layer = form.choice("layer", "Break down by", {}, "The layer to list")
        self._summary = Label(name="Breakdown summary", muted=True, wrap=True)
        self._table = form.table("sorting", "Breakdown table")
        self._table.picked.connect(self._pick)
        self.header.addLayout(row(self._slot, self._layer, None, spacing=4))
        return column(self._table, self._summary)

    def follow(self) -> None:
        self._layer.offer(layer_choices(self.session.library))
        self._layer.show_value(self.session[BreakdownSettings].layer)
        self._layer.setVisible(self._layer.count() > 1)

    def request(self) -> Query:
        return filler_table(self.session)

    def display(self, result: Table[Filler]) -> None:
        names = result.facts["slots"] if len(result.facts["slots"]) > 1 else ()
        slots = {number: f"{number}: {name[:_LONGEST]}" for number, name in enumerate(names, 1)}
        self._slot.offer({WHOLE: "Whole match", **slots})
        self._slot.show_value(result.facts["slot"] if slots else WHOLE)
        self._table.show_table(result)
        self._summary.setText(result.caption)

    def _pick(self, picked: Filler) -> None:
        search = self.session.selection.search
        if search and self.settled:  # or else the row belongs to an earlier search
            filling = Filling(picked.words, self.result.facts["slot"], self.result.facts["layer"])
            self.session.select(lines=replace(search.widened(), filling=filling))
