"""The slow part of an attribution: fitting every model, and scoring every text with it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.analysis.authorship.candidates import Candidates
from ngramstudio.analysis.authorship.lexicon import SharedVocabulary
from ngramstudio.analysis.authorship.material import Material, Runs
from ngramstudio.analysis.authorship.scoring import IndexedText
from ngramstudio.analysis.authorship.views import VIEWS, WORDS, View
from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Stream


@dataclass(frozen=True, eq=False, repr=False)
class ViewScores:
    """Mean log probabilities, each as [text or passage, author]."""

    candidates: Candidates
    texts: Floats
    sample: Floats
    folds: list[Floats]  # the sample again, by models that lack the fold's works


@dataclass(frozen=True, eq=False, repr=False)
class Measurements:
    lexicon: SharedVocabulary
    scores: dict[View, ViewScores]
    plain: Candidates  # word trigrams on all of each author's text
    perplexity: Floats  # [text, author], by the plain models

    @classmethod
    def of(
        cls,
        material: Material,
        mask_names: bool = True,
        views: tuple[View, ...] = VIEWS,
        progress: Progress = SILENT,
    ) -> Self:
        progress.report("Choosing the shared vocabulary")
        lexicon = SharedVocabulary(material, mask_names)
        scores = {
            view: _measure(view, lexicon, progress)
            for view in progress.each("Modelling each author", views)
        }
        if WORDS in scores and material.has_cohort:
            plain = scores[WORDS].candidates
        else:
            plain = Candidates.fit(WORDS, lexicon.stream, material.passages, False, progress)
        means = plain.means(*indexed(plain.stream, material.texts, WORDS.order), progress)
        return cls(lexicon, scores, plain, np.exp(-means))


def indexed(
    stream: Stream, runs: Runs, order: int, skip_repeats: bool = False
) -> tuple[IndexedText, Ints]:
    """The text of these runs, and their bounds in it."""
    taken = runs.of(stream)
    return IndexedText(taken, order, skip_repeats), runs.bounds(taken)


def _measure(view: View, lexicon: SharedVocabulary, progress: Progress) -> ViewScores:
    material, stream = lexicon.material, view.build(lexicon)
    known, equalise = material.passages, not material.has_cohort
    sample, texts = (
        indexed(stream, runs, view.order, view.skips_repeats)
        for runs in (material.sample.runs, material.texts)
    )
    folds = [
        Candidates.fit(view, stream, known.where(~held[known.work]), equalise, progress).means(
            *sample, progress
        )
        for held in material.folds
    ]
    candidates = Candidates.fit(view, stream, known, equalise, progress)
    means = (candidates.means(*text, progress) for text in (texts, sample))
    return ViewScores(candidates, next(means), next(means), folds)
