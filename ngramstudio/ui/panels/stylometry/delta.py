"""The distance between two documents, word by word."""

from PySide6.QtWidgets import QLayout, QSizePolicy

from ngramstudio.analysis.search import Scope, Search
from ngramstudio.analysis.stylometry.delta import WordDifference
from ngramstudio.api.stylometry import DocumentPair, chosen_pair
from ngramstudio.base.formatting import number
from ngramstudio.base.query import Query
from ngramstudio.project.settings.stylometry import StylometryView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import Choice, Label, column, row, shared_out


class DeltaPanel(Panel):
    title = "Delta"
    purpose = (
        "What each word adds to the distance between two documents. Click a count for its lines."
    )
    raised_by = "stylometry.pair"

    def build(self) -> QLayout:
        self._first = Choice("Document to compare", self._choose, tip="Or click one on the map")
        tip = "The others with their distances, the nearest first"
        self._second = Choice("Compared with", self._compare, tip=tip)
        self._table = self.sortable_table("Delta table")
        self._table.picked.connect(self._show_lines)
        self._summary = Label(name="Delta summary", muted=True, wrap=True)
        pair = shared_out({row("A", self._first): 4, row("B", self._second): 5})
        for box in self._first, self._second:
            box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        return column(pair, self._table, self._summary)

    def request(self) -> Query:
        return chosen_pair(self.session)

    def display(self, result: DocumentPair) -> None:
        labels = {text.name: text.label for text in result.texts}
        self._first.offer(labels)
        self._first.show_value(result.pair[0].name)
        distances = result.neighbours.items()
        self._second.offer({name: f"{number(far, 3)}  {labels[name]}" for name, far in distances})
        self._second.show_value(result.pair[1].name)
        self._table.show_table(result.arithmetic)
        self._summary.setText(result.arithmetic.caption)

    def _choose(self, name: str) -> None:
        self.session.change(StylometryView, pair=(name,))

    def _compare(self, name: str) -> None:
        self.session.change(StylometryView, pair=(self._first.value, name))

    def _show_lines(self, word: WordDifference) -> None:
        key = self._table.current_column.key
        second = key.startswith("second") or not (key.startswith("first") or word.first)
        scope = Scope("document", (self.result.pair[second].number,))
        self.session.select(lines=Search((word.word,), scope=scope))
