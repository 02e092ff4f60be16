"""The arithmetic of smoothing, for all followers of many contexts at once.

A rule says what pseudo-count each follower keeps, and what each context holds in reserve for the
order below. Dividing by their sum gives probabilities, so every rule is normalised by design.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Floats, Ints, run_numbers, run_sums
from ngramstudio.base.formatting import number
from ngramstudio.base.lazy import lazy

BUCKETS = 8


@dataclass(frozen=True, eq=False)
class Followers:
    """The n-grams that extend some contexts, context by context."""

    nodes: Ints
    count: Ints  # per follower
    bounds: Ints  # the followers of context i are bounds[i]:bounds[i + 1]

    def sum(self, values: Floats | Ints) -> Floats:
        return run_sums(values, self.bounds)

    @lazy
    def total(self) -> Floats:
        return self.sum(self.count)

    @lazy
    def types(self) -> Floats:
        return self.sum(np.minimum(self.count, 1))

    @lazy
    def context(self) -> Ints:
        """Per follower, the number of its context."""
        return run_numbers(self.bounds)


class PseudoCounts(NamedTuple):
    kept: Floats  # per follower
    reserve: Floats  # per context


class Formulas(NamedTuple):
    """One context's weights as formulas, and the total that divides them."""

    kept: Callable[[int], str]  # given a follower's number
    reserve: str
    total: str
    whole: Callable[[int], str] | None = None  # given a count: the formula as books print it
    scaling: str = ""  # where a factor in `kept` comes from


@dataclass(frozen=True, eq=False, kw_only=True)
class Rule(ABC):
    backs_off: bool = False  # the reserve goes only to words that keep nothing
    fixed_weight: float | None = None  # scales the order below, whatever the reserve
    unseen_weight: float = 1.0  # scales the order below after a context never seen
    notes: tuple[str, ...] = ()  # fallbacks that were needed
    settings: dict[str, float] = field(default_factory=dict)  # parameter values in force

    @property
    def discounts(self) -> tuple[float, ...]:
        """What a count of 1, 2 … gives up, if the rule subtracts fixed amounts."""
        return ()

    @property
    def least_count(self) -> int:
        """The count below which an n-gram gets nothing of its own."""
        return 1

    @abstractmethod
    def weigh(self, followers: Followers) -> PseudoCounts: ...

    @abstractmethod
    def spell(self, followers: Followers) -> Formulas:
        """For the followers of one context."""


@dataclass(frozen=True, eq=False)
class Reserve(Rule):
    """Counts are kept whole, and each context adds `fixed` + `per_type` × its distinct words."""

    fixed: float = 0.0
    per_type: float = 0.0

    def weigh(self, followers: Followers) -> PseudoCounts:
        types = followers.types if self.per_type else np.zeros(len(followers.bounds) - 1)
        return PseudoCounts(followers.count.astype(float), self.fixed + self.per_type * types)

    def spell(self, followers: Followers) -> Formulas:
        reserve = number(self.weigh(followers).reserve[0])
        total = number(followers.total[0])
        total = total if reserve == "0" else f"({total} + {reserve})"
        return Formulas(lambda at: number(followers.count[at]), reserve, total)


@dataclass(frozen=True, eq=False)
class Additive(Rule):
    """`added` to each of the vocabulary's `size` counts."""

    added: float
    size: int

    def weigh(self, followers: Followers) -> PseudoCounts:
        return Reserve(self.added * self.size).weigh(followers)

    def spell(self, followers: Followers) -> Formulas:
        reserve = f"{number(self.added)}×" * (self.added != 1) + f"{self.size:,}"
        total = f"({number(followers.total[0])} + {reserve})"
        return Formulas(
            lambda at: number(followers.count[at]),
            reserve,
            total,
            lambda count: f"({count:,} + {number(self.added)}) / {total}",
        )


@dataclass(frozen=True, eq=False)
class Discount(Rule):
    """A count r gives up `amounts[r]`; the last amount serves all larger counts."""

    amounts: tuple[float, ...]  # from r = 0
    least_reserve: float = 0.0  # held by a context whose followers give up nothing
    large_share: float = 0.0  # counts past the table give up this share of themselves as well
    cutoff: int = 1  # smaller counts give up everything

    @property
    def discounts(self) -> tuple[float, ...]:
        return self.amounts[1:]

    @property
    def least_count(self) -> int:
        return self.cutoff

    def weigh(self, followers: Followers) -> PseudoCounts:
        freed = self._freed(followers.count)
        reserve = followers.sum(freed)
        if self.least_reserve:
            reserve[reserve == 0] = self.least_reserve
        return PseudoCounts(np.subtract(followers.count, freed, out=freed), reserve)

    def spell(self, followers: Followers) -> Formulas:
        freed, counts = self._freed(followers.count), followers.count
        amounts, times = np.unique(freed[freed > 0], return_counts=True)
        terms = [f"{number(amount)}×{n:,}" for amount, n in zip(amounts, times, strict=True)]
        reserve = f"({' + '.join(terms)})" if 1 < len(terms) <= 3 else number(freed.sum())
        total = number(followers.total[0])
        if len(terms) == 1:
            reserve = terms[0]
        elif not terms and self.least_reserve:
            reserve = number(self.least_reserve)
            total = f"({total} + {reserve})"

        def kept(at: int) -> str:
            return f"({counts[at]:,} − {number(freed[at])})" if freed[at] else f"{counts[at]:,}"

        return Formulas(kept, reserve, total)

    def _freed(self, counts: Ints) -> Floats:
        freed = np.take(self.amounts, counts, mode="clip")
        if self.large_share:
            freed += np.where(counts >= len(self.amounts) - 1, self.large_share * counts, 0)
        return np.where(counts < self.cutoff, counts, freed) if self.cutoff > 1 else freed


@dataclass(frozen=True, eq=False)
class Share(Rule):
    """Every count keeps the same share, which may depend on the context's bucket."""

    shares: tuple[float, ...]  # one, or one for each bucket

    def weigh(self, followers: Followers) -> PseudoCounts:
        share = self._share(followers)
        return PseudoCounts(
            followers.count * share[followers.context], (1 - share) * followers.total
        )

    def spell(self, followers: Followers) -> Formulas:
        share, total = number(self._share(followers)[0]), number(followers.total[0])
        return Formulas(
            lambda at: f"{share}×{followers.count[at]:,}", f"(1 − {share})×{total}", total
        )

    def _share(self, followers: Followers) -> Floats:
        return np.take(self.shares, bucket(followers.total), mode="clip")


@dataclass(frozen=True, eq=False)
class Reestimate(Rule):
    """A count r becomes r* × `scale`, and each of the unseen words gets r*(0)."""

    r: Ints  # rising from 0
    r_star: Floats
    vocabulary_size: int
    symbol: str = "r*"  # each way of estimating r* has a name of its own
    scale: float = 1.0
    why_scaled: str = ""
    backs_off: bool = field(default=True, kw_only=True)

    def weigh(self, followers: Followers) -> PseudoCounts:
        kept = np.interp(followers.count, self.r, self.r_star * self.scale) * (followers.count > 0)
        return PseudoCounts(kept, (self.vocabulary_size - followers.types) * self.r_star[0])

    def spell(self, followers: Followers) -> Formulas:
        kept, reserve = self.weigh(followers)
        unseen = f"{number(self.vocabulary_size - followers.types[0])}×{number(self.r_star[0])}"
        total = number(kept.sum() + reserve[0])
        factor = f"×{number(self.scale)}" if self.why_scaled else ""

        def r_star(at: int) -> str:
            value = number(kept[at] / self.scale)
            return f"[{self.symbol}({followers.count[at]:,}) = {value}]{factor}"

        return Formulas(r_star, unseen, total, scaling=self.why_scaled)


@dataclass(frozen=True, eq=False)
class Seating(Rule):
    """Pitman-Yor: each of a word's tables gives up `discount`, and `strength` is added."""

    tables: Ints  # per node
    discount: float
    strength: float

    def weigh(self, followers: Followers) -> PseudoCounts:
        freed = self.discount * self.tables[followers.nodes]
        return PseudoCounts(followers.count - freed, self.strength + followers.sum(freed))

    def spell(self, followers: Followers) -> Formulas:
        tables = self.tables[followers.nodes]
        d, theta = number(self.discount), number(self.strength)
        total = f"({number(followers.total[0])} + {theta})"
        return Formulas(
            lambda at: f"({followers.count[at]:,} − {d}×{tables[at]:,})",
            f"({theta} + {d}×{tables.sum():,})",
            total,
        )


@dataclass(frozen=True, eq=False)
class Prior(Rule):
    """Unigram weights that were fitted, and not counted."""

    weights: Floats  # per word
    reserve: float

    def weigh(self, followers: Followers) -> PseudoCounts:
        return PseudoCounts(self.weights[followers.nodes], np.array([self.reserve]))

    def spell(self, followers: Followers) -> Formulas:
        total = number(self.weights.sum() + self.reserve)
        return Formulas(
            lambda at: f"[fitted prior {number(self.weights[at])}]", number(self.reserve), total
        )


def bucket(context_counts: Floats) -> Ints:
    """0 for a context seen once, 1 for 2–3 times, 2 for 4–7 times, and so on."""
    return np.clip(np.frexp(context_counts)[1] - 1, 0, BUCKETS - 1)
