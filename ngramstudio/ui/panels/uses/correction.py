"""A text with its errors mended, and the scores behind each suggestion."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.report import ColouredText, Scale
from ngramstudio.analysis.uses.correction import Correction, Suggestion
from ngramstudio.api import uses
from ngramstudio.base.arrays import offsets
from ngramstudio.base.formatting import quoted
from ngramstudio.base.query import Query, ask
from ngramstudio.project.settings.uses import CorrectionSettings, UsesView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.uses.controls import RerankerChoice, explain, open_text
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import Label, button, column, row, shared_out
from ngramstudio.ui.widgets.coloured_text import ColouredTextView
from ngramstudio.ui.widgets.exporting import export, write_bytes
from ngramstudio.ui.widgets.form import Form
from ngramstudio.ui.widgets.table_view import TableView

_KINDS = "changed", "doubtful", "your choice"
_SCALE = Scale.categories("", _KINDS, ("#00a478", "#e69f00", "#56b4e9"))


class _TextForm(Form[CorrectionSettings]):
    """The user's choices move with the text."""

    def set(self, key: str, value: Any) -> None:
        choices = self.values.choices_in(value)
        self._session.change(CorrectionSettings, (self, key), text=value, choices=choices)


class CorrectionPanel(Panel):
    title = "Correct"
    purpose = "Mend typos, real-word errors and OCR confusions. Click a word for its suggestions."

    def build(self) -> QLayout:
        session = self.session
        form = self.form(CorrectionSettings)
        self._text = _TextForm(session, CorrectionSettings)
        tip = "Each unit asks for ten times the evidence before a word is changed"
        caution = form.decimal("caution", "Caution", -5, 9, 0.25, tip)
        tip = "Also change words that the model knows, such as “form” for “from”"
        real_words = form.check("real_words", "Real words too", tip)
        self._reranker = RerankerChoice(session)
        opened = partial(self._text.set, "text")
        load = button("Open text…", lambda: open_text(self, session, "Open text", opened))
        self.header.addWidget(self._text.text("text", "Text to correct", "Type or paste", 2))
        self.header.addLayout(row("Caution", caution, real_words, self._reranker, None, load))
        self._view = ColouredTextView("Corrected text")
        self._view.token_clicked.connect(self._look_at)
        self._summary = Label(name="Correction summary", shrink=True)
        self._table = TableView("Suggestions", sortable=False)
        self._table.picked.connect(self._explain)
        self._table.doubleClicked.connect(lambda _: self._use())
        self._weights = TableView("Reranker weights", sortable=False)
        self._weights.picked.connect(lambda weight: explain(session, weight.ngram))
        self._use_button = button("Use suggestion", self._use, "Put the selected word in the text")
        copy = button("Copy text", self._copy)
        actions = row(self._summary, self._use_button, copy, button("Save text…", self._save))
        actions.setStretch(0, 1)
        return column(shared_out({self._view: 9, self._table: 15, self._weights: 5}), actions)

    def follow(self) -> None:
        self._text.follow()
        self._reranker.follow()

    def request(self) -> Query:
        return uses.correction_detail(self.session)

    def display(self, result: uses.CorrectionDetail) -> None:
        correction, doubt, word, deciding = result
        self._view.show_text(_coloured(correction))
        self._summary.setText(correction.summary)
        self._use_button.setEnabled(bool(doubt))
        self._table.setVisible(bool(doubt))
        self._weights.setVisible(deciding is not None)
        if deciding is not None:
            self._weights.show_table(deciding)
        if doubt:
            self._view.scroll_to(correction.doubts.index(doubt))
            if doubt.table() != self._table.table:  # or a double click would never arrive
                self._table.show_table(doubt.table())
            self._table.highlight(lambda suggestion: suggestion.word == word)

    def _look_at(self, number: int) -> None:
        offset = self.result.correction.doubts[number].offset
        self.session.change(UsesView, doubt=offset, suggestion="")

    def _explain(self, found: Suggestion) -> None:
        explain(self.session, found.ngram, doubt=found.offset, suggestion=found.word)

    def _use(self) -> None:
        for found in self._table.selected_rows(1):
            choices = self._text.values.choices_with(found.offset, found.typed, found.word)
            self.session.change(UsesView, doubt=found.offset, suggestion=found.word)
            self.session.change(CorrectionSettings, choices=choices)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.result.correction.text)

    def _save(self) -> None:
        text = self.result.correction.text
        if path := dialogs.file_to_save(self, "Save text", "Corrected.txt", "Text (*.txt)"):
            export(self, path, ask(write_bytes, path, text.encode()))


def _coloured(correction: Correction) -> ColouredText:
    doubts = correction.doubts
    edges = offsets(np.array([len(piece) for piece in correction.pieces()]))
    values = np.array([2 if doubt.by_user else not doubt.changed for doubt in doubts], float)

    def describe(number: int) -> str:
        return f"Typed as {quoted([doubts[number].typed])}"

    return ColouredText(correction.text, edges[1:-1:2], edges[2:-1:2], values, _SCALE, describe)
