"""Two models compared as wholes: their words, their n-grams, and what they expect next."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.exploration.frequency import Ngram
from ngramstudio.base.arrays import Flags, Floats, Ints, largest, offsets, run_sums
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural, two_places
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.rounding import two_digits
from ngramstudio.base.table import Table, Tabular
from ngramstudio.counts import Trie
from ngramstudio.models.arpa.joint import AlignedOrder, aligned, joint_trie
from ngramstudio.models.arpa.pruning import as_listed
from ngramstudio.models.arpa.standard import joint_probabilities
from ngramstudio.models.interpolated import Interpolated

_ROUNDING = 1e-5  # a smaller distance is none

_First = Annotated[float, Column("Probability in A", "Of the last word", two_digits)]
_Second = Annotated[float, Column("Probability in B", "Of the last word", two_digits)]


class OrderOverlap(NamedTuple):
    order: Annotated[int, Column("Order", "Order 1 is the vocabulary, with its three markers")]
    first: Annotated[int, Column("In A")]
    second: Annotated[int, Column("In B")]
    shared: Annotated[int, Column("In both")]
    only_first: Annotated[int, Column("Only in A")]
    only_second: Annotated[int, Column("Only in B")]


class DifferingContext(NamedTuple):
    context: Annotated[tuple[str, ...], Column("Context", width=12, stretch=True)]
    word: Annotated[str, Column("Next", "The listed word on which they differ most")]
    first: _First
    second: _Second
    distance: Annotated[
        float,
        Column(
            "Distance",
            "1 − Σ √(A × B) over all next words: 0 is alike, 1 shares nothing",
            two_places,
        ),
    ]
    frequency: Annotated[
        float, Column("Frequency", "How often the models expect the context", two_digits)
    ]

    @property
    def ngram(self) -> tuple[str, ...]:
        return (*self.context, self.word)


class UnsharedNgram(NamedTuple):
    ngram: Ngram
    first: _First
    second: _Second


class _Side(NamedTuple):
    """One model's values for the joint n-grams, from order 1 up."""

    probability: list[Floats]
    frequency: list[Floats]
    listed: list[Flags]


@dataclass(frozen=True, eq=False, repr=False)
class ModelDifference(Tabular):
    """Its table counts what the two share. `contexts` and `only_in` list where they part."""

    names: tuple[str, ...]
    trie: Trie
    sides: tuple[_Side, ...]
    known: list[Flags]  # from order 1 up, the n-grams whose words both have
    distances: list[Floats]  # from order 0 up, per context; 0 where they are not compared

    @classmethod
    def of(cls, pair: Interpolated, progress: Progress = SILENT) -> Self:
        """The distance is Hellinger's, squared. Back-off lets it be summed over every word."""
        models = [as_listed(model, progress) for model in pair.models.values()]
        trie = joint_trie(models, pair.vocabulary, progress)
        walks = [aligned(model, trie) for model in models]
        sides = _Side([], [], []), _Side([], [], [])
        known, distances = list[Flags](), list[Floats]()
        roots = overlap = np.zeros(1)
        for order in progress.each("Comparing", range(1, trie.order + 1)):
            a, b = map(next, walks)
            roots, overlap = _overlap(trie, order, a, b, roots, overlap)
            known.append(a.known & b.known)
            compared = run_sums(known[-1], trie.firsts[order - 1]) > 0
            distances.append(np.where(compared, 1 - overlap, 0).astype(np.float32))
            for side, found in zip(sides, (a, b), strict=True):
                side.probability.append(found.probability.astype(np.float32))
                side.listed.append(found.listed)
        for side in sides:
            side.frequency.extend(joint_probabilities(trie, side.probability))
        return cls(tuple(pair.models), trie, sides, known, distances)

    def table(self) -> Table[OrderOverlap]:
        """A row for each order."""
        rows = []
        for order, (a, b) in enumerate(zip(*(side.listed for side in self.sides), strict=True), 1):
            first, second, both = (int(np.count_nonzero(flags)) for flags in (a, b, a & b))
            rows.append(OrderOverlap(order, first, second, both, first - both, second - both))
        return Table(OrderOverlap, rows, self._legend, models=self.names)

    def contexts(self, top: int = 20, weighted: bool = True) -> Table[DifferingContext]:
        """The contexts of largest distance, or of largest distance × frequency; all if `top` is 0.

        Only those whose words both models know are compared.
        """
        distances = np.concatenate([np.empty(0), *self.distances[1:]])
        pairs = zip(*(side.frequency[:-1] for side in self.sides), strict=True)
        frequencies = np.concatenate([np.empty(0), *((a + b) / 2 for a, b in pairs)])
        differing = np.flatnonzero(distances > _ROUNDING)
        ranks = distances * frequencies if weighted else distances
        chosen = differing[largest(ranks[differing], top or len(differing))]
        bounds = offsets(np.array([len(own) for own in self.distances[1:]], np.int64))
        rows = []
        for at, length in zip(chosen, np.searchsorted(bounds, chosen, "right"), strict=True):
            widest = self._widest_gap(int(length), int(at - bounds[length - 1]))
            *context, word = widest.ngram
            figures = widest.first, widest.second, float(distances[at]), float(frequencies[at])
            rows.append(DifferingContext(tuple(context), word, *figures))
        caption = f"They differ after {plural(len(differing), 'context')}. {self._legend}"
        return Table(DifferingContext, rows, caption)

    def only_in(self, side: int, order: int = 1, top: int = 20) -> Table[UnsharedNgram]:
        """The likeliest n-grams that only model 0, or only model 1, lists. Order 1 is words."""
        if side not in (0, 1) or not 1 <= order <= self.trie.order:
            raise InputError(f"Choose model 0 or 1, and an order from 1 to {self.trie.order}.")
        own, other = self.sides[side], self.sides[1 - side]
        nodes = np.flatnonzero(own.listed[order - 1] & ~other.listed[order - 1])
        chosen = nodes[largest(own.frequency[order - 1][nodes], top or len(nodes))]
        count = plural(len(nodes), "word" if order == 1 else f"{order}-gram")
        caption = f"{count} only in {'AB'[side]}. {self._legend}"
        return Table(UnsharedNgram, self._ngrams(order, chosen), caption)

    @property
    def _legend(self) -> str:
        return "A is {}; B is {}.".format(*self.names)

    def _widest_gap(self, length: int, context: int) -> UnsharedNgram:
        run = self.trie.children(length, context)
        a, b = (side.probability[length][run] for side in self.sides)
        gaps = np.where(self.known[length][run], np.abs(a - b), -1)
        return self._ngrams(length + 1, np.array([run.start + gaps.argmax()]))[0]

    def _ngrams(self, order: int, nodes: Ints) -> list[UnsharedNgram]:
        words = map(self.trie.vocabulary.decode, self.trie.ngrams(order, nodes).tolist())
        a, b = (side.probability[order - 1][nodes].tolist() for side in self.sides)
        return list(map(UnsharedNgram, words, a, b))


def _overlap(
    trie: Trie, order: int, a: AlignedOrder, b: AlignedOrder, roots: Floats, overlap: Floats
) -> tuple[Floats, Floats]:
    """Per n-gram √(A × B), and per context its sum over all words, given the order below's."""
    first, own = trie.firsts[order - 1], np.sqrt(a.probability * b.probability)
    unlisted = overlap[trie.suffixes[order - 1]] - run_sums(roots[trie.suffixes[order]], first)
    return own, run_sums(own, first) + np.sqrt(a.weight * b.weight) * unlisted
