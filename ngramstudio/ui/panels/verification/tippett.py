"""How far a ratio can be trusted."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.report import LineChart
from ngramstudio.analysis.verification.trust import TrialOutcomes
from ngramstudio.api.verification import ShownPair, shown_pair
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.verification.ratio import VERIFYING
from ngramstudio.ui.widgets.basics import Label, column
from ngramstudio.ui.widgets.blocks import show_plot
from ngramstudio.ui.widgets.plot import Plot


class TippettPanel(Panel):
    title = "Tippett plot"
    purpose = "The ratios that background writers get at this case's sizes, rightly and wrongly."
    raised_by = VERIFYING

    def build(self) -> QLayout:
        self._summary = Label(name="Cllr", wrap=True)
        self._plot = Plot("Tippett curves")
        layout = column(self._summary, self._plot)
        layout.setStretch(1, 1)
        return layout

    def request(self) -> Query:
        return ask(_try_out, shown_pair(self.session))

    def display(self, result: tuple[Table[TrialOutcomes], LineChart]) -> None:
        table, plot = result
        self._summary.setText(table.caption)
        show_plot(self._plot, plot)


def _try_out(shown: ShownPair, progress: Progress) -> tuple[Table[TrialOutcomes], LineChart]:
    trust = shown.result.trust(shown.text, shown.author)
    return trust.table(), trust.plot()
