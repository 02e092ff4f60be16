"""Every document against every other, clustered."""

import math
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.authorship.roles import QUESTIONED
from ngramstudio.analysis.authorship.vocabulary import SharedVocabulary
from ngramstudio.analysis.report import HeatMap
from ngramstudio.analysis.report.colours import PALETTE
from ngramstudio.analysis.stylometry.document_map import DocumentMap
from ngramstudio.api.authorship import scores
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.project.settings.authorship import AuthorshipView
from ngramstudio.ui import theme
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.authorship.choices import examine
from ngramstudio.ui.widgets.basics import Label, column
from ngramstudio.ui.widgets.legend import fills
from ngramstudio.ui.widgets.plot import Plot

_TREE = 0.3  # of the map's width
_LONGEST_NAME = 27
_ALWAYS_NAMED = 13


class MapPanel(Panel):
    title = "Map"
    purpose = "Cross-perplexity between all documents, clustered. Stars are questioned texts."
    lane = "build"

    def build(self) -> QLayout:
        self._plot = Plot("Document map")
        self._plot.picked.connect(self._examine)
        self._caption = Label(name="Map summary", muted=True, wrap=True)
        self._plot.clicked_at.connect(self._read_cell)
        return column(self._plot, self._caption)

    def follow(self) -> None:
        if self.result:
            found, heat = self.result
            reading = found.describe(self.session[AuthorshipView].cell)
            self._caption.setText(
                reading or f"{heat.caption} Click a cell, or zoom with the wheel."
            )

    def request(self) -> Query:
        return ask(_draw, scores(self.session).measurements.vocabulary)

    def display(self, result: tuple[DocumentMap, HeatMap]) -> None:
        found, heat = result
        plot, size = self._plot, len(found.names)
        self.follow()
        names = [n if len(n) <= _LONGEST_NAME else f"…{n[1 - _LONGEST_NAME :]}" for n in heat.rows]
        plot.reset(x_names=[], y_names=[])
        ticks, every = list(enumerate(names)), math.ceil(size / _ALWAYS_NAMED)
        plot.plotItem.getAxis("left").setTicks([ticks[::every], [t for t in ticks if t[0] % every]])
        plot.plotItem.getAxis("left").setWidth(
            max(map(self.fontMetrics().horizontalAdvance, names)) + 8
        )
        plot.plotItem.hideAxis("bottom")
        plot.plotItem.invertY()
        colours = np.array([*(c.getRgb() for c in fills(heat.scale)), (0, 0, 0, 0)], np.uint8)
        image = pg.ImageItem(colours[heat.levels.T], levels=(0, 255))
        image.setRect(QRectF(-0.5, -0.5, size, size))
        plot.plotItem.addItem(image)
        breaks = np.full((len(found.branches), 1, 2), np.nan)
        places, heights = np.hstack([found.branches, breaks]).reshape(-1, 2).T
        edge = size - 0.5 + size / 30
        plot.line(edge + heights * size * _TREE, places, theme.muted())
        plot.setRange(xRange=(-0.5, edge + size * _TREE), yRange=(-1, size), padding=0.01)
        authors = sorted(set(found.groups))
        for author in authors:
            own = [row for row, group in enumerate(found.groups) if group == author]
            plot.points(
                [edge] * len(own),
                own,
                theme.series(found.roles.places[author]) if author else theme.ink(),
                (author or QUESTIONED) if len(authors) <= len(PALETTE) else "",
                tip=partial(_name, found, own),
                keys=own,
                symbol="o" if author else "star",
                size=6 if author else 11,
            )

    def _read_cell(self, model: float, text: float) -> None:
        names, cell = self.result[0].names, (round(text), round(model))
        inside = all(0 <= place < len(names) for place in cell)
        chosen = tuple(names[place] for place in cell) if inside else ()
        self.session.change(AuthorshipView, cell=chosen)

    def _examine(self, row: int) -> None:
        found = self.result[0]
        if not found.groups[row]:
            examine(self.session, found.names[row])


def _draw(vocabulary: SharedVocabulary, progress: Progress) -> tuple[DocumentMap, HeatMap]:
    found = DocumentMap.of(vocabulary, progress)
    return found, found.heat_map


def _name(result: DocumentMap, rows: list[int], point: int) -> str:
    return f"{result.names[rows[point]]}\n{result.groups[rows[point]] or QUESTIONED}"
