"""The tokens and the n-grams of the questioned text that favour each of two authors."""

from functools import partial

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.authorship.evidence import Evidence, StyleMarker
from ngramstudio.analysis.report import ColouredText
from ngramstudio.analysis.search import Scope, Search
from ngramstudio.api.authorship import evidence
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.project.settings.authorship import AuthorshipView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.prediction.path import PathPanel
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets.basics import Choice, Label, column, row
from ngramstudio.ui.widgets.coloured_text import ColouredTextView


class EvidencePanel(Panel):
    title = "Evidence"
    purpose = "Which of two authors each token favours. Click one for both back-off paths."
    raised_by = "authorship.spot"

    def build(self) -> QLayout:
        self._authors = [
            Choice(name, partial(self._pick_author, side))
            for side, name in enumerate(("First author", "Second author"))
        ]
        self._view = self.form(AuthorshipView).choice("view", "Evidence view", ())
        self._text = ColouredTextView("Coloured evidence")
        self._text.token_clicked.connect(self._explain)
        first, second = self._authors
        controls = row(first, "against", second, "in", self._view, None)
        return column(controls, self._text)

    def follow(self) -> None:
        spot, tokens = self.session[AuthorshipView].spot, len(self._text.coloured.starts)
        if spot is not None and spot != self._text.current and spot < tokens:
            self._text.scroll_to(spot)

    def request(self) -> Query:
        return ask(_colour, evidence(self.session))

    def display(self, result: tuple[Evidence, ColouredText]) -> None:
        found, coloured = result
        for choice, name in zip(self._authors, found.authors, strict=True):
            choice.offer(found.scores.authors)
            choice.show_value(name)
        self._view.offer({"": "All views"} | {v.name: v.title for v in found.scores.views})
        self._view.show_value(found.shown.name if found.shown else "")
        self._text.show_text(coloured)
        self.follow()

    def _pick_author(self, side: int, name: str) -> None:
        pair = self.result[0].authors
        if name == pair[1 - side]:
            pair.reverse()
        pair[side] = name
        self.session.change(AuthorshipView, pair=tuple(pair))

    def _explain(self, token: int) -> None:
        found = self.result[0]
        _open_paths(self.session, found, found.ngram(token), token)


class MarkersPanel(Panel):
    title = "Telling n-grams"
    purpose = "What counts most on each side. Click a row for paths, or a rate for its lines."

    def build(self) -> QLayout:
        self._caption = Label(name="Telling n-grams summary", muted=True, wrap=True)
        self._table = self.sortable_table("Telling n-grams table")
        self._table.picked.connect(self._follow_down)
        return column(self._table, self._caption)

    def request(self) -> Query:
        return ask(_list, evidence(self.session))

    def display(self, result: tuple[Evidence, Table[StyleMarker]]) -> None:
        _, table = result
        self._caption.setText(table.caption)
        self._table.show_table(table)

    def _follow_down(self, marker: StyleMarker) -> None:
        found, author = self.result[0], self._table.current_column.member
        if author:
            scope = Scope("author", (found.authors.index(author),))
            self.session.select(lines=Search(marker.ngram, scope=scope))
        else:
            _open_paths(self.session, found, marker.ngram, marker.token)


def _open_paths(session: Session, found: Evidence, words: tuple[str, ...], spot: int) -> None:
    """Open both back-off paths or, for a view of weights, the lines. It is one step for Back."""
    gesture = AuthorshipView, spot
    session.change(AuthorshipView, gesture, spot=spot)
    if words and not found.view.estimator:
        session.select(lines=Search(words, scope=Scope("author", (found.favoured(words),))))
    elif words:
        options = found.stream.options
        session.select_ngram(words, options=options, models_of="authorship", gesture=gesture)
        session.wanted_panel.emit(PathPanel.title)
    else:
        session.notice.emit(f"The {found.view.title} view leaves this token out.")


def _list(found: Evidence, progress: Progress) -> tuple[Evidence, Table[StyleMarker]]:
    return found, found.markers


def _colour(found: Evidence, progress: Progress) -> tuple[Evidence, ColouredText]:
    return found, found.coloured
