"""Mixture weights that depend on the history, and their fitting.

A member's strength is its share, times a power of each measure of the history, times a factor for
the last word's class. Its weight is its part of the strengths of all that have something to say.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Floats, Ints, tally
from ngramstudio.base.parallel import kernel
from ngramstudio.base.progress import Progress
from ngramstudio.models.beyond.gate import GateInputs

_BELIEF = 0.5  # tokens' worth of belief in the starting shares
_PRECISION = 2.0  # of the normal prior that keeps each power, and each factor's logarithm, near 0
_ROUNDS, _LEAST_GAIN = 200, 1e-7  # of EM; nats per token in one round
_STEPS, _LEAST_RELATIVE_GAIN = 40, 1e-5  # of L-BFGS


@dataclass(frozen=True, eq=False)
class MixtureWeights:
    shares: Floats  # per member
    usual: Floats  # per measure, its mean logarithm; there its factor is 1
    powers: Floats  # [measure, member]
    class_logs: Floats  # [class, member]: the logarithm of its factor

    @classmethod
    def fixed(cls, shares: Floats) -> Self:
        """The same after every history."""
        return cls(shares, np.empty(0), np.empty((0, len(shares))), np.zeros((1, len(shares))))

    def strengths(self, evidence: GateInputs) -> Floats:
        """[token, member]"""
        logs = (evidence.logs - self.usual) @ self.powers + self.class_logs[evidence.classes]
        return self.shares * np.exp(logs)

    def at(self, values: Floats, evidence: GateInputs) -> Floats:
        """[token, member], given their probabilities, in which NaN is silence."""
        weights = ~np.isnan(values) * self.strengths(evidence)
        total = weights.sum(axis=1, keepdims=True)
        return weights / np.where(total > 0, total, np.nan)


def fit_shares(values: Floats, prior: Floats, progress: Progress) -> MixtureWeights:
    """The most probable fixed weights, by EM that allows for silence (Caron and Doucet 2012).

    Each share is scaled by the tokens that its member explained, over those that it was given.
    """
    speaks, values = (~np.isnan(values)).astype(float), np.nan_to_num(values)
    shares, previous = prior, -np.inf
    for _ in range(_ROUNDS):
        progress.report("Fitting the mixture's weights")
        likelihood, explained, given = _expect(values, speaks, shares)
        shares = shares * (explained + _BELIEF) / (given + _BELIEF * shares / prior)
        if likelihood - previous <= _LEAST_GAIN * len(values):
            break
        previous = likelihood
    return MixtureWeights.fixed(shares / shares.sum())


def fit_gate(
    values: Floats, shares: Floats, evidence: GateInputs, class_count: int, progress: Progress
) -> MixtureWeights:
    """The most probable powers and factors, by L-BFGS. The shares move with them."""
    from scipy.optimize import minimize

    usual = evidence.logs.mean(axis=0)
    measures = np.c_[evidence.logs - usual, np.ones(len(values))]  # the last moves the shares
    width, classes = measures.shape[1], evidence.classes.astype(np.int32)
    starting, values = ~np.isnan(values) * shares, np.nan_to_num(values)
    # Each parameter is searched for in units of its rough uncertainty, which takes far fewer steps.
    sizes = np.r_[(measures**2).sum(axis=0), tally(classes, class_count)]
    units = (np.outer(sizes, shares) + _PRECISION) ** -0.5

    def cost(point: Floats) -> tuple[float, Floats]:
        progress.report("Fitting the mixture's weights")
        table = point.reshape(units.shape) * units
        likelihood, slopes = _gradient(values, starting, measures, classes, table)
        slopes = (_PRECISION * table - slopes) * units
        return _PRECISION / 2 * (table**2).sum() - likelihood, slopes.ravel()

    options = {"maxiter": _STEPS, "ftol": _LEAST_RELATIVE_GAIN}
    best = minimize(cost, np.zeros(units.size), jac=True, method="L-BFGS-B", options=options)
    table = best.x.reshape(units.shape) * units
    shares = shares * np.exp(table[width - 1])
    return MixtureWeights(shares / shares.sum(), usual, table[: width - 1], table[width:])


@kernel
def _expect(values: Floats, speaks: Floats, shares: Floats) -> tuple[float, Floats, Floats]:
    """The log likelihood, and per member the tokens that it explained and that it was given."""
    likelihood, explained, given = 0.0, np.zeros(len(shares)), np.zeros(len(shares))
    for token in range(len(values)):
        total = mixed = 0.0
        for k, share in enumerate(shares):
            total += share * speaks[token, k]
            mixed += share * values[token, k]
        likelihood += np.log(mixed / total)
        total, mixed = 1 / total, 1 / mixed
        for k in range(len(shares)):
            explained[k] += values[token, k] * mixed
            given[k] += speaks[token, k] * total
    return likelihood, explained * shares, given * shares


@kernel
def _gradient(
    values: Floats, starting: Floats, measures: Floats, classes: Ints, table: Floats
) -> tuple[float, Floats]:
    """The log likelihood and its slopes. The table has a row for each measure, then each class."""
    width, members = measures.shape[1], values.shape[1]
    likelihood, slopes, own = 0.0, np.zeros(table.shape), np.empty(members)
    for token in range(len(values)):
        row = width + classes[token]
        for k in range(members):
            own[k] = table[row, k]
        for measure in range(width):
            size = measures[token, measure]
            for k in range(members):
                own[k] += size * table[measure, k]
        total = mixed = 0.0
        for k in range(members):
            own[k] = starting[token, k] * np.exp(own[k])
            total += own[k]
            mixed += own[k] * values[token, k]
        likelihood += np.log(mixed / total)
        for k in range(members):  # what the member explained, less what it was given
            own[k] *= values[token, k] / mixed - 1 / total
            slopes[row, k] += own[k]
        for measure in range(width):
            size = measures[token, measure]
            for k in range(members):
                slopes[measure, k] += size * own[k]
    return likelihood, slopes
