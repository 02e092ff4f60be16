"""What holding out whole works teaches: the views' weights, the confidence, and the accuracy."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.analysis.authorship.material import KnownPassages
from ngramstudio.base.arrays import Floats, Ints

_LENGTHS = 1, 2, 4, 8, 20  # in passages
_WEIGHT_DOUBT = 0.3  # the prior deviation of the logarithm of a view's weight
_FLOOR = 0.1  # the share of true authors that may fall below it, or of strangers that may pass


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
    """The held-out excerpts of one length, with their scores as [excerpt, author]."""

    length: int  # in passages
    words: int
    excerpts: HeldOutExcerpts
    sharpness: float  # confidence = softmax(sharpness × score)
    floor: float  # a best score below this is more like a stranger's

    @classmethod
    def of(cls, scores: Floats, passages: KnownPassages, length: int) -> Self:
        excerpts = HeldOutExcerpts.of(scores, passages, length)
        return cls(length, length * passages.size, excerpts, _sharpness(excerpts), _floor(excerpts))

    @property
    def confusion(self) -> Ints:
        """[true author, author ranked first]."""
        scores, author, _ = self.excerpts
        size = scores.shape[1]
        return np.bincount(author * size + scores.argmax(1), minlength=size**2).reshape(size, size)

    @property
    def confidence(self) -> float:
        """What the first-ranked author is given on average, to set beside the accuracy."""
        return float(self.excerpts.shares @ softmax(self.sharpness * self.excerpts.values).max(1))


@dataclass(frozen=True, eq=False, repr=False)
class Validation:
    weights: Floats  # per view; they sum to 1
    trials: list[HeldOutTrial]  # shortest first

    @classmethod
    def of(cls, adjusted: Floats, passages: KnownPassages, prior: Floats) -> Self:
        """`adjusted` is [passage, view, author], each from models that lack the passage's work."""
        _, firsts, sizes = np.unique(passages.work, return_index=True, return_counts=True)
        owners = passages.author[firsts]
        usual = [np.median(sizes[owners == author]) for author in np.unique(owners)]
        reach = np.quantile(usual, 0.25, method="lower")  # a length must suit most authors' works
        lengths = [length for length in _LENGTHS if length <= reach]
        weights = _weights(HeldOutExcerpts.of(adjusted, passages, lengths[:2][-1]), prior)
        return cls(
            weights, [HeldOutTrial.of(weights @ adjusted, passages, length) for length in lengths]
        )

    def sharpness(self, words: int) -> float:
        """A text longer than any that was tried is trusted no more than the longest."""
        shortfall = min(words / self.trials[0].words, 1)
        return shortfall * self._at(words, [trial.sharpness for trial in self.trials])

    def floor(self, words: int) -> float:
        return self._at(words, [trial.floor for trial in self.trials])

    def nearest(self, words: int) -> HeldOutTrial:
        return min(self.trials, key=lambda trial: abs(np.log(trial.words / words)))

    def _at(self, words: int, values: list[float]) -> float:
        return float(np.interp(np.log(words), np.log([t.words for t in self.trials]), values))


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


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


def _floor(excerpts: HeldOutExcerpts) -> float:
    """An excerpt stands in for a stranger's when its true author is struck from the list."""
    scores, author, _ = excerpts
    others = scores[np.arange(scores.shape[1]) != author[:, None]].reshape(len(scores), -1)
    genuine, strangers = (each.max(1) - each.mean(1) for each in (scores, others))
    return float(min(np.quantile(genuine, _FLOOR), np.quantile(strangers, 1 - _FLOOR)))
