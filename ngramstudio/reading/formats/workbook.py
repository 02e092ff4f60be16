"""Excel and OpenDocument spreadsheets: every visible sheet is a table."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from ngramstudio.base.errors import InputError
from ngramstudio.reading.archives import is_zip, open_package
from ngramstudio.reading.document import AmbiguousColumn, ReadOptions
from ngramstudio.reading.source import Found, InputFile
from ngramstudio.reading.tables import Record, SheetRow, documents_of, names_text, records_of

if TYPE_CHECKING:
    from python_calamine import CalamineSheet


def read(source: InputFile) -> Found:
    options = source.options
    sheets = _sheets(source)
    headers = [tuple(next(_records(sheet, options), Record("", {})).fields) for sheet in sheets]
    sizes = [sheet.height * sheet.width for sheet in sheets]
    for sheet, columns in zip(sheets, headers, strict=True):
        table = replace(source, name=f"{source.name}/{sheet.name}") if len(sheets) > 1 else source
        like_largest = not set(columns).isdisjoint(headers[sizes.index(max(sizes))])
        try:
            if columns and not like_largest and not any(names_text(c, options) for c in columns):
                reason = "a sheet unlike the main one; name its text column to read it"
                raise AmbiguousColumn(reason, columns)
            yield from documents_of(_records(sheet, options), table.in_utf8(), "spreadsheet")
        except InputError as error:
            yield table.skipped(error)


def _sheets(source: InputFile) -> list["CalamineSheet"]:
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    if is_zip(source.data):
        open_package(source)  # only to apply the limit on expansion
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
    except PasswordError as error:
        raise InputError("protected by a password; save a copy without one") from error
    with book:
        sheets = [
            book.get_sheet_by_name(about.name, load_merged_cells=False)
            for about in book.sheets_metadata
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
        ]
    return [sheet for sheet in sheets if sheet.start]


def _records(sheet: "CalamineSheet", options: ReadOptions) -> Iterator[Record]:
    rows = (
        SheetRow(
            number, [f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in cells]
        )
        for number, cells in enumerate(sheet.iter_rows(), 1)
    )
    return records_of(rows, options)
