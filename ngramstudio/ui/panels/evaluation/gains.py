"""Where one model wins."""

from functools import partial

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis import report
from ngramstudio.analysis.evaluation.gains import MEASURES, Gains
from ngramstudio.analysis.evaluation.zeros import TokenInContext
from ngramstudio.api import evaluation
from ngramstudio.api.evaluation import tables
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.project.settings.evaluation import EvaluationView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.evaluation.controls import PairBar
from ngramstudio.ui.panels.evaluation.shared import point_at_row, together
from ngramstudio.ui.widgets.basics import Label, column, row, shared_out
from ngramstudio.ui.widgets.heat_map import HeatMapView


class GainsPanel(Panel):
    title = "Where one wins"
    purpose = "The bits that A saves over B, by how often the context and the word were seen."

    def build(self) -> QLayout:
        self._pair = PairBar(self.session)
        measure = self.form(EvaluationView).choice("measure", "Measure", MEASURES)
        self.header.addLayout(row(self._pair, measure))
        self._summary = Label(name="Gain summary", wrap=True)
        self._map = HeatMapView("Gain map")
        self._map.cell_clicked.connect(self._choose)
        self._examples = self.sortable_table("Gain examples")
        self._examples.picked.connect(partial(point_at_row, self.session, colouring="difference"))
        return column(shared_out({self._map: 3, column(self._summary, self._examples): 2}))

    def follow(self) -> None:
        self._pair.follow()

    def request(self) -> Query:
        measure = self.session[EvaluationView].measure
        heat = ask(Gains.heat_map, evaluation.gains(self.session), measure)
        return together(heat, tables.gains(self.session))

    def display(self, result: tuple[report.HeatMap, Table[TokenInContext]]) -> None:
        heat, examples = result
        self._summary.setText(examples.caption)
        self._map.show_map(heat, examples.facts["cell"])
        self._examples.show_table(examples)

    def _choose(self, context_band: int, word_band: int) -> None:
        self.session.change(EvaluationView, gain_cell=(context_band, word_band))
