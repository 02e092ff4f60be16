"""What follows a phrase of any length, by plain counts, as in infini-gram (Liu and others 2024)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.search import Scope, Search
from ngramstudio.base.arrays import Ints, largest, offsets
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import percent, plural, quoted
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Pages, Table, Tabular
from ngramstudio.corpus import EOS
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import NgramIndex
from ngramstudio.counts.phrases import FollowerCounts, SortedText

_IN_A_ROW = 5  # followers of each phrase in a table of phrases
_QUOTED = 12  # tokens of a stretch in a caption


class NextToken(NamedTuple):
    token: Annotated[str, Column("Next")]
    times: Annotated[int, Column("Times")]
    share: Annotated[float, Column("Share", "Of all that follows the stretch", percent)]


def _listed(following: dict[str, int]) -> str:
    return ", ".join(f"{token} {times:,}" for token, times in following.items())


class PhraseCount(NamedTuple):
    phrase: Annotated[tuple[str, ...], Column("Phrase")]
    times: Annotated[int, Column("Times")]
    following: Annotated[dict[str, int], Column("Most often next", format=_listed, align="left")]


@dataclass(frozen=True, eq=False, repr=False)
class PhraseCounts(Tabular):
    """`counts[k]` is how often phrase k occurs, and `following(k)` is what comes next."""

    index: NgramIndex
    phrases: Sequence[Sequence[str]]
    ids: Ints  # of the phrases, end to end
    bounds: Ints
    counts: Ints

    @classmethod
    def of(
        cls, index: NgramIndex, phrases: Sequence[Sequence[str]], progress: Progress = SILENT
    ) -> Self:
        sizes = np.fromiter(map(len, phrases), np.int64, len(phrases))
        if not sizes.all():
            raise InputError(f"Phrase {sizes.argmin() + 1:,} has no words.")
        ids, bounds = encoded(index, list(chain.from_iterable(phrases))), offsets(sizes)
        return cls(index, phrases, ids, bounds, SortedText.of(index).counts(ids, bounds, progress))

    @lazy
    def followers(self) -> FollowerCounts:
        """Those of all the phrases at once, as arrays."""
        return SortedText.of(self.index).followers(self.ids, self.bounds)

    def following(self, phrase: int, top: int = 0) -> list[NextToken]:
        """The commonest first; all of them if `top` is 0."""
        place = range(len(self.phrases))[phrase]
        part = slice(*self.followers.bounds[place : place + 2])
        ids, counts = self.followers.ids[part], self.followers.counts[part]
        by_id = ids.argsort()  # so that ties do not depend on how deep the index is
        chosen, total = by_id[largest(counts[by_id], top or len(ids))], int(counts.sum())
        tokens = self.index.vocabulary.decode(ids[chosen].tolist())
        return [
            NextToken(token, times, times / total)
            for token, times in zip(tokens, counts[chosen].tolist(), strict=True)
        ]

    def table(self) -> Table[PhraseCount]:
        def rows(part: slice) -> list[PhraseCount]:
            return list(map(self._row, range(len(self.phrases))[part]))

        return Table(PhraseCount, Pages(len(self.phrases), rows))

    def _row(self, phrase: int) -> PhraseCount:
        following = {each.token: each.times for each in self.following(phrase, _IN_A_ROW)}
        return PhraseCount(tuple(self.phrases[phrase]), int(self.counts[phrase]), following)


@dataclass(frozen=True, repr=False)
class Ending(Tabular):
    """The longest ending of a text that occurs in the corpus. Its table has what follows it."""

    history: tuple[str, ...]
    stretch: tuple[str, ...]  # empty if even the last token is new
    times: int
    following: list[NextToken]

    @classmethod
    def of(
        cls, index: NgramIndex, history: tuple[str, ...], top: int, progress: Progress = SILENT
    ) -> Self:
        length = SortedText.of(index).longest_ending(encoded(index, history), progress)
        if not length:
            return cls(history, (), 0, [])
        found = PhraseCounts.of(index, [history[-length:]], progress)
        return cls(history, history[-length:], int(found.counts[0]), found.following(0, top))

    def search(self, token: str | None = None) -> Search:
        """The lines of the stretch, or those in which this token follows it."""
        if not self.stretch:
            raise InputError(self.summary)
        return Search((*self.stretch, *filter(None, [token])), scope=Scope("stretch"))

    @property
    def summary(self) -> str:
        if not self.stretch:
            return f"{quoted(self.history[-1:])} does not occur in the text."
        shown = self.stretch if len(self.stretch) <= _QUOTED else ("…", *self.stretch[-_QUOTED:])
        return (
            f"The longest stretch that occurs is {quoted(shown)}: "
            f"{plural(len(self.stretch), 'token')}, {plural(self.times, 'time')}."
        )

    def table(self) -> Table[NextToken]:
        return Table(
            NextToken, self.following, self.summary, stretch=self.stretch, times=self.times
        )


def encoded(index: NgramIndex, tokens: Sequence[str]) -> Ints:
    """Silent markers match nothing, like the words that the corpus lacks."""
    ids = index.vocabulary.encode(tokens)
    if not index.options.marked:
        ids[ids <= EOS] = MISSING
    return ids
