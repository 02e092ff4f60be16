"""Predicting a word's class from the classes before it, and then the word (Brown et al. 1992)."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.formatting import number
from ngramstudio.base.lazy import lazy, remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK
from ngramstudio.counts import NgramIndex, TrainingData
from ngramstudio.models.beyond.component import (
    SMOOTHER,
    Component,
    light_index,
    ngram_scores,
    recent_words,
)
from ngramstudio.models.beyond.exchange import Clustering, cluster
from ngramstudio.models.beyond.memory import Memory, memorable
from ngramstudio.models.beyond.text import Text
from ngramstudio.models.explanation import Explanation, Part, PartName
from ngramstudio.models.forecast import Forecast
from ngramstudio.models.model import Model

_ADDED = 0.5  # to each word's count within its class
_TRUST = 2.0  # the training text's shares count as this many remembered tokens


@remembered
def find_classes(training: TrainingData, size: int, *, progress: Progress = SILENT) -> Clustering:
    """At most `size` classes of words that have the same neighbours."""
    return cluster(training.index(2, progress), size, progress)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ClassModel(Component):
    """With a memory, a class's words are shared out as this document has been using them."""

    clustering: Clustering
    index: NgramIndex  # of the training text with classes for words
    ngrams: Model
    memory: Memory | None

    @classmethod
    def of(
        cls,
        training: TrainingData,
        size: int,
        order: int,
        memory: Memory | None,
        progress: Progress,
    ) -> Self:
        found = find_classes(training, size, progress=progress)
        stream = training.with_text().stream()
        stream = replace(stream, vocabulary=found.vocabulary, ids=found.of[stream.ids])
        index = light_index(stream, order, progress)
        return cls.over(
            found.counts,
            title="Word classes",
            order=order,
            clustering=found,
            index=index,
            ngrams=SMOOTHER.model(index, order),
            memory=memory,
        )

    @lazy
    def emission(self) -> Floats:
        """Per word, its share of its class in the training text."""
        counts, classes = self.clustering.counts.counts[1] + _ADDED, self.clustering.of
        return counts / np.bincount(classes, counts)[classes]

    def score_text(self, text: Text) -> Floats:
        classes, share = self._classes(text), self.emission[text.words]
        if self.memory:
            kept = memorable(text.words, self.clustering.counts)
            own, total = (self.memory.counts(text, [t.words], kept) for t in (text, classes))
            share = (own + _TRUST * share) / (total + _TRUST)
        return share * ngram_scores(self.ngrams, self.index, classes)

    def forecast_text(self, text: Text) -> "ClassForecast":
        history = recent_words(self._classes(text), self.index.vocabulary, self.ngrams.order)
        recent = None
        if self.memory:
            past, weights = self.memory.recent(text)
            weights *= memorable(past.words, self.clustering.counts)
            recent = np.bincount(past.words, weights, len(self.emission))
        classes = self.ngrams.forecast(history)
        return ClassForecast(classes.context, self, classes, recent)

    def _classes(self, text: Text) -> Text:
        return replace(text, ids=self.clustering.of[text.ids])


@dataclass(frozen=True, eq=False, repr=False)
class ClassForecast(Forecast):
    model: ClassModel
    classes: Forecast
    recent: Floats | None  # per word, its weight in the memory

    @lazy
    def probabilities(self) -> Floats:
        return self._within * self.classes.probabilities[self.model.clustering.of]

    def shares(self, words: Ints) -> dict[int | str, Floats]:
        shares = self.classes.shares(self.model.clustering.of[words])
        return {order: share * self._within[words] for order, share in shares.items()}

    def explain(self, word: str) -> Explanation:
        clustering = self.model.clustering
        id_ = clustering.counts.vocabulary.id(word, UNK)
        name, tokens, members, *_ = clustering.classes[clustering.of[id_]]
        usual, share = number(self.model.emission[id_]), float(self._within[id_])
        count = clustering.counts.counts[1][id_]
        formula = f"({count:,} + {_ADDED}) / ({tokens:,} + {_ADDED}×{len(members):,})"
        notes = [f"Its share of its class in the training text is {formula} = {usual}."]
        if self.recent is not None:
            own, total, trust = map(number, (self.recent[id_], self.recent[members].sum(), _TRUST))
            formula = f"({own} + {trust}×{usual}) / ({total} + {trust})"
            notes.append(f"With the recent uses in this text it is {formula} = {number(share)}.")
        part = Part(PartName(f"Share of the class {name}"), share, self.classes.explain(name))
        return Explanation(
            word=word,
            context=self.context,
            probability=part.contribution,
            parts=(part,),
            notes=tuple(notes),
        )

    @lazy
    def _within(self) -> Floats:
        usual, classes = self.model.emission, self.model.clustering.of
        if self.recent is None:
            return usual
        totals = np.bincount(classes, self.recent) + _TRUST
        return (self.recent + _TRUST * usual) / totals[classes]
