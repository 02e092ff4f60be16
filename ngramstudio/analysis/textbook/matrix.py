"""The bigram matrix: a row for each first word, and a column for each second."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.analysis.report import HeatMap, Scale
from ngramstudio.base.arrays import Floats, Ints, largest
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.rounding import three_digits
from ngramstudio.base.table import Table, Tabular
from ngramstudio.corpus import UNK
from ngramstudio.corpus.typed import END, START, read_ngram
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import Counts
from ngramstudio.models import Model

MATRIX_VIEWS = {
    "counts": "Counts",
    "probabilities": "Probabilities",
    "smoothed": "Smoothed probabilities",
    "reconstituted": "Reconstituted counts",
}
MOST_WORDS = 60
_USUAL_WORDS = 8
_ALL_WORDS = 11  # so few are all shown
_SHADES = 0, 0.25, 1  # the shares of the range of values that the legend names


class MatrixRow(NamedTuple):
    history: Annotated[str, Column("First word")]
    values: Annotated[Mapping[str, float], Column("{}", "Followed by “{}”", three_digits)]
    total: Annotated[int, Column("Total", "How often anything follows the first word")]


@dataclass(frozen=True, eq=False, repr=False)
class BigramMatrix(Tabular):
    """One view of the bigrams of some words. `matrix["i", "want"]` is a cell."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    values: Floats  # [row, column]; NaN is undefined
    totals: Ints  # per row: c(h)
    view: str
    size: int  # V
    caption: str

    def __getitem__(self, bigram: tuple[str, str]) -> float:
        history, word = bigram
        return float(self.values[self.rows.index(history), self.columns.index(word)])

    def table(self) -> Table[MatrixRow]:
        """A row for each first word."""
        cells = (dict(zip(self.columns, row, strict=True)) for row in self.values.tolist())
        rows = map(MatrixRow, self.rows, cells, self.totals.tolist())
        table = Table(MatrixRow, rows, self.caption, view=self.view, v=self.size)
        return table.spread("values", self.columns)

    def heat_map(self) -> HeatMap:
        """Shaded by the square root, or all but the few largest cells would be blank."""
        known = self.values[~np.isnan(self.values)]
        low = float(known.min()) if known.size else 0.0
        span = float(known.max(initial=0)) - low or 1
        legend = tuple((_short(low + span * share), share**0.5) for share in _SHADES)
        return HeatMap(
            self.rows,
            self.columns,
            self.values,
            Scale(MATRIX_VIEWS[self.view], 0, 1, Scale.sequential("", 1).colours, legend),
            "First",
            "Second word",
            self.caption,
            _short,
            np.sqrt((self.values - low) / span),
        )


def chosen_words(text: str, counts: Counts) -> tuple[str, ...]:
    """The typed words, as they were counted. By default the commonest, or all of a few."""
    if text.strip():
        words = [
            word
            for typed in (each.removesuffix(",") or each for each in text.split())
            for word in ([typed] if typed in (START, END) else read_ngram(typed, counts.options))
        ]
        return tuple(own_spelling(words, counts))
    unigrams = counts.counts[1][UNK:]
    ids = np.flatnonzero(unigrams)
    if len(ids) > _ALL_WORDS:
        return counts.vocabulary.decode(largest(unigrams, _USUAL_WORDS) + UNK)
    seen = counts.vocabulary.decode(ids + UNK)
    return (START, *seen, END) if counts.options.marked else seen


def own_spelling(words: Sequence[str], counts: Counts) -> list[str]:
    """A table may have "I" where "i" is typed."""
    vocabulary = counts.vocabulary
    forms = ((word, word.lower(), word.capitalize()) for word in words)
    return [next((form for form in each if form in vocabulary), each[0]) for each in forms]


def fill_matrix(
    model: Model,
    rows: Sequence[str],
    columns: Sequence[str],
    view: str,
    about: str,
    progress: Progress = SILENT,
) -> BigramMatrix:
    """Probabilities are those that the model explains. `about` is added to the caption."""
    counts = model.counts
    if not counts:
        raise InputError(f"{model.title} has no counts of its own. Choose an n-gram estimator.")
    rows = tuple(dict.fromkeys(word for word in rows if word != END))
    columns = tuple(dict.fromkeys(word for word in columns if word != START))
    if not (rows and columns):
        raise InputError("Type the words of the matrix, with spaces between them.")
    if (wanted := max(len(rows), len(columns))) > MOST_WORDS:
        raise InputError(f"A matrix has at most {MOST_WORDS} words, not {wanted:,}. Choose some.")
    totals = np.array([context_count(counts, word) for word in rows])
    values = np.empty((len(rows), len(columns)))
    ids = model.vocabulary.encode(columns, UNK)
    for place, history in enumerate(progress.each("Filling the matrix", rows)):
        if view == "counts":
            values[place] = [counts.count((history, word)) for word in columns]
            continue
        given = model.forecast([history]).probabilities
        values[place] = np.where(model.predictable[ids] & given.any(), given[ids], np.nan)
    if view == "reconstituted":
        values *= totals[:, None]
    size = round(1 / getattr(model, "uniform", 1)) if model.levels and model.normalised else 0
    size = size or int(model.predictable.sum())
    caption = [_formula(model, view, size), about]
    if absent := [word for word in dict.fromkeys(rows + columns) if word not in counts.vocabulary]:
        caption.append(f"Never seen: {', '.join(absent)}.")
    return BigramMatrix(rows, columns, values, totals, view, size, " ".join(caption).strip())


def context_count(counts: Counts, word: str) -> int:
    """c(h): how often anything follows the word."""
    node = counts.find([word])
    return 0 if node == MISSING else int(counts.counts[2][counts.children(1, node)].sum())


def _formula(model: Model, view: str, size: int) -> str:
    return {
        "counts": "c(h w): how often the row’s word h is followed by the column’s word w.",
        "probabilities": "P(w | h) = c(h w) / c(h), for the row’s word h and the column’s word w.",
        "smoothed": f"P(w | h) by {model.title}, with V = {size:,}.",
        "reconstituted": f"c* = P(w | h) × c(h), by {model.title} with V = {size:,}.",
    }[view]


def _short(value: float) -> str:
    """As books print them: small probabilities as plain decimals, to two digits."""
    if 1e-5 <= value < 0.01:
        return np.format_float_positional(value, 2, fractional=False)
    return f"{value:,.0f}" if value >= 100 else number(value, 3 if value > 1e-5 else 2)
