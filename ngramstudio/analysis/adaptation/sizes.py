"""What pruning costs: perplexity against the number of n-grams."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.analysis.prediction.perplexity import score_stream
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import percent, plural
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table
from ngramstudio.corpus import Stream
from ngramstudio.models import Model
from ngramstudio.models.arpa.pruning import Pruner

_POINTS = 10


class SizePoint(NamedTuple):
    size: Annotated[int, Column("N-grams", "Of all orders together")]
    share: Annotated[float, Column("Of the whole", format=percent)]
    perplexity: Annotated[float, Column("Perplexity", "Of the text's known words")]
    ngrams: Annotated[list[int], Column("By order", detail=True)]


def trace_sizes(
    model: Model, text: Stream, sizes: Sequence[int] = (), progress: Progress = SILENT
) -> Iterator[Table[SizePoint]]:
    """Yields the table as it grows, from the whole model down. By default, ten sizes are tried."""
    pruner = Pruner.of(model, progress=progress)
    whole, unigrams = pruner.size, pruner.whole.sizes[0]
    sizes = sizes or _spread(min(unigrams + 1 + unigrams // 10, whole), whole)
    rows: list[SizePoint] = []
    for size in progress.each("Pruning and scoring", sorted({min(s, whole) for s in sizes})[::-1]):
        smaller = pruner.keeping(size=size, progress=progress.quiet())
        scores = score_stream(smaller, text, progress.quiet())
        rows = [*rows, SizePoint(size, size / whole, scores.perplexity_known, smaller.sizes)]
        tokens = plural(int(np.count_nonzero(scores.known)), "known token")
        yield Table(SizePoint, rows, f"{model.title}, on {tokens}.")


def _spread(least: int, most: int) -> list[int]:
    """Round numbers at even ratios."""
    sizes = (int(float(f"{size:.2g}")) for size in np.geomspace(least, most, _POINTS))
    return [least, *(size for size in list(sizes)[1:-1] if least < size), most]
