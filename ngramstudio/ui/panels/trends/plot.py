"""A trend as lines over time or, for a field of text, as a row of dots for each value."""

from collections import Counter
from functools import partial
from itertools import groupby

import numpy as np
from PySide6.QtGui import QColor

from ngramstudio.analysis.exploration.figures import rate
from ngramstudio.analysis.trends.frequency import TrendPoint
from ngramstudio.base.arrays import Floats
from ngramstudio.base.formatting import plural
from ngramstudio.base.table import Table
from ngramstudio.reading.metadata.bins import value_label
from ngramstudio.ui import theme
from ngramstudio.ui.widgets.plot import Plot

_MOST_LINES = 12
_MOST_POINTS = 5000  # of one line
_TICKS = 7
_HEADROOM = 1.6  # times the highest rate; a wider interval ends in an arrow
_RATE = "per million words"


class TrendPlot(Plot):
    def show_trend(self, table: Table[TrendPoint], intervals: bool) -> int:
        """Returns how many of the rows there was room for: those with the most text."""
        ordered = table.facts["ordered"]
        room = _MOST_POINTS if ordered else max(self.height() // self.fontMetrics().height() - 4, 6)
        points = _largest(_largest(list(table), "split", _MOST_LINES), "position", room)
        lines = [list(line) for _, line in groupby(points, lambda p: (p.search, p.split))]
        lines = lines[:_MOST_LINES]
        values = dict(sorted({point.position: point.value for point in points}.items()))
        several = len({point.search for point in points}) > 1
        named_in_legend = several or not points[0].split
        title = _RATE.capitalize() if named_in_legend else f"“{points[0].search[:30]}” {_RATE}"
        if ordered:
            self.reset(table.facts["by"], title)
            self._mark_axis(values)
            places = {position: position for position in values}
        else:
            self.reset(title, y_names=[value_label(v)[:24] for v in reversed(values.values())])
            places = {position: len(values) - 1 - k for k, position in enumerate(values)}
        step = np.abs(np.diff([*places.values()])).min() if len(places) > 1 else 1
        top = _top(points, intervals)
        for number, line in enumerate(lines):
            # A little apart, so that no interval hides another.
            aside = 0.4 * step * ((number + 0.5) / len(lines) - 0.5) * (1 if ordered else -1)
            name = [line[0].search if named_in_legend else "", line[0].split]
            along = np.array([places[point.position] for point in line]) + aside
            colour = theme.series(number)
            if intervals:
                self._draw_intervals(line, along, theme.faded(colour, 0.3), ordered, top)
            x, y = _placed(along, np.array([point.per_million for point in line]), ordered)
            if ordered:
                self.line(x, y, colour)
            label, tip = ", ".join(filter(None, name)), partial(_tip, line)
            self.points(x, y, colour, label, tip=tip, keys=line, size=7)
        rates = 0, top
        if ordered:
            self.setYRange(*rates, padding=0.04)
        else:
            self.plotItem.setRange(xRange=rates, yRange=(-0.5, len(values) - 0.5), padding=0.02)
        return sum(map(len, lines))

    def _draw_intervals(
        self, line: list[TrendPoint], along: Floats, colour: QColor, ordered: bool, top: float
    ) -> None:
        ends = np.array([(point.low, point.high, np.nan) for point in line])
        self.line(*_placed(np.repeat(along, 3), np.minimum(ends, top).ravel(), ordered), colour)
        cut = along[ends[:, 1] > top]
        arrows = _placed(cut, np.full(len(cut), top), ordered)
        self.points(*arrows, colour, symbol="t1" if ordered else "t2", size=8)

    def _mark_axis(self, values: dict[float, int | float | str]) -> None:
        """Years have no separator, and months and days have their names."""
        axis, positions = self.plotItem.getAxis("bottom"), np.array([*values])
        if len(values) <= _TICKS or isinstance(values[positions[0]], str):
            wanted = np.linspace(positions[0], positions[-1], _TICKS)
            gap = (wanted[1] - wanted[0]) / 2
            nearest = (positions[np.abs(positions - place).argmin()] for place in wanted)
            marked = {p for p, w in zip(nearest, wanted, strict=True) if abs(p - w) <= gap / 2}
            marked = set(values) if len(values) <= _TICKS else marked
            ticks = [(place, value_label(values[place])) for place in sorted(marked)]
        else:
            round_ones = axis.tickValues(positions[0], positions[-1], 100 * _TICKS)[0][1]
            ticks = [(place, value_label(round(place, 9))) for place in round_ones]
        axis.setTicks([ticks])


def _placed(along: Floats, rates: Floats, ordered: bool) -> tuple[Floats, Floats]:
    return (along, rates) if ordered else (rates, along)


def _largest(points: list[TrendPoint], key: str, most: int) -> list[TrendPoint]:
    sizes: Counter[object] = Counter()
    for point in points:
        sizes[getattr(point, key)] += point.words
    kept = dict(sizes.most_common(most))
    return [point for point in points if getattr(point, key) in kept]


def _top(points: list[TrendPoint], intervals: bool) -> float:
    highest = max(point.per_million for point in points)
    if not intervals:
        return highest or 1
    highs = [point.high for point in points]
    return min(max(highs), max(_HEADROOM * highest, float(np.median(highs))))


def _tip(points: list[TrendPoint], place: int) -> str:
    point = points[place]
    name = ", ".join(filter(None, [point.search, point.split, value_label(point.value)]))
    return (
        f"{name}\n{rate(point.per_million)} per million ({rate(point.low)} to {rate(point.high)})"
        f"\n{plural(point.hits, 'hit')} in {point.range:,} of {plural(point.documents, 'document')}"
    )
