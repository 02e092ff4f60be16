"""Which alternative the model prefers, and at which token."""

from functools import partial

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.uses.ranking import Alternative
from ngramstudio.api import uses
from ngramstudio.base.query import Query
from ngramstudio.project.settings.uses import RankingSettings, UsesView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.uses.controls import RerankerChoice, explain, open_text
from ngramstudio.ui.widgets.basics import Label, button, column, row, shared_out
from ngramstudio.ui.widgets.table_view import TableView


class RankingPanel(Panel):
    title = "Rank alternatives"
    purpose = "Score sentences, a template or n-best lists, and see where they part ways."

    def build(self) -> QLayout:
        session = self.session
        hint = "One sentence a line, or a template: {high|large} winds tonight"
        form = self.form(RankingSettings)
        tip = "Multiplies the model's log₁₀ P"
        weight = form.decimal("weight", "Model weight", 0, 99, 0.1, tip)
        tip = "Added for each word, since every word lowers a probability"
        bonus = form.decimal("word_bonus", "Word bonus", -99, 99, 0.1, tip)
        self._reranker = RerankerChoice(session)
        opened = partial(form.set, "text")
        load = button(
            "Open n-best…",
            lambda: open_text(self, session, "Open n-best lists", opened, as_lines=True),
            "Lines of name ||| text ||| score",
        )
        self.header.addWidget(form.text("text", "Alternatives", hint, lines=2))
        self.header.addLayout(
            row("Model weight", weight, "Word bonus", bonus, self._reranker, None, load)
        )
        self._summary = Label(name="Ranking summary", shrink=True)
        self._rates = TableView("Error rates", sortable=False)
        self._rates.show_rows(1)
        self._table = self.sortable_table("Ranking")
        self._table.picked.connect(self._look_at)
        self._tokens = TableView("Token scores", sortable=False)
        self._tokens.picked.connect(lambda found: explain(session, (*found.context, found.token)))
        self._weights = TableView("Deciding weights", sortable=False)
        self._weights.picked.connect(lambda weight: explain(session, weight.ngram))
        listed = column(shared_out({self._summary: 1, self._rates: 3}), self._table)
        return shared_out({listed: 5, column(self._tokens, self._weights): 3})

    def follow(self) -> None:
        self._reranker.follow()

    def request(self) -> Query:
        return uses.ranking_detail(self.session)

    def display(self, result: uses.RankingDetail) -> None:
        table, rates, parting = result
        self._summary.setText(f"{table.caption} Error rates:" if rates else table.caption)
        self._rates.setVisible(bool(rates))
        if rates:
            self._rates.show_table(rates.table())
        self._table.show_table(table)
        self._table.highlight(lambda found: found is parting.alternative)
        self._table.scrollTo(self._table.currentIndex())
        self._tokens.show_table(parting.tokens)
        self._tokens.selectRow(parting.at)
        self._weights.setVisible(bool(parting.deciding))
        if parting.deciding:
            self._weights.show_table(parting.deciding)

    def _look_at(self, found: Alternative) -> None:
        self.session.change(UsesView, alternative=(found.number, found.text))
