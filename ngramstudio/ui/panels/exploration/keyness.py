"""The words and n-grams that set one part of the corpus apart from a reference."""

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.exploration.frequency import StopList
from ngramstudio.analysis.exploration.keyness import Keyness, Keyword
from ngramstudio.analysis.search import Scope, Search, group_name
from ngramstudio.api import exploration
from ngramstudio.base.arrays import largest
from ngramstudio.base.formatting import number, plural
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.counts import MAX_ORDER
from ngramstudio.project import Library
from ngramstudio.project.settings.exploration import (
    KeynessSettings,
)
from ngramstudio.ui import theme
from ngramstudio.ui.opening import Opener
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.exploration.cells import decimals, rate
from ngramstudio.ui.panels.exploration.controls import Controls, TableOrPlot
from ngramstudio.ui.panels.exploration.fitted import FittedTable
from ngramstudio.ui.panels.exploration.labelled_plot import LabelledPlot
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import MOST, Choice, Label, row
from ngramstudio.ui.widgets.table import Column, Pages, Row, text_column

Groups = tuple[str, ...]
_LOADED, _FILES, _FOLDER = "loaded", "files", "folder"  # the references that are not groups
_LEVELS = {1.0: "any p", **{p: f"p < {p}" for p in (0.05, 0.01, 0.001, 0.0001)}}
_PLOTTED = 800
_COLUMNS = (  # in the order of Keyword's fields, after the n-gram
    Column("Target", "Its count in the target. Click for those lines.", width=6),
    Column("Reference", "Its count in the reference. Click for those lines.", width=9),
    Column(
        "LL",
        "Log-likelihood: how sure the difference is; negative if it is commoner in the reference",
        width=7,
        format=decimals(1),
    ),
    Column(
        "Log ratio",
        "How large the difference is: each point doubles it",
        width=8,
        format=decimals(2),
    ),
    Column("Target per million", width=16, format=rate),
    Column("Reference per million", width=19, format=rate),
    Column("Range", "How many documents it occurs in, on the side where it is commoner", width=6),
    Column("p", "The chance of so large a difference if there were none", width=9),
)
_BY_STRENGTH = Keyword._fields.index("log_likelihood"), True


class _View(NamedTuple):
    names: tuple[str, str]
    p: float
    corrected: bool
    least_range: int
    stop_list: StopList
    sorting: tuple[int, bool]


class _Listing(NamedTuple):
    table: Keyness
    rows: Pages
    strongest: list[Keyword]
    names: tuple[str, str]


class KeynessPanel(Panel):
    title = "Keyness"
    purpose = "What one group says more, or less, than another group or a reference corpus."

    def build(self) -> QLayout:
        controls = self._controls = Controls(self, KeynessSettings)
        self._target = Choice("Target", self._choose_target, tip="The text to describe")
        self._reference = Choice("Reference", self._choose_reference, tip="What to compare it with")
        order = controls.form.number(
            "order", "Keyness order", 1, MAX_ORDER, "Words in each keyword"
        )
        order.setPrefix("n = ")
        button, sheet = controls.options(self._options)
        top = row(self._target, "vs", self._reference, order, button, spacing=4)
        for side in self._target, self._reference:
            top.setStretchFactor(side, 1)
        self.header.addLayout(top)
        self.header.addWidget(sheet)
        self._summary = Label(name="Keyness summary", muted=True, wrap=True)
        self._table = FittedTable("Keyword table")
        self._plot = LabelledPlot("Keyness plot")
        self._table.picked.connect(self._pick_cell)
        self._table.sorted.connect(self.refresh)
        self._plot.picked.connect(self._pick)
        self._views = TableOrPlot("keywords", self._table, self._plot, self._draw)
        return self._views.above(self._summary)

    def follow(self) -> None:
        self._controls.follow()
        self._table.show_all_columns(self._controls.form.values.all_columns)
        session, settings = self.session, self._controls.form.values
        groups = session.library.groups if len(session.library.groups) > 1 else []
        target, reference = exploration.keyness_sides(session)
        outside = isinstance(reference, Library)
        targets = _named([session.work.groups, target])
        if outside or not groups:
            targets[()] = "Whole corpus"
        self._target.offer(targets | _named((group,) for group in groups))
        self._target.show_value(target)
        references: dict[Any, str] = {(): "the rest" if groups else "Choose…"}
        references |= _named((group,) for group in groups if group not in target)
        if isinstance(reference, tuple):
            references |= _named([reference])
        if settings.reference:
            references[_LOADED] = settings.reference.title
        self._reference.offer(references | {_FILES: "Other files…", _FOLDER: "Another folder…"})
        self._reference.show_value(_LOADED if outside else reference)

    def request(self) -> Query:
        session, settings = self.session, self._controls.form.values
        names = exploration.keyness_sides(session).names
        filters = settings.p, settings.bonferroni, settings.least_range
        sorting = self._table.sorting or _BY_STRENGTH
        view = _View(names, *filters, exploration.stop_list(session), sorting)
        return ask(_listing, exploration.compared(session), view)

    def display(self, result: _Listing) -> None:
        first = text_column("Keyword", width=min(5 + 6 * result.table.order, 40))
        self._table.show_rows(result.rows, (first, *_COLUMNS))
        (ours, theirs), count = result.table.sizes, plural(len(result.table), "n-gram")
        self._summary.setText(f"{count}; {plural(ours, 'token')} against {theirs:,}")
        self._views.redraw()

    def _draw(self) -> None:
        plot, rows = self._plot, self.result.strongest
        plot.reset("Log ratio", "Log-likelihood", log_y=True)
        plot.marker(0)
        for side, name in enumerate(self.result.names):
            self._draw_side([row for row in rows if _side(row) == side], side, name)
        plot.label([(row.log_ratio, abs(row.log_likelihood), " ".join(row.ngram)) for row in rows])

    def _draw_side(self, rows: list[Keyword], side: int, name: str) -> None:
        def tip(k: int) -> str:
            ngram, target, reference, strength, *_ = rows[k]
            return f"{' '.join(ngram)}\n{target:,} against {reference:,}\nLL {number(strength)}"

        x, y = [row.log_ratio for row in rows], [abs(row.log_likelihood) for row in rows]
        self._plot.points(
            x, y, theme.faded(theme.series(side), 0.55), name, tip=tip, keys=rows, size=5
        )

    def _options(self) -> list[tuple[str, Any]]:
        controls, tip = self._controls, "List only n-grams seen this often on one side or the other"
        least = controls.form.number("least", "Keyness: least count", 1, MOST, tip)
        spread = controls.least_range("List only n-grams found in this many documents")
        level = controls.form.choice(
            "p", "Significance", _LEVELS, "List only differences this sure"
        )
        corrected = controls.form.check(
            "bonferroni", "Bonferroni", "Divide p by the number compared"
        )
        return [
            ("Least count", row(least, "range", spread, None)),
            ("Significance", row(level, corrected, None)),
            ("Stop list", controls.stop_words()),
            ("", controls.all_columns("rates, range and p")),
        ]

    def _choose_target(self, groups: Groups) -> None:
        self.session.change(KeynessSettings, target=groups)

    def _choose_reference(self, choice: Groups | str) -> None:
        change = partial(self.session.change, KeynessSettings)
        if choice == _LOADED:
            change(use_reference=True)
        elif isinstance(choice, tuple):
            change(against=choice, use_reference=False)
        else:
            if choice == _FILES:
                paths = dialogs.files_to_open(self, "Reference corpus")
            else:
                paths = dialogs.folder_to_open(self)
            opener = Opener(self, self.session)
            opener.read_for(paths, lambda texts: change(reference=texts, use_reference=True))
            self.refresh()  # puts the list back

    def _pick_cell(self, row: Row) -> None:
        side = Keyword._fields[self._table.currentIndex().column()].split("_")[0]
        self._pick(row[-1], {"target": 0, "reference": 1}.get(side))

    def _pick(self, keyword: Keyword, side: int | None = None) -> None:
        shown, side = self.result, _side(keyword) if side is None else side
        self._summary.setText(shown.table.working(keyword))
        lines = Search(keyword.ngram, scope=Scope("keyness", (side,)))
        self.session.select_ngram(keyword.ngram, lines=lines)


def _named(choices: Iterable[Groups]) -> dict[Groups, str]:
    return {groups: " + ".join(map(group_name, groups)) for groups in choices if groups}


def _side(keyword: Keyword) -> int:
    return int(keyword.log_likelihood < 0)


def _listing(table: Keyness, view: _View, progress: Progress) -> _Listing:
    table = table.significant(view.p, view.corrected).widespread(view.least_range)
    table, (by, descending) = table.without(view.stop_list), view.sorting
    strongest = table[largest(np.abs(table.column("log_likelihood")), _PLOTTED)].rows()
    progress.check()
    if view.sorting != _BY_STRENGTH:
        table = table.sorted_by(Keyword._fields[by], descending)

    def fetch(part: slice) -> list[Row]:
        return [(" ".join(row.ngram), *row[1:], row) for row in table[part].rows()]

    return _Listing(table, Pages(len(table), fetch), strongest, view.names)
