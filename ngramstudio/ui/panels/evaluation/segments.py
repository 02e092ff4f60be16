"""The variation behind the intervals."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis import report
from ngramstudio.analysis.evaluation import Candidate, Comparison
from ngramstudio.analysis.evaluation.views.comparison import fold_table, segment_plot
from ngramstudio.api import evaluation
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.evaluation import shared
from ngramstudio.ui.panels.evaluation.controls import PairBar
from ngramstudio.ui.widgets.basics import Label, column, row
from ngramstudio.ui.widgets.blocks import show_plot, show_table
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.table import Table


class SegmentsPanel(Panel):
    title = "Segments"
    purpose = "How two models vary over the test text and its folds. Click a point to read there."

    def build(self) -> QLayout:
        self._pair = PairBar(self.session)
        self.header.addWidget(self._pair)
        self._plot, self._folds = Plot("Segment plot"), Table("Fold table")
        self._plot.picked.connect(self._read)
        self._caption = Label(muted=True, wrap=True)
        layout = column(row(self._plot, self._folds), self._caption)
        layout.setStretch(0, 1)
        return layout

    def follow(self) -> None:
        self._pair.follow()

    def request(self) -> Query:
        return ask(
            _describe, evaluation.comparison(self.session), evaluation.choices(self.session)[1:]
        )

    def display(self, result: tuple[Comparison, report.Plot]) -> None:
        comparison, plot = result
        show_plot(self._plot, plot, keyed=True)
        self._caption.setText(plot.caption)
        show_table(self._folds, fold_table(comparison))
        self._folds.setVisible(len(comparison.experiment.folds) > 1)

    def _read(self, segment: int) -> None:
        fold, position = self.result[0].yardstick.segment_start(segment)
        shared.point_at(self.session, position, source="test", fold=fold)


def _describe(
    result: Comparison, pair: tuple[Candidate, ...], progress: Progress
) -> tuple[Comparison, report.Plot]:
    rows = {row.candidate: row for row in result.rows}
    return result, segment_plot(result, [rows[candidate] for candidate in dict.fromkeys(pair)])
