"""The known and questioned texts as one stream, cut into works and passages."""

from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.analysis.authorship.roles import (
    COPY,
    KNOWN,
    NOT_ASKED,
    NOT_CHOSEN,
    QUESTIONED,
    Roles,
)
from ngramstudio.base.arrays import Flags, Ints, offsets, run_numbers
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK, Stream, TextOptions, Tokens
from ngramstudio.corpus.normalising import is_word
from ngramstudio.reading import Document

PASSAGE_WORDS = 250
_COHORT = 5  # authors; fewer cannot serve as one another's background
_SHORTEST_PASSAGE = 20
_MOST_FOLDS = 5
_SAMPLE = 4000  # passages; scoring more of the known text only costs time
_BLOCK = 20  # consecutive passages in the sample, so that long excerpts can be tested


class Runs(NamedTuple):
    """Stretches of the corpus in rising order, as its token numbers, which every view shares."""

    firsts: Ints
    stops: Ints

    def where(self, chosen: Flags | Ints) -> "Runs":
        return Runs(self.firsts[chosen], self.stops[chosen])

    def of(self, stream: Stream) -> Stream:
        """Their text in this view. Runs that touch are not cut apart."""
        joins = np.flatnonzero(self.firsts[1:] == self.stops[:-1])
        edges = np.delete(self.firsts, joins + 1), np.delete(self.stops, joins)
        return stream.take(*(positions(stream, tokens) for tokens in edges))

    def bounds(self, taken: Stream) -> Ints:
        """Where each run starts in the stream that `of` gave, and where the last one ends."""
        return np.r_[positions(taken, self.firsts), len(taken)]


def positions(stream: Stream, tokens: Ints) -> Ints:
    """The first position of the stream at or after each token of the corpus."""
    return np.searchsorted(stream.origin, tokens.astype(np.int32))


@dataclass(frozen=True, eq=False, repr=False)
class KnownPassages:
    """The known text in pieces of about equal length. None crosses a document."""

    runs: Runs
    size: int  # words
    work: Ints
    author: Ints

    def where(self, chosen: Flags | Ints) -> Self:
        picked = self.runs.where(chosen)
        return replace(self, runs=picked, work=self.work[chosen], author=self.author[chosen])


@dataclass(frozen=True, eq=False, repr=False)
class Material:
    """The corpus holds the known documents by author and work, then the questioned ones."""

    roles: Roles
    stream: Stream  # one segment for each document, with its punctuation
    authors: tuple[str, ...]
    work_authors: Ints  # per work
    document_works: Ints  # per known document

    @classmethod
    def of(
        cls, roles: Roles, options: TextOptions | None = None, progress: Progress = SILENT
    ) -> Self:
        """Documents without words are left out."""
        options = replace(options or TextOptions(), boundaries="none", punctuation=True)
        known = sorted(roles.having(KNOWN), key=_work)
        material = cls._of(roles, known, roles.having(QUESTIONED), options, progress)
        wordy = np.zeros(len(material.stream.tokens.documents), np.bool_)
        wordy[material.stream.segment_documents] = material.document_words > 0
        if wordy.all():
            return material
        texts = list(compress(material.questioned, wordy[len(known) :]))
        return cls._of(roles, list(compress(known, wordy)), texts, options, progress)

    @classmethod
    def _of(
        cls,
        roles: Roles,
        known: list[Document],
        questioned: list[Document],
        options: TextOptions,
        progress: Progress,
    ) -> Self:
        authors = tuple(dict.fromkeys(document.group for document in known))
        if len(authors) < 2:
            raise InputError(
                f"Attribution needs known text by at least 2 authors, and found {len(authors)}. "
                + _remedy(roles)
            )
        works = {key: n for n, key in enumerate(dict.fromkeys(map(_work, known)))}
        tokens = Tokens.tokenise([*known, *questioned], options, progress)
        return cls(
            roles,
            Stream.for_training(tokens, options, progress),
            authors,
            np.array([authors.index(key[0]) for key in works]),
            np.array([works[_work(document)] for document in known]),
        )

    @property
    def known(self) -> tuple[Document, ...]:
        return self.stream.tokens.documents[: len(self.document_works)]

    @property
    def questioned(self) -> tuple[Document, ...]:
        return self.stream.tokens.documents[len(self.document_works) :]

    @property
    def has_cohort(self) -> bool:
        return len(self.authors) >= _COHORT

    @property
    def known_end(self) -> int:
        """The position at which the questioned text starts."""
        return int(self.stream.bounds[len(self.known)])

    @property
    def documents(self) -> Runs:
        bounds = self.stream.tokens.document_bounds
        return Runs(bounds[:-1], bounds[1:])

    @property
    def texts(self) -> Runs:
        """The questioned documents."""
        return self.documents.where(np.arange(len(self.questioned)) + len(self.known))

    @lazy
    def lexical(self) -> Flags:
        """Per id: a word, as opposed to punctuation or a marker."""
        flags = np.array([is_word(word) for word in self.stream.vocabulary.words])
        flags[: UNK + 1] = False
        return flags

    @lazy
    def word_positions(self) -> Ints:
        return np.flatnonzero(self.lexical[self.stream.ids])

    @lazy
    def document_words(self) -> Ints:
        return np.diff(np.searchsorted(self.word_positions, self.stream.bounds))

    @property
    def text_words(self) -> Ints:
        return self.document_words[len(self.known) :]

    @lazy
    def work_words(self) -> Ints:
        return np.bincount(self.document_works, self.document_words[: len(self.known)]).astype(int)

    @lazy
    def author_words(self) -> Ints:
        return np.bincount(self.work_authors, self.work_words).astype(int)

    @lazy
    def author_works(self) -> Ints:
        return np.bincount(self.work_authors)

    @lazy
    def passages(self) -> KnownPassages:
        size = int(np.clip(np.median(self.work_words) // 4, _SHORTEST_PASSAGE, PASSAGE_WORDS))
        words = self.document_words[: len(self.known)]
        counts = np.maximum(np.round(words / size).astype(int), 1)
        bounds = offsets(counts)
        document = run_numbers(bounds)
        place = np.arange(bounds[-1]) - bounds[document]
        first_words = offsets(words)[document] + place * words[document] // counts[document]
        firsts = self.stream.origin[self.word_positions[first_words]]
        firsts[bounds[:-1]] = self.documents.firsts[: len(words)]
        runs = Runs(firsts, np.r_[firsts[1:], self.documents.stops[len(words) - 1]])
        work = self.document_works[document]
        return KnownPassages(runs, size, work, self.work_authors[work])

    @lazy
    def sample(self) -> KnownPassages:
        """The passages that are scored: for each author, blocks spread evenly over the works."""
        blocks = max(_SAMPLE // len(self.authors) // _BLOCK, 2)
        chosen = []
        for author in range(len(self.authors)):
            own = np.flatnonzero(self.passages.author == author)
            if len(own) > blocks * _BLOCK:
                starts = np.linspace(0, len(own) - _BLOCK, blocks).astype(int)
                own = own[np.add.outer(starts, np.arange(_BLOCK)).ravel()]
            chosen.append(own)
        return self.passages.where(np.concatenate(chosen))

    @lazy
    def folds(self) -> list[Flags]:
        """Per fold, the works that it holds out. An only work is never held out."""
        place = np.arange(len(self.work_authors)) - offsets(self.author_works)[self.work_authors]
        spare = self.author_works[self.work_authors] > 1
        if np.count_nonzero(self.author_works > 1) < 2:
            return []
        count = min(self.author_works.max(), _MOST_FOLDS)
        return [spare & (place % count == fold) for fold in range(count)]


def _remedy(roles: Roles) -> str:
    if roles.left_out(NOT_CHOSEN):
        return "Choose more groups."
    if copies := roles.left_out(COPY):
        count = plural(len(copies), "known text")
        return f"Left out for being questioned too: {count}. Keep the two kinds apart."
    layout = "Give each author a subfolder, or name the files like Author_Title.txt."
    if doubted := roles.left_out(NOT_ASKED):
        return f"{layout} {doubted[0]} counts as questioned, by its folder or its mark."
    return layout


def _work(document: Document) -> tuple[str, str, str]:
    """Files of one name in different folders are different works."""
    if document.work:
        return document.group, document.work, ""
    return document.group, document.name, document.source
