"""The concordance, with patterns, sorting and sampling."""

from typing import Any, NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QLayout, QStyleOptionViewItem

from ngramstudio.analysis.exploration.patterns import as_pattern
from ngramstudio.analysis.exploration.sorting import OFFSETS, arranged, neighbours
from ngramstudio.analysis.search import Matches
from ngramstudio.api.lines import matches
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.models import Model
from ngramstudio.project.settings.exploration import ConcordanceSettings
from ngramstudio.ui import theme
from ngramstudio.ui.panels.exploration.cells import PADDING, Overlay, decimals
from ngramstudio.ui.panels.exploration.controls import Controls, led_by, needed_search, read_at
from ngramstudio.ui.panels.exploration.lines import (
    LEFT,
    RIGHT,
    ConcordancePanel,
    line_columns,
    right_to_left,
)
from ngramstudio.ui.panels.exploration.ngrams import PATTERN_HELP
from ngramstudio.ui.widgets.basics import MOST, Label, column, field, link, row, show_text
from ngramstudio.ui.widgets.table import Column, Pages, Row, Table

_PLACE, _MARKS = -2, -1  # these ride along in each row
_LEVELS = {"first_key": "Sort by", "second_key": "Then by", "third_key": "And then by"}
_KEYS = {
    **{key: key for key in OFFSETS},
    "match": "Match",
    "document": "Document",
    "surprisal": "Surprisal",
}
_SORT_HELP = """L1 is the word before the match, and R1 the word after it.
Surprisal puts first the matches that the model expects least."""
_BITS = Column("Bits", "Surprisal: −log₂ P for each word of the match", width=5, format=decimals(1))
_COLLOCATE_COLOUR = 3


class _Arrangement(NamedTuple):
    keys: tuple[str, ...]
    by_frequency: bool
    sample: int
    seed: int
    width: int


class _Listing(NamedTuple):
    rows: Pages
    summary: str
    scored: bool


class SearchPanel(ConcordancePanel):
    purpose = "Each place where a word, phrase or pattern occurs. Click a line to read around it."

    def build(self) -> QLayout:
        controls = self._controls = Controls(self, ConcordanceSettings)
        self._field = field("Search", self._typed, "Search: as * as,  un*,  is|was", PATTERN_HELP)
        levels = [
            controls.form.choice(key, name, {"": "then" if k else "Sort", **_KEYS}, _SORT_HELP)
            for k, (key, name) in enumerate(_LEVELS.items())
        ]
        for level in levels:
            level.setMaximumWidth(11 * self.fontMetrics().horizontalAdvance("0"))
        button, sheet = controls.options(self._options)
        self.header.addLayout(led_by(self._field, *levels, button))
        self.header.addWidget(sheet)
        self._summary = Label(name="Concordance summary", shrink=True)
        self._all = link("Show all", self._widen, tip="Go back to every line of this search")
        self._table = Table("Concordance table", sortable=False)
        self._table.picked.connect(lambda row: read_at(self.session, row[_PLACE]))
        for side in LEFT, RIGHT:
            Overlay(self._table, side, _paint_marks)
        return column(led_by(self._summary, self._all), self._table)

    def follow(self) -> None:
        self._controls.follow()
        selection = self.session.selection
        search = selection.search
        text = search and (search.pattern or as_pattern(search.words, self.session.options))
        show_text(self._field, text or selection.text)
        self._all.setVisible(bool(search and search != search.widened()))

    def request(self) -> Query:
        session, settings = self.session, self._controls.form.values
        search = needed_search(
            session, f"Type a word or a pattern, or click an n-gram.\n\n{PATTERN_HELP}"
        )
        keys = tuple(filter(None, (getattr(settings, key) for key in _LEVELS)))
        how = _Arrangement(keys, *(getattr(settings, key) for key in _Arrangement._fields[1:]))
        model = session.model if "surprisal" in keys else None
        return ask(_listing, matches(session, search), how, model)

    def display(self, result: Any) -> None:
        self._table.show_rows(result.rows, (*line_columns(result.rows), *[_BITS] * result.scored))
        self._summary.setText(result.summary)

    def _options(self) -> list[tuple[str, Any]]:
        controls = self._controls
        size = controls.form.number(
            "sample", "Sample size", 0, MOST, "Keep this many lines at random"
        )
        size.setSpecialValueText("all lines")
        size.setSingleStep(50)
        seed = controls.form.number(
            "seed", "Sample seed", 0, MOST, "The same seed gives the same lines"
        )
        width = controls.form.number(
            "width", "Context width", 10, 400, "Characters a side, also in exports"
        )
        tip = "Instead of from A to Z, so that the usual patterns come to the top"
        return [
            ("Sample", row(size, "Seed", seed, "Context", width, None)),
            ("", controls.form.check("by_frequency", "Sort the commonest words first", tip)),
        ]

    def _typed(self, text: str) -> None:
        self.session.select(("typing", text.count(" ")), text=text)

    def _widen(self) -> None:
        if search := self.session.selection.search:
            self.session.select(lines=search.widened())


def _listing(
    lines: Query[Matches], how: _Arrangement, model: Model | None, progress: Progress
) -> _Listing:
    found, description, collocates = lines(progress)
    summary = f"{plural(len(found), 'line')}: {description}"
    if 0 < how.sample < len(found):
        kept, summary = found.sample(how.sample, how.seed), f"{how.sample:,} of {summary}"
        found, collocates = found[kept], None if collocates is None else collocates[kept]
    order, bits = arranged(found, how.keys, how.by_frequency, model, progress)
    offsets = {level: OFFSETS[key] for level, key in enumerate(how.keys) if key in OFFSETS}

    def fetch(part: slice) -> list[Row]:
        rows, page = order[part], found[order[part]]
        marks = {level: page.marks(neighbours(page, offset)) for level, offset in offsets.items()}
        if collocates is not None:
            marks[_COLLOCATE_COLOUR] = page.marks(collocates[rows])
        values = [None] * len(page) if bits is None else bits[rows].tolist()
        columns = zip(page.lines(how.width), values, page.places(), strict=True)
        return [
            (*line, value, place, {colour: each[k] for colour, each in marks.items() if each[k]})
            for k, (line, value, place) in enumerate(columns)
        ]

    return _Listing(Pages(len(found), fetch), summary, bits is not None)


def _paint_marks(painter: QPainter, option: QStyleOptionViewItem, row: Row, place: int) -> None:
    """Tint the words that the lines are sorted by, and the collocate."""
    if not row[_MARKS] or right_to_left(row):
        return
    text, area, width = row[place], QRectF(option.rect), option.fontMetrics.horizontalAdvance
    area.adjust(PADDING, 2, -PADDING, -2)
    for colour, (before, *reach) in row[_MARKS].items():
        if before != (place == LEFT):
            continue
        if before:
            right, left = (area.right() - width(text[max(len(text) - k, 0) :]) for k in reach)
        else:
            left, right = (area.left() + width(text[:k]) for k in reach)
        patch = QRectF(left - 1, area.top(), right - left + 2, area.height()) & area
        painter.fillRect(patch, theme.faded(theme.series(colour), 0.28))
