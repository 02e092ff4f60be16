"""Documents on a plane: classical multidimensional scaling, and principal components."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.analysis.report.drawing import Drawing
from ngramstudio.analysis.stylometry.scatter import Scatter
from ngramstudio.analysis.stylometry.texts import StyledText
from ngramstudio.base.arrays import Floats
from ngramstudio.base.columns import Column
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.rounding import thousandths
from ngramstudio.base.table import Table, Tabular

_NOISE = 1e-10  # of the largest eigenvalue


class MapPoint(NamedTuple):
    document: Annotated[str, Column("Document", shorten="start")]
    by: Annotated[str, Column("By")]
    x: Annotated[float, Column("Across", format=thousandths)]
    y: Annotated[float, Column("Up", format=thousandths)]


class Plane(NamedTuple):
    points: Floats  # [text, (x, y)]
    shares: tuple[float, float]  # of the variance


@dataclass(frozen=True, eq=False, repr=False)
class Projection(Tabular):
    """A map of the documents, on which those that are alike lie close together."""

    texts: list[StyledText]
    plane: Plane
    axes: tuple[str, str]
    caption: str

    def table(self) -> Table[MapPoint]:
        """Each document's place. `facts["shares"]` is the share of the variance on each axis."""
        places = zip(self.texts, self.plane.points.tolist(), strict=True)
        rows = (MapPoint(text.name, text.by, x, y) for text, (x, y) in places)
        return Table(MapPoint, rows, self.caption, shares=self.plane.shares)

    def figure(
        self,
        width: float = 800,
        height: float = 560,
        named: bool = True,
        progress: Progress = SILENT,
    ) -> Drawing:
        """At least this many pixels, and as many more as it takes to name every point."""
        dots = [text.dot(0, 0) for text in self.texts]
        legend = {text.by: dot for text, dot in zip(self.texts, dots, strict=True)}
        labels = [text.label for text in self.texts]
        scatter = Scatter(self.plane.points, dots, labels, legend, self.axes, self.caption)
        return scatter.figure(width, height, named, progress)


def scaled(distances: Floats) -> Plane:
    """Classical scaling (Torgerson 1952), as R's `cmdscale` does it."""
    squares = distances**2
    return _leading((squares.mean(0) + squares.mean(1)[:, None] - squares - squares.mean()) / 2)


def principal(scores: Floats) -> tuple[Plane, Floats]:
    """The first two components of the rows, and their loadings as [column, component]."""
    centred = scores - scores.mean(0)
    plane = _leading(centred @ centred.T)
    squares = (plane.points**2).sum(0)
    return plane, centred.T @ plane.points / np.where(squares > 0, squares, 1)


def _leading(products: Floats) -> Plane:
    """From inner products. An axis has no direction, so the furthest point is made positive."""
    values, vectors = np.linalg.eigh(products)
    values = np.where(values > _NOISE * values.max(), values, 0)[::-1]
    points = vectors[:, :-3:-1] * np.sqrt(values[:2])
    points *= np.sign(points[np.abs(points).argmax(0), [0, 1]])
    first, second = (values[:2] / (values.sum() or 1)).tolist()
    return Plane(points + 0.0, (first, second))
