"""A plot as inline SVG, which takes its text colour from the page."""

import math
from collections.abc import Iterator
from html import escape

import numpy as np

from ngramstudio.analysis.report.blocks import LineChart, Series
from ngramstudio.analysis.report.colours import series_colour
from ngramstudio.base.arrays import Floats
from ngramstudio.base.formatting import number

_WIDTH, _HEIGHT = 760, 340
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 740, 12, 292


class ChartAxis:
    """Maps values to pixels from `first` to `last`."""

    def __init__(self, values: Floats, first: int, last: int, logarithmic: bool = False) -> None:
        self._logarithmic, self._pixels = logarithmic, (first, last)
        self._whole = bool(np.all(values == np.rint(values)))
        scaled = self._scaled(values if len(values) else np.ones(1))
        margin = float(np.ptp(scaled)) / 25 or 0.5
        self._range = scaled.min() - margin, scaled.max() + margin

    def place(self, values: Floats) -> Floats:
        return np.interp(self._scaled(values), self._range, self._pixels)

    def ticks(self) -> Iterator[tuple[str, float]]:
        low, high = self._range
        if self._logarithmic:
            powers = 10.0 ** np.arange(math.floor(low), high)
            values = np.outer(powers, [1, 2, 5] if high - low < 3 else [1]).ravel()
            values = values[(values >= 10**low) & (values <= 10**high)]
        else:
            steps = 10.0 ** math.floor(math.log10((high - low) / 8)) * np.array([1, 2, 5, 10])
            step = max(steps[steps >= (high - low) / 8][0], self._whole)
            values = np.arange(math.ceil(low / step), high / step) * step
        return zip((number(value, 6) for value in values), self.place(values), strict=True)

    def _scaled(self, values: Floats) -> Floats:
        return np.log10(values) if self._logarithmic else values


def draw(plot: LineChart) -> str:
    points = [_points(series, plot) for series in plot.series]
    xs, ys = np.hstack([np.empty((2, 0)), *points])
    across, up = ChartAxis(xs, _LEFT, _RIGHT, plot.log_x), ChartAxis(ys, _BOTTOM, _TOP, plot.log_y)
    label = escape(f"{plot.y_label} against {plot.x_label}")
    parts = [f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{label}">']
    for text, at in across.ticks():
        parts += [_grid(f"M{at:.1f} {_TOP}V{_BOTTOM}"), _text(text, at, _BOTTOM + 17)]
    for text, at in up.ticks():
        parts += [_grid(f"M{_LEFT} {at:.1f}H{_RIGHT}"), _text(text, _LEFT - 7, at + 4, "end")]
    parts.append(_text(plot.x_label, (_LEFT + _RIGHT) / 2, _HEIGHT - 8))
    parts.append(f'<g transform="rotate(-90)">{_text(plot.y_label, -(_TOP + _BOTTOM) / 2, 14)}</g>')
    for left, right in (across.place(np.array(band)) for band in plot.bands):
        box = f'x="{left:.1f}" y="{_TOP}" width="{right - left:.1f}" height="{_BOTTOM - _TOP}"'
        parts.append(f'<rect {box} fill="currentColor" opacity=".12"/>')
    legend = []
    for place, (series, (x, y)) in enumerate(zip(plot.series, points, strict=True)):
        colour = series_colour(place if series.colour is None else series.colour)
        pixels = list(zip(across.place(x).round(1), up.place(y).round(1), strict=True))
        parts.append(_line(" ".join(f"{a},{b}" for a, b in pixels), colour, series.dashed))
        for (a, b), value in zip(pixels, y, strict=True) if series.markers else ():
            tip = f"<title>{escape(series.name)} {number(value)}</title>"
            parts.append(f'<circle cx="{a}" cy="{b}" r="3.5" fill="{colour}">{tip}</circle>')
        sample = f'<svg width="24" height="10">{_line("0,5 24,5", colour, series.dashed)}</svg>'
        legend += [f"<span>{sample} <bdi>{escape(series.name)}</bdi></span>"] * bool(series.name)
    return f'{"".join(parts)}</svg><p class="legend">{" ".join(legend)}</p>'


def _points(series: Series, plot: LineChart) -> Floats:
    points = np.array([series.x, series.y], float)
    positive = (points[[plot.log_x, plot.log_y]] > 0).all(axis=0)
    return points[:, np.isfinite(points).all(axis=0) & positive]


def _line(points: str, colour: str, dashed: bool) -> str:
    dashes = ' stroke-dasharray="5 4"' * dashed
    return f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"{dashes}/>'


def _grid(path: str) -> str:
    return f'<path d="{path}" stroke="currentColor" opacity=".15"/>'


def _text(text: str, x: float, y: float, anchor: str = "middle") -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
    return f'<text {place} font-size="13" fill="currentColor">{escape(text)}</text>'
