"""Stretches of one text that are by different writers, be they candidates or not."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.analysis.authorship.confidence import PLAINLY
from ngramstudio.analysis.authorship.scores import AuthorScores
from ngramstudio.base.arrays import Flags, Floats
from ngramstudio.base.columns import Column
from ngramstudio.base.lazy import remembered
from ngramstudio.base.table import Table

SOMEBODY_ELSE = "somebody else"
_FEWEST_PASSAGES = 4
_DROP = 0.45  # of the leader's usual score in this text; passages below it speak against the leader
_USUAL_PASSAGES = 36  # a longer text has more places at which chance may mimic a change
_PLAUSIBLE = 0.25  # the confidence at which the rest of the text is put down to the leader
_MOST_TOLD = 4


class Hand(NamedTuple):
    author: Annotated[str | None, Column("Author", "Empty for somebody who cannot be named")]
    first: Annotated[int, Column("From word")]
    last: Annotated[int, Column("To word")]


@remembered
def hands(scores: AuthorScores, text: int) -> Table[Hand]:
    """The text from start to end, with what may be said of it as the caption."""
    verdict, (first, last) = (
        scores.verdicts[text],
        scores.material.text_passages[1][text : text + 2],
    )
    if last - first < _FEWEST_PASSAGES:
        whole = Hand(verdict.author, 1, verdict.words)
        return Table(Hand, [whole], "The text is too short to look for a second hand.")
    values, words = scores.along(text), verdict.words
    found, start = [], 0
    for author, passages in groupby(_writers(scores, values, words / len(values))):
        stop = start + len(list(passages))
        name = None if author is None else scores.authors[author]
        found.append(Hand(name, start * words // len(values) + 1, stop * words // len(values)))
        start = stop
    if len(found) == 1:
        found = [Hand(verdict.author, 1, words)]
    return Table(Hand, found, _summary(found))


def _summary(found: list[Hand]) -> str:
    if len(found) > 1:
        told = [f"{a or SOMEBODY_ELSE} (words {s:,}–{e:,})" for a, s, e in found[:_MOST_TOLD]]
        return f"The hand may change: {', then '.join(told)}{' …' if found[_MOST_TOLD:] else '.'}"
    if named := found[0].author:
        return f"No long stretch falls away from {named}. A short one could still go unseen."
    return "Nobody is named for this text, so a second hand could go unseen."


def _writers(scores: AuthorScores, values: Floats, size: float) -> Iterator[int | None]:
    """Per passage of `size` words. What falls away from the leader is looked at afresh."""
    leader = int(values.mean(0)[: len(scores.authors)].argmax())
    low = _falls_away(values[:, leader], scores.validation.unevenness, values.shape[1])

    def chances(passages: Floats) -> Floats:
        calibration = scores.validation.at(size * len(passages))
        return calibration.chances(passages.mean(0, keepdims=True))[0]

    if not low.any():
        yield from [leader if chances(values)[leader] >= PLAINLY else None] * len(values)
        return
    main = leader if chances(values[~low])[leader] >= _PLAUSIBLE else None
    for part in np.split(np.arange(len(low)), np.flatnonzero(np.diff(low)) + 1):
        if low[part[0]]:
            yield from _writers(scores, values[part], size)
        else:
            yield from [main] * len(part)


def _falls_away(values: Floats, deviation: float, writers: int) -> Flags:
    """Per passage: it lies in a stretch in which one author's score drops towards a stranger's."""
    penalty = 2.5 + 4 / writers + max(np.log(len(values) / _USUAL_PASSAGES), 0)
    low = values < np.quantile(values, 0.3)
    for _ in range(3 if len(values) >= _FEWEST_PASSAGES else 0):
        level = max(values[~low].mean(), 0)
        low = _likeliest_path(level * (_DROP * level - values) / deviation**2, penalty)
        if low.all() or not low.any():
            break
    return low & (len(values) >= _FEWEST_PASSAGES) & ~low.all()


def _likeliest_path(gains: Floats, penalty: float) -> Flags:
    """Viterbi over two states: the second earns `gains`, and each change costs `penalty`."""
    high, low, origins = 0.0, -penalty / 2, []
    for gain in gains.tolist():
        origins.append((low - penalty > high, high - penalty <= low))
        high, low = max(high, low - penalty), max(high - penalty, low) + gain
    state, path = low - penalty / 2 > high, []
    for origin in reversed(origins):
        path.append(state)
        state = origin[int(state)]
    return np.array(path[::-1])
