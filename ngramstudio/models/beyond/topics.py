"""An n-gram model per topic, weighted by the document so far (Iyer and Ostendorf 1999)."""

import warnings
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import (
    Flags,
    Floats,
    Ints,
    distinct,
    largest,
    offsets,
    ranges,
    run_numbers,
)
from ngramstudio.base.lazy import lazy, remembered
from ngramstudio.base.parallel import kernel
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK, Stream
from ngramstudio.counts import Corpus, Counts, NgramIndex, TrainingData
from ngramstudio.models.beyond.component import (
    SMOOTHER,
    Component,
    light_index,
    ngram_scores,
    recent_words,
)
from ngramstudio.models.beyond.text import Text
from ngramstudio.models.blend import WeightedForecast
from ngramstudio.models.explanation import PartName
from ngramstudio.models.model import Model

TOPICS, PASSAGE, DRIFT = 20, 250, 0.005
_DIMENSIONS = 50
_MOST_STUDIED = 5000  # passages from which the topics are learnt; the rest join the nearest
_GENERAL = 0.5  # the whole corpus's share in each topic's word frequencies
_NAMING_WORDS = 3
_FIRST_PLACE = 40  # among the parts of a mixture: after any that it can have besides


class Topic(NamedTuple):
    name: str
    share: float  # of the training tokens
    passages: int
    words: Ints  # those that mark it out, the most telling first
    part: PartName


@dataclass(frozen=True, eq=False, repr=False)
class Topics:
    stream: Stream
    parts: tuple[Corpus, ...]  # the text of each topic
    passages: tuple[int, ...]
    labels: tuple[str, ...] = ()  # the documents' groups, if they are the topics

    def __len__(self) -> int:
        return len(self.parts)

    @lazy
    def topics(self) -> list[Topic]:
        return [self._topic(number) for number in range(len(self))]

    @lazy
    def prior(self) -> Floats:
        return np.array([topic.share for topic in self.topics])

    @lazy
    def evidence(self) -> Floats:
        """[word, topic]: the word's smoothed frequency there, over that in the corpus."""
        evidence = np.ones((len(self.stream.vocabulary), len(self)))
        seen = np.flatnonzero(self.stream.frequencies[UNK + 1 :]) + UNK + 1
        for number in range(len(self)):
            evidence[seen, number] = _GENERAL + (1 - _GENERAL) * self.ratios(number, seen)
        return evidence

    def weights(self, text: Text, drift: float) -> Floats:
        """[token, topic]: Bayes' rule on the words before it, always drifting back to the prior."""
        return _follow(text.words, text.firsts, self.evidence, self.prior, drift)

    def ratios(self, number: int, words: Ints | slice = slice(None)) -> Floats:
        """How many times commoner these words are in a topic than in the corpus."""
        part, whole = self.parts[number].stream(), self.stream
        expected = whole.frequencies[words] * (part.word_count / whole.word_count)
        return part.frequencies[words] / np.where(expected > 0, expected, 1)

    def _topic(self, number: int) -> Topic:
        part, ratios = self.parts[number].stream(), self.ratios(number)
        # Each word's term in the divergence from the corpus, with the first-order part taken out
        # so that a slight excess of "the" does not win.
        safe = np.maximum(ratios, 1)
        telling = part.frequencies * (np.log(safe) - 1 + 1 / safe)
        telling[: UNK + 1] = 0
        words = largest(telling, len(telling))[: np.count_nonzero(telling > 0)]
        named = ", ".join(part.vocabulary.decode(words[:_NAMING_WORDS]))
        name = f"{number + 1}. {self.labels[number] if self.labels else named or 'all the text'}"
        share = part.word_count / self.stream.word_count
        as_part = PartName(f"Topic {name}", _FIRST_PLACE + number)
        return Topic(name, share, self.passages[number], words, as_part)


@remembered
def find_topics(
    training: TrainingData,
    count: int = TOPICS,
    passage: int = PASSAGE,
    *,
    progress: Progress = SILENT,
) -> Topics:
    """At most `count` topics, by k-means on the tf-idf of passages of about `passage` tokens."""
    stream = training.with_text().stream()
    cuts = np.arange(0, len(stream), passage)
    if stream.options.marked:
        cuts = stream.bounds[stream.segment_of(cuts)]
    bounds = distinct(np.r_[cuts, _document_bounds(stream)])
    progress.report("Finding topics")
    return _gather(stream, bounds, _cluster(stream, bounds, min(count, (len(bounds) - 1) // 2)))


@remembered
def groups_as_topics(training: TrainingData, *, progress: Progress = SILENT) -> Topics:
    stream = training.with_text().stream()
    bounds, documents = _document_bounds(stream), stream.tokens.documents
    groups = [documents[n].group for n in stream.segment_documents[stream.segment_of(bounds[:-1])]]
    names, labels = np.unique(groups, return_inverse=True)
    return _gather(stream, bounds, labels, tuple(name or "no group" for name in names.tolist()))


def _document_bounds(stream: Stream) -> Ints:
    return stream.bounds[np.flatnonzero(np.diff(stream.segment_documents, prepend=-1, append=-1))]


def _gather(stream: Stream, bounds: Ints, labels: Ints, names: tuple[str, ...] = ()) -> Topics:
    """Topics in order of size. Neighbouring passages are joined, so that no n-gram is lost."""
    changes = np.flatnonzero(np.diff(labels, prepend=-1, append=-1))
    starts, stops, runs = bounds[changes[:-1]], bounds[changes[1:]], labels[changes[:-1]]
    parts = {k: stream.take(starts[runs == k], stops[runs == k]) for k in distinct(labels).tolist()}
    order = sorted((k for k in parts if parts[k].word_count), key=lambda k: -parts[k].word_count)
    return Topics(
        stream,
        tuple(Corpus(parts[k]) for k in order),
        tuple(int((labels == k).sum()) for k in order),
        tuple(names[k] for k in order if names),
    )


def _cluster(stream: Stream, bounds: Ints, count: int) -> Ints:
    passages = len(bounds) - 1
    if count < 2:
        return np.zeros(passages, np.int64)
    from sklearn.cluster import KMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import Normalizer

    batches = -(-passages // _MOST_STUDIED)
    studied = _word_counts(stream, bounds, slice(0, None, batches))
    spread = np.bincount(studied.indices, minlength=studied.shape[1])
    telling = np.flatnonzero((spread > 1) & (spread <= (studied.shape[0] + 1) // 2))
    if len(telling) < 2:
        return np.zeros(passages, np.int64)
    clustering = make_pipeline(
        TfidfTransformer(sublinear_tf=True),
        TruncatedSVD(min(_DIMENSIONS, studied.shape[0], len(telling)), random_state=0),
        Normalizer(),
        KMeans(count, n_init=3, random_state=0),
    )
    labels = np.empty(passages, np.int64)
    with warnings.catch_warnings(action="ignore"):  # of passages that are all alike
        labels[::batches] = clustering.fit_predict(studied[:, telling])
    for first in range(1, batches):
        batch = slice(first, None, batches)
        labels[batch] = clustering.predict(_word_counts(stream, bounds, batch)[:, telling])
    return labels


def _word_counts(stream: Stream, bounds: Ints, passages: slice) -> Any:
    """A sparse [passage, word], with the words in alphabetical order."""
    from scipy.sparse import csr_array

    starts, stops = bounds[:-1][passages], bounds[1:][passages]
    ids, rows = stream.ids[ranges(starts, stops)], run_numbers(offsets(stops - starts))
    cells = (ids > UNK).astype(np.float32), (rows, stream.vocabulary.ranks[ids])
    counts = csr_array(cells, shape=(len(starts), len(stream.vocabulary)))
    counts.eliminate_zeros()
    return counts


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class TopicModel(Component):
    """Silent if there is only one topic, which would be the base model again."""

    topics: Topics
    drift: float
    models: tuple[tuple[Model, NgramIndex], ...]

    @classmethod
    def of(
        cls, counts: Counts, topics: Topics, order: int, drift: float, progress: Progress
    ) -> Self:
        parts = topics.parts if len(topics) > 1 else ()
        indexes = [light_index(part.stream(), order, progress) for part in parts]
        models = tuple((SMOOTHER.model(index, order), index) for index in indexes)
        return cls.over(
            counts, title="Topics", order=order, topics=topics, drift=drift, models=models
        )

    def score_text(self, text: Text) -> Floats:
        if not self.models:
            return np.full(len(text), np.nan)
        weights = self.topics.weights(text, self.drift)
        total = np.zeros(len(text))
        for column, (model, index) in zip(weights.T, self.models, strict=True):
            total += column * ngram_scores(model, index, text)
        return total

    def forecast_text(self, text: Text) -> WeightedForecast | None:
        if not self.models:
            return None
        weights = self.topics.weights(text, self.drift)[-1].tolist()
        history = recent_words(text, self.vocabulary, self.order)
        listed = zip(self.topics.topics, weights, self.models, strict=True)
        return WeightedForecast.of(
            (topic.part, weight, model.forecast(history)) for topic, weight, (model, _) in listed
        )


@kernel
def _follow(words: Ints, opens: Flags, evidence: Floats, prior: Floats, drift: float) -> Floats:
    weights = np.empty((len(words), len(prior)))
    for now in range(len(words)):
        total = 0.0
        for k in range(len(prior)):
            weights[now, k] = (
                prior[k] if opens[now] else weights[now - 1, k] * evidence[words[now - 1], k]
            )
            total += weights[now, k]
        for k in range(len(prior)):
            weights[now, k] = (1 - drift) * weights[now, k] / total + drift * prior[k]
    return weights
