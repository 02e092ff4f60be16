"""A text as a model reads it."""

from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.evaluation.surprisal import COLOURINGS, Surprisal
from ngramstudio.analysis.evaluation.tokens import token_table, write_tokens
from ngramstudio.analysis.report import ColouredText
from ngramstudio.analysis.stretches.copying import Copying
from ngramstudio.api import evaluation
from ngramstudio.api.evaluation.plans import split_of
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.project import Library
from ngramstudio.project.settings.evaluation import (
    ComparisonPlan,
    EvaluationView,
    SurprisalSettings,
)
from ngramstudio.ui.opening import Opener
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.evaluation.controls import PairBar
from ngramstudio.ui.panels.evaluation.shared import point_at
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import Choice, Label, column, link, row
from ngramstudio.ui.widgets.coloured_text import ColouredTextView

_OPEN = "open", 0
_PICKED = {"classified": "Classified document", "scored": "Scored text"}  # with their own models


class _Coloured(NamedTuple):
    surprisal: Surprisal
    coloured: ColouredText
    summary: str
    copying: Copying | None = None


class SurprisalPanel(Panel):
    title = "Surprisal"
    purpose = "Each token coloured by how little the model expected it. Click one to see why."

    def build(self) -> QLayout:
        self._source = Choice(
            "Text", self._choose, tip="Your own text is read by models of the whole corpus."
        )
        colouring = self.form(EvaluationView).choice("colouring", "Colour by", COLOURINGS)
        self._pair = PairBar(self.session)
        self._own = self.form(SurprisalSettings).text("text", "Your text")
        self._own.textChanged.connect(lambda: self.session.change(EvaluationView, spot=None))
        self.header.addLayout(row(self._source, "Colour by", colouring, None))
        self.header.addWidget(self._pair)
        self.header.addWidget(self._own)
        self._text = ColouredTextView("Coloured text")
        self._text.token_clicked.connect(self._click)
        save = QAction("Export every token as CSV…", self)
        save.triggered.connect(self._export)
        self._text.addAction(save)
        self._summary = Label(name="Surprisal summary", muted=True, wrap=True)
        self._followed: tuple[Any, ...] = ()
        self._saved_spot = self.session[EvaluationView].spot
        self.session.opened.connect(self._forget_corpus)
        tip = "Go to the next copied stretch, from the longest down, and list its lines"
        self._next = link("Next stretch", self._show_next_stretch, tip=tip)
        self._stretch = -1
        foot = row(self._summary, self._next)
        foot.setStretchFactor(self._summary, 1)
        return column(self._text, foot)

    def follow(self) -> None:
        session, source = self.session, self.session[EvaluationView].source
        folds = split_of(session[ComparisonPlan]).folds
        files = session[SurprisalSettings].files
        offered = {
            ("test", k): f"Test text, fold {k + 1}" if folds > 1 else "Test text"
            for k in range(folds)
        }
        offered["own", 0] = "Your text"
        offered |= {("files", 0): files.title[:24]} if files else {}
        offered |= {(source, 0): _PICKED[source]} if source in _PICKED else {}
        self._source.offer({**offered, _OPEN: "Open files…"})
        fold = min(session[EvaluationView].fold, folds - 1)
        self._source.show_value((source, fold if source == "test" else 0))
        self._own.setVisible(source == "own")
        self._pair.setVisible(source not in _PICKED)
        if source not in _PICKED:
            self._pair.follow(both=session[EvaluationView].colouring == "difference")

    def refresh(self) -> None:
        super().refresh()
        self._follow_spot()

    def request(self) -> Query:
        colouring = self.session[EvaluationView].colouring
        return ask(_colour, evaluation.surprisal(self.session), colouring)

    def display(self, result: _Coloured) -> None:
        self._text.show_text(result.coloured)
        self._summary.setText(result.summary)
        self._next.setVisible(bool(result.copying))
        self._stretch = -1
        self._follow_spot()

    def _forget_corpus(self) -> None:
        self._followed = ()
        self._saved_spot = self.session[EvaluationView].spot
        self._text.clear()

    def _choose(self, choice: tuple[str, int]) -> None:
        if choice != _OPEN:
            self.session.change(EvaluationView, source=choice[0], fold=choice[1], spot=None)
        else:
            paths = dialogs.files_to_open(self, "Text to read")
            Opener(self, self.session).read_for(paths, self._take_files)
            self.refresh()  # puts the list back

    def _take_files(self, files: Library) -> None:
        self.session.change(SurprisalSettings, files=files)
        self.session.change(EvaluationView, source="files", spot=None)

    def _click(self, token: int) -> None:
        surprisal, copying = self.result.surprisal, self.result.copying
        position = int(surprisal.passage.positions[token])
        if self.settled and copying and (lines := copying.search_at(position)):
            self.session.select(lines=lines)
            return
        self._followed = ()
        self._saved_spot = None
        point_at(self.session, position)
        self._follow_spot()

    def _show_next_stretch(self) -> None:
        surprisal, copying = self.result.surprisal, self.result.copying
        self._stretch = (self._stretch + 1) % len(copying)
        start = int(copying.copies.starts[self._stretch])
        self._text.scroll_to(surprisal.passage.token_at(start))
        self.session.select(lines=copying.search(self._stretch, (0,)))

    def _follow_spot(self) -> None:
        """Show the token that a panel has pointed at, and open its path."""
        if not (self.result and self.settled and self.isVisible()):
            return
        surprisal, spot = self.result.surprisal, self.session[EvaluationView].spot
        if self._followed == (surprisal, spot):
            return
        self._followed = surprisal, spot
        saved, self._saved_spot = self._saved_spot, None
        if spot is None:
            self.session.jobs.drop((self, "path"))
            self._text.highlight(None)
            return
        token = surprisal.passage.token_at(spot)
        self._text.scroll_to(token)
        if spot == saved:  # the project has its own path, which may have moved on from here
            return
        find = ask(_ngram, surprisal, int(surprisal.passage.positions[token]))
        show = partial(
            self.session.select_ngram,
            gesture=("spot", spot),
            options=surprisal.stream.options,
            models_of="evaluation",
        )
        self.session.jobs.submit((self, "path"), find, show, self.session.complain)

    def _export(self) -> None:
        if path := dialogs.file_to_save(self, "Export tokens", "surprisal.csv", "CSV (*.csv)"):
            self.session.export(path, ask(_write, self.result.surprisal, path))


def _colour(surprisal: Surprisal, by: str, progress: Progress) -> _Coloured:
    if by != "copied":
        return _Coloured(surprisal, surprisal.coloured(by), surprisal.summary)
    copying = surprisal.copying(progress)
    return _Coloured(surprisal, surprisal.coloured(by), copying.summary, copying)


def _write(surprisal: Surprisal, path: Path, progress: Progress) -> None:
    write_tokens(token_table(surprisal), path, progress)


def _ngram(surprisal: Surprisal, position: int, progress: Progress) -> tuple[str, ...]:
    return *surprisal.history(position), surprisal.word(position)
