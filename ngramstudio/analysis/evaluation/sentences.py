"""A scored text sentence by sentence. By the chain rule, each has the bits of its tokens."""

import math
from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.evaluation.surprisal import Surprisal
from ngramstudio.base.arrays import run_sums
from ngramstudio.base.columns import Column
from ngramstudio.base.lazy import remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.rounding import hundredths
from ngramstudio.base.table import Pages, Table

ORDERS = {-1: "Most surprising first", 1: "Least surprising first", 0: "In the order of the text"}
_LONGEST = 100  # tokens that are shown of a sentence


class ScoredSentence(NamedTuple):
    bits_per_token: Annotated[
        float,
        Column("Bits per token", "The mean surprisal, with unknown words as <unk>.", hundredths),
    ]
    log10: Annotated[
        float, Column("Log probability", "The sum of its tokens' log₁₀ p.", hundredths)
    ]
    tokens: Annotated[int, Column("Tokens")]
    sentence: Annotated[str, Column("Sentence", stretch=True)]
    position: int  # of its first word


class ChainTerm(NamedTuple):
    token: Annotated[
        str,
        Column(
            "Chain rule",
            "P(sentence) is the product of each token's p after those before it.",
            stretch=True,
        ),
    ]
    log10: Annotated[float, Column("Log probability", "To base 10", hundredths)]
    sum: Annotated[
        float, Column("Sum", "The log₁₀ probability of the sentence up to here.", hundredths)
    ]
    position: int


@remembered
def sentence_table(
    text: Surprisal, direction: int = -1, shortest: int = 1, progress: Progress = SILENT
) -> Table[ScoredSentence]:
    """Under the first model, in one of ORDERS, those with at least `shortest` tokens."""
    bounds, scored = text.stream.bounds, text.scores[0].scored
    tokens = run_sums(scored, bounds).astype(int)
    bits = run_sums(np.where(scored, text.bits[0], 0), bounds)
    ranked = np.flatnonzero(tokens >= max(shortest, 1))
    if direction:
        ranked = ranked[np.argsort(direction * bits[ranked] / tokens[ranked], kind="stable")]

    def fetch(part: slice) -> list[ScoredSentence]:
        chosen = ranked[part]
        starts = bounds[chosen]
        lasts = np.minimum(bounds[chosen + 1] - 1, starts + _LONGEST)
        lines = Concordance(text.stream, starts, lasts).lines(1)
        rows = zip(
            bits[chosen].tolist(), tokens[chosen].tolist(), lines, starts.tolist(), strict=True
        )
        return [
            ScoredSentence(cost / n, -cost * math.log10(2), n, line.match, start + 1)
            for cost, n, line, start in rows
        ]

    return Table(ScoredSentence, Pages(len(ranked), fetch), f"{ORDERS[direction]}.")


def chain_table(text: Surprisal, position: int, progress: Progress = SILENT) -> Table[ChainTerm]:
    """The terms of the sentence around this position, under the first model."""
    scores, sentence = text.scores[0], text.sentence_at(position)
    start, stop = text.stream.bounds[sentence : sentence + 2]
    positions = start + np.flatnonzero(scores.scored[start:stop])
    logs = scores.log10[positions]
    sums = np.cumsum(logs)

    def fetch(part: slice) -> list[ChainTerm]:
        rows = zip(logs[part].tolist(), sums[part].tolist(), positions[part].tolist(), strict=True)
        return [ChainTerm(text.word(at), log, total, at) for log, total, at in rows]

    return Table(ChainTerm, Pages(len(positions), fetch))
