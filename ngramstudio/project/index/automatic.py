"""The window's way with a corpus that would not fit in memory: it builds an index by itself."""

import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ngramstudio.base.errors import InputError, TooLarge
from ngramstudio.base.files import safe_name
from ngramstudio.base.places import make_private, place
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import TextOptions
from ngramstudio.corpus.tokens import MOST_BYTES
from ngramstudio.counts.count_files import count_files_among
from ngramstudio.counts.sorting import require_room
from ngramstudio.project.file import is_project
from ngramstudio.project.index.building import DEFAULT_ORDER, IndexPlan, build, job_of
from ngramstudio.project.index.opening import DiskIndex, is_index
from ngramstudio.project.index.storing import is_pipe, size_of
from ngramstudio.project.library import Library
from ngramstudio.project.sources import gather, title_of
from ngramstudio.reading import ReadOptions, limits
from ngramstudio.reading.archives import COMPRESSION_SUFFIX
from ngramstudio.reading.folders import INDEX_SUFFIX, File
from ngramstudio.reading.paths import files_to_read
from ngramstudio.reading.source import suffix_of

_ALL_TEXT = (
    "",
    ".txt",
    ".csv",
    ".tsv",
    ".jsonl",
    ".ndjson",
)  # their size is about that of their text
_PACKING = 4


def gather_or_index(
    paths: Sequence[str],
    how: ReadOptions | None,
    adjust: Callable[[TextOptions], TextOptions],
    progress: Progress,
) -> Library:
    """The texts in memory if they fit, and else in an index, which serves again next time.

    `adjust` says how they will be tokenised.
    """
    if any(is_project(path) or is_index(path) for path in paths) or count_files_among(paths):
        return gather(paths, how, progress)
    plan = IndexPlan(adjust=adjust, how=how or ReadOptions())
    files = files_to_read([*paths], plan.how, progress)
    if any(map(is_pipe, files)):  # it cannot be read a second time
        return gather(paths, how, progress)
    title = title_of([*paths])
    name = f"{safe_name(title)[:60]}-{job_of([*files], plan)[:8]}{INDEX_SUFFIX}"
    path = automatic_indexes() / name
    if not path.exists() and (library := _if_it_fits(paths, files, plan, progress)):
        return library
    with suppress(InputError):  # it is missing, half built or damaged
        return replace(Library.of_index(DiskIndex(path, progress)), title=title)
    make_private(path.parent)
    build(paths, path, plan, progress)
    return replace(Library.of_index(DiskIndex(path, progress)), title=title)


def automatic_indexes() -> Path:
    """Their folder. It is no cache, since projects may refer to them."""
    return place("state") / "indexes"


def indexing_note(library: Library) -> str:
    """What the user should know, if these texts were indexed unasked."""
    if not (library.index and library.index.path.parent == automatic_indexes().absolute()):
        return ""
    return (
        f"This text is too large for the memory, so it is in an index of "
        f"{library.index.size / 1e9:,.1f} GB on disk: {library.index.path}"
    )


def delete_automatic_indexes() -> None:
    shutil.rmtree(automatic_indexes(), ignore_errors=True)


def _if_it_fits(
    paths: Sequence[str], files: list[File], plan: IndexPlan, progress: Progress
) -> Library | None:
    if sum(map(_text_in, files)) > min(limits.text_limit(), MOST_BYTES):
        return None
    try:
        library = gather(paths, plan.how, progress)
    except TooLarge:
        return None
    options = replace(plan.adjust(library.options).for_words, language="", tagger="")
    try:
        require_room(library.documents, options, DEFAULT_ORDER)
    except InputError:
        return None
    return library if size_of(library) < MOST_BYTES else None


def _text_in(file: File) -> int:
    """About how many bytes it has at least."""
    unpacked = COMPRESSION_SUFFIX.sub("", file.name)
    if suffix_of(unpacked) not in _ALL_TEXT:
        return 0
    return size_of(file) * (1 if unpacked == file.name else _PACKING)
