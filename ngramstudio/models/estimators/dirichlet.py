"""The hierarchical Dirichlet language model."""

from dataclasses import dataclass, replace

import numpy as np

from ngramstudio.base.arrays import Floats, run_sums
from ngramstudio.base.formatting import number
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts import Counts, CountTable, TrainingData
from ngramstudio.models.applied_rule import Level
from ngramstudio.models.estimator import Help, Recursive
from ngramstudio.models.parameters import PerOrder, at_order, parameter
from ngramstudio.models.rules import Prior, Reserve, Rule
from ngramstudio.models.smoothed import SmoothedModel
from ngramstudio.models.tuning import tune

_ROUNDS = 2000
_TOLERANCE = 1e-7  # the relative change in θ at which fitting stops
_APPROXIMATE = "This is the recursive form, an approximation: the exact one is for bigrams."


@dataclass(frozen=True)
class Dirichlet(Recursive):
    """MacKay and Peto 1995."""

    name, title, continuation, closed_form = "dirichlet", "Dirichlet (MacKay-Peto)", True, False
    help = Help(
        "P(w | h) = (c(h w) + θ P(w | h′)) / (c(h) + θ)",
        "It derives interpolation from a prior, and fits that prior with no held-out text.",
        "A Dirichlet prior has no power-law tail, so it loses to discounting on real words.",
    )

    theta: PerOrder | None = parameter(
        None,
        "Strength θ",
        "How many observations the order below is worth.",
        low=1e-9,
        high=1e9,
        slider=(0.01, 1e5),
        logarithmic=True,
        per_order=True,
        aliases=("alpha", "strength"),
    )

    def fit(self, training: TrainingData, order: int, progress: Progress = SILENT) -> SmoothedModel:
        counts = training.index(order, progress)
        if self.theta:
            return self.model(counts, order, _APPROXIMATE)
        if order == 2 and counts.size(2):
            return self._exact(counts, progress)
        start = [1000.0, 50.0, *[10.0] * order][:order]
        tuned, note = tune(self, "theta", start, training, order, progress)
        return tuned.model(counts, order, _APPROXIMATE, note)

    def rule(self, table: CountTable, size: int) -> Rule:
        assert self.theta
        theta = at_order(self.theta, table.order)
        return Reserve(theta, settings={"theta": theta})

    def _exact(self, counts: Counts, progress: Progress) -> SmoothedModel:
        prior, unigrams = fit_prior(counts, progress), counts.table(1, continuation=True)
        theta, spectrum = float(prior.sum()), unigrams.spectrum
        unseen = spectrum.types / (spectrum.tokens + spectrum.types) * (self.unigram != "mle")
        levels = [
            Level(unigrams, Prior((1 - unseen) * prior, unseen * theta)),
            Level(counts.table(2), replace(self, theta=(theta,)).rule(counts.table(2), 0)),
        ]
        return self.assemble(counts, levels, f"θ = {number(theta)} maximises the evidence.")


def fit_prior(counts: Counts, progress: Progress = SILENT) -> Floats:
    """Per word, the u that maximises the evidence, by a fixed-point iteration."""
    from scipy.special import digamma

    # Bigrams with the same last word and count are alike, and so are equally frequent contexts.
    values = counts.spectrum(2).r
    keys = counts.suffixes[2].astype(np.int64) << 32 | np.searchsorted(values, counts.counts[2])
    pairs, repeats = np.unique(keys, return_counts=True)
    seen, words = np.unique(pairs >> 32, return_inverse=True)
    count = values[pairs & 0xFFFFFFFF]
    totals, contexts = np.unique(run_sums(counts.counts[2], counts.firsts[1]), return_counts=True)
    u = np.bincount(words, repeats)
    u *= 10 / u.sum()
    for _ in range(_ROUNDS):
        progress.report("Fitting the prior")
        theta = u.sum()
        pull = np.bincount(words, repeats * (digamma(count + u[words]) - digamma(u)[words]))
        u *= pull / (contexts * (digamma(totals + theta) - digamma(theta))).sum()
        if abs(u.sum() - theta) < _TOLERANCE * theta or not 1e-6 < u.sum() < 1e6:
            break
    prior = np.zeros(len(counts.vocabulary))
    prior[seen] = u
    return prior
