"""Intervals for a rate, when its hits cluster in documents.

Independent hits would make a total's variance equal to its mean, as in a Poisson distribution.
Clustering multiplies that by a design effect d, so H hits are as informative as H / d independent
ones. The interval is the exact Poisson interval (Garwood's) of that many, times d.
"""

from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Floats, Ints

_TAIL = 0.025
_ROUNDS = 8


class RateIntervals(NamedTuple):
    """Per cell. The bounds are in hits per word."""

    low: Floats
    high: Floats
    design_effect: Floats


def rate_intervals(hits: Ints, words: Ints, cells: Ints) -> RateIntervals:
    """The 95% interval of each cell's rate, from the hits, words and cell of each document.

    Cells are numbered in their order, and none is empty. A cell's design effect is the larger of
    two: the one that its own documents show, and the one that the spread of all the documents
    predicts. The second is what protects a cell with few documents, or with no hits.
    """
    from scipy.special import gammaincinv

    sizes = words.astype(float)
    total, size = np.bincount(cells, hits), np.bincount(cells, sizes)
    rate = total / size
    leverage = np.minimum(sizes / size[cells], 1 - 1e-9)
    squares = (hits - rate[cells] * sizes) ** 2 / (1 - leverage)
    own = np.bincount(cells, squares) / np.maximum(total, 1)
    growth = _spread(hits, sizes, _pools(cells)) * np.bincount(cells, sizes**2) / size
    # A cell that looks low may only have missed a cluster. So it is given the clustering of the
    # overall rate, or of its own upper bound if even that is lower.
    assumed = np.maximum(rate, total.sum() / size.sum())
    for _ in range(_ROUNDS):
        effect = np.maximum(1 + growth * assumed, own)
        high = effect * gammaincinv(total / effect + 1, 1 - _TAIL) / size
        assumed = np.minimum(assumed, high)
    low = np.where(total > 0, effect * gammaincinv(total / effect, _TAIL) / size, 0)
    return RateIntervals(low, np.minimum(high, np.maximum(rate, 1)), effect)


def _pools(cells: Ints) -> Ints:
    """Per document, its pool: its cell, joined to its neighbours until it has two documents."""
    sizes = np.bincount(cells)
    pools, pool, waiting = np.empty(len(sizes), int), 0, 0
    for cell, size in enumerate(sizes.tolist()):
        pools[cell], waiting = pool, waiting + size
        if waiting > 1:
            pool, waiting = pool + 1, 0
    return np.minimum(pools, max(pool - 1, 0))[cells]


def _spread(hits: Ints, words: Floats, pools: Ints) -> float:
    """φ, where a document's hits have the variance μ + φ μ² around its pool's rate.

    It is estimated by weighted moments. Where few documents bear on it, it is enlarged as
    Student's t enlarges a normal interval.
    """
    from scipy.special import ndtri, stdtrit

    size = np.bincount(pools, words)
    mean = (np.bincount(pools, hits) / size)[pools] * words
    share, concentration = words / size[pools], (np.bincount(pools, words**2) / size**2)[pools]
    telling = (mean > 0) & (np.bincount(pools) > 1)[pools]
    if not telling.any():
        return 0.0
    squares = ((hits - mean) ** 2)[telling]
    # What each square is expected to be by chance, and for each unit of φ.
    chance = (mean * (1 - share))[telling]
    extra = (mean**2 * (1 - 2 * share + concentration))[telling]
    spread = 0.0
    for _ in range(_ROUNDS):
        weights = extra / (chance + spread * extra) ** 2
        spread = max((weights * (squares - chance)).sum() / (weights * extra).sum(), 0)
    scaled = squares / (chance + spread * extra)
    # Satterthwaite's degrees of freedom: few, if a few documents make most of the spread.
    effective = 2 * scaled.sum() ** 2 / max(len(scaled) * scaled.var(), 1e-9)
    freedom = max(min(len(scaled) - len(np.unique(pools[telling])), effective), 1)
    return float(spread * (stdtrit(freedom, _TAIL) / ndtri(_TAIL)) ** 2)
