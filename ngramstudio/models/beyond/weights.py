"""Mixture weights that depend on the history, and their fitting by expectation-maximisation.

A component's weight is its share times one factor for each bucket that the history falls in,
divided by the sum of these products over the components that have something to say.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints
from ngramstudio.base.parallel import kernel
from ngramstudio.base.progress import Progress
from ngramstudio.counts import Counts
from ngramstudio.models.beyond.exchange import by_frequency
from ngramstudio.models.beyond.memory import Memory
from ngramstudio.models.beyond.text import Text

_NAMED_WORDS = 100  # the commonest words each have a bucket of their own
_BUCKETS = _NAMED_WORDS + 1
_LONGEST_CONTEXT = 3
_MEMORY = Memory(1000.0)
_BELIEF = 0.5, 3.0  # tokens' worth of belief in the starting shares, and in factors of 1
_ROUNDS = 200
_LEAST_GAIN = 1e-7, 1e-4  # nats per token in one round: for the shares, and then with buckets


class Buckets(NamedTuple):
    """Ways of sorting histories."""

    counts: Counts
    depth: int  # the longest context whose count matters
    named: Ints  # per word, its bucket

    @classmethod
    def of(cls, counts: Counts, order: int) -> Self:
        named = np.argsort(by_frequency(counts)).clip(max=_NAMED_WORDS)
        return cls(counts, min(max(order - 1, 1), _LONGEST_CONTEXT), named)

    @property
    def titles(self) -> list[str]:
        contexts = ["the last word", "the last 2 words", "the last 3 words"]
        return [
            *(f"the count of {context}" for context in contexts[: self.depth]),
            *(f"recent uses of {context}" for context in contexts[:2]),
            "the last word itself",
        ]

    def sort(self, text: Text) -> list[Ints]:
        """For each way, the bucket of each token's history. Counts are bucketed by doubling."""
        counts, last = self.counts, [text.before(1), text.before(2)]
        found = [nodes[text.at - 1] for nodes in counts.walk(text.ids, self.depth)]
        sizes = [
            np.where(nodes >= 0, counts.counts[n][nodes], 0) if counts.size(n) else 0 * nodes
            for n, nodes in enumerate(found, 1)
        ]
        sizes += [16 * _MEMORY.counts(text, last[:n], np.ones(len(text), np.bool_)) for n in (1, 2)]
        return [*(np.frexp(size)[1].clip(0) for size in sizes), self.named[last[0]]]


@dataclass(frozen=True, eq=False)
class MixtureWeights:
    shares: Floats  # per component
    factors: tuple[Floats, ...] = ()  # per way of sorting: [bucket, component]

    def of(self, components: Flags) -> "MixtureWeights":
        return MixtureWeights(
            self.shares[components], tuple(f[:, components] for f in self.factors)
        )

    def terms(self, buckets: list[Ints], token: int) -> Floats:
        """[share or way, component]: what is multiplied for one token."""
        found = (table[way[token]] for table, way in zip(self.factors, buckets, strict=True))
        return np.array([self.shares, *found])

    def at(self, values: Floats, buckets: list[Ints]) -> Floats:
        """[token, component], given their probabilities, in which NaN is silence."""
        weights = ~np.isnan(values) * self.shares
        for table, way in zip(self.factors, buckets, strict=True):
            weights *= table[way]
        total = weights.sum(axis=1, keepdims=True)
        return weights / np.where(total > 0, total, np.nan)

    def fitted(self, values: Floats, buckets: list[Ints], progress: Progress) -> "MixtureWeights":
        """The most probable weights, with these shares as the prior."""
        ways = [way.astype(np.int32) for way in (np.zeros(len(values)), *buckets)]
        ones = np.ones(len(self.shares))
        priors = [(self.shares, _BELIEF[0]), *[(ones, _BELIEF[1])] * len(buckets)]
        tables = [self.shares[None].copy(), *(np.tile(ones, (_BUCKETS, 1)) for _ in buckets)]
        products = np.ascontiguousarray(~np.isnan(values) * self.shares)
        values = np.ascontiguousarray(np.nan_to_num(values))
        for used, least_gain in zip((1, len(ways)), _LEAST_GAIN, strict=True):
            previous = -np.inf
            for _ in range(_ROUNDS):
                progress.report("Fitting the mixture's weights")
                for way, table, prior in zip(ways[:used], tables, priors, strict=False):
                    likelihood = _update(values, products, way, table, *prior)
                if likelihood - previous <= least_gain * len(values):
                    break
                previous = likelihood
        return MixtureWeights(tables[0][0] / tables[0].sum(), tuple(tables[1:]))


@kernel
def _update(
    values: Floats, products: Floats, buckets: Ints, table: Floats, prior: Floats, belief: float
) -> float:
    """One EM step for one table (Caron and Doucet 2012). Returns the log likelihood before it.

    Each factor is scaled by the tokens that its component explained, over those it was given.
    """
    explained, given, likelihood = np.zeros(table.shape), np.zeros(table.shape), 0.0
    components = table.shape[1]
    for token, bucket in enumerate(buckets):
        total = mixed = 0.0
        for k in range(components):
            total += products[token, k]
            mixed += products[token, k] * values[token, k]
        likelihood += np.log(mixed / total)
        total, mixed = 1 / total, 1 / mixed
        for k in range(components):
            explained[bucket, k] += products[token, k] * values[token, k] * mixed
            given[bucket, k] += products[token, k] * total
    for bucket in range(len(table)):
        for k in range(components):
            pull = belief * table[bucket, k] / prior[k]
            explained[bucket, k] = (explained[bucket, k] + belief) / (given[bucket, k] + pull)
            table[bucket, k] *= explained[bucket, k]
    for token, bucket in enumerate(buckets):
        for k in range(components):
            products[token, k] *= explained[bucket, k]
    return likelihood
