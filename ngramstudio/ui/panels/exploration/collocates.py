"""The words that keep company with what is searched for."""

from dataclasses import replace
from typing import Literal

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.exploration.collocates import WIDEST, Collocate, arithmetic
from ngramstudio.api.exploration.searches import collocate_table, near
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.project.settings.exploration import CollocateSettings
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.exploration.controls import OptionSheet
from ngramstudio.ui.widgets.basics import Label, column, row

_SIDES: dict[str, Literal["left", "right"]] = {"left": "left", "right": "right"}


class CollocatesPanel(Panel):
    title = "Collocates"
    purpose = "Words found near the search more often than chance would have it. Click for lines."

    def build(self) -> QLayout:
        form = self.form(CollocateSettings)
        tip = "How many words to the {} are in the window. It stops where the sentence does."
        sides = []
        for side in _SIDES:
            sides.append(form.number(side, f"Words to the {side}", 0, WIDEST, tip.format(side)))
            sides[-1].setSuffix(f" {side}")
        self._summary = Label(name="Collocate summary", muted=True, wrap=True)
        self._table = form.table("sorting", "Collocate table", narrow=True)
        self._table.picked.connect(self._pick)
        options = self._options = OptionSheet(self, CollocateSettings)
        options.add_least(
            "List only words seen this often in the window",
            "List only words seen in the window in this many documents",
        )
        options.add_stop_list(rules=False)
        options.add_all_columns(self._table, "left, right, range, expected")
        self.header.addLayout(row("Window", *sides, None, options.button, spacing=4))
        self.header.addWidget(options)
        return column(self._table, self._summary)

    def follow(self) -> None:
        self._options.follow()

    def request(self) -> Query:
        return collocate_table(self.session)

    def display(self, result: Table[Collocate]) -> None:
        self._table.show_table(result)
        self._summary.setText(result.caption)

    def _pick(self, picked: Collocate) -> None:
        search, key = self.session.selection.search, self._table.current_column.key
        if not (search and self.settled):  # the row belongs to an earlier search
            return
        self._summary.setText(arithmetic(picked, self.result))
        if key == "total":
            self.session.select_ngram([picked.word], lines=search.for_word(picked.word))
        else:
            word = replace(near(self.session, picked.word), side=_SIDES.get(key, ""))
            self.session.select(lines=replace(search.widened(), near=word))
