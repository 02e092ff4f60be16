"""The layers of a corpus: where each comes from, and what its labels are like."""

from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.base.arrays import largest
from ngramstudio.base.columns import Column
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table
from ngramstudio.corpus import UNK, Stream
from ngramstudio.corpus.layers import FILES

_LISTED = 12  # labels


class LayerSummary(NamedTuple):
    layer: Annotated[str, Column("Layer", "Its name in --layer, and in a slot of a pattern")]
    automatic: Annotated[bool, Column("Automatic", detail=True)]
    source: Annotated[str, Column("From", "Automatic labels hold mistakes; check their lines")]
    labels: Annotated[int, Column("Labels", "How many distinct ones occur")]
    commonest: Annotated[tuple[str, ...], Column("Commonest", stretch=True)]


def layer_table(stream: Stream, progress: Progress = SILENT) -> Table[LayerSummary]:
    """A row for each layer that can be counted."""
    rows, sources = [], stream.tokens.sources(stream.options)
    for name in progress.each("Counting labels", sources):
        labelled = stream.on_layer(name)
        sizes = labelled.frequencies[UNK + 1 :]
        commonest = labelled.vocabulary.decode(largest(sizes, _LISTED) + UNK + 1)
        source = ", ".join(
            each if each == FILES else f"{each} (automatic)" for each in sources[name]
        )
        labels = int(np.count_nonzero(sizes))
        rows.append(LayerSummary(name, sources[name] != [FILES], source, labels, commonest))
    return Table(LayerSummary, rows)
