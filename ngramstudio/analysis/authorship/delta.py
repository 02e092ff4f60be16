"""Burrows's Delta (2002) and Cosine Delta (Smith and Aldridge 2011), as second opinions."""

import numpy as np

from ngramstudio.analysis.authorship.passages import Runs, by_author, positions
from ngramstudio.analysis.authorship.validation import HeldOutExcerpts
from ngramstudio.analysis.authorship.vocabulary import SharedVocabulary
from ngramstudio.base.arrays import Flags, Floats, Ints, largest
from ngramstudio.base.lazy import lazy
from ngramstudio.base.parallel import kernel

BURROWS, COSINE = "Burrows's Delta", "Cosine Delta"
COMMONEST = {BURROWS: 500, COSINE: 1000}  # words
_USES, _FEWEST = 100, 20  # Burrows's Delta fails on rare words, so small corpora get fewer
_CHUNK = 8  # passages, over which the deviation of a word's frequency is measured


class Deltas:
    """Distances from each author's mean z-scores of the commonest words. Smaller is nearer."""

    def __init__(self, shared: SharedVocabulary) -> None:
        self._vocabulary = shared
        self._material = shared.material
        uses = shared.counts * (self._material.lexical & ~shared.names)
        common = largest(uses, max(COMMONEST.values()))
        self._common = common[: max(np.count_nonzero(uses), 1)]
        self._known = self._frequencies(self._material.passages.runs)

    @lazy
    def distances(self) -> dict[str, Floats]:
        """By method: [questioned text, author]."""
        everything = np.ones(len(self._known), np.bool_)
        return self._distances(self._frequencies(self._material.texts), everything)

    def accuracy(self, length: int) -> dict[str, float]:
        """By method, on the held-out excerpts of this many passages."""
        known, tested = self._material.passages, self._material.tested
        frequencies, found = self._known[known.sampled], []
        for fold in known.folds:
            held = tested & (known.fold[known.sampled] == fold)
            rows, author, work = HeldOutExcerpts.of(
                frequencies[held], known.sample.where(held), length
            )
            found.append((self._distances(rows, known.fold != fold), author, work))
        distances, authors, numbers = zip(*found, strict=True)
        truth = np.concatenate(authors), np.concatenate(numbers)
        return {
            name: HeldOutExcerpts(
                -np.concatenate([each[name] for each in distances]), *truth
            ).accuracy
            for name in COMMONEST
        }

    def _distances(self, rows: Floats, chosen: Flags) -> dict[str, Floats]:
        from scipy.spatial.distance import cdist

        known, author = self._known[chosen], self._material.passages.author[chosen]
        owned = by_author(author)[: len(self._material.authors)]
        centres = np.array([known[own].mean(0) for own in owned])
        size = min(_CHUNK, *map(len, owned))
        chunks = known[: len(known) // size * size].reshape(-1, size, known.shape[1]).mean(1)
        mean, deviation = chunks.mean(0), chunks.std(0)
        deviation[deviation < 1e-9] = np.inf
        rows, centres = ((each - mean) / deviation for each in (rows, centres))
        enough = max(self._material.author_words.sum() // _USES, _FEWEST)
        few = min(COMMONEST[BURROWS], enough, known.shape[1])
        return {
            BURROWS: cdist(rows[:, :few], centres[:, :few], "cityblock") / few,
            COSINE: np.nan_to_num(cdist(rows, centres, "cosine"), nan=1),
        }

    def _frequencies(self, runs: Runs) -> Floats:
        material, other = self._material, len(self._common)
        columns = np.where(material.lexical, other, other + 1)  # then other words, then marks
        columns[self._common] = np.arange(other)
        counts = np.zeros((len(runs.firsts), other + 2), np.float32)
        starts, stops = (positions(material.stream, tokens) for tokens in runs)
        _count(self._vocabulary.ids, columns, starts, stops, counts)
        return counts[:, :other] / np.maximum(counts[:, :-1].sum(1, keepdims=True), 1)


@kernel
def _count(ids: Ints, columns: Ints, starts: Ints, stops: Ints, counts: Floats) -> None:
    for run in range(len(starts)):
        for id_ in ids[starts[run] : stops[run]]:
            counts[run, columns[id_]] += 1
