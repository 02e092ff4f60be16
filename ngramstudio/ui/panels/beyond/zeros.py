"""What never occurs although it should."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.beyond.zeros import StructuralZero
from ngramstudio.api import beyond
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.project.settings.beyond import BeyondSettings
from ngramstudio.ui.panels.beyond.common import FindingsPanel
from ngramstudio.ui.widgets.basics import Label, column, row


class ZerosPanel(FindingsPanel):
    title = "Structural zeros"
    purpose = "N-grams that never occur although their parts predict many. Click one for its path."
    finder = beyond.zero_finder

    def build(self) -> QLayout:
        word = self.word_field("zeros_word", "Word in zeros")
        order = self.form(BeyondSettings).number("zeros_order", "Order of zeros", 2, 6)
        least = self.setting_control("zeros_expected", "expected", "Least expected")
        self.header.addLayout(row(word, "Order", order, "Expected ≥", least, self.use_button()))
        self._summary = Label(name="Zeros summary", muted=True, shrink=True)
        self._table = self.sortable_table("Zeros table")
        self._table.picked.connect(self._pick)
        return column(self._table, self._summary)

    def request(self) -> Query:
        return beyond.shown_zeros(self.session)

    def display(self, result: Table[StructuralZero]) -> None:
        self._table.show_table(result)
        self._table.scrollToTop()
        self._summary.setText(result.caption)

    def _pick(self, zero: StructuralZero) -> None:
        self.session.select_ngram(zero.ngram, lines=zero.lines(self._table.current_column.key))
