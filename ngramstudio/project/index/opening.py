"""An index on disk, opened as an ordinary corpus whose arrays are mapped."""

from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, NoReturn

from ngramstudio.base.arrays import Ints
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import once
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Stream, TextOptions, Vocabulary, VocabularyLimit
from ngramstudio.corpus.collation import collation_of
from ngramstudio.corpus.lexicon import Lexicon, WordStore
from ngramstudio.corpus.shards import stored_tokens
from ngramstudio.counts import Corpus, Counts, CountTable, Spectrum, SuffixArray
from ngramstudio.counts.shards import stored_counts
from ngramstudio.project.index.manifest import MANIFEST, checked
from ngramstudio.reading import Document
from ngramstudio.reading.folders import DRAFT_SUFFIX, INDEX_SUFFIX
from ngramstudio.reading.stored import StoredDocuments, are_stored


def is_index(path: str | Path) -> bool:
    """By its name. The manifest stands for its folder, so that a file dialog can choose it."""
    return folder_of(path).name.removesuffix(DRAFT_SUFFIX).lower().endswith(INDEX_SUFFIX)


def folder_of(path: str | Path) -> Path:
    path = Path(path).absolute()
    return path.parent if path.name == MANIFEST else path


def draft_of(folder: Path) -> Path:
    """Where the index is built. It gets its own name only once it is whole."""
    return folder.with_name(folder.name + DRAFT_SUFFIX)


class DiskIndex:
    def __init__(self, path: str | Path, progress: Progress = SILENT, check: bool = False) -> None:
        """With `check`, every byte is read, even if nothing seems to have changed."""
        self.path = folder = folder_of(path)
        if folder.name.endswith(DRAFT_SUFFIX) or (draft_of(folder).exists() > folder.exists()):
            name = folder.name.removesuffix(DRAFT_SUFFIX)
            raise InputError(f"{name} is only half built. Index the same text again to finish it.")
        if not folder.exists():
            raise InputError(f"{str(path)!r} does not exist. Check the path.")
        found = checked(folder, progress, check)
        self.manifest, self.identity, self._arrays = found.manifest, found.identity, found.arrays
        self.documents = StoredDocuments.of(self._arrays)
        self.documents.groups = list(self.manifest.groups)
        self.documents.have_layers = None if len(self._arrays["given-labels"]) else False

    def __repr__(self) -> str:
        return f"DiskIndex({self.path.name!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return DiskIndex, (self.path,)

    @property
    def size(self) -> int:
        """In bytes."""
        return sum(array.nbytes for array in self._arrays.values())

    @property
    def words(self) -> int:
        """Its tokens, without the sentence marks."""
        return self._counted[0].word_count

    def described_by(self, documents: Sequence[Document]) -> Sequence[Document]:
        """Its texts, with the names and fields of these textless documents, if there are any."""
        pairs = zip(documents, self.documents, strict=True) if documents else ()
        return (
            *(replace(d, utf8=own.utf8, layers=own.layers) for d, own in pairs),
        ) or self.documents

    def corpus(
        self,
        documents: Sequence[Document],
        options: TextOptions,
        limit: VocabularyLimit,
        valid: Sequence[Document] = (),
        progress: Progress = SILENT,
    ) -> Corpus:
        """The documents may be described anew, but their text and tokens are as they were built."""
        self.require_as_built(documents, options, limit)
        stream, counts = self._counted
        if documents is not self.documents:
            frequencies = stream.frequencies
            stream = replace(stream, tokens=replace(stream.tokens, documents=tuple(documents)))
            vars(stream)["frequencies"] = frequencies
        counted = _FixedSuffixArray(stream, counts, self._arrays["positions"], self)
        tuning = Stream.from_documents(valid, options, progress) if valid else None
        return Corpus(stream, tuning, counted, limit=limit)

    def require_as_built(
        self, documents: Sequence[Document], options: TextOptions, limit: VocabularyLimit
    ) -> None:
        name, built = self.path.name, self.manifest.options
        if not (len(documents) == len(self.documents) and are_stored(documents)):
            raise InputError(
                f"The documents of {name} are fixed. Use the filter, or index other files."
            )
        for setting in (field.name for field in fields(TextOptions)):
            if getattr(options, setting) != getattr(built, setting):
                raise InputError(
                    f"{name} was built with another setting for {setting.replace('_', ' ')}: its "
                    f"tokens are {built.description}. Keep to that, or index the text again."
                )
        if limit != self.manifest.limit:
            raise InputError(
                f"The vocabulary of {name} is fixed. Index the text again with this limit."
            )

    @once
    def _counted(self) -> tuple[Stream, Counts]:
        arrays, built = self._arrays, self.manifest
        stream = stored_stream(arrays, built.layers, self.documents, built.options)
        vars(stream.vocabulary)["alphabetical"] = arrays["alphabetical"]
        stream.vocabulary.dictionary_ranks[collation_of(built.options)] = arrays["dictionary-ranks"]
        tables = {key: self._table(*key, name) for key, name in table_names(built.order).items()}
        return stream, replace(stored_counts(arrays, stream, built.order), _tables=tables)

    def _table(self, order: int, continuation: bool, name: str) -> CountTable:
        table = CountTable(order, self._arrays[name], continuation)
        vars(table)["spectrum"] = Spectrum(*self._arrays[f"spectrum-{name}"].reshape(2, -1))
        return table


def index_behind(corpus: Corpus) -> DiskIndex | None:
    """The one that this corpus was opened from, if it is all of that."""
    counted = corpus.suffix_array
    return counted.source if isinstance(counted, _FixedSuffixArray) else None


def stored_stream(
    arrays: Any, layers: Sequence[str], documents: Sequence[Document], options: TextOptions
) -> Stream:
    """`arrays` gives each of an index's by its name."""
    store = WordStore(*(arrays[f"lexicon-{name}"] for name in WordStore._fields))
    stream = Stream(
        stored_tokens(arrays, layers, documents),
        options,
        Vocabulary.of_lexicon(Lexicon.of(store)),
        *(arrays[name] for name in ("ids", "origin", "bounds")),
    )
    vars(stream)["frequencies"] = arrays["frequencies"]
    return stream


def table_names(order: int) -> dict[tuple[int, bool], str]:
    """The array of each table that `Counts.table` gives."""
    names = {(n, False): f"counts-{n}" if n > 1 else "unigrams" for n in range(1, order + 1)}
    return names | {(n, True): f"continuations-{n}" for n in range(1, order)}


class _FixedSuffixArray(SuffixArray):
    def __init__(self, stream: Stream, counts: Counts, positions: Ints, index: DiskIndex) -> None:
        super().__init__(stream, (counts, positions[:, None]))
        self.source = index

    def _sort(self, depth: int, progress: Progress) -> NoReturn:
        raise InputError(
            f"{self.source.path.name} is counted up to order {self.depth}, and this needs order "
            f"{depth}. Lower the order, or index the text again with --order {depth}."
        )
