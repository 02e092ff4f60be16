"""What a mixture's weights may know of a history: a few counts, and the last word's class."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.counts import Counts
from ngramstudio.models.beyond.exchange import Clustering
from ngramstudio.models.beyond.memory import Memory
from ngramstudio.models.beyond.text import Text

_CONTEXTS = "the last word", "the last 2 words", "the last 3 words"
_MEMORIES = {"recent uses": Memory(1000.0), "very recent uses": Memory(100.0)}
# Added to each count, since a factor is a power of it and so would be 0 or infinite at 0.
_ADDED_COUNT, _ADDED_USES = 0.5, 0.05
_MOST_MEASURES = 2 * len(_CONTEXTS) + 2 * len(_MEMORIES)


class Evidence(NamedTuple):
    """What is known of some histories."""

    logs: Floats  # [token, measure]
    classes: Ints  # per token, that of the last word

    @classmethod
    def none(cls, tokens: int) -> "Evidence":
        """For weights that are the same after every history."""
        return cls(np.empty((tokens, 0)), np.zeros(tokens, np.int32))

    def of(self, tokens: slice | np.ndarray) -> "Evidence":
        """For some of the tokens."""
        return Evidence(self.logs[tokens], self.classes[tokens])


class Gate(NamedTuple):
    """It measures how well each history is known, in the corpus and in the document."""

    counts: Counts
    clustering: Clustering | None = None

    @property
    def class_count(self) -> int:
        """How many classes a last word may have."""
        return len(self.clustering.classes) if self.clustering else 1

    def read(self, text: Text) -> Evidence:
        """The evidence before each token."""
        columns = (np.log(values + added) for _, values, added in self.measures(text))
        logs = np.empty((len(text), _MOST_MEASURES))
        for filled, column in enumerate(columns, 1):
            logs[:, filled - 1] = column
        last = text.before(1)
        return Evidence(logs[:, :filled], self.clustering.of[last] if self.clustering else 0 * last)

    def measures(self, text: Text) -> Iterator[tuple[str, Floats | Ints, float]]:
        """Each one's name, its value per token, and what is added to that."""
        counts = self.counts
        depth = min(max(counts.order - 1, 1), len(_CONTEXTS))
        for n, nodes in enumerate(counts.walk(text.ids, depth), 1):
            nodes = nodes[text.at - 1]
            seen = np.flatnonzero(nodes >= 0)
            uses, followers = np.zeros((2, len(text)), np.int32)
            uses[seen] = counts.counts[n][nodes[seen]]
            yield f"the count of {_CONTEXTS[n - 1]}", uses, _ADDED_COUNT
            if n < counts.order:
                followers[seen] = counts.firsts[n][nodes[seen] + 1] - counts.firsts[n][nodes[seen]]
                yield f"the distinct words after {_CONTEXTS[n - 1]}", followers, _ADDED_COUNT
        everything = np.ones(len(text), np.bool_)
        for name, memory in _MEMORIES.items():
            for n, context in enumerate(_CONTEXTS[:2], 1):
                recent = memory.counts(text, map(text.before, range(1, n + 1)), everything)
                yield f"{name} of {context}", recent, _ADDED_USES
