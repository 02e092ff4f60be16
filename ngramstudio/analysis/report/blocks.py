"""The parts of a report. All their strings are plain text, never markup."""

import os
import shlex
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from ngramstudio.analysis.report.colours import Scale
from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.formatting import number
from ngramstudio.base.table import Table


@dataclass(frozen=True, eq=False)
class HeatMap:
    rows: Sequence[str]
    columns: Sequence[str]
    values: Floats  # [row, column]; NaN leaves a cell empty
    scale: Scale
    row_title: str = ""
    column_title: str = ""
    caption: str = ""
    format: Callable[[float], str] = number
    shades: Floats | None = None  # what the colours show, if not the values

    @property
    def levels(self) -> Ints:
        return self.scale.levels(self.values if self.shades is None else self.shades)


@dataclass(frozen=True, eq=False)
class ColouredText:
    """Token i is text[starts[i]:stops[i]]. Tokens are in order and do not overlap."""

    text: str
    starts: Ints
    stops: Ints
    values: Floats  # NaN leaves a token plain
    scale: Scale
    describe: Callable[[int], str] | None = None  # token i's tooltip
    caption: str = ""

    def first(self, tokens: int) -> Self:
        """The start of the text, with a note of how much is left out."""
        if tokens >= len(self.starts):
            return self
        text = f"{self.text[: self.starts[tokens]]} … [{len(self.starts) - tokens:,} more]"
        starts, stops, values = (each[:tokens] for each in (self.starts, self.stops, self.values))
        return replace(self, text=text, starts=starts, stops=stops, values=values)


@dataclass(frozen=True, eq=False)
class Series:
    """Points that are not finite are left out. Without a name, it is not in the legend."""

    name: str
    x: Sequence[float] | Floats
    y: Sequence[float] | Floats
    colour: int | None = None  # its number in the palette; by default its place in the plot
    dashed: bool = False
    markers: bool = True


@dataclass(frozen=True, eq=False)
class LineChart:
    series: Sequence[Series]
    x_label: str
    y_label: str
    caption: str = ""
    log_x: bool = False
    log_y: bool = False
    bands: Sequence[tuple[float, float]] = ()  # ranges of x that are shaded


@dataclass(frozen=True)
class Code:
    text: str

    @classmethod
    def command(cls, words: Sequence[str]) -> Self:
        """Quoted for this system's shell."""
        return cls(subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words))


Block = str | Code | Table | HeatMap | ColouredText | LineChart  # a string is text


class Section(NamedTuple):
    title: str
    blocks: Sequence[Block]
