"""How often searches are found in each bin of a field."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.exploration.figures import rate
from ngramstudio.analysis.metadata import document_words
from ngramstudio.analysis.search import Search
from ngramstudio.analysis.trends.intervals import rate_intervals
from ngramstudio.base.arrays import Flags, Ints, tally
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number, one_place, plural
from ngramstudio.base.table import Table
from ngramstudio.corpus import Stream
from ngramstudio.reading.metadata import Bins
from ngramstudio.reading.metadata.bins import Value, value_label

_INTERVAL = "end of the 95% interval, which allows for hits that cluster in documents"


class TrendPoint(NamedTuple):
    search: Annotated[str, Column("Search")]
    split: Annotated[str, Column("Split")]
    value: Annotated[Value, Column("Value", "Where its bin starts", value_label)]
    hits: Annotated[int, Column("Hits", "Click for these lines")]
    per_million: Annotated[float, Column("Per million", "Hits in a million words", rate)]
    low: Annotated[float, Column("From", f"The lower {_INTERVAL}", rate)]
    high: Annotated[float, Column("To", f"The upper {_INTERVAL}", rate)]
    interval: Annotated[list[float], Column("Interval", detail=True)]
    words: Annotated[int, Column("Words")]
    documents: Annotated[int, Column("Documents")]
    range: Annotated[int, Column("Range", "How many of the documents have a hit")]
    clustering: Annotated[
        float, Column("Clustering", "So many hits tell as much as one independent hit", one_place)
    ]
    position: float  # of its bin, on an axis
    lines: Search


def trend_table(
    found: Mapping[Search, Concordance], bins: Bins, split: Bins | None = None
) -> Table[TrendPoint]:
    """A row for each search, value of `split` and bin that has text. All search the same text."""
    stream = next(iter(found.values())).stream
    used, words = placed(stream, bins, split), document_words(stream)
    width = len(bins.values)
    keys = bins.codes[used] + (split.codes[used].astype(np.int64) * width if split else 0)
    present, cells = np.unique(keys, return_inverse=True)
    sizes, documents = np.bincount(cells, words[used]).astype(np.int64), np.bincount(cells)
    rows = []
    for search, lines in found.items():
        hits = tally(lines.documents, len(words))[used]
        totals, ranges = np.bincount(cells, hits), np.bincount(cells, hits > 0)
        lows, highs, effects = rate_intervals(hits, words[used], cells)
        for cell, key in enumerate(present.tolist()):
            part, place = divmod(key, width)
            where = (*search.where, *bins.conditions(place))
            where += split.conditions(part) if split else ()
            interval = [1e6 * float(lows[cell]), 1e6 * float(highs[cell])]
            point = TrendPoint(
                search=search.pattern or " ".join(search.words),
                split=value_label(split.values[part]) if split else "",
                value=bins.values[place],
                hits=int(totals[cell]),
                per_million=float(1e6 * totals[cell] / sizes[cell]),
                low=interval[0],
                high=interval[1],
                interval=interval,
                words=int(sizes[cell]),
                documents=int(documents[cell]),
                range=int(ranges[cell]),
                clustering=float(effects[cell]),
                position=float(bins.positions[place]),
                lines=replace(search, where=where),
            )
            rows.append(point)
    return _table(rows, found, bins, split, used, words)


def placed(stream: Stream, bins: Bins, split: Bins | None = None) -> Flags:
    """Per document: it has words here, and a bin."""
    used = (document_words(stream) > 0) & (bins.codes >= 0)
    if split:
        used &= split.codes >= 0
    if not used.any():
        raise InputError(f"The text has {_lacking(bins, split)}. Choose another field or width.")
    return used


def left_out(used: Flags, words: Ints, bins: Bins, split: Bins | None = None) -> str:
    """A sentence on the documents that have text but no bin, if there are any."""
    if not (count := int(((words > 0) & ~used).sum())):
        return ""
    return f" Left out: {plural(count, 'document')} with {_lacking(bins, split)}."


def arithmetic(point: TrendPoint) -> str:
    """How a row's figures come about."""
    name = ", ".join(filter(None, [point.search, point.split, value_label(point.value)]))
    documents = f"{point.range:,} of {plural(point.documents, 'document')}"
    return (
        f"{name}: {point.hits:,} / {point.words:,} words = {rate(point.per_million)} per million,"
        f" in {documents}. With clustering of {one_place(point.clustering)}, they count as"
        f" {number(point.hits / point.clustering, 3)} independent hits:"
        f" {rate(point.low)} to {rate(point.high)}."
    )


def _lacking(bins: Bins, split: Bins | None) -> str:
    vague = " exact enough" if bins.unit in ("month", "day") else ""
    return f"no {bins.field.name}{vague}" + (f" or no {split.field.name}" if split else "")


def _table(
    rows: list[TrendPoint],
    found: Mapping[Search, Concordance],
    bins: Bins,
    split: Bins | None,
    used: Flags,
    words: Ints,
) -> Table[TrendPoint]:
    hits = plural(sum(row.hits for row in rows), "hit")
    searches = ", ".join(lines.description for lines in found.values())
    with_hits = sum(tally(lines.documents, len(words))[used] for lines in found.values())
    documents = f"{np.count_nonzero(with_hits):,} of {plural(int(used.sum()), 'document')}"
    caption = f"{hits} for {searches} in {documents}."
    caption += left_out(used, words, bins, split)
    if used.sum() == 1:
        caption += " One document cannot show clustering, so the interval is too narrow."
    unplaced = int(((words > 0) & ~used).sum())
    table: Table[TrendPoint] = Table(
        TrendPoint, rows, caption, by=bins.title, ordered=bins.ordered, left_out=unplaced
    )
    table = table.with_column("value", heading=bins.field.name)
    if not bins.ordered:
        table = table.with_column("value", align="left", help="")
    if len(found) == 1:
        table = table.as_details("search")
    return table.with_column("split", heading=split.field.name) if split else table.without("split")
