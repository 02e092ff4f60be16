"""Estimators that replace each count r by an expected count r*."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ngramstudio.base.formatting import number
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts import CountTable, TrainingData
from ngramstudio.counts.good_turing import simple_good_turing
from ngramstudio.counts.held_out import HeldOut, held_out_counts
from ngramstudio.models.applied_rule import Level
from ngramstudio.models.estimator import Help, Smoother
from ngramstudio.models.parameters import parameter
from ngramstudio.models.rules import Reestimate, Reserve, Rule
from ngramstudio.models.smoothed import SmoothedModel
from ngramstudio.models.tuning import TOO_LITTLE

_SAME_FOR_ALL = "Like all r* methods it treats every unseen word alike, with no back-off."


@dataclass(frozen=True)
class SimpleGoodTuring(Smoother):
    """Gale and Sampson 1995."""

    name, title, chained = "good-turing", "Good-Turing", False
    help = Help(
        "r* = (r + 1) N(r+1) / N(r), smoothed by a line;  P(w | h) = r*(h w) / Σ r*(h v)",
        "It estimates the total mass of unseen n-grams well, with no held-out text.",
        f"It needs enough data for a falling Nr curve. {_SAME_FOR_ALL}",
    )

    z: float = parameter(
        1.96, "z", "Standard deviations within which the line replaces Turing's r*.", high=10
    )

    def rule(self, table: CountTable, size: int) -> Rule:
        spectrum = table.spectrum
        if not spectrum.types:
            return Reserve()
        unseen = max(size**table.order - spectrum.types, 0)
        fit = simple_good_turing(spectrum, self.z, all_seen=not unseen)
        tokens, claimed = spectrum.tokens, float(spectrum.n_r @ fit.r_star)
        r_star = np.r_[tokens * fit.unseen_mass / max(float(unseen), 1), fit.r_star]
        scale = (1 - fit.unseen_mass) * tokens / claimed
        if unseen:
            seen = f"(1 − unseen mass) N / Σ Nr r* = (1 − {number(fit.unseen_mass)})×{tokens:,}"
        else:
            seen = f"nothing in V is unseen, so N / Σ Nr r* = {tokens:,}"
        why_scaled = f"{seen} / {number(claimed)} = {number(scale)}"
        # The tables have the usual z.
        symbol = "r*" if self.z == type(self).z else f"(z = {number(self.z)}) r*"
        r = np.r_[0, spectrum.r]
        return Reestimate(r, r_star, size, symbol, scale, why_scaled, notes=fit.notes)


@dataclass(frozen=True)
class HeldOutEstimation(Smoother):
    """Jelinek and Mercer 1985. Text is scored with the counts of the first half."""

    name, title, chained, closed_form = "held-out", "Held-out", False, False
    help = Help(
        "r* = T(r) / N(r): the mean count in half B of the n-grams seen r times in half A",
        "It measures what other methods estimate, so it is the yardstick for a discount.",
        f"Only half the text is counted, and large r are noisy. {_SAME_FOR_ALL}",
    )
    both_ways: ClassVar[bool] = False

    def fit(self, training: TrainingData, order: int, progress: Progress = SILENT) -> SmoothedModel:
        if not (halves := training.with_text().halves):
            return self.model(training.index(order, progress), order, TOO_LITTLE)
        first, second = halves
        counts = first.index(order, progress)
        size, levels = self.size(counts), []
        for n in progress.each("Comparing the halves", range(1, order + 1)):
            held = held_out_counts(counts, second.stream(), n, size**n)
            if self.both_ways:
                other = second.index(order, progress)
                held = held.pooled(held_out_counts(other, first.stream(), n, size**n))
            levels.append(Level(counts.table(n), _repaired(held, size, self.name)))
        return self.assemble(counts, levels, "Counts are those of the first half of the text.")

    def rule(self, table: CountTable, size: int) -> Rule:
        """With nothing held out, every r* needs its repair."""
        n_r = np.r_[float(size**table.order - table.spectrum.types), table.spectrum.n_r]
        nothing = HeldOut(np.r_[0, table.spectrum.r], n_r, 0 * n_r, 0 * n_r)
        return _repaired(nothing, size, self.name)


@dataclass(frozen=True)
class DeletedEstimation(HeldOutEstimation):
    name, title, both_ways = "deleted", "Deleted estimation", True
    help = HeldOutEstimation.help._replace(
        formula="r* = (T(r; A→B) + T(r; B→A)) / (N(r; A) + N(r; B))",
        works="Each half is held out in turn, so r* is steadier than in plain held-out estimation.",
    )


def _repaired(held: HeldOut, size: int, method: str) -> Rule:
    broken = ~(held.r_star > 0)
    r_star = np.where(broken, np.r_[1 / max(held.n_r[0], 1), held.r[1:]], held.r_star)
    where = ", ".join(map(str, held.r[broken][:5])) + " …" * int(broken.sum() > 5)
    note = f"r* was zero or undefined for r = {where}, so r is used (1/N0 for r = 0)."
    return Reestimate(held.r, r_star, size, f"{method} r*", notes=(note,) if broken.any() else ())
