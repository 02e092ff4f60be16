"""Cross-entropy against training size and order: more data, or a better method?"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.evaluation.figures import fixed
from ngramstudio.analysis.evaluation.measurement import CommonTokens, perplexity
from ngramstudio.analysis.evaluation.surprisal import bits
from ngramstudio.analysis.evaluation.units import Units
from ngramstudio.analysis.report import LineChart, Series
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table
from ngramstudio.corpus import Stream
from ngramstudio.counts import Corpus
from ngramstudio.models.spec import ModelSpec

PLOTS = {
    "size": "By training size",
    "order": "By order",
    "grid": "By order, for each size",
    "overfitting": "Training against test",
}
SHARES = (1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2)
MOST_ESTIMATORS = 6
_IN_GRID = 2  # estimators: one in solid lines, and one in dashed
_COINCIDE = 0.01  # of the height of the plot
_TRAINING_SAMPLE = 100_000  # words scored for the training perplexity
_CROSS_ENTROPY = "Bits per test token"


class CurvePoint(NamedTuple):
    model: Annotated[str, Column("Model")]
    estimator: Annotated[str, Column("Estimator", detail=True)]
    order: Annotated[int, Column("Order")]
    settings: Annotated[dict[str, str], Column("Settings", detail=True)]
    words: Annotated[int, Column("Words", "Of training text; the mean over the folds.")]
    test_bits: Annotated[float, Column("Test bits", "Per common token.", fixed)]
    training_bits: Annotated[float, Column("Training bits", "Per token of a sample.", fixed)]
    spec: ModelSpec


@dataclass(frozen=True, eq=False)
class Curves:
    """An estimator has the same colour in each plot that has a line for it."""

    by_size: Table[CurvePoint]
    by_order: Table[CurvePoint]
    by_size_and_order: Table[CurvePoint]  # of the two best estimators

    @classmethod
    def of(
        cls, common: CommonTokens, ranked: Sequence[ModelSpec], progress: Progress = SILENT
    ) -> Self:
        """The best estimators at each order on all the text, and at their best on parts of it.

        The parts are nested, and keep the whole training text's vocabulary. So every point is
        measured on the same tokens, and a small part gains nothing by knowing few words.
        """
        ranked = [spec for spec in ranked if not spec.file]
        if not ranked:
            return cls(_distinct([]), _distinct([]), _distinct([]))
        estimators = list(dict.fromkeys(spec.estimator for spec in ranked))[:MOST_ESTIMATORS]
        orders = range(1, max(spec.order for spec in ranked) + 1)
        specs = [ModelSpec(estimator, order) for estimator in estimators for order in orders]
        whole = [fold.training for fold in common.experiment.folds]
        by_order = _points(common, whole, progress.each("Measuring each order", specs), progress)
        worst_first = sorted(by_order, key=lambda point: (-point.test_bits, -point.order))
        best = {point.model: point for point in worst_first}
        leaders = [point for point in by_order if point is best[point.model]]
        blocks = [Units.of(t.stream(), "blocks", common.experiment.split.seed) for t in whole]
        in_grid = [point for point in by_order if point.spec.estimator in estimators[:_IN_GRID]]
        wanted = list(dict.fromkeys(point.spec for point in [*leaders, *in_grid]))
        on_parts: list[CurvePoint] = []
        for share in progress.each("Training on parts of the text", SHARES if leaders else ()):
            parts = [Corpus(_part(b, share), t.valid) for b, t in zip(blocks, whole, strict=True)]
            on_parts += _points(common, parts, wanted, progress)

        def with_parts(points: list[CurvePoint]) -> Table[CurvePoint]:
            specs = {point.spec for point in points}
            parts = (point for point in on_parts if point.spec in specs)
            return _distinct([*sorted(parts, key=lambda p: (p.words, p.order)), *points])

        return cls(with_parts(leaders), _distinct(by_order), with_parts(in_grid))

    def table(self, progress: Progress = SILENT) -> Table[CurvePoint]:
        """The points of all the curves."""
        return _distinct([*self.by_order, *self.by_size, *self.by_size_and_order])

    def plot(self, kind: str, progress: Progress = SILENT) -> LineChart:
        """One of PLOTS."""
        if not self.by_order:
            raise InputError(
                "Curves need a corpus and an estimator: a model file cannot be retrained."
            )
        plots = {
            "size": self._sizes,
            "order": self._orders,
            "grid": self._grid,
            "overfitting": self._overfitting,
        }
        return plots[kind]()

    def _sizes(self) -> LineChart:
        series = [
            Series(line[0].spec.description, [p.words for p in line], _tested(line), colour)
            for colour, line in self._lines(self.by_size)
        ]
        caption = "The distance across between two lines is how much more text the upper one needs."
        for line in filter(_is_point, series):
            caption += f" {line.name} is one point: elsewhere it is infinite."
        return LineChart(
            _told_apart(series), "Words of training text", _CROSS_ENTROPY, caption, log_x=True
        )

    def _orders(self) -> LineChart:
        series = [
            Series(line[0].model, [point.order for point in line], _tested(line), colour)
            for colour, line in self._lines(self.by_order)
        ]
        caption = "A line that rises cannot use longer contexts."
        return LineChart(_told_apart(series), "Order", _CROSS_ENTROPY, caption + self._infinite)

    def _grid(self) -> LineChart:
        points = self.by_size_and_order
        best, *others = dict.fromkeys(p.model for p in self.by_order if p in points.rows)
        series = []
        for colour, words in enumerate(sorted({point.words for point in points})):
            for model in best, *others:
                line = [p for p in points if (p.model, p.words) == (model, words)]
                name = f"{words:,} words" if model == best else ""
                orders = [point.order for point in line]
                series.append(Series(name, orders, _tested(line), colour, dashed=model != best))
        caption = f"Solid lines are {best}" + "".join(f", and dashed ones {o}" for o in others)
        caption += ". Each colour is one size of training text."
        return LineChart(series, "Order", _CROSS_ENTROPY, caption)

    @property
    def _infinite(self) -> str:
        """Names the lines that stop."""
        first = {p.model: p.order for p in reversed(self.by_order) if np.isinf(p.test_bits)}
        return "".join(f" {model} is infinite at order {n}." for model, n in first.items())

    def _overfitting(self) -> LineChart:
        series = []
        for colour, line in self._lines(self.by_order):
            orders = [point.order for point in line]
            tested = [perplexity(point.test_bits) for point in line]
            trained = [perplexity(point.training_bits) for point in line]
            series.append(Series(line[0].model, orders, tested, colour))
            series.append(Series("", orders, trained, colour, dashed=True))
        caption = (
            "Solid lines are test text, and dashed lines training text. The gap between them is "
            "overfitting: what the model has memorised and new text does not repeat."
        )
        return LineChart(series, "Order", "Perplexity", caption, log_y=True)

    def _lines(self, points: Sequence[CurvePoint]) -> list[tuple[int, list[CurvePoint]]]:
        models = dict.fromkeys(point.model for point in self.by_order)
        return list(enumerate([p for p in points if p.model == model] for model in models))


def _tested(line: Sequence[CurvePoint]) -> list[float]:
    return [point.test_bits for point in line]


def _is_point(line: Series) -> bool:
    return np.count_nonzero(np.isfinite(line.y)) == 1 < len(line.y)


def _told_apart(lines: list[Series]) -> list[Series]:
    """A line that would hide an earlier one is dashed, and a lone point is drawn on top."""
    lines = sorted(lines, key=_is_point)
    heights = np.ma.masked_invalid([y for line in lines for y in line.y])
    reach = _COINCIDE * (heights.max() - heights.min())

    def hides(line: Series, other: Series) -> bool:
        under = dict(zip(other.x, other.y, strict=True))
        points = zip(line.x, line.y, strict=True)
        return sum(abs(y - under.get(x, np.nan)) <= reach for x, y in points) > len(line.x) / 2

    return [
        replace(line, dashed=any(hides(line, other) for other in lines[:place]))
        for place, line in enumerate(lines)
    ]


def _distinct(points: Iterable[CurvePoint]) -> Table[CurvePoint]:
    """Two small shares of a short text may be the same part of it."""
    return Table(CurvePoint, {(point.spec, point.words): point for point in points}.values())


def _points(
    common: CommonTokens, trainings: list[Corpus], specs: Iterable[ModelSpec], progress: Progress
) -> list[CurvePoint]:
    experiment, quiet, points = common.experiment, progress.quiet(), []
    streams = [training.stream() for training in trainings]
    words = round(np.mean([stream.word_count for stream in streams]))
    samples = [
        _part(Units.of(s, "blocks", experiment.split.seed), _TRAINING_SAMPLE / words / len(streams))
        for s in streams
    ]

    def point(spec: ModelSpec) -> CurvePoint:
        tested, trained = [], []
        for training, sample, fold in zip(trainings, samples, experiment.folds, strict=True):
            progress.check()
            model = spec.fit(training, quiet)
            tested.append(bits(model.score(fold.test, quiet)))
            scores = model.score(sample, quiet)
            trained.append(bits(scores)[scores.known])
        means = float(common.pooled(tested).mean()), float(np.concatenate(trained).mean())
        return CurvePoint(spec.title, spec.source, spec.order, spec.settings, words, *means, spec)

    for spec in specs:
        with suppress(InputError):  # an estimator may refuse a low order, or a small part
            points.append(point(spec))
    return points


def _part(blocks: Units, share: float) -> Stream:
    return blocks.take(blocks.draw(share)) if share < 1 < len(blocks) else blocks.stream
