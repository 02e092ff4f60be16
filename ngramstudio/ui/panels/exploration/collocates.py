"""The words that keep company with what is searched for."""

from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.exploration.collocates import WIDEST, Collocate, Collocates, Window
from ngramstudio.analysis.exploration.frequency import StopList
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.counts import Counts
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.exploration.cells import decimals
from ngramstudio.ui.panels.exploration.controls import MOST, Controls
from ngramstudio.ui.panels.exploration.fitted import FittedTable
from ngramstudio.ui.panels.exploration.search import Near, Search, find, needed_search
from ngramstudio.ui.results import Query, ask
from ngramstudio.ui.widgets.basics import Label, column, row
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
        controls = self._controls = Controls(self.session, "Collocates")
        sides = []
        for side in "left", "right":
            tip = (
                f"How many words to the {side} are in the window. It stops where the sentence does."
            )
            sides.append(controls.number(side, f"Words to the {side}", 5, 0, WIDEST, tip))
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
        self._table.show_all_columns(self._controls["all_columns"])

    def request(self) -> Query:
        controls, sorting = self._controls, self._table.sorting or _BY_STRENGTH
        counts, search = needed_search(
            self.session, "Search for a word to see the company it keeps."
        )
        window = Window(controls["left"], controls["right"])
        view = _View(window, controls["least"], controls["range"], controls.stop_list, sorting)
        return ask(_listing, counts, search.widened(), view)

    def display(self, result: _Listing) -> None:
        self._table.show_rows(result.rows)
        self._summary.setText(result.summary)

    def _options(self) -> list[tuple[str, Any]]:
        controls, tip = self._controls, "List only words seen this often in the window"
        least = controls.number("least", "Collocates: least count", 1, 1, MOST, tip)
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
            lines = Search((picked.word,), counts=shown.search.counts, source=shown.search.source)
            return self.session.select_ngram(lines.words, lines=lines)
        near = Near(picked.word, shown.window, field if field in ("left", "right") else "")
        return self.session.select(lines=replace(shown.search, near=near))


def _listing(counts: Counts, search: Search, view: _View, progress: Progress) -> _Listing:
    found, (by, descending) = find(counts, search, progress), view.sorting
    table = Collocates.of(found.lines, view.window, view.least, progress)
    table = table[table.range >= view.least_range].without(view.stop_list)
    if view.sorting != _BY_STRENGTH:
        table = table.sorted_by(Collocate._fields[by], descending)
    matches = plural(len(found.lines), "match", "matches")
    summary = f"{plural(len(table), 'word')} near {matches} of {found.description}"
    rows = Pages(len(table), lambda part: table[part].rows())
    return _Listing(table, rows, summary, search, view.window)
