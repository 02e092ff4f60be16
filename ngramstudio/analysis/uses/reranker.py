"""An averaged perceptron over n-gram features (Roark, Saraclar and Collins 2007).

It adds a weight for each 1-, 2- and 3-gram of a text to the score that the text already has.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Floats, Ints, run_sums
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import decimals, plural
from ngramstudio.base.parallel import kernel
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table, Tabular
from ngramstudio.corpus import BOS, UNK, Vocabulary

ORDER = 3
_BITS = 21  # per word of a feature's key
_PASSES = 3
_STEPS = (0.03, 0.1, 0.3, 1.0)  # tried in turn; in the units of the base score
_MARGIN = 1.0  # by which the best hypothesis must win
_CHECKED = 5  # the last fifth of the lists chooses the step
_ENOUGH_TO_CHECK = 50


def score_column(heading: str, help: str) -> Column:
    """For a log10 score, or what is added to one."""
    return Column(heading, help, format=_two_decimals)


def _two_decimals(value: float) -> str:
    return decimals(value, 2).replace("inf", "∞").replace("nan", "–")


class NgramWeight(NamedTuple):
    ngram: Annotated[tuple[str, ...], Column("N-gram", "Weighted by the reranker", stretch=True)]
    weight: Annotated[float, score_column("Adds", "To the total, or to the lead over the rival")]


class Examples(NamedTuple):
    """Lists of hypotheses, each of which is a run of rows of `ORDER` word ids."""

    rows: Ints
    row_bounds: Ints  # per hypothesis
    base: Floats  # per hypothesis, its score without the reranker
    errors: Ints  # per hypothesis
    bounds: Ints  # per list


@dataclass(frozen=True, eq=False, repr=False)
class Reranker(Tabular):
    """Its table has every weight, the strongest first."""

    vocabulary: Vocabulary
    keys: Ints  # rising; the first is 0, for no feature
    values: Floats

    @classmethod
    def train(
        cls,
        vocabulary: Vocabulary,
        examples: Examples,
        progress: Progress = SILENT,
        step: float | None = None,
    ) -> Self:
        """Unless given, the step is the one that errs least on lists that it did not learn."""
        if len(vocabulary) >= 1 << _BITS:
            raise InputError("The reranker handles 2 million distinct words. Limit the vocabulary.")
        progress.report("Collecting features")
        keys, features = np.unique(np.r_[0, _keys(examples.rows).ravel()], return_inverse=True)
        features, spans = features[1:], examples.row_bounds.astype(np.int64) * ORDER
        base, errors = examples.base.astype(np.float64), examples.errors.astype(np.int64)
        bounds = examples.bounds.astype(np.int64)

        def learn(step: float, lists: int) -> Floats:
            weights, sums = np.zeros(len(keys)), np.zeros(len(keys))
            data = features, spans, base, errors, bounds[: lists + 1]
            for done in range(_PASSES):
                progress.report("Training the reranker")
                _one_pass(*data, step, done * lists, weights, sums)
            weights[0] = sums[0] = 0
            return weights - sums / max(_PASSES * lists, 1)

        lists = len(bounds) - 1
        if step is None and lists >= _ENOUGH_TO_CHECK:
            learnt = lists - lists // _CHECKED

            def mistakes(step: float) -> int:
                totals = base + run_sums(learn(step, learnt)[features], spans)
                return int(errors[winners(totals, bounds)[learnt:]].sum())

            step = min(_STEPS, key=mistakes)
        values = learn(step or _STEPS[-1], lists)
        used = (keys == 0) | (np.abs(values) > 1e-9)
        return cls(vocabulary, keys[used], values[used])

    def score_rows(self, rows: Ints) -> Floats:
        """Per row of this vocabulary's ids, the weights of the n-grams that end it."""
        return self._weights(_keys(rows)).sum(axis=1)

    def deciding(self, words: Sequence[str], rival: Sequence[str]) -> Table[NgramWeight]:
        """The n-grams that set two texts apart, each with what it adds to the first one's lead."""
        ours, theirs = (
            _keys(feature_rows(self.vocabulary.encode(text, UNK))).ravel()
            for text in (words, rival)
        )
        signs = np.r_[np.ones(len(ours)), -np.ones(len(theirs))]
        keys, which = np.unique(np.r_[ours, theirs], return_inverse=True)
        gains = np.bincount(which, signs, len(keys)) * self._weights(keys)
        return self._listed(keys, gains, len(keys))

    def strongest(self, top: int = 20) -> Table[NgramWeight]:
        """The weights that lie furthest from 0."""
        return self._listed(self.keys, self.values, top)

    def table(self) -> Table[NgramWeight]:
        weights = self.strongest(len(self.keys))
        return Table(NgramWeight, weights.rows, f"A reranker of {plural(len(weights), 'weight')}")

    def _weights(self, keys: Ints) -> Floats:
        at = np.searchsorted(self.keys, keys, "right") - 1
        return self.values[at] * (self.keys[at] == keys)

    def _listed(self, keys: Ints, values: Floats, top: int) -> Table[NgramWeight]:
        found = []
        for at in np.argsort(-np.abs(values), kind="stable")[:top].tolist():
            ids = ((int(keys[at]) >> _BITS * n) % (1 << _BITS) - 1 for n in reversed(range(ORDER)))
            ngram = self.vocabulary.decode(id_ for id_ in ids if id_ >= 0)
            found.append(NgramWeight(ngram, float(values[at])))
        return Table(NgramWeight, [weight for weight in found if weight.weight])


def feature_rows(ids: Ints) -> Ints:
    """For each position, the `ORDER` ids that end there."""
    padded = np.r_[np.full(ORDER - 1, BOS), ids]
    return padded[np.arange(len(ids))[:, None] + np.arange(ORDER)]


def winners(totals: Floats, bounds: Ints) -> Ints:
    """The place of the highest total in each run, or of the first among equals."""
    runs = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
    return np.lexsort((-totals, runs))[bounds[:-1]]


def _keys(rows: Ints) -> Ints:
    """Per row, a number for each n-gram that ends it; 0 for one that runs into or over <s>."""
    backwards = rows[:, : -ORDER - 1 : -1].astype(np.int64)
    keys = np.cumsum((backwards + 1) << _BITS * np.arange(ORDER), axis=1)
    inner = backwards[:, np.maximum(np.arange(ORDER) - 1, 0)]
    return keys * np.cumprod(inner != BOS, axis=1)


@kernel
def _one_pass(
    features: Ints,
    spans: Ints,
    base: Floats,
    errors: Ints,
    bounds: Ints,
    step: float,
    clock: int,
    weights: Floats,
    sums: Floats,
) -> None:
    """`sums` collects each change × its time, from which the average over time follows."""
    for number in range(len(bounds) - 1):
        fewest = errors[bounds[number] : bounds[number + 1]].min()
        best, rival, best_total, rival_total = -1, -1, -np.inf, -np.inf
        weights[0] = 0
        for hypothesis in range(bounds[number], bounds[number + 1]):
            total = base[hypothesis]
            for at in range(spans[hypothesis], spans[hypothesis + 1]):
                total += weights[features[at]]
            if errors[hypothesis] == fewest and total >= best_total:
                best, best_total = hypothesis, total
            elif errors[hypothesis] > fewest and total > rival_total:
                rival, rival_total = hypothesis, total
        if rival >= 0 and best_total < rival_total + _MARGIN:
            for hypothesis, change in (best, step), (rival, -step):
                for at in range(spans[hypothesis], spans[hypothesis + 1]):
                    weights[features[at]] += change
                    sums[features[at]] += change * (clock + number)
