"""The slow part of an attribution: fitting every model, and scoring every text with it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.analysis.authorship.author_models import AuthorModels
from ngramstudio.analysis.authorship.material import Material, Runs
from ngramstudio.analysis.authorship.scoring import IndexedText
from ngramstudio.analysis.authorship.views import VIEWS, WORDS, FeatureView
from ngramstudio.analysis.authorship.vocabulary import SharedVocabulary
from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Stream


@dataclass(frozen=True, eq=False, repr=False)
class ViewScores:
    """Mean log probabilities, each as [text or passage, author]."""

    models: AuthorModels
    texts: Floats
    sample: Floats
    folds: list[Floats]  # the sample again, by models that lack the fold's works


@dataclass(frozen=True, eq=False, repr=False)
class Measurements:
    vocabulary: SharedVocabulary
    scores: dict[FeatureView, ViewScores]
    plain: AuthorModels  # word trigrams on all of each author's text
    perplexity: Floats  # [text, author], by the plain models

    @classmethod
    def of(
        cls,
        material: Material,
        mask_names: bool = True,
        views: tuple[FeatureView, ...] = VIEWS,
        progress: Progress = SILENT,
    ) -> Self:
        progress.report("Choosing the shared vocabulary")
        shared = SharedVocabulary(material, mask_names)
        scores = {
            view: _measure(view, shared, progress)
            for view in progress.each("Modelling each author", views)
        }
        if WORDS in scores and material.has_cohort:
            plain = scores[WORDS].models
        else:
            plain = AuthorModels.fit(WORDS, shared.stream, material.passages, False, progress)
        means = plain.means(*indexed(plain.stream, material.texts, WORDS.order), progress)
        return cls(shared, scores, plain, np.exp(-means))


def indexed(
    stream: Stream, runs: Runs, order: int, skip_repeats: bool = False
) -> tuple[IndexedText, Ints]:
    """The text of these runs, and their bounds in it."""
    taken = runs.of(stream)
    return IndexedText(taken, order, skip_repeats), runs.bounds(taken)


def _measure(view: FeatureView, shared: SharedVocabulary, progress: Progress) -> ViewScores:
    material, stream = shared.material, view.build(shared)
    known, equalise = material.passages, not material.has_cohort
    sample, texts = (
        indexed(stream, runs, view.order, view.skips_repeats)
        for runs in (material.sample.runs, material.texts)
    )
    folds = [
        AuthorModels.fit(view, stream, known.where(~held[known.work]), equalise, progress).means(
            *sample, progress
        )
        for held in material.folds
    ]
    models = AuthorModels.fit(view, stream, known, equalise, progress)
    means = (models.means(*text, progress) for text in (texts, sample))
    return ViewScores(models, next(means), next(means), folds)
