"""Training text with everything that has been counted from it, so that nothing is counted twice."""

import threading
from typing import cast

import numpy as np

from ngramstudio.base.arrays import Ints
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Stream, TextOptions
from ngramstudio.counts.counts import Counts
from ngramstudio.counts.index import NgramIndex, check_order
from ngramstudio.counts.sorting import count_up_to, unigram_counts

_HELD_OUT_SHARE = 10  # one part in ten
_RUN = 100  # words
_ENOUGH_HELD_OUT = 100_000  # words; more would only slow tuning down


class Corpus:
    """`valid` is text for tuning. Without it, a slice of the training text is held out."""

    notes: tuple[str, ...] = ()  # repairs that reading needed

    def __init__(
        self, stream: Stream, valid: Stream | None = None, index: NgramIndex | None = None
    ) -> None:
        self._stream = stream
        self.valid = valid
        self._index = index
        self._lock = threading.Lock()

    def stream(self) -> Stream:
        return self._stream

    @property
    def options(self) -> TextOptions:
        return self.stream().options

    @property
    def counted_order(self) -> int:
        return self._index.order if self._index else 0

    def index(self, order: int, progress: Progress = SILENT) -> NgramIndex:
        """An index of at least this order. Higher orders are added when first asked for."""
        check_order(order)
        if self.counted_order < order:
            with self._lock:
                if not self._index:
                    self._index = NgramIndex.build(self.stream(), order, progress)
                elif self._index.order < order:
                    self._index = self._index.extended(order, progress)
        assert self._index
        return self._index

    def without_text(self) -> "Corpus":
        """For jobs that show no lines. Once this one is dropped, the text's memory is free."""
        if self._index:
            return self
        ids, vocabulary = self.stream().ids, self.stream().vocabulary
        return Precounted(unigram_counts(ids, vocabulary, self.options), self.valid, (), ids)

    def validated_on(self, text: Stream) -> "Corpus":
        """The same counts, with this text to tune on."""
        return self if text is self.valid else Corpus(self.stream(), text, self._index)

    @lazy
    def validation(self) -> tuple["Corpus", Stream] | None:
        """What to count while tuning and what to score; None if there is just one word."""
        if self.valid:
            return self, self.valid
        stream = self.stream()
        every = max(_HELD_OUT_SHARE, stream.word_count // _ENOUGH_HELD_OUT)
        starts, stops = stream.bounds[:-1], stream.bounds[1:]
        if stream.options.marked and stream.segment_count > 1:
            chosen = slice(min(every, stream.segment_count) - 1, None, every)
            return self._split(starts[chosen], stops[chosen])
        tails = (stops - starts - 2) // every
        if not tails.any():
            tails[-1] = 1
        return self._split((stops - 1 - tails)[tails > 0], stops[tails > 0])

    @lazy
    def halves(self) -> tuple["Corpus", "Corpus"] | None:
        """The first and second half, cut between sentences where there are several."""
        stream = self.stream()
        if stream.options.marked and stream.segment_count > 1:
            inner = stream.bounds[1:-1]
            cut = inner[np.abs(inner - len(stream) // 2).argmin()]
        else:
            words_before = stream.bounds - 2 * np.arange(len(stream.bounds))
            segment = np.searchsorted(words_before, stream.word_count // 2, "right") - 1
            cut = stream.word_count // 2 + 2 * segment + 1
        split = self._split(np.array([cut]), np.array([len(stream)]))
        return split and (split[0], Corpus(split[1]))

    @lazy
    def mixed_halves(self) -> tuple["Corpus", "Corpus"] | None:
        """Alternate sentences or, where there are none, alternate runs of words."""
        stream = self.stream()
        cuts = stream.bounds
        if not stream.options.marked or stream.segment_count == 1:
            cuts = np.r_[np.arange(0, len(stream), min(_RUN, len(stream) // 2)), len(stream)]
        split = self._split(cuts[1:-1:2], cuts[2::2])
        return split and (split[0], Corpus(split[1]))

    def _split(self, starts: Ints, stops: Ints) -> tuple["Corpus", Stream] | None:
        kept = self.stream().take(np.r_[0, stops], np.r_[starts, len(self.stream())])
        held = self.stream().take(starts, stops)
        return (Corpus(kept), held) if kept.word_count and held.word_count else None


class Precounted(Corpus):
    """Counts with no text behind them. Given its word `ids`, it counts them when first asked."""

    def __init__(
        self, counts: Counts, valid: Stream | None, notes: tuple[str, ...], ids: Ints | None = None
    ) -> None:
        self._counts, self.valid, self.notes, self._ids = counts, valid, notes, ids

    def stream(self) -> Stream:
        raise InputError("This needs the text, and a count file holds none. Open the text itself.")

    @property
    def options(self) -> TextOptions:
        return self._counts.options

    @property
    def counted_order(self) -> int:
        return self._counts.order

    def index(self, order: int, progress: Progress = SILENT) -> NgramIndex:
        check_order(order)
        if order > self.counted_order and self._ids is not None:
            unigrams = unigram_counts(self._ids, self._counts.vocabulary, self.options)
            self._counts = count_up_to(order, unigrams, self._hand_over(), None, progress)[0]
        if order > self.counted_order:
            raise InputError(
                f"The count file stops at order {self.counted_order}. Lower the order."
            )
        return cast(NgramIndex, self._counts)  # users of positions ask for `stream` first

    @lazy
    def validation(self) -> tuple[Corpus, Stream] | None:
        return (self, self.valid) if self.valid else None

    def without_text(self) -> Corpus:
        return self

    def _hand_over(self) -> Ints:
        ids, self._ids = self._ids, None
        assert ids is not None
        return ids
