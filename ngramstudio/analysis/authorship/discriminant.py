"""A weight for each n-gram and author, chosen to tell the authors apart.

It is Fisher's linear discriminant with a shrunken covariance: n-grams that rise and fall together
within the known text, as a topic's or a dialogue's do, share one vote.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.analysis.authorship.features import CommonNgrams
from ngramstudio.analysis.authorship.passages import (
    KnownPassages,
    Runs,
    by_author,
    positions,
)
from ngramstudio.base.arrays import Flags, Floats, Ints, offsets
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import EOS, Stream

_CHUNKS = 800  # of the known text, about; their covariance is what is learned
_SHRINKAGE = 0.3  # added to each of its eigenvalues, as a share of their mean
_BATCH = 500  # runs


class KnownChunks:
    """The known text in chunks of several passages, none of which crosses an author or a fold."""

    def __init__(self, features: CommonNgrams, known: KnownPassages) -> None:
        order = np.lexsort((known.fold, known.author))
        parts = np.unique(np.column_stack([known.author, known.fold]), axis=0, return_counts=True)
        sizes, size = parts[1], max(len(order) // _CHUNKS, 1)
        counts = np.maximum(sizes // size, 1)
        part = np.repeat(np.arange(len(sizes)), sizes)
        place = np.arange(len(order)) - offsets(sizes)[part]
        chunk = offsets(counts)[part] + place * counts[part] // sizes[part]
        runs = known.runs.where(order)
        self.features = features
        self.author, self.fold = np.repeat(parts[0], counts, axis=0).T
        self.tokens = np.maximum(np.bincount(chunk, features.tokens(runs)), 1).astype(np.float32)
        rates = features.counts(runs, chunk)
        rates /= self.tokens[:, None]
        self.centre, self.spread = rates.mean(0), rates.std(0)
        self.spread[self.spread < 1e-9] = np.inf
        rates -= self.centre
        rates /= self.spread
        self.values = rates  # [chunk, feature], standardised


@dataclass(frozen=True, eq=False, repr=False)
class AuthorWeights:
    """A run's score is the sum of its n-grams' weights for each token, less the `offset`.

    The average author's known text scores 0, and the author's own scores 1.
    """

    features: CommonNgrams
    weights: Floats  # [feature, author]
    offset: Floats  # per author

    @classmethod
    def fit(cls, chunks: KnownChunks, used: Flags) -> Self:
        """Woodbury's identity inverts a matrix over the chunks, and not one over the n-grams."""
        numbers = np.flatnonzero(used)
        owned = (numbers[own] for own in by_author(chunks.author[used]))
        means = np.array([np.average(chunks.values[own], 0, chunks.tokens[own]) for own in owned])
        centre = means.mean(0)
        means -= centre
        spread = chunks.values[numbers[:: len(numbers) // (2 * _CHUNKS) + 1]]
        spread -= centre
        gram = spread @ spread.T
        gram[np.diag_indices_from(gram)] += _SHRINKAGE * np.trace(gram) / len(gram) + 1e-6
        weights = means.T - spread.T @ np.linalg.solve(gram, spread @ means.T)
        weights /= np.maximum(np.einsum("af,fa->a", means, weights), 1e-9)
        offset = (centre + chunks.centre / chunks.spread) @ weights
        return cls(chunks.features, weights / chunks.spread[:, None], offset)

    @property
    def stream(self) -> Stream:
        return self.features.stream

    def read(self, runs: Runs, progress: Progress) -> tuple[Floats, Ints]:
        """The scores as [run, author], and the number of tokens in each run."""
        tokens = self.features.tokens(runs)
        sums = np.empty((len(tokens), len(self.offset)))
        for start in range(0, len(tokens), _BATCH):
            progress.check()
            batch = runs.where(slice(start, start + _BATCH))
            counts = self.features.counts(batch, np.arange(len(batch.firsts)))
            sums[start : start + _BATCH] = counts @ self.weights
        return sums / np.maximum(tokens, 1)[:, None] - self.offset, tokens

    def contrast(self, runs: Runs, first: int, second: int) -> tuple[Stream, list[Floats]]:
        """The runs' text, and what each position adds to the lead: by order, and then evenly.

        An n-gram speaks only by how far its uses exceed the usual. The even part is for the
        n-grams that the text lacks.
        """
        found, shares = self.features.occurrences(runs)
        weights, tokens = (
            self.weights[:, first] - self.weights[:, second],
            self.features.tokens(runs).sum(),
        )
        uses = np.bincount(found.ravel(), shares.ravel(), len(weights))
        unusual = 1 - self.features.rates * tokens / np.maximum(uses, 1)
        adds = (weights * unusual)[found] * shares
        even = (
            (weights @ uses - adds.sum()) / max(tokens, 1)
            - self.offset[first]
            + self.offset[second]
        )
        adds = np.vstack([adds, np.full(adds.shape[1], even)])
        start, stop = positions(self.stream, np.r_[runs.firsts[0], runs.stops[-1]])
        adds[:, self.stream.ids[start:stop] <= EOS] = np.nan
        return runs.of(self.stream), list(adds)
