"""The variation behind the intervals."""

from typing import Any

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis import report
from ngramstudio.analysis.evaluation import Comparison
from ngramstudio.api import evaluation
from ngramstudio.api.evaluation import tables
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.evaluation.controls import PairBar
from ngramstudio.ui.panels.evaluation.shared import point_at, together
from ngramstudio.ui.widgets.basics import Label, column, shared_out
from ngramstudio.ui.widgets.blocks import show_plot
from ngramstudio.ui.widgets.plot import Plot


class SegmentsPanel(Panel):
    title = "Segments"
    purpose = "How two models vary over the test text and its folds. Click a point to read there."

    def build(self) -> QLayout:
        self._pair = PairBar(self.session)
        self.header.addWidget(self._pair)
        self._plot = Plot("Segment plot")
        self._plot.picked.connect(self._read)
        self._folds = self.sortable_table("Fold table")
        self._caption = Label(muted=True, wrap=True)
        layout = column(shared_out({self._plot: 4, self._folds: 5}), self._caption)
        layout.setStretch(0, 1)
        return layout

    def follow(self) -> None:
        self._pair.follow()

    def request(self) -> Query:
        _, *pair = evaluation.choices(self.session)
        plot = ask(Comparison.segment_plot, evaluation.comparison(self.session), pair)
        return together(plot, tables.folds(self.session))

    def display(self, result: tuple[report.LineChart, Table[Any]]) -> None:
        plot, folds = result
        show_plot(self._plot, plot, keyed=True)
        self._caption.setText(plot.caption)
        self._folds.show_table(folds)
        self._folds.setVisible(len(folds[0].perplexities) > 1)

    def _read(self, segment: int) -> None:
        if self.settled:  # or the plot is of an earlier comparison
            fold, position = evaluation.comparison(self.session).common.segment_start(segment)
            point_at(self.session, position, source="test", fold=fold)
