"""The ranking for one questioned text, in one sentence and in figures."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.authorship import Verdict, exhibits
from ngramstudio.analysis.authorship.report import authorship_report
from ngramstudio.analysis.authorship.rolling import Rolling
from ngramstudio.api.authorship import Case, case, rolling
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.authorship.case import choose
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import Choice, Label, button, column, row
from ngramstudio.ui.widgets.blocks import show_table
from ngramstudio.ui.widgets.exporting import export
from ngramstudio.ui.widgets.table import Row, Table


class _Finding(NamedTuple):
    case: Case
    verdict: Verdict
    caveats: list[str]
    notes: str


class VerdictPanel(Panel):
    title = "Verdict"
    purpose = "The authors, nearest first. Click one to compare them with the leader."

    def build(self) -> QLayout:
        self._text = Choice("Questioned text", lambda name: choose(self.session, text=name))
        self._sentence = Label(name="Verdict sentence", role="heading", wrap=True)
        font = self._sentence.font()
        font.setPointSizeF(font.pointSizeF() * 1.4)
        self._sentence.setFont(font)
        self._grounds = Label(name="Grounds", wrap=True)
        self._caveats = Label(name="Caveats", wrap=True)
        self._ranking = Table("Ranking")
        self._ranking.picked.connect(self._compare)
        self._notes = Label(name="Verdict notes", muted=True, wrap=True)
        top = row(self._text, button("Report…", self._export, "Save all of this as one HTML page"))
        top.setStretch(0, 1)
        return column(top, self._sentence, self._grounds, self._caveats, self._ranking, self._notes)

    def request(self) -> Query:
        current = case(self.session)
        try:
            return ask(_find, current, rolling(self.session))
        except InputError:  # too short for a rolling plot
            return ask(_find, current, None)

    def display(self, result: _Finding) -> None:
        verdict = result.verdict
        self._text.offer(each.document.name for each in result.case.attribution.verdicts)
        self._text.show_value(verdict.document.name)
        self._sentence.setText(verdict.sentence)
        self._grounds.setText(verdict.grounds)
        self._caveats.setText("\n".join(f"⚠ {caveat}" for caveat in result.caveats))
        self._caveats.setVisible(bool(result.caveats))
        self._notes.setText(result.notes)
        show_table(self._ranking, exhibits.ranking_table(verdict))
        first = result.case.attribution.authors[result.case.pair[0]]
        self._ranking.highlight(lambda row: row[0] == first)

    def _compare(self, picked: Row) -> None:
        choose(self.session, pair=(picked[0],))

    def _export(self) -> None:
        if path := dialogs.file_to_save(self, "Save report", "Authorship.html", "HTML (*.html)"):
            export(self, path, ask(_write, path, self.result.case))


def _find(case: Case, windows: Rolling | None, progress: Progress) -> _Finding:
    attribution, text, _ = case
    notes = (
        tell(attribution, text) for tell in (exhibits.disagreement, exhibits.second_opinions_line)
    )
    caveats = exhibits.caveats(attribution, text, windows)
    return _Finding(case, attribution.verdicts[text], caveats, " ".join(notes).strip())


def _write(path: Path, case: Case, progress: Progress) -> None:
    """The text on display comes first, so that it is always among those shown in detail."""
    texts = dict.fromkeys([case.text, *range(len(case.attribution.verdicts))])
    authorship_report(case.attribution, list(texts), (), progress).write(path)
