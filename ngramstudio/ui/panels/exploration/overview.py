"""The corpus at a glance."""

from PySide6.QtWidgets import QLayout, QWidget

from ngramstudio.analysis.exploration.overview import Overview
from ngramstudio.api.exploration.frequencies import overview_of
from ngramstudio.base.formatting import number
from ngramstudio.base.query import Query
from ngramstudio.counts import MAX_ORDER
from ngramstudio.project.settings.exploration import ExplorationView, OverviewSettings
from ngramstudio.ui import theme
from ngramstudio.ui.colours import source_colour
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import Label, row
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.plot_or_table import PlotOrTable
from ngramstudio.ui.widgets.table_view import TableView

_AHEAD = 0.25  # how far past the text's end the curve's last slope is drawn


class OverviewPanel(Panel):
    title = "Overview"
    purpose = "Zipf's law, the growth of the vocabulary, and how much of it is still unseen."

    def build(self) -> QLayout:
        form = self.form(OverviewSettings)
        order = form.number("order", "Overview order", 1, MAX_ORDER, "1 is words")
        order.setPrefix("n = ")
        self._summary = Label(name="Overview summary", wrap=True)
        self._table = TableView("Overview table", sortable=False)
        self._zipf, self._growth = Plot("Zipf plot"), Plot("Growth plot")
        self._zipf.picked.connect(self.session.select_ngram)
        plots = QWidget()
        plots.setLayout(row(self._zipf, self._growth))
        view = self.form(ExplorationView)
        self._views = PlotOrTable.switched(plots, self._table, view, "overview_plot", "overview")
        self.header.addLayout(row(order, None))
        return self._views.above(self._summary)

    def follow(self) -> None:
        self._views.turn()

    def request(self) -> Query:
        return overview_of(self.session)

    def display(self, result: Overview) -> None:
        table = result.table()
        self._table.show_table(table)
        self._summary.setText(table.caption)
        self._draw_zipf(result)
        self._draw_growth(result)

    def _draw_zipf(self, overview: Overview) -> None:
        plot, ranks, rows = self._zipf, overview.ranks, overview.ranked.rows()

        def tip(k: int) -> str:
            return f"{' '.join(rows[k].ngram)}\nrank {ranks[k]:,}, count {rows[k].occurrences:,}"

        plot.reset("Rank", "Count", log_x=True, log_y=True)
        colour, keys = source_colour(overview.ranked.order), [row.ngram for row in rows]
        plot.points(ranks, overview.ranked.occurrences, colour, tip=tip, keys=keys, size=4)
        law, ends = overview.zipf, ranks[[0, -1]]
        if len(ranks) > 1:
            plot.line(
                ends, law.at(ends), theme.muted(), f"Zipf: slope {number(law.exponent, 3)}", True
            )

    def _draw_growth(self, overview: Overview) -> None:
        plot, tokens, types = self._growth, overview.tokens, overview.types
        plot.reset("Tokens read", "Types seen")
        plot.line(overview.read, overview.seen, source_colour(overview.ranked.order))
        x, y = [tokens, tokens * (1 + _AHEAD)], [types, types + _AHEAD * overview.once]
        plot.line(x, y, theme.muted(), "At the unseen rate", dashed=True)
