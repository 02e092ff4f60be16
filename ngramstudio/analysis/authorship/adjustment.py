"""From mean log probabilities to scores that can be compared between authors and views."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints

# Added to the covariance's diagonal, whose mean is 1. Few authors say less about it.
_RIDGE, _RIDGE_OF_FEW = 1.0, 2.0
_LEAST_SPREAD = 0.002  # a view that sees next to nothing must not be scaled up into noise
_ROUNDS = 3


@dataclass(frozen=True, eq=False, repr=False)
class Adjustment:
    """Maps [text, view, author] to the same shape: centre, subtract `bias`, scale, decorrelate."""

    bias: Floats  # [view, author]: how generous each model is to other people's text
    spread: Floats  # per view
    shared: Floats  # rows over the pairs (view, author): ways in which the scores move together

    @classmethod
    def of_cohort(cls, means: Floats, owners: Ints) -> Self:
        """Learns from how each model scores the known passages of all the other authors.

        Models that rise and fall together on those passages share a genre or a topic, so the
        inverse covariance discounts what they agree on and leaves what is peculiar to one.
        """
        others = ~_own(owners, means.shape[2])
        weights = _shares(owners)[:, None] * others
        weights /= np.maximum(weights.sum(0), 1e-30)
        bias = np.zeros(means.shape[1:])
        for _ in range(_ROUNDS):  # how easy a passage is depends on the biases, and they on it
            ease = (np.einsum("pva,pa->pv", means, others) - others @ bias.T) / others.sum(1)[
                :, None
            ]
            bias = np.einsum("pva,pa->va", means, weights) - ease.T @ weights
        residuals = (means - ease[..., None] - bias) * others[:, None]
        return cls(bias - bias.mean(1, keepdims=True), *_whitening(residuals, _RIDGE))

    @classmethod
    def of_few(cls, held_out: Floats, owners: Ints) -> Self:
        """Learns from held-out passages: an author's own are to lead by as much as anybody's do."""
        own, shares = _own(owners, held_out.shape[2]), _shares(owners)
        centred = held_out - held_out.mean(2, keepdims=True)
        pattern = own - own.mean(1, keepdims=True)
        pattern -= shares @ pattern
        bias = np.einsum("pva,p->va", centred, shares)
        lead = np.einsum("pva,pa,p->v", centred - bias, pattern, shares)
        lead /= max(shares @ np.square(pattern).sum(1), 1e-9)
        residuals = centred - bias - lead[:, None] * pattern[:, None]
        return cls(bias, *_whitening(residuals, _RIDGE_OF_FEW))

    def __call__(self, means: Floats) -> Floats:
        scaled = (means - means.mean(2, keepdims=True) - self.bias) / self.spread[:, None]
        rows = scaled.reshape(-1, self.bias.size)
        rows = rows - rows @ self.shared.T @ self.shared
        noise = np.sqrt((1 - np.square(self.shared).sum(0)).reshape(self.bias.shape).mean(0))
        return rows.reshape(means.shape) / noise


def _own(owners: Ints, authors: int) -> Flags:
    return np.arange(authors) == owners[:, None]


def _shares(owners: Ints) -> Floats:
    """Weights that sum to 1, and make each author count the same."""
    counts = np.bincount(owners)
    return 1 / (counts[owners] * np.count_nonzero(counts))


def _whitening(residuals: Floats, ridge: float) -> tuple[Floats, Floats]:
    """Each view's spread, and S such that I − SᵀS is the inverse of I + covariance / ridge.

    S has no more rows than there are passages, so it grows in proportion to the authors.
    """
    spread = np.maximum(residuals.std((0, 2)), _LEAST_SPREAD)
    rows = (residuals / spread[:, None]).reshape(len(residuals), -1).astype(float)
    rows /= np.sqrt(ridge * len(rows))
    if len(rows) > rows.shape[1]:
        values, vectors = np.linalg.eigh(rows.T @ rows)
        rows = np.sqrt(values.clip(0))[:, None] * vectors.T
    return spread, np.linalg.solve(np.linalg.cholesky(np.eye(len(rows)) + rows @ rows.T), rows)
