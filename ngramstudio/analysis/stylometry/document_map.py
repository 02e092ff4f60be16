"""How well a model of each document predicts every other, and the clusters that follow."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np

from ngramstudio.analysis.authorship.colours import by_column
from ngramstudio.analysis.authorship.models import AuthorModels
from ngramstudio.analysis.authorship.passages import KnownPassages, Runs
from ngramstudio.analysis.authorship.roles import Roles
from ngramstudio.analysis.authorship.views import WORDS
from ngramstudio.analysis.authorship.vocabulary import SharedVocabulary
from ngramstudio.analysis.report import HeatMap
from ngramstudio.analysis.stylometry.trees import Tree
from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number
from ngramstudio.base.progress import SILENT, Progress

if TYPE_CHECKING:
    import pandas as pd

MOST_DOCUMENTS = 200
_MOST_TOKENS = 20_000
_FEWEST = 3


@dataclass(frozen=True, eq=False, repr=False)
class DocumentMap:
    """Documents stand in the order of the dendrogram's leaves."""

    roles: Roles
    names: list[str]
    groups: list[str]  # empty for a questioned text
    tokens: int  # the most that a model was given
    perplexity: Floats  # [text, model]
    affinity: Floats  # its logarithm less the row's and the column's mean, negated
    clusters: Tree
    left_out: int

    @classmethod
    def of(cls, shared: SharedVocabulary, progress: Progress = SILENT) -> Self:
        from scipy.spatial.distance import squareform

        progress.report("Scoring every document by every other")
        material, stream = shared.material, shared.stream
        known, documents = len(material.known), material.stream.tokens.documents
        if len(documents) < _FEWEST:
            raise InputError(f"A map needs at least {_FEWEST} documents.")
        room = MOST_DOCUMENTS - min(len(documents) - known, MOST_DOCUMENTS // 2)
        chosen = _spread(known, room)
        chosen = np.r_[
            chosen, known + _spread(len(documents) - known, MOST_DOCUMENTS - len(chosen))
        ]
        firsts, stops = material.documents.where(chosen)
        size = int(min(np.median((stops - firsts)[chosen < known]), _MOST_TOKENS))
        firsts = firsts + np.maximum(stops - firsts - size, 0) // 2
        runs, each = Runs(firsts, np.minimum(firsts + size, stops)), np.arange(len(chosen))
        models = AuthorModels(WORDS, stream, KnownPassages(runs, size, each, each))
        (logs,) = models.means([models.indexed(runs, repeats=True)], progress)
        np.fill_diagonal(logs, np.nan)
        affinity = logs - np.nanmean(logs, 1, keepdims=True)
        affinity -= np.nanmean(affinity, 0)
        closeness = squareform(affinity + affinity.T, checks=False)
        tree = Tree.clustered(closeness.max() - closeness, "average", ordered=True)
        order = np.array(tree.order)
        return cls(
            material.roles,
            [documents[n].name for n in chosen[order]],
            [documents[n].group if n < known else "" for n in chosen[order]],
            size,
            np.exp(-logs)[np.ix_(order, order)],
            affinity[np.ix_(order, order)],
            tree,
            len(documents) - len(chosen),
        )

    @property
    def heat_map(self) -> HeatMap:
        """A cell has the colour of its model's author, if it is better than usual."""
        caption = (
            f"Perplexity of each text (a row) under word trigrams of up to {self.tokens:,} tokens "
            "of another. Colour means lower than that text and that model usually give."
        )
        if self.left_out:
            caption += f" {self.left_out:,} more documents are left out."
        strengths = self.affinity / (np.nanquantile(np.abs(self.affinity), 0.98) or 1)
        scale, shades = by_column(self.roles, "Like a text by", self.groups, strengths)
        names = self.names
        return HeatMap(
            names, names, self.perplexity, scale, "Text", "Model", caption, shades=shades
        )

    def describe(self, cell: tuple[str, ...]) -> str:
        """One perplexity, by the names of its text and its model; nothing if there is none."""
        if len(set(cell) & set(self.names)) != 2:
            return ""
        text, model = cell[:2]
        perplexity = self.perplexity[self.names.index(text), self.names.index(model)]
        return f"{text} has perplexity {number(perplexity)} under {model}."

    def to_pandas(self) -> "pd.DataFrame":
        """The perplexities, with a row for each text and a column for each model."""
        import pandas as pd

        return pd.DataFrame(self.perplexity, self.names, self.names)

    def __repr__(self) -> str:
        return "\n".join(self.tree())

    def tree(self) -> Iterator[str]:
        """The dendrogram as lines of text, with its root on the left."""
        return self.clusters.lines([self.names[place] for place in np.argsort(self.clusters.order)])


def _spread(count: int, most: int) -> Ints:
    return np.arange(min(count, most)) * count // max(min(count, most), 1)
