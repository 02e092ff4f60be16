"""Which alternative the model prefers, and at which token."""

import math
from itertools import compress

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.uses.nbest import ErrorRates, NbestLists, is_nbest, rescore
from ngramstudio.analysis.uses.ranking import Ranking, Weights, rank
from ngramstudio.analysis.uses.reranker import Reranker
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number, percent, plural, quoted
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.models import Model
from ngramstudio.project.settings.uses import RankingSettings
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.uses.controls import (
    RerankerChoice,
    open_text,
)
from ngramstudio.ui.panels.uses.scores import WeightsTable, score_column, shared_out
from ngramstudio.ui.widgets.basics import Label, button, column, row
from ngramstudio.ui.widgets.table import Column, Row, Table, text_column


def _probability(log10: float) -> str:
    """From the logarithm, since a long sentence's probability is too small for a float."""
    if not -math.inf < log10 < -300:
        return number(10**log10, 3)
    return f"{number(10 ** (log10 % 1), 3)}e{math.floor(log10)}"


_COLUMNS = (
    text_column("List", width=4),
    text_column("Alternative"),
    Column("Share", "Of 10^total among the alternatives", width=6, format=percent),
    score_column("System", "The score that came with the list"),
    Column("P", "The model's probability of the sentence", width=8, format=_probability),
    score_column("log₁₀ P", "The model's, for the whole sentence and its end"),
    score_column("Rerank", "The sum of the reranker's weights"),
    score_column("Total", "System + weight × log₁₀ P + bonus × words + reranker"),
    text_column("Parts at", "Its first token that differs from the best (or the runner-up)", 8),
)
_TOKENS = (
    text_column("Token", "▸ marks where it parts from its rival. Click to explain a token."),
    Column("P", "After the tokens before it", width=8, format=_probability),
    score_column("log₁₀ P", "After the tokens before it"),
    Column("Order", "Of the longest n-gram that the model has seen; none if unknown", width=6),
)

Ranked = tuple[list[Column], list[Row], str]  # each row ends with its ranking and its place there


class RankingPanel(Panel):
    title = "Rank alternatives"
    purpose = "Score sentences, a template or n-best lists, and see where they part ways."

    def build(self) -> QLayout:
        session = self.session
        hint = "One sentence a line, or a template: {high|large} winds tonight"
        form = self.form(RankingSettings)
        self._text = form.text("text", "Alternatives", hint, lines=2)
        tip = "Multiplies the model's log₁₀ P"
        self._weight = form.decimal("weight", "Model weight", 0, 99, 0.1, tip)
        tip = "Added for each word, since every word lowers a probability"
        self._bonus = form.decimal("word_bonus", "Word bonus", -99, 99, 0.1, tip)
        self._reranker = RerankerChoice(session)
        load = button("Open n-best…", self._open, "Lines of name ||| text ||| score")
        self.header.addWidget(self._text)
        self.header.addLayout(
            row("Model weight", self._weight, "Word bonus", self._bonus, self._reranker, None, load)
        )
        self._summary = Label(name="Ranking summary", shrink=True)
        self._table = Table("Ranking")
        self._table.picked.connect(self._show_parting)
        self._tokens = Table("Token scores", _TOKENS, sortable=False)
        self._tokens.picked.connect(lambda row: session.select_ngram(row[-1]))
        self._weights = WeightsTable(session, "Deciding weights")
        return column(
            self._summary, shared_out({self._table: 10, self._tokens: 6, self._weights: 3})
        )

    def follow(self) -> None:
        self._reranker.follow()

    def request(self) -> Query:
        model, text = self.session.model, self.session[RankingSettings].text
        if not text.strip():
            raise InputError("Type alternatives above, such as: I saw a van | eyes awe of an")
        weights = Weights(self._weight.value(), self._bonus.value())
        return ask(_rank, model, text, weights, self._reranker.reranker())

    def display(self, result: Ranked) -> None:
        columns, rows, summary = result
        self._summary.setText(summary)
        self._table.show_rows(rows, columns)
        self._table.selectRow(0)
        self._show_parting(self._table.rows[0])

    def _show_parting(self, row: Row) -> None:
        ranking, place = row[-2:]
        parting = ranking.parting(place)
        self._tokens.show_rows(
            [
                (
                    "▸ " * (at == parting.at) + found.token,
                    found.log10,
                    found.log10,
                    "none" if found.unknown else found.matched,
                    (*found.context, found.token),
                )
                for at, found in enumerate(parting.tokens)
            ]
        )
        self._tokens.selectRow(parting.at)
        self._weights.show_weights(parting.deciding if ranking.reranker else None)

    def _open(self) -> None:
        open_text(
            self,
            self.session,
            "Open n-best lists",
            lambda text: self.session.change(RankingSettings, text=text),
            as_lines=True,
        )


def _rank(
    model: Model, text: str, weights: Weights, reranker: Reranker | None, progress: Progress
) -> Ranked:
    if listed := is_nbest(text):
        rescoring = rescore(model, NbestLists.read(text), weights, reranker, progress)
        rankings = dict(zip(rescoring.lists.names, rescoring.rankings, strict=True))
        summary = f"{plural(len(rankings), 'list')}. {_rates(rescoring.rates)}"
    else:
        rankings = {"": rank(model, text, weights, reranker, progress)}
        summary = _winner(rankings[""])
    summed = listed or bool(reranker) or weights != Weights()
    wanted = listed, True, not listed, listed, not listed, True, bool(reranker), summed, not listed
    rows: list[Row] = []
    for name, ranking in rankings.items():
        progress.check()
        for place, a in enumerate(ranking.alternatives):
            parts_at = "" if listed else ranking.parting(place).token
            scores = a.share, a.system, a.log10, a.log10, a.reranker, a.total
            values = name, a.text, *scores, parts_at
            rows.append((*compress(values, wanted), ranking, place))
    return list(compress(_COLUMNS, wanted)), rows, summary


def _winner(ranking: Ranking) -> str:
    best = ranking.alternatives[0]
    if best.log10 == -float("inf"):
        return "The model gives every alternative probability 0. Choose a smoothed estimator."
    unknown = sum(bool(found.unknown) for found in ranking.alternatives)
    text = f"Best of {len(ranking.alternatives):,}: {quoted([best.text])}."
    return text + f" Unknown words occur in {unknown:,}." * bool(unknown)


def _rates(rates: ErrorRates | None) -> str:
    if not rates:
        return "For error rates, add lines of “name ||| text ||| ref”."
    names = "system alone", "with the model", "with the reranker", "best possible"
    shown = (f"{n} {percent(r)}" for n, r in zip(names, rates, strict=True) if r is not None)
    return f"Error rate: {', '.join(shown)}."
