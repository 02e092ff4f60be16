"""Two models in one: a slider for the weight, above a curve that shows the best."""

import io
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLayout, QSlider

from ngramstudio.analysis.adaptation.weights import WEIGHTS, WeightFit
from ngramstudio.api.adaptation import calls, pair
from ngramstudio.base.attachment import Attachment
from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.base.formatting import number
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.models.arpa.merging import merged
from ngramstudio.models.interpolated import Interpolated
from ngramstudio.models.saved import save_model
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project.settings.adaptation import AdaptationSettings, AdaptationView
from ngramstudio.ui import theme
from ngramstudio.ui.panels.adaptation.controls import PairChoice, ValidationChoice
from ngramstudio.ui.panels.smoothing.base import ViewPanel
from ngramstudio.ui.widgets.basics import Label, button, column, described, link, row
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.plot_or_table import PlotOrTable

_STEPS = 100


class MergePanel(ViewPanel):
    title = "Merge"
    purpose = "Interpolate two models. Drag the weight, and the path shows each one's share."
    lane = "build"

    def build(self) -> QLayout:
        self._pair = PairChoice(self.session, self._show_path)
        self._slider = described(
            QSlider(Qt.Orientation.Horizontal), "Weight", "Model A's share of each probability"
        )
        self._slider.setRange(1, len(WEIGHTS))
        self._slider.valueChanged.connect(lambda step: self._set_weight(step / _STEPS))
        self._shares = Label(name="Weights")
        self._validation = ValidationChoice(self.session, "Text to fit the weight on")
        self._path = button("Show its path", self._show_path, "Predict and explain with the sum")
        tip = "Make one back-off model of the two, to prune, evaluate and export"
        self._add = button("Add as a model", self._add_model, tip)
        self._notes = Label(name="Merge notes", muted=True, shrink=True)
        validation = row("Validation", self._validation)
        validation.setStretchFactor(self._validation, 1)
        weight, actions = row(self._slider, self._shares), row(self._path, self._add)
        self.header.addLayout(column(self._pair, weight, actions, self._notes, validation))

        self._plot = Plot("Weight curve")
        self._plot.picked.connect(self._set_weight)
        self._marker: Any = None
        self._table = self.sortable_table("Weight curve table")
        self._table.picked.connect(lambda point: self._set_weight(point.weight))
        self._figures = PlotOrTable(self._plot, self._table, lambda: not self.view())
        self._summary = Label(name="Best weights", muted=True, wrap=True)
        best = link("Use the best weight", lambda: self._set_weight(self.result.weights[0]))
        chip = self.form(AdaptationView).chip("weights_as_table", "Table", "Weights as a table")
        layout = column(self._figures, self._summary, row(best, None, chip), spacing=2)
        layout.setStretchFactor(self._figures, 1)
        return layout

    @property
    def _weight(self) -> float:
        return self.session[AdaptationSettings].weight

    def view(self) -> bool:
        return self.session[AdaptationView].weights_as_table

    def follow(self) -> None:
        super().follow()
        self._pair.follow()
        self._validation.follow()
        with QSignalBlocker(self._slider):
            self._slider.setValue(round(self._weight * _STEPS))
        self._shares.setText(f"{self._weight:.2f} A + {1 - self._weight:.2f} B")
        try:
            self._mixture: Interpolated | None = pair.mixture(self.session)
        except (NotReady, InputError, Cancelled):
            self._mixture = None
        for control in self._slider, self._path, self._add:
            control.setEnabled(self._mixture is not None)
        self._notes.setText(" ".join(self._mixture.notes if self._mixture else ()))
        self._notes.setVisible(bool(self._notes.text()))
        if self.result is not None:
            self._plot.move_marker(self._marker, self._weight)

    def request(self) -> Query[WeightFit]:
        return calls.weights_query(self.session)

    def display(self, result: WeightFit) -> None:
        points = result.table()
        self._summary.setText(points.caption)
        self._figures.show_result(result)
        weights, perplexities = zip(*points, strict=True)

        def tip(k: int) -> str:
            return f"Weight of A {weights[k]:.2f}\nValidation perplexity {number(perplexities[k])}"

        self._plot.reset("Weight of A", "Perplexity")
        self._plot.line(weights, perplexities, theme.series(0))
        self._plot.points(weights, perplexities, theme.series(0), tip=tip, keys=weights, size=2)
        self._plot.points(
            result.weights[:1], [result.perplexity], theme.series(4), symbol="t1", size=11
        )
        self._marker = self._plot.marker(self._weight)

    def _set_weight(self, weight: float) -> None:
        weight = min(max(round(weight, 2), WEIGHTS[0]), WEIGHTS[-1])
        self.session.change(AdaptationSettings, "merge weight", weight=weight)
        self.session.select("merge weight", models_of="merge")

    def _show_path(self) -> None:
        self.session.select(models_of="merge")

    def _add_model(self) -> None:
        def add(spec: ModelSpec) -> None:
            settings = dict(zip(("first", "second"), pair.chosen(self.session), strict=False))
            work = self.session.work.with_changes(AdaptationSettings, **settings)
            self.session.set_work(work.with_added(spec))

        self.session.run(ask(_as_file, self._mixture), add)


def _as_file(mixture: Interpolated, progress: Progress) -> ModelSpec:
    """The work holds its finished models as files."""
    file = Attachment.of_content("merged.ngm", io.BytesIO())
    save_model(merged(mixture, progress), file.path, progress)
    terms = zip(mixture.weights, mixture.models, strict=True)
    return ModelSpec(name=" + ".join(f"{weight:.2f} {name}" for weight, name in terms), file=file)
