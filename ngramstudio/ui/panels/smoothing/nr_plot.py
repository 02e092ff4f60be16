"""The counts of counts."""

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
from ngramstudio.ui.widgets.basics import Label, column, row
from ngramstudio.ui.widgets.plot import Plot

_TERMS = (
    "Nr: how many n-grams occur exactly r times. Zr: Nr spread over the gap to the neighbouring "
    "counts that occur. Good-Turing fits a line to Zr, and needs a slope below −1."
)


class NrPanel(ViewPanel):
    title = "Counts of counts"
    purpose = "Nr is the number of n-grams seen r times. Click a point or drag a band to list them."

    def build(self) -> QLayout:
        tip = "Plot every order up to the table's or the model's"
        all_orders = self.form(SmoothingView).check("all_orders", "All orders", tip)
        self._summary = Label(name="Nr summary", muted=True, shrink=True)
        self._plot = Plot("Nr plot", banded=True, terms=_TERMS)
        self._plot.picked.connect(
            lambda key: self.session.select(order=key[0], band=(key[1], key[1]))
        )
        self._plot.dragged.connect(self._choose_band)
        self._plot.clicked_at.connect(lambda *_: self.session.select(band=None))
        footer = row(self._summary, all_orders)
        footer.setStretchFactor(self._summary, 1)
        return column(self._plot, footer)

    def view(self) -> tuple[int, int] | None:
        return self.session.selection.band

    def request(self) -> Query[list[GoodTuring]]:
        return spectra_query(self.session)

    def display(self, result: list[GoodTuring]) -> None:
        self._plot.reset("r: times seen", "Nr: n-grams seen r times", log_x=True, log_y=True)
        for fit in sorted(result, key=lambda fit: fit.order):
            self._draw(fit, alone=len(result) == 1)
        if band := self.view():
            self._plot.shade(band[0] / 1.1, band[1] * 1.1)
        order, slope = result[0].order, result[0].slope
        line = "too few points for a line" if slope is None else f"slope {number(slope)}"
        self._summary.setText(f"{order}-grams: {line}")

    def _draw(self, fit: GoodTuring, alone: bool) -> None:
        r, n_r = fit.spectrum
        ngram, colour = f"{fit.order}-gram", source_colour(fit.order)

        def tip(k: int) -> str:
            seen = f"{plural(n_r[k], ngram)} seen {plural(r[k], 'time')}"
            return f"{seen}\nZr = {number(fit.z_r[k])}\nr* = {number(fit.r_star[k])}"

        points = partial(self._plot.points, r, tip=tip, keys=[(fit.order, k) for k in r.tolist()])
        faded = theme.faded(theme.muted() if alone else colour, 0.55)
        points(fit.z_r, faded, "Zr: averaged" if alone else "", size=4, hollow=True)
        points(n_r, colour, f"Nr of {ngram}s" if alone else f"{ngram}s", size=5)
        if fit.slope is not None:
            ends, name = r[[0, -1]], f"Slope {number(fit.slope)}" if alone else ""
            self._plot.line(ends, fit.line(ends), theme.ink() if alone else colour, name)

    def _choose_band(self, low: float, high: float) -> None:
        band = max(math.ceil(low), 1), min(math.floor(high), ANY_COUNT)
        self.session.select(band=band if band[0] <= band[1] else None)
