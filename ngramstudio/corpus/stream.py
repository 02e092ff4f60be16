"""A corpus as the sequence of word ids that is counted and scored."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np

from ngramstudio.base.arrays import (
    Flags,
    Ints,
    distinct,
    largest,
    offsets,
    places_of,
    ranges,
    tally,
)
from ngramstudio.base.errors import InputError, NeedsSample
from ngramstudio.base.lazy import lazy
from ngramstudio.base.mapped import is_mapped, zeros_beside
from ngramstudio.base.parallel import in_spans, kernel, parallel_map
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus.layers import WORD
from ngramstudio.corpus.learning_conventions import with_conventions
from ngramstudio.corpus.normalising import looks_turkish
from ngramstudio.corpus.options import TextOptions, VocabularyLimit
from ngramstudio.corpus.packed_words import PackedWords, batches
from ngramstudio.corpus.spans import spread
from ngramstudio.corpus.tokens import Tokens
from ngramstudio.corpus.vocabulary import BOS, EOS, MARKERS, MISSING, UNK, Vocabulary
from ngramstudio.reading import Document
from ngramstudio.reading.stored import require_text_in_memory

_BLOCK = 1 << 20


@dataclass(frozen=True, eq=False, repr=False)
class Stream:
    """Segments end to end, each laid out as BOS, its words, EOS. No n-gram crosses a segment.

    A segment is a sentence, or a whole document when there are no boundaries. Its markers are
    then silent: they hold their places, but are neither counted nor predicted.
    """

    tokens: Tokens
    options: TextOptions
    vocabulary: Vocabulary
    ids: Ints  # per position
    origin: Ints  # per position, its token in the corpus; a marker has that of the word beside it
    bounds: Ints  # the position of each segment's BOS, then the number of positions

    @classmethod
    def of(cls, tokens: Tokens, options: TextOptions, progress: Progress = SILENT) -> Self:
        progress.report("Building the vocabulary")
        if options.layer != WORD:
            return cls.of(tokens, options.for_words, progress).on_layer(options.layer)
        vocabulary, mapping = _numbered(tokens, options)
        space = vocabulary.id(options.separator) if options.tokeniser.by_character else MISSING
        room = len(tokens) + 2 * len(tokens.sentence_bounds)
        ids, origin = (zeros_beside(tokens.ids, room, np.int32) for _ in range(2))
        bounds = zeros_beside(tokens.ids, len(tokens.sentence_bounds), np.int64)
        segments = _lay_out(tokens.ids, tokens.sentence_bounds, mapping, space, ids, origin, bounds)
        size = bounds[segments]
        return cls(tokens, options, vocabulary, ids[:size], origin[:size], bounds[: segments + 1])

    @classmethod
    def for_training(
        cls, tokens: Tokens, options: TextOptions, progress: Progress = SILENT
    ) -> Self:
        """Like `of`, but the corpus may settle an option, which its test texts then follow."""
        if options.case == "lower" and _is_turkish(tokens, options.language):
            options = replace(options, case="turkish")
        return cls.of(tokens, with_conventions(tokens, options), progress)

    @classmethod
    def from_documents(
        cls, documents: Iterable[Document], options: TextOptions, progress: Progress = SILENT
    ) -> Self:
        """Automatic layers are made only if one of them is to be counted."""
        bare = replace(options, language="", tagger="") if options.layer == WORD else options
        return cls.of(Tokens.tokenise(documents, bare, progress), options, progress)

    @classmethod
    def from_text(cls, text: str, options: TextOptions, progress: Progress = SILENT) -> Self:
        return cls.from_documents([Document.from_text("Text", text)], options, progress)

    def __len__(self) -> int:
        """The number of positions, markers included."""
        return len(self.ids)

    @property
    def segment_count(self) -> int:
        return len(self.bounds) - 1

    @property
    def word_count(self) -> int:
        return len(self.ids) - 2 * self.segment_count

    @property
    def predicted(self) -> Flags:
        """Per position: whether a model predicts it."""
        self.require_memory()
        return self.ids >= (EOS if self.options.marked else UNK)

    @lazy
    def frequencies(self) -> Ints:
        """Per id, how often it occurs; silent markers never do."""
        counts = tally(self.ids, len(self.vocabulary))
        if not self.options.marked:
            counts[[BOS, EOS]] = 0
        return counts

    @lazy
    def segment_documents(self) -> Ints:
        """Per segment, the index of its document in the corpus."""
        self.require_memory()
        return self.tokens.document_of(self.origin[self.bounds[:-1]])

    @lazy
    def document_segments(self) -> Ints:
        """Each document's first segment, then the number of segments. It reads hardly anything."""
        firsts = self.origin.searchsorted(self.tokens.document_bounds.astype(self.origin.dtype))
        return self.bounds.searchsorted(firsts)

    def require_memory(self, what: str = "This") -> None:
        """Before work on all of it at once, which an index on disk may be too large for."""
        if is_mapped(self.ids):
            require_text_in_memory(self.tokens.documents, what)

    @property
    def fits_in_memory(self) -> bool:
        """Whether `require_memory` would pass."""
        with suppress(NeedsSample):
            self.require_memory()
            return True
        return False

    def require_words(self, role: str = "text") -> None:
        if not self.word_count:
            raise InputError(f"The {role} has no words. Check the files and the token settings.")

    def segment_of(self, positions: Ints) -> Ints:
        return np.searchsorted(self.bounds, positions, side="right") - 1

    def segments(self) -> Iterator[tuple[str, ...]]:
        """The words of each segment."""
        self.require_memory()
        for start, stop in pairwise(self.bounds.tolist()):
            yield self.vocabulary.decode(self.ids[start + 1 : stop - 1].tolist())

    def take(self, starts: Ints, stops: Ints) -> Self:
        """The words in these ranges of positions, over the same vocabulary.

        A range that cuts a segment ends it there. Ranges must rise and not overlap.
        """
        self.require_memory()
        inner = ranges(
            self.segment_of(starts) + 1, self.segment_of(np.maximum(stops - 1, starts)) + 1
        )
        inner = inner[inner < self.segment_count]
        firsts = np.sort(np.r_[starts, self.bounds[inner]])
        lasts = np.sort(np.r_[stops, self.bounds[inner]])
        firsts, lasts = firsts[firsts < lasts], lasts[firsts < lasts]
        firsts, lasts = firsts + (self.ids[firsts] == BOS), lasts - (self.ids[lasts - 1] == EOS)
        firsts, lasts = firsts[firsts < lasts], lasts[firsts < lasts]
        positions, bounds = ranges(firsts - 1, lasts + 1), offsets(lasts - firsts + 2)
        ids, origin = self.ids[positions], self.origin[positions]
        ids[bounds[:-1]], origin[bounds[:-1]] = BOS, self.origin[firsts]
        ids[bounds[1:] - 1], origin[bounds[1:] - 1] = EOS, self.origin[lasts - 1]
        return replace(self, ids=ids, origin=origin, bounds=bounds)

    def take_segments(self, chosen: Flags) -> Self:
        edges = self.bounds[np.flatnonzero(np.diff(chosen, prepend=False, append=False))]
        segments = places_of(chosen, self.bounds)
        bounds = zeros_beside(self.bounds, len(segments) + 1, np.int64)
        for at in range(0, len(segments), _BLOCK):
            part = segments[at : at + _BLOCK]
            lengths = self.bounds[part + 1] - self.bounds[part]
            bounds[at : at + len(part) + 1] = bounds[at] + offsets(lengths)
        ids, origin = parallel_map(
            lambda values: _copy_runs(
                values, edges, zeros_beside(values, bounds[-1], values.dtype)
            ),
            (self.ids, self.origin),
        )
        return replace(self, ids=ids, origin=origin, bounds=bounds)

    def take_documents(self, numbers: Iterable[int]) -> Self:
        return self.take_segments(np.isin(self.segment_documents, list(numbers)))

    def recoded(self, vocabulary: Vocabulary) -> Self:
        """The same text over another vocabulary; the words that it lacks become <unk>."""
        mapping = vocabulary.encode(self.vocabulary.words, default=UNK)
        return replace(self, vocabulary=vocabulary, ids=spread(mapping, self.ids))

    def on_layer(self, name: str) -> Self:
        """The same positions with this layer's labels, whatever vocabulary limit was applied."""
        options = replace(self.options, layer=name)
        if not self.word_count:  # so it lacks no label
            return replace(self, options=options)
        labels = self.tokens.layer(name, options.language).ids
        vocabulary, mapping = self.tokens.numbered(name, options)
        ids = zeros_beside(self.ids, len(self), np.int32)
        in_spans(lambda a, b: _label(mapping, labels, self.origin[a:b], ids[a:b]), len(ids))
        ids[self.bounds[:-1]], ids[self.bounds[1:] - 1] = BOS, EOS
        return replace(self, options=options, vocabulary=vocabulary, ids=ids).limited()

    def limited(self, limit: VocabularyLimit | None = None) -> Self:
        """Over a vocabulary of its own: the words that occur here and are within the limit."""
        limit, vocabulary = limit or VocabularyLimit(), self.vocabulary
        counts = self.frequencies.copy()
        counts[: len(MARKERS)] = 0
        if limit.words is not None:
            listed = self.options.tokeniser.normalise([w for w in limit.words if w not in MARKERS])
            return self.recoded(Vocabulary(filter(None, listed)))
        kept = np.flatnonzero(counts >= limit.min_count)
        if limit.size is not None and limit.size < len(kept):
            by_spelling = vocabulary.alphabetical  # so that ties ignore the order of the text
            kept = distinct(by_spelling[largest(counts[by_spelling], limit.size)])
        if len(kept) == len(vocabulary) - len(MARKERS):
            return self
        smaller, mapping = vocabulary.keeping(kept)
        return replace(self, vocabulary=smaller, ids=spread(mapping, self.ids))


def _is_turkish(tokens: Tokens, language: str) -> bool:
    return language in ("tr", "az") if language else looks_turkish(tokens.forms)


def _numbered(tokens: Tokens, options: TextOptions) -> tuple[Vocabulary, Ints]:
    """The words that are counted, and each form's id among them, or MISSING if it is dropped."""
    if isinstance(tokens.forms, PackedWords):
        return Vocabulary.numbering(map(options.tokeniser.normalise, batches(tokens.forms)))
    words = options.tokeniser.normalise(tokens.forms)
    plain = not (options.subwords or options.conventions) and all(
        document.layers is None for document in tokens.documents
    )
    if plain and words == tokens.forms and MARKERS[UNK] not in words:  # as in tokenised text
        vocabulary = Vocabulary.of_distinct([*MARKERS, *words])
        return vocabulary, np.arange(len(MARKERS), len(vocabulary), dtype=np.int32)
    vocabulary = Vocabulary(filter(None, words))
    return vocabulary, vocabulary.encode(words)


@kernel
def _copy_runs(values: Ints, edges: Ints, out: Ints) -> Ints:
    """`edges` are the runs' starts and stops by turns."""
    filled = 0
    for run in range(0, len(edges), 2):
        taken = values[edges[run] : edges[run + 1]]
        room = out[filled:]
        for at in range(len(taken)):
            room[at] = taken[at]
        filled += len(taken)
    return out


@kernel
def _label(mapping: Ints, labels: Ints, origin: Ints, ids: Ints) -> None:
    for at in range(len(ids)):
        ids[at] = mapping[np.uint32(labels[np.uint32(origin[at])])]


@kernel
def _lay_out(
    forms: Ints, sentences: Ints, mapping: Ints, space: int, ids: Ints, origin: Ints, bounds: Ints
) -> int:
    """Map and wrap each sentence that has a word left. Spaces stand only between characters."""
    segments = 0
    for sentence in range(len(sentences) - 1):
        start = bounds[segments]
        at, previous = start + 1, space
        for token in range(sentences[sentence], sentences[sentence + 1]):
            word = mapping[forms[token]]
            if word != MISSING and not word == previous == space:
                ids[at], origin[at], previous = word, token, word
                at += 1
        if at > start + 1:
            at -= previous == space
            ids[start], origin[start] = BOS, origin[start + 1]
            ids[at], origin[at] = EOS, origin[at - 1]
            segments += 1
            bounds[segments] = at + 1
    return segments
