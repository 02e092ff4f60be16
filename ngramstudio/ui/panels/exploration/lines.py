"""The lines of text behind a count or a search."""

import unicodedata
from typing import ClassVar

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QLayout, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from ngramstudio.analysis.concordance import ConcordanceRow
from ngramstudio.analysis.exploration.patterns import as_pattern
from ngramstudio.analysis.exploration.sorting import KEYS
from ngramstudio.api.exploration.searches import line_table, own_search, predicted_lines
from ngramstudio.api.lines import matches
from ngramstudio.base.columns import Column
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.project.settings.exploration import ConcordanceSettings
from ngramstudio.ui import theme
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.exploration.controls import OptionSheet, led_by, read_at
from ngramstudio.ui.panels.exploration.ngrams import PATTERN_HELP
from ngramstudio.ui.widgets.basics import MOST, Label, column, field, link, show_text
from ngramstudio.ui.widgets.form import Form
from ngramstudio.ui.widgets.table_cells import PADDING, Index
from ngramstudio.ui.widgets.table_view import TableView

_RIGHT_TO_LEFT = "\u202b"
_MIRRORED = {"left": "right", "match": "match", "right": "left"}
_LEVELS = {"first_key": "Sort by", "second_key": "Then by", "third_key": "And then by"}
_TINTS = 3, 0, 1, 2  # the colours of the collocate and of each level
_SORT_HELP = """L1 is the word before the match, and R1 the word after it.
Surprisal puts first the matches that the model expects least."""
_HOW_TO_START = f"Type a word or a pattern, or click an n-gram.\n\n{PATTERN_HELP}"


class ConcordancePanel(Panel):
    """Beside a model it follows the prediction, and keeps all its controls folded away."""

    title = "Concordance"
    purpose = "Each place in the text where the selected words occur, as it was written."
    raised_by = "lines"
    beside_model: ClassVar[bool] = True

    def build(self) -> QLayout:
        self._summary = Label(name="Concordance summary", shrink=True)
        self._all = link("Show all", self._widen, tip="Go back to every line of this search")
        self._table = TableView("Concordance table", sortable=False, whole="match")
        for side in "left", "right":
            place = ConcordanceRow._fields.index(side)
            self._table.setItemDelegateForColumn(place, _TintPainter(self._table, side))
        top = led_by(self._summary, self._all)
        options = self._options = self._option_sheet()
        if self.beside_model:
            top.addWidget(options.button)
            return column(top, options, self._table)
        self._field = field("Search", self._typed, "Search: as * as,  un*,  is|was", PATTERN_HELP)
        levels = self._levels(self.form(ConcordanceSettings))
        self.header.addLayout(led_by(self._field, *levels, options.button))
        self.header.addWidget(options)
        self._table.picked.connect(lambda line: read_at(self.session, line.place))
        return column(top, self._table)

    def follow(self) -> None:
        self._options.follow()
        selection = self.session.selection
        search = selection.search
        self._all.setVisible(bool(search and search != search.widened()))
        if not self.beside_model:
            text = search and (search.pattern or as_pattern(search.words, self.session.options))
            show_text(self._field, text or selection.text)

    def request(self) -> Query:
        session = self.session
        if self.beside_model:
            found = predicted_lines(session)
        else:
            found = matches(session, own_search(session, _HOW_TO_START))
        return line_table(session, found, tinted=True)

    def display(self, result: Table[ConcordanceRow]) -> None:
        columns = (_LineColumn(**vars(c)) if c.key in _MIRRORED else c for c in result.columns)
        self._table.show_table(Table(columns, result.rows))
        self._summary.setText(result.caption)

    def _levels(self, form: Form[ConcordanceSettings]) -> list[QWidget]:
        boxes: list[QWidget] = []
        for key, name in _LEVELS.items():
            choices = {"": "then" if boxes else "Sort"} | {each: each.title() for each in KEYS}
            boxes.append(form.choice(key, name, choices, _SORT_HELP))
            boxes[-1].setMaximumWidth(11 * self.fontMetrics().horizontalAdvance("0"))
        return boxes

    def _option_sheet(self) -> OptionSheet[ConcordanceSettings]:
        options = OptionSheet(self, ConcordanceSettings)
        form = options.form
        if self.beside_model:
            options.add("", *self._levels(form), None)
        size = form.number("sample", "Sample size", 0, MOST, "Keep this many lines at random")
        size.setSpecialValueText("all lines")
        size.setSingleStep(50)
        seed = form.number("seed", "Sample seed", 0, MOST, "The same seed gives the same lines")
        width = form.number("width", "Context width", 10, 400, "Characters a side, also in exports")
        for box, digits in (size, 12), (seed, 8):
            box.setFixedWidth(digits * self.fontMetrics().horizontalAdvance("0"))
        options.add("Sample", size, "Seed", seed, "Context", width, None)
        tip = "Instead of from A to Z, so that the usual patterns come to the top"
        options.add("", form.check("by_frequency", "Sort the commonest words first", tip))
        return options

    def _typed(self, text: str) -> None:
        self.session.select(("typing", text.count(" ")), text=text)

    def _widen(self) -> None:
        if search := self.session.selection.search:
            self.session.select(lines=search.widened())


def reads_leftwards(text: str) -> bool:
    """By its first letter that has a direction."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def _right_to_left(line: ConcordanceRow) -> bool:
    return reads_leftwards(line.match + line.right + line.left)


class _LineColumn(Column):
    """In a right-to-left line, what comes before the match is shown to its right."""

    def text(self, row: ConcordanceRow) -> str:
        if _right_to_left(row):
            return _RIGHT_TO_LEFT + getattr(row, _MIRRORED[self.key])
        return self.value(row)

    def exported(self, row: ConcordanceRow) -> str:
        return self.value(row)


class _TintPainter(QStyledItemDelegate):
    """Paints as the table would, then tints the collocate and the words that decide the order."""

    def __init__(self, view: TableView, side: str) -> None:
        super().__init__(view)
        self._view = view
        self._side = side
        self._plain = view.itemDelegate()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._plain.paint(painter, option, index)
        line = self._view.table.rows[index.row()]
        if not line.marks or _right_to_left(line):
            return
        text, width = getattr(line, self._side), option.fontMetrics.horizontalAdvance
        area = QRectF(option.rect).adjusted(PADDING, 2, -PADDING, -2)
        for colour, mark in zip(_TINTS, line.marks, strict=False):
            if not mark or mark.before != (self._side == "left"):
                continue
            reach = mark.near, mark.far
            if mark.before:
                right, left = (area.right() - width(text[max(len(text) - k, 0) :]) for k in reach)
            else:
                left, right = (area.left() + width(text[:k]) for k in reach)
            patch = QRectF(left - 1, area.top(), right - left + 2, area.height()) & area
            painter.fillRect(patch, theme.faded(theme.series(colour), 0.28))
