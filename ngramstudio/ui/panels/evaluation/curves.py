"""More data, or a better method?"""

from typing import Any

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis import report
from ngramstudio.analysis.evaluation.curves import PLOTS, Curves
from ngramstudio.api import evaluation
from ngramstudio.api.evaluation import tables
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.project.settings.evaluation import EvaluationView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.evaluation.shared import together
from ngramstudio.ui.widgets.basics import Label, column, row
from ngramstudio.ui.widgets.blocks import show_plot
from ngramstudio.ui.widgets.plot import Plot


class CurvesPanel(Panel):
    title = "Curves"
    purpose = (
        "How the best estimators gain from more text and longer contexts, and how they overfit."
    )

    def build(self) -> QLayout:
        view = self.form(EvaluationView)
        self._caption = Label(name="Curve caption", muted=True, wrap=True)
        self._plot = Plot("Curve plot")
        self._points = self.sortable_table("Curve points")
        figures = view.check("curve_points", "Figures", "The points of all the curves, as a table.")
        top = row(view.choice("curve", "Curve", PLOTS), figures, self._caption, spacing=10)
        top.setStretch(2, 1)
        layout = column(top, row(self._plot, self._points))
        layout.setStretch(1, 1)
        return layout

    def follow(self) -> None:
        self._points.setVisible(self.session[EvaluationView].curve_points)

    def request(self) -> Query:
        plot = ask(Curves.plot, evaluation.curves(self.session), self.session[EvaluationView].curve)
        return together(plot, tables.curves(self.session))

    def display(self, result: tuple[report.LineChart, Table[Any]]) -> None:
        plot, points = result
        self._caption.setText(plot.caption)
        show_plot(self._plot, plot)
        self._points.show_table(points)
