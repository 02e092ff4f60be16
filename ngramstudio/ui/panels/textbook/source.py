"""An exercise's table of counts, and its V."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QLayout

from ngramstudio.api.textbook import pasted, source_query
from ngramstudio.base.errors import InputError
from ngramstudio.base.query import Query
from ngramstudio.project.settings.textbook import TextbookSettings
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets.basics import MOST, Label, column, link, row

_HINT = (
    "Paste a table from a PDF, a web page or a spreadsheet: bigram counts with their unigram "
    "counts, a list of words with counts, or the columns r, Nr and Tr."
)
_LEAST_ADDED = 0.0001
_LINES = 9
_TAB = 9  # characters


def require_readable(session: Session) -> None:
    """For the other panels, so that a fault in the table is spelt out once, beside it."""
    try:
        pasted(session)
    except InputError:
        raise InputError("The pasted table cannot be read. Table of counts says why.") from None


class TableOfCountsPanel(Panel):
    title = "Table of counts"
    purpose = "Counts from a book, in place of the open text, and the size of the vocabulary."

    def build(self) -> QLayout:
        form = self.form(TextbookSettings)
        size = form.number(
            "size",
            "Vocabulary size",
            0,
            MOST,
            "V. Type 0 to have it counted, or read from the table",
        )
        size.setSpecialValueText("auto")
        size.setGroupSeparatorShown(True)
        tip = "Some courses count <s> in V, although it is never predicted"
        self._start = form.check("start_in_size", "Count <s> in V", tip)
        tip = "What Lidstone adds to each count"
        added = form.decimal("added", "Lidstone’s λ", _LEAST_ADDED, 1000, 0.1, tip)
        with QSignalBlocker(added):
            added.setDecimals(4)
            added.setMinimum(_LEAST_ADDED)
        self._clear = link("Clear table", lambda: self.session.change(TextbookSettings, table=""))
        table = form.text("table", "Pasted table", _HINT, _LINES)
        table.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        table.setTabStopDistance(_TAB * table.fontMetrics().horizontalAdvance("0"))
        self.header.addLayout(row("V", size, self._start, None, "λ", added, self._clear))
        self.header.addWidget(table)
        self._summary = Label(name="Table summary", wrap=True)
        return column(self._summary, None)

    def follow(self) -> None:
        settings = self.session[TextbookSettings]
        self._start.setEnabled(not settings.size)
        self._clear.setVisible(bool(settings.table))

    def request(self) -> Query[str]:
        return source_query(self.session)

    def display(self, result: str) -> None:
        self._summary.setText(result)
