"""Good-Turing's re-estimated counts."""

from typing import Any, ClassVar

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.smoothing.discounts import LOWEST
from ngramstudio.api import smoothing
from ngramstudio.base.arrays import Floats
from ngramstudio.base.formatting import number
from ngramstudio.base.query import Query
from ngramstudio.counts.good_turing import GoodTuring
from ngramstudio.project.settings.smoothing import RStarView, SmoothingView
from ngramstudio.ui import theme
from ngramstudio.ui.colours import source_colour
from ngramstudio.ui.panels.smoothing.base import ViewPanel
from ngramstudio.ui.widgets.basics import Label, column, row
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.plot_or_table import PlotOrTable

_VIEWS = {"r*": "r* against r", "discount": "Discount r − r*", "table": "Table"}
_TERMS = (
    "Turing: the raw estimate (r + 1) N(r+1) / Nr, which gets noisy as r grows. Simple Good-Turing "
    "uses it up to the switch, and from there on the line fitted to the counts of counts."
)


class GoodTuringPanel(ViewPanel):
    title = "Good-Turing r*"
    purpose = "r* is how often an n-gram seen r times is expected in as much new text."
    view_key: ClassVar[str] = "good_turing"  # its field of SmoothingView

    def build(self) -> QLayout:
        self.summary = Label(name="Unseen mass", wrap=True)
        self.plot = Plot(f"{self.title} plot", terms=_TERMS)
        self.plot.picked.connect(self._choose)
        self.table = self.sortable_table(f"{self.title} table")
        self.table.picked.connect(lambda row: self._choose(row.r))
        self.figures = PlotOrTable(self.plot, self.table, lambda: self.view() != "table")
        views = self.form(SmoothingView).choice(self.view_key, "Good-Turing view", _VIEWS)
        self.controls = row(None, views)
        layout = column(self.summary, self.figures, self.controls)
        layout.setStretchFactor(self.figures, 1)
        return layout

    def view(self) -> RStarView:
        return getattr(self.session[SmoothingView], self.view_key)

    def request(self) -> Query[Any]:
        return smoothing.good_turing_query(self.session)

    def display(self, result: Any) -> None:
        self.summary.setText(" ".join([result.summary, *result.notes]))
        self.figures.show_result(result)
        self.draw(result, "Turing", "Simple Good-Turing r*")

    def draw(self, fit: GoodTuring, turing_name: str, r_star_name: str) -> None:
        """Start the plot anew, with both estimates for the lowest counts."""
        r = fit.spectrum.r[:LOWEST]
        self.plot.reset("r: times seen", "r − r*" if self.view() == "discount" else "r*")
        if self.view() != "discount":
            ends = [0, r[-1]]
            self.plot.line(ends, ends, theme.faded(theme.muted(), 0.5), "r* = r", dashed=True)

        def tip(k: int) -> str:
            turing, r_star = number(fit.turing[k]), number(fit.r_star[k])
            return f"r = {r[k]}\n{turing_name} = {turing}\n{r_star_name} = {r_star}"

        colour, keys = source_colour(fit.order), r.tolist()
        turing, r_star = self.plotted(r, fit.turing), self.plotted(r, fit.r_star)
        self.plot.line(r, r_star, colour)
        self.plot.points(
            r, turing, theme.ink(), turing_name, tip=tip, keys=keys, hollow=True, size=8
        )
        self.plot.points(r, r_star, colour, r_star_name, tip=tip, keys=keys, size=5)
        if fit.switch and fit.switch <= r[-1]:
            self.plot.marker(fit.switch, "switch")

    def plotted(self, r: Floats, r_star: Floats) -> Floats:
        """The values that the chosen view plots."""
        return r - r_star[: len(r)] if self.view() == "discount" else r_star[: len(r)]

    def _choose(self, r: int) -> None:
        self.session.select(band=(r, r) if r else None)
