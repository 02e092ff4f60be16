"""Counts over the recent past of a document, in which older tokens weigh less."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints
from ngramstudio.base.parallel import kernel
from ngramstudio.corpus import UNK
from ngramstudio.counts import Counts
from ngramstudio.models.beyond.text import Text

_FORGOTTEN = 30  # time constants, after which a token weighs under 1e-13


@dataclass(frozen=True)
class Memory:
    """A token i places back weighs exp(−i / decay), until it leaves the window."""

    decay: float
    window: int = 5000

    @property
    def reach(self) -> int:
        return min(self.window, int(_FORGOTTEN * self.decay))

    def counts(self, text: Text, keys: Iterable[Ints], kept: Flags) -> Floats:
        """Per token, the weight of the earlier `kept` tokens that agree with it in every key."""
        groups = text.documents.astype(np.int64)
        for key in keys:
            groups = np.unique(groups << 32 | key, return_inverse=True)[1]
        return _decayed(groups, kept, self.reach, float(self.decay))

    def recent(self, text: Text) -> tuple[Text, Floats]:
        """The tokens remembered at the last one, and their weights."""
        past = text[max(len(text) - 1 - self.reach, 0) : -1]
        return past, np.exp(np.arange(-len(past), 0) / self.decay)


def memorable(words: Ints, counts: Counts) -> Flags:
    """An untrained <unk> is a different word each time, so to expect it again is no gain."""
    return (words != UNK) | (counts.counts[1][UNK] > 0)


@kernel
def _decayed(groups: Ints, kept: Flags, reach: int, decay: float) -> Floats:
    size = groups.max() + 1 if len(groups) else 0
    weight, updated, held = np.zeros(size), np.zeros(size, np.int64), np.zeros(size, np.int64)
    found = np.empty(len(groups))
    for now in range(len(groups)):
        group = groups[now]
        weight[group] *= np.exp((updated[group] - now) / decay)
        found[now], updated[group] = weight[group], now
        weight[group] += kept[now]
        held[group] += kept[now]
        if now >= reach and kept[now - reach]:
            group = groups[now - reach]
            held[group] -= 1
            weight[group] -= np.exp((now - reach - updated[group]) / decay)
            weight[group] *= held[group] > 0  # leaves no rounding error behind
    return found
