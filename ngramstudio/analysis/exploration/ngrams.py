"""The table of n-grams: their counts, what a model makes of them, and how widely they occur."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

from ngramstudio.analysis.exploration.bundles import GroupBundles
from ngramstudio.analysis.exploration.dispersion import Spread
from ngramstudio.analysis.exploration.figures import group_name, per_million, rate
from ngramstudio.analysis.exploration.frequency import FrequencyTable, Ngram, Occurrences
from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.columns import Column, columns_of
from ngramstudio.base.formatting import plural, two_places
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.rounding import three_digits
from ngramstudio.base.table import Pages, Table
from ngramstudio.counts import Counts
from ngramstudio.counts.good_turing import GoodTuring, simple_good_turing
from ngramstudio.models import Model

_MOST_GROUPS = 200  # that get a column


class NgramRow(NamedTuple):
    """The figures that were not asked for are None, and have no column."""

    ngram: Ngram
    count: Occurrences  # type: ignore[assignment]
    share: Annotated[
        float | None,
        Column(
            "Share", "Relative frequency: its count over all n-grams of this order", three_digits
        ),
    ]
    r_star: Annotated[
        float | None,
        Column(
            "Smoothed count", "r*: Good-Turing's expected count in as much new text", three_digits
        ),
    ]
    probability: Annotated[
        float | None,
        Column("Probability", "The model's, of the last word after the others", three_digits),
    ]
    range: Annotated[int | None, Column("Range", "How many documents it occurs in")]
    dp: Annotated[
        float | None,
        Column(
            "Unevenness",
            "Deviation of proportions (DP): 0 is spread evenly, near 1 is all in one document",
            two_places,
        ),
    ]
    rate: Annotated[float | None, Column("Per million", "Occurrences in a million words", rate)]
    per_million: Annotated[
        Mapping[str, float] | None,
        Column(
            "{} per million",
            "Occurrences in a million words of {}. Click a figure for its lines.",
            rate,
        ),
    ]
    groups: Annotated[
        int | None, Column("Groups", "In how many groups it meets the least rate and range")
    ]
    group_range: Annotated[
        Mapping[str, int] | None,
        Column("{} range", "How many documents of {} it occurs in. Click a figure for its lines."),
    ]


class OrderTotals(NamedTuple):
    order: Annotated[int, Column("Order")]
    tokens: Annotated[int, Column("Tokens")]
    types: Annotated[int, Column("Types")]
    seen_once: Annotated[int, Column("Seen once")]


@dataclass(frozen=True)
class NgramFigures:
    """Which figures stand beside the counts. Only these are worked out."""

    rates: bool = False
    estimates: bool = False  # the share, r* and P
    model: Model | None = None  # without one, P is left empty
    spread: Spread | None = None
    within: GroupBundles | None = None

    def table(
        self,
        listed: FrequencyTable,
        sort: str = "count",
        descending: bool = True,
        top: int = 0,
        progress: Progress = SILENT,
    ) -> Table[NgramRow]:
        """Sorted by the column of this name or, if there is none, commonest first."""
        columns = self._columns()
        column = next((column for column in columns if column.name == sort), None)
        if column is None:
            column, descending = columns[1], True
        if column.key == "count" and descending:
            ordered = listed.top(top) if top else listed.commonest_first()
        else:
            ordered = listed.sorted_by(self._values(listed, column, progress), descending)
            ordered = ordered[: top or None]
        spectrum = listed.counts.spectrum(listed.order)
        good_turing = simple_good_turing(spectrum) if self.estimates else None
        rows = Pages(len(ordered), lambda part: self._rows(ordered[part], good_turing))
        caption = plural(spectrum.types, "n-gram")
        if len(listed) < spectrum.types:
            caption = f"{len(listed):,} of {caption}"
        return Table(columns, rows, caption, matching=len(listed))

    def _columns(self) -> list[Column]:
        *usual, by_group, groups, group_range = columns_of(NgramRow)
        ngram, count, *estimates, range_, dp, rate = usual
        columns = [ngram, count]
        if self.estimates:
            columns += estimates
        if self.within:
            columns.append(groups)
        if self.spread:
            columns += [range_, dp]
        if self.rates:
            columns.append(rate)
        if not self.spread:
            return columns
        each = [by_group, group_range] if self.within else [by_group]
        if len(self.spread.groups) == 1:
            return columns + [replace(column, detail=True) for column in each]
        names = self.spread.groups[:_MOST_GROUPS]
        return columns + [_of_group(column, name) for name in names for column in each]

    def _rows(self, page: FrequencyTable, good_turing: GoodTuring | None) -> list[NgramRow]:
        counts = page.occurrences
        figures: dict[str, Any] = dict.fromkeys(NgramRow._fields, (None,) * len(page))
        figures["ngram"] = page.ngrams()
        figures["count"] = counts.tolist()
        if good_turing:
            figures["share"] = (counts / good_turing.spectrum.tokens).tolist()
            figures["r_star"] = good_turing.r_star_of(counts).tolist()
        if self.model:
            figures["probability"] = page.probabilities(self.model).tolist()
        if self.rates:
            figures["rate"] = per_million(counts, page.counts.words_and_types[0]).tolist()
        if self.spread:
            spread, rows = self.spread.holding(page.nodes)
            figures["range"] = spread.range[rows].tolist()
            figures["dp"] = spread.dp[rows].tolist()
            figures["per_million"] = spread.by_name(rows)
        if self.within:
            figures["groups"] = self.within.passed[page.nodes].tolist()
            figures["group_range"] = self.within.ranges.by_name(page.nodes)
        return list(map(NgramRow, *figures.values()))

    def _values(self, listed: FrequencyTable, column: Column, progress: Progress) -> Ints | Floats:
        """What puts the rows in this column's order."""
        if column.key == "ngram":
            return listed.alphabetical_ranks()
        if self.model and column.key == "probability":
            return listed.probabilities(self.model, progress)
        if self.spread and column.key in ("range", "dp"):
            return getattr(self.spread, column.key)[listed.nodes]
        if self.within and column.key == "groups":
            return self.within.passed[listed.nodes]
        if self.spread and column.member is not None:
            group = self.spread.groups.index(column.member)
            if self.within and column.key == "group_range":
                return self.within.ranges.matrix[listed.nodes][:, [group]].toarray()[:, 0]
            return self.spread.per_million(listed.nodes, slice(group, group + 1))[:, 0]
        return listed.occurrences


def totals(counts: Counts) -> Table[OrderTotals]:
    """A row for each order that was counted."""
    spectra = [counts.spectrum(order) for order in range(1, counts.order + 1)]
    rows = [OrderTotals(order, s.tokens, s.types, s.n(1)) for order, s in enumerate(spectra, 1)]
    return Table(
        OrderTotals,
        rows,
        tokens=rows[0].tokens,
        words=counts.words_and_types[0],
        types=[row.types for row in rows],
    )


def _of_group(column: Column, group: str) -> Column:
    name = group_name(group)
    heading, help_ = column.heading.format(name), column.help.format(name)
    return replace(column, heading=heading, help=help_, member=group)
