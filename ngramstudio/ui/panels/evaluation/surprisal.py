"""A text as a model reads it."""

from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLayout, QPlainTextEdit

from ngramstudio.analysis.evaluation.surprisal import COLOURINGS, Surprisal
from ngramstudio.analysis.report import ColouredText
from ngramstudio.base.formatting import number, percent, plural
from ngramstudio.base.progress import Progress
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.evaluation import shared
from ngramstudio.ui.panels.evaluation.controls import PairBar
from ngramstudio.ui.panels.evaluation.plan import COMPARING
from ngramstudio.ui.results import Query, ask
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import Choice, Label, column, described, row
from ngramstudio.ui.widgets.coloured_text import ColouredTextView
from ngramstudio.ui.widgets.exporting import export

_OPEN = "open", 0


class _Shown(NamedTuple):
    surprisal: Surprisal
    coloured: ColouredText
    summary: str


class SurprisalPanel(Panel):
    title = "Surprisal"
    purpose = "Each token coloured by how little the model expected it. Click one to see why."

    def build(self) -> QLayout:
        view = partial(shared.view, self.session)
        self._source = Choice(
            "Text", self._choose, tip="Your own text is read by models of the whole corpus."
        )
        self._colouring = Choice("Colour by", lambda by: view(colouring=by), COLOURINGS)
        self._pair = PairBar(self.session)
        self._own = described(QPlainTextEdit(tabChangesFocus=True), "Your text")
        self._own.setFixedHeight(3 * self.fontMetrics().height())
        self._own.textChanged.connect(self._type)
        self._typed = ""
        self.header.addLayout(row(self._source, "Colour by", self._colouring, None))
        self.header.addWidget(self._pair)
        self.header.addWidget(self._own)
        self._text = ColouredTextView("Coloured text")
        self._text.token_clicked.connect(self._click)
        save = QAction("Export every token as CSV…", self)
        save.triggered.connect(self._export)
        self._text.addAction(save)
        self._summary = Label(name="Surprisal summary", muted=True, shrink=True)
        self._followed: tuple[Any, ...] = ()
        self.session.opened.connect(self._forget_corpus)
        return column(self._text, self._summary)

    def follow(self) -> None:
        session, source = self.session, shared.source(self.session)
        folds, files = COMPARING.saved(session).split.folds, shared.viewed(session, "files")
        offered = {
            ("test", k): f"Test text, fold {k + 1}" if folds > 1 else "Test text"
            for k in range(folds)
        }
        offered["own", 0] = "Your text"
        offered |= {("files", 0): Path(files[0]).name[:24]} if files else {}
        offered |= {("classified", 0): "Classified document"} if source == "classified" else {}
        self._source.offer({**offered, _OPEN: "Open files…"})
        fold = min(shared.viewed(session, "fold", 0), folds - 1)
        self._source.show_value((source, fold * (source == "test")))
        self._colouring.show_value(shared.viewed(session, "colouring", "surprisal"))
        self._own.setVisible(source == "own")
        if (text := shared.viewed(session, "text", "")) != self._typed:
            self._typed = text
            self._own.setPlainText(text)
        self._pair.setVisible(source != "classified")
        if source != "classified":
            self._pair.follow(both=self._colouring.value == "difference")

    def refresh(self) -> None:
        super().refresh()
        self._follow_spot()

    def request(self) -> Query:
        return ask(_colour, shared.surprisal(self.session), self._colouring.value)

    def display(self, result: _Shown) -> None:
        self._text.show_text(result.coloured)
        self._summary.setText(result.summary)
        self._follow_spot()

    def _forget_corpus(self) -> None:
        self._followed = ()
        self._text.clear()

    def _choose(self, choice: tuple[str, int]) -> None:
        if choice != _OPEN:
            shared.view(self.session, source=choice[0], fold=choice[1], spot=None)
        elif files := dialogs.files_to_open(self, "Text to read"):
            shared.view(self.session, source="files", files=files, spot=None)
        else:
            self.refresh()

    def _type(self) -> None:
        if (text := self._own.toPlainText()) != self._typed:
            self._typed = text
            shared.view(self.session, "own text", text=text, spot=None)

    def _click(self, token: int) -> None:
        self._followed = ()
        shared.point_at(self.session, int(self.result.surprisal.passage.positions[token]))
        self._follow_spot()

    def _follow_spot(self) -> None:
        """Show the token that a panel has pointed at, and open its path."""
        if not (self.result and self.settled and self.isVisible()):
            return
        surprisal, spot = self.result.surprisal, shared.pointed_at(self.session)
        if self._followed == (surprisal, spot):
            return
        self._followed = surprisal, spot
        if spot is None:
            self.session.jobs.drop((self, "path"))
            self._text.highlight(None)
            return
        token = surprisal.passage.token_at(spot)
        self._text.scroll_to(token)
        find = ask(_ngram, surprisal, int(surprisal.passage.positions[token]))
        guests = tuple(surprisal.explainers.items())
        show = partial(self.session.select_ngram, gesture=("spot", spot), guests=guests)
        self.session.jobs.submit((self, "path"), find, show, self.session.complain)

    def _export(self) -> None:
        if path := dialogs.file_to_save(self, "Export tokens", "surprisal.csv", "CSV (*.csv)"):
            export(self, path, ask(self.result.surprisal.write_csv, path))


def _colour(surprisal: Surprisal, by: str, progress: Progress) -> _Shown:
    scores = surprisal.scores[0]
    values = " against ".join(number(each.perplexity_known) for each in surprisal.scores)
    summary = (
        f"{plural(scores.tokens, 'token')}, {percent(scores.unknown_share)} unknown; "
        f"perplexity {values} on known words"
    )
    return _Shown(surprisal, surprisal.coloured(by), summary)


def _ngram(surprisal: Surprisal, position: int, progress: Progress) -> tuple[str, ...]:
    return *surprisal.history(position), surprisal.word(position)
