"""Points on two axes as a figure, which grows until every name can be read."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ngramstudio.analysis.report.drawing import (
    LINE_HEIGHT,
    MUTED,
    Dot,
    Drawing,
    Inscription,
    Stroke,
    text_width,
)
from ngramstudio.analysis.report.svg import ChartAxis
from ngramstudio.analysis.stylometry.labelling import leader_ends, place_names
from ngramstudio.base.arrays import Floats
from ngramstudio.base.progress import SILENT, Progress

_LEFT, _RIGHT, _BOTTOM = 58, 8, 36  # margins, in pixels
_SMALLEST = 240, 160
_PADDING = 4  # around a name
_INSET = 0.01  # of the plotting area, kept free of points on each side
_FULLEST = 0.3  # the share of that area that names can take
_GROWTH, _ATTEMPTS = 1.2, 3  # more room does not part points that coincide
_MOST_FAR = 0.15  # the share of the names that may have long leaders
_SHORTEST_LEADER = 8
_MOST_KEYED = {True: 12, False: 30}  # groups, by whether the points have their names


@dataclass(frozen=True, eq=False, repr=False)
class Scatter:
    """Both axes have the same scale if `to_scale`, so that distances can be read."""

    points: Floats  # [point, (x, y)]
    dots: Sequence[Dot]  # how each looks; its place does not matter
    labels: Sequence[str]  # some may be empty
    legend: dict[str, Dot]
    axes: tuple[str, str]
    title: str
    to_scale: bool = True

    def figure(
        self, width: float, height: float, named: bool = True, progress: Progress = SILENT
    ) -> Drawing:
        """Of this size, or as much larger as the names need."""
        width, height = max(width, _SMALLEST[0]), max(height, _SMALLEST[1])
        widths = np.array([text_width(s) + _PADDING if s and named else 0 for s in self.labels])
        scale = max(math.sqrt(widths.sum() * LINE_HEIGHT / _FULLEST / (width * height)), 1)
        attempt = 0
        while True:
            progress.report("Placing the names")
            attempt += 1
            drawing = Drawing(width * scale, height * scale, self.title)
            top = self._draw_legend(drawing, _MOST_KEYED[named])
            area = np.array([[_LEFT, top], [drawing.width, drawing.height]])
            area[1] -= _RIGHT, _BOTTOM
            pixels = self._draw_axes(drawing, area)
            most_far = np.count_nonzero(widths) * (_MOST_FAR if attempt < _ATTEMPTS else 1)
            across, down = area[1] - area[0]
            corners = place_names(pixels - area[0], widths, across, down, float(most_far))
            if corners is not None:
                self._draw_points(drawing, pixels, corners + area[0], widths)
                drawing.focus = tuple(np.median(pixels, axis=0).tolist())
                return drawing
            scale *= _GROWTH

    def _draw_legend(self, drawing: Drawing, most: int) -> float:
        """Returns where it ends."""
        x, y = float(_LEFT), LINE_HEIGHT / 2 + 2
        if not 1 < len(self.legend) <= most:
            return y
        for name, dot in self.legend.items():
            room = text_width(name) + 24
            if x > _LEFT and x + room > drawing.width:
                x, y = _LEFT, y + LINE_HEIGHT
            drawing.dots.append(Dot(x + 5, y, dot.colour, dot.diamond))
            drawing.texts.append(Inscription(x + 13, y, name))
            x += room
        return y + LINE_HEIGHT

    def _draw_axes(self, drawing: Drawing, area: Floats) -> Floats:
        """Returns the points in pixels."""
        (left, top), (right, bottom) = area.tolist()
        size = area[1] - area[0]
        spans = np.ptp(self.points, axis=0)
        units = np.where(spans > 0, spans, spans.max() or 1) / size / (1 - 2 * _INSET)
        reach = size * (units.max() if self.to_scale else units) / 2
        middle = self.points.min(0) + spans / 2
        ends = np.array([middle - reach, middle + reach])
        across, up = ChartAxis(ends[:, 0], left, right), ChartAxis(ends[:, 1], bottom, top)
        for text, x in across.ticks():
            drawing.strokes.append(Stroke(x, top, x, bottom, MUTED, 0.15))
            drawing.texts.append(Inscription(x - text_width(text) / 2, bottom + 9, text, MUTED))
        for text, y in up.ticks():
            drawing.strokes.append(Stroke(left, y, right, y, MUTED, 0.15))
            drawing.texts.append(Inscription(left - text_width(text) - 4, y, text, MUTED))
        x_title, y_title = map(_fitting, self.axes, size)
        x, y = (left + right - text_width(x_title)) / 2, (top + bottom + text_width(y_title)) / 2
        drawing.texts.append(Inscription(x, bottom + 26, x_title, MUTED))
        drawing.texts.append(Inscription(9, y, y_title, MUTED, upwards=True))
        return np.c_[across.place(self.points[:, 0]), up.place(self.points[:, 1])]

    def _draw_points(
        self, drawing: Drawing, pixels: Floats, corners: Floats, widths: Floats
    ) -> None:
        ends = leader_ends(pixels, corners, widths).tolist()
        for at, (x, y) in enumerate(pixels.tolist()):
            dot = self.dots[at]._replace(x=x, y=y)
            drawing.dots.append(dot)
            if not widths[at]:
                continue
            if math.dist((x, y), ends[at]) > _SHORTEST_LEADER:
                drawing.strokes.append(Stroke(x, y, ends[at][0], ends[at][1], dot.colour, 0.55))
            start = float(corners[at, 0]) + _PADDING / 2
            name = Inscription(start, ends[at][1], self.labels[at], tip=dot.tip, key=dot.key)
            drawing.texts.append(name)


def _fitting(title: str, room: float) -> str:
    """Without what follows its colon, if it is too long."""
    return title if text_width(title) < room else title.partition(":")[0]
