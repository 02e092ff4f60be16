"""A text with its errors mended, and the scores behind each suggestion."""

from functools import partial

import numpy as np
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.report import ColouredText, Scale
from ngramstudio.analysis.uses.correction import Correction, correct
from ngramstudio.analysis.uses.reranker import Reranker
from ngramstudio.base.arrays import offsets
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural, quoted
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.models import Model
from ngramstudio.project.settings.uses import CorrectionSettings
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.uses.controls import (
    RerankerChoice,
    open_text,
)
from ngramstudio.ui.panels.uses.scores import WeightsTable, score_column, shared_out
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import Label, button, column, row
from ngramstudio.ui.widgets.coloured_text import ColouredTextView
from ngramstudio.ui.widgets.exporting import export, write_bytes
from ngramstudio.ui.widgets.table import Row, Table, text_column

_SCALE = Scale.categories("", ("changed", "doubtful, kept"), ("#00a478", "#e69f00"))
_COLUMNS = (
    text_column("Suggestion", "✓ marks the word in the text. Click to explain one."),
    text_column("Slip", "How it would have become what was typed"),
    score_column("Channel", "log₁₀ of the odds of that slip, less the caution"),
    score_column("Model", "log₁₀ P of the word and of those that follow within the model's reach"),
    score_column("Total", "Channel + model, and the reranker's score if there is one"),
)

Corrected = tuple[Correction, Reranker | None]


class CorrectionPanel(Panel):
    title = "Correct"
    purpose = "Mend typos, real-word errors and OCR confusions. Click a word for its suggestions."

    def build(self) -> QLayout:
        session = self.session
        self._shown: Corrected | None = None
        self._correction, self._number = Correction("", ()), 0
        form = self.form(CorrectionSettings)
        self._text = form.text("text", "Text to correct", "Type or paste", 2)
        tip = "Each unit asks for ten times the evidence before a word is changed"
        self._caution = form.decimal("caution", "Caution", -5, 9, 0.25, tip)
        self._real_words = form.check(
            "real_words",
            "Real words too",
            "Also change words that the model knows, such as “form” for “from”",
        )
        self._reranker = RerankerChoice(session)
        load = button(
            "Open text…", lambda: open_text(self, session, "Open text", partial(form.set, "text"))
        )
        self.header.addWidget(self._text)
        self.header.addLayout(
            row("Caution", self._caution, self._real_words, self._reranker, None, load)
        )
        self._view = ColouredTextView("Corrected text")
        self._view.token_clicked.connect(self._show_query)
        self._summary = Label(name="Correction summary", shrink=True)
        self._table = Table("Suggestions", _COLUMNS, sortable=False)
        self._table.picked.connect(self._explain)
        self._table.doubleClicked.connect(lambda _: self._use())
        self._weights = WeightsTable(session, "Reranker weights")
        self._use_button = button("Use suggestion", self._use, "Put the selected word in the text")
        copy = button("Copy text", self._copy)
        results = shared_out({self._view: 5, self._table: 6, self._weights: 3})
        actions = row(self._summary, self._use_button, copy, button("Save text…", self._save))
        actions.setStretch(0, 1)
        return column(results, actions)

    def follow(self) -> None:
        self._reranker.follow()

    def request(self) -> Query:
        model, text = self.session.model, self.session[CorrectionSettings].text
        if not text.strip():
            raise InputError("Type a text above, such as: a letter form her sister")
        settings = self._caution.value(), self._real_words.isChecked(), self._reranker.reranker()
        return ask(_correct, model, text, *settings)

    def display(self, result: Corrected) -> None:
        if result is not self._shown:  # otherwise only the palette has changed
            self._shown, self._correction = result, result[0]
            self._number = next((n for n, q in enumerate(result[0].queries) if q.changed), 0)
        self._show_text()

    def _show_text(self) -> None:
        correction = self._correction
        changes, queries = len(correction.changes), correction.queries
        self._view.show_text(_coloured(correction))
        kept = f"; {plural(len(queries) - changes, 'doubtful word')} kept" * (
            len(queries) > changes
        )
        self._summary.setText(f"{plural(changes, 'change')}{kept}.")
        self._use_button.setEnabled(bool(queries))
        self._table.show_rows([])
        self._weights.show_weights(None)
        if queries:
            self._view.highlight(self._number)
            self._show_query(self._number)

    def _show_query(self, number: int) -> None:
        self._number, query = number, self._correction.queries[number]
        self._table.show_rows(
            [
                (
                    s.word + " ✓" * (s.word == query.chosen),
                    s.edits or "as typed",
                    s.channel,
                    s.model,
                    s.total,
                    s,
                )
                for s in query.suggestions
            ]
        )
        self._table.highlight(lambda row: row[-1].word == query.chosen)
        self._show_weights(query.chosen)

    def _show_weights(self, word: str) -> None:
        """Against the typed word or, for that word itself, against the best other."""
        if reranker := self.result[1]:
            query = self._correction.queries[self._number]
            other = next(s.word for s in query.suggestions if s.word != query.typed)
            rival = other if word == query.typed else query.typed
            windows = (query.suggestion(each).window for each in (word, rival))
            self._weights.show_weights(reranker.deciding(*windows))

    def _explain(self, row: Row) -> None:
        self._show_weights(row[-1].word)
        self.session.select_ngram(row[-1].ngram)

    def _use(self) -> None:
        for chosen in self._table.selected_rows(1):
            self._correction = self._correction.choosing(self._number, chosen[-1].word)
            self._show_text()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._correction.text)

    def _save(self) -> None:
        if path := dialogs.file_to_save(self, "Save text", "Corrected.txt", "Text (*.txt)"):
            export(self, path, ask(write_bytes, path, self._correction.text.encode()))


def _correct(
    model: Model,
    text: str,
    caution: float,
    real_words: bool,
    reranker: Reranker | None,
    progress: Progress,
) -> Corrected:
    found = correct(
        model, text, caution=caution, real_words=real_words, reranker=reranker, progress=progress
    )
    return found, reranker


def _coloured(correction: Correction) -> ColouredText:
    queries, edges = correction.queries, offsets(np.array([len(p) for p in correction.pieces()]))
    values = np.array([not query.changed for query in queries], float)

    def describe(number: int) -> str:
        return f"Typed as {quoted([queries[number].typed])}"

    return ColouredText(correction.text, edges[1:-1:2], edges[2:-1:2], values, _SCALE, describe)
