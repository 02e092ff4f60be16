"""What a mixture asks of a component, and what components share."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.lazy import lazy, remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK, Stream, Vocabulary
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import Corpus, Counts, NgramIndex, TrainingData
from ngramstudio.counts.index import SuffixArray
from ngramstudio.models.beyond.text import Text, shared_text
from ngramstudio.models.estimators.kneser_ney import ModifiedKneserNey
from ngramstudio.models.explanation import Explanation, Step
from ngramstudio.models.forecast import Forecast
from ngramstudio.models.model import Model
from ngramstudio.models.scores import Scores

_MOST_HELD_OUT = 100_000  # positions; more would only slow the fitting down
_MOST_TRIED, _STRETCHES = 1_000_000, 100  # positions counted while tuning, and in how many pieces
_LARGE = 2_000_000  # positions
SMOOTHER = ModifiedKneserNey()  # for every table inside a component


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Component(Model):
    """A model that is made to be mixed: it may give zeros, and may have nothing to say.

    It reads a test text, a batch of n-grams and a typed history all as a `Text`.
    """

    counts: Counts

    @classmethod
    def over(cls, counts: Counts, **own: Any) -> Self:
        """One that predicts the words of these counts."""
        return cls(
            vocabulary=counts.vocabulary,
            options=counts.options,
            predictable=counts.predictable(),
            counts=counts,
            **own,
        )

    @abstractmethod
    def score_text(self, text: Text) -> Floats:
        """Per token its probability, or NaN for silence."""

    @abstractmethod
    def forecast_text(self, text: Text) -> Forecast | None:
        """For the last token of a text of one document, or None for silence."""

    def score_long_text(self, text: Text, progress: Progress) -> Floats:
        """A slow component overrides this, so that it can be cancelled."""
        return self.score_text(text)

    def score(self, stream: Stream, progress: Progress = SILENT) -> Scores:
        text, probability = shared_text(stream, self.vocabulary), np.full(len(stream), np.nan)
        probability[text.at] = self.score_long_text(text, progress)
        unknown = self.word_ids(stream) == MISSING
        return Scores(stream, probability, unknown, np.zeros(len(stream), np.int8))

    def score_ngrams(self, rows: Ints) -> Floats:
        text = Text.of_rows(rows, self.options)
        return self.score_text(text)[text.lasts]

    def forecast(self, history: Sequence[str]) -> Forecast:
        return self.forecast_text(Text.after(history, self)) or _Silence((), len(self.vocabulary))


@dataclass(frozen=True, eq=False, repr=False)
class _Silence(Forecast):
    silent = True

    size: int  # of the vocabulary

    @lazy
    def probabilities(self) -> Floats:
        return np.zeros(self.size)

    def shares(self, words: Ints) -> dict[int | str, Floats]:
        return {}

    def explain(self, word: str) -> Explanation:
        return Explanation(word=word, context=(), probability=np.nan, notes=("Nothing to say.",))


@dataclass(frozen=True, eq=False, repr=False)
class OneStepForecast(Forecast):
    """A forecast that is explained in one step."""

    vocabulary: Vocabulary
    values: Floats  # per word id
    describe: Callable[[Step, int], Step]  # adds counts and formulas for a word id

    @lazy
    def probabilities(self) -> Floats:
        return self.values

    def shares(self, words: Ints) -> dict[int | str, Floats]:
        return {len(self.context) + 1: self.probabilities[words]}

    def explain(self, word: str) -> Explanation:
        id_ = self.vocabulary.id(word, UNK)
        p, context = float(self.probabilities[id_]), self.context
        step = Step(order=len(context) + 1, context=context, probability=p, own=p, contribution=p)
        steps = (self.describe(step, id_),)
        return Explanation(word=word, context=context, probability=p, steps=steps)


def light_index(stream: Stream, order: int, progress: Progress) -> NgramIndex:
    """An index that lets go of its sorted positions. They are sorted again if lines are wanted."""
    index = NgramIndex.build(stream, order, progress.quiet())
    return replace(index, suffix_array=SuffixArray(stream))


def ngram_scores(model: Model, index: NgramIndex, text: Text) -> Floats:
    """Per token, its probability under a plain n-gram model of this index."""
    return model.score(replace(index.stream, ids=text.ids)).probability[text.at]


def recent_words(text: Text, vocabulary: Vocabulary, order: int) -> tuple[str, ...]:
    """What an n-gram model of this order sees before the last token."""
    at = text.at[-1]
    return vocabulary.decode(text.ids[max(at - order + 1, 0) : at])


def _without_tail(corpus: Corpus) -> tuple[Corpus, Stream] | None:
    stream = corpus.stream()
    cut = len(stream) - min(max(len(stream) // 10, 2), _MOST_HELD_OUT)
    if stream.options.marked and stream.segment_count > 1:
        cut = int(stream.bounds[max(int(stream.segment_of(np.array(cut))), 1)])
    parts = corpus.split(np.array([cut]), np.array([len(stream)]))
    return parts and (_sample(parts[0]), parts[1].stream())


def _sample(corpus: Corpus) -> Corpus:
    """Evenly spread stretches of a large corpus, so that tuning does not double the work."""
    if not is_large(corpus):
        return corpus
    size = len(corpus.stream())
    stops = np.arange(1, _STRETCHES + 1) * size // _STRETCHES
    return Corpus(corpus.stream().take(stops - _MOST_TRIED // _STRETCHES, stops))


_remembered_without_tail = remembered(_without_tail)


def held_out(training: TrainingData) -> tuple[TrainingData, Stream] | None:
    """What to count while tuning and what to score; None if there is too little text.

    Without validation text it is the last tenth in one piece. Scattered sentences would have
    their neighbours in the counts and not in the cache, and so would undervalue memory.
    """
    if training.valid:
        return training, training.valid
    corpus = training.with_text()
    return _without_tail(corpus) if is_large(corpus) else _remembered_without_tail(corpus)


def is_large(training: TrainingData) -> bool:
    """Whether its members' tables take so much room that each must earn it."""
    return training.has_text and len(training.with_text().stream()) > _LARGE
