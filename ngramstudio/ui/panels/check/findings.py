"""The model check: each finding says what it means, and jumps to an example."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.check import Finding, ModelCheck, RepeatedPassage
from ngramstudio.analysis.search import Search
from ngramstudio.api.check import check_query
from ngramstudio.base.query import Query
from ngramstudio.project.settings.smoothing import SmoothingView
from ngramstudio.ui.panels.smoothing.base import ViewPanel
from ngramstudio.ui.widgets.basics import Label, column, link, literal, scrolling
from ngramstudio.ui.widgets.table_view import TableView


class CheckPanel(ViewPanel):
    title = "Model check"
    purpose = (
        "Finds bad sums, zeros, unusable discounts, odd counts of counts and duplicated text. "
        "Click a finding to see what it means, and a passage to see its copies."
    )
    lane = "build"

    def build(self) -> QLayout:
        self._verdict = Label(name="Check verdict", wrap=True)
        self._results = TableView("Findings", sortable=False)
        self._results.picked.connect(self._pick)
        self._summary = Label(name="Finding", role="heading", wrap=True)
        self._meaning = Label(name="Meaning", wrap=True)
        tip = "Select this in all panels."
        self._example = link("", self._show_example, "Show example", tip)
        self._passages = self.sortable_table("Repeated passages")
        self._passages.picked.connect(self._show_copies)
        self._places = Label(name="Passage places", muted=True, wrap=True)
        details = scrolling(column(self._summary, self._example, self._meaning, None))
        layout = column(self._verdict, self._results, details, self._passages, self._places)
        for widget, share in (self._results, 5), (details, 6), (self._passages, 5):
            layout.setStretchFactor(widget, share)
        return layout

    def view(self) -> SmoothingView:
        return self.session[SmoothingView]

    def request(self) -> Query[ModelCheck]:
        return check_query(self.session)

    def display(self, result: ModelCheck) -> None:
        table, finding = result.table(), result.finding(self.view().finding)
        self._verdict.setText(table.caption)
        self._results.show_table(table)
        self._results.highlight(lambda row: row is finding)
        self._summary.setText(finding.summary)
        self._meaning.setText(finding.meaning)
        self._example.setText(literal(f"Show {finding.example}"))
        self._example.setVisible(bool(finding.example) and not finding.passages)
        self._passages.show_table(result.passages())
        self._passages.setVisible(bool(finding.passages))
        rank = self.view().passage
        passage = next((each for k, each in enumerate(finding.passages) if k == rank), None)
        self._passages.highlight(lambda row: row is passage)
        self._places.setVisible(passage is not None)
        self._places.setText(passage.where if passage else "")

    def _show_example(self) -> None:
        self._jump(self.result.finding(self.view().finding))

    def _pick(self, finding: Finding) -> None:
        gesture = object()  # one step for Back
        self.session.change(SmoothingView, gesture, finding=finding.summary)
        self._jump(finding, gesture)

    def _show_copies(self, passage: RepeatedPassage) -> None:
        gesture = object()
        self.session.change(SmoothingView, gesture, passage=self.result.passages().index(passage))
        self.session.select(gesture, lines=Search(passage.phrase))

    def _jump(self, finding: Finding, gesture: object = None) -> None:
        if finding.passages or not (example := finding.example):
            return
        if example.band:
            self.session.select(gesture, order=example.order, band=example.band, pattern="")
        else:
            self.session.select_history(example.context, word=example.word, gesture=gesture)
