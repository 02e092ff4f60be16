"""A corpus's tags and dependency trees, in the form that a left-to-right parser can build."""

import numpy as np

from ngramstudio.base.arrays import Ints
from ngramstudio.base.parallel import kernel
from ngramstudio.corpus import Stream
from ngramstudio.corpus.layers import HEAD

NO_HEAD = -1
_MOST_DROPPED = 8  # uncounted tokens between a word and the head that it gets instead


def head_positions(stream: Stream) -> Ints:
    """Per position, that of its head in the same sentence, or NO_HEAD. No two arcs cross.

    A word whose head is not counted, such as a dash, hangs on that token's own head.
    """
    distances = stream.tokens.layer(HEAD).numbers()
    heads = np.full(len(stream), NO_HEAD, np.int32)
    _find_heads(stream.origin, stream.bounds, distances, heads)
    return heads


@kernel
def _find_heads(origin: Ints, bounds: Ints, distances: Ints, heads: Ints) -> None:
    for sentence in range(len(bounds) - 1):
        start, stop = bounds[sentence] + 1, bounds[sentence + 1] - 1
        for word in range(start, stop):
            token = origin[word]
            for _ in range(_MOST_DROPPED):
                if not (distances[token] and 0 <= token + distances[token] < len(distances)):
                    break
                token += distances[token]
                head = start + np.searchsorted(origin[start:stop], token)
                if head < stop and origin[head] == token:
                    if not _dominates(heads, word, head):  # a faulty file may have a cycle
                        heads[word] = head
                    break
        _lift_crossing_arcs(heads, start, stop)


@kernel
def _dominates(heads: Ints, ancestor: int, word: int) -> bool:
    while word != NO_HEAD and word != ancestor:
        word = heads[word]
    return word == ancestor


@kernel
def _lift_crossing_arcs(heads: Ints, start: int, stop: int) -> None:
    """Hang a word on its head's head for as long as its arc spans a stranger to its head."""
    lifted = True
    while lifted:
        lifted = False
        for word in range(start, stop):
            head = heads[word]
            if head == NO_HEAD:
                continue
            for between in range(min(word, head) + 1, max(word, head)):
                if not _dominates(heads, head, between):
                    heads[word] = heads[head]
                    lifted = True
                    break
