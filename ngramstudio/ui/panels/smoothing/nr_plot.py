"""The counts of counts."""

import math

from PySide6.QtWidgets import QLayout

from ngramstudio.base.formatting import number, plural
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.counts import Counts
from ngramstudio.counts.good_turing import GoodTuring, simple_good_turing
from ngramstudio.ui import theme
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import Label, checkbox, column, row
from ngramstudio.ui.widgets.plot import Plot

_TERMS = (
    "Nr: how many n-grams occur exactly r times. Zr: Nr spread over the gap to the neighbouring "
    "counts that occur. Good-Turing fits a line to Zr, and needs a slope below −1."
)
Band = tuple[int, int] | None


class NrPanel(Panel):
    title = "Counts of counts"
    purpose = "Nr is the number of n-grams seen r times. Click a point or drag a band to list them."

    def build(self) -> QLayout:
        self._all = checkbox(
            "All orders", self.refreshing(), "Plot every order up to the table's or the model's"
        )
        self._summary = Label(name="Nr summary", muted=True, shrink=True)
        self._plot = Plot("Nr plot", banded=True, terms=_TERMS)
        self._plot.picked.connect(
            lambda key: self.session.select(order=key[0], band=(key[1], key[1]))
        )
        self._plot.dragged.connect(self._choose_band)
        self._plot.clicked_at.connect(lambda *_: self.session.select(band=None))
        footer = row(self._summary, self._all)
        footer.setStretchFactor(self._summary, 1)
        return column(self._plot, footer)

    def request(self) -> Query:
        selection = self.session.selection
        order = selection.order
        orders = (
            range(1, max(order, self.session.work.model.order) + 1)
            if self._all.isChecked()
            else [order]
        )
        return ask(_fits, self.session.counts(orders[-1]), orders, order, selection.band)

    def display(self, result: tuple[dict[int, GoodTuring], int, Band]) -> None:
        fits, chosen, band = result
        self._plot.reset("r: times seen", "Nr: n-grams seen r times", log_x=True, log_y=True)
        for order, fit in fits.items():
            self._draw(order, fit, alone=len(fits) == 1)
        if band:
            self._plot.shade(band[0] / 1.1, band[1] * 1.1)
        slope = fits[chosen].slope
        self._summary.setText(
            f"{chosen}-grams: "
            + ("too few points for a line" if slope is None else f"slope {number(slope)}")
        )

    def _draw(self, order: int, fit: GoodTuring, alone: bool) -> None:
        colour, (r, n_r) = theme.source_colour(order), fit.spectrum

        def tip(k: int) -> str:
            seen = f"{plural(n_r[k], f'{order}-gram')} seen {plural(r[k], 'time')}"
            return f"{seen}\nZr = {number(fit.z_r[k])}\nr* = {number(fit.r_star[k])}"

        keys = [(order, count) for count in r.tolist()]
        averaged = theme.faded(theme.muted() if alone else colour, 0.55)
        self._plot.points(
            r, fit.z_r, averaged, "Zr: averaged" * alone, tip=tip, keys=keys, size=4, hollow=True
        )
        self._plot.points(
            r,
            n_r,
            colour,
            f"Nr of {order}-grams" if alone else f"{order}-grams",
            tip=tip,
            keys=keys,
            size=5,
        )
        if fit.slope is not None:
            ends = r[[0, -1]]
            self._plot.line(
                ends,
                fit.line(ends),
                theme.ink() if alone else colour,
                f"Slope {number(fit.slope)}" * alone,
            )

    def _choose_band(self, low: float, high: float) -> None:
        band = max(math.ceil(low), 1), min(math.floor(high), 2**31 - 1)
        self.session.select(band=band if band[0] <= band[1] else None)


def _fits(
    counts: Counts, orders: range, chosen: int, band: Band, progress: Progress
) -> tuple[dict[int, GoodTuring], int, Band]:
    present = (n for n in orders if n == chosen or counts.spectrum(n).types)
    return {n: simple_good_turing(counts.spectrum(n)) for n in present}, chosen, band
