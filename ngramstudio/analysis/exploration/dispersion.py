"""How evenly a phrase, or each n-gram of an order, is spread over the documents."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.documents import document_sizes
from ngramstudio.base.arrays import Floats, Ints, run_numbers, run_sums, tally
from ngramstudio.base.formatting import number, plural
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import Counts, NgramIndex

MILLION = 1e6


class DocumentHits(NamedTuple):
    document: str
    group: str
    words: int
    hits: int
    per_million: float
    places: Floats  # of each hit, from 0 at the document's start to 1 at its end

    def strip(self, cells: int) -> Ints:
        """The hits in each of so many equal stretches of the document."""
        return tally(self.places * cells, cells)


@dataclass(frozen=True, eq=False)
class Dispersion:
    """Where the lines of one concordance lie."""

    found: Concordance  # in the order of the text
    sizes: Ints  # per document of the corpus, its words in this stream
    hits: Ints

    @classmethod
    def of(cls, found: Concordance) -> Self:
        found, sizes = (
            found[np.argsort(found.starts, kind="stable")],
            document_sizes(found.stream)[0],
        )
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

    @property
    def summary(self) -> str:
        hits, documents = plural(len(self.found), "hit"), len(self.documents)
        if documents == 1 or not len(self.found):
            return hits
        measures = f"DP {number(self.dp, 3)}, normalised {number(self.dp_norm, 3)}"
        return f"{hits} in {self.range:,} of {documents:,} documents; {measures}"

    def lines_in(self, document: int) -> Concordance:
        stop = int(self._stops[document])
        return self.found[stop - int(self.hits[document]) : stop]

    def nearest(self, document: int, share: float) -> Concordance:
        """The hit, if any, that is closest to this share of the way through a document."""
        return self.lines_in(document)[np.argsort(np.abs(self.row(document).places - share))[:1]]

    def ordered(self, field: str, descending: bool = False) -> Ints:
        """`documents` by "document", "hits" or "per_million"; or else as in the corpus."""
        numbers, about = self.documents, self.found.stream.tokens.documents
        if field == "document":
            numbers = np.array(sorted(numbers.tolist(), key=lambda k: about[k].name.casefold()))
        elif field:
            values = self.hits[numbers] / (1 if field == "hits" else self.sizes[numbers])
            numbers = numbers[np.argsort(values, kind="stable")]
        return numbers[::-1] if descending else numbers

    def row(self, document: int) -> DocumentHits:
        corpus, size, hits = self.found.stream.tokens, self.sizes[document], self.hits[document]
        first, stop = corpus.document_bounds[document : document + 2]
        tokens = self.found.stream.origin[self.lines_in(document).starts]
        about, places = corpus.documents[document], (tokens - first + 0.5) / (stop - first)
        rate = float(hits / size * MILLION)
        return DocumentHits(about.name, about.group, int(size), int(hits), rate, places)

    def rows(self) -> list[DocumentHits]:
        return [self.row(document) for document in self.documents.tolist()]

    @lazy
    def _stops(self) -> Ints:
        return np.cumsum(self.hits)


@dataclass(frozen=True, eq=False)
class Spread:
    """The same for every n-gram of one order. Arrays run beside its nodes."""

    range: Ints
    dp: Floats
    groups: tuple[str, ...]
    group_sizes: Floats
    by_group: Any  # a sparse matrix of counts, [node, group]

    @classmethod
    def of(cls, counts: Counts, order: int, progress: Progress = SILENT) -> Self:
        from scipy.sparse import csr_array

        progress.report("Measuring dispersion")
        index = counts.with_text()
        stream, nodes = index.stream, nodes_in_text(index, order)
        sizes, present = document_sizes(stream)[0], nodes != MISSING
        documents = np.repeat(stream.segment_documents.astype(np.int32), np.diff(stream.bounds))
        cells = nodes[present], documents[present]
        matrix = csr_array((np.ones_like(cells[0]), cells), (index.size(order), len(sizes)))
        progress.check()
        # Both kinds of share sum to 1, so DP = 1 - Σ min of the two, which skips the empty cells.
        hit_shares = matrix.data / index.counts[order][run_numbers(matrix.indptr)]
        common = np.minimum(hit_shares, (sizes / sizes.sum())[matrix.indices])
        dp = np.maximum(1 - run_sums(common, matrix.indptr), 0).round(12)
        used = np.flatnonzero(sizes)
        names = [stream.tokens.documents[k].group for k in used.tolist()]
        groups = {name: place for place, name in enumerate(dict.fromkeys(names))}
        cells = used, np.array([groups[name] for name in names])
        members = csr_array((np.ones(len(used), np.int32), cells), (len(sizes), len(groups)))
        by_group = matrix @ members
        return cls(np.diff(matrix.indptr), dp, tuple(groups), sizes @ members, by_group)

    def rows(self, nodes: Ints, groups: int | None = None) -> list[tuple[Any, ...]]:
        """Per node: its range, its DP, and its rate in each of the first so many groups."""
        columns = self.range[nodes], self.dp[nodes], *self.per_million(nodes, slice(groups)).T
        return list(zip(*(column.tolist() for column in columns), strict=True))

    def per_million(self, nodes: Ints, groups: slice = slice(None)) -> Floats:
        """[row, group]: occurrences in a million of that group's words."""
        return self.by_group[nodes][:, groups].toarray() / self.group_sizes[groups] * MILLION


def nodes_in_text(index: NgramIndex, order: int) -> Ints:
    """Per position, the node of the counted n-gram that ends there, or MISSING."""
    stream = index.stream
    return np.where(stream.predicted, index.walk(stream.ids, order)[-1], MISSING)
