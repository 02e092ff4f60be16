"""How well each period's model predicts the others, and which words make the difference."""

from typing import NamedTuple

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.trends.cross_entropy import CostlyWord, CrossEntropy
from ngramstudio.api.trends import costly_words, cross_entropies
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.project.settings.trends import TrendView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import Label, column
from ngramstudio.ui.widgets.heat_map import HeatMapView

_HOW = "Click a cell for the words that cost most."


class _Chosen(NamedTuple):
    found: CrossEntropy
    cell: tuple[int, int] | None = None
    words: Table[CostlyWord] | None = None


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
        self._words = self.sortable_table("Costly word table")
        self._words.picked.connect(lambda word: self.session.select(lines=word.lines))
        self._about_words = Label(name="Costly words summary", wrap=True)
        layout = column(self._map, self._summary, self._about_words, self._words)
        layout.setStretchFactor(self._map, 4)
        layout.setStretchFactor(self._words, 3)
        return layout

    def request(self) -> Query:
        session = self.session
        return ask(
            _chosen, cross_entropies(session), session[TrendView].pair, costly_words(session)
        )

    def display(self, result: _Chosen) -> None:
        found, cell, words = result
        self._map.show_map(found.heat_map(), cell)
        self._summary.setText(found.summary)
        self._about_words.setText(_HOW if words is None else words.caption)
        self._words.setVisible(words is not None)
        if words is not None:
            self._words.show_table(words)

    def _choose(self, model: int, text: int) -> None:
        labels = self.result.found.labels
        self.session.change(TrendView, pair=(labels[model], labels[text]))


def _chosen(
    found: CrossEntropy, pair: tuple[str, str] | None, words: Query | None, progress: Progress
) -> _Chosen:
    if not (pair and words):
        return _Chosen(found)
    return _Chosen(
        found, (found.labels.index(pair[0]), found.labels.index(pair[1])), words(progress)
    )
