"""The ways to give documents fields in the window, and to group them by one."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Unpack

from PySide6.QtWidgets import QMenu, QWidget

from ngramstudio.api.metadata import typed_fields
from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.project import Work
from ngramstudio.project.metadata import FieldOptions, with_fields, without_sheet
from ngramstudio.reading.metadata import GROUP, Condition, Fields
from ngramstudio.reading.metadata.bins import holds_years
from ngramstudio.reading.metadata.sheets import MetadataSheet
from ngramstudio.ui.session import Session, Then
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import literal

_SHEETS = "Tables (*.csv *.tsv *.txt *.xlsx *.xls *.ods *.json *.jsonl);;All files (*)"
_MOST_OFFERED = 40  # fields in a menu
_PATTERN = """How the files are named, with a word for each field.
Year-President fits 1789-Washington.txt, and Genre+Number fits ca01."""


def ready_fields(session: Session) -> Fields:
    """None at all while there is no text, or they are still being typed."""
    with suppress(NotReady, InputError, Cancelled):
        if session.library.documents:
            return typed_fields(session)
    return Fields(())


def describe(session: Session, then: Then = lambda: None, **options: Unpack[FieldOptions]) -> None:
    """Change the documents' fields or groups, in the background."""
    session.edit(lambda library, progress: with_fields(library, progress, **options), then)


def describe_and_filter(
    session: Session, options: FieldOptions, where: tuple[Condition, ...] | None
) -> None:
    """As the command line asks, once the texts are open."""

    def choose() -> None:
        if where is not None:
            session.change(Work, where=where)

    if options:
        describe(session, choose, **options)
    else:
        choose()


def list_sources(menu: QMenu, parent: QWidget, session: Session) -> None:
    """The entries that add fields, and those that take a sheet away."""

    def add_sheet() -> None:
        if paths := dialogs.files_to_open(parent, "Metadata sheet", _SHEETS):
            describe(session, metadata=paths)

    def name_parts() -> None:
        present = session.library.catalogue.name_pattern or "Year-Author"
        if pattern := dialogs.ask_text(parent, "Fields from file names", _PATTERN, present):
            describe(session, name_fields=pattern)

    def remove(sheet: MetadataSheet) -> None:
        session.edit(lambda library, _: without_sheet(library, sheet))

    for title, add in ("Metadata sheet…", add_sheet), ("Fields from file names…", name_parts):
        menu.addAction(title, add).setEnabled(bool(session.library.documents))
    for sheet in session.library.catalogue.sheets[:_MOST_OFFERED]:
        menu.addAction(literal(f"Remove the sheet {sheet.name}"), partial(remove, sheet))


def groupings(fields: Fields) -> dict[str, str]:
    """What `group_by` may be, and how each is offered."""
    offered = {}
    for field in (fields[name] for name in fields.names[:_MOST_OFFERED] if name != GROUP):
        widths = ["year", "decade", "month"] if field.kind == "date" else []
        widths = ["decade", "century"] if holds_years(field) else widths
        offered[field.name] = field.name
        offered |= {f"{field.name}:{width}": f"{field.name}, by {width}" for width in widths}
    return offered


def list_groupings(menu: QMenu, session: Session, title: Callable[[str], str] = str) -> None:
    """An entry for each field that can give the groups."""
    for name, label in groupings(ready_fields(session)).items():
        menu.addAction(literal(title(label)), partial(describe, session, group_by=name))
