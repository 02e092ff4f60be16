"""How often each n-gram of a trie occurs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Flags, Ints, tally
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import lazy
from ngramstudio.base.mapped import zeros_beside
from ngramstudio.base.parallel import kernel
from ngramstudio.corpus import TextOptions
from ngramstudio.corpus.vocabulary import BOS, EOS, MISSING, UNK
from ngramstudio.counts.trie import Trie

if TYPE_CHECKING:
    from ngramstudio.counts.index import NgramIndex

_DENSE = 1 << 12  # counts below this are tallied; the few above are sorted
_BLOCK = 1 << 24


class Spectrum(NamedTuple):
    """Counts of counts: `n_r[i]` n-grams occur exactly `r[i]` times. r rises, and n_r > 0."""

    r: Ints
    n_r: Ints

    @property
    def tokens(self) -> int:
        return int((self.r * self.n_r).sum())

    @property
    def types(self) -> int:
        return int(self.n_r.sum())

    def n(self, r: int) -> int:
        return int(self.n_r[self.r == r].sum())


@dataclass(frozen=True, eq=False, repr=False)
class CountTable:
    """The counts of one order that a model estimates from. <s> is not among the unigrams."""

    order: int
    counts: Ints  # per node
    continuation: bool = False

    @lazy
    def spectrum(self) -> Spectrum:
        dense = tally(self.counts, _DENSE + 1)
        small = np.flatnonzero(dense[1:_DENSE]) + 1
        blocks = np.split(self.counts, range(_BLOCK, len(self.counts), _BLOCK))
        rest = np.concatenate([b[b >= _DENSE] for b in blocks]) if dense[_DENSE] else small[:0]
        large, n_large = np.unique(rest, return_counts=True)
        return Spectrum(np.r_[small, large].astype(np.int64), np.r_[dense[small], n_large])


@dataclass(frozen=True, eq=False, repr=False)
class Counts(Trie):
    """The counts of every order up to `order`. `with_text` leads on to the lines, if it can."""

    has_text: ClassVar[bool] = False

    options: TextOptions
    counts: tuple[Ints, ...]  # [n][node]
    notes: tuple[str, ...] = field(default=(), kw_only=True)  # repairs that a count file needed
    files: tuple[str, ...] = field(default=(), kw_only=True)  # that they were read from
    _tables: dict[tuple[int, bool], CountTable] = field(default_factory=dict, kw_only=True)

    def __repr__(self) -> str:
        sizes = ", ".join(f"{self.size(n):,}" for n in range(1, self.order + 1))
        return f"<{type(self).__name__} of order {self.order}: {sizes} entries>"

    @property
    def sources(self) -> Iterable[str]:
        """The files behind them, which no output may replace."""
        return self.files

    def with_text(self) -> "NgramIndex":
        """These counts with the positions of their n-grams, or an error if they have none."""
        raise InputError("These counts came without their text, so there are no lines to show.")

    def require_memory(self, what: str = "This") -> None:
        """Before work on every n-gram at once, which an index on disk may have too many for."""

    def up_to(self, order: int) -> Self:
        """The lowest orders alone. They share their arrays and tables with these."""
        return replace(
            self,
            suffixes=self.suffixes[: order + 1],
            firsts=self.firsts[:order],
            counts=self.counts[: order + 1],
        )

    @lazy
    def words_and_types(self) -> tuple[int, int]:
        """Without the sentence marks."""
        counts = self.counts[1][UNK:]
        return int(counts.sum()), int(np.count_nonzero(counts))

    def count(self, words: Sequence[str]) -> int:
        node = self.find(words)
        return 0 if node == MISSING else int(self.counts[len(words)][node])

    def table(self, order: int, continuation: bool = False) -> CountTable:
        """Plain counts, or Kneser-Ney's continuation counts, which need the next order too.

        A continuation count is the number of distinct words seen just before the n-gram, plus the
        number of times that it starts a segment.
        """
        if (order, continuation) not in self._tables:
            counts = self.counts[order]
            if continuation:
                longer = self.suffixes[order + 1], self.counts[order + 1]
                counts = continuation_counts(counts, *longer, 0, len(counts))
            if order == 1:
                counts = counts.copy()
                counts[BOS] = 0
            self._tables[order, continuation] = CountTable(order, counts, continuation)
        return self._tables[order, continuation]

    def spectrum(self, order: int) -> Spectrum:
        return self.table(order).spectrum

    def predictable(self, closed: bool = False) -> Flags:
        """Per word, whether it is in V, the vocabulary that a distribution covers."""
        flags = np.ones(len(self.vocabulary), np.bool_)
        flags[BOS], flags[EOS] = False, self.options.marked
        flags[UNK] = not closed or self.counts[1][UNK] > 0
        return flags

    def possible(self, order: int) -> int:
        """Vⁿ, over the words that the text may hold."""
        return int(self.predictable(closed=True).sum()) ** order


def continuation_counts(
    counts: Ints, longer_suffixes: Ints, longer_counts: Ints, first: int, nodes: int
) -> Ints:
    """Of so many nodes, from the first on."""
    own = counts[first : first + nodes]
    part = zeros_beside(counts, len(own) + 1, counts.dtype)
    part[:-1] = own
    _discount_repeats(part, first, longer_suffixes, longer_counts)
    return part[:-1]


@kernel
def _discount_repeats(counts: Ints, first: int, longer_suffixes: Ints, longer_counts: Ints) -> None:
    """Let each word before an n-gram count once, however often it stood there."""
    elsewhere = np.uint64(len(counts) - 1)
    for node in range(len(longer_counts)):
        counts[min(np.uint64(longer_suffixes[node] - first), elsewhere)] -= longer_counts[node] - 1
