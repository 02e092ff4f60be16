"""The lines of text behind a count or a search."""

from dataclasses import replace
from typing import ClassVar

from PySide6.QtWidgets import QLayout, QWidget

from ngramstudio.analysis.concordance import ConcordanceRow
from ngramstudio.analysis.exploration.patterns import as_pattern
from ngramstudio.analysis.exploration.sorting import KEYS
from ngramstudio.api.coding import lines_to_code
from ngramstudio.api.exploration.line_tables import line_table
from ngramstudio.api.exploration.searches import predicted_lines
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.project.settings.coding import CodingView
from ngramstudio.project.settings.exploration import ConcordanceSettings
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.coding.bar import CodingBar
from ngramstudio.ui.panels.exploration.controls import OptionSheet, led_by, read_at
from ngramstudio.ui.panels.exploration.line_columns import ColumnChooser
from ngramstudio.ui.panels.exploration.line_view import LineView
from ngramstudio.ui.panels.exploration.ngrams import PATTERN_HELP
from ngramstudio.ui.widgets.basics import MOST, Label, column, field, link, row, show_text
from ngramstudio.ui.widgets.form import Form

_LEVELS = {"first_key": "Sort by", "second_key": "Then by", "third_key": "And then by"}
_SHORT_NAME, _MEASURED = 20, 1000  # characters; documents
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
        self._table = LineView("Concordance table")
        self._listed: object = None
        top = led_by(self._summary, self._all)
        self._columns = ColumnChooser(self.session)
        top.addWidget(self._columns)
        options = self._options = self._option_sheet()
        if self.beside_model:
            top.addWidget(options.button)
            return column(top, options, self._table)
        self._field = field("Search", self._typed, "Search: as * as,  un*,  is|was", PATTERN_HELP)
        levels = self._sort_levels(self.form(ConcordanceSettings))
        self.header.addLayout(led_by(self._field, *levels, options.button))
        self.header.addWidget(options)
        self._table.picked.connect(lambda line: read_at(self.session, line.place))
        self._coding = CodingBar(self, self._table)
        self.header.addWidget(self._coding)
        top.addWidget(self._coding.button)
        return column(top, self._table)

    def follow(self) -> None:
        self._options.follow()
        selection = self.session.selection
        search = selection.search
        self._all.setVisible(bool(search and search != search.widened()))
        self._columns.follow()
        self._follow_levels()
        if not self.beside_model:
            self._coding.follow()
            text = search and (search.pattern or as_pattern(search.words, self.session.options))
            show_text(self._field, text or selection.text)

    def request(self) -> Query:
        session = self.session
        if self.beside_model:
            found = predicted_lines(session)
        else:
            found = lines_to_code(session, _HOW_TO_START)
        return line_table(session, found, tinted=True, coded=not self.beside_model)

    def display(self, result: Table[ConcordanceRow]) -> None:
        session, view = self.session, self.session[CodingView].in_force
        how = session[ConcordanceSettings]
        listed = session.selection.search, session.work.filter, how, view.lines, view.all_searches
        longest = max((len(d.name) for d in session.library.documents[:_MEASURED]), default=0)
        if 0 < longest <= _SHORT_NAME:  # which leaves more room for the text
            result = result.with_column("document", width=0)
        self._table.show_lines(result, keep_place=listed == self._listed and not self.beside_model)
        self._listed = listed
        if not self.beside_model:
            self._coding.show_counts(result)
        self._summary.setText(result.caption)

    def _sort_levels(self, form: Form[ConcordanceSettings]) -> list[QWidget]:
        self._levels: dict[str, QWidget] = {}
        for key, name in _LEVELS.items():
            caption, none = ("then", "nothing") if self._levels else (name, "text order")
            choices = {"": none} | {each: each.title() for each in KEYS}
            self._levels[key] = QWidget()
            self._levels[key].setLayout(
                row(caption, form.choice(key, name, choices, _SORT_HELP), spacing=4)
            )
        return list(self._levels.values())

    def _follow_levels(self) -> None:
        """One more level is offered than is in use."""
        how = self.session[ConcordanceSettings]
        used = max((n for n, key in enumerate(_LEVELS, 1) if getattr(how, key)), default=0)
        for place, level in enumerate(self._levels.values()):
            level.setVisible(place <= used)

    def _option_sheet(self) -> OptionSheet[ConcordanceSettings]:
        options = OptionSheet(self, ConcordanceSettings)
        form = options.form
        if self.beside_model:
            options.add("", *self._sort_levels(form), None)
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
        coding = replace(self.session[CodingView], all_searches=False)
        self.session.select(("typing", text.count(" ")), text=text, coding=coding)

    def _widen(self) -> None:
        if search := self.session.selection.search:
            self.session.select(lines=search.widened())
