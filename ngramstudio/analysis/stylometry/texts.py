"""The documents that are compared, and how often each has each word."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.authorship.roles import LEFT_OUT, QUESTIONED, Roles
from ngramstudio.analysis.authorship.works import works
from ngramstudio.analysis.report.colours import NEUTRAL, series_colour
from ngramstudio.analysis.report.drawing import INK, Dot
from ngramstudio.base.arrays import Ints, offsets, ranges
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import EOS
from ngramstudio.counts import Corpus
from ngramstudio.reading import Document

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_LONGEST_LABEL = 36
_EXTENSION = re.compile(r"\.[A-Za-z]\w{1,5}$")
_LAST_PART = re.compile(r"[^\W_]*$")
_LISTED = 8  # choices in an error message


class StyledText(NamedTuple):
    """One document, as maps, trees and tables name it."""

    name: str  # no two are the same
    author: str  # empty for a questioned text
    label: str  # a short name, for figures
    colour: str
    number: int  # in the corpus
    work: str  # shared by the chapters of a book

    @property
    def by(self) -> str:
        """Its author, or that it is questioned."""
        return self.author or QUESTIONED.value

    def dot(self, x: float, y: float) -> Dot:
        """Its mark in a figure."""
        return Dot(x, y, self.colour, not self.author, f"{self.name}\n{self.by}", self.name)


@dataclass(frozen=True, eq=False, repr=False)
class StyledTexts:
    """Every document that has a role and a word, in the order of the corpus."""

    corpus: Corpus
    each: list[StyledText]
    ids: Ints  # the words of the whole corpus, without sentence marks
    starts: Ints  # per text, in `ids`
    lengths: Ints

    @classmethod
    def of(cls, corpus: Corpus, roles: Roles, progress: Progress = SILENT) -> Self:
        """The roles say who wrote what, and which documents are left out."""
        progress.report("Counting each document's words")
        corpus = corpus.unlimited(progress)
        stream = corpus.stream()
        given = {_identity(row.document): row for row in roles.table if row.role != LEFT_OUT}
        documents = stream.tokens.documents
        words = np.diff(stream.bounds) - 2
        lengths = np.bincount(stream.segment_documents, words, len(documents)).astype(np.int64)
        numbers = [n for n, d in enumerate(documents) if lengths[n] and _identity(d) in given]
        rows = [given[_identity(documents[number])] for number in numbers]
        names = _distinct([row.name for row in rows])
        authors = ["" if row.role == QUESTIONED else row.document.group for row in rows]
        groups = [row.document.group for row in rows]
        colours = {author: series_colour(place) for author, place in roles.places.items()}
        colours[""] = INK
        each = [
            StyledText(name, by, label, colours.get(by, NEUTRAL), n, work)
            for name, by, label, n, (_, work) in zip(
                names,
                authors,
                _labels(names, groups),
                numbers,
                works([row.document for row in rows]),
                strict=True,
            )
        ]
        ids = stream.ids[stream.ids > EOS]
        return cls(corpus, each, ids, offsets(lengths)[numbers], lengths[numbers])

    def __len__(self) -> int:
        return len(self.each)

    @property
    def names(self) -> list[str]:
        """One for each text."""
        return [text.name for text in self.each]

    @property
    def words(self) -> list[str]:
        """The spelling of each id."""
        return self.corpus.stream().vocabulary.words

    @lazy
    def authors(self) -> list[str]:
        """Those with most text first."""
        sizes: Counter[str] = Counter()
        for text, length in zip(self.each, self.lengths.tolist(), strict=True):
            sizes[text.author] += length
        return [author for author, _ in sizes.most_common() if author]

    @lazy
    def works(self) -> Ints:
        """Per text, a number that it shares with the other chapters of its work."""
        numbers: dict[tuple[str, str], int] = {}
        return np.array([numbers.setdefault((t.author, t.work), len(numbers)) for t in self.each])

    @lazy
    def counts(self) -> "csr_array":
        """[text, id]"""
        return self.counted(self.starts, self.lengths)

    def counted(self, starts: Ints, lengths: Ints) -> "csr_array":
        """[stretch, id], for these stretches of `ids`."""
        from scipy.sparse import csr_array

        ids = self.ids[ranges(starts, starts + lengths)]
        parts = np.ones(len(ids), np.int32), ids, offsets(lengths).astype(np.int32)
        counts = csr_array(parts, (len(starts), len(self.words)))
        counts.sum_duplicates()
        return counts

    def by(self, *authors: str) -> Ints:
        """The places of these authors' texts. The questioned ones are by ""."""
        return np.flatnonzero([text.author in authors for text in self.each])

    def place(self, name: str) -> int:
        """Of the text with this name."""
        require("document", name, self.names)
        return self.names.index(name)


def require(kind: str, name: str, choices: Sequence[str]) -> None:
    """Refuse a name that is not among the choices."""
    if name not in choices:
        listed = ", ".join(choices[:_LISTED]) + (" …" if len(choices) > _LISTED else ".")
        raise InputError(f"There is no {kind} {name!r}. Choose from: {listed}")


def _identity(document: Document) -> tuple[str, str, bytes]:
    return document.name, document.source, document.utf8


def _distinct(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    found = []
    for name in names:
        seen[name] += 1
        found.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return found


def _labels(names: list[str], groups: list[str]) -> list[str]:
    """The author or the group, and as little of the name as tells the documents apart."""
    paths = [PurePosixPath(_EXTENSION.sub("", name)).parts for name in names]
    several = len(set(groups)) > 1
    labels = names
    for depth in range(1, max(map(len, paths), default=0) + 1):
        endings = ["/".join(path[-depth:]) for path in paths]
        shared = len(_LAST_PART.sub("", os.path.commonprefix(endings)))  # noqa: RUF071
        tried = [
            _signed(ending[shared:] or ending, group if several else "")
            for ending, group in zip(endings, groups, strict=True)
        ]
        if len(set(tried)) == len(tried):
            labels = tried
            break
    return _distinct(list(map(_shortened, labels)))


def _signed(title: str, group: str) -> str:
    return title if title.casefold().startswith(group.casefold()) else f"{group} {title}"


def _shortened(label: str) -> str:
    half = _LONGEST_LABEL // 2
    return label if len(label) <= _LONGEST_LABEL else f"{label[:half]}…{label[1 - half :]}"
