"""What a model expects after one history."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.lazy import lazy
from ngramstudio.models.explanation import Explanation, PartName
from ngramstudio.models.sparse import Sparse


class ForecastPart(NamedTuple):
    """One of the forecasts that a mixture adds up."""

    name: PartName
    family: PartName  # the source that its mass counts towards in `shares`
    weight: float  # after this history
    forecast: "Forecast"


@dataclass(frozen=True, eq=False, repr=False)
class Forecast(ABC):
    """A subclass gives `probabilities` or `sparse`, and the other follows."""

    context: tuple[str, ...]  # the part of the history that the n-grams see

    @lazy
    def probabilities(self) -> Floats:
        """Per word id; 0 for <s> and other words outside V."""
        return self.sparse.dense()

    @lazy
    def sparse(self) -> Sparse:
        """The same distribution, in the form that is quickest to search."""
        return Sparse.of_all(self.probabilities)

    @property
    def parts(self) -> tuple[ForecastPart, ...]:
        """What it is the weighted sum of, if anything."""
        return ()

    @property
    def silent(self) -> bool:
        """Whether it has nothing to say, as a cache has at the start of a document."""
        return False

    @abstractmethod
    def shares(self, words: Ints) -> dict[int | str, Floats]:
        """These words' probabilities split by source: an order (0 is uniform), or a `PartName`."""

    @abstractmethod
    def explain(self, word: str) -> Explanation:
        """The word's probability, taken apart down to its counts."""
