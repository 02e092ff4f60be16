"""What holding out whole works teaches: the views' weights, the confidence, and the accuracy."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.analysis.authorship.confidence import SURE_ENOUGH, ScoreMeaning, softmax
from ngramstudio.analysis.authorship.material import Material
from ngramstudio.analysis.authorship.passages import MOST_FOLDS, KnownPassages
from ngramstudio.base.arrays import Floats, Ints

_LENGTHS = 1, 2, 4, 8, 20  # in passages
_WEIGHT_DOUBT = 0.2  # the prior deviation of the logarithm of a view's weight
_LITTLE = 0.4  # a true author's lead falls with this power of the text, if rivals have more
_RESEMBLANCE, _RESEMBLANCE_IN_COHORT = 0.4, 0.1  # in a cohort, held-out works show much of it


class HeldOutExcerpts(NamedTuple):
    """Runs of consecutive passages from one work."""

    values: Floats  # their means
    author: Ints
    work: Ints

    @classmethod
    def of(cls, values: Floats, passages: KnownPassages, length: int) -> "HeldOutExcerpts":
        work = passages.work
        starts = np.arange(max(len(work) - length + 1, 0))
        place = starts - np.searchsorted(work, work[starts])
        starts = starts[
            (work[starts] == work[starts + length - 1]) & (place % -(-length // 2) == 0)
        ]
        means = sum(values[starts + step] for step in range(length)) / length
        return cls(np.asarray(means), passages.author[starts], work[starts])

    @property
    def shares(self) -> Floats:
        """Weights that sum to 1, and make each author count the same."""
        counts = np.bincount(self.author)
        return 1 / (counts[self.author] * np.count_nonzero(counts))

    @property
    def works(self) -> int:
        return len(np.unique(self.work))

    @property
    def accuracy(self) -> float:
        """With scores as values: the mean over authors of the share that is ranked right."""
        return float(self.shares @ (self.values.argmax(1) == self.author))


@dataclass(frozen=True, eq=False, repr=False)
class HeldOutTrial:
    """The held-out excerpts of one length, with their scores as [excerpt, writer]."""

    length: int  # in passages
    words: int
    excerpts: HeldOutExcerpts
    calibration: ScoreMeaning

    @property
    def listed(self) -> HeldOutExcerpts:
        """With the candidates' scores alone."""
        return self.excerpts._replace(values=self.excerpts.values[:, : self.calibration.candidates])

    @property
    def confusion(self) -> Ints:
        """[true author, author ranked first]."""
        scores, author, _ = self.listed
        size = scores.shape[1]
        return np.bincount(author * size + scores.argmax(1), minlength=size**2).reshape(size, size)

    @property
    def confidence(self) -> float:
        """What the first author is given on average if the writer is listed, as these are."""
        chances = softmax(self.calibration.sharpness * self.listed.values)
        return float(self.excerpts.shares @ chances.max(1))

    @property
    def errors(self) -> tuple[float, float]:
        """The shares of the excerpts for which the wrong author is named, and nobody is."""
        chances = self.calibration.chances(self.excerpts.values)[:, :-1]
        named = chances.max(1) >= SURE_ENOUGH
        wrong = named & (chances.argmax(1) != self.excerpts.author)
        return float(self.excerpts.shares @ wrong), float(self.excerpts.shares @ ~named)


@dataclass(frozen=True, eq=False, repr=False)
class Validation:
    whole_works: bool  # if not, only halves of works were held out, and no confidence is given
    weights: Floats  # per view; they sum to 1
    allowances: Floats  # per writer, for having little text
    unevenness: float  # the deviation of the true author's score between passages of one work
    growth: float  # of a true author's lead, when the held-out works are known too
    trials: list[HeldOutTrial]  # shortest first

    @classmethod
    def of(cls, adjusted: Floats, material: Material, prior: Floats) -> Self:
        """`adjusted` is the sample as [passage, view, writer], by models that lack the passage."""
        adjusted = adjusted[material.tested]
        passages = material.passages.sample.where(material.tested)
        _, firsts, sizes = np.unique(passages.work, return_index=True, return_counts=True)
        owners = passages.author[firsts]
        usual = [np.median(sizes[owners == author]) for author in np.unique(owners)]
        reach = np.quantile(usual, 0.25, method="lower")  # a length must suit most authors' works
        lengths = [length for length in _LENGTHS if length <= reach]
        weights, growth = prior, _growth(material, owners)
        if material.whole_works:
            weights = _weights(HeldOutExcerpts.of(adjusted, passages, lengths[:2][-1]), prior)
        scores = weights @ adjusted
        own = scores[np.arange(len(scores)), passages.author]
        lead = max(growth * float(HeldOutExcerpts.of(own, passages, 1).shares @ own), 0)
        words, ours = material.author_words, len(material.authors)
        allowances = (1 - np.minimum(words / np.median(words[:ours]), 1) ** _LITTLE) * lead / 2
        trials = []
        for length in lengths:
            excerpts = HeldOutExcerpts.of(scores + allowances, passages, length)
            calibration = _calibration(excerpts, lead, material)
            trials.append(HeldOutTrial(length, length * passages.size, excerpts, calibration))
        unevenness = _deviation_within(own, firsts, sizes)
        return cls(material.whole_works, weights, allowances, unevenness, max(growth, 1), trials)

    def at(self, words: float) -> ScoreMeaning:
        """A text longer than any that was tried is trusted no more than the longest."""
        tried = [trial.calibration for trial in self.trials]
        lengths = np.log([trial.words for trial in self.trials])
        shortfall = min(words / self.trials[0].words, 1)
        sharpness, noise, rival = (
            float(np.interp(np.log(words), lengths, [getattr(each, name) for each in tried]))
            for name in ("sharpness", "noise", "rival")
        )
        noise /= np.sqrt(shortfall)
        return replace(
            tried[0], sharpness=self.growth * shortfall * sharpness, noise=noise, rival=rival
        )

    def nearest(self, words: int) -> HeldOutTrial:
        return min(self.trials, key=lambda trial: abs(np.log(trial.words / words)))


def _deviation_within(values: Floats, firsts: Ints, sizes: Ints) -> float:
    """From the mean of each run; among all the values, if no run has two."""
    if sizes.max() == 1:
        return max(float(values.std()), 1e-9)
    within = values - np.repeat(np.add.reduceat(values, firsts) / sizes, sizes)
    return max(float(np.sqrt(within @ within / (len(values) - len(sizes)))), 1e-9)


def _growth(material: Material, owners: Ints) -> float:
    """A true author's lead on a new work, over that on held-out text, as measured on known works.

    Whole models have more text, which counts for less the more there is. Half of a work is more
    like its other half than a new work is. In a cohort, each fold's scale takes up part of both.
    """
    if not material.whole_works:
        return 0.6 if material.has_cohort else 0.8
    folds = np.median(material.author_works[owners].clip(max=MOST_FOLDS))
    words = np.median(material.author_words[owners])
    power = 0.3 if material.has_cohort else min(0.43 * (10_000 / words) ** (1 / 3), 0.6)
    return float((1 - 1 / folds) ** -power)


def _calibration(excerpts: HeldOutExcerpts, lead: float, material: Material) -> ScoreMeaning:
    scores, author, _ = excerpts
    writers, candidates = material.writers, len(material.authors)
    shown = material.has_cohort and material.whole_works
    resemblance = _RESEMBLANCE_IN_COHORT if shown else _RESEMBLANCE
    others = scores[np.arange(writers) != author[:, None]].reshape(len(scores), -1)
    rival = float(excerpts.shares @ others[:, : candidates - 1].max(1))
    return ScoreMeaning(
        _sharpness(excerpts), lead, float(others.std()), rival, resemblance, writers, candidates
    )


def _loss(scores: Floats, excerpts: HeldOutExcerpts) -> tuple[float, Floats]:
    """The log loss and its gradient. Few works cannot earn certainty, so the truth is softened."""
    doubt, authors = 0.5 / (excerpts.works + 1), scores.shape[1]
    target = np.eye(authors)[excerpts.author] * (1 - doubt) + doubt / authors
    scores = scores - scores.max(1, keepdims=True)
    logs = scores - np.log(np.exp(scores).sum(1, keepdims=True))
    shares = excerpts.shares
    return -float(shares @ (target * logs).sum(1)), (np.exp(logs) - target) * shares[:, None]


def _weights(excerpts: HeldOutExcerpts, prior: Floats) -> Floats:
    """Passages of one work fail together, so each work is one observation against the prior."""
    from scipy.optimize import minimize

    def objective(changes: Floats) -> tuple[float, Floats]:
        weights = prior * np.exp(changes)
        loss, slope = _loss(weights @ excerpts.values, excerpts)
        pull = (changes - changes.mean()) / (_WEIGHT_DOUBT**2 * excerpts.works)
        gradient = weights * np.einsum("eva,ea->v", excerpts.values, slope)
        return loss + pull @ changes / 2, gradient + pull

    found = minimize(objective, np.zeros(len(prior)), jac=True, bounds=[(-9, 9)] * len(prior))
    weights = prior * np.exp(found.x)
    return weights / weights.sum()


def _sharpness(excerpts: HeldOutExcerpts) -> float:
    from scipy.optimize import minimize_scalar

    def loss(log: float) -> float:
        return _loss(np.exp(log) * excerpts.values, excerpts)[0]

    return float(np.exp(minimize_scalar(loss, bounds=(-6, 6), options={"xatol": 1e-3}).x))
