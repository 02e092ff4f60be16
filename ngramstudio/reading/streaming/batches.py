"""Texts that are handled some thousands at a time, with the records that they came from."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby
from typing import Any, Self, TypeVar

import numpy as np

from ngramstudio.base.arrays import Ints
from ngramstudio.base.lazy import lazy
from ngramstudio.reading.document import Document
from ngramstudio.reading.limits import BLOCK
from ngramstudio.reading.texts import Texts

T = TypeVar("T")
OwnFields = Mapping[str, Any]
_OVERHEAD = 100  # bytes of text that cost as much as one more record


@dataclass(frozen=True, eq=False, repr=False)
class Batch:
    texts: Texts
    records: Sequence[OwnFields]  # of a table's rows, or of whole files
    owners: Ints  # per text, its record
    lines: Ints  # per text, the line of its record on which it starts, from 1
    text_key: str = ""  # in a table, the field that holds the text
    written: str = ""  # if the texts are a file's lines: those, exactly as they stood
    format: str = "text"  # or the kind of table: "csv", "tsv" or "jsonl"

    @classmethod
    def of_records(cls, texts: Texts, records: Sequence[OwnFields], **more: str) -> Self:
        """One text for each."""
        return cls(texts, records, np.arange(len(records)), np.ones(len(records), int), **more)

    @lazy
    def field_names(self) -> list[str]:
        """Those that any of the records has."""
        return list(dict.fromkeys(chain.from_iterable(self.records)))

    def line_at(self, offsets: Ints) -> tuple[Ints, Ints]:
        """For these bytes of `texts.utf8`: their text, and their line of its record."""
        texts = np.searchsorted(self.texts.bounds, offsets, "right") - 1
        starts = self.texts.by_line().bounds
        before = np.searchsorted(starts, self.texts.bounds[texts], "right")
        return texts, self.lines[texts] + np.searchsorted(starts, offsets, "right") - before

    def by_line(self) -> Self:
        """With a text for each line."""
        if self.written:
            return self
        lines = self.texts.by_line()
        texts, numbers = self.line_at(lines.bounds[:-1])
        return replace(self, texts=lines, owners=self.owners[texts], lines=numbers)

    def strings(self, chosen: Ints) -> list[str]:
        """These texts; a file's lines as they stood."""
        if not self.written:
            return [piece.decode() for piece in self.texts.pieces(chosen)]
        lines = self.written.split("\n")
        return [lines[at].removesuffix("\r") for at in chosen.tolist()]


def document_batches(documents: Iterable[Document]) -> Iterator[Batch]:
    """A document's record is its name and metadata and, if it is a table's row, its text."""
    for (is_row, _), run in groupby(documents, lambda d: (d.is_row, d.layers is None)):
        for group in in_blocks(run, lambda document: len(document.utf8)):
            records: list[dict[str, Any]] = [{"document": d.name, **d.metadata} for d in group]
            texts = Texts.of_documents(group)
            if is_row:
                for record, document in zip(records, group, strict=True):
                    record["text"] = document.text
                yield Batch.of_records(texts, records, text_key="text", format="csv")
            else:
                yield Batch.of_records(texts, records)


def in_blocks(items: Iterable[T], size_of: Callable[[T], int]) -> Iterator[list[T]]:
    """Runs of about a block of text each."""
    group, size = [], 0
    for item in items:
        group.append(item)
        size += size_of(item) + _OVERHEAD
        if size >= BLOCK:
            yield group
            group, size = [], 0
    if group:
        yield group
