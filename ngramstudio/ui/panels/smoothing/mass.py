"""Raw counts beside smoothed counts for the context."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.smoothing.mass import UNSEEN, Mass
from ngramstudio.api import smoothing
from ngramstudio.base.formatting import number
from ngramstudio.base.query import Query
from ngramstudio.project.settings.smoothing import SmoothingView
from ngramstudio.ui import theme
from ngramstudio.ui.colours import model_colour
from ngramstudio.ui.panels.smoothing.base import ViewPanel, short_names
from ngramstudio.ui.widgets.basics import Label, column, row
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.plot_or_table import PlotOrTable

_THINNEST = 5  # pixels, of a bar
_FILLED = 0.8  # of a word's row
_LONGEST_WORD = 14


class MassPanel(ViewPanel):
    title = "Where the mass goes"
    purpose = (
        "Smoothing takes from the words that were seen after the context, and gives to the rest."
    )

    def build(self) -> QLayout:
        self._summary = Label(name="Mass summary", wrap=True)
        self._plot = Plot("Mass plot")
        self._plot.picked.connect(self._choose)
        self._plot.plotItem.vb.sigResized.connect(self._refit, Qt.ConnectionType.QueuedConnection)
        self._drawn_words = 0
        self._table = self.sortable_table("Mass table")
        self._table.picked.connect(lambda row: self._choose(row.word))
        self._figures = PlotOrTable(self._plot, self._table, lambda: not self.view())
        chip = self.form(SmoothingView).chip("mass_as_table", "Table", "Mass as a table", "")
        top = row(self._summary, chip)
        top.setStretchFactor(self._summary, 1)
        layout = column(top, self._figures)
        layout.setStretchFactor(self._figures, 1)
        return layout

    def view(self) -> bool:
        return self.session[SmoothingView].mass_as_table

    def request(self) -> Query[Mass]:
        return smoothing.mass_query(self.session)

    def display(self, result: Mass) -> None:
        self._summary.setText(result.summary)
        self._figures.show_result(result)
        self._draw(result)

    def _draw(self, mass: Mass) -> None:
        self._drawn_words = self._fitting_words(mass)
        rows = [*mass.seen[: self._drawn_words], mass.unseen]
        words = [row.word for row in rows]
        names = short_names(mass.unseen.smoothed)
        series = [("Raw count", theme.faded(theme.muted(), 0.5), [float(row.raw) for row in rows])]
        for place, (model, name) in enumerate(names.items()):
            values = [row.smoothed[model] for row in rows]
            series.append((name if len(names) > 1 else "Smoothed", model_colour(place), values))

        def tip(k: int) -> str:
            return "\n".join([words[k], *(f"{name}: {number(v[k])}" for name, _, v in series)])

        self._plot.reset(y_names=[word[:_LONGEST_WORD] for word in reversed(words)])
        width = _FILLED / len(series)
        tops = np.arange(len(rows))[::-1] + _FILLED / 2
        for place, (name, colour, values) in enumerate(series):
            at = tops - width * (place + 0.5)
            self._plot.bars(at, values, colour, name, width=width, across=True, tip=tip, keys=words)

    def _fitting_words(self, mass: Mass) -> int:
        """Every model gets its bar, so with more models there are fewer words."""
        bars = len(mass.unseen.smoothed) + 1
        rows = int(self._plot.plotItem.vb.height() * _FILLED / (bars * _THINNEST))
        return min(max(rows - 1, 1), len(mass.seen))

    def _refit(self) -> None:
        if self.result and self._fitting_words(self.result) != self._drawn_words:
            self._draw(self.result)

    def _choose(self, word: str) -> None:
        self.session.select(word=None if word == UNSEEN else word)
