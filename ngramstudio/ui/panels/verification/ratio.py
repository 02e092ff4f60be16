"""The likelihood ratio of one questioned text, for each candidate."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.verification.ratio import CandidateRatio
from ngramstudio.api.reports import write_report
from ngramstudio.api.verification import ShownPair, report, shown_pair
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.project.settings.verification import VerificationView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.authorship.choices import examine
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import Choice, Label, button, column, link, row, scrolling

# It brings verification's panels forward together. A change of candidate must not, since they
# would cover the heat map in which it was clicked.
VERIFYING = "verification.detail"


class RatioPanel(Panel):
    title = "Ratio"
    purpose = "Did this person write it? Each candidate against a background of other writers."
    raised_by = VERIFYING

    def build(self) -> QLayout:
        self._text = Choice("Verified text", lambda name: examine(self.session, name))
        self._sentence = Label(name="Ratio sentence", role="heading", wrap=True)
        font = self._sentence.font()
        font.setPointSizeF(font.pointSizeF() * 1.2)
        self._sentence.setFont(font)
        self._grounds = Label(name="Ratio grounds", wrap=True)
        self._caveats = Label(name="Ratio caveats", wrap=True)
        self._candidates = self.sortable_table("Candidates' ratios")
        self._candidates.picked.connect(self._pick)
        export = button("Report…", self._export, "Save all of this as one HTML page")
        export.setAccessibleName("Ratio report…")
        more = link("Evidence and trust", self._show_all, tip="Bring those two panels forward")
        top = row(self._text, export)
        top.setStretch(0, 1)
        words = scrolling(column(self._sentence, self._grounds, self._caveats, None))
        layout = column(top, words, self._candidates, row(more, None))
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        return layout

    def request(self) -> Query:
        return ask(_state, shown_pair(self.session))

    def display(self, result: tuple[ShownPair, CandidateRatio]) -> None:
        (found, text, author), ratio = result
        self._text.offer(each.name for each in found.texts)
        self._text.show_value(found.texts[text].name)
        self._sentence.setText(ratio.headline)
        self._grounds.setText(ratio.grounds)
        self._caveats.setText("\n".join(f"⚠ {caveat}" for caveat in ratio.caveats))
        self._candidates.show_table(found.texts[text].candidates)
        self._candidates.highlight(lambda each: each.author == author)

    def _pick(self, ratio: CandidateRatio) -> None:
        self.session.change(VerificationView, candidate=ratio.author)
        self._show_all()

    def _show_all(self) -> None:
        self.session.wanted_panel.emit(VERIFYING)

    def _export(self) -> None:
        if not self.settled:  # or its command would not give its ratios
            self.session.notice.emit("Wait until the ratio is ready.")
            return
        page = report(self.session)
        if path := dialogs.file_to_save(self, "Save report", "Verification.html", "HTML (*.html)"):
            self.session.export(path, ask(write_report, page, path))


def _state(shown: ShownPair, progress: Progress) -> tuple[ShownPair, CandidateRatio]:
    return shown, shown.result.ratio(shown.text, shown.author)
