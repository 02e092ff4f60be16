"""What pruning costs the active model."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.adaptation.sizes import SizePoint
from ngramstudio.api.adaptation import calls
from ngramstudio.base.formatting import number, percent, plural
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.project.settings.adaptation import AdaptationView
from ngramstudio.ui import theme
from ngramstudio.ui.panels.adaptation.controls import ValidationChoice
from ngramstudio.ui.panels.smoothing.base import ViewPanel
from ngramstudio.ui.shell.arpa_export import export_arpa
from ngramstudio.ui.widgets.basics import Label, button, column, row
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.plot_or_table import PlotOrTable


class SizePanel(ViewPanel):
    title = "Size"
    purpose = "Perplexity against the number of n-grams that pruning keeps. Click a size to export."
    lane = "build"

    def build(self) -> QLayout:
        self._validation = ValidationChoice(self.session, "Text to measure")
        top = row("Validation", self._validation)
        top.setStretchFactor(self._validation, 1)
        self.header.addLayout(top)
        self._plot = Plot("Size curve")
        self._plot.picked.connect(self._choose)
        self._table = self.sortable_table("Size curve table")
        self._table.picked.connect(lambda point: self._choose(point.size))
        self._figures = PlotOrTable(self._plot, self._table, lambda: not self.view()[0])
        self._summary = Label(name="Size summary", muted=True, wrap=True)
        export = button("Export at this size…", self._export, "Prune the model and write it")
        chip = self.form(AdaptationView).chip("sizes_as_table", "Table", "Sizes as a table")
        layout = column(self._figures, self._summary, row(export, None, chip), spacing=2)
        layout.setStretchFactor(self._figures, 1)
        return layout

    def view(self) -> tuple[bool, int]:
        view = self.session[AdaptationView]
        return view.sizes_as_table, view.size

    def follow(self) -> None:
        super().follow()
        own_text = self.session.library.documents and not self.session.work.model.file
        self._validation.follow("A held-out slice" if own_text else "None")

    def request(self) -> Query[Table[SizePoint]]:
        return calls.sizes_query(self.session)

    def display(self, result: Table[SizePoint]) -> None:
        self._figures.turn()
        self._table.show_table(result)
        sizes, perplexities = [p.size for p in result], [p.perplexity for p in result]
        self._plot.reset("N-grams", "Perplexity", log_x=True)
        self._plot.line(sizes, perplexities, theme.series(0))
        self._plot.points(
            sizes, perplexities, theme.series(0), tip=lambda k: _described(result[k]), keys=sizes
        )
        self._plot.marker(self._chosen.size)
        self._table.highlight(lambda point: point.size == self._chosen.size)
        self._summary.setText(f"{_described(self._chosen)} {result.caption}")

    @property
    def _chosen(self) -> SizePoint:
        """By default the whole model."""
        size = self.session[AdaptationView].size
        return next((point for point in self.result if point.size == size), self.result[0])

    def _choose(self, size: int) -> None:
        self.session.change(AdaptationView, size=size)

    def _export(self) -> None:
        export_arpa(self, self.session, size=self._chosen.size if self._chosen.share < 1 else 0)


def _described(point: SizePoint) -> str:
    size = f"{plural(point.size, 'n-gram')} ({percent(point.share)})"
    return f"{size}: perplexity {number(point.perplexity)}."
