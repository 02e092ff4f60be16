"""The model check: each finding says what it means, and jumps to an example."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.check import Finding, ModelCheck, Passage, Severity, check_model
from ngramstudio.analysis.search import Search
from ngramstudio.base.query import Query, ask
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import Label, column, link, literal, scrolling
from ngramstudio.ui.widgets.table import Column, Row, Table, text_column

_MARKS = dict(
    zip(Severity, ("✖ Error", "▲ Warning", "● Note", "✓ Passed", "– Skipped"), strict=True)
)
_RESULTS = (
    Column("Result", align="left", width=9, format=_MARKS.__getitem__),
    text_column("Finding", "Click a finding to see what it means and jump to an example."),
)
_PASSAGES = (
    Column("Times", "How often it occurs, the first time included.", width=5),
    Column("Tokens", width=6),
    text_column("Repeated passage", "Click one to see its copies in the concordance."),
)


class CheckPanel(Panel):
    title = "Model check"
    purpose = "Finds bad sums, zeros, unusable discounts, odd counts of counts and duplicated text."
    lane = "build"

    def build(self) -> QLayout:
        self._finding: Finding | None = None
        self._verdict = Label(name="Check verdict", wrap=True)
        self._results = Table("Findings", _RESULTS, sortable=False)
        self._results.picked.connect(self._pick)
        self._summary = Label(name="Finding", role="heading", wrap=True)
        self._meaning = Label(name="Meaning", wrap=True)
        self._example = link("", self._jump, name="Show example", tip="Select this in all panels.")
        self._passages = Table("Repeated passages", _PASSAGES)
        self._passages.picked.connect(lambda row: self._show_passage(row[-1]))
        self._places = Label(name="Passage places", muted=True, wrap=True)
        details = scrolling(column(self._summary, self._example, self._meaning, None))
        layout = column(self._verdict, self._results, details, self._passages, self._places)
        for widget, share in (self._results, 5), (details, 6), (self._passages, 5):
            layout.setStretchFactor(widget, share)
        return layout

    def request(self) -> Query:
        return ask(check_model, self.session.model)

    def display(self, result: ModelCheck) -> None:
        self._verdict.setText(f"{result.title}: {result.verdict.lower()}")
        self._results.show_rows([(r.severity, r.summary, r) for r in result.results])
        shown = self._finding if self._finding in result.results else result.results[0]
        self._results.highlight(lambda row: row[-1] == shown)
        self._explain(shown)

    def _pick(self, row: Row) -> None:
        self._explain(row[-1])
        self._jump()

    def _explain(self, finding: Finding) -> None:
        self._finding = finding
        self._summary.setText(finding.summary)
        self._meaning.setText(finding.meaning)
        self._example.setText(literal(f"Show {finding.example}"))
        self._example.setVisible(bool(finding.example) and not finding.passages)
        self._passages.show_rows([(p.copies, p.tokens, p.text, p) for p in finding.passages])
        self._passages.setVisible(bool(finding.passages))
        self._places.hide()

    def _jump(self) -> None:
        if not self._finding or self._finding.passages or not (example := self._finding.example):
            return
        if example.band:
            self.session.select(order=example.order, band=example.band, pattern="")
        else:
            self.session.select_history(example.context, word=example.word)

    def _show_passage(self, passage: Passage) -> None:
        more = "; …" * (passage.copies > len(passage.places))
        self._places.setText("; ".join(passage.places) + more)
        self._places.show()
        self.session.select(lines=Search(passage.phrase))
