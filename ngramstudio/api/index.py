"""Building an index on disk."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NamedTuple, Unpack

from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table
from ngramstudio.corpus import TextOptions, VocabularyLimit
from ngramstudio.counts import Corpus
from ngramstudio.project.file import is_project
from ngramstudio.project.index.building import DEFAULT_ORDER, IndexPlan, build
from ngramstudio.project.index.opening import DiskIndex, is_index
from ngramstudio.project.index.sampling import SAMPLE_TOKENS
from ngramstudio.project.library import Library
from ngramstudio.project.metadata import FieldOptions, with_fields
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.sources import Sources, gather, listed
from ngramstudio.reading import ReadOptions


class IndexedOrder(NamedTuple):
    order: Annotated[int, Column("Order")]
    ngrams: Annotated[int, Column("N-grams", "How many distinct ones the index holds")]


def build_index(
    sources: Sources,
    path: str | Path,
    options: TextOptions | Callable[[TextOptions], TextOptions] | None = None,
    *,
    order: int = DEFAULT_ORDER,
    limit: VocabularyLimit | None = None,
    how: ReadOptions | None = None,
    progress: Progress = SILENT,
    **fields: Unpack[FieldOptions],
) -> Corpus:
    """Index texts of any size in the folder `path`, whose name ends in .ngi, and open that.

    After an interruption, the same call goes on from where that one stopped. `options` may be a
    function that changes those which the texts suggest.
    """
    given = listed(sources)
    files = [s for s in given if isinstance(s, str | Path) and not (is_project(s) or is_index(s))]
    others = [source for source in given if not any(source is file for file in files)]
    library = gather(others, how, progress) if others else None
    if library and library.count_file:
        raise InputError(f"{library.count_file.name} holds counts, not text. Choose a text.")

    def adjust(suggested: TextOptions) -> TextOptions:
        own = library.options if library else suggested
        return options(own) if callable(options) else options or own

    def describe(found: Library) -> Library:
        return with_fields(found, progress, **fields)

    limit = limit or (library.limit if library else VocabularyLimit())
    described = (describe, repr(fields)) if any(fields.values()) else (None, "")
    plan = IndexPlan(order, adjust, limit, how or ReadOptions(), *described)
    build([library, *files] if library else files, Path(path), plan, progress)
    return Library.of_index(DiskIndex(path, progress)).load(progress).with_text()


def index_sample(
    index: Studied, tokens: int = SAMPLE_TOKENS, *, progress: Progress = SILENT
) -> Corpus:
    """About so many tokens from all over an index, in memory, for any analysis to work on."""
    if tokens < 1:
        raise InputError("A sample needs at least one token.")
    return Project.of(index, progress).sampled(tokens).detached().with_text()


def index_contents(
    path: str | Path, *, check: bool = False, progress: Progress = SILENT
) -> Table[IndexedOrder]:
    """What an index holds. With `check`, every byte of it is read and compared with its sums."""
    index = DiskIndex(path, progress, check)
    corpus = Library.of_index(index).load(progress).with_text()
    counts = corpus.index(corpus.counted_order)
    rows = [IndexedOrder(n, counts.spectrum(n).types) for n in range(1, counts.order + 1)]
    return Table(
        IndexedOrder,
        rows,
        f"{index.path.name}: {corpus.summary}, in {index.size / 1e6:,.1f} MB",
        tokens=corpus.stream().word_count,
        documents=len(corpus.documents),
        bytes=index.size,
    )
