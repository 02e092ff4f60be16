"""Cross-entropy against training size and order: more data, or a better method?"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ngramstudio.analysis.evaluation.candidates import Recipe
from ngramstudio.analysis.evaluation.comparison import Comparison
from ngramstudio.analysis.evaluation.splits import Units
from ngramstudio.analysis.evaluation.yardstick import Yardstick, bits
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Stream
from ngramstudio.counts import Corpus

SHARES = (1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1.0)
MOST_ESTIMATORS = 6
_TRAINING_SAMPLE = 100_000  # words scored for the training perplexity


class Point(NamedTuple):
    recipe: Recipe
    words: int  # of training text; the mean over the folds
    test_bits: float  # per common token
    training_bits: float


@dataclass(frozen=True)
class Curves:
    by_size: tuple[Point, ...]
    by_order: tuple[Point, ...]


def curves(comparison: Comparison, progress: Progress = SILENT) -> Curves:
    """The best estimators at each order on all the text, and at their best order on parts of it.

    The parts are nested, and keep the whole training text's vocabulary. So every point is
    measured on the same tokens, and a small part gains nothing by knowing few words.
    """
    ranked = [s.row.candidate for s in comparison.standings if isinstance(s.row.candidate, Recipe)]
    if not ranked:
        return Curves((), ())
    estimators = list(dict.fromkeys(recipe.estimator for recipe in ranked))[:MOST_ESTIMATORS]
    orders = range(1, max(recipe.order for recipe in ranked) + 1)
    recipes = [Recipe(estimator, order) for estimator in estimators for order in orders]
    yardstick, experiment = comparison.yardstick, comparison.experiment
    folds, seed = experiment.folds, experiment.split.seed
    whole = [fold.training for fold in folds]
    by_order = _points(yardstick, whole, progress.each("Measuring each order", recipes), progress)
    worst_first = sorted(by_order, key=lambda point: (-point.test_bits, -point.recipe.order))
    best = {point.recipe.estimator: point for point in worst_first}
    leaders = [point for point in by_order if point is best[point.recipe.estimator]]
    blocks = [Units.of(training.stream(), "blocks", seed) for training in whole]
    by_size: list[Point] = []
    for share in progress.each("Training on parts of the text", SHARES[:-1] if leaders else ()):
        parts = [
            Corpus(_part(units, share), t.valid) for units, t in zip(blocks, whole, strict=True)
        ]
        by_size += _points(yardstick, parts, (leader.recipe for leader in leaders), progress)
    return Curves(tuple(dict.fromkeys([*by_size, *leaders])), tuple(by_order))


def _points(
    yardstick: Yardstick, trainings: list[Corpus], recipes: Iterable[Recipe], progress: Progress
) -> list[Point]:
    experiment, quiet, points = yardstick.experiment, progress.quiet(), []
    streams = [training.stream() for training in trainings]
    words = round(np.mean([stream.word_count for stream in streams]))
    samples = [
        _part(Units.of(s, "blocks", experiment.split.seed), _TRAINING_SAMPLE / words / len(streams))
        for s in streams
    ]

    def point(recipe: Recipe) -> Point:
        tested, trained = [], []
        for training, sample, fold in zip(trainings, samples, experiment.folds, strict=True):
            progress.check()
            model = recipe.fit(training, quiet)
            tested.append(bits(model.score(fold.test, quiet)))
            scores = model.score(sample, quiet)
            trained.append(bits(scores)[scores.known])
        means = yardstick.pooled(tested).mean(), np.concatenate(trained).mean()
        return Point(recipe, words, *map(float, means))

    for recipe in recipes:
        with suppress(InputError):  # an estimator may refuse a low order, or a small part
            points.append(point(recipe))
    return points


def _part(blocks: Units, share: float) -> Stream:
    return blocks.take(blocks.draw(share)) if share < 1 < len(blocks) else blocks.stream
