"""The active model's parameters, above a curve of validation perplexity against one of them."""

import math
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QLayout

from ngramstudio.analysis.smoothing.curve import Curve, validation_curve, values_in_force
from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.base.formatting import number
from ngramstudio.base.query import Query, ask
from ngramstudio.models import Estimator, Model
from ngramstudio.ui import theme
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.smoothing.controls import Control
from ngramstudio.ui.widgets.basics import Choice, Label, button, clear, column, link, row, scrolling
from ngramstudio.ui.widgets.plot import Plot

_NO_PRESET = "none"
_MOST_ROWS_SHOWN = 7


class ParametersPanel(Panel):
    title = "Parameters"
    purpose = (
        "Drag a slider and the path and predictions follow. The curve shows which value is best."
    )
    lane = "build"

    def build(self) -> QLayout:
        self._kind: type[Estimator] | None = None
        self._key = ""  # the parameter whose curve is shown
        self._wanted = False  # for a slow estimator, the curve waits to be asked for
        self._controls: dict[str, Control] = {}
        self._presets: Choice | None = None
        self._rows = column()
        self._area = scrolling(self._rows)
        self._start = button(
            "Draw the curve", self._draw_anyway, "It refits the model for each point"
        )
        self.header.addWidget(self._area)
        self._error = Label(name="Parameter problem", role="heading", wrap=True)
        self._error.hide()
        self.session.changed.connect(self._hide_stale_error)
        self._refused_in = self.session.work
        self.header.addWidget(self._error)
        self.header.addWidget(self._start)
        self._plot = Plot("Parameter curve")
        self._plot.picked.connect(lambda value: self._change(self._key, value))
        self._summary = Label(name="Curve summary", muted=True, wrap=True)
        self._jump = link(
            "Jump to the minimum", lambda: self._change(self._key, self.result.best[0])
        )
        self._marker: Any = None
        footer = row(self._summary, self._jump)
        footer.setStretchFactor(self._summary, 1)
        return column(self._plot, footer)

    def follow(self) -> None:
        spec = self.session.work.model
        self._area.setVisible(not spec.file)
        if type(spec.estimator) is not self._kind:
            self._rebuild(spec.estimator)
        self._start.setVisible(bool(self._key) and not (self._wanted or spec.file))
        try:
            model: Model | None = self.session.model
        except (NotReady, InputError, Cancelled):
            model = None
        for key, control in self._controls.items():
            control.show(getattr(spec.estimator, key), values_in_force(model, key) if model else [])
        if self._presets:
            fitting = (
                p
                for p in spec.estimator.presets
                if spec.estimator.with_settings({"preset": p}) == spec.estimator
            )
            self._presets.show_value(next(fitting, _NO_PRESET))
        self._move_marker()

    def request(self) -> Query:
        spec = self.session.work.model
        if spec.file:
            raise InputError("An imported model has no parameters: its values are in the file.")
        if not self._key:
            raise InputError(f"{spec.estimator.title} has no number to tune.")
        if not self._wanted:
            raise InputError(
                "This estimator is slow to fit, so its curve is drawn only on request."
            )
        others = spec.estimator.with_settings({self._key: None})  # so that a drag keeps the curve
        return ask(validation_curve, self.session.training, others, spec.order, self._key)

    def display(self, result: Curve) -> None:
        parameter = self.session.work.model.estimator.parameters().get(self._key)
        if not parameter:
            return
        values, perplexities, automatic = result
        colour = theme.series(0)
        self._plot.reset(parameter.label, "Perplexity", log_x=parameter.logarithmic, log_y=True)
        self._plot.line(values, perplexities, colour)

        def tip(k: int) -> str:
            value, perplexity = number(values[k]), number(perplexities[k])
            return f"{parameter.label} = {value}\nValidation perplexity {perplexity}"

        self._plot.points(values, perplexities, colour, tip=tip, keys=values, size=4)
        self._jump.setEnabled(result.best is not None)
        text = "Perplexity is infinite at every value: some validation word gets zero"
        if result.best and max(perplexities) < result.best[1] * (1 + 1e-9):
            text = f"Perplexity is {number(result.best[1])} at every value"
            self._jump.setEnabled(False)
        elif result.best:
            self._plot.points(
                [result.best[0]], [result.best[1]], theme.series(4), symbol="t1", size=11
            )
            text = f"Best {number(result.best[1])} at {number(result.best[0])}"
        if result.best and (zeros := sum(map(math.isinf, perplexities))):
            text += f"; ∞ at {zeros} of {len(values)}"
        self._summary.setText(
            text + f"; auto {number(automatic)}" * bool(automatic and result.best)
        )
        self._marker = self._plot.marker(values[0])
        self._move_marker()

    def _hide_stale_error(self) -> None:
        if self.session.work is not self._refused_in:
            self._error.hide()

    def _move_marker(self) -> None:
        value = getattr(self.session.work.model.estimator, self._key, None)
        if self._marker:
            self._plot.move_marker(self._marker, value[-1] if isinstance(value, tuple) else value)

    def _rebuild(self, estimator: Estimator) -> None:
        clear(self._rows)
        grid, parameters = QGridLayout(), estimator.parameters()
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(1, 1)
        self._presets = None
        if estimator.presets:
            self._presets = presets = Choice(
                "Preset",
                self._preset,
                [_NO_PRESET, *estimator.presets],
                "Settings that others use",
            )
            grid.addWidget(Label("Preset"), 0, 0)
            grid.addWidget(presets, 0, 1, 1, 2)
        self._controls = {
            key: Control(p, partial(self._change, key), grid) for key, p in parameters.items()
        }
        self._rows.addLayout(grid)
        rows = min(len(parameters) + bool(estimator.presets), _MOST_ROWS_SHOWN)
        self._area.setFixedHeight(rows * (self._start.sizeHint().height() + 2))
        self._kind, self._wanted = type(estimator), estimator.closed_form
        self._key = next((key for key, p in parameters.items() if not p.choices), "")

    def _preset(self, name: str) -> None:
        work = self.session.work
        plain = work.with_estimator(type(work.model.estimator)())
        self.session.set_work(plain) if name == _NO_PRESET else self._change("preset", name)

    def _draw_anyway(self) -> None:
        self._wanted = True
        self.refresh()

    def _change(self, key: str, value: Any) -> None:
        work = self.session.work
        parameter = work.model.estimator.parameters().get(key)
        self._key = key if parameter and not parameter.choices else self._key
        try:
            estimator = work.model.estimator.with_settings({key: value})
        except InputError as error:
            self._error.setText(str(error))
            self._error.show()
            self._refused_in = work
        else:
            self.session.set_work(work.with_model(estimator=estimator), ("parameter", key))
        self.refresh()
