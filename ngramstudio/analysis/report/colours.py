"""Colour scales. They are translucent, so text stays legible on a light page and on a dark one."""

from collections.abc import Sequence
from colorsys import hls_to_rgb
from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.formatting import number

# After Okabe and Ito: these stay apart under the common kinds of colour blindness.
PALETTE = ("#2f8fd0", "#e69f00", "#00a478", "#cc79a7", "#d55e00", "#7d6ee0", "#a39a1f", "#56c4d9")
NEUTRAL = "#8d949e"
BLUE, ORANGE = "#1f8fe0", "#f07800"
NO_COLOUR = -1
_GOLDEN_ANGLE = 0.381966  # of a turn: hues that follow each other lie far apart
_STEPS = 12
_STRONGEST = 0.66
_CATEGORY = 0.42

Colour = tuple[str, float]  # "#rrggbb" and its opacity


def series_colour(number: int) -> str:
    """The colour of the n-th of several things, from 0. No two are the same."""
    if number < len(PALETTE):
        return PALETTE[number]
    hue = number * _GOLDEN_ANGLE % 1
    channels = hls_to_rgb(hue, (0.4, 0.52, 0.64)[number % 3], 0.62)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


@dataclass(frozen=True, slots=True)
class Scale:
    """Values from `low` to `high` spread evenly over `colours`; those beyond take the last ones."""

    title: str
    low: float
    high: float
    colours: tuple[Colour, ...]
    legend: tuple[tuple[str, float], ...]  # a label, and the value whose colour stands beside it

    @classmethod
    def sequential(cls, title: str, high: float, colour: str = ORANGE) -> Self:
        high = high or 1
        legend = tuple((number(high * k / 4, 2), high * k / 4) for k in range(5))
        return cls(title, 0, high, _fade_in(colour), legend)

    @classmethod
    def diverging(cls, title: str, limit: float, below: str = "", above: str = "") -> Self:
        """Orange below zero and blue above; `below` and `above` say what the two ends mean."""
        limit = limit or 1
        values = [limit * k / 2 for k in range(-2, 3)]
        labels = [number(value, 2) for value in values]
        labels[0], labels[-1] = f"{labels[0]} {below}".strip(), f"{labels[-1]} {above}".strip()
        colours = _fade_in(ORANGE)[:0:-1] + _fade_in(BLUE)
        return cls(title, -limit, limit, colours, tuple(zip(labels, values, strict=True)))

    @classmethod
    def categories(cls, title: str, labels: Sequence[str], colours: Sequence[str] = ()) -> Self:
        """The value k stands for `labels[k]`."""
        colours = colours or [series_colour(k) for k in range(len(labels))]
        legend = tuple((label, float(k)) for k, label in enumerate(labels))
        return cls(title, 0, len(labels) - 1, tuple((c, _CATEGORY) for c in colours), legend)

    def levels(self, values: Floats | Sequence[float]) -> Ints:
        """Per value, its place in `colours`; NO_COLOUR for NaN."""
        shares = (np.clip(values, self.low, self.high) - self.low) / (self.high - self.low or 1)
        places = np.rint(shares * (len(self.colours) - 1))
        return np.nan_to_num(places, nan=NO_COLOUR).astype(np.int16)

    @property
    def key(self) -> list[tuple[str, int]]:
        """The legend as labels and levels."""
        labels, values = zip(*self.legend, strict=True)
        return list(zip(labels, self.levels(values).tolist(), strict=True))


def _fade_in(colour: str) -> tuple[Colour, ...]:
    return tuple((colour, _STRONGEST * step / _STEPS) for step in range(_STEPS + 1))
