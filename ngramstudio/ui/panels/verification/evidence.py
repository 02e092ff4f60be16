"""The tokens and the n-grams behind a ratio, and the way to both sides' lines."""

from functools import partial
from typing import Any, NamedTuple

from PySide6.QtWidgets import QLayout, QWidget

from ngramstudio.analysis.report import ColouredText
from ngramstudio.analysis.search import Scope, Search
from ngramstudio.analysis.verification.evidence import SIDES, RatioEvidence, RatioMarker
from ngramstudio.analysis.verification.views import VIEWS, SymbolView
from ngramstudio.api.verification import evidence, shown_view
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.project.settings.verification import VerificationView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.verification.ratio import VERIFYING
from ngramstudio.ui.widgets.basics import Label, column, link, literal, row, shared_out
from ngramstudio.ui.widgets.coloured_text import ColouredTextView

_DETAILS = {"text": "Text and n-grams", "score": "Arithmetic", "writers": "Background writers"}


class Displayed(NamedTuple):
    evidence: RatioEvidence
    view: SymbolView
    coloured: ColouredText
    markers: Table[RatioMarker]
    details: dict[str, Table[Any]]


class RatioEvidencePanel(Panel):
    title = "Ratio evidence"
    purpose = "What favours the candidate, and what the background. Click for both sides' lines."
    raised_by = VERIFYING

    def build(self) -> QLayout:
        form = self.form(VerificationView)
        detail = form.choice("detail", "Ratio detail", _DETAILS)
        views = {view.name: f"N-grams: {view.title.lower()}" for view in VIEWS}
        self._view = form.choice("view", "N-grams of", views)
        self._text = ColouredTextView("Text coloured by ratio")
        self._text.token_clicked.connect(self._pick_token)
        self._details = self.sortable_table("Ratio details")
        self._caption = Label(name="Ratio details summary", muted=True, wrap=True)
        self._markers = self.sortable_table("N-grams behind the ratio")
        self._markers.picked.connect(self._pick_marker)
        self._marker: RatioMarker | None = None
        self._ngram = Label(name="Chosen n-gram")
        self._links = [
            link("", partial(self._show_lines, side), f"Lines of the {name}")
            for side, name in enumerate(SIDES)
        ]
        lines = row(self._ngram, *self._links, None)
        self._reading = QWidget()
        self._reading.setLayout(column(shared_out({self._text: 1, self._markers: 1}), lines))
        controls = row(detail, None, self._view)
        layout = column(controls, self._reading, self._details, self._caption)
        layout.setStretch(1, 1)
        return layout

    def follow(self) -> None:
        detail = self.session[VerificationView].detail
        table = self.result.details.get(detail) if self.result else None
        self._reading.setVisible(table is None)
        self._view.setVisible(table is None)
        self._details.setVisible(table is not None)
        self._caption.setVisible(table is not None)
        if table is not None:
            self._details.show_table(table)
            self._caption.setText(table.caption)

    def request(self) -> Query:
        return ask(_prepare, evidence(self.session), shown_view(self.session))

    def display(self, result: Displayed) -> None:
        self._text.show_text(result.coloured)
        self._markers.show_table(result.markers)
        self._choose(None)
        self.follow()

    def _pick_token(self, token: int) -> None:
        marker = self.result.evidence.marker_at(token, self.result.view)
        self._choose(marker)
        if marker:
            self._show_lines(0 if marker.log_ratio > 0 else 1)
        else:
            self.session.notice.emit(f"The {self.result.view.title} view leaves this token out.")

    def _pick_marker(self, marker: RatioMarker) -> None:
        side = self._markers.current_column.member or SIDES[0 if marker.log_ratio > 0 else 1]
        self._text.scroll_to(marker.token)
        self._choose(marker)
        self._show_lines(SIDES.index(side))

    def _choose(self, marker: RatioMarker | None) -> None:
        self._marker = marker
        for widget in self._links:
            widget.setVisible(marker is not None)
        if not marker:
            self._ngram.setText("Click a word or an n-gram for its lines on both sides.")
            return
        self._ngram.setText(f"“{self.result.view.separator.join(marker.ngram)}”:")
        places = f"by {self.result.evidence.author}", "in the background"
        for widget, side, place in zip(self._links, SIDES, places, strict=True):
            widget.setText(literal(f"{plural(marker.counts[side], 'line')} {place}"))

    def _show_lines(self, side: int) -> None:
        if self._marker:
            self.session.select(
                lines=Search(self._marker.ngram, scope=Scope("verification", (side,)))
            )


def _prepare(found: RatioEvidence, view: SymbolView, progress: Progress) -> Displayed:
    details: dict[str, Table[Any]] = {"score": found.arithmetic(), "writers": found.background()}
    return Displayed(found, view, found.coloured, found.markers(view.name), details)
