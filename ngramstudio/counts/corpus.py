"""Documents with everything that has been counted from them, so that nothing is counted twice."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress
from operator import is_
from typing import Annotated, ClassVar, NamedTuple, Self, cast
from weakref import WeakValueDictionary

import numpy as np

from ngramstudio.base.arrays import Ints
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural
from ngramstudio.base.lazy import remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table, Tabular
from ngramstudio.corpus import UNK, Stream, TextOptions, Tokens, VocabularyLimit
from ngramstudio.corpus.layers import LEMMA, WORD
from ngramstudio.corpus.learning_conventions import with_conventions
from ngramstudio.counts.filters import DocumentFilter, Where
from ngramstudio.counts.index import NgramIndex, SuffixArray
from ngramstudio.counts.sorting import require_room, unigram_counts
from ngramstudio.counts.training import CountsOnly, TrainingData
from ngramstudio.reading import Document
from ngramstudio.reading.metadata import fields_of
from ngramstudio.reading.stored import are_stored, groups_of, in_memory, require_text_in_memory

NO_WORDS = "The text has no words, only punctuation. Count that, or use another."
_NO_LIMIT = VocabularyLimit()
_HELD_OUT_SHARE = 10  # one part in ten
_RUN = 100  # words
_ENOUGH_HELD_OUT = 100_000  # words; more would only slow tuning down
_RUN_ON = 1000  # words in the average sentence
_UNPUNCTUATED = (
    "The text has hardly any sentence ends. If each line is one, set boundaries to lines."
)


class GroupSize(NamedTuple):
    group: Annotated[str, Column("Group")]
    documents: Annotated[int, Column("Documents")]


class Corpus(Tabular):
    """Tokenised documents. What is derived from them is kept here, with `remembered`.

    `valid` is text for tuning. Without it, a slice of the training text is held out.
    """

    has_text: ClassVar[bool] = True

    def __init__(
        self,
        stream: Stream,
        valid: Stream | None = None,
        counted: SuffixArray | None = None,
        *,
        limit: VocabularyLimit = _NO_LIMIT,
        documents: Sequence[Document] | None = None,
    ) -> None:
        """From a stream to which `limit` has been applied, and maybe its sorted positions."""
        given = stream.tokens.documents if documents is None else documents
        self.documents = cast("tuple[Document, ...]", given if are_stored(given) else tuple(given))
        self.limit = limit
        self.valid = valid
        self.notes: tuple[str, ...] = ()
        self.suffix_array = counted or SuffixArray(stream)
        self._indexes: dict[int, NgramIndex] = {}

    @classmethod
    def from_documents(
        cls,
        documents: Iterable[Document],
        options: TextOptions | None = None,
        limit: VocabularyLimit | None = None,
        valid: Sequence[Document] = (),
        *,
        counted: SuffixArray | None = None,
        earlier: TrainingData | None = None,
        order: int = 1,
        progress: Progress = SILENT,
    ) -> Self:
        """Tokenise the documents, unless they are `counted` or `earlier` holds their tokens.

        If counting them to `order` would not fit in memory, that is refused now.
        """
        options, limit = options or TextOptions(), limit or _NO_LIMIT
        if counted:
            stream = counted.stream
        else:
            documents = documents if isinstance(documents, Sequence) else tuple(documents)
            require_text_in_memory(documents)
            stream = _stream(tuple(map(in_memory, documents)), options, earlier, order, progress)
            if not stream.word_count:
                raise InputError(NO_WORDS)
            if limit != _NO_LIMIT:
                stream = stream.limited(limit)
        for name in {WORD, LEMMA} if LEMMA in stream.tokens.layers else ():
            stream.tokens.spellings(name, stream.options)  # so that the first search is quick
        tuning = Stream.from_documents(valid, stream.options, progress) if valid else None
        corpus = cls(stream, tuning, counted, limit=limit)
        run_on = stream.word_count > _RUN_ON * stream.segment_count
        if run_on and options.boundaries == "sentences" and not options.tokeniser.by_character:
            corpus.notes = (_UNPUNCTUATED,)
        return corpus

    def __repr__(self) -> str:
        return f"<{self.summary}>"

    def table(self) -> Table[GroupSize]:
        """A row for each group."""
        sizes = Counter(document.group for document in self.documents)
        caption = f"{self.summary}. Tokens are {self.options.description}"
        return Table(GroupSize, map(GroupSize._make, sizes.items()), caption)

    @property
    def summary(self) -> str:
        """Its size in words."""
        stream = self.stream()
        sizes = plural(len(self.documents), "document"), plural(stream.word_count, "token")
        types = int(np.count_nonzero(stream.frequencies[UNK:]))
        return f"Corpus of {', '.join(sizes)} and {plural(types, 'type')}"

    @property
    def options(self) -> TextOptions:
        """How the text was tokenised."""
        return self.stream().options

    @property
    def groups(self) -> list[str]:
        """The documents' groups, in order of first appearance."""
        return groups_of(self.documents)

    def stream(self, layer: str = "") -> Stream:
        """The ids that are counted: those of the options' layer, or of another."""
        counted = self.suffix_array.stream
        return counted if layer in ("", counted.options.layer) else self._on_layer(layer)

    @remembered
    def _on_layer(self, layer: str) -> Stream:
        return self.stream().on_layer(layer)

    @property
    def counted_order(self) -> int:
        """Up to this order, `index` takes no time."""
        return self.suffix_array.depth

    def index(self, order: int, progress: Progress = SILENT) -> NgramIndex:
        """The index of exactly this order: the same object each time. Each is counted once."""
        if order not in self._indexes:
            self._indexes.setdefault(order, self.suffix_array.index(order, progress))
        return self._indexes[order]

    def where(self, chosen: DocumentFilter | Where, progress: Progress = SILENT) -> "Corpus":
        """These documents as a corpus of their own, as if nothing else had been opened.

        So the vocabulary limit applies to their own counts. A part may be nearly as large as the
        whole, so it is kept only while it is in use.
        """
        chosen = DocumentFilter.of(chosen)
        if not chosen:
            return self
        parts = self._parts_in_use()
        return parts.get(chosen) or parts.setdefault(chosen, self._part(chosen, progress))

    @remembered
    def _parts_in_use(self) -> "WeakValueDictionary[DocumentFilter, Corpus]":
        return WeakValueDictionary()

    def _part(self, chosen: DocumentFilter, progress: Progress) -> "Corpus":
        progress.report("Choosing documents")
        chosen.check(self.documents)
        tokens = self.stream().tokens
        mask = chosen.mask(fields_of(tokens))
        part = self.stream().take_segments(
            np.repeat(mask, np.diff(self.stream().document_segments))
        )
        if not part.word_count:
            raise chosen.nothing_chosen
        if self.limit != _NO_LIMIT:
            part = part.on_layer(self.options.layer)
        documents = list(compress(tokens.documents, mask.tolist()))
        if len(self.documents) < len(tokens.documents):
            own = {document.name for document in self.documents}
            documents = [document for document in documents if document.name in own]
        return Corpus(part.limited(self.limit), self.valid, limit=self.limit, documents=documents)

    def unlimited(self, progress: Progress = SILENT) -> "Corpus":
        """The same text without the vocabulary limit."""
        return self if self.limit == _NO_LIMIT else self._unlimited(progress)

    @remembered
    def _unlimited(self, progress: Progress) -> "Corpus":
        progress.report("Building the vocabulary")
        return Corpus(
            self.stream().on_layer(self.options.layer), self.valid, documents=self.documents
        )

    def split(self, starts: Ints, stops: Ints) -> "tuple[Corpus, Corpus] | None":
        """The text outside these ranges of positions, and the text inside them.

        Both keep this corpus's vocabulary. None if either would have no words.
        """
        stream = self.stream()
        stream.require_memory()
        rest = stream.take(np.r_[0, stops], np.r_[starts, len(stream)])
        held = stream.take(starts, stops)
        if not (rest.word_count and held.word_count):
            return None
        return (
            Corpus(rest, limit=self.limit, documents=self.documents),
            Corpus(held, limit=self.limit, documents=self.documents),
        )

    @property
    def validation(self) -> "tuple[Corpus, Stream] | None":
        """What to count while tuning and what to score; None if there is just one word."""
        return (self, self.valid) if self.valid else self._held_out()

    @remembered
    def _held_out(self) -> "tuple[Corpus, Stream] | None":
        stream = self.stream()
        stream.require_memory("Tuning without a validation text")
        every = max(_HELD_OUT_SHARE, stream.word_count // _ENOUGH_HELD_OUT)
        starts, stops = stream.bounds[:-1], stream.bounds[1:]
        if self._has_sentences:
            chosen = slice(min(every, stream.segment_count) - 1, None, every)
            parts = self.split(starts[chosen], stops[chosen])
        else:
            tails = (stops - starts - 2) // every
            if not tails.any():
                tails[-1] = 1
            parts = self.split((stops - 1 - tails)[tails > 0], stops[tails > 0])
        return parts and (parts[0], parts[1].stream())

    @property
    @remembered
    def halves(self) -> "tuple[Corpus, Corpus] | None":
        """The first and second half, cut between sentences where there are several."""
        stream = self.stream()
        stream.require_memory()
        if self._has_sentences:
            inner = stream.bounds[1:-1]
            cut = inner[np.abs(inner - len(stream) // 2).argmin()]
        else:
            words_before = stream.bounds - 2 * np.arange(len(stream.bounds))
            segment = np.searchsorted(words_before, stream.word_count // 2, "right") - 1
            cut = stream.word_count // 2 + 2 * segment + 1
        return self.split(np.array([cut]), np.array([len(stream)]))

    @property
    @remembered
    def mixed_halves(self) -> "tuple[Corpus, Corpus] | None":
        """Alternate sentences or, where there are none, alternate runs of words."""
        stream = self.stream()
        cuts = stream.bounds
        if not self._has_sentences:
            cuts = np.r_[np.arange(0, len(stream), min(_RUN, len(stream) // 2)), len(stream)]
        return self.split(cuts[1:-1:2], cuts[2::2])

    @property
    def _has_sentences(self) -> bool:
        return self.options.marked and self.stream().segment_count > 1

    def validated_on(self, text: Stream) -> "Corpus":
        """The same counts, with this text to tune on."""
        if text is self.valid:
            return self
        other = Corpus(
            self.stream(), text, self.suffix_array, limit=self.limit, documents=self.documents
        )
        other._indexes = self._indexes
        return other

    def with_text(self) -> Self:
        """Itself, since a corpus has its text."""
        return self

    def without_text(self) -> TrainingData:
        """For jobs that show no lines. Once this one is dropped, the text's memory is free."""
        if self.counted_order or not self.stream().fits_in_memory:
            return self
        ids, vocabulary = self.stream().ids, self.stream().vocabulary
        return CountsOnly(unigram_counts(ids, vocabulary, self.options), self.valid, ids)


def _stream(
    documents: tuple[Document, ...],
    options: TextOptions,
    earlier: TrainingData | None,
    order: int,
    progress: Progress,
) -> Stream:
    """Whatever still holds of the earlier corpus is used again."""
    old = earlier.with_text().stream() if earlier and earlier.has_text else None
    tokens = _same_tokens(old, documents, options) if old else None
    if tokens is None:
        require_room(documents, replace(options.for_words, language="", tagger=""), order)
        tokens = Tokens.tokenise(documents, options, progress)
    elif (
        old
        and tokens is old.tokens
        and old.options.layer != options.layer
        and with_conventions(tokens, options) == replace(old.options, layer=options.layer)
    ):
        return old.on_layer(options.layer)
    return Stream.for_training(tokens, options, progress)


def _same_tokens(
    old: Stream, documents: tuple[Document, ...], options: TextOptions
) -> Tokens | None:
    counting = {name: getattr(options, name) for name in ("case", "punctuation", "layer")}
    own = old.tokens.documents
    settled = with_conventions(old.tokens, options)
    if replace(old.options, **counting) != settled or len(own) != len(documents):
        return None
    if all(map(is_, documents, own)):
        return old.tokens
    same_text = all(_content(a) == _content(b) for a, b in zip(documents, own, strict=True))
    return replace(old.tokens, documents=documents) if same_text else None


def _content(document: Document) -> tuple[object, ...]:
    return document.utf8, document.layers, document.tagging
