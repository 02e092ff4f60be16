"""The texts that are open, with the settings that turn them into a corpus."""

from dataclasses import dataclass, field, replace
from typing import Self

from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import lazy
from ngramstudio.base.memory import require_memory
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Stream, TextOptions, Tokens, VocabularyLimit
from ngramstudio.counts import Corpus
from ngramstudio.counts.corpus import Precounted
from ngramstudio.counts.count_files import read_counts
from ngramstudio.counts.sorting import TOO_LARGE, memory_to_count
from ngramstudio.project import cache
from ngramstudio.reading import Document, Skipped
from ngramstudio.reading.names import numbered_apart

_SURELY_FITS = 5_000_000  # bytes of text
_SAMPLED_DOCUMENTS, _SAMPLED_BYTES = 20, 10_000
_RUN_ON = 1000  # words in the average sentence
_UNPUNCTUATED = (
    "The text has hardly any sentence ends. If each line is one, set boundaries to lines.",
)
_BYTES_PER_TOKEN = 20  # the corpus, its stream and a share of the vocabulary


@dataclass(frozen=True, eq=False)
class Library:
    title: str = ""
    documents: tuple[Document, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    options: TextOptions = field(default_factory=TextOptions)
    limit: VocabularyLimit = field(default_factory=VocabularyLimit)
    valid: tuple[Document, ...] = ()  # text for tuning
    count_file: str = ""  # counts made elsewhere, instead of documents
    cached: bool = False  # it belongs to a project, so its index may be on disk

    @lazy
    def groups(self) -> list[str]:
        return list(dict.fromkeys(document.group for document in self.documents))

    @property
    def empty(self) -> bool:
        return not (self.documents or self.count_file)

    def words(self) -> tuple[str, ...]:
        """The documents as a list of words, such as a vocabulary."""
        return tuple(word for document in self.documents for word in document.text.split())

    def plus(self, other: "Library") -> Self:
        """With the other's documents added, renamed where their names are taken."""
        if self.count_file or other.count_file:
            raise InputError("A count file cannot be mixed with texts. Open it alone.")
        joined = (*self.documents, *other.documents)
        names = numbered_apart(document.name for document in joined)
        documents = tuple(replace(d, name=name) for d, name in zip(joined, names, strict=True))
        skipped = (*self.skipped, *other.skipped)
        return replace(self, title=self.title or other.title, documents=documents, skipped=skipped)

    def load(
        self, progress: Progress = SILENT, earlier: Corpus | None = None, order: int = 1
    ) -> Corpus:
        """Tokenise the documents, unless the cache or `earlier` already holds their tokens.

        If counting them to `order` would not fit in memory, that is refused now.
        """
        if self.count_file:
            return self._counts(progress)
        index = cache.recall(self) if self.cached else None
        stream = index.stream if index else self._stream(progress, earlier, order)
        valid = Stream.from_documents(self.valid, stream.options, progress) if self.valid else None
        training = Corpus(stream, valid, index)
        if (
            self.options.boundaries == "sentences"
            and stream.word_count > _RUN_ON * stream.segment_count
        ):
            training.notes = _UNPUNCTUATED * (self.options.tokens != "characters")
        return training

    def _counts(self, progress: Progress) -> Corpus:
        if self.limit != VocabularyLimit():
            raise InputError("A vocabulary limit needs the text, and a count file holds none.")
        counts = read_counts([self.count_file], progress)
        valid = Stream.from_documents(self.valid, counts.options, progress) if self.valid else None
        return Precounted(counts, valid, counts.notes)

    def _stream(self, progress: Progress, earlier: Corpus | None, order: int) -> Stream:
        if (
            earlier
            and not isinstance(earlier, Precounted)
            and self._has_tokens_of(earlier.stream())
        ):
            corpus = replace(earlier.stream().tokens, documents=self.documents)
        else:
            self._require_room(order)
            corpus = Tokens.tokenise(self.documents, self.options, progress)
        stream = Stream.for_training(corpus, self.options, progress)
        if not stream.word_count:
            raise InputError("The text has no words, only punctuation. Count that, or use another.")
        return stream if self.limit == VocabularyLimit() else stream.limited(self.limit)

    def _require_room(self, order: int) -> None:
        size = sum(len(document.utf8) for document in self.documents)
        if size < _SURELY_FITS:
            return
        step = -(-len(self.documents) // _SAMPLED_DOCUMENTS)
        middles = (
            memoryview(d.utf8)[len(d.utf8) // 2 :][:_SAMPLED_BYTES] for d in self.documents[::step]
        )
        sample = b"\n\n".join(middles).decode(errors="ignore")
        density = len(Stream.from_text(sample, self.options)) / max(len(sample.encode()), 1)
        needed = (
            size + size * density * _BYTES_PER_TOKEN + memory_to_count(size * density, 1, order)
        )
        require_memory(
            needed,
            f"Counting {size * density / 1e6:,.0f} million tokens to order {order}",
            TOO_LARGE,
        )

    def _has_tokens_of(self, stream: Stream) -> bool:
        ours, theirs = self.options, stream.options
        same_options = (ours.tokens, ours.boundaries) == (theirs.tokens, theirs.boundaries)
        texts = (
            [d.utf8 for d in documents] for documents in (self.documents, stream.tokens.documents)
        )
        return same_options and next(texts) == next(texts)


def subcorpus(
    corpus: Corpus, groups: tuple[str, ...], limit: VocabularyLimit, progress: Progress = SILENT
) -> Corpus:
    """These groups as a corpus of their own, as if nothing else had been opened."""
    progress.report("Choosing groups")
    whole = corpus.stream()
    if limit != VocabularyLimit():  # the limit applies to the part's counts, not the whole's
        whole = Stream.of(whole.tokens, whole.options, progress)
    return Corpus(whole.take_groups(groups).limited(limit), corpus.valid)
