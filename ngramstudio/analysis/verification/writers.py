"""Writers, who is the same person as whom, and the equal samples that are cut from their works."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.analysis.authorship.roles import person
from ngramstudio.analysis.authorship.works import works as find_works
from ngramstudio.analysis.verification.texts import Wording, Wordings
from ngramstudio.base.arrays import Ints
from ngramstudio.base.lazy import lazy

_IDENTIFYING = 25  # tokens; a shorter text, such as a greeting, may be anybody's

Joined = tuple[Wording, ...]  # texts end to end


class Extract(NamedTuple):
    """A stretch of some texts that are laid end to end."""

    texts: Joined
    start: int
    stop: int

    @classmethod
    def whole(cls, texts: Joined) -> Self:
        """All of them."""
        return cls(texts, 0, sum(map(len, texts)))

    @property
    def size(self) -> int:
        """In tokens."""
        return self.stop - self.start

    @property
    def ids(self) -> Ints:
        """Its words and marks."""
        ids = np.concatenate([t.ids for t in self.texts]) if self.texts[1:] else self.texts[0].ids
        return ids[self.start : self.stop]

    def windows(self, size: int, count: int) -> list["Extract"]:
        """So many stretches of this size, evenly spread. They overlap if they must."""
        starts = np.linspace(self.start, self.stop - size, count).astype(int).tolist()
        return [Extract(self.texts, start, start + size) for start in dict.fromkeys(starts)]

    def halves(self) -> list["Extract"]:
        """The first and the second."""
        edges = self.start, (self.start + self.stop) // 2, self.stop
        return [Extract(self.texts, start, stop) for start, stop in pairwise(edges)]


@dataclass(frozen=True, eq=False, repr=False)
class WriterTexts:
    """A candidate, or one of the background."""

    names: tuple[str, ...]
    works: tuple[Joined, ...]  # the longest first
    _without: dict[frozenset[Wording], "WriterTexts"] = field(default_factory=dict)

    @classmethod
    def of(
        cls, names: Iterable[str], documents: Mapping[int, Hashable], wordings: Wordings
    ) -> Self:
        """`documents` gives each one's work. Of several copies of a text, the longest is kept."""
        numbers = sorted(documents, key=lambda n: wordings.of_document[n].key, reverse=True)
        works: dict[Hashable, list[Wording]] = {}
        kept: set[Wording] = set()
        for number in numbers:
            text = wordings.of_document[number]
            if text.words and kept.isdisjoint(wordings.copies[text]):
                kept.add(text)
                works.setdefault(documents[number], []).append(text)
        return cls(tuple(sorted(names)), _longest_first(map(tuple, works.values())))

    @property
    def name(self) -> str:
        """The first, if the same person is filed under several."""
        return self.names[0]

    @lazy
    def texts(self) -> frozenset[Wording]:
        """Of all the works."""
        return frozenset(chain(*self.works))

    @lazy
    def phrases(self) -> Ints:
        """Of all the texts, rising."""
        return np.sort(np.concatenate([np.empty(0, np.uint64), *(t.phrases for t in self.texts)]))

    @lazy
    def work_sizes(self) -> list[int]:
        """In tokens."""
        return [sum(map(len, work)) for work in self.works]

    @lazy
    def size(self) -> int:
        """In tokens."""
        return sum(self.work_sizes)

    @property
    def words(self) -> int:
        """Without punctuation."""
        return sum(text.words for text in self.texts)

    @lazy
    def rank(self) -> tuple[int, int, bytes]:
        """Those who can teach most come first. It does not depend on any name."""
        return -len(self.works), -self.size, self.works[0][0].key[1] if self.works else b""

    def without(self, texts: Collection[Wording]) -> "WriterTexts":
        """The same object whenever the same texts are gone."""
        gone = self.texts.intersection(texts)
        if gone and gone not in self._without:
            works = (tuple(text for text in work if text not in gone) for work in self.works)
            self._without[gone] = WriterTexts(self.names, _longest_first(filter(None, works)))
        return self._without[gone] if gone else self

    def parts(self, size: int) -> list[Extract]:
        """The works, with short ones joined until each part has at least `size` tokens."""
        parts: list[Joined] = []
        pending: list[Wording] = []
        length = 0
        for work, work_size in zip(self.works, self.work_sizes, strict=True):
            pending += work
            length += work_size
            if length >= size:
                parts.append(tuple(pending))
                pending, length = [], 0
        if parts:
            parts[-1] += tuple(pending)
        return list(map(Extract.whole, parts))


class Identities:
    """Says which of some writers are a given person: they have the name, or one of the texts."""

    def __init__(self, writers: Sequence[WriterTexts], wordings: Wordings) -> None:
        self._copies = wordings.copies
        self._holders: dict[str | Wording, set[WriterTexts]] = {}
        for writer in writers:
            signs: list[str | Wording] = [*map(person, writer.names), *writer.texts]
            for sign in signs:
                self._holders.setdefault(sign, set()).add(writer)

    def of(self, writer: WriterTexts) -> set[WriterTexts]:
        """Those who are this writer."""
        telling = (text for text in writer.texts if len(text) >= _IDENTIFYING)
        copies = (c for text in telling for c in self._copies[text] if len(c) >= _IDENTIFYING)
        found = self.holding(chain(map(person, writer.names), copies))
        return found | {w for w in self.holding(writer.texts) if _mostly_shared(w, writer)}

    def holding(self, signs: Iterable[str | Wording]) -> set[WriterTexts]:
        """Those who have any of these names or texts."""
        return {writer for sign in signs for writer in self._holders.get(sign, ())}


def by_group(documents: Sequence[int], wordings: Wordings) -> list[WriterTexts]:
    """A writer for each group of these documents, in alphabetical order.

    Chapters are not looked for, since the other groups' file names would have a say.
    """
    given = (wordings.tokens.documents[number].work or number for number in documents)
    groups = _grouped(documents, given, wordings)
    return [WriterTexts.of([name], groups[name], wordings) for name in sorted(groups)]


def by_person(documents: Sequence[int], wordings: Wordings) -> list[WriterTexts]:
    """As `by_group`, but chapters are joined, and groups that share a text are one writer."""
    found = find_works([wordings.tokens.documents[number] for number in documents])
    groups = _grouped(documents, found, wordings)
    writers = [WriterTexts.of([name], groups[name], wordings) for name in sorted(groups)]
    identities, people = Identities(writers, wordings), []
    seen: set[WriterTexts] = set()
    for writer in writers:
        names, reached = [], {writer} - seen
        while reached:
            seen |= reached
            names += [each.name for each in reached]
            reached = {other for each in reached for other in identities.of(each)} - seen
        if names:
            joined = {n: work for name in sorted(names) for n, work in groups[name].items()}
            people.append(WriterTexts.of(names, joined, wordings))
    return people


def _grouped(
    documents: Sequence[int], works: Iterable[Hashable], wordings: Wordings
) -> dict[str, dict[int, Hashable]]:
    groups: dict[str, dict[int, Hashable]] = {}
    for number, work in zip(documents, works, strict=True):
        groups.setdefault(wordings.tokens.documents[number].group, {})[number] = work
    return groups


def _mostly_shared(one: WriterTexts, other: WriterTexts) -> bool:
    """Short messages identify a writer only together."""
    return 2 * sum(map(len, one.texts & other.texts)) > max(min(one.size, other.size), _IDENTIFYING)


def _longest_first(works: Iterable[Joined]) -> tuple[Joined, ...]:
    return tuple(sorted(works, key=lambda work: (sum(map(len, work)), work[0].key), reverse=True))
