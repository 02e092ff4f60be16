"""What the user has said about a set of documents, kept so that it holds for later ones too."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural
from ngramstudio.reading.document import Document
from ngramstudio.reading.metadata.bins import Bins, binned
from ngramstudio.reading.metadata.fields import Fields, plainly_spelt
from ngramstudio.reading.metadata.file_names import name_fields, named_by
from ngramstudio.reading.metadata.sheets import Join, MetadataSheet
from ngramstudio.reading.metadata.spelling import FieldConventions

_NAMED = 5  # rows or files in a note


class Unmatched(NamedTuple):
    sheet: Annotated[str, Column("Sheet")]
    row: Annotated[str, Column("Row", "Empty for a file that has no row")]
    name: Annotated[str, Column("File")]
    reason: Annotated[str, Column("Problem", stretch=True)]


@dataclass(frozen=True)
class Catalogue:
    """The values themselves are in each document's `metadata`."""

    sheets: tuple[MetadataSheet, ...] = ()
    name_pattern: str = ""  # such as Year-President
    spelling: FieldConventions = FieldConventions()

    def plus(self, other: "Catalogue") -> "Catalogue":
        """With the other's sheets too."""
        sheets = (*self.sheets, *(sheet for sheet in other.sheets if sheet not in self.sheets))
        pattern = self.name_pattern or other.name_pattern
        return Catalogue(sheets, pattern, other.spelling | self.spelling)

    def extended_to(
        self, documents: Sequence[Document], beside: Sequence[Document] = ()
    ) -> tuple[Document, ...]:
        """Documents that are added later get the fields too. Their own values stay."""
        for sheet in self.sheets:
            documents = Join.of(sheet, documents, beside).described(overrule=False)
        if self.name_pattern and documents:
            with suppress(InputError):  # none of their names fits
                documents = named_by(documents, self.name_pattern)
        return respelt(documents, self.spelling)

    def unmatched(self, documents: Sequence[Document]) -> list[Unmatched]:
        """Each sheet's rows that were not used, then the files that it has no row for."""
        found = []
        for sheet in self.sheets:
            join = Join.of(sheet, documents)
            found += [Unmatched(sheet.name, *row) for row in join.unmatched_rows()]
            found += [Unmatched(sheet.name, "", f, "has no row") for f in join.unmatched_files()]
        return found


def unmatched_notes(unmatched: Sequence[Unmatched]) -> list[str]:
    """For each sheet, a sentence on its rows and one on its files."""
    lists: dict[tuple[str, bool], list[str]] = {}
    for each in unmatched:
        name = f"{each.row} ({each.name or 'no name'})" if each.row else each.name
        lists.setdefault((each.sheet, bool(each.row)), []).append(name)
    notes = []
    for (sheet, rows), names in lists.items():
        what = f"{plural(len(names), 'unmatched row')}" if rows else "no row for"
        more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
        notes.append(f"{sheet} has {what}{':' if rows else ''} {', '.join(names[:_NAMED])}{more}.")
    return notes


def respelt(documents: Sequence[Document], said: FieldConventions) -> tuple[Document, ...]:
    """With the values that only `said` settles written in a way that needs no such help."""
    if said == FieldConventions():
        return tuple(documents)
    names = dict.fromkeys(name for document in documents for name in document.metadata)
    columns = {name: [d.metadata.get(name, "") for d in documents] for name in names}
    for name, cells in (name_fields(documents) | columns).items():
        if plain := plainly_spelt(cells, said):
            documents = [
                replace(d, metadata={**d.metadata, name: plain.get(cell, cell)}) if cell else d
                for d, cell in zip(documents, cells, strict=True)
            ]
    return tuple(documents)


def bins_named(fields: Fields, name: str) -> Bins:
    """A field's name may end in the width of its bins, as Year:10 and Date:month do."""
    field, colon, width = name.rpartition(":")
    return binned(fields, field, width) if colon and name not in fields else binned(fields, name)


def grouped_by(fields: Fields, name: str) -> tuple[Document, ...]:
    """The documents with a field's values, or its bins, as their groups."""
    bins = bins_named(fields, name)
    groups = [*bins.labels, ""]  # the last is for having no value
    pairs = zip(fields.documents, bins.codes.tolist(), strict=True)
    return tuple(replace(document, group=groups[code]) for document, code in pairs)
