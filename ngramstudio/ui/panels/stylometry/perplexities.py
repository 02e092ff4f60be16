"""Every document's perplexity under a model of every other, clustered."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF

from ngramstudio.analysis.authorship.roles import QUESTIONED
from ngramstudio.analysis.authorship.vocabulary import SharedVocabulary
from ngramstudio.analysis.report import HeatMap
from ngramstudio.analysis.report.colours import PALETTE
from ngramstudio.analysis.stylometry.document_map import DocumentMap
from ngramstudio.base.progress import Progress
from ngramstudio.ui import theme
from ngramstudio.ui.widgets.legend import fills
from ngramstudio.ui.widgets.plot import Plot

_TREE = 0.3  # of the map's width
_LONGEST_NAME = 27
_ALWAYS_NAMED = 13


class ShadedMap(NamedTuple):
    found: DocumentMap
    heat: HeatMap


def shaded_map(vocabulary: SharedVocabulary, progress: Progress) -> ShadedMap:
    """All that is slow about the plot."""
    found = DocumentMap.of(vocabulary, progress)
    return ShadedMap(found, found.heat_map)


class PerplexityPlot(Plot):
    """A heat map beside its dendrogram. Stars are questioned texts, and their keys are rows."""

    def draw(self, found: DocumentMap, heat: HeatMap) -> None:
        size = len(found.names)
        names = [n if len(n) <= _LONGEST_NAME else f"…{n[1 - _LONGEST_NAME :]}" for n in heat.rows]
        self.reset(x_names=[], y_names=[])
        ticks, every = list(enumerate(names)), math.ceil(size / _ALWAYS_NAMED)
        self.plotItem.getAxis("left").setTicks([ticks[::every], [t for t in ticks if t[0] % every]])
        self.plotItem.getAxis("left").setWidth(
            max(map(self.fontMetrics().horizontalAdvance, names)) + 8
        )
        self.plotItem.hideAxis("bottom")
        self.plotItem.invertY()
        colours = np.array([*(c.getRgb() for c in fills(heat.scale)), (0, 0, 0, 0)], np.uint8)
        image = pg.ImageItem(colours[heat.levels.T], levels=(0, 255))
        image.setRect(QRectF(-0.5, -0.5, size, size))
        self.plotItem.addItem(image)
        broken = [(*stroke, np.nan, np.nan) for stroke in found.clusters.strokes()]
        heights, places = np.reshape(broken, (-1, 2)).T
        edge = size - 0.5 + size / 30
        self.line(edge + heights * size * _TREE, places, theme.muted())
        self.setRange(xRange=(-0.5, edge + size * _TREE), yRange=(-1, size), padding=0.01)
        authors = sorted(set(found.groups))
        for author in authors:
            own = [row for row, group in enumerate(found.groups) if group == author]
            self.points(
                [edge] * len(own),
                own,
                theme.series(found.roles.places[author]) if author else theme.ink(),
                (author or QUESTIONED) if len(authors) <= len(PALETTE) else "",
                tip=partial(_name, found, own),
                keys=own,
                symbol="o" if author else "star",
                size=6 if author else 11,
            )


def _name(result: DocumentMap, rows: list[int], point: int) -> str:
    return f"{result.names[rows[point]]}\n{result.groups[rows[point]] or QUESTIONED}"
