"""The slow part of an attribution: fitting every model, and scoring every text with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.analysis.authorship.discriminant import AuthorWeights, KnownChunks
from ngramstudio.analysis.authorship.features import CommonNgrams
from ngramstudio.analysis.authorship.material import Material
from ngramstudio.analysis.authorship.models import AuthorModels
from ngramstudio.analysis.authorship.passages import NEVER
from ngramstudio.analysis.authorship.views import WORDS, FeatureView
from ngramstudio.analysis.authorship.vocabulary import SharedVocabulary
from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.memory import require_memory
from ngramstudio.base.progress import SILENT, Progress

_BYTES_PER_TOKEN, _BYTES_PER_WRITER, _BYTES_PER_RANK = 280, 400_000, 500  # measured
_COPIES = 16  # of the sample's scores, while they are adjusted


@dataclass(frozen=True, eq=False, repr=False)
class ViewScores:
    """Mean scores of a token, each as [passage, writer]."""

    models: AuthorModels | AuthorWeights
    passages: Floats  # of the questioned texts
    tokens: Ints  # in each of those
    sample: Floats  # of the known text
    folds: list[Floats]  # the sample again, by models that lack the fold


@dataclass(frozen=True, eq=False, repr=False)
class Measurements:
    vocabulary: SharedVocabulary
    scores: dict[FeatureView, ViewScores]
    perplexity: Floats  # [text, writer], by word trigrams on all of each writer's text

    @classmethod
    def of(
        cls, shared: SharedVocabulary, views: tuple[FeatureView, ...], progress: Progress = SILENT
    ) -> Self:
        material, scores = shared.material, {}
        for view in progress.each("Modelling each author", views):
            measure = _by_models if view.estimator else _by_weights
            scores[view] = measure(view, shared, progress)
        plain = scores[WORDS].models if WORDS in scores else None
        if not isinstance(plain, AuthorModels):
            plain = AuthorModels(WORDS, shared.stream, material.passages)
        (means,) = plain.means([plain.indexed(material.texts, repeats=True)], progress)
        return cls(shared, scores, np.exp(-means))

    def texts(self, views: Sequence[FeatureView]) -> Floats:
        """[text, view, writer]."""
        material = self.vocabulary.material
        starts = material.text_passages[1][:-1]
        means = np.empty((len(starts), len(views), material.writers))
        for place, view in enumerate(views if len(starts) else ()):
            found = self.scores[view]
            sums = np.add.reduceat(found.passages * found.tokens[:, None], starts)
            means[:, place] = sums / np.maximum(np.add.reduceat(found.tokens, starts), 1)[:, None]
        return means

    def sample(self, views: Sequence[FeatureView], fold: int = NEVER) -> Floats:
        """[known passage, view, writer], by the models that lack this fold."""
        found = (self.scores[view] for view in views)
        return np.stack([each.sample if fold == NEVER else each.folds[fold] for each in found], 1)

    def held_out(self, views: Sequence[FeatureView]) -> Floats:
        """Each known passage by the models that lack it, made as generous as the whole ones."""
        known = self.vocabulary.material.passages
        whole = self.sample(views)
        others = (np.arange(whole.shape[2]) != known.sample.author[:, None])[:, None]
        found = whole.copy()
        for fold in known.folds:
            without, held = self.sample(views, fold), known.fold[known.sampled] == fold
            loss = ((whole - without) * others).sum(0) / np.maximum(others.sum(0), 1)
            found[held] = without[held] + loss
        return found


def require_room(material: Material, views: int, editions: int) -> None:
    """Refuse what would not fit. Every questioned passage has a score for every writer."""
    passages = material.text_passages[1][-1] + _COPIES * len(material.passages.sampled)
    size = _BYTES_PER_TOKEN * len(material.stream)
    size += material.writers * (_BYTES_PER_WRITER + 4 * views * passages)
    size += material.writers * _BYTES_PER_RANK * len(material.questioned)
    advice = "Question fewer texts at a time, or use about {share} of the authors or of their text."
    require_memory(size * editions, f"Attribution among {material.writers:,} writers", advice)


def _by_models(view: FeatureView, shared: SharedVocabulary, progress: Progress) -> ViewScores:
    material, stream = shared.material, view.build(shared)
    known, models = material.passages, AuthorModels(view, stream, material.passages)
    as_new = view.build(shared.as_new) if view.sees_rare_words else stream
    sample = AuthorModels(view, as_new, known).indexed(known.sample.runs)
    text, bounds = models.indexed(material.text_passages[0])
    folds = [
        AuthorModels(view, stream, known.where(known.fold != fold)).means([sample], progress)[0]
        for fold in known.folds
    ]
    passages, whole = models.means([(text, bounds), sample], progress)
    return ViewScores(models, passages, text.tokens(bounds), whole, folds)


def _by_weights(view: FeatureView, shared: SharedVocabulary, progress: Progress) -> ViewScores:
    """Weights learn from the other authors' text too, so each passage is scored by its own fold."""
    material, known = shared.material, shared.material.passages
    chunks = KnownChunks(CommonNgrams(view.build(shared), known, view.order), known)
    weights = AuthorWeights.fit(chunks, np.ones(len(chunks.fold), np.bool_))
    sample = np.empty((len(known.sampled), material.writers))
    for fold in NEVER, *known.folds:
        progress.check()
        blind = weights if fold == NEVER else AuthorWeights.fit(chunks, chunks.fold != fold)
        held = known.fold[known.sampled] == fold
        sample[held], _ = blind.read(known.sample.runs.where(held), progress)
    passages, tokens = weights.read(material.text_passages[0], progress)
    return ViewScores(weights, passages, tokens, sample, [sample] * len(known.folds))
