"""The active model's parameters, above a curve of validation perplexity against one of them."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QLayout

from ngramstudio.analysis.smoothing.curve import ValidationCurve, numbers_of, values_in_force
from ngramstudio.api import smoothing
from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.base.formatting import number
from ngramstudio.base.query import Query
from ngramstudio.models import Estimator, Model, Parameter
from ngramstudio.models.estimator import NO_PRESET
from ngramstudio.project.settings.smoothing import SmoothingView
from ngramstudio.ui import theme
from ngramstudio.ui.panels.smoothing.base import ViewPanel
from ngramstudio.ui.panels.smoothing.controls import ParameterControl
from ngramstudio.ui.widgets.basics import Label, button, clear, column, link, row, scrolling
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.plot_or_table import PlotOrTable

_MOST_ROWS_SHOWN = 7


class ParametersPanel(ViewPanel):
    title = "Parameters"
    purpose = (
        "Drag a slider and the path and predictions follow. The curve shows which value is best."
    )
    lane = "build"

    def build(self) -> QLayout:
        self._kind: type[Estimator] | None = None  # whose controls are there
        self._controls: dict[str, ParameterControl] = {}
        self._rows = column()
        self._area = scrolling(self._rows)
        self._error = Label(name="Parameter problem", role="heading", wrap=True)
        self._refused_in: object = None  # the work that the error is about
        self._start = button("Draw the curve", self._consent, "It refits the model for each point")
        self.header.addLayout(column(self._area, self._error, self._start))

        self._plot = Plot("Parameter curve")
        self._plot.picked.connect(lambda value: self._change(self.result.key, value))
        self._marker: Any = None
        self._table = self.sortable_table("Parameter curve table")
        self._table.picked.connect(lambda row: self._change(self.result.key, row.value))
        self._figures = PlotOrTable(self._plot, self._table, lambda: not self.view())
        self._summary = Label(name="Curve summary", muted=True, wrap=True)
        self._jump = link(
            "Jump to the minimum", lambda: self._change(self.result.key, self.result.best[0])
        )
        chip = self.form(SmoothingView).chip("curve_as_table", "Table", "Curve as a table", "")
        layout = column(self._figures, self._summary, row(self._jump, None, chip), spacing=2)
        layout.setStretchFactor(self._figures, 1)
        return layout

    @property
    def _estimator(self) -> Estimator:
        return self.session.work.model.estimator

    def view(self) -> bool:
        return self.session[SmoothingView].curve_as_table

    def follow(self) -> None:
        super().follow()
        estimator = self._estimator
        if type(estimator) is not self._kind:
            self._rebuild(estimator)
        self._area.setVisible(not self.session.work.model.file)
        self._error.setVisible(self.session.work is self._refused_in)
        self._start.setVisible(smoothing.curve_awaits_consent(self.session))
        try:
            model: Model | None = self.session.model
        except (NotReady, InputError, Cancelled):
            model = None
        for key, control in self._controls.items():
            control.show(getattr(estimator, key), values_in_force(model, key) if model else [])
        self._move_marker()

    def request(self) -> Query[ValidationCurve]:
        return smoothing.shown_curve(self.session)

    def display(self, result: ValidationCurve) -> None:
        self._summary.setText(result.verdict)
        self._jump.setEnabled(result.matters)
        self._figures.show_result(result)
        parameter, values, perplexities = result.parameter, result.values, result.perplexities

        def tip(k: int) -> str:
            value, perplexity = number(values[k]), number(perplexities[k])
            return f"{parameter.label} = {value}\nValidation perplexity {perplexity}"

        self._plot.reset(parameter.label, "Perplexity", log_x=parameter.logarithmic, log_y=True)
        self._plot.line(values, perplexities, theme.series(0))
        self._plot.points(values, perplexities, theme.series(0), tip=tip, keys=values, size=4)
        if result.matters and result.lowest:
            value, lowest = result.lowest
            self._plot.points([value], [lowest], theme.series(4), symbol="t1", size=11)
        self._marker = self._plot.marker(values[0])
        self._move_marker()

    def _move_marker(self) -> None:
        if self.result:
            value = getattr(self._estimator, self.result.key, None)
            self._plot.move_marker(self._marker, value[-1] if isinstance(value, tuple) else value)

    def _rebuild(self, estimator: Estimator) -> None:
        clear(self._rows)
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(1, 1)
        self._controls = {}
        if estimator.presets:
            choices = NO_PRESET, *estimator.presets
            presets = Parameter("Preset", "Settings that others use", choices=choices)
            self._controls["preset"] = ParameterControl(presets, self._preset, grid, names={})
        for key, parameter in estimator.parameters().items():
            self._controls[key] = ParameterControl(parameter, partial(self._change, key), grid)
        self._rows.addLayout(grid)
        rows = min(len(self._controls), _MOST_ROWS_SHOWN)
        self._area.setFixedHeight(rows * (self._start.sizeHint().height() + 2))
        self._kind = type(estimator)

    def _preset(self, name: str) -> None:
        if name == NO_PRESET:
            self.session.set_work(self.session.work.with_estimator(type(self._estimator)()))
        else:
            self._change("preset", name)

    def _consent(self) -> None:
        self.session.change(SmoothingView, slow_curve=self._estimator.name)

    def _change(self, key: str, value: Any) -> None:
        work, gesture = self.session.work, ("parameter", key)
        try:
            estimator = self._estimator.with_settings({key: value})
        except InputError as error:
            self._error.setText(str(error))
            self._refused_in = work
            self.refresh()
            return
        self._refused_in = None
        if key in numbers_of(estimator):
            self.session.change(SmoothingView, gesture, parameter=key)
        if estimator == self._estimator:
            self.refresh()  # the field shows the value in its proper form again
        else:
            self.session.set_work(work.with_model(estimator=estimator), gesture)
