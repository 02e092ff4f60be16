"""A tree of documents as a table, as text and as a figure."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from ngramstudio.analysis.report.colours import NEUTRAL
from ngramstudio.analysis.report.drawing import MUTED, Drawing, Inscription, Stroke, text_width
from ngramstudio.analysis.report.svg import ChartAxis
from ngramstudio.analysis.stylometry.texts import StyledText
from ngramstudio.analysis.stylometry.trees import Tree
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import percent
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table, Tabular

_ROWS = 14, 26  # the least and the most pixels for a leaf
_MARGIN, _SCALE = 12, 16
_NARROWEST, _LEVEL = 160, 24  # pixels for the branches, and for each level of a consensus


class Cluster(NamedTuple):
    size: Annotated[int, Column("Documents")]
    height: Annotated[float, Column("Height", "The distance at which its parts are joined")]
    support: Annotated[float | None, Column("Support", "The share of trees that have it", percent)]
    by: Annotated[str, Column("By")]
    members: Annotated[tuple[str, ...], Column("Members", format="; ".join, stretch=True)]


@dataclass(frozen=True, eq=False, repr=False)
class Dendrogram(Tabular):
    """One clustering of the documents, or the consensus of several."""

    texts: list[StyledText]
    tree: Tree
    caption: str

    def table(self) -> Table[Cluster]:
        """A row for each cluster but the whole, the smallest first."""
        tree, rows = self.tree, []
        for fork, members in enumerate(tree.members[tree.leaves : -1]):
            texts = [self.texts[leaf] for leaf in members]
            authors = Counter(text.by for text in texts).most_common()
            rows.append(
                Cluster(
                    len(texts),
                    float(tree.heights[tree.leaves + fork]),
                    None if tree.support is None else float(tree.support[fork]),
                    ", ".join(f"{author} {count}" for author, count in authors),
                    tuple(text.name for text in texts),
                )
            )
        rows.sort(key=lambda row: row.size)
        table = Table(Cluster, rows, self.caption, newick=self.newick())
        return table.without("support" if tree.support is None else "height")

    def newick(self) -> str:
        """The tree in the format that R's ape and most tree viewers read."""
        return self.tree.newick([text.name for text in self.texts])

    def lines(self) -> Iterator[str]:
        """The tree as lines of text, and then the caption."""
        yield from self.tree.lines([text.label for text in self.texts])
        yield self.caption

    def __repr__(self) -> str:
        return "\n".join(self.lines())

    def figure(
        self,
        width: float = 640,
        height: float = 0,
        named: bool = True,
        progress: Progress = SILENT,
    ) -> Drawing:
        """With a line for each document, however tall that makes it, unless it is not `named`."""
        tree = self.tree
        top = _MARGIN + (_SCALE if tree.support is None else 0)
        row = min((height - top - _MARGIN) / tree.leaves, _ROWS[1])
        row = max(row, _ROWS[0] if named or not height else 0.25)
        names = max(text_width(text.label) for text in self.texts) + 9 if named else 0
        least = _NARROWEST if tree.support is None else _LEVEL * float(tree.heights.max())
        reach = max(width - names - 2 * _MARGIN, least)
        right = _MARGIN + reach
        drawing = Drawing(right + names + _MARGIN, top + tree.leaves * row + _MARGIN, self.caption)

        def place(share: float, down: float) -> tuple[float, float]:
            return right - share * reach, top + (down + 0.5) * row

        colours = self._colours()
        for node, children in enumerate(tree.children, tree.leaves):
            x, y = place(tree.shares[node], tree.rows[node])
            ends = [place(tree.shares[child], tree.rows[child]) for child in children]
            drawing.strokes.append(Stroke(x, ends[0][1], x, ends[-1][1], colours[node]))
            for child, end in zip(children, ends, strict=True):
                drawing.strokes.append(Stroke(x, end[1], *end, colours[child]))
            if named and tree.support is not None and node < len(tree.rows) - 1:
                support = f"{100 * tree.support[node - tree.leaves]:.0f}"
                drawing.texts.append(
                    Inscription(x - text_width(support) - 2, y - 6, support, MUTED)
                )
        for text, down in zip(self.texts, tree.rows, strict=False):
            dot = text.dot(*place(0, down))
            drawing.dots.append(dot)
            if named:
                name = Inscription(dot.x + 9, dot.y, text.label, tip=dot.tip, key=dot.key)
                drawing.texts.append(name)
        if tree.support is None:
            for tick, x in self._ticks(reach):
                drawing.strokes.append(
                    Stroke(right - x, top, right - x, drawing.height, MUTED, 0.15)
                )
                start = max(right - x - text_width(tick) / 2, 0)
                drawing.texts.append(Inscription(start, _MARGIN, tick, MUTED))
        return drawing

    def _ticks(self, reach: float) -> Iterator[tuple[str, float]]:
        """Round heights, and how far each lies from the leaves."""
        ends = self.tree.heights[[0, -1]]
        axis = ChartAxis(ends, 0, 1)
        low, high = axis.place(ends).tolist()
        for text, at in axis.ticks() if high > low else ():
            if at <= high:
                yield text, reach * (at - low) / (high - low)

    def _colours(self) -> list[str]:
        """Per node: its author's colour, if all its documents have the same."""
        colours = [text.colour for text in self.texts]
        for children in self.tree.children:
            shared = {colours[child] for child in children}
            colours.append(shared.pop() if len(shared) == 1 else NEUTRAL)
        return colours
