"""Good-Turing's r* with what held-out text says, and what each model implies."""

import weakref
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.smoothing.discounts import SAMPLE, CountSample, measured, sample_counts
from ngramstudio.base.arrays import Floats
from ngramstudio.base.formatting import number
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.counts import Counts
from ngramstudio.counts.held_out import HeldOut
from ngramstudio.models import Model
from ngramstudio.ui import theme
from ngramstudio.ui.panels.smoothing.good_turing import (
    PLOTTED,
    Estimates,
    GoodTuringPanel,
    estimate,
)
from ngramstudio.ui.widgets.basics import Choice
from ngramstudio.ui.widgets.table import Column

_HELD_OUT = "The mean count in one half of the text of the n-grams seen r times in the other"
_IMPLIED = f"The mean of P(w | h) × c(h) over up to {SAMPLE} n-grams seen r times"
_Z95 = 1.96


class Overlay(NamedTuple):
    """Arrays run beside the plotted counts."""

    estimates: Estimates
    held_out: Floats
    error: Floats
    deleted: Floats
    implied: dict[str, Floats]
    unseen: tuple[float, ...]  # the table's row for r = 0
    basis: tuple[Any, ...]  # what all but `implied` came from


class DiscountPanel(GoodTuringPanel):
    title = "Was the discount right?"
    purpose = (
        "What n-grams seen r times really get in other text, beside what each model gives them."
    )

    def build(self) -> QLayout:
        layout = super().build()
        self._backdrop: tuple[Any, ...] = ()
        tip = "Mixed halves share their topics. The first and second half differ more."
        self._halves = Choice(
            "Halves", self.refreshing(), {True: "Mixed halves", False: "First and second half"}, tip
        )
        self.footer.insertWidget(0, self._halves)
        return layout

    def request(self) -> Query:
        session, order = self.session, self.session.selection.order
        counts = session.counts()
        halves = session.need(ask(measured, session.subcorpus, order, self._halves.value))
        sample = session.need(ask(sample_counts, counts, order, PLOTTED))
        return ask(_overlay, counts, order, halves, sample, session.models)

    def display(self, result: Any) -> None:
        overlay: Overlay = result
        order, fit = overlay.estimates
        r, backdrop = (
            fit.spectrum.r[:PLOTTED],
            (overlay.basis, [*overlay.implied], self.view.value, theme.paper()),
        )
        if backdrop != self._backdrop:  # while a slider is dragged, only the models' lines move
            self._backdrop = backdrop
            self._draw_evidence(overlay, r)
        for line, values in zip(self._lines, overlay.implied.values(), strict=True):
            self.plot.move_line(line, r, self.shown(r, values))
        self._fill_table(overlay, r)
        self.summary.setText(_verdict(order, int(r[0]), overlay))

    def _draw_evidence(self, overlay: Overlay, r: Floats) -> None:
        super().display(overlay.estimates)
        shown = self.shown
        held_out, margin = shown(r, overlay.held_out), _Z95 * overlay.error
        self.plot.error_bars(r, held_out - margin, held_out + margin, theme.series(4))

        def tip(k: int) -> str:
            mean = f"{number(overlay.held_out[k])} ± {number(margin[k], 2)}"
            return f"r = {r[k]}\nHeld-out {mean}\nDeleted {number(overlay.deleted[k])}"

        self.plot.points(
            r, held_out, theme.series(4), "Held-out ±95%", tip=tip, keys=r.tolist(), symbol="s"
        )
        self.plot.points(
            r, shown(r, overlay.deleted), theme.series(3), "Deleted", symbol="x", size=7
        )
        self._lines = [
            self.plot.line([], [], theme.model_colour(place), name, dashed=True)
            for place, name in enumerate(overlay.implied)
        ]

    def _fill_table(self, overlay: Overlay, r: Floats) -> None:
        fit = overlay.estimates.fit
        columns = (
            Column("r", "How often an n-gram was seen", width=2),
            Column("Held-out", _HELD_OUT, width=8),
            Column("Deleted", "The same, both ways round", width=8),
            Column("Turing", "(r + 1) N(r+1) / Nr", width=8),
            Column("r*", "Simple Good-Turing", width=7),
            *(Column(name, f"{name}. {_IMPLIED}", width=10) for name in overlay.implied),
        )
        figures = (
            r,
            overlay.held_out,
            overlay.deleted,
            fit.turing,
            fit.r_star,
            *overlay.implied.values(),
        )
        rows = zip(*(column[: len(r)].tolist() for column in figures), strict=True)
        zero = (0, *overlay.unseen, *[None] * (len(overlay.implied) + 1))
        self.table.show_rows([zero, *rows], columns)


def _verdict(order: int, r: int, overlay: Overlay) -> str:
    given = " and ".join(number(values[0], 3) for values in overlay.implied.values())
    real = overlay.held_out[0]
    found = (
        "cannot be measured here" if np.isnan(real) else f"averages {number(real, 3)} in other text"
    )
    models = "the models give" if len(overlay.implied) > 1 else "the model gives"
    return f"A {order}-gram with count {r} {found}; {models} it {given}."


def _overlay(
    counts: Counts,
    order: int,
    halves: tuple[HeldOut, HeldOut] | None,
    sample: CountSample,
    models: Mapping[str, Model],
    progress: Progress,
) -> Overlay:
    estimates = estimate(counts, order, progress)
    r = np.r_[0, estimates.fit.spectrum.r[:PLOTTED]]
    held_out = error = deleted = np.full(len(r), np.nan)
    if halves:
        (held_out, error), (deleted, _) = (half.at(r) for half in halves)
    implied = {name: sample.implied(model) for name, model in models.items()}
    unseen = float(held_out[0]), float(deleted[0]), counts.unseen_r_star(order)
    return Overlay(
        estimates,
        held_out[1:],
        error[1:],
        deleted[1:],
        implied,
        unseen,
        (weakref.ref(sample), halves),
    )
