"""Text that was copied from a PDF, a web page or a spreadsheet, as headings and rows of numbers."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

_GROUPED = re.compile(r"[1-9]\d{0,2}([,.'’ _])\d{3}(\1\d{3})*")
_DECIMAL = re.compile(r"[-−+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-−+]?\d+)?")
_DASHES = "-", "–", "—"  # some tables write them for 0
_NARROW_SPACE = re.compile(r"(?<=\d)[\u00a0\u2009\u202f](?=\d{3}(?!\d))")
_SIZE = re.compile(r"(?<![^\s(])\|?([VN])\|?\s*=\s*(\d+(?:[,.'’_]\d{3})*)(?!\S*\d)[,;.]?")
_CAPTION = re.compile(r"\s*(#|(Figure|Fig\.|Table) \d+[.:])")
_RULE = re.compile(r"[\s|:+=]*[-=─]{3}[-\s|:+=─]*$")
_LATEX = re.compile(r"\\\\|\\(hline|toprule|midrule|bottomrule)|\\(begin|end)\{.*")
_COUNT_FIRST = re.compile(r"(\d[\d,]*) +([^\W\d]\S*?)(?:[,;.]|(?= |$))")


class PastedLine(NamedTuple):
    text: str
    words: tuple[str, ...]  # a heading's, or the label of a row
    numbers: tuple[float | None, ...] = ()  # None is an empty cell
    stray: str = ""  # a word among the numbers

    @property
    def label(self) -> str:
        return " ".join(self.words)

    @property
    def filled(self) -> tuple[float, ...]:
        return tuple(value for value in self.numbers if value is not None)

    @property
    def is_prose(self) -> bool:
        return bool(self.stray) and 2 * len(self.filled) < len(self.text.split())


def stated_sizes(text: str) -> dict[str, int]:
    """What the text says that V and N are, as in "V = 1,446"."""
    found = _SIZE.findall(_NARROW_SPACE.sub(",", text))
    return {name: int(re.sub(r"\D", "", digits)) for name, digits in found}


def pasted_lines(text: str) -> list[PastedLine]:
    """Without captions, rules and the statements of V and N."""
    text = unicodedata.normalize("NFKC", _NARROW_SPACE.sub(",", text))  # which opens ligatures
    text = _LATEX.sub("", _SIZE.sub("", text.replace("\ufeff", "")))
    lines = [
        line
        for line in text.splitlines()
        if line.strip() and not (_CAPTION.match(line) or _RULE.match(line))
    ]
    if lines and not any(_COUNT_FIRST.sub("", line).strip() not in ("", "and") for line in lines):
        pairs = _COUNT_FIRST.findall("\n".join(lines).replace("\n", " "))
        lines = [f"{word}\t{count}" for count, word in pairs]
    grid = _without_empty_columns(_split(lines))
    if len(grid) == 1 or all(len(cells) == 1 for cells in grid):
        grid = list(_rows_of([cell for cells in grid for cell in cells if cell]))
    return [_line(cells) for cells in grid if any(cells)]


def _split(lines: list[str]) -> list[list[str]]:
    def separates(mark: str, line: str) -> bool:
        return any(mark in word and not _is_number(word) for word in line.split())

    usual = (mark for mark in "|&;," if 2 * sum(separates(mark, s) for s in lines) > len(lines))
    mark = next(usual, "")
    return [_cells(line, mark) for line in lines]


def _cells(line: str, mark: str) -> list[str]:
    if "\t" in line:
        cells = line.split("\t")
    elif mark and mark in line:
        cells = next(csv.reader([line], delimiter=mark, skipinitialspace=True))
    else:
        return line.split()
    cells = [re.sub(r"^\*\*(.+)\*\*$", r"\1", cell.strip()) for cell in cells]
    return [part for cell in cells for part in _parts(cell)]


def _parts(cell: str) -> list[str]:
    """Tabs and spaces may both separate cells, but a space may also group digits."""
    return cell.split() if cell and not _is_number(cell) else [cell]


def _without_empty_columns(grid: list[list[str]]) -> list[list[str]]:
    used = {place for cells in grid for place, cell in enumerate(cells) if cell}
    return [[cell for place, cell in enumerate(cells) if place in used] for cells in grid]


def _rows_of(cells: list[str]) -> Iterator[list[str]]:
    """Some PDFs give a cell on each line, or a whole table on one."""
    runs = [list(run) for _, run in groupby(cells, _is_number)]
    if runs and _is_number(runs[0][0]):
        runs.insert(0, [])
    for at in range(0, len(runs), 2):
        words, numbers, label, following = [*runs[at : at + 4], [], [], []][:4]
        starts_rows = len(label) == 1 and len(following) == len(numbers)
        if len(numbers) == 1:
            yield words + numbers
        elif len(words) == len(numbers) and not starts_rows:
            yield from (words, numbers)
        else:
            yield from (words[:-1], words[-1:] + numbers)


def _line(cells: list[str]) -> PastedLine:
    text = " ".join(filter(None, cells))
    places = [place for place, cell in enumerate(cells) if cell and not _is_number(cell)]
    first_number = next((at for at, cell in enumerate(cells) if _is_number(cell)), len(cells))
    label = [place for place in places if place < first_number]
    rest = cells[label[-1] + 1 :] if label else cells[first_number:]
    strays = (cells[place] for place in places if place > first_number)
    numbers = tuple(_number(cell) for cell in rest)
    return PastedLine(text, tuple(cells[place] for place in label), numbers, next(strays, ""))


def _is_number(cell: str) -> bool:
    return _number(cell) is not None


def _number(cell: str) -> float | None:
    if cell in _DASHES:
        return 0
    if _GROUPED.fullmatch(cell):
        return float(re.sub(r"\D", "", cell))
    return float(cell.replace(",", ".").replace("−", "-")) if _DECIMAL.fullmatch(cell) else None
