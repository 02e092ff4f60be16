"""Good-Turing's r* with what held-out text says, and what each model implies."""

import weakref
from typing import Any

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.smoothing.discounts import DiscountReport, HeldOutTest
from ngramstudio.api import smoothing
from ngramstudio.base.formatting import number
from ngramstudio.base.query import Query
from ngramstudio.project.settings.smoothing import SmoothingView
from ngramstudio.ui import theme
from ngramstudio.ui.colours import model_colour, source_colour
from ngramstudio.ui.panels.smoothing.base import ViewPanel, short_names
from ngramstudio.ui.panels.smoothing.good_turing import R_STAR_VIEWS, plotted, start_plot
from ngramstudio.ui.widgets.basics import Label, column, row
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.plot_or_table import PlotOrTable

_HALVES = {True: "Mixed halves", False: "First and second half"}
_TERMS = (
    "Held-out: the mean count in one half of the text of the n-grams seen r times in the other, "
    "with its 95% interval. The lines are what Good-Turing and each model expect of it."
)
_Z95 = 1.96


class DiscountPanel(ViewPanel):
    title = "Was the discount right?"
    purpose = (
        "What n-grams seen r times really get in other text, beside what each model gives them."
    )
    lane = "build"

    def build(self) -> QLayout:
        self._backdrop: tuple[Any, ...] = ()
        self._summary = Label(name="Discount verdict", wrap=True)
        self._plot = Plot(f"{self.title} plot", terms=_TERMS)
        self._plot.picked.connect(self._choose)
        self.table = self.sortable_table(f"{self.title} table")
        self.table.picked.connect(lambda row: self._choose(row.r))
        self._figures = PlotOrTable(self._plot, self.table, lambda: self.view() != "table")
        form = self.form(SmoothingView)
        tip = "Mixed halves share their topics. The first and second half differ more."
        halves = form.choice("mixed_halves", "Halves", _HALVES, tip)
        views = form.choice("discounts", "Discount view", R_STAR_VIEWS)
        self.header.addLayout(row(views, None, halves))  # other halves may mend a complaint
        layout = column(self._summary, self._figures)
        layout.setStretchFactor(self._figures, 1)
        return layout

    def view(self) -> str:
        return self.session[SmoothingView].discounts

    def request(self) -> Query[DiscountReport]:
        return smoothing.discounts_query(self.session)

    def display(self, result: DiscountReport) -> None:
        self._summary.setText(result.verdict)
        self._figures.show_result(result)
        backdrop = (
            weakref.ref(result.test),
            result.models,
            [*result.implied],
            self.view(),
            theme.paper(),
        )
        if backdrop != self._backdrop:  # while a slider is dragged, only the models' lines move
            self._backdrop = backdrop
            self._draw_evidence(result.test)
            names = short_names(result.models)
            self._lines = [
                self._plot.line([], [], model_colour(place), names[name], dashed=True)
                for place, name in enumerate(result.models)
                if name in result.implied
            ]
        r = result.test.steady_r
        for line, values in zip(self._lines, result.implied.values(), strict=True):
            self._plot.move_line(line, r, plotted(self.view(), r, values))

    def _draw_evidence(self, test: HeldOutTest) -> None:
        r, view = test.steady_r, self.view()
        start_plot(self._plot, view, r)
        r_star = plotted(view, r, test.good_turing.r_star)
        self._plot.line(r, r_star, source_colour(test.order), "Good-Turing")
        mean, error = test.held_out.at(r)
        margin = _Z95 * error

        def tip(k: int) -> str:
            return f"r = {r[k]}\nHeld-out {number(mean[k])} ± {number(margin[k], 2)}"

        y, colour = plotted(view, r, mean), theme.series(4)
        self._plot.error_bars(r, y - margin, y + margin, colour)
        self._plot.points(r, y, colour, "Held-out", tip=tip, keys=r.tolist(), symbol="s")

    def _choose(self, r: int) -> None:
        self.session.select(band=(r, r) if r else None)
