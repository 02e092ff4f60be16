"""From the options of `add_fields` to the documents' fields and the filter."""

from argparse import Namespace

from ngramstudio.api.metadata import described
from ngramstudio.base.formatting import plural
from ngramstudio.cli.output import warn
from ngramstudio.counts.filters import DocumentFilter, conditions
from ngramstudio.project import Work
from ngramstudio.project.metadata import FieldOptions, sheet_notes
from ngramstudio.project.project import Project
from ngramstudio.reading.metadata import Condition, fields_of


def field_options(arguments: Namespace) -> FieldOptions:
    """Those that were given."""
    given = vars(arguments)
    return {name: given[name] for name in FieldOptions.__annotations__ if given.get(name)}  # type: ignore[return-value]


def where(arguments: Namespace) -> tuple[Condition, ...] | None:
    """None leaves a project's own conditions."""
    given = vars(arguments)
    return conditions(given.get("where") or ()) or (() if given.get("no_filter") else None)


def with_metadata(arguments: Namespace, project: Project) -> Project:
    """With notes on standard error about what did not match, and what the filter leaves out."""
    project = described(project, where(arguments), **field_options(arguments))
    column = vars(arguments).get("group_column")
    sheets = project.library.catalogue.sheets
    if column and any(column.casefold() in map(str.casefold, sheet.columns) for sheet in sheets):
        project = described(project, group_by=column)
    for note in *sheet_notes(project.library), *_filter_notes(project.work):
        warn(f"note: {note}")
    return project


def _filter_notes(work: Work) -> list[str]:
    if not work.where:
        return []
    fields, chosen = fields_of(work.library), DocumentFilter(where=work.where)
    documents = plural(len(work.library.texts()), "document")
    met = int(chosen.mask(fields).sum())
    if not met:
        raise chosen.nothing_chosen
    tested = dict.fromkeys(fields[condition.field] for condition in work.where)
    notes = [field.note for field in tested if field.note and not field.doubt]
    return [f"Using {met:,} of {documents}: {chosen.label}.", *notes]
