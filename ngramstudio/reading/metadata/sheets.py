"""A table that describes documents, and which of its rows belongs to which document."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ngramstudio.reading.document import Document
from ngramstudio.reading.metadata.file_names import file_of, name_fields, stem
from ngramstudio.reading.metadata.spelling import folded

_LONGEST_NAME = 400  # characters
_PADDING = re.compile(r"(?<![^/])0+(?=\d+$)|(?<=\d)\.0$")  # a spreadsheet turns 007 into 7


@dataclass(frozen=True, slots=True)
class MetadataSheet:
    """Its `key` column names files or, with `by_field`, values of the field of that name."""

    name: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...] = field(repr=False)
    places: tuple[str, ...] = field(repr=False)  # of the rows in the file, such as "row 7"
    source: str = ""
    key: int = 0
    by_field: bool = False


class UnmatchedRow(NamedTuple):
    place: str
    key: str
    reason: str


@dataclass(frozen=True, eq=False)
class Join:
    """Where rows disagree about a document, none of them is used."""

    sheet: MetadataSheet
    documents: Sequence[Document]
    subjects: list[str]  # per document: its file, or its value of the key field
    claims: dict[str, list[int]]  # per subject, the rows that name it best

    @classmethod
    def of(
        cls, sheet: MetadataSheet, documents: Sequence[Document], beside: Sequence[Document] = ()
    ) -> "Join":
        """By the sheet's own key. The names of those `beside` them help to read theirs."""
        if not sheet.by_field:
            return FileIndex(documents).join(sheet)
        heading = folded(sheet.columns[sheet.key])
        names = {name for document in documents for name in document.metadata}
        name = min((name for name in names if folded(name) == heading), default="")
        cells = [document.metadata.get(name, "") for document in documents]
        if not any(cells):
            in_names = name_fields([*documents, *beside]).items()
            cells = next((each for name, each in in_names if folded(name) == heading), cells)
        subjects = list(map(folded, cells[: len(documents)]))
        present, claims = set(subjects) - {""}, defaultdict(list)
        for number, row in enumerate(sheet.rows):
            if (value := folded(row[sheet.key])) in present:
                claims[value].append(number)
        return cls(sheet, documents, subjects, dict(claims))

    @property
    def rows_used(self) -> set[int]:
        """The numbers of the rows that name something."""
        return {number for rows in self.claims.values() for number in rows}

    def described(self, overrule: bool = True) -> tuple[Document, ...]:
        """The documents with their rows' values. Unless these `overrule`, their own stay."""
        values = {subject: self._values(rows) for subject, rows in self.claims.items()}

        def with_row(document: Document, row: dict[str, str] | None) -> Document:
            if not row:
                return document
            own = {name: value for name, value in document.metadata.items() if value}
            given = row | own if not overrule else own | {k: v for k, v in row.items() if v}
            return replace(document, metadata={**document.metadata, **row, **given})

        return tuple(map(with_row, self.documents, map(values.get, self.subjects)))

    def undescribed(self) -> tuple[Document, ...]:
        """The documents without what the sheet gave them."""
        values = {subject: self._values(rows) for subject, rows in self.claims.items()}
        return tuple(
            replace(d, metadata={k: v for k, v in d.metadata.items() if k not in values[subject]})
            if subject in values
            else d
            for d, subject in zip(self.documents, self.subjects, strict=True)
        )

    def unmatched_rows(self) -> list[UnmatchedRow]:
        """Those that name nothing, or that contradict another."""
        sheet, used = self.sheet, self.rows_used
        what = f"{sheet.columns[sheet.key]} of the texts" if sheet.by_field else "file"
        reasons = {n: f"names no {what}" for n in range(len(sheet.rows)) if n not in used}
        for rows in self.claims.values():
            for number in rows if len(rows) > 1 and not self._values(rows) else ():
                other = sheet.places[rows[number == rows[0]]]
                reasons[number] = f"contradicts {other}, so neither is used"
        return [
            UnmatchedRow(sheet.places[n], sheet.rows[n][sheet.key], reasons[n])
            for n in sorted(reasons)
        ]

    def unmatched_files(self) -> list[str]:
        """The files, or values of the key field, that got none of its columns, even elsewhere."""
        sheet, columns = self.sheet, self._values([0]).keys()
        key = sheet.columns[sheet.key]
        pairs = zip(self.documents, self.subjects, strict=True)
        lacking = (s for d, s in pairs if s and not columns <= d.metadata.keys())
        return [f"{key} {s}" if sheet.by_field else s for s in dict.fromkeys(lacking)]

    def _values(self, numbers: list[int]) -> dict[str, str]:
        sheet = self.sheet
        first, *others = (
            {name: cell for k, (name, cell) in enumerate(cells) if k != sheet.key}
            for cells in (zip(sheet.columns, sheet.rows[n], strict=True) for n in numbers)
        )
        return first if all(other == first for other in others) else {}


class FileIndex:
    """Finds files by a name in any case, with or without their folders and their suffix."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        self.files = list(map(file_of, documents))
        self._named: dict[str, list[tuple[str, int]]] = defaultdict(list)
        self._whole: dict[str, list[str]] = defaultdict(list)
        folders = dict(zip(self.files, (document.folder for document in documents), strict=True))
        for file, folder in folders.items():
            path = folded(file if "/" in file or not folder else f"{folder}/{file}")
            for rank, name in enumerate(_spellings(path)):
                for ending in _endings(name):
                    self._named[ending].append((file, rank))
            for ending in _endings(path.rpartition("/")[0]) if "/" in file else ():
                self._named[ending].append((file, 4))  # a row may describe a folder
            self._whole[_spellings(folded(file))[-1]].append(file)

    def join(self, sheet: MetadataSheet) -> Join:
        """A sheet in a subfolder describes the files of that folder, if it names any."""
        best: dict[str, tuple[tuple[int, int], list[int]]] = {}
        for number, row in enumerate(sheet.rows):
            for file, rank in self._files_named(row[sheet.key]):
                if file not in best or rank < best[file][0]:
                    best[file] = rank, [number]
                elif rank == best[file][0] and number != best[file][1][-1]:
                    best[file][1].append(number)
        claims = {file: rows for file, (_, rows) in best.items()}
        folder = file_of(Document(sheet.name, b"")).rpartition("/")[0] + "/"
        beside = {file: rows for file, rows in claims.items() if file.startswith(folder)}
        subjects = [f if not beside or f.startswith(folder) else "" for f in self.files]
        return Join(sheet, self.documents, subjects, beside or claims)

    def _files_named(self, cell: str) -> Iterator[tuple[str, tuple[int, int]]]:
        """With a rank for each: the more exactly a cell names a file, the lower."""
        if not 0 < len(cell) <= _LONGEST_NAME:
            return
        path = folded(cell).replace("\\", "/").removeprefix("./").strip("/")
        spellings = _spellings(path)
        for loose, name in enumerate(spellings):
            if found := self._named.get(name):
                yield from ((file, (max(rank, loose), -name.count("/"))) for file, rank in found)
                return
        for ending in _endings(spellings[-1]):  # the path starts above the folder that was opened
            if files := self._whole.get(ending):
                yield from ((file, (3, 0)) for file in files)
                return


def _spellings(path: str) -> tuple[str, str, str]:
    return path, stem(path), _PADDING.sub("", stem(path))


def _endings(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]
