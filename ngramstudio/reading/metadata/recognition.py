"""Telling the tables that describe texts from the tables that hold them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.reading.document import Document, Reading, ReadOptions, Skipped
from ngramstudio.reading.metadata.file_names import file_of, name_fields, stem
from ngramstudio.reading.metadata.sheets import FileIndex, Join, MetadataSheet
from ngramstudio.reading.metadata.spelling import folded
from ngramstudio.reading.names import readable
from ngramstudio.reading.source import InputFile, suffix_of
from ngramstudio.reading.tables import SAMPLE_ROWS, Record, names_text

_MOST_ROWS = 100_000  # a longer table is taken for text, unless its name says otherwise
_DISTINCT = 0.8  # the share of a key's values that must differ
_TELLING_NAME = re.compile(r"meta[-_ ]?data|(?<![a-z])(?:meta|speakers|participants)(?![a-z])")
_TABLES = [
    ".csv",
    ".tsv",
    ".xlsx",
    ".xlsm",
    ".xlsb",
    ".xls",
    ".ods",
    ".json",
    ".jsonl",
    ".ndjson",
    ".parquet",
]


def possible_sheet(
    records: Iterator[Record], source: InputFile
) -> tuple[list[MetadataSheet], Iterator[Record]]:
    """The table as a sheet, unless it plainly holds texts, and its records once more."""
    head = list(islice(records, SAMPLE_ROWS))
    if not head:
        return [], records
    if not _says_so(source.name) and len(head) == SAMPLE_ROWS:
        names_a_file = any(stem(cell) != cell for cell in head[0].fields.values())
        if _holds_text(_as_sheet(head, source)) and not names_a_file:
            return [], chain(head, records)
        head += islice(records, _MOST_ROWS)
        if len(head) > _MOST_ROWS:
            return [], chain(head, records)
    head += records
    return [_as_sheet(head, source)], iter(head)


def set_apart(found: Sequence[Document | Skipped | MetadataSheet]) -> Reading:
    """The sheets among the tables describe the other files, and give no documents of their own."""
    tables = [item for item in found if isinstance(item, MetadataSheet)]
    documents = tuple(item for item in found if isinstance(item, Document))
    skipped = tuple(item for item in found if isinstance(item, Skipped))
    if not tables:
        return Reading(documents, skipped)
    names = {table.name for table in tables}
    others = [document for document in documents if not _from(document, names)]
    sheets: list[MetadataSheet] = []
    index = FileIndex(others)
    for table in tables:
        if _says_so(table.name):  # it may describe other tables too
            rest = [document for document in documents if not _from(document, {table.name})]
            sheets += filter(None, [recognised(table, FileIndex(rest))])
        else:
            sheets += filter(None, [recognised(table, index)])
    names = {sheet.name for sheet in sheets}
    documents = tuple(document for document in documents if not _from(document, names))
    for sheet in sheets:
        documents = Join.of(sheet, documents).described()
    return Reading(documents, tuple(s for s in skipped if not _from(s, names)), tuple(sheets))


def recognised(table: MetadataSheet, index: FileIndex) -> MetadataSheet | None:
    """The table with its key, if it describes these documents."""
    if not index.files:
        return None
    join, holds_text = _best_join(table, index), _holds_text(table)
    if _says_so(table.name) and not holds_text:
        return join.sheet
    keys = [table.rows[number][join.sheet.key] for number in join.rows_used]
    if join.sheet.by_field or not keys or len(set(keys)) < _DISTINCT * len(keys):
        return None
    most_rows = 2 * len(keys) >= len(table.rows)
    most_files = 2 * len(join.claims) >= len(set(join.subjects) - {""})
    if all(map(str.isdecimal, keys)):  # any table may number its rows
        describes = most_rows and most_files and not holds_text
    elif holds_text:
        describes = most_rows and most_files
    else:
        describes = most_rows or (most_files and len(keys) > 1)
    return join.sheet if describes else None


def read_table(
    path: str | Path, encoding: str | None = None, progress: Progress = SILENT
) -> MetadataSheet:
    """A file that the user has named as a sheet. Of a workbook's sheets, the first."""
    from ngramstudio.reading.extraction import extract
    from ngramstudio.reading.folders import list_files
    from ngramstudio.reading.limits import text_limit

    name = readable(Path(path).name)
    if Path(path).is_dir():
        raise InputError(f"{name} is a folder. Choose the metadata sheet itself.")
    file = next(list_files(path, progress))
    suffix = suffix_of(name) if suffix_of(name) in _TABLES else ".csv"
    as_table = replace(file, name=f"metadata{suffix}")
    reason = "it has no rows"
    for item in extract(as_table, ReadOptions(encoding), text_limit(), progress):
        if isinstance(item, MetadataSheet):
            if len(item.columns) > 1:
                return replace(item, name=name)
            first = [] if item.columns == ("column 1",) else list(item.columns)
            return _in_columns(name, first + [row[0] for row in item.rows], item.source)
        reason = item.reason if isinstance(item, Skipped) else "it is no table"
    raise InputError(f"Cannot read the metadata in {name}: {reason}.")


def keyed(table: MetadataSheet, documents: Sequence[Document]) -> MetadataSheet:
    """The table with the key that joins most of its rows. It is an error if none does."""
    join = _best_join(table, FileIndex(documents))
    if not join.claims:
        such_as = f", such as {file_of(documents[0])}" if documents else ""
        fields = ", ".join(_fields(documents))
        or_field = f", or one with the heading and values of a field: {fields}" if fields else ""
        raise InputError(
            f"No column of {table.name} names the files{such_as}. Add one that does{or_field}."
        )
    return join.sheet


def may_be_sheet(path: str | Path) -> bool:
    """Whether it is a file in one of the formats of tables."""
    return suffix_of(str(path)) in _TABLES and Path(path).is_file()


def sheet_for(
    path: str | Path, index: FileIndex, progress: Progress = SILENT
) -> MetadataSheet | None:
    """The file as a sheet, if it is a table that describes these documents."""
    if not may_be_sheet(path):
        return None
    try:
        return recognised(read_table(path, None, progress), index)
    except InputError:
        return None  # reading it as text will give the reason


def _as_sheet(records: list[Record], source: InputFile) -> MetadataSheet:
    columns = tuple(dict.fromkeys(name for row in records[:SAMPLE_ROWS] for name in row.fields))
    rows = tuple(tuple([row.fields.get(name, "") for name in columns]) for row in records)
    return MetadataSheet(source.name, columns, rows, tuple(r.name for r in records), source.file)


def _best_join(table: MetadataSheet, index: FileIndex) -> Join:
    """The column that tells most documents apart; of equals, names before numbers."""
    joins = [index.join(replace(table, key=key)) for key in range(len(table.columns))]
    if not any(join.claims for join in joins):
        own = set(map(folded, _fields(index.documents)))
        joins += [
            Join.of(replace(table, key=key, by_field=True), index.documents)
            for key, heading in enumerate(table.columns)
            if folded(heading) in own
        ]

    def merit(join: Join) -> tuple[bool, int, bool]:
        keys = {table.rows[number][join.sheet.key] for number in join.rows_used}
        many = 2 * len(keys) >= min(len(table.rows), len(set(join.subjects)))
        named = not all(map(str.isdecimal, keys))
        # Numbers may name files by chance, but not a field whose heading they stand under.
        return many and (named or join.sheet.by_field), len(keys), named

    return max(joins, key=merit)


def _fields(documents: Sequence[Document]) -> list[str]:
    own = (name for document in documents for name in document.metadata)
    return list(dict.fromkeys(chain(own, name_fields(documents))))


def _says_so(name: str) -> bool:
    return bool(_TELLING_NAME.search(stem(file_of(Document(name, b"")).split("/")[-1]).lower()))


def _holds_text(table: MetadataSheet) -> bool:
    """Whether most rows have words under a heading such as "text", or a long passage."""
    rows = table.rows[:SAMPLE_ROWS]
    headed = [k for k, name in enumerate(table.columns) if names_text(name, ReadOptions())]
    wordy = sum(any(" " in row[k] for k in headed) or max(map(len, row)) > 1000 for row in rows)
    return 2 * wordy > len(rows)


def _from(item: Document | Skipped, tables: Iterable[str]) -> bool:
    return item.name in tables or item.name.rpartition("/")[0] in tables


def _in_columns(name: str, lines: list[str], source: str) -> MetadataSheet:
    """Such a list has a space between its two columns, and no headings."""
    rows = tuple(tuple([*line.strip().split(None, 1), "", ""][:2]) for line in lines)
    places = tuple(f"line {number}" for number in range(1, len(rows) + 1))
    return MetadataSheet(name, ("File", "Category"), rows, places, source)
