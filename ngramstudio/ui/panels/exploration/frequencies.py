"""The table of n-grams, with their dispersion and their rate in each group."""

from typing import Any, NamedTuple

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.exploration.dispersion import MILLION, Spread
from ngramstudio.analysis.exploration.frequency import StopList, word_count
from ngramstudio.analysis.search import Search, group_name
from ngramstudio.api import exploration
from ngramstudio.base.arrays import Floats
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.counts import MAX_ORDER, Counts
from ngramstudio.project.settings.exploration import NgramSettings
from ngramstudio.ui.panels.exploration.cells import decimals, rate
from ngramstudio.ui.panels.exploration.controls import Controls
from ngramstudio.ui.panels.exploration.fitted import FittedTable
from ngramstudio.ui.panels.exploration.ngrams import NgramPanel, View
from ngramstudio.ui.widgets.table import Column, Pages, Row, text_column

_NGRAM, _RANGE, _DP, _FIRST_GROUP = 0, 2, 3, 4
_MOST_GROUPS = 200
_COUNT = Column("Count", "How often it occurs", width=7)
_RATE = Column("Per million", "Occurrences in a million words", width=10, format=rate)
_SPREAD = (
    Column("Range", "How many documents it occurs in", width=6),
    Column(
        "DP",
        "Deviation of proportions: 0 is spread evenly, near 1 is all in one small document",
        width=4,
        format=decimals(2),
    ),
)


class _Filters(NamedTuple):
    least_range: int
    stop_list: StopList
    fold: bool


class _Listing(NamedTuple):
    rows: Pages
    summary: str
    columns: tuple[Column, ...]
    groups: tuple[str, ...]


class FrequencyPanel(NgramPanel):
    purpose = "Every sequence of n words, how often and how widely it occurs. Click for its lines."
    markers_setting = "markers"
    table_class = FittedTable
    _table: FittedTable

    def build(self) -> QLayout:
        body, self._controls = super().build(), Controls(self, NgramSettings)
        button, sheet = self._controls.options(self._options)
        self._top_row.addWidget(button)
        self.header.addWidget(sheet)
        return body

    def follow(self) -> None:
        super().follow()
        self._controls.follow()
        self._table.show_all_columns(self._controls.form.values.all_columns)

    def request(self) -> Query:
        session, controls, view = self.session, self._controls, self._view()
        filters = _Filters(
            controls.form.values.least_range,
            exploration.stop_list(self.session),
            controls.form.values.fold,
        )
        counts, spread = session.counts(min(view.order + filters.fold, MAX_ORDER)), None
        if len(session.library.documents) > 1:
            spread = session.need(ask(Spread.of, counts, view.order))
        return ask(_listing, counts, view, filters, spread)

    def display(self, result: Any) -> None:
        self._table.show_rows(result.rows, result.columns)
        self._summary.setText(result.summary)

    def _options(self) -> list[tuple[str, Any]]:
        controls = self._controls
        fold = "Leave out n-grams that always have the same word before them, or the same after"
        return [
            ("Least range", controls.least_range("List only n-grams found in this many documents")),
            ("Stop list", controls.stop_words()),
            ("", controls.form.check("fold", "Fold those found only inside a longer one", fold)),
            ("", controls.all_columns("the rate in each group")),
        ]

    def _pick(self, row: Row) -> None:
        place, groups = (
            self._table.currentIndex().column() - _FIRST_GROUP,
            self.result and self.result.groups,
        )
        lines = Search(row[-1], group=groups[place]) if groups and place >= 0 else None
        self.session.select_ngram(row[-1], lines=lines)


def _listing(
    counts: Counts, view: View, filters: _Filters, spread: Spread | None, progress: Progress
) -> _Listing:
    table = view.filtered(counts, progress).without(filters.stop_list)
    table = table.folded() if filters.fold else table
    groups: tuple[str, ...] = ()
    if spread:
        table = table.where(spread.range >= filters.least_range)
        groups = spread.groups[:_MOST_GROUPS] if spread.groups[1:] else ()
    (by, descending), words = view.sorting, word_count(counts)
    values: Floats = table.occurrences
    if by == _NGRAM:
        values = table.alphabetical_ranks()
    elif spread and by in (_RANGE, _DP):
        values = (spread.range if by == _RANGE else spread.dp)[table.nodes]
    elif spread and 0 <= (group := by - _FIRST_GROUP) < len(groups):
        values = spread.per_million(table.nodes, slice(group, group + 1))[:, 0]
    table = table.sorted_by(values, descending)

    def fetch(rows: slice) -> list[Row]:
        page = table[rows]
        rates = page.occurrences[:, None] * (MILLION / words)
        more = spread.rows(page.nodes, len(groups)) if spread else rates.tolist()
        pairs = zip(page.rows(), more, strict=True)
        return [(" ".join(ngram), count, *extra, ngram) for (ngram, count), extra in pairs]

    first = text_column("N-gram", width=min(6 + 5 * view.order, 60))
    columns = first, _COUNT, *(_SPREAD if spread else [_RATE]), *map(_group_column, groups)
    return _Listing(Pages(len(table), fetch), plural(len(table), "row"), columns, groups)


def _group_column(group: str) -> Column:
    name = group_name(group)
    tip = f"Per million words of {name}. Click a figure for its lines."
    return Column(f"{name} /M", tip, width=min(len(name), 10) + 3, format=rate)
