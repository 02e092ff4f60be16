"""How a table's columns share its width, so that it need not scroll sideways."""

from collections.abc import Sequence
from typing import NamedTuple

_ALWAYS_SHOWN = 2


class WidthRange(NamedTuple):
    """What one column can do with, in pixels."""

    least: int  # with its text shortened, and its heading on two lines
    enough: int  # with its text whole
    ample: int  # with its heading on one line too
    stretches: bool  # it takes what is left over


def fitted(columns: Sequence[WidthRange], room: int, notice: int) -> list[int]:
    """The widths of as many columns as fit. If that is not all, `notice` pixels stay free."""
    widths = [column.least for column in columns]
    if len(widths) > _ALWAYS_SHOWN and sum(widths) > room:
        room -= notice
        while len(widths) > _ALWAYS_SHOWN and sum(widths) > room:
            widths.pop()
    if (needed := sum(widths)) > room:
        return [width * max(room, 0) // needed for width in widths]
    shown = columns[: len(widths)]
    _grow(widths, [column.enough for column in shown], room)
    if sum(column.ample for column in shown) <= room:
        widths = [column.ample for column in shown]
    _grow(widths, [room if column.stretches else 0 for column in shown], room)
    return widths


def _grow(widths: list[int], limits: list[int], room: int) -> None:
    """Share what is left equally. What one column does not want goes to the others."""
    wanting = [place for place, limit in enumerate(limits) if limit > widths[place]]
    wanting.sort(key=lambda place: limits[place] - widths[place])
    for served, place in enumerate(wanting):
        share = (room - sum(widths)) // (len(wanting) - served)
        widths[place] = min(widths[place] + share, limits[place])
