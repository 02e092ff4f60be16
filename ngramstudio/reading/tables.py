"""Turns rows into documents: finds the header and the text column; the rest is metadata."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ngramstudio.base.errors import InputError
from ngramstudio.reading.document import AmbiguousColumn, Document, ReadOptions
from ngramstudio.reading.formats import html
from ngramstudio.reading.names import numbered_apart
from ngramstudio.reading.source import InputFile

SAMPLE_ROWS = 500
TITLE_ROWS = 30
_CLEAR_LEAD = 3  # a column with this many times the prose of any other is the text
_SURE_NAMES = frozenset({"text", "texts"})
_LIKELY_NAMES = _SURE_NAMES | {
    *("body", "comment", "comments", "content", "full_text", "message", "review", "sentence"),
    *("speech", "transcript", "tweet", "utterance", "feedback", "remarks", "response"),
    *("tekst", "testo", "texte", "texto", "текст", "文本", "本文"),
}
_LETTER = re.compile(r"[^\W\d_]")
_NUMBER = re.compile(r"[-+]?\d[\d.,:/ -]*")
# Two words, or a script that is written without spaces.
_PROSE = re.compile(r"[^\W\d_]\S*\s+\w|[\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff]")
_DATE = re.compile(r"[\d ,.-]{0,6}(?:[^\W\d_]{2,12}[ ,.]+){1,2}[\w ,]{0,7}\d{4}[\d :APM]*")
_SENTENCE = re.compile(r"\s\S+[.!]$|[。！]$")
_LONG_PHRASE = re.compile(r"(?:\S+\s+){3}.*[^?:]", re.DOTALL)  # a survey's question is a heading
_WEB_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)  # left in reviews and posts taken from the web
_WEB_MARKUP = re.compile(r"</(?:a|b|i|p|em|strong|span|div|li)>", re.IGNORECASE)


class SheetRow(NamedTuple):
    number: int
    cells: list[str]


class Record(NamedTuple):
    name: str
    fields: Mapping[str, str]
    warnings: tuple[str, ...] = ()


def names_text(cell: str, options: ReadOptions) -> bool:
    """Tell whether a cell looks like the heading of the text column."""
    return _key(cell) in ({_key(options.text_column)} if options.text_column else _LIKELY_NAMES)


def records_of(rows: Iterable[SheetRow], options: ReadOptions) -> Iterator[Record]:
    """Name each cell by its column, leaving out titles, empty rows and repeated headers."""
    stripped = (SheetRow(number, [cell.strip() for cell in cells]) for number, cells in rows)
    filled = (row for row in stripped if any(row.cells))
    sample = list(islice(filled, SAMPLE_ROWS))
    if not sample:
        return
    first, header = _find_header([row.cells for row in sample], options)
    width = len(header) or max(len(row.cells) for row in sample)
    labels = [" ".join(label.split()) for label in header] or [""] * width
    columns = list(numbered_apart(label or f"column {i}" for i, label in enumerate(labels, 1)))
    for number, cells in chain(sample[first:], filled):
        if cells != header or width == 1:
            warnings = ("The row has more cells than the header.",) if any(cells[width:]) else ()
            fields = dict(zip(columns, chain(cells, [""] * width), strict=False))
            yield Record(f"row {number}", fields, warnings)


def documents_of(records: Iterable[Record], source: InputFile, encoding: str) -> Iterator[Document]:
    """Yield a document for each record that has text."""
    records = iter(records)
    sample = list(islice(records, SAMPLE_ROWS))
    if not sample:
        raise InputError("a table with no rows, so no text")
    columns = tuple(dict.fromkeys(column for record in sample for column in record.fields))
    text_column = _text_column(columns, sample, source.options.text_column)
    group_column = None
    if wanted := source.options.group_column:
        group_column = _column_named(wanted, columns)
        if group_column is None:
            raise InputError(f"no column {wanted!r} to group by; choose from {_listed(columns)}")
    any_text = False
    for name, fields, warnings in chain(sample, records):
        if text := fields.get(text_column, ""):
            any_text = True
            yield source.document(
                _without_markup(text),
                "table",
                name=f"{source.name}/{name}",
                group=fields.get(group_column, "") if group_column else source.group,
                encoding=encoding,
                metadata={key: value for key, value in fields.items() if key != text_column},
                warnings=warnings,
            )
    if not any_text:
        message = f"no text in column {text_column!r}; choose from {_listed(columns)}"
        raise AmbiguousColumn(message, columns)


def _without_markup(text: str) -> str:
    return "".join(html.prose([text])) if _WEB_MARKUP.search(text) else _WEB_BREAK.sub("\n", text)


def _find_header(rows: Sequence[list[str]], options: ReadOptions) -> tuple[int, list[str]]:
    """Return the index of the first row of data, and the header (empty if there is none)."""
    widths = [sum(map(bool, cells)) for cells in rows]
    usual = sorted(widths)[len(widths) // 2]
    # Titles fill fewer cells than the table does. A header may leave an index column unnamed.
    first = next(
        i
        for i, (cells, width) in enumerate(zip(rows, widths, strict=True))
        if width + (not cells[0]) >= usual or width > max(2, usual / 2)
    )
    headed = _is_header(rows[first], rows[first + 1 :])
    # A heading that names the text outweighs that guess: above it, or else below it.
    for i in [*range(first, -1, -1), *range(first + 1, min(len(rows), TITLE_ROWS))]:
        spans = widths[i] + (not rows[i][0]) >= min(usual, 2)
        # In a single column, only the prose below it tells a heading from a title.
        leads = widths[i] > widths[first] or (
            usual == 1 and any(_is_prose(cells[0]) for cells in rows[i + 1 : i + 2])
        )
        plausible = i <= first or leads or not headed or options.text_column
        if spans and plausible and any(names_text(cell, options) for cell in rows[i]):
            return i + 1, rows[i]
    return (first + 1, rows[first]) if headed else (0, [])


def _is_header(cells: list[str], below: Sequence[list[str]]) -> bool:
    """Labels are no sentences, are mostly not numbers, and do not recur in their column."""
    for i, label in enumerate(cells):
        column = [row[i] for row in below if i < len(row) and row[i]]
        if column and _LETTER.search(label) and all(map(_NUMBER.fullmatch, column)):
            return True  # a word above numbers settles it
    labels = [cell for cell in cells if cell]
    return not (
        any(map(_SENTENCE.search, labels))
        or (len(cells) == 1 and _LONG_PHRASE.fullmatch(cells[0]))
        or 2 * sum(bool(_NUMBER.fullmatch(label)) for label in labels) >= len(labels)
        or _NUMBER.fullmatch(cells[0])
        or any(
            label and label == cell
            for row in below
            if row != cells
            for label, cell in zip(cells, row, strict=False)
        )
    )


def _text_column(columns: tuple[str, ...], sample: list[Record], wanted: str | None) -> str:
    if wanted:
        if found := _column_named(wanted, columns):
            return found
        raise AmbiguousColumn(f"no column {wanted!r}; choose from {_listed(columns)}", columns)
    if sure := [column for column in columns if _key(column) in _SURE_NAMES]:
        return sure[0]
    values = {column: [record.fields.get(column, "") for record in sample] for column in columns}
    prose = {
        column: sum(len(cell) for cell in cells if _is_prose(cell))
        for column, cells in values.items()
        if any(map(_LETTER.search, cells))
    }
    if not prose:
        raise InputError("a table with no text in any column")
    most = max(prose.values())
    rivals = [column for column, size in prose.items() if size * _CLEAR_LEAD >= most]
    likely = [column for column in rivals if _key(column) in _LIKELY_NAMES] or rivals
    if len(likely) > 1:
        raise AmbiguousColumn(
            f"the text could be in {_listed(rivals)}; choose the text column (--text-column)",
            (*rivals, *(column for column in columns if column not in rivals)),
        )
    return likely[0]


def _is_prose(cell: str) -> bool:
    return bool(_PROSE.search(cell, 0, 200)) and not _DATE.fullmatch(cell)


def _column_named(name: str, columns: Sequence[str]) -> str | None:
    if name in columns:
        return name
    return next((column for column in columns if _key(column) == _key(name)), None)


def _key(label: str) -> str:
    return " ".join(label.split()).casefold()


def _listed(columns: Sequence[str]) -> str:
    return ", ".join(repr(column[:40]) for column in columns[:20])
