"""A rule applied to some followers, with the arithmetic that an explanation shows."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.formatting import number
from ngramstudio.base.lazy import lazy
from ngramstudio.base.parallel import kernel
from ngramstudio.counts import CountTable
from ngramstudio.models.explanation import Step
from ngramstudio.models.rules import Followers, Formulas, Rule

_NOTHING_LEFT = 1e-12  # rounding error in a sum of probabilities
_AFTER_UNSEEN = {0.0: "the estimate is undefined, and scored as 0", 1.0: "all is passed down"}


class Level(NamedTuple):
    table: CountTable
    rule: Rule
    counted: str = ""  # what the table counts, if not occurrences


@dataclass(frozen=True, eq=False)
class AppliedRule:
    level: Level
    occurrences: Ints  # per node of this order
    followers: Followers
    below: Floats  # per follower: its probability after the shorter context
    own: Floats
    probability: Floats
    weight: Floats  # per context

    @classmethod
    def of(cls, level: Level, occurrences: Ints, followers: Followers, below: Floats) -> Self:
        rule = level.rule
        own, weight = rule.weigh(followers)
        probability = np.empty(len(own))
        fixed = -1.0 if rule.fixed_weight is None else rule.fixed_weight
        manner = rule.backs_off, fixed, rule.unseen_weight
        _mix(followers.bounds, own, weight, below, *manner, probability)
        return cls(level, occurrences, followers, below, own, probability, weight)

    def describe(self, step: Step, at: int | None) -> Step:
        """For one context: add the counts and formulas of its follower number `at`."""
        (_, rule, counted), followers = self.level, self.followers
        count = 0 if at is None else int(self.occurrences[followers.nodes[at]])
        total, seen = self._totals
        step = replace(step, count=count, context_count=total, followers=seen)
        if not seen:
            scaled = f"the order below is scaled by {number(step.passed)}"
            outcome = _AFTER_UNSEEN.get(step.passed, scaled)
            return replace(step, status=f"context never seen, so {outcome}")
        if counted:
            used, of = 0 if at is None else int(followers.count[at]), int(followers.total[0])
            step = replace(step, adjusted_count=used, adjusted_total=of, adjusted_name=counted)
        status = "" if count else "never seen after this context" if step.context else "never seen"
        keeps, passes = "0", f"{self._passing} = {number(step.passed)}"
        if count and at is not None:
            keeps = f"{self._formulas.kept(at)} / {self._formulas.total} = {number(step.own)}"
        if rule.backs_off and step.own:
            passes = "nothing: back-off stops at the first order that has the word"
        elif not step.passed and step.context and rule.unseen_weight:
            passes = "nothing: no count was discounted here, or no other word is possible"
        arithmetic = [("Keeps", keeps), ("Passes", passes)]
        if count and self._formulas.scaling:
            arithmetic.insert(0, ("Scales", self._formulas.scaling))
        if whole := self._formulas.whole:
            arithmetic.insert(0, ("Formula", f"{whole(count)} = {number(step.probability)}"))
        return replace(step, status=status, arithmetic=tuple(arithmetic), notes=rule.notes)

    @lazy
    def _totals(self) -> tuple[int, int]:
        counts = self.occurrences[self.followers.nodes]
        return int(counts.sum()), int(np.count_nonzero(counts))

    @lazy
    def _formulas(self) -> Formulas:
        return self.level.rule.spell(self.followers)

    @lazy
    def _passing(self) -> str:
        rule, held = self.level.rule, f"{self._formulas.reserve} / {self._formulas.total}"
        if rule.fixed_weight is not None:
            return "a fixed factor"
        if rule.backs_off:
            return f"({held}) / (1 − {number(self.below[self.own > 0].sum())})"
        return held


@kernel
def _mix(
    bounds: Ints,
    own: Floats,
    weight: Floats,
    below: Floats,
    backs_off: bool,
    fixed: float,
    unseen: float,
    probability: Floats,
) -> None:
    """Turn kept pseudo-counts (`own`) and reserves (`weight`) into probabilities, in place."""
    for context in range(len(weight)):
        start, stop = np.uint32(bounds[context]), np.uint32(bounds[context + 1])
        kept, left, reserve = 0.0, 1.0, weight[context]
        for at in range(start, stop):
            kept += own[at]
            left -= below[at] if backs_off and own[at] > 0 else 0.0
        if left < _NOTHING_LEFT:  # no word remains to receive the reserve
            reserve, left = 0.0, 1.0
        scale = 1 / (kept + reserve) if kept + reserve > 0 else 0.0
        passed = fixed if fixed >= 0 else reserve * scale / left if kept > 0 else unseen
        weight[context] = passed
        for at in range(start, stop):
            own[at] *= scale
            probability[at] = own[at] + (0.0 if backs_off and own[at] > 0 else passed * below[at])
