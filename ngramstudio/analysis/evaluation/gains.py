"""Where one model beats another: by how well the context and the word are known."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.analysis.evaluation.chance import LEVEL, Estimate
from ngramstudio.analysis.evaluation.figures import fixed, p_value
from ngramstudio.analysis.evaluation.measurement import SAME, CommonTokens
from ngramstudio.analysis.evaluation.splits import Experiment, Fold
from ngramstudio.analysis.evaluation.zeros import TokenInContext
from ngramstudio.analysis.report import HeatMap, Scale
from ngramstudio.base.arrays import Floats, Ints, largest, run_sums
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number, plural, signed
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table
from ngramstudio.corpus import BOS, EOS
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.models.spec import ModelSpec

# The least count of each band, and its name. Only a listed word can be known yet never counted.
CONTEXT_BANDS = {0: "0", 1: "1", 2: "2–9", 10: "10–99", 100: "100–999", 1000: "1,000+"}
WORD_BANDS = {0: "≤ 1", 2: "2–4", 5: "5–9", 10: "10–99", 100: "100–999", 1000: "1,000+"}
ALL = len(WORD_BANDS)  # in place of a band
MEASURES = {"mean": "Bits saved per token", "total": "Bits saved in all", "tokens": "Tokens"}


@dataclass(frozen=True, eq=False, repr=False)
class Gains:
    """The arrays run over the common tokens to which neither model gives probability zero."""

    experiment: Experiment
    context_length: int
    overall: Estimate  # bits per token that the first saves; no interval if any token has p = 0
    infinite: int  # tokens left out
    gain: Floats
    context_band: Ints
    word_band: Ints
    folds: Ints
    positions: Ints

    @classmethod
    def of(
        cls, common: CommonTokens, first: ModelSpec, second: ModelSpec, progress: Progress = SILENT
    ) -> Self:
        """The context is that of the higher order, and at least one token."""
        if not common.experiment.trained:
            raise InputError("This needs the counts of a training text. Open one.")
        folds, length = common.experiment.folds, max(first.order, second.order, 2) - 1
        ours, theirs = (common.token_bits(each, progress) for each in (first, second))
        finite = np.isfinite(ours + theirs)
        gain = theirs[finite] - ours[finite]
        if (np.abs(gain) < SAME).all():
            gain[:] = 0
        overall = Estimate(float(gain.sum() / max(len(gain), 1)))
        if finite.all():
            overall = common.bootstrap.estimate(run_sums(gain, common.segments))

        def kept(values: Sequence[Ints]) -> Ints:
            return common.pooled(values)[finite]

        contexts, words = zip(*(_counts(fold, length, progress) for fold in folds), strict=True)
        return cls(
            common.experiment,
            length,
            overall,
            len(finite) - len(gain),
            gain,
            np.searchsorted(list(CONTEXT_BANDS), kept(contexts), "right") - 1,
            np.searchsorted(list(WORD_BANDS), kept(words), "right") - 1,
            kept([np.full(len(fold.test), n, np.int8) for n, fold in enumerate(folds)]),
            kept([np.arange(len(fold.test), dtype=np.int32) for fold in folds]),
        )

    def __repr__(self) -> str:
        return f"<Gains: {self.summary}>"

    def grid(self) -> tuple[Floats, Floats]:
        """Tokens and summed gain by [context band, word band], with totals at the ends."""
        cells = self.context_band * ALL + self.word_band
        tokens, sums = (
            _with_totals(np.bincount(cells, weights, ALL**2).reshape(ALL, ALL))
            for weights in (None, self.gain)
        )
        return tokens, sums

    def examples(
        self, cell: tuple[int, int] | None = None, progress: Progress = SILENT, most: int = 200
    ) -> Table[TokenInContext]:
        """The tokens on which the models differ most: of one cell of `grid`, or of all."""
        context_band, word_band = cell or (ALL, ALL)
        inside = np.flatnonzero(
            ((self.context_band == context_band) | (context_band == ALL))
            & ((self.word_band == word_band) | (word_band == ALL))
        )
        chosen = inside[largest(np.abs(self.gain[inside]), most)]
        details = (values[chosen].tolist() for values in (self.folds, self.positions, self.gain))
        rows = [TokenInContext.of(self.experiment, *each) for each in zip(*details, strict=True)]
        table = Table(TokenInContext, rows, self.summary, cell=(context_band, word_band))
        return table.without("after", "document")

    @property
    def summary(self) -> str:
        mean, low, high, p = self.overall
        if not (self.infinite or self.gain.any()):
            return "A and B score every token the same."
        text = f"A {'saves' if mean >= 0 else 'loses'} {fixed(abs(mean))} bits per token"
        low, high = (low, high) if mean >= 0 else (-high, -low)
        if self.infinite:
            return f"{text}, leaving out {plural(self.infinite, 'token')} with probability zero."
        if math.isnan(p):
            return f"{text}."
        chance = "more than chance" if p < LEVEL else "which may be chance"
        return f"{text} (95% interval {fixed(low)} to {fixed(high)}), {chance} ({p_value(p)})."

    def heat_map(self, measure: str = "mean", progress: Progress = SILENT) -> HeatMap:
        """By one of MEASURES."""
        tokens, sums = self.grid()
        tokens = np.where(tokens > 0, tokens, np.nan)
        grids = {"mean": sums / tokens, "total": np.rint(sums + 0 * tokens), "tokens": tokens}
        values = grids[measure]
        strongest = np.abs(np.nan_to_num(values[:-1, :-1])).max()
        limit = max(float(f"{strongest:.2g}"), 0.01 if measure == "mean" else 1)
        scale = Scale.diverging(MEASURES[measure], limit, "B wins", "A wins")
        context = plural(self.context_length, "token")
        return HeatMap(
            (*CONTEXT_BANDS.values(), "All"),
            (*WORD_BANDS.values(), "All"),
            values,
            Scale.sequential(MEASURES[measure], limit) if measure == "tokens" else scale,
            "Context count",
            "Word count in the training text",
            f"The context is the {context} before the word, or fewer where a sentence starts.",
            signed if measure == "mean" else number,
        )


def _counts(fold: Fold, length: int, progress: Progress) -> tuple[Floats, Ints]:
    """Per test position, the training counts c(h) and c(w). Early in a sentence, h is shorter."""
    test, index = fold.test, fold.training.index(length + 1, progress)
    ids = test.recoded(index.vocabulary).ids
    words = index.table(1).counts[ids]
    start = np.maximum.accumulate(np.where(ids == BOS, np.arange(len(ids)), 0))
    reach = np.minimum(np.arange(len(ids)) - start - (not test.options.marked), length)
    if not test.options.marked:
        ids[ids <= EOS] = MISSING
    contexts = np.full(len(ids), float(index.spectrum(1).tokens))
    for n, nodes in enumerate(index.walk(ids, length), 1):
        at = np.flatnonzero(reach == n)
        totals = np.append(run_sums(index.table(n + 1).counts, index.firsts[n]), 0)
        contexts[at] = totals[nodes[at - 1]]
    return contexts, words


def _with_totals(grid: Floats) -> Floats:
    grid = np.c_[grid, grid.sum(axis=1)]
    return np.r_[grid, [grid.sum(axis=0)]]
