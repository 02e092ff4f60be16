"""Reads the paths that the user gave."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ngramstudio.base.errors import InputError, TooLarge
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.reading import limits
from ngramstudio.reading.decoding import check_encoding
from ngramstudio.reading.document import (
    AmbiguousColumn,
    Document,
    Reading,
    ReadOptions,
    Skipped,
)
from ngramstudio.reading.folders import File, list_files
from ngramstudio.reading.names import numbered_apart, readable

if TYPE_CHECKING:
    from ngramstudio.reading.metadata.sheets import MetadataSheet


def read(
    paths: Iterable[str | Path], options: ReadOptions | None = None, progress: Progress = SILENT
) -> Reading:
    """Read every file in and below `paths`. Raises InputError if none has text."""
    # The readers load here, so that importing Document stays cheap.
    from ngramstudio.reading.extraction import extract

    paths = list(paths)
    options = options or ReadOptions()
    files = files_to_read(paths, options, progress)
    memory = limits.text_limit()
    found: list[Document | Skipped | MetadataSheet] = []
    size = 0
    for file in progress.each("Reading", files):
        start, size_before = len(found), size
        try:
            for item in extract(file, options, memory, progress):
                found.append(item)
                size += limits.MEMBER_COST + (len(item.utf8) if isinstance(item, Document) else 0)
                if size > memory:
                    raise TooLarge(
                        f"There is more text than the free memory allows "
                        f"({limits.megabytes(memory)}). Open fewer files, or index them."
                    )
        except limits.OverLimit as error:
            found[start:], size = [Skipped(file.name, str(error), source=file.path)], size_before
    return assembled(found, paths)


def files_to_read(paths: list[str | Path], options: ReadOptions, progress: Progress) -> list[File]:
    if options.encoding:
        check_encoding(options.encoding)
    return list(_named_apart([file for path in paths for file in list_files(path, progress)]))


def assembled(
    found: "list[Document | Skipped | MetadataSheet]", paths: list[str | Path]
) -> Reading:
    """What the files at these paths gave, with the sheets and notes among it set apart."""
    from ngramstudio.reading.companions import category_lists, without_read_me
    from ngramstudio.reading.metadata.recognition import set_apart

    lists = category_lists([item for item in found if isinstance(item, Document)])
    reading = without_read_me(set_apart([*found, *lists]))
    documents, skipped = reading.documents, reading.skipped
    if not documents:
        raise _nothing_read(paths, skipped)
    names = numbered_apart(document.name for document in documents)
    unique = (
        document if name == document.name else replace(document, name=name)
        for name, document in zip(names, documents, strict=True)
    )
    return replace(reading, documents=tuple(unique))


def _named_apart(files: list[File]) -> Iterator[File]:
    """Put the folder's name before names that several of the paths given have in common."""
    uses = Counter(file.name for file in files)
    for file in files:
        yield replace(file, name=f"{file.root}/{file.name}") if uses[file.name] > 1 else file


def _nothing_read(paths: list[str | Path], skipped: tuple[Skipped, ...]) -> InputError:
    if not skipped:
        where = ", ".join(readable(str(path)) for path in paths[:3]) or "an empty list of paths"
        return InputError(f"There is no text in {where}. Choose a folder that has files in it.")
    first = next((item for item in skipped if item.columns), skipped[0])
    message = f"Cannot read {first.name}: {first.reason}."
    if len(skipped) > 1:
        message += f" The other {len(skipped) - 1:,} gave no text either."
    elif ";" not in first.reason:
        message += " Choose another file."
    return AmbiguousColumn(message, first.columns) if first.columns else InputError(message)
