"""Scored texts token by token, for a spreadsheet or a regression on reading times."""

from collections.abc import Iterator, Sequence
from itertools import repeat, starmap
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np

from ngramstudio.analysis.evaluation.surprisal import Surprisal
from ngramstudio.base.arrays import offsets
from ngramstudio.base.columns import Column
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.spreadsheet import write_csv
from ngramstudio.base.table import Pages, Table
from ngramstudio.corpus import EOS

_BATCH = 2000


class TokenSurprisal(NamedTuple):
    """Programs read these headings, so they are the keys. Numbering starts at 1."""

    fold: Annotated[int, Column("fold")]
    document: Annotated[str, Column("document")]
    sentence: Annotated[int, Column("sentence")]
    position: Annotated[int, Column("position")]
    written: Annotated[str, Column("written")]
    token: Annotated[str, Column("token")]
    length: Annotated[int, Column("length")]
    training_count: Annotated[int | None, Column("training_count")]
    surprisal_bits: Annotated[float, Column("surprisal_bits")]
    log10_probability: Annotated[float, Column("log10_probability")]
    order_matched: Annotated[int, Column("order_matched")]
    unknown: Annotated[int, Column("unknown")]
    surprisal_bits_b: Annotated[float | None, Column("surprisal_bits_b")] = None
    log10_probability_b: Annotated[float | None, Column("log10_probability_b")] = None
    order_matched_b: Annotated[int | None, Column("order_matched_b")] = None
    unknown_b: Annotated[int | None, Column("unknown_b")] = None


def fold_token_table(texts: Sequence[Surprisal]) -> Table[TokenSurprisal]:
    """A row for each predicted token of each fold's text. The second model's columns end in _b."""
    bounds = offsets(np.array([len(text.passage.positions) for text in texts])).tolist()
    counts = list(map(_training_counts, texts))

    def fetch(part: slice) -> list[TokenSurprisal]:
        rows: list[TokenSurprisal] = []
        for fold, text in enumerate(texts):
            start, stop = max(part.start, bounds[fold]), min(part.stop, bounds[fold + 1])
            if start < stop:
                own = slice(start - bounds[fold], stop - bounds[fold])
                rows += _rows(fold + 1, text, counts[fold], own)
        return rows

    table = Table(TokenSurprisal, Pages(bounds[-1], fetch))
    second = (key for key in TokenSurprisal._fields if key.endswith("_b"))
    return table if len(texts[0].models) > 1 else table.without(*second)


def token_table(text: Surprisal, progress: Progress = SILENT) -> Table[TokenSurprisal]:
    """The same for one text."""
    return fold_token_table([text]).without("fold")


def write_tokens(
    table: Table[TokenSurprisal], path: str | Path, progress: Progress = SILENT
) -> None:
    """As `table.write_csv` would, but sooner, since no cell needs formatting."""
    keys = [column.key for column in table.columns]
    starts = progress.each("Writing tokens", range(0, len(table), _BATCH))
    rows = (row for start in starts for row in table.rows[start : start + _BATCH])
    write_csv(path, keys, map(attrgetter(*keys), rows))


def _training_counts(text: Surprisal) -> Any:
    """Per word of the text; None if the first model has no counts."""
    words, counts = text.stream.vocabulary.words, next(iter(text.models.values())).counts
    if not counts:
        return np.full(len(words), None)
    return np.append(counts.table(1).counts, 0)[counts.vocabulary.encode(words)]


def _rows(fold: int, text: Surprisal, counts: Any, part: slice) -> Iterator[TokenSurprisal]:
    stream, passage = text.stream, text.passage
    at = passage.positions[part]
    segments, ids = stream.segment_of(at), stream.ids[at]
    starts = passage.starts[part]
    stops = np.where(ids == EOS, starts, passage.stops[part])
    written = [passage.text[a:b] for a, b in zip(starts.tolist(), stops.tolist(), strict=True)]
    columns = [
        repeat(fold, len(at)),
        [stream.tokens.documents[n].name for n in stream.segment_documents[segments].tolist()],
        (segments + 1).tolist(),
        (at - stream.bounds[segments]).tolist(),
        written,
        stream.vocabulary.decode(ids),
        map(len, written),
        counts[ids].tolist(),
    ]
    for scores, bits in zip(text.scores, text.bits, strict=True):
        values = bits[at], scores.log10[at], scores.matched[at], scores.unknown[at].astype(int)
        columns += [each.tolist() for each in values]
    return starmap(TokenSurprisal, zip(*columns, strict=True))
