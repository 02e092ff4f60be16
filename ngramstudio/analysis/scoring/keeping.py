"""Choosing texts by their scores: a range of them, or the best share."""

import math
import pickle
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ngramstudio.analysis.scoring.rows import ScoredRows
from ngramstudio.base.arrays import Flags, Floats
from ngramstudio.base.errors import InputError


@dataclass(frozen=True)
class Keep:
    """By perplexity or, with a second model, by the difference. Texts with no words never stay."""

    share: float | None = None  # the lowest, of the texts within the range
    low: float | None = None
    high: float | None = None

    def __post_init__(self) -> None:
        if self.share is not None and not 0 < self.share <= 1:
            raise InputError(
                f"The share to keep must be above 0 and at most 1 (100%), not {self.share:g}."
            )
        if not self._range[0] <= self._range[1]:
            raise InputError(f"No score lies between {self._range[0]:g} and {self._range[1]:g}.")

    def __bool__(self) -> bool:
        return self != Keep()

    @property
    def _range(self) -> tuple[float, float]:
        low = -math.inf if self.low is None else self.low
        return low, math.inf if self.high is None else self.high

    def chosen(self, scores: Floats) -> Flags:
        """Of equal scores, the earlier are kept."""
        low, high = self._range
        chosen = (scores >= low) & (scores <= high)
        if self.share is None or not chosen.any():
            return chosen
        count = max(round(self.share * np.count_nonzero(chosen)), 1)
        worst = np.partition(scores[chosen], count - 1)[count - 1]
        ties = np.flatnonzero(scores == worst)
        chosen &= scores < worst
        chosen[ties[: count - np.count_nonzero(chosen)]] = True
        return chosen

    def filter(self, parts: Iterable[ScoredRows]) -> Iterator[ScoredRows]:
        """In their order. A share is known only at the end, so until then the rows wait on disk."""
        if self.share is None:
            yield from (part.take(self.chosen(part.criterion)) for part in parts)
            return
        with tempfile.TemporaryFile() as waiting:
            scores = []
            for part in parts:
                scores.append(part.criterion)
                pickle.dump(part, waiting, pickle.HIGHEST_PROTOCOL)
            chosen = self.chosen(np.concatenate([[], *scores]))
            waiting.seek(0)
            for size in map(len, scores):
                yield pickle.load(waiting).take(chosen[:size])
                chosen = chosen[size:]
