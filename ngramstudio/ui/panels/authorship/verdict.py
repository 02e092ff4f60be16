"""The ranking for one questioned text, in one sentence and in figures."""

from functools import partial

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.authorship import explanations
from ngramstudio.analysis.authorship.verdict import RankedAuthor
from ngramstudio.api.authorship import ShownText, report, shown_text
from ngramstudio.api.reports import write_report
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.project.settings.authorship import AuthorshipView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.authorship.choices import examine
from ngramstudio.ui.panels.authorship.texts import TextsPanel
from ngramstudio.ui.panels.authorship.trust import TrustPanel
from ngramstudio.ui.panels.authorship.views import ViewsPanel
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import Choice, Label, button, column, link, row, scrolling

_AUTHORS_IN_VIEW = 5
_FURTHER = {
    "How often is it right?": TrustPanel,
    "Style or topic?": ViewsPanel,
    "Every text": TextsPanel,
}


class VerdictPanel(Panel):
    title = "Verdict"
    purpose = "The authors, nearest first. Click one to compare them with the leader."

    def build(self) -> QLayout:
        self._text = Choice("Questioned text", lambda name: examine(self.session, name))
        self._sentence = Label(name="Verdict sentence", role="heading", wrap=True)
        font = self._sentence.font()
        font.setPointSizeF(font.pointSizeF() * 1.4)
        self._sentence.setFont(font)
        self._grounds = Label(name="Grounds", wrap=True)
        self._caveats = Label(name="Caveats", wrap=True)
        self._ranking = self.sortable_table("Ranking")
        self._ranking.picked.connect(self._compare)
        self._notes = Label(name="Verdict notes", muted=True, wrap=True)
        top = row(self._text, button("Report…", self._export, "Save all of this as one HTML page"))
        top.setStretch(0, 1)
        links = (
            link(text, partial(self.session.wanted_panel.emit, kind.title), tip=kind.purpose)
            for text, kind in _FURTHER.items()
        )
        words = self._sentence, self._grounds, self._caveats, self._ranking, self._notes
        return column(top, scrolling(column(*words, None)), row(*links, None, spacing=12))

    def request(self) -> Query:
        return ask(_explain, shown_text(self.session))

    def display(self, result: tuple[ShownText, list[str], str]) -> None:
        (scores, text, (first, _)), caveats, notes = result
        verdict = scores.verdicts[text]
        self._text.offer(each.name for each in scores.verdicts)
        self._text.show_value(verdict.name)
        self._sentence.setText(verdict.sentence)
        self._grounds.setText(verdict.grounds)
        self._caveats.setText("\n".join(f"⚠ {caveat}" for caveat in caveats))
        self._caveats.setVisible(bool(caveats))
        self._notes.setText(notes)
        self._ranking.show_table(verdict.ranking)
        self._ranking.show_rows(min(len(verdict.ranking), _AUTHORS_IN_VIEW))
        self._ranking.highlight(lambda ranked: ranked.author == scores.authors[first])

    def _compare(self, ranked: RankedAuthor) -> None:
        self.session.change(AuthorshipView, pair=(ranked.author,))

    def _export(self) -> None:
        if not self.settled:  # or its command would not give its verdicts
            self.session.notice.emit("Wait until the verdict is ready.")
            return
        page = report(self.session)
        if path := dialogs.file_to_save(self, "Save report", "Authorship.html", "HTML (*.html)"):
            self.session.export(path, ask(write_report, page, path))


def _explain(shown: ShownText, progress: Progress) -> tuple[ShownText, list[str], str]:
    scores, text, _ = shown
    disagreement = explanations.disagreement(scores, text)
    notes = f"{disagreement} {explanations.second_opinions_line(scores, text)}".strip()
    if scores.editions.notes(text):
        notes += " The editions differ: Panels › Editions says what is left out."
    return shown, explanations.caveats(scores, text), notes
