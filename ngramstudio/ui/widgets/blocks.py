"""A report's plot in the window's widget."""

from functools import partial

from ngramstudio.analysis import report
from ngramstudio.base.formatting import number
from ngramstudio.ui import theme
from ngramstudio.ui.widgets.plot import Plot

_COUNTED = range(21)


def show_plot(plot: Plot, block: report.LineChart, keyed: bool = False) -> None:
    """If `keyed`, a click on a point gives its place in its line."""
    xs = {x for series in block.series for x in series.x}
    counted = not block.log_x and xs <= set(_COUNTED)  # such as orders: no ticks in between
    ticks = list(map(str, _COUNTED)) if counted else None
    plot.reset(block.x_label, block.y_label, block.log_x, block.log_y, x_names=ticks)
    for band in block.bands:
        plot.shade(*band)
    for place, series in enumerate(block.series):
        colour = theme.series(place if series.colour is None else series.colour)
        plot.line(series.x, series.y, colour, series.name, series.dashed)
        if not series.markers:
            continue
        keys = range(len(series.x)) if keyed else None
        tip = partial(_describe, block, series)
        plot.points(series.x, series.y, colour, tip=tip, keys=keys, size=5, hollow=series.dashed)


def _describe(block: report.LineChart, series: report.Series, point: int) -> str:
    x, y = number(series.x[point]), number(series.y[point])
    return f"{series.name}\n{block.x_label}: {x}\n{block.y_label}: {y}".strip()
