"""The documents' fields, and the filter that tests them."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import ask
from ngramstudio.base.table import Table
from ngramstudio.counts.filters import Where, conditions
from ngramstudio.project import Library, Study
from ngramstudio.project.metadata import FieldOptions, with_fields
from ngramstudio.project.project import Project, Studied
from ngramstudio.reading.metadata import Fields, fields_of

if TYPE_CHECKING:
    from ngramstudio.corpus import Tokens


def fields(
    corpus: Studied,
    name: str | None = None,
    *,
    where: Where | None = None,
    progress: Progress = SILENT,
    **options: Unpack[FieldOptions],
) -> Table[Any]:
    """Each field with its type; or, given a field's `name`, how much text each value holds.

    The first table's `facts["unmatched"]` lists the sheets' unused rows, and the files that have
    no row. The second counts only the documents that meet `where`.
    """
    from ngramstudio.analysis.metadata import field_table, value_table

    project = described(corpus, where, progress, **options)
    project.library.texts()
    if name is None:
        return field_table(fields_of(project.library), project.library.unmatched)
    return value_table(project.corpus.stream(), name, project.work.filter)


def described(
    source: Studied,
    where: Where | None = None,
    progress: Progress = SILENT,
    **options: Unpack[FieldOptions],
) -> Project:
    """Whatever a function of the API was given, with these fields and, if given, this filter."""
    project = Project.of(source, progress)
    library = with_fields(project.library, project.progress, **options)
    work = project.work if library is project.library else project.work.with_library(library)
    return project.with_work(work if where is None else replace(work, where=conditions(where)))


def typed_fields(study: Study) -> Fields:
    """The corpus's fields, all of them typed, so that the window may read them at once."""
    return study.need(ask(_typed, study.corpus.stream().tokens, study.library))


def field_names(study: Study) -> list[str]:
    """Empty if there is nothing to offer."""
    return typed_fields(study).names if study.library.documents else []


def _typed(tokens: "Tokens", library: Library, progress: Progress) -> Fields:
    """The sheets are matched here too, so that `library.unmatched` is ready."""
    found = fields_of(tokens)
    for _ in library.unmatched, *found:
        progress.check()
    return found
