"""Colour scales in which each author has the colour that stands for them everywhere."""

from colorsys import rgb_to_hsv
from dataclasses import replace

import numpy as np

from ngramstudio.analysis.authorship.roles import QUESTIONED, Roles
from ngramstudio.analysis.report import Scale
from ngramstudio.analysis.report.colours import (
    BLUE,
    NEUTRAL,
    ORANGE,
    PALETTE,
    Colour,
    series_colour,
)
from ngramstudio.base.arrays import Floats

_MOST_KEYED = 12  # authors; more names do not fit in a key
_ALIKE = 1 / 6  # of a turn of hues


def between(roles: Roles, first: str, second: str, limit: float) -> Scale:
    """The first author's colour above zero, and the second's below, unless they look alike."""
    ours, theirs = _colour(roles, first), _colour(roles, second)
    if len(roles.places) > len(PALETTE) and _alike(ours, theirs):
        theirs = ORANGE if not _alike(ours, ORANGE) else BLUE
    above, below = _fading(ours), _fading(theirs)
    return replace(Scale.diverging("Favours", limit, second, first), colours=below[:0:-1] + above)


def by_column(
    roles: Roles, title: str, authors: list[str], strengths: Floats
) -> tuple[Scale, Floats]:
    """A heat map's scale and shades, if each column has an author and each cell a strength to 1."""
    distinct = sorted(set(authors))
    colours = tuple(colour for author in distinct for colour in _fading(_colour(roles, author)))
    steps = len(colours) // len(distinct)
    legend = tuple(
        (author or QUESTIONED, (place + 1) * steps - 1.0) for place, author in enumerate(distinct)
    )
    if len(distinct) == len(authors) > _MOST_KEYED:  # the columns name them
        legend = (("the column's author", 0.0),)
    faintest = steps * np.array([distinct.index(author) for author in authors])
    shades = faintest + np.clip(strengths, 0, 1) * (steps - 1)
    return Scale(title, 0, len(colours) - 1, colours, legend), shades


def _colour(roles: Roles, author: str) -> str:
    """What has no candidate for its author is grey."""
    return series_colour(roles.places[author]) if author in roles.places else NEUTRAL


def _fading(colour: str) -> tuple[Colour, ...]:
    return Scale.sequential("", 1, colour).colours


def _alike(*colours: str) -> bool:
    one, other = (rgb_to_hsv(*bytes.fromhex(colour[1:]))[0] for colour in colours)
    return min((one - other) % 1, (other - one) % 1) < _ALIKE
