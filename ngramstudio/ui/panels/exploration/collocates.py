"""The words that keep company with what is searched for."""

from dataclasses import replace
from typing import Any, Literal

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.exploration.collocates import WIDEST, Collocate, arithmetic
from ngramstudio.analysis.search import Near, Scope, Search
from ngramstudio.api.exploration.searches import collocate_table, own_search
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.project.settings.exploration import CollocateSettings
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.exploration.controls import ListControls
from ngramstudio.ui.widgets.basics import MOST, Label, column, row

_SIDES: dict[str, Literal["left", "right"]] = {"left": "left", "right": "right"}


class CollocatesPanel(Panel):
    title = "Collocates"
    purpose = "Words found near the search more often than chance would have it. Click for lines."

    def build(self) -> QLayout:
        controls = self._controls = ListControls(self, CollocateSettings)
        sides = []
        for side in "left", "right":
            tip = (
                f"How many words to the {side} are in the window. It stops where the sentence does."
            )
            sides.append(controls.form.number(side, f"Words to the {side}", 0, WIDEST, tip))
            sides[-1].setSuffix(f" {side}")
        button, sheet = controls.options(self._options)
        self.header.addLayout(row("Window", *sides, None, button, spacing=4))
        self.header.addWidget(sheet)
        self._summary = Label(name="Collocate summary", muted=True, wrap=True)
        self._table = controls.form.table("sorting", "Collocate table", narrow=True)
        self._table.picked.connect(self._pick)
        return column(self._table, self._summary)

    def follow(self) -> None:
        self._controls.follow()
        self._table.show_all_columns(self._controls.form.values.all_columns)

    def request(self) -> Query:
        search = own_search(self.session, "Search for a word to see the company it keeps.")
        return collocate_table(self.session, search.widened())

    def display(self, result: Table[Collocate]) -> None:
        self._table.show_table(result)
        self._summary.setText(result.caption)

    def _options(self) -> list[tuple[str, Any]]:
        controls, tip = self._controls, "List only words seen this often in the window"
        least = controls.form.number("least", "Collocates: least count", 1, MOST, tip)
        spread = controls.least_range("List only words seen in the window in this many documents")
        return [
            ("Least count", row(least, "range", spread, None)),
            ("Stop list", controls.stop_words(rules=False)),
            ("", controls.all_columns("left, right, range, expected")),
        ]

    def _pick(self, picked: Collocate) -> None:
        search, key = self.session.selection.search, self._table.current_column.key
        if not (search and self.settled):  # the row belongs to an earlier search
            return
        self._summary.setText(arithmetic(picked, self.result))
        if key == "total":
            lines = Search((picked.word,), scope=_word_scope(search))
            self.session.select_ngram(lines.words, lines=lines)
        else:
            window = self._controls.form.values
            near = Near(picked.word, window.left, window.right, _SIDES.get(key, ""))
            self.session.select(lines=replace(search.widened(), near=near))


def _word_scope(search: Search) -> Scope:
    """A path's or a trigger's lines belong to their own words."""
    return Scope() if search.scope.kind in ("path", "trigger") else search.scope
