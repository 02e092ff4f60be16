"""The authors' models in one view."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Self

import numpy as np

from ngramstudio.analysis.authorship.material import KnownPassages
from ngramstudio.analysis.authorship.scoring import IndexedText
from ngramstudio.analysis.authorship.views import FeatureView
from ngramstudio.analysis.evaluation.classifier import Classifier
from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.progress import Progress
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
        parts = [part for own in samples for part in own]
        texts = parallel_map(lambda part: training_text(stream, known.where(part)), parts)
        trainings = {str(n): Corpus(text) for n, text in enumerate(texts)}
        classifier = Classifier.fit(trainings, view.estimator, view.order, progress.quiet())
        models = iter(classifier.models.values())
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
