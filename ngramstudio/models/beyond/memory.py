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
_SCATTER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing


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
            groups = _numbered(groups << 32 | key)
        return _decayed(groups, kept, self.reach, float(self.decay))

    def recent(self, text: Text) -> tuple[Text, Floats]:
        """The tokens remembered at the last one, and their weights."""
        past = text[max(len(text) - 1 - self.reach, 0) : -1]
        return past, np.exp(np.arange(-len(past), 0) / self.decay)


def memorable(words: Ints, counts: Counts) -> Flags:
    """An untrained <unk> is a different word each time, so to expect it again is no gain."""
    return (words != UNK) | (counts.counts[1][UNK] > 0)


@kernel
def _numbered(keys: Ints) -> Ints:
    """Per key, a small number that only equal keys share. It needs no sorting."""
    slots = np.full(2 * len(keys) + 1, -1, np.int32)  # of a hash table: where a key first stood
    numbers, used = np.empty(len(keys), np.int64), 0
    for at, key in enumerate(keys):
        slot = np.int64(np.uint64(key) * _SCATTER >> np.uint64(32)) % len(slots)
        while slots[slot] >= 0 and keys[slots[slot]] != key:
            slot = (slot + 1) % len(slots)
        if slots[slot] < 0:
            slots[slot], numbers[at] = at, used
            used += 1
        numbers[at] = numbers[slots[slot]]
    return numbers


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
