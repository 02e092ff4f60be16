"""A figure as plain shapes in pixels. The window paints them, and scripts get them as SVG."""

import re
import unicodedata
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import NamedTuple

from ngramstudio.base.files import atomic_write
from ngramstudio.base.outputs import FileKind, check_output, starts_with

INK, MUTED, PAPER = "ink", "muted", "paper"  # colours that follow the page's
FONTS = "Helvetica", "Arial", "Liberation Sans"  # these three have the same widths
FONT_SIZE, LINE_HEIGHT = 11, 13
BASELINE = 4  # below the middle of a line
DOT = 3.5  # radius
ON_WHITE = {INK: "#1c2026", MUTED: "#636b76", PAPER: "#ffffff"}
_OPENING = '<svg xmlns="http://www.w3.org/2000/svg" class="ngramstudio"'
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_EMS = dict.fromkeys("ijl'|", 0.24) | dict.fromkeys(" !(),-./:;I[]frt", 0.33)
_EMS |= dict.fromkeys("%@MWmw—…←→", 0.95)

FIGURE = FileKind("a figure from N-gram Studio", starts_with(_OPENING.encode()))


class Stroke(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    colour: str = MUTED
    opacity: float = 1.0


class Dot(NamedTuple):
    x: float
    y: float
    colour: str
    diamond: bool = False
    tip: str = ""
    key: str = ""  # what a click on it stands for

    @property
    def corners(self) -> list[tuple[float, float]]:
        """Of its diamond."""
        x, y, reach = self.x, self.y, DOT + 1.5
        return [(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)]


class Inscription(NamedTuple):
    """One line of text, which starts at x and has its middle at y."""

    x: float
    y: float
    text: str
    colour: str = INK
    upwards: bool = False
    tip: str = ""
    key: str = ""


def text_width(text: str) -> float:
    """In pixels. It is an estimate, on the wide side, since there are no fonts here to measure."""
    return FONT_SIZE * sum(map(_ems, text))


@dataclass(eq=False)
class Drawing:
    """A figure. It shows itself in a notebook."""

    width: float
    height: float
    title: str = ""
    focus: tuple[float, float] | None = None  # what to show first, if not all of it fits
    strokes: list[Stroke] = field(default_factory=list, repr=False)
    dots: list[Dot] = field(default_factory=list, repr=False)
    texts: list[Inscription] = field(default_factory=list, repr=False)

    def svg(self) -> str:
        """On white paper, with its text as text."""
        width, height = round(self.width), round(self.height)
        parts = [
            f'{_OPENING} width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
            f' font-family="{", ".join(FONTS)}, sans-serif" font-size="{FONT_SIZE}">',
            f"<title>{_escaped(self.title)}</title>",
            f'<rect width="{width}" height="{height}" fill="{ON_WHITE[PAPER]}"/>',
            *map(_stroke, self.strokes),
            *map(_dot, self.dots),
            *map(_inscription, self.texts),
            "</svg>\n",
        ]
        return "\n".join(parts)

    def write(self, path: str | Path, *, force: bool = False) -> None:
        """As an SVG file. Only `force` replaces a file that is not such a figure."""
        check_output(path, FIGURE, force=force, forcing="force=True")
        with atomic_write(path) as file:
            file.write(self.svg().encode())

    def _repr_svg_(self) -> str:
        return self.svg()


def _ems(character: str) -> float:
    if character in _EMS:
        return _EMS[character]
    if unicodedata.east_asian_width(character) in "WF":
        return 1.0
    if character.isupper():
        return 0.74
    return 0.56 if character.isascii() else 0.64


def _escaped(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text))


def _paint(colour: str) -> str:
    return ON_WHITE.get(colour, colour)


def _stroke(line: Stroke) -> str:
    path = f"M{line.x1:.1f} {line.y1:.1f}L{line.x2:.1f} {line.y2:.1f}"
    return f'<path d="{path}" stroke="{_paint(line.colour)}" opacity="{line.opacity}"/>'


def _dot(dot: Dot) -> str:
    rest = f'fill="{_paint(dot.colour)}"><title>{_escaped(dot.tip)}</title>'
    if dot.diamond:
        corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in dot.corners)
        return f'<polygon points="{corners}" {rest}</polygon>'
    return f'<circle cx="{dot.x:.1f}" cy="{dot.y:.1f}" r="{DOT}" {rest}</circle>'


def _inscription(line: Inscription) -> str:
    turn = f' transform="rotate(-90 {line.x:.1f} {line.y:.1f})"' if line.upwards else ""
    place = f'x="{line.x:.1f}" y="{line.y + BASELINE:.1f}"{turn}'
    return f'<text {place} fill="{_paint(line.colour)}">{_escaped(line.text)}</text>'
