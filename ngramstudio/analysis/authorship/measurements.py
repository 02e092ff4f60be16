"""The slow part of an attribution: fitting every model, and scoring every text with it."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Self

import numpy as np

from ngramstudio.analysis.authorship.material import KnownPassages, Material, Runs
from ngramstudio.analysis.authorship.scoring import IndexedText
from ngramstudio.analysis.authorship.views import VIEWS, WORDS, FeatureView
from ngramstudio.analysis.authorship.vocabulary import SharedVocabulary
from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import BOS, EOS, UNK, Stream
from ngramstudio.counts import Corpus
from ngramstudio.models import Model

_MOST_SAMPLES = 16
_NEAR_ENOUGH = 0.05  # an author with this much more text still gets one model


@dataclass(frozen=True, eq=False, repr=False)
class AuthorModels:
    """An author's log probability is the mean over their models. Most have just one."""

    view: FeatureView
    stream: Stream
    by_author: list[list[Model]]  # [author][sample]

    @classmethod
    def fit(
        cls,
        view: FeatureView,
        stream: Stream,
        known: KnownPassages,
        equalise: bool,
        progress: Progress,
    ) -> Self:
        """With `equalise`, every model sees as much text as the least prolific author has."""
        owned = [np.flatnonzero(known.author == a) for a in range(known.author.max() + 1)]
        least = min(map(len, owned))
        samples = [_samples(own, least) if equalise else [own] for own in owned]

        def fit(part: Ints) -> Model:
            progress.check()
            training = Corpus(training_text(stream, known.where(part)))
            return view.estimator.fit(training, view.order, progress.quiet())

        models = iter(parallel_map(fit, [part for own in samples for part in own]))
        return cls(view, stream, [[next(models) for _ in own] for own in samples])

    def means(self, text: IndexedText, bounds: Ints, progress: Progress) -> Floats:
        """[run, author]: the mean log probability of a token."""

        def total(models: list[Model]) -> Floats:
            progress.check()
            return np.mean([text.sums(model, bounds) for model in models], axis=0)

        tokens = np.maximum(text.tokens(bounds), 1)
        return np.column_stack(parallel_map(total, self.by_author)) / tokens[:, None]

    def logs(self, text: IndexedText, author: int) -> Floats:
        """Per position of the text."""
        return np.mean([text.logs(model) for model in self.by_author[author]], axis=0)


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


def _samples(own: Ints, size: int) -> list[Ints]:
    """Interleaved selections of `size` passages, which between them cover the author's text."""
    spaced = np.arange(size) * len(own) // size
    count = min(_MOST_SAMPLES, ceil(len(own) / size - _NEAR_ENOUGH))
    return [own[np.sort((spaced + shift) % len(own))] for shift in range(count)]


def training_text(whole: Stream, passages: KnownPassages) -> Stream:
    """A view may leave nothing of a very short text. One unknown token gives a flat model."""
    stream = passages.runs.of(whole)
    if stream.word_count:
        return stream
    ids = np.array([BOS, UNK, EOS], np.int32)
    return replace(stream, ids=ids, origin=np.zeros(3, np.int32), bounds=np.array([0, 3]))
