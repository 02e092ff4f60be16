"""More data, or a better method?"""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis import report
from ngramstudio.analysis.evaluation.curves import Curves, curves
from ngramstudio.analysis.evaluation.views.curves import order_plot, overfitting_plot, size_plot
from ngramstudio.api import evaluation
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import Choice, Label, column, row
from ngramstudio.ui.widgets.blocks import show_plot
from ngramstudio.ui.widgets.plot import Plot

_PLOTS = {
    "By training size": size_plot,
    "By order": order_plot,
    "Training against test": overfitting_plot,
}


class CurvesPanel(Panel):
    title = "Curves"
    purpose = (
        "How the best estimators gain from more text and longer contexts, and how they overfit."
    )

    def build(self) -> QLayout:
        self._kind = Choice("Curve", self.refreshing(), list(_PLOTS))
        self._caption = Label(name="Curve caption", muted=True, wrap=True)
        self._plot = Plot("Curve plot")
        top = row(self._kind, self._caption, spacing=10)
        top.setStretch(1, 1)
        layout = column(top, self._plot)
        layout.setStretch(1, 1)
        return layout

    def request(self) -> Query:
        measured = self.session.need(ask(curves, evaluation.comparison(self.session)))
        return ask(_draw, measured, self._kind.value)

    def display(self, result: report.Plot) -> None:
        self._caption.setText(result.caption)
        show_plot(self._plot, result)


def _draw(measured: Curves, kind: str, progress: Progress) -> report.Plot:
    if not measured.by_order:
        raise InputError("A finished model cannot be trained again. Choose an estimator.")
    return _PLOTS[kind](measured)
