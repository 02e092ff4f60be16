"""Overruling how files were understood, and taking that back."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.project.library import Library
from ngramstudio.reading import Document, ReadOptions, Skipped, read
from ngramstudio.reading.document import AS_CHOSEN, TEXT_IN
from ngramstudio.reading.names import readable

# Plain text itself, and files whose bytes are not text.
_FIXED = re.compile(
    "plain text|Word document|OpenDocument text|PDF|RTF|EPUB book|(?:spreadsheet|Parquet),.*"
)


def read_as_plain(
    library: Library, names: Collection[str], plain: bool = True, progress: Progress = SILENT
) -> Library:
    """With the files of these documents read as plain text, or else by their format again.

    All of a file's turns or rows give way to one document, and the other way round.
    """
    documents = library.documents
    chosen = [document for document in documents if document.name in names]
    unread = [file for file in library.skipped if plain and file.name in names]
    sources = {document.source for document in chosen} | {file.source for file in unread}
    if not all(Path(source).is_file() for source in sources):
        raise InputError(
            "The file that this was read from is not here, or is outside the project's folder. "
            "Add it again."
        )
    by_source = defaultdict(list)
    for document in filter(can_be_overruled, chosen):
        by_source[document.source, document.encoding, document.format].append(document)
    for (_, encoding, format), own in progress.each("Reading", by_source.items()):
        column = format.partition(TEXT_IN)[2][1:-1] or None  # within its quotation marks
        as_plain = _read(own[0], ReadOptions(encoding, plain=True), progress)
        by_format = partial(_read, own[0], ReadOptions(encoding, column), progress)
        fresh = as_plain if plain else by_format()
        files = [each.name for each in as_plain if any(_is_in(d, each.name) for d in own)]
        if not files:
            raise InputError(f"{own[0].name} is no longer in its file. Add the file again.")
        present = {d.utf8 for d in (as_plain if format == AS_CHOSEN else by_format())}
        for file in files:
            if any(_is_in(d, file) and d.utf8 not in present for d in documents):
                raise InputError(
                    f"{file} has changed since it was read, so it would give another text. "
                    "Add it again."
                )
            new = [document for document in fresh if _is_in(document, file)]
            documents = tuple(_replaced(documents, file, new))
    skipped = library.skipped
    for item in unread:
        found = _read(item, ReadOptions(plain=True), progress)
        if new := [document for document in found if document.name == item.name]:
            documents += tuple(new)
            skipped = tuple(other for other in skipped if other is not item)
    return replace(library, documents=documents, skipped=skipped)


def can_be_overruled(document: Document) -> bool:
    """Whether reading its file as plain text, or no longer so, would count something else."""
    return bool(document.format) and not _FIXED.fullmatch(document.format)


def has_its_file(document: Document) -> bool:
    """Not if that has moved, or lay outside the folder of a project that has been reopened."""
    return Path(document.source).is_file()


def found_at(library: Library, name: str, path: str) -> Library:
    """With the user's word for where this document's file is."""
    documents = (replace(d, source=path) if d.name == name else d for d in library.documents)
    return replace(library, documents=tuple(documents))


def same_or_nearest(documents: Sequence[Document], name: str) -> Document:
    """The document of this name, else one that took its place, else the first."""
    same = (d for d in documents if d.name == name)
    related = (d for d in documents if _is_in(d, name) or name.startswith(f"{d.name}/"))
    return next(chain(same, related), documents[0])


def _read(old: Document | Skipped, options: ReadOptions, progress: Progress) -> list[Document]:
    """Read alone, a file's documents are named without its folders."""
    found = read([old.source], options, progress).documents
    return [replace(document, name=_folder(old) + document.name) for document in found]


def _folder(document: Document | Skipped) -> str:
    before, found, _ = f"/{document.name}/".partition(f"/{readable(Path(document.source).name)}/")
    return f"{before}/"[1:] if found else ""


def _is_in(document: Document, file: str) -> bool:
    return document.name == file or document.name.startswith(f"{file}/")


def _replaced(documents: Sequence[Document], file: str, new: list[Document]) -> Iterator[Document]:
    """The new documents take the place of the old, with the group and fields that all those had."""
    old = [document for document in documents if _is_in(document, file)]
    first = old[0]
    group = first.group if all(d.group == first.group for d in old) else first.folder
    fields = {k: v for k, v in first.metadata.items() if all(d.metadata.get(k) == v for d in old)}
    for document in documents:
        if document is first:
            for each in new:
                metadata = {**fields, **each.metadata}
                yield replace(
                    each, group=group, folder=first.folder, work=first.work, metadata=metadata
                )
        elif not _is_in(document, file):
            yield document
