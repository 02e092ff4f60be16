"""How well each period's model predicts the others, and which words make the difference."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.trends.cross_entropy import CostlyWord, CrossEntropy
from ngramstudio.api.trends import costly_words, cross_entropies
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.project.settings.trends import TrendView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import Label, column
from ngramstudio.ui.widgets.heat_map import HeatMapView


class CrossEntropyPanel(Panel):
    title = "Cross-entropy"
    purpose = (
        "How many more bits a model of one period or group needs for another's text than that "
        "text's own model. Click a cell for the words that cost most."
    )

    def build(self) -> QLayout:
        self._map = HeatMapView("Cross-entropy map")
        self._map.cell_clicked.connect(self._choose)
        self._summary = Label(name="Cross-entropy summary", muted=True, wrap=True)
        layout = column(self._map, self._summary)
        layout.setStretch(0, 1)
        return layout

    def request(self) -> Query:
        return ask(_with_pair, cross_entropies(self.session), self.session[TrendView].pair)

    def display(self, result: tuple[CrossEntropy, tuple[int, int] | None]) -> None:
        found, cell = result
        self._map.show_map(found.heat_map(), cell)
        self._summary.setText(found.summary)

    def _choose(self, model: int, text: int) -> None:
        labels = self.result[0].labels
        self.session.change(TrendView, pair=(labels[model], labels[text]))
        self.session.wanted_panel.emit(CostlyWordsPanel.raised_by)


class CostlyWordsPanel(Panel):
    title = "Costly words"
    purpose = "The words that one period's model expects least in another. Click for their lines."
    raised_by = "trends.pair"

    def build(self) -> QLayout:
        self._table = self.sortable_table("Costly word table", narrow=True)
        self._table.picked.connect(self._pick)
        self._summary = Label(name="Costly words summary", muted=True, wrap=True)
        return column(self._table, self._summary)

    def request(self) -> Query:
        if query := costly_words(self.session):
            return query
        raise InputError("Click a cell of the cross-entropy map.")

    def display(self, result: Table[CostlyWord]) -> None:
        self._table.show_table(result)
        self._summary.setText(result.caption)

    def _pick(self, row: CostlyWord) -> None:
        self.session.select(lines=row.lines)


def _with_pair(
    found: CrossEntropy, pair: tuple[str, str] | None, progress: Progress
) -> tuple[CrossEntropy, tuple[int, int] | None]:
    labels = found.labels
    if pair and set(pair) <= set(labels):
        return found, (labels.index(pair[0]), labels.index(pair[1]))
    return found, None
