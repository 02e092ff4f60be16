"""How often the method is right on held-out known works, as a table, a plot and a heat map."""

from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.analysis.authorship.colours import by_column
from ngramstudio.analysis.authorship.delta import COMMONEST
from ngramstudio.analysis.authorship.scores import AuthorScores
from ngramstudio.analysis.authorship.validation import Validation
from ngramstudio.analysis.report import HeatMap, LineChart, Series
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import percent, plural
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table

METHOD = "N-gram models"
NO_VALIDATION = (
    "No work can be held out, so nothing honest can be said about accuracy. "
    "At least two authors need two works each."
)
_RIGHT = "Ranked first; each author counts equally."
_CLAIMED = "The first author's mean confidence if the writer is listed. It should be near Right."
_WRONG = "How often the verdict named somebody other than the writer."
_UNNAMED = "How often the verdict named nobody."


class AccuracyAtLength(NamedTuple):
    words: Annotated[int, Column("Words", "In each held-out excerpt")]
    excerpts: Annotated[int, Column("Excerpts")]
    right: Annotated[float, Column("Right", _RIGHT, percent)]
    claimed: Annotated[float, Column("Claimed", _CLAIMED, percent)]
    wrongly_named: Annotated[float, Column("Misnamed", _WRONG, percent)]
    not_named: Annotated[float, Column("Unnamed", _UNNAMED, percent)]
    accuracy: Annotated[dict[str, float], Column("{}", "How often {} is right", percent)]
    confusion: Annotated[list[list[int]], Column("Written by × ranked first", detail=True)]


class AuthorConfusion(NamedTuple):
    heat_map: HeatMap
    words: int  # in each excerpt
    lengths: list[int]  # all that were tried


def accuracy_table(scores: AuthorScores, progress: Progress = SILENT) -> Table[AccuracyAtLength]:
    """A row for each length of excerpt, with both Deltas beside the models."""
    trials = _validation(scores).trials
    rows = []
    for trial in progress.each("Testing the second opinions", trials):
        right = trial.listed.accuracy
        methods = {METHOD: right, **scores.deltas.accuracy(trial.length)}
        figures = len(trial.excerpts.work), right, trial.confidence, *trial.errors, methods
        rows.append(AccuracyAtLength(trial.words, *figures, trial.confusion.tolist()))
    works = plural(trials[0].excerpts.works, "known work")
    caption = f"Each of {works} was judged by models that had seen none of it."
    return Table(AccuracyAtLength, rows, caption).spread("accuracy", COMMONEST)


def accuracy_plot(scores: AuthorScores, table: Table[AccuracyAtLength]) -> LineChart:
    """A line for each method, in a colour that is no author's."""
    words, series = [row.words for row in table], []
    for colour, method in enumerate(table[0].accuracy, len(scores.material.roles.places)):
        right = [100 * row.accuracy[method] for row in table]
        series.append(Series(method, words, right, colour, dashed=method != METHOD))
    return LineChart(series, "Words in the passage", "Right, %", log_x=True)


def confusion(scores: AuthorScores, words: int, progress: Progress = SILENT) -> AuthorConfusion:
    """Whose excerpts were given to whom, at the length that is nearest to `words`."""
    validation = _validation(scores)
    trial = validation.nearest(words)
    counts, authors = trial.confusion, list(scores.authors)
    shares = counts / np.maximum(counts.sum(1, keepdims=True), 1)
    scale, shades = by_column(scores.material.roles, "Share given to", authors, shares)
    values = np.where(counts, counts, np.nan)
    caption = f"Held-out excerpts of about {trial.words:,} words."
    heat = HeatMap(
        authors, authors, values, scale, "Written by", "Ranked first", caption, shades=shades
    )
    return AuthorConfusion(heat, trial.words, [each.words for each in validation.trials])


def _validation(scores: AuthorScores) -> Validation:
    if not scores.validation.whole_works:
        raise InputError(NO_VALIDATION)
    return scores.validation
