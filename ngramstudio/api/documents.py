"""From files, strings and projects to documents and corpora, and back to a project."""

from dataclasses import replace
from pathlib import Path

from ngramstudio.analysis.documents import DocumentRow, document_table
from ngramstudio.base.outputs import check_output
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.corpus import TextOptions, VocabularyLimit
from ngramstudio.counts import Corpus
from ngramstudio.project import Library, Study
from ngramstudio.project.file import PROJECT, ProjectFile
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.records import Snapshot
from ngramstudio.project.sources import Sources, gather, listed
from ngramstudio.reading import Document


def text(content: str, name: str = "Text", group: str = "") -> Document:
    """Wrap a string, so that it can stand wherever a path can."""
    return Document.from_text(name, content, group=group)


def documents(sources: Sources, progress: Progress = SILENT) -> tuple[Document, ...]:
    """Read files, folders and projects."""
    return gather(sources, None, progress).documents


def load(
    sources: Sources,
    options: TextOptions | None = None,
    *,
    limit: VocabularyLimit | None = None,
    valid: Sources | None = None,
    progress: Progress = SILENT,
) -> Corpus:
    """Read and tokenise a corpus. `valid` is text on which estimators tune their parameters.

    A project gives its chosen groups, with its own settings wherever none are given here.
    """
    project = Project.of(sources, progress)
    tuning = None if valid is None else gather(valid, None, progress).texts()
    return _with_library(project, options=options, limit=limit, valid=tuning).detached()  # type: ignore[return-value]


def contents(corpus: Studied, progress: Progress = SILENT) -> Table[DocumentRow]:
    """Each document with its group, size and encoding, and each skipped file with its reason."""
    project = Project.of(corpus, progress)
    return project.need(listing(project))


def listing(study: Study) -> Query[Table[DocumentRow]]:
    return ask(document_table, study.corpus.stream(), study.library.skipped)


def open_project(path: str | Path, progress: Progress = SILENT) -> Project:
    """A saved project, which any analysis takes in place of a corpus."""
    return Project(ProjectFile(path).open(progress), Path(path), progress)


def save(
    path: str | Path,
    sources: Sources,
    options: TextOptions | None = None,
    order: int | None = None,
    *,
    force: bool = False,
) -> None:
    """Write the texts as a project, and keep their index so that it opens at once.

    It never replaces a text that it reads, and a file that is no project only if `force` is set.
    """
    sources = listed(sources)
    paths = [s for s in sources if isinstance(s, str | Path) and not PROJECT.fits(Path(s))]
    check_output(path, PROJECT, paths, force, "force=True")
    project = _with_library(Project.read(sources), options=options)
    work, selection = project.work, project.selection
    if order is not None:
        work, selection = work.with_model(order=order), replace(selection, order=order)
    loaded = project.load(selection.order)
    ProjectFile(path).save(Snapshot(work, selection))
    if loaded.has_text:
        loaded.index(selection.order)
        work.library.keep_index(loaded.with_text())


def _with_library(project: Project, **values: object) -> Project:
    given = {name: value for name, value in values.items() if value is not None}
    if not given:
        return project
    library: Library = replace(project.library, **given)  # type: ignore[arg-type]
    return project.with_work(replace(project.work, library=library))
