"""The counts of counts, and what Good-Turing makes of them."""

import math
from functools import partial

from PySide6.QtWidgets import QLayout

from ngramstudio.api.smoothing import spectra_query
from ngramstudio.base.formatting import number, plural
from ngramstudio.base.query import Query
from ngramstudio.counts.good_turing import GoodTuring
from ngramstudio.project.selection import ANY_COUNT
from ngramstudio.project.settings.smoothing import SmoothingView
from ngramstudio.ui import theme
from ngramstudio.ui.colours import source_colour
from ngramstudio.ui.panels.smoothing.base import ViewPanel
from ngramstudio.ui.panels.smoothing.good_turing import R_STAR_TERMS, R_STAR_VIEWS, draw_estimates
from ngramstudio.ui.widgets.basics import Label, column, row
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.plot_or_table import PlotOrTable

_VIEWS = {"nr": "Counts of counts Nr", **R_STAR_VIEWS}
_TERMS = (
    "Nr: how many n-grams occur exactly r times. Averaged, or Zr: Nr spread over the gap to the "
    "neighbouring counts that occur. Good-Turing fits a line to it, and needs a slope below −1."
)


class NrPanel(ViewPanel):
    title = "Counts of counts"
    purpose = (
        "How many n-grams were seen r times, and how often Good-Turing expects each in as much "
        "new text. Click a point or drag a band to list them."
    )

    def build(self) -> QLayout:
        form = self.form(SmoothingView)
        tip = "Plot every order up to the table's or the model's"
        self._all_orders = form.check("all_orders", "All orders", tip)
        self._summary = Label(name="Unseen mass", wrap=True)
        self._plot = Plot("Nr plot", banded=True, terms=f"{_TERMS}\n{R_STAR_TERMS}")
        self._plot.picked.connect(
            lambda key: self.session.select(order=key[0], band=(key[1], key[1]))
        )
        self._plot.dragged.connect(self._choose_band)
        self._plot.clicked_at.connect(lambda *_: self.session.select(band=None))
        table = self.sortable_table("Good-Turing table")
        table.picked.connect(lambda row: self.session.select(band=(row.r, row.r)))
        self._figures = PlotOrTable(self._plot, table, lambda: self.view()[0] != "table")
        views = form.choice("good_turing", "Good-Turing view", _VIEWS)
        layout = column(row(views, None, self._all_orders), self._summary, self._figures)
        layout.setStretchFactor(self._figures, 1)
        return layout

    def view(self) -> tuple[str, tuple[int, int] | None]:
        return self.session[SmoothingView].good_turing, self.session.selection.band

    def request(self) -> Query[list[GoodTuring]]:
        return spectra_query(self.session)

    def display(self, result: list[GoodTuring]) -> None:
        (view, band), chosen = self.view(), result[0]
        notes = chosen.notes if view != "nr" else ()
        self._summary.setText(" ".join([chosen.summary, *notes]))
        self._all_orders.setVisible(view == "nr")
        self._figures.show_result(chosen)
        if view != "nr":
            draw_estimates(self._plot, view, chosen)
            return
        self._plot.reset("r: times seen", "Nr: how many", log_x=True, log_y=True)
        for fit in sorted(result, key=lambda fit: fit.order):
            self._draw(fit, alone=len(result) == 1)
        if band:
            self._plot.shade(band[0] / 1.1, band[1] * 1.1)

    def _draw(self, fit: GoodTuring, alone: bool) -> None:
        r, n_r = fit.spectrum
        ngram, colour = f"{fit.order}-gram", source_colour(fit.order)

        def tip(k: int) -> str:
            seen = f"{plural(n_r[k], ngram)} seen {plural(r[k], 'time')}"
            return f"{seen}\nZr = {number(fit.z_r[k])}\nr* = {number(fit.r_star[k])}"

        points = partial(self._plot.points, r, tip=tip, keys=[(fit.order, k) for k in r.tolist()])
        faded = theme.faded(theme.muted() if alone else colour, 0.55)
        points(fit.z_r, faded, "Averaged" if alone else "", size=4, hollow=True)
        points(n_r, colour, f"{ngram}s", size=5)
        if fit.slope is not None:
            ends, name = r[[0, -1]], f"Slope {number(fit.slope, 3)}" if alone else ""
            self._plot.line(ends, fit.line(ends), theme.ink() if alone else colour, name)

    def _choose_band(self, low: float, high: float) -> None:
        band = max(math.ceil(low), 1), min(math.floor(high), ANY_COUNT)
        self.session.select(band=band if band[0] <= band[1] else None)
