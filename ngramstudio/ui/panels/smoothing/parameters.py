"""The active model's parameters, above a curve of validation perplexity against one of them."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QLayout, QStackedLayout, QWidget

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
from ngramstudio.ui.panels.smoothing.help_card import EstimatorCard, HelpCard, card_query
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
        form, tip = self.form(SmoothingView), "Its formula, when it works and when it fails"
        self._about = form.chip("about", "About", "About the estimator", tip)
        self._as_table = form.chip("curve_as_table", "Table", "Curve as a table", "")
        chips = row(self._start, None, self._as_table, self._about)
        self.header.addLayout(column(self._area, self._error, chips))

        self._plot = Plot("Parameter curve")
        self._plot.picked.connect(lambda value: self._change(self.result.key, value))
        self._marker: Any = None
        self._table = self.sortable_table("Parameter curve table")
        self._table.picked.connect(lambda row: self._change(self.result.key, row.value))
        self._figures = PlotOrTable(self._plot, self._table, lambda: not self.view())
        self._summary = Label(name="Curve summary", muted=True, wrap=True)
        self._jump = link("", self._take_best, "Use the best value")
        layout = column(self._figures, self._summary, row(self._jump, None), spacing=2)
        layout.setStretchFactor(self._figures, 1)
        self._curve, self._card = QWidget(), HelpCard()
        self._curve.setLayout(layout)
        self._bodies = QStackedLayout()
        self._bodies.addWidget(self._curve)
        self._bodies.addWidget(self._card)
        return self._bodies

    @property
    def _has_curve(self) -> bool:
        return not self.session.work.model.file and bool(numbers_of(self._estimator))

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
        wants_curve = self._has_curve and not self.session[SmoothingView].about
        awaits_consent = smoothing.curve_awaits_consent(self.session)
        self._start.setVisible(wants_curve and awaits_consent)
        self._as_table.setVisible(wants_curve and not awaits_consent)
        self._about.setVisible(self._has_curve)
        try:
            model: Model | None = self.session.model
        except (NotReady, InputError, Cancelled):
            model = None
        for key, control in self._controls.items():
            control.show(getattr(estimator, key), values_in_force(model, key) if model else [])
        self._move_marker()

    def request(self) -> Query[ValidationCurve | EstimatorCard]:
        if self.session[SmoothingView].about or not self._has_curve:
            return card_query(self.session)
        return smoothing.shown_curve(self.session)

    def display(self, result: ValidationCurve | EstimatorCard) -> None:
        if isinstance(result, EstimatorCard):
            self._bodies.setCurrentWidget(self._card)
            self._card.show_card(result)
            return
        self._bodies.setCurrentWidget(self._curve)
        self._summary.setText(result.verdict)
        self._figures.show_result(result)
        self._figures.setVisible(result.best is not None)
        parameter, values, perplexities = result.parameter, result.values, result.perplexities

        def tip(k: int) -> str:
            value, perplexity = number(values[k]), number(perplexities[k])
            return f"{parameter.label} = {value}\nValidation perplexity {perplexity}"

        self._plot.reset(parameter.label, "Perplexity", log_x=parameter.logarithmic, log_y=True)
        self._plot.line(values, perplexities, theme.series(0))
        self._plot.points(values, perplexities, theme.series(0), tip=tip, keys=values, size=4)
        if result.matters and result.best == result.lowest and result.lowest:
            value, lowest = result.lowest
            self._plot.points([value], [lowest], theme.series(4), symbol="t1", size=11)
        elif result.matters:
            ends = values[0], values[-1]
            self._plot.line(ends, [result.automatic] * 2, theme.series(4), "Auto", dashed=True)
        self._marker = self._plot.marker(values[0])
        self._move_marker()

    def _move_marker(self) -> None:
        if not isinstance(curve := self.result, ValidationCurve):
            return
        value = getattr(self._estimator, curve.key, None)
        value = value[-1] if isinstance(value, tuple) else value
        self._plot.move_marker(self._marker, value)
        best = curve.best[0] if curve.best else None
        self._jump.setText("Go back to auto" if best is None else f"Use {number(best)}")
        self._jump.setVisible(curve.matters and value != best)

    def _take_best(self) -> None:
        self._change(self.result.key, self.result.best[0])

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
