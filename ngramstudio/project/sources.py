"""Any mix of paths, projects, documents and texts in memory, as one piece of work."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from ngramstudio.base.attachment import Attachment
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import TextOptions, is_tokenised
from ngramstudio.corpus.tokenised import AS_GIVEN, as_document
from ngramstudio.counts import Corpus
from ngramstudio.counts.count_files import count_files_among
from ngramstudio.project.file import ProjectFile, is_project
from ngramstudio.project.index.opening import DiskIndex, index_behind, is_index
from ngramstudio.project.library import Library
from ngramstudio.project.metadata import with_sheets_among
from ngramstudio.project.records import Snapshot
from ngramstudio.project.settings.authorship import AuthorshipSettings
from ngramstudio.project.work import Work
from ngramstudio.reading import Document, ReadOptions, Skipped, read
from ngramstudio.reading.document import AS_CHOSEN
from ngramstudio.reading.metadata.catalogue import Catalogue
from ngramstudio.reading.names import readable

Source = str | Path | Document | Corpus
Sources = Source | Iterable[str | Path | Document | Corpus | Sequence[str]]
TOKENISED = "The text holds <unk>, so it is tokenised already, and is taken as it stands."


def gather(
    sources: Sources, options: ReadOptions | None = None, progress: Progress = SILENT
) -> Library:
    """All the texts. The first project among them, if any, supplies the text settings."""
    return gather_work(sources, options, progress)[0].work.library


def gather_work(
    sources: Sources, options: ReadOptions | None = None, progress: Progress = SILENT
) -> tuple[Snapshot, Path | None]:
    """The first project among them and its path, or else new work, with all the texts."""
    given = listed(sources)
    paths = [source for source in given if isinstance(source, str | Path)]
    projects = [ProjectFile(path) for path in paths if is_project(path)]
    snapshots = [project.open(progress) for project in projects]
    parts = [snapshot.work.library for snapshot in snapshots]
    parts += [Library.of_index(DiskIndex(path, progress)) for path in paths if is_index(path)]
    files = [path for path in paths if not (is_project(path) or is_index(path))]
    if parts:
        parts[0], files = with_sheets_among(parts[0], files, progress)
    if files:
        parts.append(_of_files(files, options, progress))
    parts += _in_memory([source for source in given if not isinstance(source, str | Path)])
    if not parts:
        raise InputError("There is no text to read. Give a file or a folder.")
    library = reduce(Library.plus, parts)
    if not projects:
        return Snapshot(Work(library)), None
    work = replace(snapshots[0].work, library=library)
    work = work.with_changes(AuthorshipSettings, **_marks(snapshots, library))
    chosen = [snapshot.work.groups for snapshot in snapshots]
    if any(chosen):  # each part brings its chosen groups, or else all that it has
        used = (own or part.groups for part, own in zip_longest(parts, chosen))
        work = replace(work, groups=tuple(dict.fromkeys(chain(*used))))
    return replace(snapshots[0], work=work), projects[0].path


def _marks(snapshots: list[Snapshot], library: Library) -> dict[str, tuple[str, ...]]:
    """Every project's roles, under the names that their documents have in the joined library."""
    marks: dict[str, list[str]] = {"questioned": [], "known": [], "background": []}
    joined = iter(library.documents)
    for work in (snapshot.work for snapshot in snapshots):
        names = {
            old.name: new.name for old, new in zip(work.library.documents, joined, strict=False)
        }
        for role, marked in marks.items():
            marked += [names[name] for name in getattr(work.authorship, role) if name in names]
    return {role: tuple(marked) for role, marked in marks.items()}


def listed(sources: Sources) -> list[Any]:
    """One source for each item. A data frame's column holds texts, where a list holds paths."""
    if isinstance(sources, Source):
        return [sources]
    if hasattr(sources, "columns"):
        raise InputError('Give one column of the data frame, such as frame["text"].')
    if hasattr(sources, "dropna"):
        rows = sources.dropna().items()
        return [
            cell if isinstance(cell, list | tuple) else Document.from_text(str(label), str(cell))
            for label, cell in rows
        ]
    if isinstance(sources, bytes | Mapping) or not isinstance(sources, Iterable):
        raise InputError(_unusable(sources))
    return list(sources)


def _of_files(files: list[str | Path], options: ReadOptions | None, progress: Progress) -> Library:
    if counted := count_files_among(files):
        first, *added = map(Attachment, counted)
        return Library(title_of(files), count_file=first, added_counts=tuple(added))
    reading = read(files, options, progress)
    library = _of_documents(title_of(files), reading.documents, reading.skipped)
    return replace(library, catalogue=Catalogue(reading.sheets))


def _of_documents(
    title: str, documents: tuple[Document, ...], skipped: tuple[Skipped, ...] = ()
) -> Library:
    tokens = "whitespace" if is_tokenised(documents) else "words"
    return Library(title, documents, skipped, TextOptions(tokens))


def _in_memory(sources: list[Any]) -> list[Library]:
    parts, documents, sentences = [], [], []
    for source in sources:
        if isinstance(source, Corpus):
            library = Library("Corpus", source.documents, (), source.options, source.limit)
            parts.append(replace(library, index=index_behind(source)))
        elif isinstance(source, Document):
            documents.append(source)
        elif isinstance(source, list | tuple):
            sentences.append(source)
        else:
            raise InputError(_unusable(source))
    if documents:
        parts.append(_of_documents(documents[0].name, tuple(documents)))
    if sentences:
        text = as_document(sentences)
        parts.append(Library(text.name, (text,), options=AS_GIVEN))
    return parts


def _unusable(source: object) -> str:
    return (
        f"Cannot read text from a {type(source).__name__}. Give paths, documents, a corpus, "
        "lists of tokens, or a data frame's column."
    )


def title_of(paths: list[str | Path]) -> str:
    return (
        readable(Path(paths[0]).resolve().name) if len(paths) == 1 else plural(len(paths), "file")
    )


def read_again(
    library: Library, names: Collection[str], encoding: str, progress: Progress = SILENT
) -> Library:
    """With these documents and skipped files read from their sources in another encoding."""
    items: list[Document | Skipped] = [*library.documents, *library.skipped]
    chosen = [item for item in items if item.name in names]
    if any(not item.source or not Path(item.source).is_file() for item in chosen):
        raise InputError("The file that this was read from is not here. Add it again.")
    plain = all(isinstance(item, Document) and item.format == AS_CHOSEN for item in chosen)
    how = ReadOptions(encoding, plain=plain)
    fresh = {s: read([s], how, progress).documents for s in dict.fromkeys(i.source for i in chosen)}

    def again(old: Document) -> Document:
        # Read alone, a file's documents are named without its folders.
        same = (
            d for d in fresh[old.source] if old.name.endswith(d.name) or len(fresh[old.source]) == 1
        )
        if not (new := next(same, None)):
            raise InputError(f"{old.name} is no longer in its file. Add the file again.")
        return replace(
            old,
            utf8=new.utf8,
            encoding=new.encoding,
            warnings=new.warnings,
            format=new.format,
            layers=new.layers,
        )

    documents = tuple(again(d) if d.name in names else d for d in library.documents)
    known = {document.source for document in documents}
    added = tuple(d for source, found in fresh.items() if source not in known for d in found)
    skipped = tuple(s for s in library.skipped if s.name not in names or s.source in known)
    return replace(library, documents=documents, skipped=skipped).plus(Library(documents=added))
