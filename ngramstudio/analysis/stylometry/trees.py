"""Clusters of documents, and the consensus of many such trees."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Floats
from ngramstudio.base.lazy import lazy

LINKAGES = {"ward": "Ward's linkage", "average": "average linkage", "complete": "complete linkage"}
_TEXT_WIDTH = 30  # characters
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_BOX_LINES = " │││─┘┐┤─└┌├─┴┬┼"  # by the sum of the ways in which a line leaves the cell


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """The leaves are the first nodes. The forks follow, each after its children; last, the root."""

    leaves: int
    children: list[list[int]]  # per fork
    heights: Floats  # per node
    support: Floats | None = None  # per fork of a consensus, the share of the trees that have it

    @classmethod
    def clustered(cls, distances: Floats, method: str, ordered: bool = False) -> Self:
        """From condensed distances. If `ordered`, neighbouring leaves are as alike as can be.

        Ward's method takes the distances for squares, as stylo's default "ward.D" does.
        """
        from scipy.cluster.hierarchy import linkage

        power = 2 if method == "ward" else 1
        links = linkage(distances ** (1 / power), method, optimal_ordering=ordered)
        heights = np.r_[np.zeros(len(links) + 1), links[:, 2] ** power]
        return cls(len(links) + 1, links[:, :2].astype(int).tolist(), heights)

    @classmethod
    def consensus(cls, trees: Sequence["Tree"], strength: int) -> Self:
        """The forks that more than half of the trees have, and at least `strength` per cent.

        The leaves keep the order of the last tree as far as they can.
        """
        size, count = trees[0].leaves, len(trees)
        votes = Counter(frozenset(fork) for tree in trees for fork in tree.members[tree.leaves :])
        kept = [f for f, n in votes.items() if 2 * n > count and 100 * n >= strength * count]
        kept.sort(key=len)
        rows = trees[-1].rows
        tops = np.arange(size)  # per leaf, the highest node above it so far
        children, heights = [], [0.0] * size
        for node, fork in enumerate(kept, size):
            members = sorted(fork, key=rows.__getitem__)
            children.append(list(dict.fromkeys(tops[members].tolist())))
            heights.append(1 + max(heights[child] for child in children[-1]))
            tops[members] = node
        return cls(size, children, np.array(heights), np.array([votes[f] / count for f in kept]))

    @lazy
    def members(self) -> list[list[int]]:
        """Per node, its leaves from top to bottom."""
        members = [[leaf] for leaf in range(self.leaves)]
        for children in self.children:
            members.append([leaf for child in children for leaf in members[child]])
        return members

    @property
    def order(self) -> list[int]:
        """All the leaves from top to bottom."""
        return self.members[-1]

    @lazy
    def rows(self) -> list[float]:
        """Per node, how far down it is drawn. Leaves are one apart."""
        rows = np.argsort(self.order).astype(float).tolist()
        for children in self.children:
            rows.append((rows[children[0]] + rows[children[-1]]) / 2)
        return rows

    @lazy
    def shares(self) -> list[float]:
        """Per node, its height as a share of the root's."""
        return (self.heights / (self.heights.max() or 1)).tolist()

    def strokes(self) -> Iterator[tuple[float, float, float, float]]:
        """Each straight line, as the share and the row of one end and then of the other."""
        shares, rows = self.shares, self.rows
        for node, children in enumerate(self.children, self.leaves):
            yield shares[node], rows[children[0]], shares[node], rows[children[-1]]
            for child in children:
                yield shares[node], rows[child], shares[child], rows[child]

    def lines(self, names: Sequence[str]) -> Iterator[str]:
        """As text, with the root on the left."""
        ways = np.zeros((2 * self.leaves - 1, _TEXT_WIDTH + 1), int)
        ends = np.array([*self.strokes()]).reshape(-1, 2, 2) * [1 - _TEXT_WIDTH, 2]
        ends[..., 0] += _TEXT_WIDTH - 1
        for (left, top), (right, bottom) in np.rint(ends).astype(int):
            ways[top + 1 : bottom + 1, left] |= _UP
            ways[top:bottom, left] |= _DOWN
            ways[top, left + 1 : right + 1] |= _LEFT
            ways[top, left:right] |= _RIGHT
        ways[::2, -2:] |= [_RIGHT, _LEFT | _RIGHT]
        for row, cells in enumerate(ways.tolist()):
            label = "" if row % 2 else f" {names[self.order[row // 2]]}"
            yield ("".join(_BOX_LINES[cell] for cell in cells) + label).rstrip()

    def newick(self, names: Sequence[str]) -> str:
        """For programs that draw trees. A consensus has its support, and others their lengths."""
        texts = ["'" + name.replace("'", "''") + "'" for name in names]
        for fork, children in enumerate(self.children):
            parts = [texts[child] for child in children]
            if self.support is None:
                lengths = self.heights[self.leaves + fork] - self.heights[children]
                parts = [f"{part}:{n:.6g}" for part, n in zip(parts, lengths, strict=True)]
            support = "" if self.support is None else f"{100 * self.support[fork]:.0f}"
            texts.append(f"({','.join(parts)}){support}")
        return texts[-1] + ";"
