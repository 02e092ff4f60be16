"""Where one model wins."""

from typing import NamedTuple

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.evaluation import Experiment
from ngramstudio.analysis.evaluation.gains import ALL, Gains
from ngramstudio.analysis.evaluation.views import gains as views
from ngramstudio.analysis.evaluation.views.comparison import in_context
from ngramstudio.analysis.evaluation.views.figures import signed
from ngramstudio.analysis.report import HeatMap
from ngramstudio.api import evaluation
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.evaluation import shared
from ngramstudio.ui.panels.evaluation.controls import PairBar
from ngramstudio.ui.widgets.basics import Choice, Label, column, row
from ngramstudio.ui.widgets.heat_map import HeatMapView
from ngramstudio.ui.widgets.table import Column, Row, Table, text_column

_COLUMNS = (
    Column("Before", "The tokens of the chosen cell on which the models differ most.", clip=True),
    text_column("Token", width=9),
    Column("A saves", "Bits that A saves over B on this token.", width=7, format=signed),
)


class _Shown(NamedTuple):
    summary: str
    heat: HeatMap
    examples: list[Row]


class GainsPanel(Panel):
    title = "Where one wins"
    purpose = "The bits that A saves over B, by how often the context and the word were seen."

    def build(self) -> QLayout:
        self._pair, self._cell = PairBar(self.session), (ALL, ALL)
        self._measure = Choice("Measure", self.refreshing(), views.MEASURES)
        self.header.addLayout(row(self._pair, self._measure))
        self._summary = Label(name="Gain summary", wrap=True)
        self._map, self._examples = HeatMapView("Gain map"), Table("Gain examples", _COLUMNS)
        self._map.cell_clicked.connect(self._choose)
        self._examples.picked.connect(self._read)
        body = row(self._map, column(self._summary, self._examples))
        body.setStretch(0, 3)
        body.setStretch(1, 2)
        return column(body)

    def follow(self) -> None:
        self._pair.follow()

    def request(self) -> Query:
        result, (_, first, second) = (
            evaluation.comparison(self.session),
            evaluation.choices(self.session),
        )
        if first == second:
            raise InputError("Choose two different models as A and B.")
        gains = self.session.need(ask(Gains.of, result.yardstick, first, second))
        return ask(_describe, result.experiment, gains, self._measure.value, self._cell)

    def display(self, result: _Shown) -> None:
        self._summary.setText(result.summary)
        self._map.show_map(result.heat, self._cell)
        self._examples.show_rows(result.examples)

    def _choose(self, context_band: int, word_band: int) -> None:
        self._cell = context_band, word_band
        self.refresh()

    def _read(self, example: Row) -> None:
        fold, position = example[-2:]
        shared.point_at(self.session, position, source="test", fold=fold, colouring="difference")


def _describe(
    experiment: Experiment, gains: Gains, measure: str, cell: tuple[int, int], progress: Progress
) -> _Shown:
    chosen = gains.examples(*cell)
    folds, positions = gains.folds[chosen], gains.positions[chosen]
    details = (values.tolist() for values in (gains.gain[chosen], folds, positions))
    lines = in_context(experiment, folds, positions)
    examples: list[Row] = [(*line[:2], *rest) for line, *rest in zip(lines, *details, strict=True)]
    return _Shown(views.summary(gains), views.heat_map(gains, measure), examples)
