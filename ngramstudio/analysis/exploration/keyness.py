"""The words and n-grams that are typical of one text, measured against another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.exploration.dispersion import Spread
from ngramstudio.analysis.exploration.figures import per_million, rate
from ngramstudio.analysis.exploration.frequency import FrequencyTable
from ngramstudio.analysis.metadata import document_words
from ngramstudio.base.arrays import Floats, Ints, largest
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number, one_place, plural, two_places
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.rounding import two_digits
from ngramstudio.base.table import Pages, Table
from ngramstudio.corpus.collation import dictionary_ranks
from ngramstudio.corpus.vocabulary import MISSING, Vocabulary
from ngramstudio.counts import Corpus, Counts, DocumentFilter
from ngramstudio.counts.contingency import Contingency, critical_value, p_value
from ngramstudio.reading.metadata import fields_of

BOTH_SIDES = "A group or a document cannot be on both sides. Choose another target or reference."
_BLOCK = 1 << 19


class Keyword(NamedTuple):
    ngram: Annotated[tuple[str, ...], Column("Keyword", stretch=True)]
    target: Annotated[int, Column("Target", "Its count in the target. Click for those lines.")]
    reference: Annotated[
        int, Column("Reference", "Its count in the reference. Click for those lines.")
    ]
    log_likelihood: Annotated[
        float,
        Column(
            "Log-likelihood",
            "How sure the difference is; negative if commoner in the reference",
            one_place,
        ),
    ]
    log_ratio: Annotated[
        float, Column("Log ratio", "How large the difference is: each point doubles it", two_places)
    ]
    target_per_million: Annotated[
        float, Column("Target per million", "Occurrences in a million words of the target", rate)
    ]
    reference_per_million: Annotated[
        float,
        Column("Reference per million", "Occurrences in a million words of the reference", rate),
    ]
    range: Annotated[  # 0 if that side has no text
        int, Column("Range", "How many documents it occurs in, on the side where it is commoner")
    ]
    p: Annotated[
        float,
        Column("p-value", "The chance of so large a difference if there were none", two_digits),
    ]

    @property
    def side(self) -> int:
        """Where it is commoner: 0 for the target, 1 for the reference."""
        return int(self.log_likelihood < 0)


@dataclass(frozen=True, eq=False)
class Keyness:
    """Pairs are (target, reference). N-grams with <s> or </s> are left out, also of the sizes."""

    sides: tuple[Counts, Counts]
    order: int
    sizes: tuple[int, int]
    compared: int  # how many n-grams were tested
    nodes: Ints  # [row, side], or MISSING
    counts: Ints  # [row, side]
    spreads: tuple[Spread | None, ...]  # of each side that has its text

    @classmethod
    def of(
        cls,
        target: Counts,
        reference: Counts,
        order: int = 1,
        least: int = 1,
        progress: Progress = SILENT,
    ) -> Self:
        """The n-grams seen at least `least` times on either side, most typical first."""
        sides = target, reference
        tables = [
            FrequencyTable.of(_reaching(side, order), order).without_markers() for side in sides
        ]
        ours, theirs = (int(table.occurrences.sum(dtype=np.int64)) for table in tables)
        if not ours or not theirs:
            empty = "reference" if ours else "target"
            raise InputError(
                f"The {empty} has no {order}-grams. Choose a lower order or more text."
            )
        a, b = (table.nodes[table.occurrences >= least] for table in tables)
        a_there = _counterparts(target, reference, order, a, progress)
        b_here = _counterparts(reference, target, order, b, progress)
        new = _values(target.counts[order], b_here) < max(least, 1)
        nodes = np.r_[np.c_[a, a_there], np.c_[b_here, b][new]]
        counts = np.zeros((len(nodes), 2), np.int64)
        for k, side in enumerate(sides):
            counts[:, k] = _values(side.counts[order], nodes[:, k])
        spreads = tuple(Spread.of(s, order, progress) if s.has_text else None for s in sides)
        table = cls(sides, order, (ours, theirs), len(nodes), nodes, counts, spreads)
        return table.sorted_by("log_likelihood")

    def __len__(self) -> int:
        return len(self.nodes)

    def __getitem__(self, rows: slice | Ints) -> Self:
        return replace(self, nodes=self.nodes[rows], counts=self.counts[rows])

    def significant(self, p: float, corrected: bool = False) -> Self:
        """`corrected` divides p by the number of n-grams that were compared (Bonferroni)."""
        if not 0 < p <= 1:
            raise InputError(f"p must be above 0 and at most 1, not {p}.")
        level = max(p / max(self.compared, 1) if corrected else p, 1e-300)
        if level == 1:
            return self
        return self[np.abs(self.column("log_likelihood")) >= critical_value(level)]

    def widespread(self, least_range: int) -> Self:
        """A side that came without its text has no range, and passes."""
        if least_range <= 1:
            return self
        ranges = self.column("range")
        return self[(ranges >= least_range) | (ranges == 0)]

    def without(self, stop_words: str, rule: str = "any") -> Self:
        """As `FrequencyTable.without`."""
        if not stop_words.strip():
            return self
        ours, theirs = (
            FrequencyTable.of(side, self.order).without(stop_words, rule).nodes
            for side in self.sides
        )
        return self[np.isin(self.nodes[:, 0], ours) | np.isin(self.nodes[:, 1], theirs)]

    def strongest(self, count: int) -> Self:
        """The surest differences, in either direction."""
        return self[largest(np.abs(self.column("log_likelihood")), count)]

    def sorted_by(self, field: str, descending: bool = True) -> Self:
        """By a field of `Keyword`."""
        if field == "ngram":
            return self[self._alphabetical()[:: -1 if descending else 1]]
        values = -np.abs(self.column("log_likelihood")) if field == "p" else self.column(field)
        return self[np.argsort(-values if descending else values, kind="stable")]

    def column(self, field: str) -> Floats:
        """One of the numeric fields of `Keyword`, other than p, for every row."""
        if field in ("log_likelihood", "log_ratio"):
            table = self.counts[:, 0], self.counts.sum(axis=1), self.sizes[0], sum(self.sizes)
            return getattr(Contingency(*table), field)
        if field == "range":
            return self._ranges()
        side = int(field.startswith("reference"))
        if field.endswith("per_million"):
            return per_million(self.counts[:, side], self.sides[side].words_and_types[0])
        return self.counts[:, side]

    def rows(self) -> list[Keyword]:
        columns = {field: self.column(field).tolist() for field in Keyword._fields[1:-1]}
        p = map(p_value, columns["log_likelihood"])
        return list(map(Keyword, self._ngrams(), *columns.values(), p))

    def table(self) -> Table[Keyword]:
        """The rows, with the sizes of the two sides as facts."""
        ours, theirs = self.sizes
        unit = "token" if self.order == 1 else f"{self.order}-gram"
        table: Table[Keyword] = Table(
            Keyword,
            Pages(len(self), lambda part: self[part].rows()),
            f"{plural(len(self), 'n-gram')}; {plural(ours, unit)} against {theirs:,}",
            target_tokens=ours,
            reference_tokens=theirs,
            total=len(self),
        )
        return table.with_column("ngram", width=min(5 + 6 * self.order, 40))

    def _ranges(self) -> Ints:
        """On the side where each is commoner."""
        shares, ranges = self.counts / self.sizes, np.zeros(len(self), np.int64)
        commoner = shares[:, 0] < shares[:, 1]
        for side, spread in enumerate(self.spreads):
            if spread and (rows := commoner == side).any():
                part, places = spread.holding(self.nodes[rows, side])
                ranges[rows] = part.range[places]
        return ranges

    def _alphabetical(self) -> Ints:
        both = Vocabulary(word for side in self.sides for word in side.vocabulary.words)
        word_ranks = dictionary_ranks(both, self.sides[0].options)
        ranks = np.empty((len(self), self.order), np.int32)
        for side, nodes in zip(self.sides, self.nodes.T, strict=True):
            ids = side.ngrams(self.order, nodes[nodes != MISSING])
            ranks[nodes != MISSING] = word_ranks[both.encode(side.vocabulary.words)][ids]
        return np.lexsort(ranks.T[::-1])

    def _ngrams(self) -> list[tuple[str, ...]]:
        homes = (self.nodes[:, 0] == MISSING).astype(int)
        spelt = [
            map(side.vocabulary.decode, side.ngrams(self.order, self.nodes[homes == k, k]).tolist())
            for k, side in enumerate(self.sides)
        ]
        return [next(spelt[home]) for home in homes.tolist()]


def arithmetic(row: Keyword, table: Table[Keyword]) -> str:
    """How the figures of one of the table's rows come about."""
    ours, theirs = table.facts["target_tokens"], table.facts["reference_tokens"]
    both = row.target + row.reference
    return (
        f"{' '.join(row.ngram)}: {row.target:,} in the target, against {both:,} × {ours:,}"
        f" / {ours + theirs:,} = {number(both * ours / (ours + theirs))} expected;"
        f" p = {number(row.p, 2) if row.p else '0 to 300 places'}."
        f" Log ratio = log₂(({number(row.target or 0.5)}/{ours:,})"
        f" / ({number(row.reference or 0.5)}/{theirs:,}))."
    )


def split_groups(
    corpus: Corpus,
    target: Sequence[str] | DocumentFilter,
    reference: Sequence[str] | DocumentFilter = (),
    progress: Progress = SILENT,
) -> tuple[Corpus, Corpus]:
    """Two parts of one corpus, by groups or filters. Without `reference`, the second is the rest.

    What the target lies `within` holds for the reference too. The parts have no vocabulary limit,
    under which a rare word would seem absent.
    """
    ours, theirs = (
        side if isinstance(side, DocumentFilter) else DocumentFilter(tuple(side))
        for side in (target, reference)
    )
    corpus, fields = corpus.unlimited(progress), fields_of(corpus.stream().tokens)
    theirs = replace(theirs or DocumentFilter(outside=ours), within=ours.within)
    present, chosen = document_words(corpus.stream()) > 0, ours.mask(fields)
    others = theirs.mask(fields) & present
    if not reference and not (ours and others.any()):
        raise InputError("No other group is left to compare with. Choose a reference corpus.")
    if (chosen & others).any():
        raise InputError(BOTH_SIDES)
    return corpus.where(ours), corpus.where(theirs)


def _reaching(counts: Counts, order: int) -> Counts:
    if not 1 <= order <= counts.order:
        raise InputError(f"These counts go from order 1 to {counts.order}. Choose one of those.")
    return counts


def _counterparts(here: Counts, there: Counts, order: int, nodes: Ints, progress: Progress) -> Ints:
    """The nodes that the same n-grams have in the other trie."""
    ids = there.vocabulary.encode(here.vocabulary.words)
    found = np.empty(len(nodes), np.int32)
    for at in progress.each("Comparing n-grams", range(0, len(nodes), _BLOCK)):
        rows = ids[here.ngrams(order, nodes[at : at + _BLOCK])]
        found[at : at + _BLOCK] = there.walk(rows.ravel(), order)[-1][order - 1 :: order]
    return found


def _values(per_node: Ints, nodes: Ints) -> Ints:
    return np.where(nodes == MISSING, 0, per_node[nodes])
