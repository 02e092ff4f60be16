"""The questioned text, coloured by which of two authors each token favours."""

from functools import partial

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.authorship.evidence import Evidence
from ngramstudio.analysis.report import ColouredText
from ngramstudio.api.authorship import evidence
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.project.settings.authorship import AuthorshipView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.authorship.choices import choose, explain
from ngramstudio.ui.widgets.basics import Choice, Number, column, row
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
        self._view = Choice("Evidence view", lambda name: choose(self.session, view=name))
        tip = "An author with more text has several models of equal size. Whose path is shown?"
        self._sample = Number("Sample", self._pick_sample, 1, 1, tip)
        self._sample.setPrefix("Sample ")
        self._text = ColouredTextView("Coloured evidence")
        self._text.token_clicked.connect(self._explain)
        first, second = self._authors
        controls = row(first, "against", second, "in", self._view, None, self._sample)
        return column(controls, self._text)

    def follow(self) -> None:
        spot = self.session[AuthorshipView].spot
        if (
            spot is not None
            and spot != self._text.current
            and spot < len(self._text.coloured.starts)
        ):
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
        self._sample.setMaximum(max(found.samples, self.session[AuthorshipView].sample))
        self._sample.show_value(self.session[AuthorshipView].sample)
        self._sample.setVisible(found.samples > 1)
        self._text.show_text(coloured)
        self.follow()

    def _pick_author(self, side: int, name: str) -> None:
        pair = self.result[0].authors
        pair[1 - side] = pair[side] if name == pair[1 - side] else pair[1 - side]
        pair[side] = name
        choose(self.session, pair=tuple(pair))

    def _pick_sample(self, sample: int) -> None:
        choose(self.session, sample=sample)
        if self._text.current is not None:
            self._explain(self._text.current)

    def _explain(self, token: int) -> None:
        found = self.result[0]
        explain(self.session, found, found.ngram(token), token)


def _colour(found: Evidence, progress: Progress) -> tuple[Evidence, ColouredText]:
    return found, found.coloured
