"""What never occurs although it should."""

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.search import Search
from ngramstudio.api import beyond
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.models.beyond.zeros import Zeros
from ngramstudio.project.settings.beyond import BeyondSettings
from ngramstudio.ui.panels.beyond.common import MOST_ROWS, FindingsPanel, counted
from ngramstudio.ui.widgets.basics import Label, column, row
from ngramstudio.ui.widgets.table import Column, Row, Table, text_column

_COLUMNS = (
    text_column("Never seen"),
    Column("Expected", "Context × Ending / Middle", width=8),
    Column("G²", "How unlikely it is that the gap is chance; 11 is one in a thousand", width=7),
    Column("Context", "The count of all but the last word. Click for the lines", width=7),
    Column("Ending", "The count of all but the first word. Click for the lines", width=7),
    Column("Middle", "The count of what those share; for a pair, of all tokens", width=8),
)
_CONTEXT, _ENDING, _MIDDLE, _NGRAM = range(3, 7)


class ZerosPanel(FindingsPanel):
    title = "Structural zeros"
    purpose = "N-grams that never occur although their parts predict many. Click one for its path."
    finder = beyond.zero_finder

    def build(self) -> QLayout:
        self._word = self.word_field("Word in zeros")
        self._order = self.form(BeyondSettings).number("zeros_order", "Order of zeros", 2, 6)
        least = self.setting_control("zeros_expected", "expected", "Least expected")
        self.header.addLayout(
            row(self._word, "Order", self._order, "Expected ≥", least, self.use_button())
        )
        self._summary = Label(name="Zeros summary", muted=True, shrink=True)
        self._table = Table("Zeros table", _COLUMNS)
        self._table.picked.connect(lambda zero: self.session.select_ngram(zero[_NGRAM]))
        self._table.clicked.connect(self._open_count)
        return column(self._table, self._summary)

    def request(self) -> Query:
        found = beyond.found_zeros(self.session)
        return ask(_list, found, self.word_in(self._word))

    def display(self, result: tuple[list[Row], int]) -> None:
        rows, total = result
        self._table.show_rows(rows)
        none = "No unseen n-gram was expected so often. Lower the threshold, or add text."
        self._summary.setText(counted(total, "structural zero") if total else none)

    def _open_count(self, cell: QModelIndex) -> None:
        ngram = self._table.rows[cell.row()][_NGRAM]
        counts = {
            _CONTEXT: Search(ngram[:-1], as_context=True),
            _ENDING: Search(ngram[1:]),
            _MIDDLE: Search(ngram[1:-1], as_context=True),
        }
        if lines := counts.get(cell.column()):
            self.session.select(lines=lines)


def _list(found: Zeros, word: str, progress: Progress) -> tuple[list[Row], int]:
    chosen = found.having(word)
    zeros = found.rows(chosen[:MOST_ROWS])
    return [(" ".join(ngram), *numbers, ngram) for ngram, *numbers in zeros], len(chosen)
