"""What the active mixture is made of."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.prediction.focus import Focus
from ngramstudio.api import prediction
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number, percent
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.corpus import UNK
from ngramstudio.models.beyond.estimators import FAMILIES, Mixture
from ngramstudio.models.beyond.mixed_forecast import MixedForecast
from ngramstudio.models.beyond.mixture import MixtureModel
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.beyond.common import use
from ngramstudio.ui.widgets.bars import Bar
from ngramstudio.ui.widgets.basics import Label, button, column, row
from ngramstudio.ui.widgets.table import Column, Row, Table, text_column


class ComponentsPanel(Panel):
    title = "Components"
    purpose = "Each part of the mixture: its usual weight, its weight now, and what it predicts."

    def build(self) -> QLayout:
        self._mix = button(
            "Fit the best mixture",
            lambda: use(self.session, Mixture()),
            "Try every component on held-out text, and keep those that help",
        )
        self.header.addLayout(row(self._mix))
        self._summary = Label(name="Mixture summary", wrap=True)
        self._table = Table("Components table")
        return column(self._summary, self._table)

    def follow(self) -> None:
        visited = bool(self.session.selection.models_of)
        self._mix.setVisible(self.session.work.model.estimator != Mixture() or visited)

    def request(self) -> Query:
        focus = prediction.focus(self.session)
        if not isinstance(focus.model, MixtureModel):
            parts = ", ".join(family.title.lower() for family in FAMILIES.values())
            raise InputError(f"The active model is not a mixture. The best one adds {parts}.")
        return ask(_components, focus)

    def display(self, result: tuple[str, list[Row], str]) -> None:
        word, rows, summary = result
        columns = (
            text_column("Component"),
            Column("Mean", "Its mean weight on held-out text", width=5, format=percent),
            Column("Now", "Its weight after the typed text", width=6, format=percent),
            Column(
                "P(word)",
                f"Its own probability of “{word}”",
                width=7,
                format=lambda p: number(p, 2),
            ),
        )
        self._table.show_rows(rows, columns)
        self._summary.setText(summary)


def _components(focus: Focus, progress: Progress) -> tuple[str, list[Row], str]:
    model, forecast = focus.model, focus.forecast
    assert isinstance(model, MixtureModel) and isinstance(forecast, MixedForecast)
    word, fit = model.vocabulary.id(focus.word, UNK), model.fit
    means = fit.means.tolist() if fit else [None] * len(model.members)
    rows: list[Row] = [
        (title, mean, Bar(now, {family: now}), own and float(own.probabilities[word]))
        for (family, title, _, own), mean, now in zip(
            forecast.voices, means, forecast.weights, strict=True
        )
    ]
    summary = "The weights were not fitted."
    if fit:
        summary = f"Tuning perplexity {fit.perplexity:,.1f}; base alone {fit.base_perplexity:,.1f}."
    return focus.word, rows, summary
