"""What a model expects after one history."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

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

    silent: ClassVar[bool] = False  # it has nothing to say, like a cache at a document's start

    context: tuple[str, ...]  # the part of the history that the n-grams see
    parts: tuple[ForecastPart, ...] = field(default=(), kw_only=True)  # if it is a weighted sum

    @lazy
    def probabilities(self) -> Floats:
        """Per word id; 0 for <s> and other words outside V."""
        return self.sparse.dense()

    @lazy
    def sparse(self) -> Sparse:
        """The same distribution, in the form that is quickest to search."""
        return Sparse.of_all(self.probabilities)

    @abstractmethod
    def shares(self, words: Ints) -> dict[int | str, Floats]:
        """These words' probabilities split by source: an order (0 is uniform), or a `PartName`."""

    @abstractmethod
    def explain(self, word: str) -> Explanation:
        """The word's probability, taken apart down to its counts."""
