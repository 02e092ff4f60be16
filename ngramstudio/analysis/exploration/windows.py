"""The tokens in the windows around a concordance's matches, and their counts."""

import numpy as np

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.base.arrays import Bytes, Ints
from ngramstudio.base.mapped import zeros_beside
from ngramstudio.base.parallel import kernel
from ngramstudio.corpus import EOS


def surroundings(found: Concordance, left: int, right: int) -> tuple[Ints, Ints]:
    """The row and the position of each token in a window, with the rows in the order of the text.

    Where windows overlap, the nearest match gets the token, and of two as near the one before it.
    So no token counts twice, and the two-by-two table adds up.
    """
    ids = found.stream.ids
    order = np.argsort(found.starts, kind="stable").astype(np.int32)
    starts, lasts = (edges[order].astype(np.int32) for edges in (found.starts, found.lasts))
    claims = zeros_beside(ids, len(ids), np.uint8)
    size = _claim(ids, starts, lasts, left, right, claims)
    rows, positions = (zeros_beside(ids, size, np.int32) for _ in range(2))
    _collect(order, starts, lasts, left, right, claims, rows, positions)
    return rows, positions


def window_counts(found: Concordance, rows: Ints, positions: Ints) -> Ints:
    """[id, (before the match, after it, documents)], for what `surroundings` gave."""
    counts = np.zeros((len(found.stream.vocabulary), 4), np.int32)
    edges = found.starts.astype(np.int32), found.documents.astype(np.int32)
    _count(found.stream.ids, *edges, rows, positions, counts)
    return counts[:, :3]


@kernel
def _claim(ids: Ints, starts: Ints, lasts: Ints, left: int, right: int, claims: Bytes) -> int:
    """Mark each token with its best claim: 2d − 1 at distance d after a match, and 2d before."""
    claimed = 0
    for row in range(len(starts)):
        for edge, step, reach in (starts[row], -1, left), (lasts[row], 1, right):
            for distance in range(1, reach + 1):
                at, claim = edge + step * distance, 2 * distance - (step > 0)
                if at < 0 or at >= len(ids) or ids[at] <= EOS:
                    break
                claimed += claims[at] == 0
                if claims[at] == 0 or claim < claims[at]:
                    claims[at] = claim
    return claimed


@kernel
def _collect(
    order: Ints,
    starts: Ints,
    lasts: Ints,
    left: int,
    right: int,
    claims: Bytes,
    rows: Ints,
    positions: Ints,
) -> None:
    """A claim says where its match lies, so a row that is that far away is the one that made it."""
    size = 0
    for row in range(len(starts)):
        for edge, step, reach in (starts[row], -1, left), (lasts[row], 1, right):
            for distance in range(1, reach + 1):
                at = edge + step * distance
                if 0 <= at < len(claims) and claims[at] == 2 * distance - (step > 0):
                    claims[at] = 0
                    rows[size], positions[size] = order[row], at
                    size += 1


@kernel
def _count(
    ids: Ints, starts: Ints, documents: Ints, rows: Ints, positions: Ints, counts: Ints
) -> None:
    """The last column is 1 + the document in which the word was seen last."""
    for place in range(len(rows)):
        row, at = rows[place], positions[place]
        word, seen = counts[ids[at]], documents[row] + 1
        word[1 if at > starts[row] else 0] += 1
        word[2] += word[3] != seen
        word[3] = seen
