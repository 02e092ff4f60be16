"""Cross-entropy against training size and order: more data, or a better method?"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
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

PLOTS = {"size": "By training size", "order": "By order", "overfitting": "Training against test"}
SHARES = (1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2)
MOST_ESTIMATORS = 6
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
    """An estimator has the same colour in each of the three plots."""

    by_size: Table[CurvePoint]
    by_order: Table[CurvePoint]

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
            return cls(Table(CurvePoint, []), Table(CurvePoint, []))
        estimators = list(dict.fromkeys(spec.estimator for spec in ranked))[:MOST_ESTIMATORS]
        orders = range(1, max(spec.order for spec in ranked) + 1)
        specs = [ModelSpec(estimator, order) for estimator in estimators for order in orders]
        whole = [fold.training for fold in common.experiment.folds]
        by_order = _points(common, whole, progress.each("Measuring each order", specs), progress)
        worst_first = sorted(by_order, key=lambda point: (-point.test_bits, -point.order))
        best = {point.model: point for point in worst_first}
        leaders = [point for point in by_order if point is best[point.model]]
        blocks = [Units.of(t.stream(), "blocks", common.experiment.split.seed) for t in whole]
        by_size: list[CurvePoint] = []
        for share in progress.each("Training on parts of the text", SHARES if leaders else ()):
            parts = [Corpus(_part(b, share), t.valid) for b, t in zip(blocks, whole, strict=True)]
            by_size += _points(common, parts, (leader.spec for leader in leaders), progress)
        return cls(_distinct([*by_size, *leaders]), _distinct(by_order))

    def table(self, progress: Progress = SILENT) -> Table[CurvePoint]:
        """The points of all the curves."""
        return _distinct([*self.by_order, *self.by_size])

    def plot(self, kind: str, progress: Progress = SILENT) -> LineChart:
        """One of PLOTS."""
        if not self.by_order:
            raise InputError("An imported model cannot be trained again. Choose an estimator.")
        plots = {"size": self._sizes, "order": self._orders, "overfitting": self._overfitting}
        return plots[kind]()

    def _sizes(self) -> LineChart:
        series = [
            Series(line[0].spec.description, [p.words for p in line], _tested(line), colour)
            for colour, line in self._lines(self.by_size)
        ]
        caption = (
            "More data, or a better method? The distance across between two lines is how much "
            "more text the upper one needs. Every point is scored on the same tokens."
        )
        return LineChart(series, "Words of training text", _CROSS_ENTROPY, caption, log_x=True)

    def _orders(self) -> LineChart:
        series = [
            Series(line[0].model, [point.order for point in line], _tested(line), colour)
            for colour, line in self._lines(self.by_order)
        ]
        caption = "A line that rises cannot use longer contexts. Infinite values are not drawn."
        return LineChart(series, "Order", _CROSS_ENTROPY, caption)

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
