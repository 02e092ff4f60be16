"""One row of controls for each of an estimator's parameters, built from its description."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSlider

from ngramstudio.base.formatting import number
from ngramstudio.models import Parameter
from ngramstudio.models.parameters import write
from ngramstudio.ui.widgets.basics import Choice, Label, described, tooltip

Change = Callable[[Any], None]  # takes the new value, perhaps as typed
_STEPS = 1000
_PLAIN = {
    "mle": "plain frequencies (mle)",
    "single": "one discount for all counts",
    "kenlm": "as KenLM does",
    "textbook": "leave zeros (textbook)",
    "backoff": "back-off",
}


class ParameterControl:
    """A list for a choice. For a number, a slider beside a field that takes any exact value."""

    def __init__(
        self,
        parameter: Parameter,
        change: Change,
        grid: QGridLayout,
        names: dict[str, str] = _PLAIN,
    ) -> None:
        self._parameter = parameter
        self._choice: Choice | None = None
        self._slider: QSlider | None = None
        line, label = grid.rowCount(), Label(parameter.label)
        label.setToolTip(tooltip(parameter.help))
        grid.addWidget(label, line, 0)
        if parameter.choices and not parameter.many:
            choices = {choice: names.get(choice, choice) for choice in parameter.choices}
            self._choice = Choice(parameter.label, change, choices, parameter.help)
            grid.addWidget(self._choice, line, 1, 1, 2)
            return
        tip = parameter.help
        if parameter.per_order:
            tip += " Give one for each order with commas."
        if parameter.many:
            tip += f" Any of: {', '.join(parameter.choices)}."
        self._field = described(
            QLineEdit(), f"{parameter.label} value", tip + " Empty it for the default."
        )
        self._field.editingFinished.connect(lambda: self._typed(change))
        if parameter.many or not parameter.tunable:
            grid.addWidget(self._field, line, 1, 1, 2)
            return
        self._slider = slider = described(
            QSlider(Qt.Orientation.Horizontal), parameter.label, parameter.help
        )
        low, high = parameter.along(0), parameter.along(1)
        stepped = parameter.whole and not parameter.logarithmic and high - low < _STEPS
        slider.setRange(0, int(high - low) if stepped else _STEPS)
        slider.setSingleStep(1 if stepped else _STEPS // 100)
        slider.setPageStep(max(slider.maximum() // 10, 1))
        slider.valueChanged.connect(lambda step: change(parameter.along(step / slider.maximum())))
        self._field.setFixedWidth(13 * self._field.fontMetrics().horizontalAdvance("0"))
        grid.addWidget(slider, line, 1)
        grid.addWidget(self._field, line, 2)

    def show(self, value: Any, in_force: list[float]) -> None:
        """`in_force` is what the parameter came to at each order, if it was estimated."""
        if self._choice:
            self._choice.show_value(value)
            return
        if not self._field.isModified():
            self._field.setText("" if value is None else write(value))
        self._field.setPlaceholderText(f"auto {number(in_force[-1], 3)}" if in_force else "auto")
        values = in_force if value is None else value if isinstance(value, tuple) else [value]
        if self._slider and values and not self._slider.isSliderDown():
            steps = self._slider.maximum()
            if self._parameter.along(self._slider.value() / steps) != values[-1]:
                with QSignalBlocker(self._slider):
                    self._slider.setValue(
                        round(steps * min(self._parameter.share_of(values[-1]), 1))
                    )

    def _typed(self, change: Change) -> None:
        if self._field.isModified():
            self._field.setModified(False)
            change(self._field.text().strip() or None)
