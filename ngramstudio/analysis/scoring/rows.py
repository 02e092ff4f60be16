"""The scores of one batch of texts, as columns beside the records' own fields."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints
from ngramstudio.reading.names import numbered_apart
from ngramstudio.reading.streaming.batches import Batch


@dataclass(frozen=True, eq=False, repr=False)
class ScoredRows:
    batch: Batch
    texts: Ints  # per row, the text of the batch that it is, or is part of
    columns: Mapping[str, np.ndarray]  # by key, to which ".NAME" adds a model
    worded: Flags  # per row, whether it has any word
    whole: bool = False  # each row is a whole record, and so keeps the field with its text

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def criterion(self) -> Floats:
        """What texts are chosen by, the lowest first. It is NaN for one with no words."""
        name = "difference" if "difference" in self.columns else "perplexity"
        return np.where(self.worded, self.columns[name], np.nan)

    @property
    def has_own_fields(self) -> bool:
        return any(self.batch.records)

    def take(self, chosen: Flags | Ints | slice) -> Self:
        columns = {key: values[chosen] for key, values in self.columns.items()}
        return replace(self, texts=self.texts[chosen], columns=columns, worded=self.worded[chosen])

    def strings(self) -> list[str]:
        """Each row's text."""
        if "text" in self.columns:
            return self.columns["text"].tolist()
        return self.batch.strings(self.texts)

    def with_columns(self, **columns: np.ndarray) -> Self:
        return replace(self, columns={**self.columns, **columns})

    def with_text(self) -> Self:
        """With a column of the texts, unless the rows show theirs already."""
        if self.whole and self.batch.text_key:
            return self
        return self.with_columns(text=np.array(self.strings(), object))

    def headings(self) -> list[str]:
        """The keys that `records` may have."""
        return [*self.own_names().values(), *self.columns]

    def own_names(self) -> dict[str, str]:
        """What each own field is called. One that has a score's name takes a number."""
        hidden = None if self.whole else self.batch.text_key
        own = [key for key in self.batch.field_names if key != hidden]
        names = list(numbered_apart([*self.columns, *own]))[len(self.columns) :]
        return dict(zip(own, names, strict=True))

    def records(self) -> Iterator[dict[str, Any]]:
        """Each row's own fields, then its scores."""
        batch, names = self.batch, self.own_names()
        values = zip(*(column.tolist() for column in self.columns.values()), strict=True)
        for owner, row in zip(batch.owners[self.texts].tolist(), values, strict=True):
            record = {names[k]: value for k, value in batch.records[owner].items() if k in names}
            record.update(zip(self.columns, row, strict=True))
            yield record
