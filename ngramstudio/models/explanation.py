"""A probability taken apart, down to its counts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from html import escape
from typing import Any, NamedTuple, Self

from ngramstudio.base.arrays import Ints
from ngramstudio.base.formatting import conditional, number, quoted
from ngramstudio.base.lazy import lazy
from ngramstudio.corpus import Stream
from ngramstudio.counts import Counts

WEIGHING = "Weight in the mixture"  # opens the notes that a mixture adds to a member's
Places = tuple[Stream, Ints, Ints]  # per line, the positions of its first and last token


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """One order: probability = own + passed × the probability of the step below."""

    order: int  # 0 is the uniform distribution
    context: tuple[str, ...] = ()
    title: str = ""  # if its context is not words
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

    def lines(self) -> Iterator[str]:
        """Its counts and arithmetic as plain text."""
        title = f"order {self.order}" if self.order else "uniform"
        if self.context:
            title += f", after {quoted(self.context)}"
        title = self.title or title
        yield f"{title}: {self.status}" if self.status else title
        if self.context_count:
            yield f"  Seen    {self.count:,} of {self.context_count:,}"
        if self.adjusted_total:
            used = f"{self.adjusted_count:,} of {self.adjusted_total:,}"
            yield f"  Uses    {used} ({self.adjusted_name})"
        yield from (f"  {label:7} {formula}" for label, formula in self.arithmetic)
        yield f"  Adds    {number(self.contribution)} to the total"
        yield from (f"  Note    {note}" for note in self.notes)


class PartialParse(NamedTuple):
    """One reading of a sentence so far. Its last word is the one that is predicted."""

    words: tuple[str, ...]
    tags: tuple[str, ...]
    heads: tuple[int | None, ...]  # per word, the place of its head, if it has one yet
    predictors: tuple[int, ...]  # the places of the heads that predict the word, nearest first

    def __str__(self) -> str:
        """With each phrase in brackets, and the tags of the words that have no head yet."""

        def phrase(at: int) -> str:
            word = self.words[at]
            own = f"{word}/{self.tags[at]}" if self.heads[at] is None else word
            pieces = [
                own if other == at else phrase(other)
                for other, head in enumerate(self.heads)
                if at in (other, head)
            ]
            return f"[{' '.join(pieces)}]" if len(pieces) > 1 else own

        *before, last = (phrase(at) for at, head in enumerate(self.heads) if head is None)
        return " ".join([*before, "→", last])


class PartName(str):
    """A part's name, with a place of its own in its mixture, the same after every history."""

    place: int  # from 0

    def __new__(cls, name: str, place: int = 0) -> Self:
        named = super().__new__(cls, name)
        named.place = place
        return named


@dataclass(frozen=True, slots=True, repr=False)
class Part:
    """One component of a mixture, which adds weight × its own probability; or one factor."""

    name: PartName
    weight: float
    explanation: "Explanation"
    is_factor: bool = False  # it and its fellows are multiplied, not added

    @property
    def contribution(self) -> float:
        return self.weight * self.explanation.probability

    @property
    def heading(self) -> str:
        if self.is_factor:
            return f"{self.name}: a factor of {number(self.contribution)}"
        return f"{self.name}: weight {number(self.weight)}, adds {number(self.contribution)}"

    def __repr__(self) -> str:
        return f"<{self.heading}>"


class LazyParts(Sequence[Part]):
    """Parts that are worked out only if someone looks into them."""

    def __init__(self, make: Callable[[], Sequence[Part]]) -> None:
        self._make = make

    @lazy
    def _parts(self) -> Sequence[Part]:
        return self._make()

    def __len__(self) -> int:
        return len(self._parts)

    def __getitem__(self, place: Any) -> Any:
        return self._parts[place]


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Explanation:
    """A tree: a path of steps from the longest context down, or else a mixture of parts."""

    word: str
    context: tuple[str, ...]
    probability: float  # NaN if the word is outside a closed vocabulary
    unknown: bool = False
    steps: tuple[Step, ...] = ()
    parts: Sequence[Part] = ()
    parse: PartialParse | None = None  # if it is the word's probability under one parse
    notes: tuple[str, ...] = ()
    counts: Counts | None = None  # where the steps' counts can be looked up
    # For counts that no index holds: the lines of the n-th step's count or, given True, its total.
    locate: Callable[[int, bool], Places] | None = None

    @property
    def parses(self) -> list[PartialParse]:
        """All that it shows, part by part and the likeliest first."""
        if self.parse:
            return [self.parse]
        return [parse for part in self.parts for parse in part.explanation.parses]

    @property
    def split_notes(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Its own notes, and those that a mixture added to work out its weight."""
        added = (at for at, note in enumerate(self.notes) if note.startswith(WEIGHING))
        first = next(added, len(self.notes))
        return self.notes[:first], self.notes[first:]

    @property
    def sums_over_parses(self) -> bool:
        """Whether each of its own parts is the word's probability under one parse."""
        return not self.parse and any(part.explanation.parse for part in self.parts)

    def __repr__(self) -> str:
        return "\n".join(self.lines())

    def _repr_html_(self) -> str:
        own = escape("\n".join(replace(self, parts=()).lines()))
        parts = (
            f"<details><summary>{escape(part.heading)}</summary>"
            f"<blockquote>{part.explanation._repr_html_()}</blockquote></details>"
            for part in self.parts
        )
        return f"<pre>{own}</pre>{''.join(parts)}"

    def lines(self) -> Iterator[str]:
        """The tree as plain text. Of several parses, only the first is worked out in full."""
        yield f"{conditional(self.word, self.context)} = {number(self.probability)}"
        if self.parse:
            yield str(self.parse)
        yield from self.notes
        for step in self.steps:
            yield ""
            yield from step.lines()
        parts = self.parts
        if self.sums_over_parses:
            for part in parts:
                yield part.heading
                yield from (f"    {parse}" for parse in part.explanation.parses)
            parts = parts[:1]
        for part in parts:
            yield ""
            yield part.heading
            yield from (line and f"    {line}" for line in part.explanation.lines())
