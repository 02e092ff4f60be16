"""Kneser-Ney over any list of facts about the history: words with gaps, or their classes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Floats, Ints, find_sorted, offsets, ranges, tally
from ngramstudio.base.formatting import number
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import UNK, Stream
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import CountTable, TrainingData
from ngramstudio.models.backoff_path import BackoffPath, Floor, OrderForecast
from ngramstudio.models.beyond.component import SMOOTHER, Component
from ngramstudio.models.beyond.exchange import Clustering
from ngramstudio.models.beyond.text import Text
from ngramstudio.models.estimator import CONTINUATION
from ngramstudio.models.explanation import Explanation, Places, Step
from ngramstudio.models.rules import Followers, Rule

GAP = "_"
_LOW_BITS = (1 << 32) - 1


class Slot(NamedTuple):
    """One fact: the word that far back, or only its class."""

    distance: int
    clustering: Clustering | None = None

    def read(self, text: Text) -> Ints:
        words = text.before(self.distance)
        return self.clustering.of[words] if self.clustering else words


class _SlotTable(NamedTuple):
    """The contexts that the first few slots make, and their followers."""

    keys: Ints  # per context, rising: the shorter context << 32 | the slot's value
    first: Ints  # per context, its first follower
    words: Ints  # per follower, rising within a context
    raw: Ints
    used: Ints  # continuation counts, except in the last table
    rule: Rule

    def weigh(self, contexts: Ints) -> tuple[Followers, Floats, Floats]:
        """Per follower what it keeps, and per context what it passes down."""
        starts, stops = self.first[contexts], self.first[contexts + 1]
        nodes = ranges(starts, stops)
        followers = Followers(nodes, self.used[nodes], offsets(stops - starts))
        kept, reserve = self.rule.weigh(followers)
        return followers, kept / followers.total[followers.context], reserve / followers.total


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class GappedModel(Component):
    """Back-off drops the last slot first."""

    stream: Stream
    slots: tuple[Slot, ...]
    tables: tuple[_SlotTable, ...]  # for no slot, one slot, and so on
    floor: Floor

    @classmethod
    def of(cls, training: TrainingData, slots: Sequence[Slot], progress: Progress) -> Self:
        stream, index = training.with_text().stream(), training.index(1, progress)
        text, size = Text.of(stream, index), SMOOTHER.size(index)
        contexts, keys = np.zeros(len(text), np.int64), np.zeros(1, np.int64)
        pairs, nodes, raw = _pairs(contexts, text.words)
        tables: list[_SlotTable] = []

        def finish(used: Ints) -> None:
            first = offsets(tally(pairs >> 32, len(keys)))
            rule = SMOOTHER.rule(CountTable(len(tables) + 1, used), size)
            arrays = (each.astype(np.int32) for each in (first, pairs & _LOW_BITS, raw, used))
            tables.append(_SlotTable._make([keys, *arrays, rule]))

        for slot in slots:
            progress.check()
            longer_keys, contexts = np.unique(contexts << 32 | slot.read(text), return_inverse=True)
            longer = _pairs(contexts, text.words)
            suffixes = np.empty(len(longer[0]), np.int32)
            suffixes[longer[1]] = nodes
            finish(tally(suffixes, len(pairs)))
            keys, (pairs, nodes, raw) = longer_keys, longer
        finish(raw)
        return cls.over(
            index,
            title="Gapped contexts",
            order=max(slot.distance for slot in slots) + 1,
            stream=stream,
            slots=tuple(slots),
            tables=tuple(tables),
            floor=Floor(index.vocabulary, index.predictable(), 1 / size, None),
        )

    def score_text(self, text: Text) -> Floats:
        values = np.full(len(text), self.floor.uniform)
        for table, contexts in zip(self.tables, self._contexts(text), strict=True):
            seen = np.flatnonzero(contexts != MISSING)
            wanted, rows = np.unique(contexts[seen], return_inverse=True)
            followers, own, passed = table.weigh(wanted)
            listed = followers.context.astype(np.int64) << 32 | table.words[followers.nodes]
            at = find_sorted(listed, rows << 32 | text.words[seen])
            values[seen] = np.append(own, 0)[at] + passed[rows] * values[seen]
        return values

    def forecast_text(self, text: Text) -> BackoffPath:
        now = text[-1:]
        orders: list[OrderForecast] = []
        below = self.floor.as_unigrams.probability
        for level, context in enumerate(self._contexts(now)):
            table = self.tables[level]
            followers, own, passed = table.weigh(context[context != MISSING])
            words, weight = table.words[followers.nodes], float(passed.prod())
            if level:  # a context's followers are among those of the shorter one
                below = orders[-1].probability[orders[-1].place(words) if level > 1 else words]
            else:  # the lowest order lists every word
                own, words = np.bincount(words, own, len(below)), np.arange(len(below))
            describe = partial(self._describe, now, level, followers)
            orders.append(
                OrderForecast(
                    (GAP,) * level, words, own + weight * below, own, weight, True, describe
                )
            )
        label = self._label(now, len(self.slots))
        return _GappedPath(label, self.floor, tuple(orders), self, now)

    def places(self, now: Text, level: int, word: str | None) -> Places:
        """Where the first `level` slots read as they do now, before `word` if it is given."""
        text = Text.of(self.stream, self.stream)
        if word is not None:
            text = text[text.words == self.stream.vocabulary.id(word, UNK)]
        for slot in self.slots[:level]:
            text = text[slot.read(text) == slot.read(now)]
        reach = max((slot.distance for slot in self.slots[:level]), default=0)
        return self.stream, np.maximum(text.at - reach, text.openings), text.at

    def _contexts(self, text: Text) -> list[Ints]:
        found = [np.zeros(len(text), np.int64)]
        for slot, table in zip(self.slots, self.tables[1:], strict=True):
            found.append(find_sorted(table.keys, found[-1] << 32 | slot.read(text)))
        return found

    def _label(self, now: Text, level: int) -> tuple[str, ...]:
        """The finest fact at each distance, with gaps where there is none."""
        known = {
            slot.distance: (slot.clustering or self).vocabulary.words[slot.read(now)[0]]
            for slot in self.slots[:level]
        }
        reach = min(max(known, default=0), int(now.at[0] - now.openings[0]))
        return tuple(known.get(distance, GAP) for distance in range(reach, 0, -1))

    def _describe(
        self, now: Text, level: int, followers: Followers, step: Step, at: int | None
    ) -> Step:
        table, context = self.tables[level], self._label(now, level)
        if not level:
            place = int(find_sorted(table.words, np.array([at]))[0])
            at = None if place == MISSING else place
        raw = table.raw[followers.nodes]
        count = 0 if at is None else int(raw[at])
        step = replace(step, order=len(context) + 1, context=context, count=count)
        step = replace(step, context_count=int(raw.sum()), followers=len(raw))
        if not len(raw):
            return replace(step, status="context never seen, so all is passed down")
        if level < len(self.slots):
            used, total = 0 if at is None else int(followers.count[at]), int(followers.total[0])
            step = replace(
                step, adjusted_count=used, adjusted_total=total, adjusted_name=CONTINUATION
            )
        kept, reserve, whole, *_ = table.rule.spell(followers)
        keeps = f"{0 if at is None else kept(at)} / {whole} = {number(step.own)}" if count else "0"
        passes = f"{reserve} / {whole} = {number(step.passed)}"
        return replace(step, arithmetic=(("Keeps", keeps), ("Passes", passes)))


@dataclass(frozen=True, eq=False, repr=False)
class _GappedPath(BackoffPath):
    """No index holds its counts, so it finds their lines itself."""

    owner: GappedModel
    now: Text

    def explain(self, word: str) -> Explanation:
        def locate(step: int, as_context: bool) -> Places:
            level = len(self.orders) - 1 - step
            return self.owner.places(self.now, level, None if as_context else word)

        return replace(super().explain(word), notes=(), locate=locate)


def _pairs(contexts: Ints, words: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct pairs, each token's place among them, and their counts."""
    return np.unique(contexts << 32 | words, return_inverse=True, return_counts=True)
