"""An estimator's settings, described once for the command line, the window and saved projects."""

import math
from dataclasses import dataclass, field
from typing import Any

from ngramstudio.base.errors import InputError

PerOrder = tuple[float, ...]  # from order 1 up; the last value serves all higher orders
_YES_AND_NO = {"true": "yes", "1": "yes", "false": "no", "0": "no"}


@dataclass(frozen=True, slots=True)
class Parameter:
    """A number within limits, or one of `choices`. A default of None is estimated or tuned."""

    label: str
    help: str
    low: float = 0.0
    high: float = 1.0
    logarithmic: bool = False
    whole: bool = False
    per_order: bool = False
    choices: tuple[str, ...] = ()
    many: bool = False  # any number of the choices
    aliases: tuple[str, ...] = ()
    slider: tuple[float, float] | None = None  # the useful range, where the limits are far wider
    tunable: bool = True  # if not, it states a fact, and no value is better than another

    def along(self, share: float) -> float:
        """The value at this share of the way along the slider."""
        low, high = self.slider or (self.low, self.high)
        value = low * (high / low) ** share if self.logarithmic else low + (high - low) * share
        return round(value) if self.whole else min(max(float(f"{value:.3g}"), low), high)

    def share_of(self, value: float) -> float:
        low, high = self.slider or (self.low, self.high)
        if self.logarithmic:
            return math.log(max(value, low) / low) / math.log(high / low)
        return (value - low) / (high - low)

    def read(self, name: str, value: Any) -> Any:
        """Check a value, which may be text as typed, and return it in its one proper form."""
        values = value.split(",") if isinstance(value, str) else value
        values = values if _is_many(values) else [values]
        if self.many:
            return tuple(dict.fromkeys(self._choice(name, v) for v in values or [""]))
        if self.choices:
            return self._choice(name, value)
        numbers = tuple(self._number(name, v) for v in values)
        if self.per_order and numbers:
            return numbers
        if len(numbers) != 1:
            raise InputError(f"{name} takes one number, with a point for decimals, not {value!r}.")
        return numbers[0]

    def _choice(self, name: str, value: Any) -> str:
        choice = str(value).strip().lower()
        choice = _YES_AND_NO.get(choice, choice) if "yes" in self.choices else choice
        if choice not in self.choices:
            raise InputError(f"{name} must be one of {', '.join(self.choices)}, not {value!r}.")
        return choice

    def _number(self, name: str, value: Any) -> float:
        try:
            number = float(value)
        except (TypeError, ValueError):
            number = math.nan
        if not self.low <= number <= self.high or (self.whole and not number.is_integer()):
            kind = "a whole number" if self.whole else "a number"
            low = "above 0, up" if 0 < self.low < 1e-5 else f"from {self.low:g}"
            high = "just under 1" if 1 - 1e-5 < self.high < 1 else f"{self.high:g}"
            hint = " Use a point for decimals; commas separate orders." * self.per_order
            raise InputError(f"{name} must be {kind} {low} to {high}, not {value}.{hint}")
        return int(number) if self.whole else number


def parameter(default: Any, label: str, help: str, shared: bool = False, **limits: Any) -> Any:
    """A dataclass field. Those `shared` by many estimators come after an estimator's own."""
    metadata = {"parameter": Parameter(label, help, **limits)}
    return field(default=default, metadata=metadata, kw_only=shared)


def at_order(values: PerOrder, order: int) -> float:
    return values[min(order, len(values)) - 1]


def write(value: Any) -> str:
    """The text that `Parameter.read` turns back into this value."""
    return ",".join(map(str, value)) if _is_many(value) else str(value)


def _is_many(value: Any) -> bool:
    return isinstance(value, list | tuple)
