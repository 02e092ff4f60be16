"""The longest stretches of a text that a corpus holds too."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.report import ColouredText, Passage, Scale
from ngramstudio.analysis.search import Scope, Search
from ngramstudio.analysis.stretches.following import encoded
from ngramstudio.base.arrays import Ints
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import percent, plural
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Pages, Table, Tabular
from ngramstudio.corpus import UNK, Stream, TextOptions
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import NgramIndex
from ngramstudio.counts.copies import Copies, find_copies
from ngramstudio.counts.phrases import SortedText, openings

_SHORTEST_WORDS, _SHORTEST_CHARACTERS = 8, 40
_SHOWN = 300  # characters of a passage
_DEEPEST = 4  # times the shortest length, where the colours stop deepening


def shortest_copy(options: TextOptions) -> int:
    """In tokens. Shorter stretches often recur by chance."""
    return _SHORTEST_CHARACTERS if options.tokeniser.by_character else _SHORTEST_WORDS


def shortened(text: str) -> str:
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}…"


class SharedStretch(NamedTuple):
    tokens: Annotated[int, Column("Tokens")]
    times: Annotated[int, Column("Times", "How often the corpus has the whole stretch")]
    source: Annotated[str, Column("First in", "Of the corpus's documents", shorten="start")]
    document: Annotated[str, Column("Copied into", shorten="start")]
    text: Annotated[str, Column("Stretch", format=shortened, stretch=True)]


@dataclass(frozen=True, eq=False, repr=False)
class Copying(Tabular):
    """Stretches that lie in no longer one, longest first. Those of two sources may overlap."""

    corpus: Stream
    stream: Stream
    shortest: int
    copies: Copies

    @classmethod
    def of(
        cls,
        index: NgramIndex,
        stream: Stream,
        shortest: int | None = None,
        progress: Progress = SILENT,
    ) -> Self:
        shortest = shortest_copy(stream.options) if shortest is None else shortest
        if shortest < 1:
            raise InputError(f"The shortest stretch must be 1 token or more, not {shortest}.")
        stream.require_words()
        ids = encoded(index, stream.vocabulary.words)[stream.ids]
        ids[stream.ids == UNK] = MISSING  # two unknown words need not be the same
        ids[openings(stream)[openings(stream) < len(ids)]] = MISSING
        copies = find_copies(SortedText.of(index), ids, min(shortest, len(ids)), progress)
        longest_first = np.argsort(-copies.words, kind="stable")
        return cls(
            index.stream, stream, shortest, Copies(*(each[longest_first] for each in copies))
        )

    def __len__(self) -> int:
        return len(self.copies.starts)

    @lazy
    def _rows(self) -> Ints:
        """Per position, the row of the longest stretch that it is in, or MISSING."""
        rows = np.full(len(self.stream), MISSING)
        for row in reversed(range(len(self))):
            rows[self.copies.starts[row] : self.copies.stops[row]] = row
        return rows

    @property
    def share(self) -> float:
        """Of the text's words, those that are in a stretch."""
        return float(np.mean(self._rows[self.stream.ids >= UNK] != MISSING))

    @property
    def summary(self) -> str:
        if not len(self):
            return f"No stretch of {self.shortest:,} or more tokens is copied."
        return (
            f"{percent(self.share)} is copied, in {plural(len(self), 'stretch', 'stretches')} "
            f"of {self.shortest:,} or more tokens. The longest has {self.copies.words[0]:,}."
        )

    def search(self, row: int, key: tuple[int, ...] = ()) -> Search:
        """The lines of the table's stretch in this row."""
        ids = self.stream.ids[self.copies.starts[row] : self.copies.stops[row]]
        return Search(self.stream.vocabulary.decode(ids.tolist()), scope=Scope("stretch", key))

    def search_at(self, position: int) -> Search | None:
        """The lines, in a model's training text, of the stretch that this position is in."""
        row = self._rows[position]
        return None if row == MISSING else self.search(row, (0,))

    def table(self) -> Table[SharedStretch]:
        rows = Pages(len(self), self._stretches)
        table = Table(SharedStretch, rows, self.summary, shortest=self.shortest, share=self.share)
        return table.as_details("document") if len(self.stream.tokens.documents) == 1 else table

    def coloured(self, passage: Passage) -> ColouredText:
        """The longer a stretch, the deeper its colour."""
        lengths = np.append(self.copies.words, np.nan)[self._rows]
        scale = Scale.sequential("Tokens copied", _DEEPEST * self.shortest)
        return passage.coloured(lengths, scale, self._describe)

    def _describe(self, position: int) -> str:
        if (row := self._rows[position]) == MISSING:
            return f"In no copied stretch of {self.shortest:,} or more tokens"
        (found,) = self._stretches(slice(row, row + 1))
        return (
            f"{plural(found.tokens, 'token')}, seen {plural(found.times, 'time')}, "
            f"first in {found.source}\nClick for the lines"
        )

    def _stretches(self, rows: slice) -> list[SharedStretch]:
        starts, stops, words, counts, origins = (each[rows] for each in self.copies)
        here = Concordance(self.stream, starts, stops - 1).lines(0)
        there = Concordance(self.corpus, origins, origins).places()
        details = zip(words.tolist(), counts.tolist(), there, here, strict=True)
        return [
            SharedStretch(tokens, times, source, line.document, line.match)
            for tokens, times, (source, _, _), line in details
        ]
