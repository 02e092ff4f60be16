"""Turns rows into documents: finds the header and the text column; the rest is metadata."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ngramstudio.base.errors import InputError
from ngramstudio.base.expressions import compile_later
from ngramstudio.reading.document import TEXT_IN, AmbiguousColumn, ReadOptions
from ngramstudio.reading.formats import html
from ngramstudio.reading.markup import without_entities
from ngramstudio.reading.names import numbered_apart
from ngramstudio.reading.source import Found, InputFile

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
_PROSE = compile_later(r"[^\W\d_]\S*\s+\w|[\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff]")
_DATE = re.compile(r"[\d ,.-]{0,6}(?:[^\W\d_]{2,12}[ ,.]+){1,2}[\w ,]{0,7}\d{4}[\d :APM]*")
_SENTENCE = re.compile(r"\s\S+[.!]$|[。！]$")
_RUNNING_TEXT = compile_later(r"\S(?:\s+\S+){3}|\s\S+[.!?]$|[\u0e00-\u109f\u3001-\u9fff]{8}")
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
    context: Mapping[str, str] | None = None  # the fields of the records that it is inside


def names_text(cell: str, options: ReadOptions) -> bool:
    """Tell whether a cell looks like the heading of the text column."""
    return _key(cell) in ({_key(options.text_column)} if options.text_column else _LIKELY_NAMES)


def is_text_heading(label: str) -> bool:
    """Tell whether a column of this name usually holds text."""
    return _key(label) in _LIKELY_NAMES


def is_prose(cell: str) -> bool:
    return bool(_PROSE.search(cell, 0, 200)) and not _DATE.fullmatch(cell)


def is_sentence(cell: str) -> bool:
    return bool(_SENTENCE.search(cell))


def heads_numbers(labels: list[str], below: Sequence[list[str]]) -> int:
    """Count the columns that have a word above nothing but numbers or dates."""
    columns = ([row[i] for row in below if i < len(row) and row[i]] for i in range(len(labels)))
    return sum(
        bool(column and _LETTER.search(label) and all(map(_NUMBER.fullmatch, column)))
        for label, column in zip(labels, columns, strict=True)
    )


def records_of(rows: Iterable[SheetRow], options: ReadOptions) -> Iterator[Record]:
    """Name each cell by its column, leaving out titles, empty rows and repeated headers."""
    stripped = (SheetRow(number, [cell.strip() for cell in cells]) for number, cells in rows)
    filled = (row for row in stripped if any(row.cells))
    sample = _without_subheadings(list(islice(filled, SAMPLE_ROWS)))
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


def documents_of(
    records: Iterable[Record], source: InputFile, format: str, sample: list[Record] | None = None
) -> Found:
    """Yield the table as a possible metadata sheet, then a document for each record with text."""
    from ngramstudio.reading.metadata.recognition import possible_sheet

    sheets, records = possible_sheet(iter(records), source)
    yield from sheets
    if sample is None:
        sample = list(islice(records, SAMPLE_ROWS))
        records = chain(sample, records)
    if not sample:
        raise InputError("a table with no rows, so no text")
    columns = tuple(dict.fromkeys(column for record in sample for column in record.fields))
    text_column = text_column_of(columns, sample, source.options.text_column)
    group_column = None
    if wanted := source.options.group_column:
        around = dict.fromkeys(column for record in sample for column in record.context or ())
        group_column = _column_named(wanted, (*columns, *around))
        if group_column is None:
            raise InputError(f"no column {wanted!r} to group by; choose from {_listed(columns)}")
    any_text = False
    format = f"{format}{TEXT_IN}“{text_column}”"
    for name, own, warnings, context in records:
        if (text := own.get(text_column, "")) or (source.options.keep_empty and not context):
            any_text = True
            fields = {**context, **own} if context else own
            yield source.document(
                without_markup(text),
                format,
                name=f"{source.name}/{name}",
                group=fields.get(group_column, "") if group_column else source.group,
                encoding=source.encoding,
                metadata={key: value for key, value in fields.items() if key != text_column},
                warnings=warnings,
            )
    if not any_text:
        message = f"no text in column {text_column!r}; choose from {_listed(columns)}"
        raise AmbiguousColumn(message, columns)


def without_markup(text: str) -> str:
    if "<" not in text and "&" not in text:
        return text
    text = without_entities(text) if "&lt;/" in text else text
    if _WEB_MARKUP.search(text):
        return without_entities("".join(html.prose([text])))
    return without_entities(_WEB_BREAK.sub("\n", text))


def _without_subheadings(rows: list[SheetRow]) -> list[SheetRow]:
    """Drop the questions and import codes that survey tools write below the header."""
    for i, (_, cells) in enumerate(rows[1:TITLE_ROWS], 1):
        if any(cell.startswith('{"ImportId"') for cell in cells):
            return rows[: max(i - 1, 1)] + rows[i + 1 :]
    for i, (_, cells) in enumerate(rows[1:4], 1):
        if _is_subheading(cells, rows[i - 1].cells, [row.cells for row in rows[i + 1 :]]):
            return rows[:i] + rows[i + 1 :]
    return rows


def _is_subheading(cells: list[str], above: list[str], below: list[list[str]]) -> bool:
    if "Open-Ended Response" in cells and "Open-Ended Response" not in above:  # SurveyMonkey
        return True
    if len(cells) != len(above) or not (all(cells) and all(above)):
        return False
    respelt = " " in cells[0] and _key(above[0]) == _key(cells[0].replace(" ", ""))  # StartDate
    # A row of answers may have "n/a" for numbers, but not where the id or the date belongs.
    return respelt or bool(heads_numbers(cells[:1], below) and heads_numbers(cells, below) > 1)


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
            usual == 1 and any(is_prose(cells[0]) for cells in rows[i + 1 : i + 2])
        )
        plausible = i <= first or leads or not headed or options.text_column
        if spans and plausible and any(names_text(cell, options) for cell in rows[i]):
            return i + 1, rows[i]
    return (first + 1, rows[first]) if headed else (0, [])


def _is_header(cells: list[str], below: Sequence[list[str]]) -> bool:
    """Labels are no sentences, are mostly not numbers, and do not recur in their column."""
    if heads_numbers(cells, below):
        return True
    labels = [cell for cell in cells if cell]
    return not (
        any(map(is_sentence, labels))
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


def text_column_of(columns: tuple[str, ...], sample: list[Record], wanted: str | None) -> str:
    if wanted:
        if found := _column_named(wanted, columns):
            return found
        raise AmbiguousColumn(f"no column {wanted!r}; choose from {_listed(columns)}", columns)
    sure = [column for column in columns if _key(column) in _SURE_NAMES]
    if sure and all(sure[0] in record.fields for record in sample):
        return sure[0]
    values = {column: [record.fields.get(column, "") for record in sample] for column in columns}
    prose = {
        column: sum(len(cell) for cell in cells if is_prose(cell))
        for column, cells in values.items()
        if any(map(_LETTER.search, cells))
    }
    most = max(prose.values(), default=0)
    # Among nested records, "text" may be just the label of a link or a poll.
    if sure and _has_running_text(values[sure[0]]):
        return sure[0]
    # Names of regions or ratings are no stand-in for comments that are few, or missing.
    others = (column for column in prose if not is_text_heading(column))
    has_rival = any(_has_running_text(values[column]) for column in others)
    named = [column for column in columns if is_text_heading(column)]
    if named and not has_rival:
        prose = {column: prose.get(column, 0) for column in named}
        most = max(prose.values())
    elif prose and (named or not has_rival):
        empty = [column for column in named or columns if _is_unfilled(column, values[column])]
        if empty and len(empty) >= len(named):
            reason = f"column {empty[0]!r} is empty; choose the text column (--text-column)"
            raise AmbiguousColumn(reason, columns)
    if not prose:
        raise InputError("a table with no text in any column")
    rivals = [column for column, size in prose.items() if size * _CLEAR_LEAD >= most]
    likely = [column for column in rivals if _key(column) in _LIKELY_NAMES] or rivals
    if not most and (word := _column_named("word", likely)) and _column_named("item", columns):
        return word  # stimuli, a word in each row
    if len(likely) > 1:
        raise AmbiguousColumn(
            f"the text could be in {_listed(rivals)}; choose the text column (--text-column)",
            (*rivals, *(column for column in columns if column not in rivals)),
        )
    return likely[0]


def _has_running_text(cells: list[str]) -> bool:
    return any(_RUNNING_TEXT.search(cell, 0, 200) for cell in cells)


def _is_unfilled(column: str, cells: list[str]) -> bool:
    return not any(cells) and not column.startswith("column ")


def _column_named(name: str, columns: Sequence[str]) -> str | None:
    if name in columns:
        return name
    return next((column for column in columns if _key(column) == _key(name)), None)


def _key(label: str) -> str:
    return " ".join(label.split()).casefold()


def _listed(columns: Sequence[str]) -> str:
    return ", ".join(repr(column[:40]) for column in columns[:20])
