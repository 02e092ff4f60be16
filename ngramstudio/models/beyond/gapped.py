"""Kneser-Ney over any list of facts about the history: words with gaps, or their classes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import UNK, Stream
from ngramstudio.counts import TrainingData
from ngramstudio.models.backoff_path import BackoffPath, Floor
from ngramstudio.models.beyond.component import SMOOTHER, Component
from ngramstudio.models.beyond.exchange import Clustering
from ngramstudio.models.beyond.text import Text
from ngramstudio.models.chain import Chain
from ngramstudio.models.explanation import Explanation, Places, Step

GAP = "_"


class Slot(NamedTuple):
    """One fact: the word that far back, or only its class."""

    distance: int
    clustering: Clustering | None = None

    def read(self, text: Text) -> Ints:
        words = text.before(self.distance)
        return self.clustering.of[words] if self.clustering else words


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class GappedModel(Component):
    """Back-off drops the last slot first."""

    stream: Stream
    slots: tuple[Slot, ...]
    chain: Chain  # with a link for no slot, one slot, and so on
    floor: Floor

    @classmethod
    def of(cls, training: TrainingData, slots: Sequence[Slot], progress: Progress) -> Self:
        stream, index = training.with_text().stream(), training.index(1, progress)
        text, size = Text.of(stream, index), SMOOTHER.size(index)
        return cls.over(
            index,
            title="Gapped contexts",
            order=max(slot.distance for slot in slots) + 1,
            stream=stream,
            slots=tuple(slots),
            chain=Chain.of(_facts(slots, text), text.words, size, progress),
            floor=Floor(index.vocabulary, index.predictable(), 1 / size, None),
        )

    def score_text(self, text: Text) -> Floats:
        return self.chain.score([*_facts(self.slots, text)], text.words, self.floor.uniform)

    def forecast_text(self, text: Text) -> BackoffPath:
        now = text[-1:]
        orders = self.chain.orders([*_facts(self.slots, now)], self.floor)
        label = self.label(now, len(self.slots))
        return _GappedPath(label, self.floor, orders, self, now)

    def places(self, now: Text, level: int, word: str | None) -> Places:
        """Where the first `level` slots read as they do now, before `word` if it is given."""
        text = Text.of(self.stream, self.stream)
        if word is not None:
            text = text[text.words == self.stream.vocabulary.id(word, UNK)]
        for slot in self.slots[:level]:
            text = text[slot.read(text) == slot.read(now)]
        reach = max((slot.distance for slot in self.slots[:level]), default=0)
        return self.stream, np.maximum(text.at - reach, text.openings), text.at

    def label(self, now: Text, level: int) -> tuple[str, ...]:
        """The finest fact at each distance, with gaps where there is none."""
        known = {
            slot.distance: (slot.clustering or self).vocabulary.words[slot.read(now)[0]]
            for slot in self.slots[:level]
        }
        reach = min(max(known, default=0), int(now.at[0] - now.openings[0]))
        return tuple(known.get(distance, GAP) for distance in range(reach, 0, -1))


@dataclass(frozen=True, eq=False, repr=False)
class _GappedPath(BackoffPath):
    """No index holds its counts, so it finds their lines itself."""

    owner: GappedModel
    now: Text

    def explain(self, word: str) -> Explanation:
        def locate(step: int, as_context: bool) -> Places:
            level = len(self.orders) - 1 - step
            return self.owner.places(self.now, level, None if as_context else word)

        def named(step: Step) -> Step:
            if not step.order:
                return step
            context = self.owner.label(self.now, step.order - 1)
            return replace(step, order=len(context) + 1, context=context)

        path = super().explain(word)
        return replace(path, steps=tuple(map(named, path.steps)), notes=(), locate=locate)


def _facts(slots: Sequence[Slot], text: Text) -> Iterator[Ints]:
    yield np.zeros(len(text), np.int32)
    yield from (slot.read(text) for slot in slots)
