"""From measurements to a ranking and a verdict for each questioned text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.analysis.authorship.adjustment import Adjustment
from ngramstudio.analysis.authorship.cautions import Caution, cautions
from ngramstudio.analysis.authorship.delta import Deltas
from ngramstudio.analysis.authorship.material import Material
from ngramstudio.analysis.authorship.measurements import Measurements
from ngramstudio.analysis.authorship.validation import Validation, softmax
from ngramstudio.analysis.authorship.verdict import RankedAuthor, Verdict
from ngramstudio.analysis.authorship.views import FeatureView
from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.formatting import plural
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table

STYLE = "style"


@dataclass(frozen=True, eq=False, repr=False)
class AuthorScores:
    """Cheap to make again from the same measurements with other views."""

    measurements: Measurements
    views: tuple[FeatureView, ...]
    adjustment: Adjustment
    weights: Floats  # per view
    validation: Validation | None  # None unless at least two authors have two works

    @classmethod
    def of(
        cls, measurements: Measurements, views: tuple[FeatureView, ...], progress: Progress = SILENT
    ) -> Self:
        progress.report("Holding out whole works")
        material = measurements.vocabulary.material
        sample, scores = material.sample, [measurements.scores[view] for view in views]
        means = np.stack([each.sample for each in scores], 1)
        weights, validation = _prior(views), None
        if material.folds:
            adjusted = np.empty(means.shape)
            for fold, works in enumerate(material.folds):
                held, without = works[sample.work], np.stack([s.folds[fold] for s in scores], 1)
                adjustment = _adjustment(material, views, without[~held], sample.author[~held])
                adjusted[held] = adjustment(without[held])
            tested = np.any(material.folds, axis=0)[sample.work]
            validation = Validation.of(adjusted[tested], sample.where(tested), weights)
            weights = validation.weights
        adjustment = _adjustment(material, views, means, sample.author)
        result = cls(measurements, views, adjustment, weights, validation)
        _ = result.verdicts  # now, so that the window's thread never has to
        return result

    @property
    def material(self) -> Material:
        return self.measurements.vocabulary.material

    @property
    def authors(self) -> tuple[str, ...]:
        return self.material.authors

    @lazy
    def means(self) -> Floats:
        """[text, view, author]: the mean log probability of a token."""
        return np.stack([self.measurements.scores[view].texts for view in self.views], 1)

    def combined(self, means: Floats) -> Floats:
        """[text, author]: the scores that follow from any `means`."""
        return self.weights @ self.adjustment(means)

    @lazy
    def verdicts(self) -> Table[Verdict]:
        rows = [self._verdict(number, row) for number, row in enumerate(self.combined(self.means))]
        named = sum(verdict.author is not None for verdict in rows)
        caption = f"An author is named for {named:,} of {plural(len(rows), 'text')}."
        return Table(Verdict, rows, caption)

    def pair(self, text: int, wanted: Sequence[str] = ()) -> tuple[int, int]:
        """Two authors to compare: those `wanted` who are candidates, and then the leaders."""
        leaders = (ranked.author for ranked in self.verdicts[text].ranking[:2])
        names = dict.fromkeys([*wanted, *leaders])
        first, second, *_ = (self.authors.index(name) for name in names if name in self.authors)
        return first, second

    @lazy
    def cautions(self) -> list[Caution]:
        return cautions(self.material)

    @lazy
    def deltas(self) -> Deltas:
        return Deltas(self.measurements.vocabulary)

    @lazy
    def opinions(self) -> dict[str, Floats]:
        """[text, author] scores by each measured view alone, and by the style views in use."""
        measured = self.measurements.scores
        sets = {view.name: [view] for view in measured}
        sets[STYLE] = [view for view in self.views if not view.topical]
        found = {}
        for name, views in sets.items():
            if views:
                texts, sample = (
                    np.stack([getattr(measured[view], part) for view in views], 1)
                    for part in ("texts", "sample")
                )
                adjustment = _adjustment(self.material, views, sample, self.material.sample.author)
                found[name] = _prior(views) @ adjustment(texts)
        return found

    def _verdict(self, number: int, scores: Floats) -> Verdict:
        words, validation = int(self.material.text_words[number]), self.validation
        sharpness = validation.sharpness(words) if validation else None
        confidences = softmax(sharpness * scores).tolist() if sharpness else [None] * len(scores)
        perplexities = self.measurements.perplexity[number].tolist()
        ranking = [
            RankedAuthor(self.authors[a], perplexities[a], float(scores[a]), confidences[a])
            for a in np.argsort(-scores, kind="stable").tolist()
        ]
        return Verdict(
            document=self.material.questioned[number],
            words=words,
            ranking=ranking,
            floor=validation.floor(words) if validation else None,
            foreign=bool(self.measurements.vocabulary.foreign[number]),
        )


def _prior(views: Sequence[FeatureView]) -> Floats:
    weights = np.array([view.weight for view in views])
    return weights / weights.sum()


def _adjustment(
    material: Material, views: Sequence[FeatureView], means: Floats, owners: Ints
) -> Adjustment:
    if material.has_cohort:
        return Adjustment.of_cohort(means, owners)
    return Adjustment.fixed([view.spread for view in views], len(material.authors))
