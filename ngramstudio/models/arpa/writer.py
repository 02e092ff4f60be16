"""Writing ARPA files in the strict form that every toolkit loads."""

from functools import partial
from itertools import chain, pairwise
from pathlib import Path

import numpy as np

from ngramstudio.base.arrays import Floats
from ngramstudio.base.outputs import check_output
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK
from ngramstudio.counts.listing.header import record
from ngramstudio.counts.listing.writing import write_listing
from ngramstudio.models.arpa.pruning import pruned
from ngramstudio.models.arpa.reader import ARPA, LOG_ZERO
from ngramstudio.models.arpa.standard import exportable, standard_tables
from ngramstudio.models.model import Model
from ngramstudio.models.tables import OrderTable

_ROUNDING = 1e-12  # a smaller logarithm is 0


def write_arpa(
    model: Model, path: str | Path, progress: Progress = SILENT, *, force: bool = False
) -> list[int]:
    """Returns how many n-grams of each order were written. A name in .gz packs the file.

    It never replaces a file that the model came from. It replaces one that is no ARPA file only
    if that is empty, or `force` is set.
    """
    check_output(path, ARPA, model.sources, force, "force=True")
    model = exportable(model)
    if any(level.rule.least_count > 1 for level in model.levels):
        model = pruned(model, progress=progress)
    sizes = model.sizes
    padding = [0] if model.order == 1 else []  # KenLM loads no model without a bigram section
    header = [
        record(model.options, vocabulary="open" if model.predictable[UNK] else "closed"),
        "\\data\\",
        *(f"ngram {order}={size}" for order, size in enumerate(sizes + padding, 1)),
    ]
    with write_listing(path, model.trie, progress) as writer:
        writer.text("\n".join(header) + "\n")
        tables = chain(standard_tables(model, progress.quiet()), [None])
        for order, (table, longer) in enumerate(pairwise(tables), 1):
            assert table
            writer.text(f"\n\\{order}-grams:\n")
            writer.ngrams(order, partial(_columns, table, longer))
        writer.text("\n\\2-grams:\n" * len(padding) + "\n\\end\\\n")
    return sizes


def _columns(table: OrderTable, longer: OrderTable | None, run: slice) -> tuple[Floats, Floats]:
    """A weight of 1 is left out, as is every weight at the top order."""
    probability = np.minimum(_log10(table.probability[run]), 0)
    weight = _log10(longer.weight[run]) if longer else np.zeros(len(probability))
    weight[weight == 0] = np.nan
    return probability, weight


def _log10(values: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        logarithms = np.log10(values).clip(LOG_ZERO, -LOG_ZERO)
    logarithms[np.abs(logarithms) < _ROUNDING] = 0
    return logarithms
