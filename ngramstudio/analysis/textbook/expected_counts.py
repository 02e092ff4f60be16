"""What an n-gram seen r times is expected to get, by the methods that are worked by hand."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.textbook.pasted_counts import PastedCounts
from ngramstudio.analysis.textbook.table_counts import table_counts
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import exactly, fraction, large, number
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.rounding import three_digits
from ngramstudio.base.table import Table
from ngramstudio.counts import Corpus, Counts
from ngramstudio.counts.held_out import held_out_counts, ngram_tokens

METHODS = {
    "turing": "Turing’s estimate",
    "lidstone": "Lidstone, joint form",
    "held-out": "Held-out estimate",
    "deleted": "Deleted estimate",
    "bins": "Bins of each order",
}
_NAMED = 12  # counts that get examples
_EXAMPLES = 3
_BY_HAND = 200  # tokens, up to which simple results are fractions


def _as_fraction(value: float) -> str:
    exact = fraction(value) or ""
    return exact if 0 < len(exact.partition("/")[2]) <= 2 else three_digits(value)


class ExpectedCount(NamedTuple):
    r: Annotated[int, Column("r", "How often an n-gram was seen")]
    n_r: Annotated[int | None, Column("Nr", "How many n-grams were seen r times", large)]
    t_r: Annotated[int | None, Column("Tr", "How often they occur in the held-out text, together")]
    working: Annotated[str, Column("Working", "The arithmetic of r*", align="right")]
    r_star: Annotated[
        float | None, Column("Expected r*", "Its count in as much new text", three_digits)
    ]
    probability: Annotated[float | None, Column("P of one", "r* / N", three_digits)]
    mass: Annotated[
        float | None, Column("P of all", "Of all Nr such n-grams together", three_digits)
    ]
    examples: Annotated[str, Column("Such as", stretch=True)]


class BinRow(NamedTuple):
    order: Annotated[int, Column("Order")]
    bins: Annotated[int, Column("Bins Vⁿ", "Every sequence of n words", large)]
    parameters: Annotated[
        int, Column("Free parameters", "Vⁿ⁻¹ (V − 1), since each context sums to 1", large)
    ]
    seen: Annotated[int | None, Column("Seen", "Distinct n-grams that were counted")]
    share: Annotated[float | None, Column("Share seen", "Of the bins")]


@dataclass(frozen=True, eq=False)
class Frequencies:
    """Counts of counts, with all else that the methods need."""

    order: int
    n_r: Mapping[int, int]  # from r = 0, if N0 is known
    tokens: int  # N
    size: int = 0  # V, if it is known
    t_r: Mapping[int, int] = field(default_factory=dict)
    held_out_tokens: float = 0
    examples: Mapping[int, str] = field(default_factory=dict)
    source: str = ""

    @classmethod
    def of_counts(cls, counts: Counts, order: int, size: int, progress: Progress = SILENT) -> Self:
        spectrum = counts.spectrum(order)
        if not spectrum.types:
            raise InputError(f"There is no {order}-gram here. Lower the order.")
        n_r = dict(zip(spectrum.r.tolist(), spectrum.n_r.tolist(), strict=True))
        examples = {r: _examples(counts, order, r) for r in list(n_r)[:_NAMED]}
        return cls(order, n_r, spectrum.tokens, examples=examples).with_size(size)

    @classmethod
    def of_table(
        cls, table: PastedCounts, order: int, size: int, progress: Progress = SILENT
    ) -> Self:
        """`order` serves only for counts of counts, which do not show theirs."""
        if table.unlisted:
            raise InputError(
                "This method needs every bigram, and the table has only some: its rows add up to "
                "less than their unigram counts. Paste Nr for each r, or a list of words."
            )
        if not table.n_r:
            order = 2 if table.bigrams else 1
            return cls.of_counts(table_counts(table).index(order), order, size)
        tokens = sum(r * n for r, n in table.n_r.items())
        if 0 < table.tokens < tokens:
            raise InputError(f"N is {table.tokens:,}, but the rows alone hold {tokens:,} tokens.")
        held_out = table.tokens if table.tokens > tokens else sum(table.t_r.values())
        n_r = dict(sorted(table.n_r.items()))
        found = cls(order, n_r, table.tokens or tokens, 0, table.t_r, held_out)
        return found.with_size(size) if size else found

    @classmethod
    def of_halves(
        cls, corpus: Corpus, order: int, size: int, both_ways: bool, progress: Progress
    ) -> Self:
        """The first half is counted and the second held out, and perhaps the other way round."""
        if not (halves := corpus.halves):
            raise InputError("There is too little text to hold half of it out.")
        n_r: dict[int, int] = {}
        t_r: dict[int, int] = {}
        ways = [halves, halves[::-1]] if both_ways else [halves]
        for counted, other in ways:
            counts = counted.index(order, progress)
            half = cls.of_counts(counts, order, size)
            held = held_out_counts(counts, other.stream(), order, size**order)
            for r, total in zip(held.r.tolist(), held.total.tolist(), strict=True):
                n_r[r] = n_r.get(r, 0) + half.n_r[r]
                t_r[r] = t_r.get(r, 0) + round(total)
        tokens = sum(ngram_tokens(other.stream(), order) for _, other in ways) / len(ways)
        if not tokens:
            raise InputError(f"The held-out half has no {order}-gram. Lower the order.")
        source = "The first half of the text is counted, and the second is held out."
        if both_ways:
            source = "Each half of the text is held out in turn, and Nr and Tr are the sums."
            half = replace(half, examples={})
        pooled = dict(sorted(n_r.items()))
        return replace(half, n_r=pooled, t_r=t_r, held_out_tokens=tokens, source=source)

    @property
    def is_whole(self) -> bool:
        """A printed table may stop at a low count."""
        return sum(r * n for r, n in self.n_r.items()) >= self.tokens

    @property
    def bins(self) -> int:
        return self.size**self.order or (sum(self.n_r.values()) if 0 in self.n_r else 0)

    def with_size(self, size: int) -> Self:
        """N0 follows from V, unless it was given."""
        seen = sum(n for r, n in self.n_r.items() if r)
        if size**self.order < seen:
            bins = f"V = {size:,} gives {size**self.order:,} bins at order {self.order}"
            raise InputError(f"{bins}, but {seen:,} were seen. Raise V or the order.")
        return replace(self, size=size, n_r={0: size**self.order - seen, **self.n_r})


def expected_table(
    found: Frequencies, method: str, added: float, progress: Progress = SILENT
) -> Table[ExpectedCount]:
    """A row for each count that occurs, from 0. `added` is Lidstone's λ."""
    if method == "turing":
        rows, caption = _turing(found), _turing_caption(found)
    elif method == "lidstone":
        rows, caption = _lidstone(found, added), _lidstone_caption(found, added)
    else:
        rows = _held_out(found)
        tokens = number(found.held_out_tokens)
        caption = f"r* = Tr / Nr, and P = r* / {tokens} held-out tokens. {found.source}".strip()
    facts = {"order": found.order, "tokens": found.tokens, "v": found.size or None}
    table = Table(ExpectedCount, rows, caption, method=method, bins=found.bins or None, **facts)
    for key in ("r_star", "probability", "mass") if found.tokens <= _BY_HAND else ():
        table = table.with_column(key, format=_as_fraction)
    table = table if found.examples else table.without("examples")
    return table.without("t_r") if method in ("turing", "lidstone") else table


def bin_table(
    size: int, highest: int, counts: Counts | None, progress: Progress = SILENT
) -> Table[BinRow]:
    """For each order, with what `counts` have seen as far as they go."""
    rows = []
    for n in range(1, highest + 1):
        seen = counts.spectrum(n).types if counts and n <= counts.order else None
        share = None if seen is None else seen / size**n
        rows.append(BinRow(n, size**n, size ** (n - 1) * (size - 1), seen, share))
    table = Table(BinRow, rows, f"With V = {size:,}, a model of order n has Vⁿ bins.", v=size)
    return table if counts else table.without("seen", "share")


def _row(
    found: Frequencies, r: int, working: str, r_star: float | None, tokens: float
) -> ExpectedCount:
    n_r = found.n_r.get(r)
    probability = None if r_star is None else r_star / tokens
    mass = None if probability is None or n_r is None else probability * n_r
    examples = found.examples.get(r, "" if r else "any unseen")
    return ExpectedCount(r, n_r, found.t_r.get(r), working, r_star, probability, mass, examples)


def _turing(found: Frequencies) -> Iterator[ExpectedCount]:
    last = max(found.n_r)
    for r, n_r in {0: 0, **found.n_r}.items():
        following = found.n_r.get(r + 1, 0)
        if not n_r or (r == last and not found.is_whole):
            row = _row(found, r, f"N{r + 1 if n_r else r} is unknown", None, found.tokens)
        else:
            working = f"{r + 1:,} × {following:,} / {large(n_r)}"
            row = _row(found, r, working, (r + 1) * following / n_r, found.tokens)
        if not n_r and r in found.n_r:
            row = row._replace(working="there are none" if r else "none is in V")
        yield row if r else row._replace(mass=following / found.tokens)


def _turing_caption(found: Frequencies) -> str:
    once, tokens = found.n_r.get(1, 0), found.tokens
    item = "word" if found.order == 1 else f"{found.order}-gram"
    share = exactly(once / tokens).removeprefix(f"{once}/{tokens} = ")
    return (
        f"r* = (r + 1) N(r+1) / Nr, and P = r* / N. The next {item} is an unseen one "
        f"with probability N1 / N = {once:,}/{tokens:,} = {share}."
    )


def _lidstone(found: Frequencies, added: float) -> Iterator[ExpectedCount]:
    if not found.bins:
        raise InputError("Lidstone’s estimate needs the number of bins. Give V, or Nr for r = 0.")
    total = found.tokens + found.bins * added
    for r in found.n_r:
        working = f"({r:,} + {number(added)}) × {found.tokens:,} / {large(total)}"
        yield _row(found, r, working, (r + added) * found.tokens / total, found.tokens)


def _lidstone_caption(found: Frequencies, added: float) -> str:
    origin = f"Vⁿ, with V = {found.size:,} and n = {found.order}" if found.size else "Σ Nr"
    total = f"({found.tokens:,} + {large(found.bins)} × {number(added)})"
    return (
        f"P = (r + λ) / (N + Bλ) = (r + {number(added)}) / {total}, and r* = P × N. "
        f"The number of bins B is {origin}."
    )


def _held_out(found: Frequencies) -> Iterator[ExpectedCount]:
    if not found.held_out_tokens:
        raise InputError("This needs held-out counts. Paste the columns r, Nr and Tr, or use text.")
    for r, t_r in sorted(found.t_r.items()):
        n_r = found.n_r[r]
        r_star = t_r / n_r if n_r else None
        yield _row(found, r, f"{t_r:,} / {large(n_r)}", r_star, found.held_out_tokens)


def _examples(counts: Counts, order: int, r: int) -> str:
    nodes = np.flatnonzero(counts.table(order).counts == r)
    named = [" ".join(counts.words(order, node)) for node in nodes[:_EXAMPLES].tolist()]
    return ", ".join(named) + (" …" if len(nodes) > _EXAMPLES else "")
