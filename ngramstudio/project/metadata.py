"""Changes to what a library knows about its documents."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypedDict, Unpack

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.project.library import Library
from ngramstudio.reading import Document, Skipped
from ngramstudio.reading.metadata import FieldConventions, fields_of
from ngramstudio.reading.metadata.catalogue import grouped_by, respelt, unmatched_notes
from ngramstudio.reading.metadata.file_names import named_by
from ngramstudio.reading.metadata.sheets import FileIndex, Join, MetadataSheet


class FieldOptions(TypedDict, total=False):
    """Where the documents' fields come from, and how they are read. None changes nothing."""

    metadata: str | Path | Iterable[str | Path] | None  # sheets that describe the files
    name_fields: str | None  # what the parts of the file names are, such as "Year-President"
    dates: str | None  # "dmy", "mdy" or "ymd", where the dates leave that open
    years_from: int | None  # a year of two digits is among the hundred that start here
    decimal: str | None  # "point" or "comma", where the numbers leave that open
    group_by: str | None  # the field that gives the groups, such as "Party" or "Year:10"


def with_fields(
    library: Library, progress: Progress = SILENT, **options: Unpack[FieldOptions]
) -> Library:
    """The library as these options describe it."""
    if unknown := options.keys() - FieldOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    if not any(options.values()):
        return library
    library.texts()
    if pattern := options.get("name_fields"):
        catalogue = replace(library.catalogue, name_pattern=pattern)
        library = replace(library, documents=named_by(library.documents, pattern))
        library = replace(library, catalogue=catalogue)
    paths = options.get("metadata") or ()
    for path in [paths] if isinstance(paths, str | Path) else paths:
        library = _with_file(library, path, progress)
    said = options.get("dates") or "", options.get("years_from") or 0, options.get("decimal") or ""
    if any(said):
        library = with_spelling(library, FieldConventions(*said))
    if field := options.get("group_by"):
        library = replace(library, documents=grouped_by(fields_of(library), field))
    return library


def with_spelling(library: Library, said: FieldConventions) -> Library:
    """With the fields that were in doubt read as the user has said."""
    catalogue = replace(library.catalogue, spelling=library.catalogue.spelling | said)
    documents = respelt(library.documents, catalogue.spelling)
    return replace(library, documents=documents, catalogue=catalogue)


def with_sheet(library: Library, sheet: MetadataSheet) -> Library:
    """It takes the place of an earlier version of itself, and is no longer among the texts."""
    for old in library.catalogue.sheets:
        if sheet.name == old.name or _same_file(old, sheet):
            library = without_sheet(library, old)
    catalogue = replace(library.catalogue, sheets=(*library.catalogue.sheets, sheet))
    documents = Join.of(sheet, _texts_beside(library, sheet)).described()
    return replace(
        library,
        documents=respelt(documents, catalogue.spelling),
        skipped=tuple(file for file in library.skipped if not _same_file(file, sheet)),
        catalogue=catalogue,
    )


def without_sheet(library: Library, sheet: MetadataSheet) -> Library:
    """Without the sheet and the values that it gave."""
    others = tuple(each for each in library.catalogue.sheets if each != sheet)
    catalogue = replace(library.catalogue, sheets=others)
    documents = catalogue.extended_to(Join.of(sheet, library.documents).undescribed())
    return replace(library, documents=documents, catalogue=catalogue)


def with_sheets_among(
    library: Library, paths: Sequence[str | Path], progress: Progress = SILENT
) -> tuple[Library, list[str | Path]]:
    """With those of the files that describe its documents; and the other files."""
    if not (paths and library.documents):
        return library, list(paths)
    from ngramstudio.reading.metadata.recognition import sheet_for

    index, others = FileIndex(library.documents), []
    for path in paths:
        if sheet := sheet_for(path, index, progress):
            library = with_sheet(library, sheet)
        else:
            others.append(path)
    return library, others


def sheet_notes(library: Library) -> list[str]:
    """What did not match, in a few sentences."""
    return unmatched_notes(library.unmatched)


def _with_file(library: Library, path: str | Path, progress: Progress) -> Library:
    from ngramstudio.reading.metadata.recognition import keyed, read_table

    table = read_table(path, None, progress)
    if not (texts := _texts_beside(library, table)):
        raise InputError(f"{table.name} cannot be both the text and its metadata.")
    return with_sheet(library, keyed(table, texts))


def _texts_beside(library: Library, sheet: MetadataSheet) -> list[Document]:
    sources = {document.source: document for document in library.documents}
    own = {source for source, document in sources.items() if _same_file(document, sheet)}
    return [document for document in library.documents if document.source not in own]


def _same_file(item: Document | Skipped | MetadataSheet, sheet: MetadataSheet) -> bool:
    if not item.source or Path(item.source).name != Path(sheet.source).name:
        return False
    return Path(item.source).resolve() == Path(sheet.source).resolve()
