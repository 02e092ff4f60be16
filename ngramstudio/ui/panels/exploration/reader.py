"""A concordance line in its document."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFont, QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QLayout, QPlainTextEdit

from ngramstudio.analysis.exploration.excerpt import Excerpt
from ngramstudio.analysis.exploration.patterns import escaped
from ngramstudio.api.exploration.searches import excerpt
from ngramstudio.base.formatting import plural
from ngramstudio.base.query import Query
from ngramstudio.ui import theme
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.exploration.controls import led_by, read_at
from ngramstudio.ui.panels.exploration.line_view import reads_leftwards
from ngramstudio.ui.widgets.basics import Label, column, described, link

_STEPS = {  # by the fields of Excerpt
    "earlier": ("« Earlier", "Earlier text", "The pages before these"),
    "previous": ("‹ Match", "Previous match", "The match before this one, in this document"),
    "next": ("Match ›", "Next match", "The match after this one, in this document"),
    "later": ("Later »", "Later text", "The pages after these"),
}
_TINTS = {"plain": 0, "match": 0.25, "chosen": 0.6}


class ReaderPanel(Panel):
    title = "Reader"
    purpose = "The passage around a concordance line. Select words and press Enter to search."
    raised_by = "exploration.passage"

    def build(self) -> QLayout:
        self._summary = Label(name="Reader summary", muted=True, shrink=True)
        self._steps = {
            field: link(text, partial(self._step, field), name, tip)
            for field, (text, name, tip) in _STEPS.items()
        }
        text = self._text = described(QPlainTextEdit(), "Passage")
        text.setReadOnly(True)
        text.setUndoRedoEnabled(False)
        text.setCenterOnScroll(True)
        text.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        text.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        copy = QAction("Copy the selected text", text)
        search = QAction("Search for the selected words\tEnter", text)
        copy.triggered.connect(text.copy)
        search.triggered.connect(self._search)
        text.addActions([copy, search])
        return column(led_by(self._summary, *self._steps.values()), text)

    def request(self) -> Query:
        return excerpt(self.session)

    def display(self, result: Excerpt) -> None:
        self._text.clear()
        self._align("".join(text for text, kind in result.pieces if kind == "chosen"))
        cursor, chosen = QTextCursor(self._text.document()), 0
        cursor.beginEditBlock()
        for text, kind in result.pieces:
            look = QTextCharFormat()
            look.setBackground(theme.faded(theme.series(1), _TINTS[kind]))
            if kind == "chosen":
                look.setFontWeight(QFont.Weight.Bold)
                chosen = cursor.position()
            cursor.insertText(text, look)
        cursor.endEditBlock()
        cursor.setPosition(chosen)
        self._text.setTextCursor(cursor)
        self._text.centerCursor()
        name, start, _ = result.place
        count = plural(result.matches, "match", "matches")
        which = f"{result.number:,} of {count}" if result.number else count
        self._summary.setText(f"{name}, {start / max(result.size, 1):.0%} in: {which}")
        for field, step in self._steps.items():
            step.setEnabled(getattr(result, field) is not None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._search()
        else:
            super().keyPressEvent(event)

    def _align(self, match: str) -> None:
        option, flags = self._text.document().defaultTextOption(), Qt.AlignmentFlag
        side = flags.AlignRight if reads_leftwards(match) else flags.AlignLeft
        option.setAlignment(side | flags.AlignAbsolute)
        self._text.document().setDefaultTextOption(option)

    def _step(self, field: str) -> None:
        read_at(self.session, getattr(self.result, field))

    def _search(self) -> None:
        if words := self._text.textCursor().selectedText().split():
            self.session.select(text=" ".join(map(escaped, words)))
