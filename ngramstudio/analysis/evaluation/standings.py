"""Measured models from best to worst, each tested against the best, in figures and in words."""

import math
from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.evaluation.chance import LEVEL, Bootstrap, Estimate, holm
from ngramstudio.analysis.evaluation.figures import Numbered, fixed, perplexity_range, small, tenths
from ngramstudio.analysis.evaluation.measurement import Measurement, perplexity
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import number, percent, plural
from ngramstudio.models.spec import ModelSpec


class Standing(NamedTuple):
    row: Measurement
    gap: Estimate  # bits per token more than the best; its p is adjusted for all the rows
    best: bool = False

    @property
    def worse(self) -> bool:
        """By more than chance explains."""
        return self.gap.p < LEVEL

    @property
    def same(self) -> bool:
        """As the best, on every token."""
        return not self.best and self.gap.mean == 0 and not self.gap.high > 0

    @property
    def verdict(self) -> str:
        """How it stands against the best."""
        if self.best:
            return "Best"
        if self.row.zero_count:
            return f"Zero for {plural(self.row.zero_count, 'token')}"
        if self.same:
            return "The same as the best"
        ratio = perplexity(self.gap.mean)
        size = percent(ratio - 1) if ratio < 2 else f"{number(round(ratio, 1))}×"
        if math.isnan(self.gap.p):
            return f"{size} worse, too short to test"
        return f"{size} worse, {'not' if self.worse else 'may be'} chance"


def rank(rows: Iterable[Measurement], bootstrap: Bootstrap) -> list[Standing]:
    """Best first."""
    ranked = sorted(rows, key=lambda row: (row.bits.mean, row.zero_count))
    if not ranked or math.isinf(ranked[0].bits.mean):
        return [Standing(row, Estimate(math.nan)) for row in ranked]
    best, *others = ranked
    gaps = [bootstrap.estimate(row.segment_bits - best.segment_bits) for row in others]
    adjusted = holm(np.array([gap.p for gap in gaps])).tolist()
    rest = zip(others, gaps, adjusted, strict=True)
    return [
        Standing(best, Estimate(0.0), best=True),
        *(Standing(row, gap._replace(p=p)) for row, gap, p in rest),
    ]


def lead(standings: Sequence[Standing]) -> str:
    """Which model is better, and is that just chance?"""
    first, *others = standings
    if not first.best:
        return "Every model gives some token probability zero. Add an estimator that smooths."
    has = "the lowest perplexity," if others else "perplexity"
    best = f"{first.row.spec.description} has {has} {tenths(first.row.perplexity)}."
    if same := [each for each in others if each.same]:
        best += f" It scores every token the same as {_named(same)}."
    others = [each for each in others if not each.same]
    if math.isnan(first.row.bits.low):
        return f"{best} The test text is too short to judge chance."
    if level := [each for each in others if not (each.worse or each.row.zero_count)]:
        return f"{best} Its lead over {_named(level)} may be chance."
    return f"{best} Its lead over every other model is more than chance." if others else best


def _named(rivals: Sequence[Standing]) -> str:
    return rivals[0].row.spec.description if len(rivals) == 1 else f"{len(rivals)} other models"


class ComparedModel(NamedTuple):
    """A character model has no `spec`, and of the figures only its bits per character."""

    model: Annotated[str, Column("Model")]
    estimator: Annotated[str, Column("Estimator", detail=True)]
    order: Annotated[int, Column("Order")]
    settings: Annotated[dict[str, str], Column("Settings", detail=True)]
    perplexity: Annotated[
        float, Column("Perplexity", "2 to the power of bits per token.", tenths)
    ] = math.nan
    interval: Annotated[
        tuple[float, float],
        Column(
            "95% interval",
            "Where the perplexity of more such text would lie.",
            perplexity_range,
            align="centre",
        ),
    ] = (math.nan, math.nan)
    against_best: Annotated[
        str, Column("Against the best", "By a paired block bootstrap, at the 5% level.")
    ] = "See bits per character"
    verdict: Annotated[str, Column("Verdict, without any caution", detail=True)] = ""
    p: Annotated[
        float, Column("p-value", "Of the test against the best, with Holm's correction.", small)
    ] = math.nan
    bits_per_token: Annotated[
        float, Column("Bits per token", "Cross-entropy: the mean of −log₂ p per token.", fixed)
    ] = math.nan
    segment_deviation: Annotated[
        float, Column("Standard deviation", "Of bits per token, over the test segments.", fixed)
    ] = math.nan
    bits_per_character: Annotated[
        float,
        Column(
            "Bits per character", "Of the whole test text, with unknown words spelt out.", fixed
        ),
    ] = math.nan
    unknown_share: Annotated[
        float, Column("Unknown", "Tokens outside its vocabulary.", percent)
    ] = math.nan
    matched: Annotated[
        Numbered,
        Column(
            "{}-gram matches", "Tokens whose longest n-gram seen in training has order {}.", percent
        ),
    ] = Numbered()
    may_have_seen_test: Annotated[bool, Column("May have seen the test", detail=True)] = False
    perplexity_all: Annotated[float, Column("Perplexity with <unk>", detail=True)] = math.nan
    fold_perplexities: Annotated[Sequence[float], Column("Folds", detail=True)] = ()
    zeros: Annotated[int | None, Column("Zeros", detail=True)] = None
    zero_tokens: Annotated[Sequence[str], Column("First zeros", detail=True)] = ()
    notes: Annotated[Sequence[str], Column("Notes", detail=True)] = ()
    spec: ModelSpec | None = None

    @classmethod
    def of(cls, standing: Standing, suspect: bool, zero_tokens: Sequence[str]) -> Self:
        """A `suspect` may have been trained on the test text."""
        row, spec = standing.row, standing.row.spec
        return cls(
            spec.title,
            spec.source,
            spec.order,
            spec.settings,
            perplexity=row.perplexity,
            interval=row.interval,
            verdict=standing.verdict,
            against_best=standing.verdict + ("; may have seen the text" if suspect else ""),
            p=standing.gap.p,
            bits_per_token=row.bits.mean,
            segment_deviation=row.deviation,
            bits_per_character=row.bits_per_character,
            unknown_share=row.unknown_share,
            matched=Numbered(row.matched[1:].tolist()),
            may_have_seen_test=suspect,
            perplexity_all=row.perplexity_all,
            fold_perplexities=row.fold_perplexities,
            zeros=row.zero_count,
            zero_tokens=zero_tokens,
            notes=row.notes,
            spec=spec,
        )

    @classmethod
    def of_characters(cls, row: Measurement) -> Self:
        named = "Character model", row.spec.source, row.spec.order, row.spec.settings
        return cls(*named, bits_per_character=row.bits_per_character)


class FoldPerplexities(NamedTuple):
    model: Annotated[str, Column("Model")]
    perplexities: Annotated[Numbered, Column("Fold {}", "Its perplexity on fold {}.", tenths)]
