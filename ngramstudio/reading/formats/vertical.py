"""Vertical text: a word and its labels on each line, as CWB, Sketch Engine and TreeTagger have."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from ngramstudio.reading.annotated import (
    FULL_STOPS,
    Row,
    annotated,
    column_names,
    split_at_full_stops,
)
from ngramstudio.reading.markup import without_entities
from ngramstudio.reading.parts import FilePart, documents_of_parts
from ngramstudio.reading.sections import sections
from ngramstudio.reading.source import Found, InputFile

_TAG_LINE = re.compile(r'<[/?!]?[A-Za-z-](?:"[^"]*"|[^\t<>])*+>')
_SENTENCE_TAG = re.compile(r"^</?(?:s|sentence|seg)(?: .*)?>\s*$", re.MULTILINE | re.IGNORECASE)
_PARAGRAPH_TAG = re.compile(r"</?(?:p|paragraph|head|title)(?: .*)?>|EOS", re.IGNORECASE)
# A line that opens with a sentence's tag or a full stop, or has a full stop for a cell.
_SIGN = re.compile(
    r"""\n(?:</?(?:s|sentence|seg)\b|[.。!?][\t ,;])|[\t,;]"?[.。!?]"?[\t,;]""", re.IGNORECASE
)
_NO_WORD = re.compile(r" .* |</")
_DECLARED = re.compile(r"<!-- #vrt positional-attributes: (.*?) *-->")
_NEW_DOCUMENT = re.compile(r"^-DOCSTART-.*", re.MULTILINE)
_HEADINGS = {"word": "word", "token": "word", "form": "word", "upos": "pos", "xpos": "tag"}
_LAYERS = frozenset({"lemma", "pos", "tag"})
_TITLE_LINES = 6  # above the heading
_NO_LEMMA = "<unknown>"  # TreeTagger's
_FIRST_SENTENCE = 6000  # characters
_SURE = 0.9  # the share of lines that must be alike


class _Heading(NamedTuple):
    """The line that names the columns, as in a spreadsheet or a data frame of tokens."""

    top: frozenset[str] = frozenset()  # it, and any titles above it
    separator: str | None = None
    quoted: bool = False
    labels: tuple[str, ...] = ()

    @classmethod
    def of(cls, opening: str) -> Self:
        lines = _word_lines(opening[:_FIRST_SENTENCE])[:_TITLE_LINES]
        for number, line in enumerate(lines):
            separator = next((mark for mark in "\t;," if mark in line), None)
            labels = tuple(_label(cell) for cell in line.split(separator))
            # A line of prose may name both, but among many other words.
            if "word" in labels and _LAYERS.intersection(labels) and (separator or not number):
                quoted = '"' in line or separator in (";", ",")
                return cls(frozenset(lines[: number + 1]), separator, quoted, labels)
        return cls()

    def cells(self, line: str, separator: str | None) -> list[str]:
        if self.quoted:
            return next(csv.reader([line], delimiter=separator or " ", skipinitialspace=True))
        return line.split(separator)


def _label(cell: str) -> str:
    label = cell.strip('" ').rstrip("/").lower()
    return _HEADINGS.get(label, label)


@dataclass(frozen=True)
class _Layout:
    separator: str | None
    word: int  # its column
    earlier: list[int]  # the columns of layers before it; the others there hold numbers
    names: list[str]
    heading: _Heading
    has_sentence_tags: bool
    marks_sentences: bool  # with those or with blank lines, which may also just part paragraphs

    @classmethod
    def of(cls, opening: str) -> Self:
        heading = _Heading.of(opening)
        lines = [line for line in _word_lines(opening) if line not in heading.top]
        tabbed = 2 * sum("\t" in line for line in lines) > len(lines)
        separator = heading.separator or ("\t" if tabbed else None)
        rows = [heading.cells(line, separator) for line in lines] or [[""]]
        declared = _DECLARED.search(opening)
        labels = list(heading.labels or map(_label, declared[1].split() if declared else []))
        columns = enumerate(zip(*rows, strict=False))
        word = next((at for at, cells in columns if not all(map(str.isdecimal, cells))), 0)
        if "word" in labels:
            word = labels.index("word")
        earlier = [at for at, label in enumerate(labels[:word]) if label in _LAYERS]
        names = [labels[at] for at in earlier] + labels[word + 1 :]
        names = names or column_names([row[word:] for row in rows if row[word:]])
        if "pos" in labels and "tag" not in labels:
            names = ["tag" if name == "pos" else name for name in names]
        has_tags = bool(_SENTENCE_TAG.search(opening))
        stops = sum(row[word] in FULL_STOPS for row in rows if row[word:])
        breaks = opening.count("\n\n") + opening.count("\nEOS\n")
        marked = has_tags or 2 * breaks >= stops
        return cls(separator, word, earlier, names, heading, has_tags, marked)

    def row(self, line: str) -> Row:
        whole = self.heading.cells(without_entities(line), self.separator)
        cells = whole[self.word :] or [line]
        if self.earlier and whole[self.word :]:
            cells[1:1] = [whole[at] for at in self.earlier]
        return [cells[0] if c == _NO_LEMMA else c for c in cells] if _NO_LEMMA in cells else cells


def recognises(source: InputFile) -> bool:
    """Word lists and tables have columns too, but no sentences that run down the first."""
    opening = source.opening
    parted = "\t" in opening[:100] and "\n\n" in opening[:_FIRST_SENTENCE].strip()
    if not (parted or _SIGN.search(opening, 0, _FIRST_SENTENCE)):
        return False
    layout = _Layout.of(opening)
    rows = [layout.row(line) for line in _word_lines(opening) if line not in layout.heading.top]
    if len(rows) < 2:
        return False
    widths = Counter(len(row) for row in rows if not _NO_WORD.search(row[0]))
    alike = widths.total() if layout.separator else max(widths.values(), default=0)
    if alike < _SURE * len(rows):
        return False
    tagged = not {"tag", "pos", "lemma", "lempos", "entity"}.isdisjoint(layout.names)
    if layout.has_sentence_tags and _wraps_sentences(opening):
        return (
            bool(layout.separator)
            or (widths[1] > _SURE * len(rows) and source.suffix != ".xml")
            or _has_stops(rows)
        )
    return (tagged and _has_stops(rows)) or (parted and {"lemma", "tag"} <= set(layout.names))


def read(source: InputFile) -> Found:
    layout = _Layout.of(source.opening)
    parts = (
        annotated(_sentences(section, layout, source), layout.names, section.metadata)
        for section in sections(_NEW_DOCUMENT.sub("<doc>", source.text()))
    )
    return documents_of_parts(source, "vertical text", "text", parts)


def _sentences(section: FilePart, layout: _Layout, source: InputFile) -> Iterator[list[Row]]:
    rows: list[Row] = []
    for line in [*map(str.strip, section.text.split("\n")), "</s>"]:
        ends = not line and not layout.has_sentence_tags
        if line == "EOS" or (line[:1] == "<" and _TAG_LINE.fullmatch(line)):
            ends = bool(_SENTENCE_TAG.match(line) or _PARAGRAPH_TAG.fullmatch(line))
        elif line and line not in layout.heading.top and not _is_comment(line):
            rows.append(layout.row(line))
        if ends and rows:
            source.progress.check()
            yield from [rows] if layout.marks_sentences else map(list, split_at_full_stops(rows))
            rows = []


def _wraps_sentences(opening: str) -> bool:
    """A model's vocabulary lists <s> and </s> too, but once each, and not around all its words."""
    before, *pieces = _SENTENCE_TAG.split(opening)
    return len(pieces) > 2 or not _word_lines(before + pieces[-1]) or "\t" in pieces[0]


def _word_lines(text: str) -> list[str]:
    lines = map(str.strip, _NEW_DOCUMENT.sub("", text).split("\n"))
    return [
        line
        for line in lines
        if line not in ("", "EOS") and not _TAG_LINE.fullmatch(line) and not _is_comment(line)
    ]


def _is_comment(line: str) -> bool:
    return line.startswith("# ") and " = " in line


def _has_stops(rows: list[Row]) -> bool:
    """A list of words has each mark once; sentences end with one, again and again."""
    stops = Counter(row[0] for row in rows if row[0] in FULL_STOPS)
    return max(stops.values(), default=0) > 1 or (rows[-1][0] in stops and len(rows) < 100)
