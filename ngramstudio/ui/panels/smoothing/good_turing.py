"""Good-Turing's re-estimated counts."""

from typing import NamedTuple

from PySide6.QtWidgets import QLayout, QStackedLayout

from ngramstudio.base.arrays import Floats
from ngramstudio.base.formatting import number, percent
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.counts import Counts
from ngramstudio.counts.good_turing import GoodTuring, simple_good_turing
from ngramstudio.ui import theme
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import Choice, Label, column, row
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.table import Column, Row, Table

PLOTTED = 12  # counts; above these, r* is too close to r to tell apart
_VIEWS = {"r*": "r* against r", "r − r*": "Discount r − r*", "table": "Table"}
_TERMS = (
    "Turing: the raw estimate (r + 1) N(r+1) / Nr, which gets noisy as r grows. Simple Good-Turing "
    "uses it up to the switch, and from there on the line fitted to the counts of counts."
)
_COLUMNS = (
    Column("r", "How often an n-gram was seen", width=4),
    Column("Nr", "How many n-grams were seen r times"),
    Column("Turing", "The raw estimate (r + 1) N(r+1) / Nr"),
    Column("r*", "Simple Good-Turing, before renormalising"),
    Column("p", "The probability of one such n-gram, after renormalising"),
)


class Estimates(NamedTuple):
    order: int
    fit: GoodTuring


class GoodTuringPanel(Panel):
    title = "Good-Turing r*"
    purpose = "r* is how often an n-gram seen r times is expected in as much new text."

    def build(self) -> QLayout:
        self.view = Choice("Good-Turing view", lambda _: self.display(self.result), _VIEWS)
        self.summary = Label(name="Unseen mass", wrap=True)
        self.plot, self.table = (
            Plot(f"{self.title} plot", terms=_TERMS),
            Table(f"{self.title} table", _COLUMNS),
        )
        self.plot.picked.connect(self._choose)
        self.table.picked.connect(lambda row: self._choose(row[0]))
        self._views = QStackedLayout()
        self._views.addWidget(self.plot)
        self._views.addWidget(self.table)
        self.footer = row(None, self.view)
        layout = column(self.summary, self._views, self.footer)
        layout.setStretchFactor(self._views, 1)
        return layout

    def request(self) -> Query:
        return ask(estimate, self.session.counts(), self.session.selection.order)

    def display(self, result: Estimates) -> None:
        order, fit = result
        once, tokens = fit.spectrum.n(1), fit.spectrum.tokens
        sum_ = "" if once in (0, tokens) else f" (N1/N = {once:,}/{tokens:,})"
        chance = f"{percent(fit.unseen_mass)} of the {order}-grams in new text will be new{sum_}."
        self.summary.setText(" ".join([chance, *fit.notes]))
        columns = *fit.spectrum, fit.turing, fit.r_star, fit.probability
        rows: list[Row] = list(zip(*(values.tolist() for values in columns), strict=True))
        self.table.show_rows(rows, _COLUMNS)
        self._views.setCurrentIndex(self.view.value == "table")
        r = fit.spectrum.r[:PLOTTED]
        discounts = self.view.value == "r − r*"
        self.plot.reset("r: times seen", "r − r*" if discounts else "r*")
        if not discounts:
            self.plot.line(
                [0, r[-1]], [0, r[-1]], theme.faded(theme.muted(), 0.5), "r* = r", dashed=True
            )
        colour = theme.source_colour(order)
        self.plot.line(r, self.shown(r, fit.r_star), colour)
        for values, name in (fit.turing, "Turing"), (fit.r_star, "Simple Good-Turing"):
            raw = values is fit.turing
            self.plot.points(
                r,
                self.shown(r, values),
                theme.ink() if raw else colour,
                name,
                tip=lambda k: (
                    f"r = {r[k]}\nTuring {number(fit.turing[k])}\nr* = {number(fit.r_star[k])}"
                ),
                keys=r.tolist(),
                hollow=raw,
                size=8 if raw else 5,
            )
        if fit.switch and fit.switch <= r[-1]:
            self.plot.marker(fit.switch, "switch")

    def shown(self, r: Floats, r_star: Floats) -> Floats:
        """The values that the chosen view plots."""
        return r - r_star[: len(r)] if self.view.value == "r − r*" else r_star[: len(r)]

    def _choose(self, r: int) -> None:
        self.session.select(band=(r, r) if r else None)


def estimate(counts: Counts, order: int, progress: Progress) -> Estimates:
    return Estimates(order, simple_good_turing(counts.spectrum(order)))
