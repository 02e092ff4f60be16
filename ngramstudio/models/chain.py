"""Modified Kneser-Ney along any list of facts about an event. Back-off drops the last one first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Floats, Ints, find_sorted, offsets, ranges
from ngramstudio.base.parallel import kernel
from ngramstudio.base.progress import Progress
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import CountTable
from ngramstudio.models.applied_rule import AppliedRule, Level
from ngramstudio.models.backoff_path import Floor, OrderForecast
from ngramstudio.models.estimator import CONTINUATION
from ngramstudio.models.estimators.kneser_ney import ModifiedKneserNey
from ngramstudio.models.explanation import Step
from ngramstudio.models.rules import Followers

LOW_BITS = (1 << 32) - 1
_BLOCK = 1 << 15  # events scored at a time, so that few followers are weighed at once


class ChainLink(NamedTuple):
    """The contexts that the first few facts make, and the outcomes that followed them."""

    keys: Ints  # per context, rising: the shorter context << 32 | the last fact
    first: Ints  # per context, its first follower
    outcomes: Ints  # per follower, rising within a context
    occurrences: Ints  # per follower
    level: Level  # of continuation counts, except in the last link

    def followers(self, contexts: Ints) -> Followers:
        """What was seen after these contexts."""
        starts, stops = self.first[contexts], self.first[contexts + 1]
        nodes = ranges(starts, stops)
        return Followers(nodes, self.level.table.counts[nodes], offsets(stops - starts))

    def weigh(self, followers: Followers, below: Floats | None = None) -> AppliedRule:
        """`below`, their probabilities without the last fact, is needed only for their sums."""
        below = np.zeros(len(followers.nodes)) if below is None else below
        return AppliedRule.of(self.level, self.occurrences, followers, below)

    def split(self, contexts: Ints, outcomes: Ints) -> tuple[Floats, Floats]:
        """Per event after a seen context: what it keeps, and the weight that it passes down."""
        wanted, rows = np.unique(contexts, return_inverse=True)
        followers = self.followers(wanted)
        applied = self.weigh(followers)
        listed = followers.context.astype(np.int64) << 32 | self.outcomes[followers.nodes]
        at = find_sorted(listed, rows << 32 | outcomes)
        return np.where(at == MISSING, 0, applied.own[at]), applied.weight[rows]


@dataclass(frozen=True, eq=False)
class Chain:
    """A link for the first fact, one for the first two, and so on.

    A fact is a number for each event. If the first is always 0, the lowest link has the unigrams.
    """

    links: tuple[ChainLink, ...]

    @classmethod
    def of(cls, facts: Iterable[Ints], outcomes: Ints, size: int, progress: Progress) -> Self:
        """Count some events, whose outcomes are of `size` kinds."""
        contexts, outcomes = np.zeros(len(outcomes), np.int32), outcomes.astype(np.int32)
        counted: list[tuple[Ints, ...]] = []
        for fact in facts:
            progress.check()
            keys = _refine(contexts, fact.astype(np.int32, copy=False))
            counted.append((keys, *_followers(contexts, outcomes)))
        links = []
        for order, (keys, first, followed, occurrences) in enumerate(counted, 1):
            table = CountTable(order, occurrences)
            if order < len(counted):
                used = _continuations(first, followed, *counted[order][:3])
                table = CountTable(order, used, continuation=True)
            rule = ModifiedKneserNey().rule(table, size)
            level = Level(table, rule, CONTINUATION if table.continuation else "")
            links.append(ChainLink(keys, first, followed, occurrences, level))
        return cls(tuple(links))

    def score(self, facts: Sequence[Ints], outcomes: Ints, uniform: float) -> Floats:
        """Per event, the probability of its outcome."""
        values = np.full(len(outcomes), uniform)
        for link, contexts in self._contexts(facts):
            seen = np.flatnonzero(contexts != MISSING)
            seen = seen[np.argsort(contexts[seen])]
            for start in range(0, len(seen), _BLOCK):
                block = seen[start : start + _BLOCK]
                own, passed = link.split(contexts[block], outcomes[block])
                values[block] = own + passed * values[block]
        return values

    def orders(self, facts: Sequence[Ints], floor: Floor) -> tuple[OrderForecast, ...]:
        """What each link expects of one event. Their contexts are blank, for the caller to name."""
        orders: list[OrderForecast] = []
        for link, context in self._contexts(facts):
            followers = link.followers(context[context != MISSING])
            seen = listed = link.outcomes[followers.nodes]
            lowest = floor.as_unigrams.probability
            below = orders[-1].probability[orders[-1].place(seen)] if orders else lowest[seen]
            applied = link.weigh(followers, below)
            own, probability = applied.own, applied.probability
            weight = float(applied.weight.prod())  # 1 after a context never seen
            if not orders:  # the lowest order lists every outcome
                listed = np.arange(len(lowest), dtype=np.int32)
                own = np.bincount(seen, own, len(lowest))
                probability = own + weight * lowest
            describe = partial(_describe, applied, listed, seen)
            blank = ("",) * len(orders)
            orders.append(OrderForecast(blank, listed, probability, own, weight, True, describe))
        return tuple(orders)

    def _contexts(self, facts: Sequence[Ints]) -> Iterator[tuple[ChainLink, Ints]]:
        contexts = np.zeros(len(facts[0]), np.int64)
        for link, fact in zip(self.links, facts, strict=True):
            contexts = find_sorted(link.keys, contexts << 32 | fact)
            yield link, contexts


def _refine(contexts: Ints, fact: Ints) -> Ints:
    """Number the events' contexts anew, with one more fact. Returns the new contexts' keys."""
    events = _bucketed(contexts, _bucketed(fact, np.arange(len(fact), dtype=np.int32)))
    return _renumber(contexts, fact, events)


def _followers(contexts: Ints, outcomes: Ints) -> tuple[Ints, Ints, Ints]:
    """Per context its first follower, and per follower its outcome and occurrences."""
    pairs = _paired(contexts, outcomes)
    pairs.sort()
    return _runs(pairs)


@kernel
def _paired(high: Ints, low: Ints) -> Ints:
    return high.astype(np.int64) << 32 | low


@kernel
def _bucketed(values: Ints, events: Ints) -> Ints:
    """The events by rising value, and otherwise in the order given."""
    cursors = np.zeros(values.max() + 2 if len(values) else 0, np.int32)
    for value in values:
        cursors[value + 1] += 1
    for value in range(1, len(cursors)):
        cursors[value] += cursors[value - 1]
    ordered, moved = values[events], np.empty_like(events)
    for at, value in enumerate(ordered):
        moved[cursors[value]] = events[at]
        cursors[value] += 1
    return moved


@kernel
def _renumber(contexts: Ints, fact: Ints, events: Ints) -> Ints:
    keys, size = np.empty(len(events), np.int64), 0
    for at, event in enumerate(events):
        keys[at] = np.int64(contexts[event]) << 32 | fact[event]
    for at, event in enumerate(events):
        size += at == 0 or keys[at] != keys[size - 1]
        keys[size - 1], contexts[event] = keys[at], size - 1
    return keys[:size].copy()


@kernel
def _runs(pairs: Ints) -> tuple[Ints, Ints, Ints]:
    size = 0
    for at in range(len(pairs)):
        size += at == 0 or pairs[at] != pairs[at - 1]
    first = np.zeros((pairs[-1] >> 32) + 2 if size else 1, np.int32)
    outcomes, occurrences, run = np.empty(size, np.int32), np.zeros(size, np.int32), -1
    for at, pair in enumerate(pairs):
        run += at == 0 or pair != pairs[at - 1]
        outcomes[run], first[(pair >> 32) + 1] = pair & LOW_BITS, run + 1
        occurrences[run] += 1
    return first, outcomes, occurrences


@kernel
def _continuations(
    first: Ints, outcomes: Ints, longer_keys: Ints, longer_first: Ints, longer_outcomes: Ints
) -> Ints:
    """Per follower, how many contexts with one more fact it was seen after."""
    counts, context = np.zeros(len(outcomes), np.int32), -1
    places = np.empty(outcomes.max() + 1 if len(outcomes) else 0, np.int32)
    for longer, key in enumerate(longer_keys):
        if key >> 32 != context:
            context = key >> 32
            for follower in range(first[context], first[context + 1]):
                places[outcomes[follower]] = follower
        for follower in range(longer_first[longer], longer_first[longer + 1]):
            counts[places[longer_outcomes[follower]]] += 1
    return counts


def _describe(applied: AppliedRule, listed: Ints, seen: Ints, step: Step, at: int | None) -> Step:
    place = MISSING if at is None else int(find_sorted(seen, listed[at : at + 1])[0])
    return applied.describe(step, None if place == MISSING else place)
