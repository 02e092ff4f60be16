"""The verdicts of one kind of classifier, and how good they are."""

import math
from dataclasses import dataclass

import numpy as np

from ngramstudio.analysis.evaluation.measurement import perplexity
from ngramstudio.base.arrays import Flags, Floats, Ints
from ngramstudio.base.lazy import lazy
from ngramstudio.models.spec import ModelSpec

NO_CLASS = -1
_Z = 1.959964  # 95% of a normal distribution


@dataclass(frozen=True, eq=False, repr=False)
class Outcome:
    """The arrays run over the tested documents."""

    specs: tuple[ModelSpec, ...]  # per fold
    truth: Ints  # NO_CLASS for a document of no known group
    log: Floats  # [document, class]: ln P(class) + ln P(document | class)
    own_log: Floats  # ln P(document | its true class); NaN if there is no such probability
    tokens: Floats
    chosen: bool = False  # each fold took the model that did best within its training text

    @property
    def name(self) -> str:
        return "Chosen on training text" if self.chosen else self.specs[0].description

    @property
    def perplexity(self) -> float:
        """Of the documents under the models of their own classes."""
        known = ~np.isnan(self.own_log)
        nats = _share(-self.own_log[known].sum(), self.tokens[known].sum(), math.nan)
        return perplexity(float(nats) / math.log(2))

    @lazy
    def predicted(self) -> Ints:
        """NO_CLASS where every class gives probability zero."""
        return np.where(np.isfinite(self.log.max(axis=1)), self.log.argmax(axis=1), NO_CLASS)

    @property
    def unlabelled(self) -> Ints:
        return np.flatnonzero(self.truth == NO_CLASS)

    @lazy
    def margins(self) -> Floats:
        """Bits by which the best class leads the second."""
        second, best = np.partition(self.log, -2, axis=1)[:, -2:].T
        with np.errstate(invalid="ignore"):
            return (best - second) / math.log(2)

    @property
    def doubtful(self) -> Ints:
        """The documents not known to be classified rightly, the most confident first."""
        return self._by_margin((self.predicted != self.truth) | (self.truth == NO_CLASS))

    @lazy
    def confusion(self) -> Ints:
        """[true class, predicted class]; a last column holds documents with no verdict."""
        classes, known = self.log.shape[1], self.truth != NO_CLASS
        counts = np.zeros((classes, classes + 1), int)
        np.add.at(counts, (self.truth[known], self.predicted[known]), 1)
        return counts

    @property
    def accuracy(self) -> float:
        return float(_share(self.confusion.trace(), self.confusion.sum(), math.nan))

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval of the accuracy."""
        n, share = max(int(self.confusion.sum()), 1), self.accuracy
        margin = _Z * math.sqrt(n * share * (1 - share) + _Z**2 / 4)
        centre = n * share + _Z**2 / 2
        return max((centre - margin) / (n + _Z**2), 0.0), min((centre + margin) / (n + _Z**2), 1.0)

    @property
    def precision(self) -> Floats:
        """Per class; 0 for one that is never predicted."""
        return _share(self.confusion.diagonal(), self.confusion.sum(axis=0)[:-1], 0.0)

    @property
    def recall(self) -> Floats:
        """Per class; NaN for one with no tested document."""
        return _share(self.confusion.diagonal(), self.confusion.sum(axis=1), math.nan)

    @property
    def f1(self) -> Floats:
        sizes = self.confusion.sum(axis=1) + self.confusion.sum(axis=0)[:-1]
        return _share(2 * self.confusion.diagonal(), sizes, 0.0)

    def macro(self, per_class: Floats) -> float:
        """The mean over the classes that were tested."""
        tested = self.confusion.any(axis=1)
        return float(per_class[tested].mean()) if tested.any() else math.nan

    def documents_in(self, true: int, predicted: int) -> Ints:
        """The documents of one cell of `confusion`."""
        columns = self.confusion.shape[1]
        return self._by_margin((self.truth == true) & (self.predicted % columns == predicted))

    def p_against(self, other: "Outcome") -> float:
        """McNemar's exact test, on the documents that only one of the two gets right."""
        from scipy.special import bdtr

        known = self.truth != NO_CLASS
        ours, theirs = ((each.predicted == each.truth)[known] for each in (self, other))
        wins, losses = int((ours & ~theirs).sum()), int((theirs & ~ours).sum())
        return min(2 * float(bdtr(min(wins, losses), wins + losses, 0.5)), 1.0)

    def _by_margin(self, chosen: Flags) -> Ints:
        return np.flatnonzero(chosen)[np.argsort(-self.margins[chosen], kind="stable")]


def _share(part: Floats, whole: Floats, otherwise: float) -> Floats:
    return np.where(whole > 0, part / np.maximum(whole, 1), otherwise)
