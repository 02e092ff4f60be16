"""The distances of the Delta family, between rows of z-scores with the commonest word first."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Floats


class DeltaMeasure(NamedTuple):
    """Each weighs the z-scores, and then takes one of SciPy's plain distances."""

    title: str
    weighed: Callable[[Floats], Floats]
    metric: str

    def among(self, scores: Floats) -> Floats:
        """Between all pairs of rows, in SciPy's condensed form."""
        from scipy.spatial.distance import pdist

        return pdist(self.weighed(scores), self.metric)

    def parts(self, pair: Floats) -> Floats:
        """What each word adds to the distance between two rows."""
        gaps = np.abs(np.subtract(*self.weighed(pair))) ** (1 if self.metric == "cityblock" else 2)
        return gaps * self.among(pair)[0] / (gaps.sum() or 1)


def _per_word(scores: Floats) -> Floats:
    return scores / scores.shape[1]


def _by_rank(scores: Floats) -> Floats:
    """As in stylo: (n − rank + 2) / n, where the commonest word has rank 1."""
    size = scores.shape[1]
    return scores * (size + 1 - np.arange(size)) / size


def _direction(scores: Floats) -> Floats:
    """Between rows of length 1/√2, the squared distance is 1 − cos."""
    lengths = np.linalg.norm(scores, axis=1, keepdims=True)
    return scores / np.where(lengths > 0, lengths * np.sqrt(2), 1)


MEASURES = {
    "cosine": DeltaMeasure("Cosine Delta", _direction, "sqeuclidean"),  # Smith and Aldridge 2011
    "burrows": DeltaMeasure("Burrows's Delta", _per_word, "cityblock"),  # 2002
    "eder": DeltaMeasure("Eder's Delta", _by_rank, "cityblock"),
    "argamon": DeltaMeasure("Argamon's Delta", _per_word, "euclidean"),  # 2008
}
