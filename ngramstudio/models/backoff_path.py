"""The forecast of a back-off model: what each ending of one context gives."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints, distinct, find_sorted
from ngramstudio.base.formatting import exactly, number
from ngramstudio.base.lazy import lazy
from ngramstudio.corpus import Vocabulary
from ngramstudio.corpus.vocabulary import MARKERS, UNK
from ngramstudio.counts import Counts
from ngramstudio.models.explanation import Explanation, Step
from ngramstudio.models.forecast import Forecast
from ngramstudio.models.sparse import Sparse, Unigrams


@dataclass(frozen=True, eq=False)
class Floor:
    """What lies below the lowest order of all of one model's forecasts."""

    vocabulary: Vocabulary
    predictable: Flags
    uniform: float
    counts: Counts | None

    @lazy
    def as_unigrams(self) -> Unigrams:
        return Unigrams(self.predictable * self.uniform)


@dataclass(frozen=True, eq=False)
class OrderForecast:
    """The words seen after one context. All others get `weight` × their probability below."""

    context: tuple[str, ...]
    words: Ints  # rising
    probability: Floats
    own: Floats
    weight: float
    interpolates: bool  # if not, a word with mass of its own takes nothing from below
    describe: Callable[[Step, int | None], Step]  # adds counts and formulas for follower number i

    @property
    def order(self) -> int:
        return len(self.context) + 1

    @lazy
    def as_unigrams(self) -> Unigrams:
        return Unigrams(self.probability)

    def place(self, words: Ints) -> Ints:
        """Each word's number among the followers, or MISSING."""
        return find_sorted(self.words, words.astype(np.int32))

    def split(self, words: Ints) -> tuple[Floats, Floats]:
        """Per word: what it keeps, and the weight that it passes down."""
        at = self.place(words)
        own = np.zeros(len(words))
        own[at >= 0] = self.own[at[at >= 0]]
        return own, np.where((own == 0) | self.interpolates, self.weight, 0.0)


@dataclass(frozen=True, eq=False, repr=False)
class BackoffPath(Forecast):
    floor: Floor
    orders: tuple[OrderForecast, ...]  # from the shortest context up

    @lazy
    def sparse(self) -> Sparse:
        # A word has the value of the highest order that lists it, times the weights above that.
        above = np.r_[np.cumprod([level.weight for level in reversed(self.orders)])[::-1], 1.0]
        start = int(self.orders[0].order == 1)
        lowest = self.orders[0] if start else self.floor
        words = distinct(
            np.concatenate([np.empty(0, np.int32), *(r.words for r in self.orders[start:])])
        )
        values = np.empty(len(words))
        for level, weight in zip(self.orders[start:], above[start + 1 :], strict=True):
            at = (
                slice(None)
                if len(level.words) == len(words)
                else np.searchsorted(words, level.words)
            )
            values[at] = level.probability * weight
        return Sparse(lowest.as_unigrams, float(above[start]), words, values)

    def shares(self, words: Ints) -> dict[int | str, Floats]:
        shares: dict[int | str, Floats] = {}
        reaching = np.ones(len(words))
        for level in reversed(self.orders):
            own, passed = level.split(words)
            shares[level.order], reaching = reaching * own, reaching * passed
        shares[0] = reaching * self.floor.uniform * self.floor.predictable[words]
        return shares

    def explain(self, word: str) -> Explanation:
        floor = self.floor
        unknown = word not in floor.vocabulary
        id_ = floor.vocabulary.id(word, UNK)
        bare = Explanation(
            word=word,
            context=self.context,
            probability=np.nan,
            unknown=unknown,
            counts=floor.counts,
        )
        if not floor.predictable[id_]:
            cause = "is outside this closed vocabulary" if id_ == UNK else "is never predicted"
            return replace(bare, notes=(f"“{word}” {cause}, so it has no probability.",))
        words = np.array([id_])
        shares, below, steps = self.shares(words), floor.uniform, []
        for level in self.orders:
            own, passed = (float(values[0]) for values in level.split(words))
            at = int(level.place(words)[0])
            step = Step(
                order=level.order,
                context=level.context,
                probability=level.weight * below if at < 0 else float(level.probability[at]),
                own=own,
                passed=passed,
                contribution=float(shares[level.order][0]),
            )
            step = level.describe(step, None if at < 0 else at)
            steps.append(replace(step, arithmetic=(*step.arithmetic, _sum_line(step, below))))
            below = step.probability
        steps.reverse()
        if floor.uniform and steps[-1].passed:
            steps.append(_uniform_step(floor.uniform, float(shares[0][0])))
        note = f"“{word}” is not in the vocabulary, so it is scored as {MARKERS[UNK]}."
        notes = (note,) if unknown else ()
        return replace(bare, probability=below, steps=tuple(steps), notes=notes)


def _sum_line(step: Step, below: float) -> tuple[str, str]:
    terms = [number(step.own)] * bool(step.own)
    terms += [f"{number(step.passed)} × {number(below)}"] * bool(step.passed and below)
    result = exactly(step.probability)
    return "Gives", f"{' + '.join(terms)} = {result}" if step.passed and below else result


def _uniform_step(uniform: float, contribution: float) -> Step:
    return Step(
        order=0,
        probability=uniform,
        own=uniform,
        contribution=contribution,
        status="every word alike",
        arithmetic=(("Gives", f"1 / {round(1 / uniform):,} = {number(uniform)}"),),
    )
