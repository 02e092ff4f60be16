"""All the scored rows of a text as one table."""

from collections.abc import Iterable
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

import numpy as np

from ngramstudio.analysis.scoring.rows import ScoredRows
from ngramstudio.base.arrays import Floats, Ints, offsets
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import plural
from ngramstudio.base.lazy import lazy
from ngramstudio.base.rounding import hundredths
from ngramstudio.base.table import Pages, Table

COLUMNS = {
    "line": Column("Line", "Where it starts in its file or record"),
    "sentence": Column("Sentence", "Counted from 1 through the whole text"),
    "position": Column("Position", "Of the word in its line or record"),
    "word": Column("Word", "As written, between spaces", align="left"),
    "token": Column("Token", align="left"),
    "matched": Column("Matched", "The order of the longest n-gram that was seen"),
    "log10": Column("Log probability", "To base 10, with its sentence ends", hundredths),
    "surprisal": Column("Surprisal", "In bits: −log₂ p, summed over the word's tokens", hundredths),
    "tokens": Column("Tokens", "How many were predicted"),
    "unknown": Column("Unknown", "Tokens outside the model's vocabulary"),
    "perplexity": Column("Perplexity", "10^(−log probability / tokens)", hundredths),
    "log10_against": Column("Second model", "Its log probability under that model", hundredths),
    "difference": Column(
        "Difference", "Cross-entropy less the second model's, in bits a token. Lower fits better"
    ),
    "text": Column("Text", align="left", stretch=True),
}


class ScoredRow(SimpleNamespace):
    """Its fields are the keys of its table."""


class ScoredText:
    """Rows are numbered through all the batches."""

    def __init__(self, parts: Iterable[ScoredRows]) -> None:
        self.parts = list(parts)
        self._bounds = offsets(np.array([len(part) for part in self.parts], int))

    def __len__(self) -> int:
        return int(self._bounds[-1])

    @lazy
    def criterion(self) -> Floats:
        return np.concatenate([[], *(part.criterion for part in self.parts)])

    @lazy
    def ranked(self) -> Ints:
        """The rows that have words, from the lowest score up."""
        order = np.argsort(self.criterion, kind="stable")
        return order[: np.count_nonzero(~np.isnan(self.criterion))]

    def take(self, rows: Ints) -> list[ScoredRows]:
        """These rows, in the order of the text."""
        rows = np.sort(rows)
        cuts = np.searchsorted(rows, self._bounds)
        return [
            self.parts[k].take(rows[cuts[k] : cuts[k + 1]] - self._bounds[k])
            for k in np.flatnonzero(np.diff(cuts)).tolist()
        ]

    def table(self, rows: Ints | None = None, with_text: bool = False) -> Table[ScoredRow]:
        """All the rows, or these in this order. Each also has its `row_number`."""
        listed = np.arange(len(self)) if rows is None else rows

        def shown(part: ScoredRows) -> ScoredRows:
            return part.with_text() if with_text else part

        columns = _columns([shown(part.take(slice(0, 1))) for part in self.parts])
        blank = dict.fromkeys(column.key for column in columns)

        def fetch(page: slice) -> list[ScoredRow]:
            wanted = listed[page]
            records = (record for part in self.take(wanted) for record in shown(part).records())
            found = dict(zip(np.sort(wanted).tolist(), records, strict=True))
            return [ScoredRow(**{"row_number": k} | blank | found[k]) for k in wanted.tolist()]

        return Table(columns, Pages(len(listed), fetch), f"{plural(len(listed), 'row')}.")


def _columns(parts: list[ScoredRows]) -> list[Column]:
    """Every own field that any record has, then the scores."""
    scores = dict.fromkeys(key for part in parts for key in part.columns)
    own = dict.fromkeys(name for part in parts for name in part.own_names().values())
    first: dict[str, Any] = next((record for part in parts for record in part.records()), {})
    fields = [_own_column(key, first.get(key)) for key in own if key not in scores]
    return [*fields, *map(score_column, scores)]


def _own_column(key: str, example: Any) -> Column:
    is_number = isinstance(example, int | float)
    heading = "Document" if key == "document" else key
    return Column(heading, format=str, align="right" if is_number else "left", key=key)


def score_column(key: str) -> Column:
    """The column of one of `ScoredRows.columns`."""
    kind, _, model = key.partition(".")
    column = COLUMNS[kind]
    heading = f"{column.heading}: {model}" if model else column.heading
    return replace(column, heading=heading, key=key, align=column.align or "right")
