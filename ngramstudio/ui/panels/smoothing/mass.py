"""Raw counts beside smoothed counts for the context."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.prediction.focus import Focus
from ngramstudio.analysis.smoothing.mass import Mass, redistribution
from ngramstudio.api import prediction
from ngramstudio.base.formatting import number, percent, plural, quoted
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.counts import Counts
from ngramstudio.ui import theme
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import Label, column
from ngramstudio.ui.widgets.plot import Plot


class MassPanel(Panel):
    title = "Where the mass goes"
    purpose = (
        "Smoothing takes from the words that were seen after the context, and gives to the rest."
    )

    def build(self) -> QLayout:
        self._summary = Label(name="Mass summary", wrap=True)
        self._plot = Plot("Mass plot")
        self._plot.picked.connect(lambda word: self.session.select(word=word or None))
        layout = column(self._summary)
        layout.addWidget(self._plot, 1)
        return layout

    def request(self) -> Query:
        session = self.session
        focuses = prediction.focuses(session)
        model = prediction.focus(session).model
        counts = model.counts or session.counts(model.order)
        return ask(_mass, counts, prediction.focus(session), focuses)

    def display(self, result: Mass) -> None:
        names, keys = [*(word[:14] for word in result.words), "all unseen"], [*result.words, ""]
        listed = range(len(names))
        series: dict[str, Sequence[float]] = {"Raw count": result.raw, **result.smoothed}
        self._plot.reset(y_names=names[::-1])
        width = 0.8 / len(series)
        for place, (name, values) in enumerate(series.items()):
            self._plot.bars(
                [len(listed) - 0.6 - row - width * (place + 0.5) for row in range(len(listed))],
                values,
                theme.model_colour(place - 1) if place else theme.faded(theme.muted(), 0.5),
                "Smoothed" if place and len(series) == 2 else name,
                width=width,
                across=True,
                tip=partial(
                    _tip, [(names[k], {n: v[k] for n, v in series.items()}) for k in listed]
                ),
                keys=keys,
            )
        after = f"After {quoted(result.context)}" if result.context else "With no context"
        shares = [
            percent(values[-1] / result.total) + f" under {name}" * (len(series) > 2)
            for name, values in result.smoothed.items()
        ]
        seen = plural(result.total, "time")
        self._summary.setText(f"{after}, seen {seen}, unseen words get {' and '.join(shares)}.")


def _tip(rows: list[tuple[str, dict[str, float]]], place: int) -> str:
    word, values = rows[place]
    return "\n".join([word, *(f"{name}: {number(value)}" for name, value in values.items())])


def _mass(counts: Counts, focus: Focus, focuses: dict[str, Focus], progress: Progress) -> Mass:
    """For the active model and one other: more bars would be too thin to read."""
    shown = sorted(focuses, key=lambda name: focuses[name] is not focus)[:2]
    forecasts = {name: (f.model, f.forecast) for name, f in focuses.items() if name in shown}
    return redistribution(counts, focus.forecast.context, forecasts, top=6)
