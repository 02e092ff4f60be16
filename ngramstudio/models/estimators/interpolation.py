"""Linear interpolation with weights fitted by expectation-maximisation."""

from dataclasses import dataclass, replace

import numpy as np

from ngramstudio.base.arrays import Floats, Ints, run_sums
from ngramstudio.base.parallel import kernel
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts import CountTable, TrainingData
from ngramstudio.models.estimator import Help, Recursive
from ngramstudio.models.parameters import PerOrder, at_order, parameter
from ngramstudio.models.rules import BUCKETS, Rule, Share, bucket
from ngramstudio.models.smoothed import SmoothedModel
from ngramstudio.models.tuning import TOO_LITTLE, Tuner

_EDGE = 1e-6
_ROUNDS = 1000
_LEAST_GAIN = 1e-10  # nats per token


@dataclass(frozen=True)
class JelinekMercer(Recursive):
    """Jelinek and Mercer 1980."""

    name, title, closed_form = "interpolation", "Interpolation (Jelinek-Mercer)", False
    help = Help(
        "P(w | h) = λ c(h w) / c(h) + (1 − λ) P(w | h′),  λ fitted on held-out text by EM",
        "It needs no theory of counts, and with buckets it trusts frequent contexts more.",
        "It needs held-out text, and takes the same share from a count of 1 as from one of 100.",
    )

    lambda_: PerOrder | None = parameter(
        None,
        "Weight λ",
        "The weight of each order's own relative frequency.",
        low=1e-9,
        high=1 - 1e-9,
        slider=(0.01, 0.99),
        per_order=True,
        aliases=("lambdas", "weights"),
    )
    buckets: str = parameter(
        "no",
        "Buckets",
        "Fit a separate λ for contexts seen 1, 2–3, 4–7 … times.",
        choices=("no", "yes"),
        aliases=("bucketed",),
    )

    def fit(self, training: TrainingData, order: int, progress: Progress = SILENT) -> SmoothedModel:
        counts = training.index(order, progress)
        if self.lambda_:
            return self.model(counts, order)
        if not (validation := Tuner.of(training, order, progress)):
            return self.model(counts, order, TOO_LITTLE)
        weights = self._fit_weights(validation, progress)
        levels = list(self.model(counts, order).levels)
        for n in range(self.unigram == "mle", order):
            rule = Share(tuple(weights[n]), settings={"lambda_": float(weights[n].mean())})
            levels[n] = levels[n]._replace(rule=rule)
        return self.assemble(counts, levels, "λ was fitted on validation text by EM.")

    def rule(self, table: CountTable, size: int) -> Rule:
        weight = at_order(self.lambda_ or (0.5,), table.order)
        return Share((weight,), settings={"lambda_": weight})

    def _fit_weights(self, validation: Tuner, progress: Progress) -> Floats:
        counts, order = validation.counts, validation.order
        model = replace(self, unigram="smoothed").model(counts, order)
        lookup = validation.lookup(model)
        at = np.flatnonzero(~lookup.unscored & ~lookup.unknown)
        frequencies, buckets = np.zeros((len(at), order)), np.full((len(at), order), -1, np.int8)
        for n in range(1, order + 1):
            table = counts.table(n).counts
            contexts = lookup.nodes[n - 2][at - 1] if n > 1 else np.zeros(len(at), np.int32)
            totals = np.append(run_sums(table, counts.firsts[n - 1]), 0)[contexts]
            seen = totals > 0
            frequencies[seen, n - 1] = (
                np.append(table, 0)[lookup.nodes[n - 1][at[seen]]] / totals[seen]
            )
            buckets[seen, n - 1] = bucket(totals[seen]) if self.buckets == "yes" else 0
        weights, previous = np.full((order, BUCKETS if self.buckets == "yes" else 1), 0.5), -np.inf
        for _ in range(_ROUNDS if len(at) else 0):
            progress.report("Fitting λ")
            stop, reach = np.zeros_like(weights), np.zeros_like(weights)
            likelihood = _expect(frequencies, buckets, model.uniform, weights, stop, reach) / len(
                at
            )
            if likelihood - previous < _LEAST_GAIN:
                break
            np.divide(stop, reach, out=weights, where=reach > 0)
            weights, previous = weights.clip(_EDGE, 1 - _EDGE), likelihood
        return weights


@kernel
def _expect(
    frequencies: Floats, buckets: Ints, uniform: float, weights: Floats, stop: Floats, reach: Floats
) -> float:
    """Add up how often each level is reached and chosen. Returns the log likelihood."""
    order, likelihood = frequencies.shape[1], 0.0
    mixed = np.empty(order)
    for token in range(len(frequencies)):
        p = uniform
        for n in range(order):
            if buckets[token, n] >= 0:
                p += weights[n, buckets[token, n]] * (frequencies[token, n] - p)
            mixed[n] = p
        likelihood += np.log(p)
        left = 1.0
        for n in range(order - 1, -1, -1):
            b = buckets[token, n]
            if b >= 0:
                chosen = left * weights[n, b] * frequencies[token, n] / mixed[n]
                stop[n, b] += chosen
                reach[n, b] += left
                left -= chosen
    return likelihood
