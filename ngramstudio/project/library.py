"""Texts, with the settings that turn them into a corpus."""

from dataclasses import dataclass, field, replace
from typing import Self, cast

from ngramstudio.base.attachment import Attachment
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Stream, TextOptions, VocabularyLimit
from ngramstudio.corpus.tokens import with_tagging
from ngramstudio.counts import Corpus, CountsOnly, TrainingData
from ngramstudio.project import cache
from ngramstudio.project.index.opening import DiskIndex
from ngramstudio.project.index.sampling import SAMPLE_TOKENS, sampled_documents
from ngramstudio.reading import Document, Skipped
from ngramstudio.reading.metadata.catalogue import Catalogue, Unmatched
from ngramstudio.reading.names import numbered_apart
from ngramstudio.reading.stored import groups_of


@dataclass(frozen=True, eq=False)
class Library:
    """The work's main texts are one. So are those with another role, such as a reference."""

    title: str = ""
    documents: tuple[Document, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    options: TextOptions = field(default_factory=TextOptions)
    limit: VocabularyLimit = field(default_factory=VocabularyLimit)
    valid: tuple[Document, ...] = ()  # text for tuning
    count_file: Attachment | None = None  # counts made elsewhere, instead of documents
    added_counts: tuple[Attachment, ...] = ()  # further count files, which are added to it
    catalogue: Catalogue = field(default_factory=Catalogue)
    index: DiskIndex | None = None  # where the documents' text and counts are

    @classmethod
    def of_index(cls, index: DiskIndex) -> Self:
        built, documents = index.manifest, cast("tuple[Document, ...]", index.documents)
        settings = built.skipped, built.options, built.limit
        return cls(index.path.stem, documents, *settings, catalogue=built.catalogue, index=index)

    @lazy
    def groups(self) -> list[str]:
        return groups_of(self.documents)

    @lazy
    def unmatched(self) -> list[Unmatched]:
        """The rows of its sheets that were not used, and the files that have no row."""
        return self.catalogue.unmatched(self.documents)

    @property
    def empty(self) -> bool:
        return not (self.documents or self.count_file)

    @property
    def count_files(self) -> tuple[Attachment, ...]:
        return (self.count_file, *self.added_counts) if self.count_file else ()

    @property
    def sources(self) -> set[str]:
        """The files that it was read from."""
        files = {document.source for document in self.valid}
        if self.index:
            files |= {str(self.index.path), *self.index.manifest.sources}
        else:
            files |= {document.source for document in self.documents}
        files |= {sheet.source for sheet in self.catalogue.sheets}
        return files | {file.origin for file in self.count_files}

    def texts(self) -> tuple[Document, ...]:
        """The documents, for a role that counts cannot take."""
        if self.count_file:
            raise InputError(f"{self.count_file.name} holds counts, not text. Choose a text.")
        if not self.documents:
            raise InputError(f"The text of {self.title} is not here. Choose its files again.")
        return self.documents

    def plus(self, other: "Library") -> Self:
        """With the other's documents added, renamed where their names are taken."""
        if self.count_file or other.count_file:
            raise InputError("A count file cannot be mixed with texts. Open it alone.")
        if index := self.index or other.index:
            raise InputError(
                f"{index.path.name} cannot be mixed with other texts. Open it alone, or index all."
            )
        joined = other.catalogue.extended_to(self.documents, other.documents)
        joined += self.catalogue.extended_to(other.documents, self.documents)
        names = numbered_apart(document.name for document in joined)
        documents = tuple(replace(d, name=name) for d, name in zip(joined, names, strict=True))
        skipped = (*self.skipped, *other.skipped)
        title, catalogue = self.title or other.title, self.catalogue.plus(other.catalogue)
        return replace(self, title=title, documents=documents, skipped=skipped, catalogue=catalogue)

    def sample(self, tokens: int = SAMPLE_TOKENS, progress: Progress = SILENT) -> Self:
        """About so many tokens from all over its index, as texts in memory."""
        if not self.index:
            return self
        progress.report("Taking a sample")
        size = tokens * self.index.documents.size // self.index.words
        documents = sampled_documents(self.documents, size)
        return replace(self, title=f"Sample of {self.title}", documents=documents, index=None)

    def tagged(self, progress: Progress = SILENT) -> Self:
        """With the tagger's labels in its documents, so that a project needs the model no more."""
        documents = self.documents
        if not self.index:
            documents = with_tagging(documents, self.options, progress)
        valid = with_tagging(self.valid, self.options, progress)
        if documents is self.documents and valid is self.valid:
            return self
        return replace(self, documents=documents, valid=valid)

    def by_content(self, progress: Progress = SILENT) -> Self:
        """With a copy of its count files, so that nothing depends on the user's files any more."""
        if not self.count_file:
            return self.tagged(progress)
        first, *added = (file.copied(progress) for file in self.count_files)
        return replace(self, count_file=first, added_counts=tuple(added))

    def load(
        self,
        progress: Progress = SILENT,
        earlier: TrainingData | None = None,
        order: int = 1,
        cached: bool = False,
    ) -> TrainingData:
        """Tokenise the documents, unless `earlier` holds their tokens, or the cache may.

        If counting them to `order` would not fit in memory, that is refused now.
        """
        text = self.documents, self.options, self.limit
        if self.index:
            return self.index.corpus(*text, self.valid, progress)
        if not self.count_file:
            counted = cache.load(*text) if cached else None
            return Corpus.from_documents(
                *text, self.valid, counted=counted, earlier=earlier, order=order, progress=progress
            )
        if self.limit != VocabularyLimit():
            raise InputError("A vocabulary limit needs the text, and a count file holds none.")
        try:
            return self._read_counts(progress)
        except InputError as error:
            for file in self.count_files:
                error = file.reworded(error)
            raise error from None

    def _read_counts(self, progress: Progress) -> CountsOnly:
        """A count file has its own text options, but can only name a subword model."""
        paths = [file.path for file in self.count_files]
        if not self.options.subwords:
            return CountsOnly.read(paths, self.valid, progress)
        counts = CountsOnly.read(paths, (), progress)
        options = replace(self.options, boundaries=counts.options.boundaries)
        valid = Stream.from_documents(self.valid, options, progress) if self.valid else None
        return CountsOnly(replace(counts.index(counts.counted_order), options=options), valid)

    def keep_index(self, corpus: Corpus, progress: Progress = SILENT) -> None:
        """Put what has been counted in the cache, so that a project of it opens at once."""
        if self.index:
            return
        corpus.index(1, progress)
        cache.store(self.documents, self.options, self.limit, corpus.suffix_array, progress)
