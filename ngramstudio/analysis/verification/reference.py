"""What the background's models lead one to expect of a candidate's, whoever wrote the text.

A text that is about the candidate's subject, or in their genre, is likely under the candidate's
models for that reason alone. It is then likely under some background models too. So the background
writers are weighted such that their scores rise and fall with the candidate's from one work of a
writer to the next, and only what that leaves unexplained is evidence.
"""

from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.analysis.verification.calibration import Trials
from ngramstudio.analysis.verification.design import LEAST_WRITERS, Design
from ngramstudio.analysis.verification.scores import SampleScores, ScoredWriter
from ngramstudio.base.arrays import Flags, Floats, Ints, offsets

RIDGE = 0.8  # times the scores' variance; it draws the weights towards being equal
_UNIT_SUM = 1e3  # the weight of the equation that makes them add up to 1
_UNTOLD = 0.1  # of the variance that marks out a writer with one work, the share taken for topic
_ALIAS_DEVIATIONS, _ALIAS_DOUBT = 2, 0.6
_STAND_INS = 100
_FOREIGN_GAP, _FOREIGN_DEVIATIONS = 6, 4
_FOLDS = 200  # divided by the number of writers


class Weighting(NamedTuple):
    """For each of some candidates."""

    weights: Floats  # [candidate, background writer]; a row adds up to 1
    biases: Floats  # by how much the candidate's models lead on other people's passages


class Gaps(NamedTuple):
    """How far some texts are from being like the background."""

    sizes: Floats
    spread: float  # among the background's own

    @property
    def deviations(self) -> Floats:
        """In units of the spread."""
        return self.sizes / max(self.spread, 1e-9)

    @property
    def foreign(self) -> Flags:
        """As far as another language is."""
        return (self.sizes > _FOREIGN_GAP) & (self.deviations > _FOREIGN_DEVIATIONS)


@dataclass(frozen=True, eq=False, repr=False)
class Reference:
    """The background writers' passages under the background writers' models."""

    cohort: list[ScoredWriter]
    passages: Ints  # their places among the scored texts
    writers: Ints  # per passage
    scores: Floats  # [writer, any text]
    levels: Floats  # per passage, its mean score under the other writers
    relative: Floats  # [writer, passage]: the score less that level

    @classmethod
    def of(cls, design: Design, scored: SampleScores) -> Self:
        """Of the design's background."""
        cohort, most = scored.cohort(design), design.passages
        own = [writer.passages[:most] for writer in cohort]
        passages = np.concatenate(own)
        writers = np.repeat(np.arange(len(cohort)), [len(each) for each in own])
        scores = np.array([writer.scores for writer in cohort])
        chosen = scores[:, passages]
        levels = (chosen.sum(axis=0) - chosen[writers, np.arange(len(writers))]) / (len(cohort) - 1)
        relative = _without_own(chosen - levels, np.arange(len(cohort))[:, None] == writers)
        return cls(cohort, passages, writers, scores, levels, relative)

    def weighting(self, candidates: Floats) -> Weighting:
        """`candidates` holds every text's score under each, as [candidate, text]."""
        targets = candidates[:, self.passages] - self.levels
        return self._fit(
            targets, self._distinctness(targets), np.ones(len(self.passages), np.bool_)
        )

    def text_gaps(self, texts: Ints) -> Gaps:
        """How much less likely the background finds these texts than its own passages."""
        gaps = self.levels.mean() - self.scores[:, texts].mean(axis=0)
        return Gaps(gaps, self._spread(self.levels))

    def model_gaps(self, candidates: Floats) -> Gaps:
        """How much worse these candidates predict those passages than the background does."""
        gaps = self.levels.mean() - candidates[:, self.passages].mean(axis=1)
        return Gaps(gaps, self._spread(self.relative.mean(axis=1)))

    def trials(self) -> Trials:
        """Background writers play the candidate. No passage is judged by weights fitted on it."""
        turns = zip_longest(*(writer.stand_ins for writer in self.cohort))
        numbered = [pair for pair in chain.from_iterable(map(enumerate, turns)) if pair[1]]
        whole = [pair for pair in numbered if self.cohort[pair[0]].spans_works]
        within_works = len({writer for writer, _ in whole}) < LEAST_WRITERS
        if within_works:
            whole = [pair for pair in numbered if len(pair[1].held_out)]
        owners, stand_ins = map(list, zip(*whole[:_STAND_INS], strict=True))
        own = np.array(owners)[:, None] == self.writers
        targets = np.array([each.scores for each in stand_ins])[:, self.passages] - self.levels
        others = _without_own(targets, own)
        distinctness = self._distinctness(others)
        leads = np.empty_like(targets)
        folds = self.writers % np.clip(_FOLDS // len(self.cohort), 2, 10)
        for fold in np.unique(folds):
            tested = folds == fold
            weights, biases = self._fit(others, distinctness, ~tested, np.array(owners))
            expected = weights @ self.relative[:, tested] + biases[:, None]
            leads[:, tested] = targets[:, tested] - expected
        starts = offsets(np.bincount(self.writers)).tolist()
        same, works = [], set()
        for row, (owner, stand_in) in enumerate(zip(owners, stand_ins, strict=True)):
            for place in stand_in.held_out.tolist():
                if starts[owner] + place < starts[owner + 1]:
                    same.append(leads[row, starts[owner] + place])
                    works.add((owner, self.cohort[owner].cutting.passages[place][0]))
        return Trials(
            np.array(same),
            leads[~own],
            len(works),
            len(set(owners)) * (len(self.cohort) - 1),
            int(np.median([stand_in.size for stand_in in stand_ins])),
            int(np.median([writer.cutting.passages[0][1].size for writer in self.cohort])),
            within_works,
        )

    def _spread(self, values: Floats) -> float:
        """The standard deviation to expect of a new writer, which few writers understate."""
        count = len(self.cohort)
        return float(values.std() * np.sqrt((count + 1) / (count - 3)))

    def _fit(
        self, targets: Floats, distinctness: Floats, chosen: Flags, owners: Ints | None = None
    ) -> Weighting:
        """Ridge regression on the chosen passages. A target's owner gets no weight."""
        scores, targets = self.relative[:, chosen], targets[:, chosen]
        writers = self.writers[chosen]
        centred = scores - scores.mean(axis=1, keepdims=True)
        ridge = RIDGE * len(writers) * max(centred.var(), 1e-12)
        varying = self._within_writers(centred, writers).T
        inverse = np.linalg.inv(centred @ varying + ridge * (np.eye(len(scores)) + _UNIT_SUM))
        weights = (targets @ varying + ridge * _UNIT_SUM) @ inverse
        heirs = distinctness.copy()  # of the weight that is taken from possible aliases
        if owners is not None:
            own = np.arange(len(owners)), owners
            weights -= (weights[own] / inverse[owners, owners])[:, None] * inverse[owners]
            heirs[own] = 0
        weights *= distinctness
        weights += heirs * ((1 - weights.sum(axis=1)) / heirs.sum(axis=1))[:, None]
        biases = np.average(targets - weights @ scores, axis=1, weights=distinctness[:, writers])
        return Weighting(weights, biases)

    def _distinctness(self, targets: Floats) -> Floats:
        """How surely each background writer is not the candidate, as [candidate, writer].

        A writer's only work, if the candidate's models suit it far better than they suit most, is
        either on the candidate's subject or by the candidate, so it counts for less.
        """
        counts = np.bincount(self.writers)
        leads = np.add.reduceat(targets, offsets(counts)[:-1], axis=1) / counts
        leads -= np.median(leads, axis=1, keepdims=True)
        spread = np.sqrt(2 * np.square(leads.clip(max=0)).mean(axis=1, keepdims=True)) + 1e-9
        likeness = np.square(np.square(leads.clip(min=0) / (_ALIAS_DEVIATIONS * spread)))
        single = np.array([not writer.spans_works for writer in self.cohort])
        return 1 - _ALIAS_DOUBT * single * likeness / (1 + likeness)

    def _within_writers(self, scores: Floats, writers: Ints) -> Floats:
        """What differs between writers may be style, so it is taken out where works can tell."""
        present, firsts, counts = np.unique(writers, return_index=True, return_counts=True)
        several = [self.cohort[writer].spans_works for writer in present.tolist()]
        shares = np.where(several, 1, 1 - _UNTOLD)
        means = np.add.reduceat(scores, firsts, axis=1) * (shares / counts)
        return scores - np.repeat(means, counts, axis=1)


def _without_own(scores: Floats, own: Flags) -> Floats:
    """With each model's scores of its own writer's passages replaced by its mean for the others."""
    others = np.where(own, 0, scores)
    return np.where(own, others.sum(axis=1, keepdims=True) / (~own).sum(axis=1)[:, None], scores)
