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
from ngramstudio.ui.colours import model_colour
from ngramstudio.ui.panels.smoothing.base import short_names
from ngramstudio.ui.panels.smoothing.good_turing import GoodTuringPanel

_HALVES = {True: "Mixed halves", False: "First and second half"}
_Z95 = 1.96


class DiscountPanel(GoodTuringPanel):
    title = "Was the discount right?"
    purpose = (
        "What n-grams seen r times really get in other text, beside what each model gives them."
    )
    lane = "build"
    view_key = "discounts"

    def build(self) -> QLayout:
        layout = super().build()
        self._backdrop: tuple[Any, ...] = ()
        tip = "Mixed halves share their topics. The first and second half differ more."
        halves = self.form(SmoothingView).choice("mixed_halves", "Halves", _HALVES, tip)
        self.controls.insertWidget(0, halves)
        layout.removeItem(self.controls)
        self.header.addLayout(self.controls)  # other halves may mend what a message complains of
        return layout

    def request(self) -> Query[DiscountReport]:
        return smoothing.discounts_query(self.session)

    def display(self, result: DiscountReport) -> None:
        self.summary.setText(result.verdict)
        self.figures.show_result(result)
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
                self.plot.line([], [], model_colour(place), names[name], dashed=True)
                for place, name in enumerate(result.models)
                if name in result.implied
            ]
        r = result.test.r
        for line, values in zip(self._lines, result.implied.values(), strict=True):
            self.plot.move_line(line, r, self.plotted(r, values))

    def _draw_evidence(self, test: HeldOutTest) -> None:
        self.draw(test.good_turing, "Half’s Turing", "Half’s r*")
        r = test.r
        mean, error = test.held_out.at(r)
        deleted, _ = test.deleted.at(r)
        margin = _Z95 * error

        def tip(k: int) -> str:
            held_out = f"{number(mean[k])} ± {number(margin[k], 2)}"
            return f"r = {r[k]}\nHeld-out {held_out}\nDeleted {number(deleted[k])}"

        y, colour = self.plotted(r, mean), theme.series(4)
        self.plot.error_bars(r, y - margin, y + margin, colour)
        self.plot.points(r, y, colour, "Held-out ±95%", tip=tip, keys=r.tolist(), symbol="s")
        self.plot.points(
            r, self.plotted(r, deleted), theme.series(3), "Deleted", symbol="x", size=7
        )
