"""Whole sentences, by the chain rule."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.evaluation.surprisal import Surprisal
from ngramstudio.analysis.evaluation.views.figures import fixed
from ngramstudio.api import evaluation
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.project.settings.evaluation import (
    EvaluationView,
)
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.evaluation import shared
from ngramstudio.ui.widgets.basics import Choice, Number, column, row
from ngramstudio.ui.widgets.table import Column, Pages, Row, Table, text_column

_ORDERS = {-1: "Most surprising first", 1: "Least surprising first", 0: "In the order of the text"}
_SENTENCES = (
    Column("Bits/token", "The mean surprisal, with unknown words as <unk>.", width=9, format=fixed),
    Column("log₁₀ P", "The sum of its tokens' log₁₀ p.", width=9, format=fixed),
    Column("Tokens", width=6),
    text_column("Sentence"),
)
_CHAIN = (
    text_column(
        "Chain rule", "P(sentence) is the product of each token's p after those before it."
    ),
    Column("log₁₀ p", width=7, format=fixed),
    Column("Sum", "The log₁₀ probability of the sentence up to here.", width=8, format=fixed),
)


class SentencesPanel(Panel):
    title = "Sentences"
    purpose = "The log probability of each sentence of the coloured text, and its terms."

    def build(self) -> QLayout:
        self._order = Choice("Sentence order", self.refreshing(), _ORDERS)
        self._shortest = Number("Fewest tokens", self.refreshing(), 1, 999)
        self.header.addLayout(row(self._order, "with at least", self._shortest, "tokens", None))
        self._table = Table("Sentence table", _SENTENCES, sortable=False)
        self._chain = Table("Chain rule", _CHAIN, sortable=False)
        for table in self._table, self._chain:
            table.picked.connect(lambda line: shared.point_at(self.session, line[-1]))
        layout = row(self._table, self._chain)
        layout.setStretch(0, 2)
        layout.setStretch(1, 1)
        return column(layout)

    def request(self) -> Query:
        surprisal = evaluation.surprisal(self.session)
        listed = self.session.need(ask(_list, surprisal, self._order.value, self._shortest.value()))
        spot = self.session[EvaluationView].spot
        spot = (listed[0][-1] if len(listed) else 0) if spot is None else spot
        return ask(_with_chain, listed, surprisal, surprisal.sentence_at(spot))

    def display(self, result: tuple[Pages, Pages]) -> None:
        sentences, chain = result
        if self._table.rows is not sentences:
            self._table.show_rows(sentences)
        self._chain.show_rows(chain)


def _list(surprisal: Surprisal, direction: int, shortest: int, progress: Progress) -> Pages:
    sentences = surprisal.sentences
    ranked = sentences.ranked(direction, shortest)
    values = sentences.mean_bits, sentences.log10, sentences.tokens

    def fetch(part: slice) -> list[Row]:
        chosen = ranked[part]
        starts = (surprisal.stream.bounds[chosen] + 1).tolist()
        numbers = (each[chosen].tolist() for each in values)
        return list(zip(*numbers, surprisal.sentence_texts(chosen), starts, strict=True))

    return Pages(len(ranked), fetch)


def _with_chain(
    listed: Pages, surprisal: Surprisal, sentence: int, progress: Progress
) -> tuple[Pages, Pages]:
    positions, logs, sums = surprisal.chain(sentence)

    def fetch(part: slice) -> list[Row]:
        at = positions[part].tolist()
        return list(
            zip(map(surprisal.word, at), logs[part].tolist(), sums[part].tolist(), at, strict=True)
        )

    return listed, Pages(len(positions), fetch)
