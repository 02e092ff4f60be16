"""A partial parse as a row of words, with their tags below and their arcs above."""

from itertools import pairwise

import numpy as np

from ngramstudio.analysis.report.colours import series_colour
from ngramstudio.analysis.report.drawing import (
    INK,
    LINE_HEIGHT,
    MUTED,
    Drawing,
    Inscription,
    Stroke,
    text_width,
)
from ngramstudio.models.explanation import PartialParse

_LEFT_OUT = "…"
_GAP, _MARGIN, _ARROW = 7, 4, 3  # pixels
_RISE, _HIGHEST = 7, 42  # pixels: for each arc that an arc spans, and for all
_HEAD_COLOUR, _WORD_COLOUR = series_colour(0), series_colour(4)
_TURN = np.linspace(0, np.pi, 17)


def draw_parse(parse: PartialParse, width: float = np.inf) -> Drawing:
    """An arrow points from a head to its dependent. The two heads that predict are underlined.

    Where the words need more than `width` pixels, the most deeply attached ones are left out.
    """
    shown = _fitting(parse, width)
    middles, gaps, needed = _places(parse, shown)
    levels = _levels(parse, shown)
    rise = min(_RISE, _HIGHEST / max(levels.values(), default=1))
    foot = _MARGIN + (rise * (max(levels.values()) + 1) if levels else 0)
    drawing = Drawing(needed, foot + 2 * LINE_HEIGHT + _MARGIN, str(parse))
    for at, level in levels.items():
        head = parse.heads[at]
        assert head is not None
        drawing.strokes += _arc(middles[head], middles[at], foot, rise * (level + 1))
    for at, middle in middles.items():
        _write_word(drawing, parse, at, middle, foot + LINE_HEIGHT / 2)
    tip = str(parse)
    drawing.texts += [Inscription(x, foot + LINE_HEIGHT / 2, _LEFT_OUT, tip=tip) for x in gaps]
    return drawing


def _fitting(parse: PartialParse, width: float) -> list[int]:
    """A word is shown only if its head is, so that every arc has both its ends."""

    def depth(at: int) -> int:
        head = parse.heads[at]
        return 0 if head is None else 1 + depth(head)

    ranked = sorted(range(len(parse.words)), key=lambda at: (depth(at), -at))
    count = 1 + len(parse.predictors)
    while count < len(ranked) and _places(parse, sorted(ranked[: count + 1]))[2] <= width:
        count += 1
    return sorted(ranked[:count])


def _places(parse: PartialParse, shown: list[int]) -> tuple[dict[int, float], list[float], float]:
    """The middle of each word, where each … starts, and the whole width."""
    middles, gaps, x = {}, [], float(_MARGIN)
    for before, at in pairwise([-1, *shown]):
        if at > before + 1:
            gaps.append(x)
            x += text_width(_LEFT_OUT) + _GAP
        room = max(text_width(parse.words[at]), text_width(parse.tags[at]))
        middles[at] = x + room / 2
        x += room + _GAP
    return middles, gaps, x - _GAP + _MARGIN


def _levels(parse: PartialParse, shown: list[int]) -> dict[int, int]:
    """Per dependent, how high its arc goes: 1 if it spans no other."""
    spans = {at: sorted((at, head)) for at in shown if (head := parse.heads[at]) is not None}
    levels: dict[int, int] = {}
    for at, (start, stop) in sorted(spans.items(), key=lambda item: item[1][1] - item[1][0]):
        inside = (n for other, n in levels.items() if start <= spans[other][0] < stop)
        levels[at] = 1 + max(inside, default=0)
    return levels


def _arc(head: float, dependent: float, foot: float, height: float) -> list[Stroke]:
    head += _ARROW * np.sign(dependent - head)  # clear of the arrow that points to the head
    xs = (head + dependent) / 2 + (head - dependent) / 2 * np.cos(_TURN)
    points = zip(xs.tolist(), (foot - height * np.sin(_TURN)).tolist(), strict=True)
    curve = [Stroke(*start, *stop) for start, stop in pairwise(points)]
    barbs = (dependent - _ARROW, dependent + _ARROW)
    return curve + [Stroke(dependent, foot, x, foot - _ARROW - 1) for x in barbs]


def _write_word(drawing: Drawing, parse: PartialParse, at: int, middle: float, y: float) -> None:
    word, tag = parse.words[at], parse.tags[at]
    colour, tip = INK, ""
    if at in parse.predictors:
        colour, tip = _HEAD_COLOUR, f"h{parse.predictors.index(at)}: it predicts the next word"
        half, under = text_width(word) / 2, y + LINE_HEIGHT / 2
        drawing.strokes.append(Stroke(middle - half, under, middle + half, under, colour))
    elif at == len(parse.words) - 1:
        colour, tip = _WORD_COLOUR, "The word that is predicted"
    drawing.texts += [
        Inscription(middle - text_width(word) / 2, y, word, colour, tip=tip),
        Inscription(
            middle - text_width(tag) / 2, y + LINE_HEIGHT + 1, tag, colour if tip else MUTED
        ),
    ]
