"""A likelihood ratio for each pair of a questioned text and a candidate."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.analysis.verification.calibration import Calibration
from ngramstudio.analysis.verification.case import Pairing, VerificationCase
from ngramstudio.analysis.verification.design import Design, candidate_samples
from ngramstudio.analysis.verification.reference import Reference
from ngramstudio.analysis.verification.scores import SampleScores
from ngramstudio.analysis.verification.writers import Extract, WriterTexts
from ngramstudio.base.arrays import Floats
from ngramstudio.base.lazy import remembered
from ngramstudio.base.progress import SILENT, Progress

_DOUBTFUL, _UNSUPPORTED = 3, 5  # standard deviations of unlikeness and of excess, added
_LEAST_KEPT = 0.1  # too little for a verdict, but the candidates stay in order


class Weighed(NamedTuple):
    """How one pair came out."""

    score: float
    calibrated: float  # its log10 ratio by the trials
    kept: float  # the share of that which is claimed
    unlikeness: float  # of both sides to the background, in standard deviations
    foreign_text: bool
    foreign_candidate: bool
    within_works: bool

    @property
    def log10_lr(self) -> float:
        """What is reported."""
        return self.kept * self.calibrated


@dataclass(frozen=True, eq=False, repr=False)
class Weighings:
    """A pair's figures depend on its own text, candidate and background, and on nothing else."""

    case: VerificationCase
    pairings: list[list[Pairing]]  # [text][candidate]
    scored: dict[int, SampleScores]  # by the size of the samples
    weighed: dict[Pairing, Weighed]

    @classmethod
    def of(cls, case: VerificationCase, progress: Progress = SILENT) -> Self:
        """Of all the pairs."""
        from threadpoolctl import threadpool_limits

        texts = progress.each("Choosing the background", range(len(case.questioned)))
        pairings = [case.pairings(text) for text in texts]
        by_design: dict[Design, list[Pairing]] = {}
        for pairing in dict.fromkeys(each for row in pairings for each in row):
            if pairing.design:
                by_design.setdefault(pairing.design, []).append(pairing)
        samples_of = cache(candidate_samples)
        scored = {}
        for size in progress.each("Modelling the samples", {d.sample_size for d in by_design}):
            designs = [design for design in by_design if design.sample_size == size]
            pairs = [pairing for design in designs for pairing in by_design[design]]
            candidates = dict.fromkeys(pairing.candidate for pairing in pairs)
            samples = [sample for each in candidates for sample in samples_of(each, size)]
            asked = [Extract.whole((text,)) for text in dict.fromkeys(p.text for p in pairs)]
            scored[size] = SampleScores.of(size, designs, samples, asked, case.spellings, progress)

        weighed: dict[Pairing, Weighed] = {}
        with threadpool_limits(
            1
        ):  # the matrices are so small that threads only wait for each other
            for design, pairs in progress.each("Calibrating", by_design.items()):
                size = design.sample_size
                candidates = dict.fromkeys(pairing.candidate for pairing in pairs)
                under = {each: scored[size].under(samples_of(each, size)) for each in candidates}
                weighed.update(zip(pairs, _weigh(design, pairs, under, scored[size]), strict=True))
        return cls(case, pairings, scored, weighed)

    @remembered
    def calibration(self, design: Design) -> Calibration:
        """Worked out again, since a run may have thousands."""
        return Calibration.of(Reference.of(design, self.scored[design.sample_size]).trials())


def _weigh(
    design: Design,
    pairs: list[Pairing],
    candidates: dict[WriterTexts, Floats],
    scored: SampleScores,
) -> Iterable[Weighed]:
    reference = Reference.of(design, scored)
    calibration = Calibration.of(reference.trials())
    under = np.array(list(candidates.values()))
    weights, biases = reference.weighting(under)
    places = {candidate: place for place, candidate in enumerate(candidates)}
    who = np.array([places[pair.candidate] for pair in pairs])
    texts = np.array([scored.texts[Extract.whole((pair.text,))] for pair in pairs])
    others = reference.scores[:, texts].T
    scores = under[who, texts] - (weights[who] * others).sum(axis=1) - biases[who]
    calibrated = calibration.log10_lr(scores)
    text_gaps, model_gaps = reference.text_gaps(texts), reference.model_gaps(under[who])
    unlikeness = (text_gaps.deviations + model_gaps.deviations) / 2
    kept = np.where(calibrated > 0, _supported(unlikeness, calibration.excess(scores)), 1)
    figures = scores, calibrated, kept, unlikeness, text_gaps.foreign, model_gaps.foreign
    rows = zip(*(each.tolist() for each in figures), strict=True)
    return [Weighed._make((*row, calibration.trials.within_works)) for row in rows]


def _supported(unlikeness: Floats, excess: Floats) -> Floats:
    """Two texts of a kind that the background lacks are alike, whoever wrote them.

    The sign is that both are unlike the background, and more alike than its writers' own works.
    """
    doubt = np.interp(unlikeness + excess, (_DOUBTFUL, _UNSUPPORTED), (0, 1))
    return 1 - (1 - _LEAST_KEPT) * doubt * np.clip(unlikeness, 0, 1)
