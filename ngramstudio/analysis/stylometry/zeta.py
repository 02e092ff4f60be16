"""Zeta (Burrows 2007; Craig and Kinney 2009): the words that one side uses and the other shuns."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.report.colours import NEUTRAL
from ngramstudio.analysis.report.drawing import Drawing
from ngramstudio.analysis.stylometry.scatter import Scatter
from ngramstudio.analysis.stylometry.texts import StyledTexts, require
from ngramstudio.analysis.stylometry.word_list import Exclusions
from ngramstudio.base.arrays import Flags, Floats, Ints, offsets, run_numbers
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import percent, plural, signed
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table, Tabular

if TYPE_CHECKING:
    from scipy.sparse import csr_array

OTHERS = "the others"
_SIZES = 2000, 1000, 500, 200, 100, 50, 20, 10  # words, that are tried in turn
_ENOUGH_SEGMENTS, _ENOUGH_USED = 10, 0.75  # on each side; the share of its words
_MOST_DRAWN, _MOST_NAMED = 1000, 60  # segments of each side, and of the questioned texts


class ZetaWord(NamedTuple):
    word: Annotated[str, Column("Word", stretch=True)]
    zeta: Annotated[float, Column("Zeta", "The first share less the second", signed)]
    first_share: Annotated[float, Column("", "The share of its segments with the word", percent)]
    second_share: Annotated[float, Column("", "The share of its segments with the word", percent)]
    eder: Annotated[float, Column("Eder's Zeta", "That difference over the shares' sum", signed)]
    first: Annotated[int, Column("Segments of the first side", detail=True)]
    second: Annotated[int, Column("Segments of the second side", detail=True)]


class ZetaSegment(NamedTuple):
    document: Annotated[str, Column("Document", shorten="start")]
    by: Annotated[str, Column("By")]
    segment: Annotated[int, Column("Segment")]
    preferred: Annotated[
        float, Column("Preferred", "The share of its distinct words that are markers", percent)
    ]
    avoided: Annotated[float, Column("Avoided", "Likewise, for the other side's markers", percent)]


class _Segments(NamedTuple):
    counts: "csr_array"  # [segment, id]
    texts: Ints  # per segment, the place of its text
    numbers: Ints  # per segment, from 0 in each text

    @classmethod
    def cut(cls, texts: StyledTexts, places: Ints, size: int) -> "_Segments":
        """What is left at the end of a text is dropped, as in stylo."""
        bounds = offsets(texts.lengths[places] // size)
        owners = run_numbers(bounds)
        numbers = np.arange(len(owners)) - bounds[owners]
        starts = texts.starts[places[owners]] + size * numbers
        return cls(texts.counted(starts, np.full(len(starts), size)), places[owners], numbers)


@dataclass(frozen=True, eq=False, repr=False)
class Zeta(Tabular):
    """Its table runs from the words that the author prefers most to those avoided most."""

    texts: StyledTexts
    names: tuple[str, str]  # of the sides
    size: int  # words in a segment
    sides: tuple[_Segments, _Segments]
    ids: Ints  # of the words that are listed, by falling Zeta
    having: Ints  # [side, listed word]: how many segments have it
    caption: str
    markers: int = 100  # words of each side, by which the segments are placed

    @classmethod
    def of(
        cls,
        texts: StyledTexts,
        author: str = "",
        against: str = "",
        size: int = 0,
        least_range: int = 2,
        markers: int = 100,
        exclusions: Exclusions | None = None,
        progress: Progress = SILENT,
    ) -> Self:
        """A word must be in `least_range` works of the side that prefers it, or in all that it has.

        That keeps out the names of one book's characters.
        """
        names, places = sides_of(texts, author, against)
        if min(size, least_range) < 0 or markers < 1:
            raise InputError("Zeta needs at least 1 marker, and no negative size or range.")
        size = size or _suitable_size([texts.lengths[side] for side in places])
        progress.report("Cutting the texts into segments")
        first, second = (_Segments.cut(texts, side, size) for side in places)
        for name, side in zip(names, (first, second), strict=True):
            if not len(side.texts):
                raise InputError(f"No text by {name} has {size:,} words. Use shorter segments.")
        having = np.array([_spread(side.counts) for side in (first, second)])
        # Whole numbers, so that equal scores are equal.
        gaps = having[0] * len(second.texts) - having[1] * len(first.texts)
        wide = [_widespread(texts, side, least_range) for side in places]
        exclusions = exclusions or Exclusions()
        ids = np.flatnonzero(
            ((gaps > 0) & wide[0] | (gaps < 0) & wide[1]) & exclusions.allowed(texts)
        )
        ids = ids[np.lexsort((texts.corpus.stream().vocabulary.ranks[ids], -gaps[ids]))]
        caption = (
            f"{names[0]} ({plural(len(first.texts), 'segment')} of {size:,} words) against "
            f"{names[1]} ({len(second.texts):,}){exclusions.description}."
        )
        return cls(texts, names, size, (first, second), ids, having[:, ids], caption, markers)

    def table(self) -> Table[ZetaWord]:
        """stylo's Craig's Zeta is this one plus 1."""
        first, second = self._shares
        columns = first - second, first, second, (first - second) / (first + second), *self.having
        words = (self.texts.words[id_] for id_ in self.ids.tolist())
        rows = map(ZetaWord, words, *(column.tolist() for column in columns))
        segments = [len(side.texts) for side in self.sides]
        table = Table(
            ZetaWord, rows, self.caption, sides=self.names, size=self.size, segments=segments
        )
        table = table.with_column("first_share", heading=self.names[0])
        return table.with_column("second_share", heading=self.names[1])

    def extremes(self, count: int) -> Table[ZetaWord]:
        """The words that are preferred most and avoided most: so many of each, or with 0 all."""
        table = self.table()
        rows = [table[at] for at in np.concatenate(self._extremes(count or len(table)))]
        return Table(table.columns, rows, table.caption, **table.facts)

    def segments(self) -> Table[ZetaSegment]:
        """How much of each side's markers every segment has, those of questioned texts too."""
        rows = []
        for part in self._questioned, *self.sides:
            places = zip(
                part.texts, part.numbers.tolist(), self._marked(part).tolist(), strict=True
            )
            for place, number, shares in places:
                text = self.texts.each[place]
                rows.append(ZetaSegment(text.name, text.by, number + 1, *shares))
        return Table(ZetaSegment, rows, self.plot_caption)

    @property
    def plot_caption(self) -> str:
        """With what the plot leaves out."""
        caption = f"{self.caption} The known segments chose the markers, which flatters their gap."
        if short := int((self.texts.lengths[self.texts.by("")] < self.size).sum()):
            caption += f" Too short for a segment: {plural(short, 'questioned text')}."
        if max(len(part.texts) for part in (*self.sides, self._questioned)) > _MOST_DRAWN:
            caption += f" The plot has up to {_MOST_DRAWN:,} segments of each kind."
        return caption

    def figure(
        self,
        width: float = 640,
        height: float = 480,
        named: bool = True,
        progress: Progress = SILENT,
    ) -> Drawing:
        """Craig's plot of the segments, in which the questioned ones are named."""
        points, dots, labels, legend = [], [], [], {}
        questioned = self._questioned
        named = named and len(questioned.texts) <= _MOST_NAMED
        for name, part in zip((*self.names, ""), (*self.sides, questioned), strict=True):
            count = len(part.texts)
            drawn = np.linspace(0, count - 1, min(count, _MOST_DRAWN)).astype(int)
            points.append(100 * self._marked(part)[drawn])
            for place, number in zip(part.texts[drawn], part.numbers[drawn] + 1, strict=True):
                text = self.texts.each[place]
                dot = text.dot(0, 0)._replace(tip=f"{text.name}, segment {number}\n{text.by}")
                dots.append(dot._replace(colour=NEUTRAL) if name == OTHERS else dot)
                several = self.texts.lengths[place] >= 2 * self.size
                label = f"{text.label} ({number})" if several else text.label
                labels.append("" if name else label)
                legend[name or text.by] = dots[-1]
        x, y = (f"Markers of {name}: % of distinct words" for name in self.names)
        scatter = Scatter(np.vstack(points), dots, labels, legend, (x, y), self.plot_caption, False)
        return scatter.figure(width, height, named, progress)

    @lazy
    def _shares(self) -> Floats:
        return self.having / [[len(side.texts)] for side in self.sides]

    @lazy
    def _questioned(self) -> _Segments:
        return _Segments.cut(self.texts, self.texts.by(""), self.size)

    def _extremes(self, count: int) -> tuple[Ints, Ints]:
        first, second = self._shares
        return np.flatnonzero(first > second)[:count], np.flatnonzero(first < second)[-count:]

    def _marked(self, segments: _Segments) -> Floats:
        """[segment, side]: the share of its distinct words that are the side's markers."""
        present = segments.counts > 0
        markers = [present[:, self.ids[rows]].sum(1) for rows in self._extremes(self.markers)]
        return np.transpose(markers / present.sum(1))


def sides_of(
    texts: StyledTexts, author: str, against: str
) -> tuple[tuple[str, str], tuple[Ints, Ints]]:
    """Their names, and the places of their texts. By default, the most prolific and the rest."""
    if len(texts.authors) < 2:
        raise InputError(
            f"Zeta compares 2 authors or groups, and found {len(texts.authors)}. "
            "Give each a subfolder, or name the files like Author_Title.txt."
        )
    author = author or next(name for name in texts.authors if name != against)
    require("author", author, texts.authors)
    others = [name for name in texts.authors if name != author]
    if against:
        require("other author", against, others)
        others = [against]
    names = author, others[0] if len(others) == 1 else OTHERS
    return names, (texts.by(author), texts.by(*others))


def _suitable_size(sides: list[Ints]) -> int:
    """The longest that gives each side enough segments, and drops little of its text."""
    for size in _SIZES:
        segments = np.array([(lengths // size).sum() for lengths in sides])
        words = np.array([lengths.sum() for lengths in sides])
        if segments.min() >= _ENOUGH_SEGMENTS and (segments * size >= _ENOUGH_USED * words).all():
            return size
    return _SIZES[-1]


def _spread(counts: "csr_array") -> Ints:
    """Per id, how many rows have it."""
    return np.bincount(counts.indices, minlength=counts.shape[1])


def _widespread(texts: StyledTexts, places: Ints, least: int) -> Flags:
    """Per id: whether so many of the works of these texts have it, or all of them."""
    from scipy.sparse import csr_array

    names, works = np.unique(texts.works[places], return_inverse=True)
    joining = csr_array((np.ones(len(places), np.int32), (works, np.arange(len(places)))))
    return _spread(joining @ texts.counts[places]) >= min(least, len(names))
