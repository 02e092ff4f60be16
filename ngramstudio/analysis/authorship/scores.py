"""From measurements to a ranking and a verdict for each questioned text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.analysis.authorship.adjustment import Adjustment
from ngramstudio.analysis.authorship.confidence import doubted
from ngramstudio.analysis.authorship.delta import Deltas
from ngramstudio.analysis.authorship.editions.differences import Editions
from ngramstudio.analysis.authorship.material import Material
from ngramstudio.analysis.authorship.measurements import Measurements
from ngramstudio.analysis.authorship.validation import Validation
from ngramstudio.analysis.authorship.verdict import Findings, RankedAuthor, Verdict
from ngramstudio.analysis.authorship.views import FeatureView
from ngramstudio.base.arrays import Floats
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress

STYLE = "style"
_STYLE_VIEWS = "the style views"


@dataclass(frozen=True, eq=False, repr=False)
class AuthorScores:
    """Under one edition. Cheap to make again from the same measurements with other views."""

    measurements: Measurements
    editions: Editions
    views: tuple[FeatureView, ...]
    adjustment: Adjustment
    validation: Validation

    @classmethod
    def of(
        cls,
        measurements: Measurements,
        editions: Editions,
        views: tuple[FeatureView, ...],
        progress: Progress = SILENT,
    ) -> Self:
        progress.report("Holding out whole works")
        material = measurements.vocabulary.material
        known, adjustment = material.passages, _adjustment(measurements, views)
        adjusted = adjustment(measurements.held_out(views))
        for fold in known.folds if material.has_cohort else ():
            held = known.fold[known.sampled] == fold
            without = measurements.sample(views, fold)
            if len(np.unique(known.sample.author[~held])) > 1:
                blind = Adjustment.of_cohort(without[~held], known.sample.author[~held])
                adjusted[held] = blind(without[held])
        validation = Validation.of(adjusted, material, _prior(views))
        result = cls(measurements, editions, views, adjustment, validation)
        _ = result.verdicts  # now, so that the window's thread never has to
        return result

    @property
    def material(self) -> Material:
        return self.measurements.vocabulary.material

    @property
    def authors(self) -> tuple[str, ...]:
        return self.material.authors

    @property
    def weights(self) -> Floats:
        """Per view."""
        return self.validation.weights

    @lazy
    def means(self) -> Floats:
        """[text, view, writer]: the mean score of a token."""
        return self.measurements.texts(self.views)

    def combined(self, means: Floats) -> Floats:
        """[text, writer]: the scores that follow from any `means`."""
        return self.weights @ self.adjustment(means) + self.validation.allowances

    def along(self, text: int) -> Floats:
        """[passage, writer]: the scores of one text's passages."""
        passages = slice(*self.material.text_passages[1][text : text + 2])
        measured = self.measurements.scores
        return self.combined(np.stack([measured[v].passages[passages] for v in self.views], 1))

    @lazy
    def verdicts(self) -> list[Verdict]:
        return [self._verdict(number, row) for number, row in enumerate(self.combined(self.means))]

    def pair(self, text: int, wanted: Sequence[str] = ()) -> tuple[int, int]:
        """Two authors to compare: those `wanted` who are candidates, and then the leaders."""
        leaders = (ranked.author for ranked in self.verdicts[text].ranking[:2])
        names = dict.fromkeys([*wanted, *leaders])
        first, second, *_ = (self.authors.index(name) for name in names if name in self.authors)
        return first, second

    @lazy
    def deltas(self) -> Deltas:
        return Deltas(self.measurements.vocabulary)

    @lazy
    def style(self) -> Floats | None:
        """[text, author] scores by the views in use that see no content words, if there are any."""
        views = [view for view in self.views if not view.topical]
        return self._opinion(views) if views else None

    @lazy
    def opinions(self) -> dict[str, Floats]:
        """[text, author] scores by each measured view alone, and by the style views in use."""
        found = {view.name: self._opinion([view]) for view in self.measurements.scores}
        return found if self.style is None else found | {STYLE: self.style}

    def _opinion(self, views: Sequence[FeatureView]) -> Floats:
        adjusted = _adjustment(self.measurements, views)(self.measurements.texts(views))
        return (_prior(views) @ adjusted + self.validation.allowances)[:, : len(self.authors)]

    def _verdict(self, text: int, scores: Floats) -> Verdict:
        words, ours = int(self.material.text_words[text]), len(self.authors)
        order = np.argsort(-scores[:ours], kind="stable").tolist()
        picks = {name: rows[text].argmin() for name, rows in self.deltas.distances.items()}
        if self.style is not None:
            picks[_STYLE_VIEWS] = self.style[text].argmax()
        dissenters = [name for name, pick in picks.items() if pick != order[0]]
        calibration = self.validation.at(words)
        (chances,) = doubted(calibration.chances(scores[None]), np.array([len(dissenters)]))
        confounds = self.editions.confounds(text)
        calibrated = self.validation.whole_works and not confounds
        shown = chances.tolist() if calibrated else [None] * len(chances)
        perplexities, values = self.measurements.perplexity[text].tolist(), scores.tolist()
        return Verdict(
            self.material.questioned[text],
            words,
            [RankedAuthor(self.authors[a], perplexities[a], values[a], shown[a]) for a in order],
            Findings(
                chances=chances[order].tolist(),
                stranger=float(chances[-1]),
                lead=calibration.lead,
                strangers_score=calibration.stranger,
                foreign=bool(self.measurements.vocabulary.foreign[text]),
                confounds=confounds,
                dissenters=dissenters,
            ),
        )


def _prior(views: Sequence[FeatureView]) -> Floats:
    weights = np.array([view.weight for view in views])
    return weights / weights.sum()


def _adjustment(measurements: Measurements, views: Sequence[FeatureView]) -> Adjustment:
    material = measurements.vocabulary.material
    if material.has_cohort:
        return Adjustment.of_cohort(measurements.sample(views), material.passages.sample.author)
    return Adjustment.of_few(measurements.held_out(views), material.passages.sample.author)
