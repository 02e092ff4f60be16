"""What a mixture's weights may know of a history: a few counts, and the last word's class."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints
from ngramstudio.counts import Counts
from ngramstudio.models.beyond.exchange import Clustering
from ngramstudio.models.beyond.memory import Memory
from ngramstudio.models.beyond.text import Text

_LONGEST, _LONGEST_RECENT = 3, 2  # words of context
_MEMORIES = {"lately": Memory(1000.0), "just now": Memory(100.0)}
_MOST_MEASURES = 2 * _LONGEST + len(_MEMORIES) * _LONGEST_RECENT
# Added to each count, since a factor is a power of it and so would be 0 or infinite at 0.
ADDED_COUNT, ADDED_USES = 0.5, 0.05


class Measure(NamedTuple):
    """Something that is counted of the last few words."""

    name: str  # with {} for those words
    length: int
    sizes: Floats  # per token


class GateInputs(NamedTuple):
    """What is known of some histories."""

    logs: Floats  # [token, measure]
    classes: Ints  # per token, that of the last word

    @classmethod
    def none(cls, tokens: int) -> "GateInputs":
        """For weights that are the same after every history."""
        return cls(np.empty((tokens, 0)), np.zeros(tokens, np.int32))

    def of(self, tokens: slice | Flags) -> "GateInputs":
        """For some of the tokens."""
        return GateInputs(self.logs[tokens], self.classes[tokens])


class Gate(NamedTuple):
    """It measures how well each history is known, in the corpus and in the document."""

    counts: Counts
    clustering: Clustering | None = None

    @property
    def class_count(self) -> int:
        """How many classes a last word may have."""
        return len(self.clustering.classes) if self.clustering else 1

    def read(self, text: Text) -> GateInputs:
        """The evidence before each token."""
        logs, filled = np.empty((len(text), _MOST_MEASURES)), 0
        for measure in self.measures(text):
            logs[:, filled] = np.log(measure.sizes)
            filled += 1
        last = text.before(1)
        return GateInputs(
            logs[:, :filled], self.clustering.of[last] if self.clustering else 0 * last
        )

    def measures(self, text: Text) -> Iterator[Measure]:
        """One at a time, since those of a long text are large."""
        counts = self.counts
        depth = min(max(counts.order - 1, 1), _LONGEST)
        for n, nodes in enumerate(counts.walk(text.ids, depth), 1):
            nodes = nodes[text.at - 1]
            seen = np.flatnonzero(nodes >= 0)
            uses, followers = np.zeros((2, len(text)), np.int32)
            uses[seen] = counts.counts[n][nodes[seen]]
            yield Measure("uses of {} in the corpus", n, uses + ADDED_COUNT)
            if n < counts.order:
                followers[seen] = counts.firsts[n][nodes[seen] + 1] - counts.firsts[n][nodes[seen]]
                yield Measure("distinct words after {}", n, followers + ADDED_COUNT)
        everything = np.ones(len(text), np.bool_)
        for name, memory in _MEMORIES.items():
            for n in range(1, _LONGEST_RECENT + 1):
                recent = memory.counts(text, map(text.before, range(1, n + 1)), everything)
                yield Measure("uses of {} " + name, n, recent + ADDED_USES)
