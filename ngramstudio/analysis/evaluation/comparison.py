"""Many models on the same tokens, each tested against the best."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from html import escape

import numpy as np

from ngramstudio.analysis.evaluation.curves import Curves
from ngramstudio.analysis.evaluation.figures import Numbered
from ngramstudio.analysis.evaluation.gains import Gains
from ngramstudio.analysis.evaluation.measurement import CommonTokens, Measurement
from ngramstudio.analysis.evaluation.overlap import SharedPassage, find_overlap
from ngramstudio.analysis.evaluation.specs import read_files, recipes
from ngramstudio.analysis.evaluation.splits import Experiment
from ngramstudio.analysis.evaluation.standings import (
    ComparedModel,
    FoldPerplexities,
    Standing,
    lead,
    rank,
)
from ngramstudio.analysis.evaluation.surprisal import Surprisal
from ngramstudio.analysis.evaluation.tokens import TokenSurprisal, fold_token_table
from ngramstudio.analysis.evaluation.zeros import first_zeros
from ngramstudio.analysis.report import LineChart, Series
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import percent, plural
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table, Tabular
from ngramstudio.models import DEFAULT_ESTIMATOR
from ngramstudio.models.spec import ModelSpec

NEEDS_TRAINING = "Estimators and character models need a training text. Give one."
_LISTED = 10  # tokens with probability zero, in a row of the table
_MOST_LINES = 6
_NOTICEABLE = 0.01  # of the test text, repeated from the training text


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Tabular):
    """The measurements of several models, and what follows from them."""

    common: CommonTokens
    specs: tuple[ModelSpec, ...]
    overlap: Table[SharedPassage]
    rows: tuple[Measurement, ...] = ()
    character_rows: tuple[Measurement, ...] = ()  # comparable only in bits per character
    refusals: tuple[str, ...] = ()  # why some models have no row
    character_orders: tuple[int, ...] = ()
    finished: bool = False

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n{self.conclusion}"

    def _repr_html_(self) -> str:
        return f"<p>{escape(self.conclusion)}</p>{super()._repr_html_()}"

    @property
    def experiment(self) -> Experiment:
        return self.common.experiment

    @lazy
    def standings(self) -> list[Standing]:
        """Best first."""
        return rank(self.rows, self.common.bootstrap)

    @property
    def ranked(self) -> list[ModelSpec]:
        """Best first."""
        return [standing.row.spec for standing in self.standings]

    @property
    def with_zeros(self) -> list[Measurement]:
        """Those that give some token probability zero, best first."""
        return [standing.row for standing in self.standings if standing.row.zero_count]

    def rival(self, of: ModelSpec) -> ModelSpec:
        """The best model of another estimator, or else the best other model, or else itself."""
        return min(self.ranked, key=lambda other: (other.title == of.title, other == of))

    @property
    def suspects(self) -> list[ModelSpec]:
        """Imported models that are tested on a part of the corpus, which they may have counted."""
        return [] if self.experiment.separate_test else list(self.common.imported)

    @property
    def conclusion(self) -> str:
        """Which model is better, and is that just chance?"""
        if not self.finished:
            total = len(self.specs) + len(self.character_orders)
            return f"{len(self.rows) + len(self.character_rows)} of {total} so far…"
        if not self.suspects:
            return lead(self.standings)
        return (
            f"{lead(self.standings)} But {' and '.join(s.title for s in self.suspects)} may have "
            "been trained on this test text, which is cut from the corpus. Test on separate files."
        )

    @property
    def summary(self) -> str:
        """What the models were tested on."""
        tokens, left_out = self.common.tokens, self.common.left_out
        return (
            f"{self.experiment.description} All rows are scored on the same "
            f"{plural(tokens, 'token')}: those that every model knows. "
            f"That leaves out {left_out:,} ({percent(left_out / (tokens + left_out))})."
        )

    @property
    def cautions(self) -> list[str]:
        """Why some models have no row, and whether much of the test text was also trained on."""
        repeated = self.overlap.facts["share"] >= _NOTICEABLE
        return [*self.refusals, self.overlap.caption] if repeated else [*self.refusals]

    def table(self) -> Table[ComparedModel]:
        """The standings, then any character models."""
        experiment, common = self.experiment, self.common
        rows = []
        for standing in self.standings:
            zeros = first_zeros(experiment, standing.row, _LISTED)
            rows.append(ComparedModel.of(standing, standing.row.spec in self.suspects, zeros))
        rows += map(ComparedModel.of_characters, self.character_rows)
        facts = {"tokens": common.tokens, "left_out": common.left_out, "split": experiment.unit}
        orders = range(1, max(row.spec.order for row in self.rows) + 1)
        return Table(ComparedModel, rows, self.summary, **facts).spread("matched", orders)

    def fold_table(self, progress: Progress = SILENT) -> Table[FoldPerplexities]:
        """Each model's perplexity on each fold."""
        measured = (standing.row for standing in self.standings)
        rows = [
            FoldPerplexities(m.spec.description, Numbered(m.fold_perplexities)) for m in measured
        ]
        table = Table(FoldPerplexities, rows, "The perplexity of each fold.")
        return table.spread("perplexities", range(1, len(self.experiment.folds) + 1))

    def segment_plot(self, specs: Sequence[ModelSpec], progress: Progress = SILENT) -> LineChart:
        """These models' bits per token along the test text."""
        sizes, measured = self.common.bootstrap.sizes, {row.spec: row for row in self.rows}
        rows = [measured[spec] for spec in dict.fromkeys(specs)]
        rows = [row for row in rows if np.isfinite(row.segment_bits).any()] or rows
        places = np.arange(1, len(sizes) + 1)
        series = [Series(row.spec.description, places, row.segment_bits / sizes) for row in rows]
        caption = (
            f"{plural(len(sizes), 'segment')} of about {plural(int(sizes[0]), 'token')}. "
            "Hard passages are hard for all models, "
            "so a gap that is smaller than the intervals can still be real."
        )
        if len(rows) < len(set(specs)):
            caption += " A model with a zero in every segment is not drawn."
        return LineChart(
            series[:_MOST_LINES], "Segment of the test text", "Bits per token", caption
        )

    def curves(self, progress: Progress = SILENT) -> Curves:
        """The best estimators, measured at each order and on parts of the training text."""
        return Curves.of(self.common, self.ranked, progress)

    def gains(self, first: ModelSpec, second: ModelSpec, progress: Progress = SILENT) -> Gains:
        """Where the first of two models beats the second."""
        return Gains.of(self.common, first, second, progress)

    def surprisal(self, fold: int = 0, progress: Progress = SILENT) -> Surprisal:
        """A fold's test text, token by token, under the best model."""
        best, tested = self.ranked[0], self.experiment.folds[fold]
        model = self.common.fit(best, tested, progress)
        return Surprisal.of({best.description: model}, tested.test, progress)

    def token_table(self, progress: Progress = SILENT) -> Table[TokenSurprisal]:
        """Each test token of every fold, under the best model."""
        folds = range(len(self.experiment.folds))
        return fold_token_table([self.surprisal(fold, progress) for fold in folds])


def compare(
    experiment: Experiment,
    specs: Sequence[ModelSpec],
    character_orders: Sequence[int] = (),
    progress: Progress = SILENT,
) -> Comparison:
    """`character_orders` add modified Kneser-Ney models of the same text's characters."""
    return deque(comparing(experiment, specs, character_orders, progress), 1)[0]


def comparing(
    experiment: Experiment,
    specs: Sequence[ModelSpec],
    character_orders: Sequence[int] = (),
    progress: Progress = SILENT,
) -> Iterator[Comparison]:
    """The comparison so far, after each row."""
    if not specs:
        raise InputError("There is nothing to compare. Choose an estimator and an order.")
    if not experiment.trained and (character_orders or not all(spec.file for spec in specs)):
        raise InputError(NEEDS_TRAINING)
    models, quiet = read_files(specs, progress), progress.quiet()
    common = CommonTokens(experiment, {spec: model for spec, model in models.items() if model})
    overlap = find_overlap(experiment, [spec.title for spec in common.imported], progress)
    result = Comparison(common, tuple(models), overlap, character_orders=tuple(character_orders))
    for spec in progress.each("Comparing models", result.specs):
        try:
            row = common.measure(spec, quiet)
            if twin := next((r for r in result.rows if common.same(r, row, quiet)), None):
                row = replace(row, segment_bits=twin.segment_bits)  # or rounding is significant
            result = replace(result, rows=(*result.rows, row))
            yield result
        except InputError as error:
            result = replace(result, refusals=tuple(dict.fromkeys((*result.refusals, str(error)))))
    if not result.rows:
        raise InputError(result.refusals[0])
    if spellers := recipes([DEFAULT_ESTIMATOR], character_orders):
        spelt = tuple(fold.in_characters() for fold in experiment.folds)
        letters = CommonTokens(replace(experiment, folds=spelt), {})
        for spec in progress.each("Comparing character models", spellers):
            rows = (*result.character_rows, letters.measure(spec, quiet))
            result = replace(result, character_rows=rows)
            yield result
    result = replace(result, finished=True)
    assert result.standings  # tested here, and not later on the window's thread
    yield result
