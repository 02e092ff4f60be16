"""Which fields a corpus has, and how much text each of their values holds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.base.arrays import Flags, Ints
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import plural
from ngramstudio.base.lazy import remembered
from ngramstudio.base.table import Pages, Table
from ngramstudio.corpus import Stream
from ngramstudio.counts import DocumentFilter
from ngramstudio.reading.metadata import Field, Fields, fields_of
from ngramstudio.reading.metadata.catalogue import Unmatched

_EXAMPLES = 4


class FieldSummary(NamedTuple):
    field: Annotated[str, Column("Field")]
    type: Annotated[str, Column("Type", "Text, number or date")]
    documents: Annotated[int, Column("Documents", "How many have a value")]
    values: Annotated[int, Column("Values", "How many distinct ones there are")]
    examples: Annotated[str, Column("Such as", stretch=True)]
    note: Annotated[str, Column("Note", detail=True)]


class ValueSize(NamedTuple):
    value: Annotated[str, Column("Value", stretch=True)]
    documents: Annotated[int, Column("Documents", "Among those that meet the other conditions")]
    words: Annotated[int, Column("Words")]


@remembered
def document_words(stream: Stream) -> Ints:
    """Per document of the whole corpus, its words in this stream."""
    segments = stream.document_segments
    return np.diff(stream.bounds[segments] - 2 * segments)


def field_table(fields: Fields, unmatched: Sequence[Unmatched]) -> Table[FieldSummary]:
    """A row for each field. The facts list what the sheets did not match."""
    rows = [
        FieldSummary(f.name, f.kind, int((f.codes >= 0).sum()), len(f.labels), examples(f), f.note)
        for f in fields
    ]
    sizes = plural(len(rows), "field"), plural(len(fields.documents), "document")
    return Table(FieldSummary, rows, " in ".join(sizes), unmatched=Table(Unmatched, unmatched))


def examples(field: Field) -> str:
    """Its range, or its first few values."""
    typed = 0 if field.doubt else int(np.isfinite(field.spans[:, 0]).sum())
    if typed > 1:
        return f"{field.labels[0]} to {field.labels[typed - 1]}"
    more = " …" if len(field.labels) > _EXAMPLES else ""
    return ", ".join(label[:20] for label in field.labels[:_EXAMPLES]) + more


def value_table(
    stream: Stream, name: str, chosen: DocumentFilter, containing: str = ""
) -> Table[ValueSize]:
    """A field's values, sized among the chosen documents. Having none is the last, and is ""."""
    field = fields_of(stream.tokens)[name]
    mask = chosen.mask(fields_of(stream.tokens))
    labels = [*field.labels, ""]
    codes = field.codes[mask] % len(labels)
    documents = np.bincount(codes, minlength=len(labels))
    words = np.bincount(codes, document_words(stream)[mask], len(labels)).astype(np.int64)
    offered = labels if (field.codes < 0).any() else labels[:-1]
    listed = [k for k, label in enumerate(offered) if containing.casefold() in label.casefold()]

    def rows(part: slice) -> list[ValueSize]:
        return [ValueSize(labels[k], int(documents[k]), int(words[k])) for k in listed[part]]

    return Table(ValueSize, Pages(len(listed), rows), f"{field.name}: {size_of(stream, mask)}")


def apart_from(chosen: DocumentFilter, field: str) -> DocumentFilter:
    """Without the conditions on one field, so that its other values can still be counted."""
    return replace(chosen, where=tuple(c for c in chosen.where if not c.tests(field)))


def size_of(stream: Stream, mask: Flags) -> str:
    """Such as "31 of 59 documents, 68,000 words"."""
    documents, words = plural(len(mask), "document"), int(document_words(stream)[mask].sum())
    return f"{'' if mask.all() else f'{mask.sum():,} of '}{documents}, {plural(words, 'word')}"
