"""The words that keep company with what is searched for."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.exploration.collocates import WIDEST, Collocate, Collocates, Window
from ngramstudio.analysis.exploration.frequency import StopList
from ngramstudio.analysis.search import Matches, Near, Scope, Search
from ngramstudio.api import exploration
from ngramstudio.api.lines import matches
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.project.settings.exploration import (
    CollocateSettings,
)
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.exploration.cells import decimals
from ngramstudio.ui.panels.exploration.controls import Controls, needed_search
from ngramstudio.ui.panels.exploration.fitted import FittedTable
from ngramstudio.ui.widgets.basics import MOST, Label, column, row
from ngramstudio.ui.widgets.table import Column, Pages, text_column

_COLUMNS = (  # in the order of Collocate's fields
    text_column("Collocate", width=11),
    Column("Count", "O: how often it stands in the window. Click for those lines.", width=6),
    Column(
        "LL",
        "Log-likelihood: how sure the attraction is; negative for repulsion",
        width=7,
        format=decimals(1),
    ),
    Column(
        "logDice",
        "How typical the pair is, whatever the corpus's size",
        width=7,
        format=decimals(2),
    ),
    Column(
        "MI",
        "Mutual information: how exclusive the pair is; it favours rare words",
        width=5,
        format=decimals(2),
    ),
    Column("t", "t-score: it favours frequent words", width=5, format=decimals(2)),
    Column("Left", "How often it stands before the match. Click for those lines.", width=6),
    Column("Right", "How often it stands after the match. Click for those lines.", width=6),
    Column("Range", "In how many documents it stands in the window", width=6),
    Column("Expected", "E: the count that chance would give", width=9),
    Column("In all", "Its count in the whole text. Click to search for it instead.", width=7),
)
_BY_STRENGTH = Collocate._fields.index("log_likelihood"), True


_SIDES: dict[str, Literal["left", "right"]] = {"left": "left", "right": "right"}


class _View(NamedTuple):
    window: Window
    least: int
    least_range: int
    stop_list: StopList
    sorting: tuple[int, bool]


class _Listing(NamedTuple):
    table: Collocates
    rows: Pages
    summary: str
    search: Search
    window: Window


class CollocatesPanel(Panel):
    title = "Collocates"
    purpose = "Words found near the search more often than chance would have it. Click for lines."

    def build(self) -> QLayout:
        controls = self._controls = Controls(self, CollocateSettings)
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
        self._table = FittedTable("Collocate table", _COLUMNS)
        self._table.picked.connect(self._pick)
        self._table.sorted.connect(self.refresh)
        return column(self._table, self._summary)

    def follow(self) -> None:
        self._controls.follow()
        self._table.show_all_columns(self._controls.form.values.all_columns)

    def request(self) -> Query:
        controls, sorting = self._controls, self._table.sorting or _BY_STRENGTH
        search = needed_search(self.session, "Search for a word to see the company it keeps.")
        window = Window(controls.form.values.left, controls.form.values.right)
        view = _View(
            window,
            controls.form.values.least,
            controls.form.values.least_range,
            exploration.stop_list(self.session),
            sorting,
        )
        search = search.widened()
        return ask(_listing, matches(self.session, search), search, view)

    def display(self, result: _Listing) -> None:
        self._table.show_rows(result.rows)
        self._summary.setText(result.summary)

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
        shown, field = self.result, Collocate._fields[self._table.currentIndex().column()]
        self._summary.setText(shown.table.working(picked))
        if field == "total":
            lines = Search((picked.word,), scope=_word_scope(shown.search))
            return self.session.select_ngram(lines.words, lines=lines)
        near = Near(picked.word, shown.window.left, shown.window.right, _SIDES.get(field, ""))
        return self.session.select(lines=replace(shown.search, near=near))


def _word_scope(search: Search) -> Scope:
    """A path's or a trigger's lines belong to their own words."""
    return Scope() if search.scope.kind in ("path", "trigger") else search.scope


def _listing(lines: Query[Matches], search: Search, view: _View, progress: Progress) -> _Listing:
    found, (by, descending) = lines(progress), view.sorting
    table = Collocates.of(found.lines, view.window, view.least, progress)
    table = table[table.range >= view.least_range].without(view.stop_list)
    if view.sorting != _BY_STRENGTH:
        table = table.sorted_by(Collocate._fields[by], descending)
    count = plural(len(found.lines), "match", "matches")
    summary = f"{plural(len(table), 'word')} near {count} of {found.description}"
    rows = Pages(len(table), lambda part: table[part].rows())
    return _Listing(table, rows, summary, search, view.window)
