"""The table of n-grams."""

from contextlib import suppress
from typing import NamedTuple

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.exploration.frequency import FrequencyTable
from ngramstudio.analysis.exploration.patterns import pattern_length, read_pattern
from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.counts import MAX_ORDER, Counts
from ngramstudio.counts.good_turing import simple_good_turing
from ngramstudio.models import Model
from ngramstudio.project.settings.exploration import NgramSettings
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import Label, Number, column, field, row, show_text
from ngramstudio.ui.widgets.table import Column, Pages, Row, Table, text_column

_ANY_COUNT = 2**31 - 1
_NGRAM, _COUNT, _PROBABILITY = 0, 1, 4
PATTERN_HELP = """as * as: any word in between
un*, *ness, s?ng: any letters, or one
is|was: either word
not *{0,3} but: a gap of up to 3 words
/colou?rs?/: a regular expression for one word"""
_COLUMNS = (
    text_column("N-gram"),
    Column("Count", "How often it occurs: r", width=7),
    Column("Share", "Relative frequency: its count over all n-grams of this order", width=8),
    Column("r*", "Good-Turing's expected count in as much new text", width=7),
    Column("P", "The model's probability of the last word after the others", width=8),
)


class NgramPanel(Panel):
    title = "N-grams"
    purpose = "Every sequence of n words with its count. Click one to explain its last word."
    markers_setting = "studio_markers"
    table_class = Table

    def build(self) -> QLayout:
        select = self.session.select
        self._order = Number(
            "Order", lambda n: select(order=n, band=None), 1, MAX_ORDER, "Words in each n-gram"
        )
        self._order.setPrefix("n = ")
        tip = f"{PATTERN_HELP}\nA pattern shorter than n may match anywhere in the n-gram."
        self._pattern = field("Pattern", self._filter, "Filter: in the *,  * of *,  un*", tip)
        self._least = Number("Least count", self._set_band, 1, _ANY_COUNT, "Show counts from this")
        self._most = Number(
            "Greatest count", self._set_band, 0, _ANY_COUNT, "Show counts up to this"
        )
        self._most.setSpecialValueText("any")
        for box in self._least, self._most:
            box.setFixedWidth(9 * self.fontMetrics().horizontalAdvance("0"))
        self._summary = Label(name="N-gram summary", muted=True, shrink=True)
        self._table = self.table_class("N-gram table", _COLUMNS)
        self._table.picked.connect(self._pick)
        self._table.sorted.connect(self.refresh)
        tip = "Whether to list n-grams with <s> or </s>"
        form = self.form(NgramSettings)
        self._markers = form.chip(self.markers_setting, "<s>", "Sentence marks", tip)
        self._top_row = row(self._order, self._pattern, self._markers, spacing=4)
        self.header.addLayout(self._top_row)
        footer = row(self._summary, "Counts", self._least, "to", self._most)
        footer.setStretchFactor(self._summary, 1)
        return column(self._table, footer)

    def follow(self) -> None:
        selection = self.session.selection
        low, high = selection.band or (1, _ANY_COUNT)
        self._order.show_value(selection.order)
        self._least.show_value(low)
        self._most.show_value(high % _ANY_COUNT)
        show_text(self._pattern, selection.pattern)
        self._markers.setVisible(self.session.options.marked)

    def request(self) -> Query:
        session = self.session
        try:
            model: Model | None = session.model
        except (NotReady, InputError, Cancelled):  # the counts need not wait for it
            model = None
        return ask(_table, session.counts(), self._view(), model)

    def display(self, result: tuple[Pages, str]) -> None:
        self._table.show_rows(result[0])
        self._summary.setText(result[1])

    def _view(self) -> "View":
        selection, sorting = self.session.selection, self._table.sorting or (_COUNT, True)
        markers = self._markers.isChecked()
        return View(selection.order, selection.pattern, selection.band, markers, sorting)

    def _pick(self, row: Row) -> None:
        self.session.select_ngram(row[-1])

    def _filter(self, pattern: str) -> None:
        order = self.session.selection.order
        with suppress(InputError):  # the table will say what is wrong
            order = max(order, pattern_length(pattern, self.session.options))
        self.session.select("pattern", pattern=pattern, order=min(order, MAX_ORDER))

    def _set_band(self, _: int) -> None:
        band = self._least.value(), self._most.value() or _ANY_COUNT
        self.session.select("band", band=None if band == (1, _ANY_COUNT) else band)


class View(NamedTuple):
    order: int
    pattern: str
    band: tuple[int, int] | None
    markers: bool
    sorting: tuple[int, bool]

    def filtered(self, counts: Counts, progress: Progress) -> FrequencyTable:
        pattern = read_pattern(self.pattern, counts.vocabulary, counts.options, progress)
        table = FrequencyTable.of(counts, self.order, pattern, self.band)
        progress.check()
        return table if self.markers else table.without_markers()


def _how_many(table: FrequencyTable) -> str:
    types = table.counts.spectrum(table.order).types
    return f"{len(table):,} of " * (len(table) != types) + plural(types, "n-gram")


def _table(
    counts: Counts, view: View, model: Model | None, progress: Progress
) -> tuple[Pages, str]:
    spectrum = counts.spectrum(view.order)
    good_turing = simple_good_turing(spectrum)
    table, (by, descending) = view.filtered(counts, progress), view.sorting
    if by == _NGRAM:
        table = table.sorted_by(table.alphabetical_ranks(), descending)
    elif by == _PROBABILITY and model:
        table = table.sorted_by(table.probabilities(model, progress), descending)
    else:
        table = table.sorted_by(table.occurrences, descending)

    def fetch(rows: slice) -> list[Row]:
        page = table[rows]
        r_stars = good_turing.r_star_of(page.occurrences).tolist()
        probabilities = page.probabilities(model).tolist() if model else [None] * len(page)
        return [
            (" ".join(words), count, count / spectrum.tokens, r_star, probability, words)
            for (words, count), r_star, probability in zip(
                page.rows(), r_stars, probabilities, strict=True
            )
        ]

    return Pages(len(table), fetch), _how_many(table)
