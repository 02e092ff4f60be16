"""Modified Kneser-Ney along any list of facts about an event. Back-off drops the last one first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Floats, Ints, find_sorted, offsets, ranges, tally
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


@dataclass(frozen=True, eq=False)
class Chain:
    """A link for the first fact, one for the first two, and so on.

    A fact is a number for each event. If the first is always 0, the lowest link has the unigrams.
    """

    links: tuple[ChainLink, ...]

    @classmethod
    def of(cls, facts: Iterable[Ints], outcomes: Ints, size: int, progress: Progress) -> Self:
        """Count some events, whose outcomes are of `size` kinds."""
        contexts, places = np.zeros(len(outcomes), np.int64), np.empty(0, np.int64)
        counted: list[tuple[Ints, Ints, Ints]] = []
        used: list[Ints] = []
        for fact in facts:
            progress.check()
            shorter = places
            keys, contexts = np.unique(contexts << 32 | fact, return_inverse=True)
            pairs, places, occurrences = np.unique(
                contexts << 32 | outcomes, return_inverse=True, return_counts=True
            )
            if counted:
                suffixes = np.empty(len(pairs), np.int32)
                suffixes[places] = shorter
                used[-1] = tally(suffixes, len(used[-1])).astype(np.int32)
            counted.append((keys, pairs, occurrences.astype(np.int32)))
            used.append(counted[-1][-1])
        links = []
        for order, (keys, pairs, occurrences) in enumerate(counted, 1):
            table = CountTable(order, used[order - 1], continuation=order < len(counted))
            rule = ModifiedKneserNey().rule(table, size)
            level = Level(table, rule, CONTINUATION if table.continuation else "")
            first = offsets(tally(pairs >> 32, len(keys))).astype(np.int32)
            followed = (pairs & LOW_BITS).astype(np.int32)
            links.append(ChainLink(keys, first, followed, occurrences, level))
        return cls(tuple(links))

    def score(self, facts: Sequence[Ints], outcomes: Ints, uniform: float) -> Floats:
        """Per event, the probability of its outcome."""
        values = np.full(len(outcomes), uniform)
        for link, contexts in self._contexts(facts):
            seen = np.flatnonzero(contexts != MISSING)
            wanted, rows = np.unique(contexts[seen], return_inverse=True)
            followers = link.followers(wanted)
            applied = link.weigh(followers)
            listed = followers.context.astype(np.int64) << 32 | link.outcomes[followers.nodes]
            at = find_sorted(listed, rows << 32 | outcomes[seen])
            values[seen] = np.append(applied.own, 0)[at] + applied.weight[rows] * values[seen]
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


def _describe(applied: AppliedRule, listed: Ints, seen: Ints, step: Step, at: int | None) -> Step:
    place = MISSING if at is None else int(find_sorted(seen, listed[at : at + 1])[0])
    return applied.describe(step, None if place == MISSING else place)
