"""One language model per class, all over one vocabulary, so that their scores can be compared."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints, run_sums
from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Stream, Vocabulary
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import Corpus
from ngramstudio.models import Estimator, Model


@dataclass(frozen=True, eq=False, repr=False)
class ClassScores:
    """Every class's verdict on a stream, in natural logarithms."""

    stream: Stream
    classes: tuple[str, ...]
    log: Floats  # [class, position]; 0 where the token is not counted
    counted: Flags  # per position: in the vocabulary, and predicted by every class

    @property
    def document_bounds(self) -> Ints:
        """The first position of each document of the corpus, then the number of positions."""
        numbers = np.arange(len(self.stream.tokens.documents) + 1)
        return self.stream.bounds[np.searchsorted(self.stream.segment_documents, numbers)]

    def tokens(self, bounds: Ints) -> Floats:
        """How many tokens count in each run of positions bounds[i]:bounds[i + 1]."""
        return run_sums(self.counted, bounds)

    def sums(self, bounds: Ints) -> Floats:
        """[run, class]: the log probability of each run."""
        return np.column_stack([run_sums(row, bounds) for row in self.log])


@dataclass(frozen=True, eq=False, repr=False)
class Classifier:
    models: dict[str, Model]  # by class

    @classmethod
    def fit(
        cls,
        trainings: Mapping[str, Corpus],
        estimator: Estimator,
        order: int,
        progress: Progress = SILENT,
    ) -> Self:
        """The training texts must be parts of one stream, as those of `by_group` are."""
        if len({id(training.stream().vocabulary) for training in trainings.values()}) != 1:
            raise ValueError("The classes must share one vocabulary.")
        fitted: list[str] = []

        def fit(name: str) -> Model:
            progress.report("Fitting a model for each class", len(fitted) / len(trainings))
            model = estimator.fit(trainings[name], order, progress.quiet())
            fitted.append(name)
            return model

        return cls(dict(zip(trainings, parallel_map(fit, trainings), strict=True)))

    @property
    def classes(self) -> tuple[str, ...]:
        return tuple(self.models)

    @property
    def vocabulary(self) -> Vocabulary:
        return next(iter(self.models.values())).vocabulary

    def score(self, stream: Stream, progress: Progress = SILENT) -> ClassScores:
        """Words outside the vocabulary do not count. To score them as <unk>, recode the stream."""
        shared, counted = stream, stream.predicted
        if stream.vocabulary is not self.vocabulary:
            shared = stream.recoded(self.vocabulary)
            counted &= (self.vocabulary.encode(stream.vocabulary.words) != MISSING)[stream.ids]
        log = np.empty((len(self.models), len(stream)), np.float32)

        def score(name: str) -> Flags:
            progress.check()
            scores = self.models[name].score(shared, progress.quiet())
            with np.errstate(divide="ignore"):
                log[self.classes.index(name)] = np.log(scores.probability)
            return scores.scored

        for scored in parallel_map(score, self.models):
            counted &= scored
        log[:, ~counted] = 0
        return ClassScores(stream, self.classes, log, counted)


def by_group(stream: Stream) -> dict[str, Corpus]:
    """The text of each group that has any, in the order of their names, over one vocabulary."""
    groups = np.array([document.group for document in stream.tokens.documents], object)
    names, numbers = np.unique(groups, return_inverse=True)
    owners = numbers[stream.segment_documents]
    return {names[n]: Corpus(stream.take_segments(owners == n)) for n in np.unique(owners)}
