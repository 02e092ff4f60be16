"""What every model can do. Panels, commands and analyses know nothing else about one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import partial
from html import escape
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints
from ngramstudio.base.errors import InputError, NeedsSample
from ngramstudio.base.formatting import plural
from ngramstudio.base.lazy import lazy, once
from ngramstudio.base.parallel import in_spans
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK, Stream, TextOptions, Vocabulary
from ngramstudio.corpus.single_lines import LineCoder
from ngramstudio.counts import Counts, Trie
from ngramstudio.counts.trie import ROOT, HashedTrie
from ngramstudio.models.applied_rule import Level
from ngramstudio.models.backoff_path import BackoffPath, Floor, OrderForecast
from ngramstudio.models.forecast import Forecast
from ngramstudio.models.lines import sentence_log10
from ngramstudio.models.packed import OutOfRange, Packed, pack
from ngramstudio.models.scores import Scores
from ngramstudio.models.tables import BREAK, Lookup, OrderTable, classify, raise_order


class Repair(NamedTuple):
    """Something that had to be mended when a model or its counts were read from a file."""

    note: str
    gap: tuple[str, ...] = ()  # if the file lacked n-grams that longer ones need, one of them


class MixtureFit(NamedTuple):
    """How a mixture's weights did on the held-out text that they were fitted to."""

    tokens: int
    base_perplexity: float
    perplexity: float
    means: Floats  # per part of a forecast, its mean weight
    dropped: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Model(ABC):
    """It scores a text, and forecasts and explains the next word."""

    no_backoff_form: ClassVar[str] = (  # the reason and the remedy; empty if it has one
        "it is not one table of n-grams with back-off weights. Use its base model"
    )

    title: str
    order: int
    vocabulary: Vocabulary
    options: TextOptions  # how text must be tokenised for it
    predictable: Flags  # per word id, whether it is in V; <unk> is not if the vocabulary is closed
    counts: Counts | None = None  # what it was estimated from, if known
    files: tuple[str, ...] = ()  # what it was made from, where it has no counts to say so
    normalised: bool = True  # if not, its scores do not sum to 1, and it has no perplexity
    notes: tuple[str, ...] = ()  # fallbacks and repairs that were needed, in plain words
    repairs: tuple[Repair, ...] = ()
    levels: tuple[Level, ...] = ()  # from order 1 up, if it is one smoothing rule for each
    fit: MixtureFit | None = None

    @classmethod
    def like(cls, model: "Model", **own: Any) -> Self:
        """One that reads text as `model` does, predicts the same words, and has its notes."""
        shared = {f.name: getattr(model, f.name) for f in fields(Model)}
        shared.update(levels=(), fit=None)
        return cls(**shared | own)

    @abstractmethod
    def score(self, stream: Stream, progress: Progress = SILENT) -> Scores:
        """The stream may have any vocabulary: words are matched by their spelling."""

    @abstractmethod
    def score_ngrams(self, rows: Ints) -> Floats:
        """Per row of this model's word ids: the last word's probability after the others alone."""

    def score_endings(self, rows: Ints, words: int) -> Floats:
        """[row, word]: `score_ngrams` for each of a row's last few words."""
        stops = range(rows.shape[1] - words + 1, rows.shape[1] + 1)
        return np.array([self.score_ngrams(rows[:, :stop][:, -self.order :]) for stop in stops]).T

    @abstractmethod
    def forecast(self, history: Sequence[str]) -> Forecast:
        """`history` is all the preceding tokens, with their markers."""

    def log10(self, text: str) -> float:
        """The log10 probability of one line of text, with its sentence end."""
        return sentence_log10(self, text)

    @lazy
    def packed(self) -> Packed | None:
        """The form in which it scores lines fastest, if it has one. It is made on first use."""
        return None

    @lazy
    def line_coder(self) -> LineCoder | None:
        """What `log10` remembers of the words that it has met."""
        return LineCoder(self.options, self.vocabulary) if LineCoder.suits(self.options) else None

    def backoff_form(self) -> "NgramModel":
        """The model as listed n-grams and back-off weights, or an error that says why not."""
        raise InputError(f"{self.title} has no back-off form: {self.no_backoff_form}.")

    @property
    def sources(self) -> tuple[str, ...]:
        """The files that it came from, which it must not be written over."""
        return tuple(self.counts.sources) if self.counts else self.files

    def word_ids(self, stream: Stream) -> Ints:
        """Per position, this model's id for the word, or MISSING."""
        if isinstance(stream, str):  # as KenLM's `score` takes it
            raise InputError("For the score of one string, use model.log10(text).")
        if stream.vocabulary is self.vocabulary:
            return stream.ids
        return self.vocabulary.encode(stream.vocabulary.words)[stream.ids]

    def __repr__(self) -> str:
        return f"<{self.title}: {self._size()}>"

    def _repr_html_(self) -> str:
        notes = "".join(f"<li>{escape(note)}</li>" for note in self.notes)
        return f"<p><b>{escape(self.title)}</b>: {self._size()}</p><ul>{notes}</ul>"

    def _size(self) -> str:
        return f"order {self.order}, V = {np.count_nonzero(self.predictable):,}"

    def __getstate__(self) -> dict[str, Any]:
        """What was worked out on first use is left behind."""
        return {f.name: getattr(self, f.name) for f in fields(self)}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class NgramModel(Model):
    """A model of the form "listed n-grams, else weight × the shorter context"."""

    no_backoff_form = ""

    trie: Trie
    uniform: float  # what lies below the unigrams
    chained: bool = True  # if not, each order falls straight to the uniform
    stored: tuple[OrderTable, ...] = ()  # from order 1 up, if they are not worked out when asked
    hashed: HashedTrie | None = None  # the same n-grams, quicker to find

    @abstractmethod
    def orders(self, context: tuple[str, ...], nodes: Sequence[int]) -> Iterator[OrderForecast]:
        """From order 1 up; `nodes` holds the node of each ending of `context`, shortest first."""

    def tables(
        self, lookup: Lookup | None = None, progress: Progress = SILENT
    ) -> Iterator[OrderTable]:
        """From order 1 up: at least what `lookup` needs, or everything if it is None."""
        return iter(self.stored)

    def backoff_form(self) -> Self:
        return self

    @once
    def packed(self) -> Packed | None:
        if self.chained and all(level.rule.unseen_weight == 1 for level in self.levels):
            with suppress(OutOfRange, NeedsSample):
                return pack(self.trie, self.tables(), self.order, self.predictable)
        return None

    @property
    def sizes(self) -> list[int]:
        """How many n-grams of each order it holds."""
        return [self.trie.size(n) for n in range(1, self.order + 1)]

    def _size(self) -> str:
        return f"{super()._size()}, {plural(sum(self.sizes), 'n-gram')}"

    @lazy
    def floor(self) -> Floor:
        return Floor(self.vocabulary, self.predictable, self.uniform, self.counts)

    def score(self, stream: Stream, progress: Progress = SILENT) -> Scores:
        return self.score_lookup(stream, self.look_up(stream), progress)

    def look_up(self, stream: Stream) -> Lookup:
        """The part of scoring that all models over this trie and V share."""
        return self._look_up(self.word_ids(stream), stream.options.marked)

    def score_lookup(self, stream: Stream, lookup: Lookup, progress: Progress = SILENT) -> Scores:
        """As `score`, for a stream that has been looked up."""
        values, matched = self._values(lookup, progress)
        return Scores(stream, values, lookup.unknown, matched)

    def score_ngrams(self, rows: Ints) -> Floats:
        return self.score_endings(rows, 1)[:, 0]

    def score_endings(self, rows: Ints, words: int) -> Floats:
        ids = np.c_[np.full(len(rows), BREAK, np.int32), rows].astype(np.int32, copy=False)
        lookup = self._look_up(ids.ravel(), self.options.marked)
        lookup.reach.reshape(ids.shape)[:, :-words] = 1  # the other words need no context weighed
        values, _ = self._values(lookup, SILENT)
        return values.reshape(ids.shape)[:, -words:]

    def forecast(self, history: Sequence[str]) -> BackoffPath:
        recent = tuple(history[max(len(history) - self.order + 1, 0) :])
        ids = np.append(self.vocabulary.encode(recent), np.int32(UNK))  # any next word
        lookup = self._look_up(ids, self.options.marked)
        length = int(lookup.reach[-1]) - 1
        context = recent[len(recent) - length :]
        nodes = [ROOT, *(int(n[-2]) for n in lookup.nodes[:length])]
        orders = tuple(self.orders(context, nodes))
        return BackoffPath(context, self.floor, orders if self.chained else orders[-1:])

    def _look_up(self, ids: Ints, marked: bool) -> Lookup:
        found, reach = np.empty(len(ids), np.int32), np.empty(len(ids), np.int8)
        unknown, unscored = np.empty(len(ids), np.bool_), np.empty(len(ids), np.bool_)
        classify(ids, self.predictable, marked, self.order, found, unknown, unscored, reach)
        return Lookup(unknown, unscored, (self.hashed or self.trie).walk(found, self.order), reach)

    def _values(self, lookup: Lookup, progress: Progress) -> tuple[Floats, Ints]:
        size, nodes = len(lookup.reach), lookup.nodes
        values, matched = np.empty(size), np.zeros(size, np.int8)
        floor = -1.0 if self.chained else self.uniform
        for order, table in enumerate(self.tables(lookup, progress), 1):
            here = lookup.reach, nodes[max(order - 2, 0)], nodes[order - 1], values, matched
            in_spans(partial(raise_order, order, table, floor, here), size)
        values[lookup.unscored] = np.nan
        matched[lookup.unknown] = 0
        return values, matched


def require_probabilities(model: Model) -> None:
    """Refuse a model that has no perplexity."""
    if not model.normalised:
        raise InputError(
            f"{model.title} gives scores that are not probabilities, so it has no perplexity. "
            "Choose another estimator."
        )
