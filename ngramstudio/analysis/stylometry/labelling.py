"""Finding room for a name beside every point, so that no name covers another, or a point."""

import math
from collections.abc import Iterable
from functools import partial

import numpy as np

from ngramstudio.analysis.report.drawing import DOT, LINE_HEIGHT
from ngramstudio.base.arrays import Flags, Floats, largest

_CELL = 2  # pixels
_NEAR, _FAR = (24, 60), (150, 480)  # pixels from its point, within which a name is tried
_SHORTLIST = 150  # places whose leaders are traced
_ALONG = np.linspace(0, 1, 24)[1:-1]
_NEIGHBOUR = 3  # the distance to this one says how crowded a point is
_CROSSING, _COVERING = 3.0, 0.6  # costs in pixels: a leader over a name, and a name over a leader


def place_names(
    points: Floats, widths: Floats, width: float, height: float, most_far: float
) -> Floats | None:
    """The top left corner of each name. A width of 0 needs none.

    The most crowded points choose first. Each takes the nearest free place, and avoids leaders.
    It gives None if a name has no room, or more than `most_far` find none near their points.
    """
    from scipy.spatial import KDTree

    taken = np.zeros((int(height // _CELL), int(width // _CELL)), np.bool_)
    leaders = np.zeros_like(taken)
    for x, y in points - (DOT + 1):
        _mark(taken, x, y, 2 * DOT + 2, 2 * DOT + 2)
    corners = np.zeros_like(points)
    crowding = KDTree(points).query(points, [min(_NEIGHBOUR + 1, len(points))])[0].ravel()
    for at in np.argsort(crowding, kind="stable"):
        if not widths[at]:
            continue
        within = partial(_best_place, taken, leaders, points[at], widths[at])
        if (corner := _first(map(within, _NEAR))) is None:
            most_far -= 1
            if most_far < 0 or (corner := _first(map(within, _FAR))) is None:
                return None
        corners[at] = corner
        _mark(taken, corner[0], corner[1], widths[at], LINE_HEIGHT)
        end = leader_ends(points[at], corner, widths[at])
        steps = np.linspace(points[at], end, int(math.dist(points[at], end)) // _CELL + 1)
        leaders[_cells(steps, taken)] = True
    return corners


def leader_ends(points: Floats, corners: Floats, widths: Floats | float) -> Floats:
    """Where a line from each point meets its name: at the nearer end, half way up."""
    middles = corners[..., 0] + widths / 2
    x = corners[..., 0] + np.where(points[..., 0] > middles, widths, 0)
    return np.stack([x, corners[..., 1] + LINE_HEIGHT / 2], -1)


def _first(tries: Iterable[Floats | None]) -> Floats | None:
    return next((found for found in tries if found is not None), None)


def _best_place(
    taken: Flags, leaders: Flags, point: Floats, width: float, reach: int
) -> Floats | None:
    size = math.ceil(LINE_HEIGHT / _CELL), math.ceil(width / _CELL)
    left, top = (np.maximum(point - reach - (width, LINE_HEIGHT), 0) // _CELL).astype(int)
    right, bottom = ((point + reach + (width, LINE_HEIGHT)) // _CELL).astype(int)
    window = np.s_[top:bottom, left:right]
    free = _box_sums(taken[window], *size) == 0
    rows, columns = np.nonzero(free)
    if not len(rows):
        return None
    corners = np.c_[columns + left, rows + top] * float(_CELL)
    ends = leader_ends(point, corners, width)
    costs = np.hypot(*(ends - point).T) + _COVERING * _box_sums(leaders[window], *size)[free]
    best = largest(-costs, _SHORTLIST)
    lines = point + _ALONG[:, None, None] * (ends[best] - point)
    beyond_dot = np.linalg.norm(lines - point, axis=-1) > 2 * DOT + _CELL
    crossed = (taken[_cells(lines, taken)] & beyond_dot).sum(0)
    return corners[best[np.argmin(costs[best] + _CROSSING * crossed)]]


def _box_sums(cells: Flags, rows: int, columns: int) -> Floats:
    """For each place of a box of this size, how many of the cells under it are set."""
    sums = np.pad(cells, ((1, 0), (1, 0))).cumsum(0, np.int32).cumsum(1)
    sums = sums[rows:] - sums[:-rows]
    return sums[:, columns:] - sums[:, :-columns]


def _cells(points: Floats, grid: Flags) -> tuple[Floats, Floats]:
    rows = np.clip(points[..., 1] // _CELL, 0, grid.shape[0] - 1).astype(int)
    return rows, np.clip(points[..., 0] // _CELL, 0, grid.shape[1] - 1).astype(int)


def _mark(grid: Flags, x: float, y: float, width: float, height: float) -> None:
    rows = slice(max(int(y // _CELL), 0), math.ceil((y + height) / _CELL))
    grid[rows, max(int(x // _CELL), 0) : math.ceil((x + width) / _CELL)] = True
