"""A probability taken apart, down to its counts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from ngramstudio.base.arrays import Ints
from ngramstudio.corpus import Stream
from ngramstudio.counts import Counts

Places = tuple[Stream, Ints, Ints]  # per line, the positions of its first and last token


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """One order: probability = own + passed × the probability of the step below."""

    order: int  # 0 is the uniform distribution
    context: tuple[str, ...] = ()
    probability: float
    own: float  # what the word keeps at this order
    passed: float = 0.0  # 0 when back-off stops here
    contribution: float  # own × all that was passed above; these add up to the whole
    status: str = ""  # such as "context never seen"
    count: int | None = None  # None when the model has no counts
    context_count: int | None = None
    followers: int | None = None  # distinct words seen after the context
    adjusted_count: int | None = None  # what the estimator used instead of the count, if anything
    adjusted_total: int | None = None
    adjusted_name: str = ""
    arithmetic: tuple[tuple[str, str], ...] = ()  # (label, formula with its numbers filled in)
    notes: tuple[str, ...] = ()


class PartName(str):
    """A part's name, with its place in its mixture, which is the same after every history."""

    place: int  # from 0

    def __new__(cls, name: str, place: int = 0) -> Self:
        named = super().__new__(cls, name)
        named.place = place
        return named


@dataclass(frozen=True, slots=True)
class Part:
    """One component of a mixture. It adds weight × its own probability."""

    name: PartName
    weight: float
    explanation: "Explanation"

    @property
    def contribution(self) -> float:
        return self.weight * self.explanation.probability


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """A tree: a path of steps from the longest context down, or else a mixture of parts."""

    word: str
    context: tuple[str, ...]
    probability: float  # NaN if the word is outside a closed vocabulary
    unknown: bool = False
    steps: tuple[Step, ...] = ()
    parts: tuple[Part, ...] = ()
    notes: tuple[str, ...] = ()
    counts: Counts | None = None  # where the steps' counts can be looked up
    # For counts that no index holds: the lines of a step's count or, given True, of its context's.
    locate: Callable[[Step, bool], Places] | None = None
