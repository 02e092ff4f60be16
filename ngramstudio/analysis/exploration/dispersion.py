"""How evenly a phrase, or each n-gram of an order, is spread over the documents."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.concordance import Concordance, Place
from ngramstudio.analysis.exploration.figures import per_million, rate
from ngramstudio.analysis.metadata import document_words
from ngramstudio.base.arrays import Floats, Ints, offsets, run_numbers, run_sums, tally
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import plural, two_places
from ngramstudio.base.lazy import lazy, once
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Pages, Table
from ngramstudio.corpus.vocabulary import BOS, MISSING
from ngramstudio.counts import Counts, NgramIndex

CELLS = 500  # equal stretches into which a document is cut, for drawing
_BARS = "·▁▂▃▄▅▆▇█"
_SCREENFUL = 100  # rows
_STRIP = 40  # characters


def _as_bars(places: list[float]) -> str:
    hits = tally(np.array(places) * _STRIP, _STRIP)
    return "".join(_BARS[min(count, len(_BARS) - 1)] for count in hits.tolist())


class _StripColumn(Column):
    def exported(self, row: "DocumentHits") -> str:
        """The middles of the cells with a hit: a spreadsheet has no room for every place."""
        return " ".join(f"{(cell + 0.5) / CELLS:.3f}" for cell in row.cells)


class DocumentHits(NamedTuple):
    document: Annotated[str, Column("Document", shorten="start")]
    hits: Annotated[int, Column("Hits", "Click for this document's lines")]
    per_million: Annotated[float, Column("Per million", "Hits in a million of its words", rate)]
    places: Annotated[  # of each hit, from 0 at the document's start to 1 at its end
        list[float],
        _StripColumn(
            "From start to end",
            "A stroke for each hit. Click one to read it.",
            _as_bars,
            width=30,
            stretch=True,
            align="left",
        ),
    ]
    words: Annotated[int, Column("Words", "The document's length")]
    group: Annotated[str, Column("Group")]
    cells: list[int]  # those with a hit


@dataclass(frozen=True, eq=False)
class Dispersion:
    """Where the lines of one concordance lie."""

    found: Concordance  # in the order of the text
    sizes: Ints  # per document of the corpus, its words in this stream
    hits: Ints

    @classmethod
    def of(cls, found: Concordance) -> Self:
        found = found[np.argsort(found.starts, kind="stable")]
        sizes = document_words(found.stream)
        return cls(found, sizes, tally(found.documents, len(sizes)))

    @property
    def documents(self) -> Ints:
        """The numbers of those that have words."""
        return np.flatnonzero(self.sizes)

    @property
    def range(self) -> int:
        return int(np.count_nonzero(self.hits))

    @property
    def dp(self) -> float:
        """Gries's deviation of proportions: ½ Σ |share of the hits - share of the words|."""
        if not len(self.found):
            return float("nan")
        return float(np.abs(self.hits / len(self.found) - self.sizes / self.sizes.sum()).sum() / 2)

    @property
    def dp_norm(self) -> float:
        """DP over its greatest possible value (Lijffijt and Gries 2012); NaN for one document."""
        most = 1 - self.sizes[self.documents].min() / self.sizes.sum()
        return self.dp / float(most) if most else float("nan")

    def lines_in(self, document: int) -> Concordance:
        stop = int(self._stops[document])
        return self.found[stop - int(self.hits[document]) : stop]

    def nearest(self, name: str, share: float) -> Place | None:
        """The hit, if any, that is closest to this share of the way through a document."""
        for document, about in enumerate(self.found.stream.tokens.documents):
            if about.name == name and self.hits[document]:
                closest = int(np.abs(self._places(document) - share).argmin())
                return self.lines_in(document)[closest : closest + 1].places()[0]
        return None

    def row(self, document: int) -> DocumentHits:
        about, places = self.found.stream.tokens.documents[document], self._places(document)
        return DocumentHits(
            about.name,
            int(self.hits[document]),
            float(per_million(self.hits[document], self.sizes[document])),
            places.round(6).tolist(),
            int(self.sizes[document]),
            about.group,
            np.flatnonzero(tally(places * CELLS, CELLS)).tolist(),
        )

    def table(self, sort: str = "", descending: bool = False) -> Table[DocumentHits]:
        """A row for each document, by a column's name or else with those that have hits first.

        By "places", they stand as in the corpus.
        """
        documents = self._ordered(sort, descending).tolist()
        return Table(
            DocumentHits,
            Pages(len(documents), lambda part: list(map(self.row, documents[part]))),
            self._caption(),
            total=len(self.found),
            range=self.range,
            dp=self.dp,
            dp_norm=self.dp_norm,
        )

    def _caption(self) -> str:
        what = self.found.description
        hits, documents = plural(len(self.found), "hit"), len(self.documents)
        if documents == 1 or not len(self.found):
            return f"{hits} for {what}"
        measures = f"unevenness {two_places(self.dp)}, normalised {two_places(self.dp_norm)}"
        return f"{hits} in {self.range:,} of {documents:,} documents ({measures}) for {what}"

    def _ordered(self, sort: str, descending: bool) -> Ints:
        numbers, about = self.documents, self.found.stream.tokens.documents
        hits, words = self.hits[numbers], self.sizes[numbers]
        figures = {"hits": hits, "words": words, "per_million": hits / words, "places": numbers}
        if sort in figures:
            values = figures[sort]
        elif sort in ("document", "group"):
            names = (about[k].name if sort == "document" else about[k].group for k in numbers)
            values = np.array([name.casefold() for name in names])
        else:  # or a rare word's strips would be lost among empty ones
            values, descending = hits == 0, False
        ranks = np.unique(values, return_inverse=True)[1]
        return numbers[np.argsort(-ranks if descending else ranks, kind="stable")]

    def _places(self, document: int) -> Floats:
        stream = self.found.stream
        first, stop = stream.tokens.document_bounds[document : document + 2]
        return (stream.origin[self.lines_in(document).starts] - first + 0.5) / (stop - first)

    @lazy
    def _stops(self) -> Ints:
        return np.cumsum(self.hits)


@dataclass(frozen=True, eq=False)
class Spread:
    """The same for every n-gram of one order. Arrays run beside its nodes.

    They take a pass over the text, which is made only when one of them is first wanted.
    """

    index: NgramIndex
    order: int
    sizes: Ints  # per document, its words
    groups: tuple[str, ...]
    members: Any  # a sparse matrix, [document, group]
    nodes: Ints | None = None  # if given, the arrays run beside these instead

    @classmethod
    def of(cls, counts: Counts, order: int, progress: Progress = SILENT) -> Self:
        from scipy.sparse import csr_array

        progress.report("Measuring dispersion")
        index = counts.with_text()
        sizes = document_words(index.stream)
        used = np.flatnonzero(sizes)
        documents = index.stream.tokens.documents
        names = [documents[k].group for k in used.tolist()]
        groups = {name: place for place, name in enumerate(dict.fromkeys(names))}
        cells = used, np.array([groups[name] for name in names])
        members = csr_array((np.ones(len(used), np.int32), cells), (len(sizes), len(groups)))
        return cls(index, order, sizes, tuple(groups), members)

    def holding(self, nodes: Ints) -> tuple[Self, Ints]:
        """A spread of these nodes at least, and their rows in it. A screenful needs no pass."""
        if 0 < len(nodes) <= _SCREENFUL and "_by_document" not in vars(self):
            return replace(self, nodes=nodes), np.arange(len(nodes))
        return self, nodes

    @lazy
    def range(self) -> Ints:
        return np.diff(self._by_document.indptr)

    @lazy
    def dp(self) -> Floats:
        matrix = self._by_document
        # Both kinds of share sum to 1, so DP = 1 - Σ min of the two, which skips the empty cells.
        hit_shares = matrix.data / run_sums(matrix.data, matrix.indptr)[run_numbers(matrix.indptr)]
        common = np.minimum(hit_shares, (self.sizes / self.sizes.sum())[matrix.indices])
        return np.maximum(1 - run_sums(common, matrix.indptr), 0).round(12)

    @lazy
    def group_sizes(self) -> Floats:
        return self.sizes @ self.members

    @lazy
    def by_group(self) -> Any:
        """A sparse matrix of counts, [node, group]."""
        return self._by_document @ self.members

    @once
    def _by_document(self) -> Any:
        if self.nodes is None:
            return document_counts(self.index, self.order)
        return _looked_up(self.index, self.index.ngrams(self.order, self.nodes))

    def by_name(self, nodes: Ints) -> list[dict[str, float]]:
        """Per node, each group's rate."""
        rates = self.per_million(nodes).tolist()
        return [dict(zip(self.groups, row, strict=True)) for row in rates]

    def per_million(self, nodes: Ints, groups: slice = slice(None)) -> Floats:
        """[row, group]: occurrences in a million of that group's words."""
        return per_million(self.by_group[nodes][:, groups].toarray(), self.group_sizes[groups])


def document_counts(index: NgramIndex, order: int) -> Any:
    """A sparse matrix of counts, [node, document]."""
    from scipy.sparse import csr_array

    stream, nodes = index.stream, nodes_in_text(index, order)
    documents = np.repeat(stream.segment_documents.astype(np.int32), np.diff(stream.bounds))
    cells = nodes[nodes != MISSING], documents[nodes != MISSING]
    shape = index.size(order), len(stream.tokens.documents)
    return csr_array((np.ones_like(cells[0]), cells), shape)


def _looked_up(index: NgramIndex, ngrams: Ints) -> Any:
    """As `document_counts`, with a row for each of these n-grams."""
    from scipy.sparse import csr_array

    stream, documents, counts = index.stream, [], []
    firsts = stream.bounds[stream.document_segments].astype(np.int32)
    for ngram in ngrams.tolist():
        found = index.occurrences(index.vocabulary.decode(ngram) if ngram[-1] != BOS else ())
        if len(found) > len(firsts):
            hits = np.diff(np.searchsorted(found, firsts))
            present, hits = np.flatnonzero(hits), hits[hits > 0]
        else:
            present, hits = np.unique(
                np.searchsorted(firsts, found, "right") - 1, return_counts=True
            )
        documents.append(present)
        counts.append(hits)
    bounds = offsets(np.array(list(map(len, counts))))
    cells = np.concatenate(counts), np.concatenate(documents), bounds
    return csr_array(cells, (len(ngrams), len(firsts) - 1))


def nodes_in_text(index: NgramIndex, order: int) -> Ints:
    """Per position, the node of the counted n-gram that ends there, or MISSING."""
    stream = index.stream
    stream.require_memory()
    return np.where(stream.predicted, index.walk(stream.ids, order)[-1], MISSING)
