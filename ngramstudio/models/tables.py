"""A back-off model's values as arrays, and the kernels that score a text with them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints
from ngramstudio.base.parallel import kernel
from ngramstudio.corpus.vocabulary import BOS, EOS, MISSING, UNK

ALL_CONTEXTS = np.empty(0, np.int32)
BREAK = -2  # in place of a word id: the history ends here


class OrderTable(NamedTuple):
    """The values of one order, for all of its contexts or for some.

    For some, a context's weight is at rows[context], and a follower's probability is at its
    node + shifts[row]. For all, both are ALL_CONTEXTS, and nodes index the values directly.
    """

    probability: Floats
    weight: Floats
    rows: Ints = ALL_CONTEXTS
    shifts: Ints = ALL_CONTEXTS
    unseen_weight: float = 1.0


@dataclass(frozen=True, eq=False)
class Lookup:
    """A stream found in a trie. It serves every model over that trie with the same V."""

    unknown: Flags
    unscored: Flags
    nodes: list[Ints]  # [n - 1][position]
    reach: Ints  # per position, the highest order that its history is long enough for


@kernel
def classify(
    ids: Ints,
    predictable: Flags,
    marked: bool,
    order: int,
    found: Ints,
    unknown: Flags,
    unscored: Flags,
    reach: Ints,
) -> None:
    """History restarts at <s>, at a silent marker, and at a word that cannot be scored."""
    length = 0
    for at in range(len(ids)):
        word = UNK if ids[at] == MISSING else ids[at]
        unscored[at] = word == BREAK or not predictable[word] or (word == EOS and not marked)
        unknown[at] = ids[at] == MISSING or (word == UNK and unscored[at])
        reach[at] = min(length + 1, order)
        starts = marked and word == BOS
        found[at] = word if starts or not unscored[at] else MISSING
        length = int(starts) if unscored[at] else length + 1


@kernel
def raise_order(
    order: int,
    table: OrderTable,
    floor: float,
    here: tuple[Ints, Ints, Ints, Floats, Ints],
    start: int,
    stop: int,
) -> None:
    """Raise each value from order - 1 to this order. A floor of -1 means "the value so far"."""
    probability, weight, rows, shifts, unseen_weight = table
    reach, shorter, nodes, values, matched = here
    for at in range(start, stop):
        node = nodes[at]
        if order == 1:
            values[at], matched[at] = probability[max(node, 0)], node >= 0
        elif reach[at] >= order:
            row = shorter[at - 1]
            if len(rows) and row >= 0:
                row = rows[row]
            if node >= 0:
                values[at] = probability[node + shifts[row] if len(rows) else node]
                matched[at] = order
            else:
                below = values[at] if floor < 0 else floor
                values[at] = below * (weight[row] if row >= 0 else unseen_weight)
