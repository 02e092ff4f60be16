"""From files, strings and projects to documents and corpora, and back to a project."""

from dataclasses import replace
from pathlib import Path
from typing import Unpack

from ngramstudio.analysis.documents import DocumentRow, document_table
from ngramstudio.api.metadata import described
from ngramstudio.base.outputs import check_output
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.corpus import Stream, TextOptions, VocabularyLimit
from ngramstudio.counts import Corpus
from ngramstudio.counts.filters import Where
from ngramstudio.project import Library, Study
from ngramstudio.project.file import PROJECT, ProjectFile
from ngramstudio.project.metadata import FieldOptions
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.records import Snapshot
from ngramstudio.project.sources import Sources, gather
from ngramstudio.reading import Document


def text(content: str, name: str = "Text", group: str = "") -> Document:
    """Wrap a string, so that it can stand wherever a path can."""
    return Document.from_text(name, content, group=group)


def documents(sources: Studied, progress: Progress = SILENT) -> tuple[Document, ...]:
    """Read files, folders and projects."""
    return Project.of(sources, progress).library.documents


def load(
    sources: Studied,
    options: TextOptions | None = None,
    *,
    limit: VocabularyLimit | None = None,
    valid: Sources | None = None,
    where: Where | None = None,
    progress: Progress = SILENT,
    **fields: Unpack[FieldOptions],
) -> Corpus:
    """Read and tokenise a corpus. `valid` is text on which estimators tune their parameters.

    `where` keeps the documents that meet conditions such as "Year>=1900". `metadata` names a
    sheet that describes the files, and `group_by` a field that gives their groups.
    A project gives its chosen documents, with its own settings wherever none are given here.
    """
    project = described(sources, where, progress, **fields)
    tuning = None if valid is None else gather(valid, None, progress).texts()
    return _with_library(project, options=options, limit=limit, valid=tuning).detached()  # type: ignore[return-value]


def contents(
    corpus: Studied, progress: Progress = SILENT, **fields: Unpack[FieldOptions]
) -> Table[DocumentRow]:
    """Each document with its group, size and fields, and each skipped file with its reason."""
    project = described(corpus, None, progress, **fields)
    return project.need(listing(project))


def listing(study: Study) -> Query[Table[DocumentRow]]:
    return ask(_listing, study.corpus.stream(), study.library)


def open_project(path: str | Path, progress: Progress = SILENT) -> Project:
    """A saved project, which any analysis takes in place of a corpus."""
    return Project(ProjectFile(path).open(progress), Path(path), progress)


def save(
    path: str | Path,
    sources: Studied,
    options: TextOptions | None = None,
    order: int | None = None,
    *,
    force: bool = False,
    where: Where | None = None,
    **fields: Unpack[FieldOptions],
) -> None:
    """Write texts, or a project with all its work, and keep the index so that it opens at once.

    It never replaces one of the texts, and a file that is no project only if `force` is set.
    """
    project = _with_library(described(sources, where, **fields), options=options)
    check_output(path, PROJECT, project.work.sources, force, "force=True")
    project = project.with_work(replace(project.work, library=project.library.tagged()))
    work, selection = project.work, project.selection
    if order is not None:
        work, selection = work.with_model_options(None, order, {}), replace(selection, order=order)
    loaded = project.load(selection.order)
    ProjectFile(path).save(Snapshot(work, selection))
    if loaded.has_text and work.library.documents:
        loaded.index(selection.order)
        work.library.keep_index(loaded.with_text())


def _listing(stream: Stream, library: Library, progress: Progress) -> Table[DocumentRow]:
    return document_table(stream, library.skipped, library.unmatched, progress)


def _with_library(project: Project, **values: object) -> Project:
    given = {name: value for name, value in values.items() if value is not None}
    if not given:
        return project
    library: Library = replace(project.library, **given)  # type: ignore[arg-type]
    return project.with_work(replace(project.work, library=library))
