"""Measures of association and keyness, which all start from one two-by-two table."""

import math
from dataclasses import dataclass

import numpy as np

from ngramstudio.base.arrays import Floats


@dataclass(frozen=True, eq=False)
class Contingency:
    """Words that occur `observed` times in a sample, and `total` times in the whole text."""

    observed: Floats
    total: Floats
    sample_size: int | Floats  # one for all the words, or one for each
    whole_size: int | Floats

    @property
    def expected(self) -> Floats:
        return self.total * (self.sample_size / self.whole_size)

    @property
    def log_likelihood(self) -> Floats:
        """G² = 2 Σ O ln(O / E) over all four cells (Dunning 1993); negative where O < E."""
        o, e = self.observed.astype(float), self.expected
        elsewhere = self.whole_size - self.sample_size - self.total
        cells = (
            (o, e),
            (self.total - o, self.total - e),
            (self.sample_size - o, self.sample_size - e),
            (elsewhere + o, elsewhere + e),
        )
        with np.errstate(divide="ignore", invalid="ignore"):
            total = sum(np.where((a > 0) & (b > 0), a * np.log(a / b), 0) for a, b in cells)
        return np.sign(o - e) * np.maximum(2 * total, 0)

    @property
    def mutual_information(self) -> Floats:
        """log2(O / E) (Church and Hanks 1990)."""
        return np.log2(self.observed / self.expected)

    @property
    def t_score(self) -> Floats:
        """(O - E) / √O."""
        return (self.observed - self.expected) / np.sqrt(self.observed)

    @property
    def log_ratio(self) -> Floats:
        """log2 of the rate in the sample over the rate outside it; 0 counts as ½ (Hardie 2014)."""
        inside = np.maximum(self.observed, 0.5) / self.sample_size
        outside = np.maximum(self.total - self.observed, 0.5) / (self.whole_size - self.sample_size)
        return np.log2(inside / outside)

    def log_dice(self, node_count: int) -> Floats:
        """14 + log2(2 O / (f(node) + f(word))) (Rychlý 2008)."""
        return 14 + np.log2(2 * self.observed / (node_count + self.total))


def p_value(log_likelihood: float) -> float:
    """By the chi-squared distribution with one degree of freedom."""
    return math.erfc(math.sqrt(abs(log_likelihood) / 2))


def critical_value(p: float) -> float:
    """The log-likelihood at which the p-value falls to `p`."""
    from statistics import NormalDist

    return NormalDist().inv_cdf(p / 2) ** 2
