"""CSV and TSV, whichever separator they really use."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ngramstudio.base.errors import InputError
from ngramstudio.reading.source import Found, InputFile
from ngramstudio.reading.tables import (
    SAMPLE_ROWS,
    TITLE_ROWS,
    SheetRow,
    documents_of,
    heads_numbers,
    is_prose,
    is_sentence,
    names_text,
    records_of,
)

_SEPARATORS = "\t;,|"
_NO_SEPARATOR = "\x1f"
_LEAST_AGREEMENT = 0.3  # with a smaller share of equal rows, the file is one column
_MOST_ROWS = 0.8  # the share that must be as wide as the header, under another name
_TITLE_LINES, _LONGEST_TOP = 6, 8000  # lines and characters within which that header stands
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)

csv.field_size_limit(2**31 - 1)  # a cell may hold a whole book


def recognises(source: InputFile) -> bool:
    """Under another name, only a heading that names the text or a column of numbers shows one."""
    top = source.opening[:_LONGEST_TOP].split("\n", _TITLE_LINES)[:_TITLE_LINES]
    return any(
        _is_table(source, number, line, separator)
        for number, line in enumerate(top)
        for separator in _SEPARATORS
        if separator in line
    )


def _is_table(source: InputFile, number: int, heading: str, separator: str) -> bool:
    labels = [label.strip('" ') for label in heading.split(separator)]
    named = any(names_text(label, source.options) for label in labels)
    if len(labels) < 2 or not (named or separator == "\t" or f"{separator} " not in heading):
        return False
    if named and source.options.text_column:
        return True
    labels = next(_split([heading], separator))
    if separator != "\t" and f"{separator} " in heading and _runs_on(labels):
        return False
    lines = [f"{line}\n" for line in source.opening.split("\n")[number + 1 : SAMPLE_ROWS]]
    rows = [cells for cells in _split(lines, separator) if cells]
    alike = [cells for cells in rows if len(cells) == len(labels)]
    return (
        len(alike) > _MOST_ROWS * (len(rows) - 1)
        and len(alike) >= number
        and bool(named or heads_numbers(labels, alike))
        and not any(is_sentence(label) or label[:1].isdecimal() for label in labels)
        and (min(len(labels), len(alike)) > 2 or any(map(is_prose, chain(*alike))))
    )


def _runs_on(labels: list[str]) -> bool:
    """As in the line of verse "Body, mind, and soul"."""
    return any(label[:1].islower() and " " in label.strip() for label in labels)


def read(source: InputFile) -> Found:
    separator, hints = separator_of(source)
    rows = islice(_rows(source, separator), hints, None)
    yield from documents_of(records_of(rows, source.options), source, "table")


def separator_of(source: InputFile) -> tuple[str, int]:
    """The separator, and how many lines at the top only name it."""
    sample = list(islice(source.lines(), SAMPLE_ROWS))
    hint = _EXCEL_HINT.fullmatch(sample[0]) if sample else None
    return (hint[1], 1) if hint else (_separator(sample, source), 0)


def _split(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _separator(sample: list[str], source: InputFile) -> str:
    """Choose the separator that shows a text heading, then the one that gives most equal rows."""
    # What stands above a heading that has its line to itself is no part of the table.
    lone = (i for i, line in enumerate(sample[:TITLE_ROWS]) if names_text(line, source.options))
    sample = sample[next(lone, 0) :]

    def merit(separator: str) -> tuple[bool, float]:
        if separator == _NO_SEPARATOR:
            return False, _LEAST_AGREEMENT
        rows = [cells for cells in _split(sample, separator) if any(cells)]
        split = [cells for cells in rows if len(cells) > 1]
        if not split:
            return False, 0
        top = (cell for cells in split[:TITLE_ROWS] for cell in cells)
        headed = any(names_text(cell, source.options) for cell in top)
        agreement = max(Counter(map(len, split)).values()) / len(rows)
        # Punctuation in a column of sentences is followed by a space; separators seldom are.
        seconds = (cells[1] for cells in csv.reader(sample, delimiter=separator) if len(cells) > 1)
        punctuation = 2 * sum(cell.startswith(" ") for cell in seconds) > len(split)
        return headed, 0 if punctuation and agreement < 1 else agreement

    return max(_SEPARATORS + _NO_SEPARATOR, key=merit)


def _rows(source: InputFile, separator: str) -> Iterator[SheetRow]:
    rows = _split(source.lines(), separator)
    if faulty := _first_misquoted_row(source, separator):
        if separator not in ("\t", "|", _NO_SEPARATOR):
            raise InputError(
                f"the quotation marks in row {faulty} do not enclose a whole cell; "
                "close them, or double those that are part of the text"
            )
        # Many such files are written with no quoting, so a quotation mark is text.
        rows = (line.split(separator) for line in source.lines())
    return (SheetRow(*numbered) for numbered in enumerate(rows, 1))


def _first_misquoted_row(source: InputFile, separator: str) -> int | None:
    """Find the stray quotation mark that would silently swallow the rows after it."""
    if source.lacks(b'"'):
        return None
    padding = re.compile(rf'" +(?={re.escape(separator)}|$)')
    lines = (padding.sub('"', line) if '" ' in line else line for line in source.lines())
    row = 1
    try:
        for cells in _split(lines, separator, True):
            if separator in "\t|" and holds_rows(cells, separator):
                return row
            row += 1
    except csv.Error:
        return row
    return None


def holds_rows(cells: list[str], separator: str) -> bool:
    """Whether a quotation opened in one row and closed in a later one, making a cell of them."""
    return any(
        0 < cell.count(separator) == cell.count("\n") * (len(cells) - 1)
        for cell in cells
        if "\n" in cell
    )
