"""Documents compared by the z-scores of their commonest words, and all that follows from that."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.stylometry.dendrogram import Dendrogram
from ngramstudio.analysis.stylometry.measures import MEASURES, DeltaMeasure
from ngramstudio.analysis.stylometry.projection import Plane, Projection, principal, scaled
from ngramstudio.analysis.stylometry.texts import StyledTexts, require
from ngramstudio.analysis.stylometry.trees import LINKAGES, Tree
from ngramstudio.analysis.stylometry.word_list import ChosenWords, WordChoice
from ngramstudio.base.arrays import Flags, Floats, Ints
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number, percent, plural, signed
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.rounding import thousandths, two_digits
from ngramstudio.base.table import Table, Tabular

FEWEST_DOCUMENTS, MOST_DOCUMENTS = 3, 2000
MOST_TREES = 200
_STEPS = 20  # between the shortest word list of a consensus and the longest
_SHORT = 2000  # words
_FEW = 3  # texts that speak for an author
_LOADED = 3  # words at each end of an axis
_CONSTANT = 1e-12  # a deviation below this is rounding error


class Nearest(NamedTuple):
    document: Annotated[str, Column("Document", shorten="start")]
    by: Annotated[str, Column("By")]
    words: Annotated[int, Column("Words")]
    neighbour: Annotated[
        str | None, Column("Nearest text", "Of the known texts of other works", shorten="start")
    ]
    neighbour_by: Annotated[str | None, Column("Its author")]
    delta: Annotated[float | None, Column("Delta", "To the nearest text", thousandths)]
    author: Annotated[
        str | None, Column("Nearest author", f"By the mean Delta to the {_FEW} nearest texts")
    ]
    author_delta: Annotated[float | None, Column("Delta to author", format=thousandths)]


class DocumentDistances(NamedTuple):
    document: Annotated[str, Column("Document", shorten="start")]
    to: Annotated[dict[str, float], Column("{}", format=thousandths)]


class DocumentFrequencies(NamedTuple):
    document: Annotated[str, Column("Document", shorten="start")]
    per_cent: Annotated[dict[str, float], Column("{}", "“{}” per 100 words", two_digits, width=7)]


class ListedWord(NamedTuple):
    word: Annotated[str, Column("Word")]
    rank: Annotated[int, Column("Rank")]
    total: Annotated[int, Column("Count")]
    range: Annotated[int, Column("Range", "How many of the documents have it")]
    mean: Annotated[float, Column("Mean", "Of its frequencies, per 100 words", two_digits)]
    deviation: Annotated[float, Column("Standard deviation", "Of its frequencies", two_digits)]
    pc1: Annotated[
        float, Column("First component", "Its loading on that principal component", thousandths)
    ]
    pc2: Annotated[float, Column("Second component", "Its loading on that one", thousandths)]


class WordDifference(NamedTuple):
    word: Annotated[str, Column("Word", stretch=True)]
    part: Annotated[
        float, Column("Adds", "Its part of the distance. This column sums to Delta", two_digits)
    ]
    first: Annotated[int, Column("Count in A", "In the first text")]
    first_z: Annotated[
        float, Column("z-score in A", "(frequency − mean) / standard deviation", signed)
    ]
    second: Annotated[int, Column("Count in B", "In the second text")]
    second_z: Annotated[
        float, Column("z-score in B", "(frequency − mean) / standard deviation", signed)
    ]
    mean: Annotated[float, Column("Mean", "Of its frequencies, per 100 words", two_digits)]
    deviation: Annotated[float, Column("Standard deviation", "Of its frequencies", two_digits)]


@dataclass(frozen=True, eq=False, repr=False)
class Stylometry(Tabular):
    """Delta between all the documents. Its own table gives each one's nearest text and author."""

    texts: StyledTexts
    chosen: ChosenWords
    measure: DeltaMeasure
    basis: Ints  # the texts that decide the word list, and each word's mean and deviation

    @classmethod
    def of(
        cls,
        texts: StyledTexts,
        choice: WordChoice,
        measure: str = "cosine",
        from_known: bool = False,
        progress: Progress = SILENT,
    ) -> Self:
        """If `from_known`, no questioned text changes the distances between other texts."""
        require("Delta", measure, list(MEASURES))
        basis = texts.by(*texts.authors) if from_known else np.arange(len(texts))
        if len(basis) < FEWEST_DOCUMENTS:
            kind = "known documents" if from_known else "documents"
            raise InputError(
                f"Delta needs at least {FEWEST_DOCUMENTS} {kind}, and found {len(basis)}. "
                "Add more, with a subfolder for each author."
            )
        if len(texts) > MOST_DOCUMENTS:
            raise InputError(
                f"Delta compares up to {MOST_DOCUMENTS:,} documents, and there are {len(texts):,}. "
                "Choose fewer groups, or join each author's short texts."
            )
        progress.report("Choosing the words")
        return cls(texts, choice.among(texts, basis), MEASURES[measure], basis)

    @property
    def words(self) -> list[str]:
        """The word list, the commonest first."""
        return [self.texts.words[id_] for id_ in self.chosen.ids.tolist()]

    @property
    def description(self) -> str:
        """Such as "Cosine Delta on the 500 commonest words"."""
        basis = ", scaled by the known texts" if len(self.basis) < len(self.texts) else ""
        return f"{self.measure.title} on {self.chosen.description}{basis}"

    @lazy
    def z_scores(self) -> Floats:
        """[document, word]. A word that is equally frequent everywhere has 0."""
        mean, deviation = self._moments
        return (self._frequencies - mean) / np.where(deviation > _CONSTANT, deviation, np.inf)

    @lazy
    def matrix(self) -> Floats:
        """The distances as [document, document]."""
        from scipy.spatial.distance import squareform

        return squareform(self.measure.among(self.z_scores))

    # Tables

    def table(self) -> Table[Nearest]:
        """No text is compared with its own work, so the known ones show how well Delta does."""
        rows = self._nearest
        tested = [row for row, mates in zip(rows, self._has_mates, strict=True) if mates]
        caption = self._caption(self.description)
        if tested and len(self.texts.authors) > 1:
            right = sum(row.by == row.author for row in tested)
            caption += (
                f" The nearest author is the right one for {right:,} of "
                f"{plural(len(tested), 'known text')}."
            )
        known = set(self.texts.authors)
        return Table(Nearest, sorted(rows, key=lambda row: row.by in known), caption)

    def distances(self) -> Table[DocumentDistances]:
        """From every document to every other."""
        names = self.texts.names
        rows = map(DocumentDistances, names, _by_name(self.matrix, names))
        return Table(DocumentDistances, rows, self._caption(self.description)).spread("to", names)

    def frequencies(self) -> Table[DocumentFrequencies]:
        """Of each listed word in each document, per 100 words."""
        rows = map(DocumentFrequencies, self.texts.names, _by_name(self._frequencies, self.words))
        caption = f"Frequencies per 100 words of {self.chosen.description}."
        return Table(DocumentFrequencies, rows, caption).spread("per_cent", self.words)

    def word_list(self) -> Table[ListedWord]:
        """The words in use, with what their z-scores are worked out from."""
        counts, ranks = self._counts[self.basis], np.arange(len(self.words)) + 1
        columns = ranks, counts.sum(0), (counts > 0).sum(0), *self._moments, *self._principal[1].T
        rows = map(ListedWord, self.words, *(column.tolist() for column in columns))
        return Table(ListedWord, rows, f"{self.description}.")

    def neighbours(self, document: str) -> dict[str, float]:
        """The distance to each other document, the nearest first."""
        place, names = self.texts.place(document), self.texts.names
        row = self.matrix[place]
        return {names[n]: float(row[n]) for n in np.argsort(row, kind="stable") if n != place}

    def arithmetic(self, document: str, other: str | None = None) -> Table[WordDifference]:
        """What each word adds to the distance between two documents; by default, to the nearest."""
        other = other or next(iter(self.neighbours(document)))
        pair = [self.texts.place(document), self.texts.place(other)]
        counts, scores = self._counts[pair], self.z_scores[pair]
        parts = self.measure.parts(scores)
        columns = parts, counts[0], scores[0], counts[1], scores[1], *self._moments
        rows = list(map(WordDifference, self.words, *(column.tolist() for column in columns)))
        rows.sort(key=lambda row: -row.part)
        delta, (first, second) = float(self.matrix[*pair]), self.texts.lengths[pair].tolist()
        caption = (
            f"{self.measure.title} is {number(delta)}, the sum over {plural(len(rows), 'word')}. "
            f"A has {first:,} words, and B {second:,}."
        )
        return Table(WordDifference, rows, caption, delta=delta, documents=(document, other))

    # Maps and trees

    def mds(self) -> Projection:
        """The plane that keeps the distances best, by classical multidimensional scaling."""
        plane = scaled(self.matrix)
        first, second = (f"Dimension {n + 1} ({percent(s)})" for n, s in enumerate(plane.shares))
        caption = self._caption(f"Multidimensional scaling of {self.description}")
        return Projection(self.texts.each, plane, (first, second), caption)

    def pca(self) -> Projection:
        """The first two principal components of the z-scores."""
        caption = self._caption(
            f"Principal components of the z-scores of {self.chosen.description}"
        )
        axes = self._component(0), self._component(1)
        return Projection(self.texts.each, self._principal[0], axes, caption)

    def clusters(self, linkage: str = "ward") -> Dendrogram:
        """One tree, from the whole word list."""
        tree = self._tree(len(self.chosen.ids), linkage)
        caption = self._caption(f"{self.description}, clustered by {LINKAGES[linkage]}")
        return Dendrogram(self.texts.each, tree, caption)

    def consensus(
        self,
        linkage: str = "ward",
        fewest: int = 0,
        step: int = 0,
        strength: int = 50,
        progress: Progress = SILENT,
    ) -> Dendrogram:
        """stylo's bootstrap consensus: the clusters that hold as the word list grows.

        There is a tree for the `fewest` commonest words, and for each `step` more up to the whole
        list. By default they start at a fifth of it. A cluster is kept if more than half of the
        trees have it, and at least `strength` per cent.
        """
        if not 50 <= strength <= 100:
            raise InputError(f"The strength is from 50 to 100 per cent, not {strength}.")
        sizes = self._list_sizes(fewest, step)
        trees = [self._tree(size, linkage) for size in progress.each("Clustering", sizes)]
        share = "most" if strength == 50 else f"at least {strength}%"
        caption = self._caption(
            f"Clusters that {share} of {len(sizes)} trees have, with their support in per cent. "
            f"{self.description}, from the first {sizes[0]:,} to {sizes[-1]:,} in steps of "
            f"{sizes.step:,}; {LINKAGES[linkage]}"
        )
        return Dendrogram(self.texts.each, Tree.consensus(trees, strength), caption)

    def _list_sizes(self, fewest: int, step: int) -> range:
        most = len(self.chosen.ids)
        if min(fewest, step) < 0 or fewest == 1:
            raise InputError("A tree needs at least 2 words, and the step cannot be negative.")
        start = fewest or max(most // 5, 2)
        step = step or max((most - start) // _STEPS, 1)
        if not fewest:
            start += max(most - start, 0) % step  # so that the last tree has the whole list
        sizes = range(start, most + 1, step)
        if not 2 <= len(sizes) <= MOST_TREES:
            raise InputError(
                f"From {start:,} to {most:,} words in steps of {step:,} makes "
                f"{plural(len(sizes), 'tree')}, and a consensus takes 2 to {MOST_TREES}. "
                "Change the step or the number of words."
            )
        return sizes

    def _tree(self, words: int, linkage: str) -> Tree:
        require("linkage", linkage, list(LINKAGES))
        return Tree.clustered(self.measure.among(self.z_scores[:, :words]), linkage)

    def _component(self, axis: int) -> str:
        """Its title, with the words that pull hardest each way."""
        plane, loadings = self._principal
        order, words = np.argsort(loadings[:, axis], kind="stable"), self.words
        low = ", ".join(words[n] for n in order[:_LOADED] if loadings[n, axis] < 0)
        high = ", ".join(words[n] for n in order[::-1][:_LOADED] if loadings[n, axis] > 0)
        return f"PC{axis + 1} ({percent(plane.shares[axis])}): ← {low} | {high} →"

    def _caption(self, text: str) -> str:
        if short := np.count_nonzero(self.texts.lengths < _SHORT):
            count = f"{short:,} of {len(self.texts):,}"
            return f"{text}. Under {_SHORT:,} words, where chance weighs heavily: {count} texts."
        return f"{text}."

    @lazy
    def _counts(self) -> Ints:
        return self.texts.counts[:, self.chosen.ids].toarray()

    @lazy
    def _frequencies(self) -> Floats:
        return 100.0 * self._counts / self.texts.lengths[:, None]

    @lazy
    def _moments(self) -> tuple[Floats, Floats]:
        frequencies = self._frequencies[self.basis]
        return frequencies.mean(0), frequencies.std(0, ddof=1)

    @lazy
    def _principal(self) -> tuple[Plane, Floats]:
        return principal(self.z_scores)

    @lazy
    def _rivals(self) -> Flags:
        """[text, text]: the second is known, and of another work."""
        each, works = self.texts.each, self.texts.works
        return (works[:, None] != works) & np.array([bool(text.author) for text in each])

    @lazy
    def _has_mates(self) -> list[bool]:
        """Per text: its author has another work."""
        authors = np.array([text.author for text in self.texts.each])
        return (self._rivals & (authors[:, None] == authors)).any(1).tolist()

    @lazy
    def _nearest(self) -> list[Nearest]:
        texts, rows = self.texts, []
        to_texts = np.where(self._rivals, self.matrix, np.inf)
        to_authors = self._to_authors(to_texts)
        for place, text in enumerate(texts.each):
            own = text.name, text.by, int(texts.lengths[place])
            if not self._rivals[place].any():
                rows.append(Nearest(*own, None, None, None, None, None))
                continue
            other, author = texts.each[to_texts[place].argmin()], to_authors[place].argmin()
            neighbour = other.name, other.author, float(to_texts[place].min())
            leader = texts.authors[author], float(to_authors[place, author])
            rows.append(Nearest(*own, *neighbour, *leader))
        return rows

    def _to_authors(self, to_texts: Floats) -> Floats:
        """[text, author]: the mean distance to the author's nearest few texts.

        The mean of all an author's z-scores would not do: that of one who wrote most of the corpus
        lies near zero, where Cosine Delta has no direction.
        """
        means = np.full((len(to_texts), len(self.texts.authors)), np.inf)
        for column, author in enumerate(self.texts.authors):
            nearest = np.sort(to_texts[:, self.texts.by(author)])[:, :_FEW]
            usable = np.isfinite(nearest)
            sums, counts = nearest.sum(1, where=usable), usable.sum(1)
            np.divide(sums, counts, out=means[:, column], where=counts > 0)
        return means


def _by_name(rows: Floats, names: list[str]) -> list[dict[str, float]]:
    return [dict(zip(names, row.tolist(), strict=True)) for row in rows]
