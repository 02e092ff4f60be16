"""The ways to give documents fields in the window, and to group them by one."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Unpack

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from ngramstudio.api.metadata import typed_fields
from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.base.query import ask
from ngramstudio.project import Library, Work
from ngramstudio.project.metadata import (
    FieldOptions,
    sheet_notes,
    with_fields,
    with_sheets_among,
    without_sheet,
)
from ngramstudio.reading.metadata import GROUP, Condition, Fields, fields_of
from ngramstudio.reading.metadata.bins import holds_years
from ngramstudio.reading.metadata.sheets import MetadataSheet
from ngramstudio.ui.session import Session, Then
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import described, fill_on_show, literal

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
        if notes := sheet_notes(session.library):
            session.advice.emit(" ".join(notes))
        if where is not None:
            session.change(Work, where=where)

    if options:
        describe(session, choose, **options)
    elif where is not None:
        choose()


def _report_sheets(session: Session) -> None:
    session.advice.emit(" ".join(sheet_notes(session.library)))
    session.notice.emit(f"The fields are now: {', '.join(fields_of(session.library).names)}.")


def add_if_sheet(session: Session, paths: list[str], otherwise: Then) -> None:
    """A table that is dropped on the texts which it describes joins them, and replaces nothing."""
    from ngramstudio.reading.metadata.recognition import may_be_sheet

    def take(found: tuple[Library, list[str | Path]]) -> None:
        if found[1]:
            otherwise()
        else:
            describe(session, partial(_report_sheets, session), metadata=paths)

    if session.library.documents and paths and all(map(may_be_sheet, paths)):
        session.run(ask(with_sheets_among, session.library, paths), take)
    else:
        otherwise()


def list_sources(menu: QMenu, parent: QWidget, session: Session) -> None:
    """The entries that add fields, and those that take a sheet away."""

    def add_sheet() -> None:
        if paths := dialogs.files_to_open(parent, "Metadata sheet", _SHEETS):
            describe(session, partial(_report_sheets, session), metadata=paths)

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


class GroupingButton(QPushButton):
    """Takes the groups from a field. It is there only while the texts have one."""

    def __init__(self, session: Session, text: str) -> None:
        super().__init__(text)
        described(self, text, "Put the documents in groups by one of their fields")
        self._session = session
        self.setMenu(fill_on_show(QMenu(self), partial(list_groupings, session=session)))
        self.hide()

    def follow(self) -> None:
        self.setVisible(has_fields(self._session))


def has_fields(session: Session) -> bool:
    """Whether the texts have any but their groups."""
    return any(name != GROUP for name in ready_fields(session).names)


def groupings(fields: Fields) -> dict[str, str]:
    """What `group_by` may be, and how each is offered."""
    offered = {}
    for field in (fields[name] for name in fields.names[:_MOST_OFFERED] if name != GROUP):
        widths = ["year", "decade", "month"] if field.kind == "date" else []
        widths = ["decade", "century"] if holds_years(field) else widths
        offered[field.name] = field.name
        offered |= {f"{field.name}:{width}": f"{field.name}, by {width}" for width in widths}
    return offered


def list_groupings(menu: QMenu, session: Session) -> None:
    """An entry for each field that can give the groups."""
    for name, label in groupings(ready_fields(session)).items():
        menu.addAction(literal(f"Group by “{label}”"), partial(describe, session, group_by=name))
