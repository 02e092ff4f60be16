"""The known and questioned texts as one stream, cut into works and passages."""

from dataclasses import dataclass, replace
from itertools import compress
from typing import Self, TypeVar

import numpy as np

from ngramstudio.analysis.authorship.passages import NEVER, KnownPassages, Runs
from ngramstudio.analysis.authorship.roles import (
    BACKGROUND,
    COPY,
    KNOWN,
    NOT_ASKED,
    NOT_CHOSEN,
    QUESTIONED,
    Roles,
)
from ngramstudio.analysis.authorship.works import works
from ngramstudio.base.arrays import Flags, Ints, offsets, run_numbers, run_sums
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK, Stream, TextOptions, Tokens
from ngramstudio.corpus.normalising import is_word
from ngramstudio.reading import Document

Key = TypeVar("Key")
PASSAGE_WORDS = 250
_COHORT = 5  # writers; fewer cannot serve as one another's background
_SHORTEST_PASSAGE = 20
_ALL_CAPITALS = 0.8  # of the words; the rest may be numbers


@dataclass(frozen=True, eq=False, repr=False)
class Material:
    """The corpus holds the known documents by writer and work, then the questioned ones.

    The writers are the candidate `authors`, and after them those of the background.
    """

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
        options = replace(options, layer="word")
        documents = [row.document for row in roles.table]
        wanted = np.array([row.role in (KNOWN, BACKGROUND, QUESTIONED) for row in roles.table])
        material = cls._of(roles, wanted, options, progress)
        wordy = np.zeros(len(material.stream.tokens.documents), np.bool_)
        wordy[material.stream.segment_documents] = material.document_words > 0
        if wordy.all():
            return material
        wordless = set(map(id, compress(material.stream.tokens.documents, ~wordy)))
        wanted &= [id(document) not in wordless for document in documents]
        return cls._of(roles, wanted, options, progress)

    @classmethod
    def _of(cls, roles: Roles, wanted: Flags, options: TextOptions, progress: Progress) -> Self:
        rows = list(compress(roles.table, wanted))
        known, background, questioned = (
            [row.document for row in rows if row.role == role]
            for role in (KNOWN, BACKGROUND, QUESTIONED)
        )
        authors = tuple(sorted({document.group for document in known}))
        if len(authors) < 2:
            raise InputError(
                f"Attribution needs known text by at least 2 authors, and found {len(authors)}. "
                + _remedy(roles)
            )
        parts = [*_by_work(known), *_by_work(background)]
        work_numbers = _numbers([work for work, _ in parts])
        writer_numbers = _numbers([writer for writer, _ in work_numbers])
        tokens = Tokens.tokenise([*(part for _, part in parts), *questioned], options, progress)
        return cls(
            roles,
            Stream.for_training(tokens, options, progress),
            authors,
            np.array([writer_numbers[writer] for writer, _ in work_numbers]),
            np.array([work_numbers[work] for work, _ in parts]),
        )

    @property
    def known(self) -> tuple[Document, ...]:
        return self.stream.tokens.documents[: len(self.document_works)]

    @property
    def questioned(self) -> tuple[Document, ...]:
        return self.stream.tokens.documents[len(self.document_works) :]

    @property
    def writers(self) -> int:
        return len(self.author_works)

    @property
    def has_cohort(self) -> bool:
        return self.writers >= _COHORT

    @property
    def known_end(self) -> int:
        """The position at which the questioned text starts."""
        return int(self.stream.bounds[len(self.known)])

    @property
    def work_bounds(self) -> Ints:
        """The position at which each known work starts, and at which the last one ends."""
        works = np.arange(len(self.work_authors) + 1)
        return self.stream.bounds[np.searchsorted(self.document_works, works)]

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

    @property
    def whole_works(self) -> bool:
        """Whether whole works can be held out, which alone says how often a verdict is right."""
        return bool((self.author_works[self.passages.sample.author[self.tested]] > 1).all())

    @lazy
    def capitals(self) -> Flags:
        """Per position: it is written with a capital."""
        tokens = self.stream.tokens
        return np.array([form[:1].isupper() for form in tokens.forms])[
            tokens.ids[self.stream.origin]
        ]

    @lazy
    def cased(self) -> Flags:
        """Per document: it has both capitals and small letters at the start of its words."""
        capitals = run_sums(self.capitals & self.lexical[self.stream.ids], self.stream.bounds)
        return (capitals > 0) & (capitals < _ALL_CAPITALS * self.document_words)

    @lazy
    def passage_words(self) -> int:
        """A typical work of the candidates has four passages or more."""
        typical = np.median(self.work_words[self.work_authors < len(self.authors)])
        return int(np.clip(typical // 4, _SHORTEST_PASSAGE, PASSAGE_WORDS))

    @lazy
    def passages(self) -> KnownPassages:
        """Of the known text."""
        runs, bounds = self._cut(0, len(self.known))
        work = self.document_works[run_numbers(bounds)]
        return KnownPassages(
            runs, self.passage_words, work, self.work_authors[work], len(self.authors)
        )

    @lazy
    def tested(self) -> Flags:
        """Per passage of the sample: how it fares when held out says how far to trust a verdict."""
        known = self.passages
        tested = known.sample.author < len(self.authors)
        for better in (
            known.fold[known.sampled] != NEVER,
            self.author_works[known.sample.author] > 1,
        ):
            tested = (
                tested & better
                if np.unique(known.sample.author[tested & better]).size > 1
                else tested
            )
        return tested

    @lazy
    def text_passages(self) -> tuple[Runs, Ints]:
        """The passages of the questioned texts, and where each text's start among them."""
        return self._cut(len(self.known), len(self.document_words))

    def _cut(self, first: int, stop: int) -> tuple[Runs, Ints]:
        words, before = self.document_words[first:stop], offsets(self.document_words)[first:stop]
        counts = np.maximum(np.round(words / self.passage_words).astype(int), 1)
        bounds = offsets(counts)
        document = run_numbers(bounds)
        place = np.arange(bounds[-1]) - bounds[document]
        first_words = before[document] + place * words[document] // counts[document]
        firsts = self.stream.origin[self.word_positions[first_words]]
        firsts[bounds[:-1]] = self.documents.firsts[first:stop]
        stops = np.roll(firsts, -1)
        stops[bounds[1:] - 1] = self.documents.stops[first:stop]
        return Runs(firsts, stops), bounds


def _remedy(roles: Roles) -> str:
    if roles.left_out(NOT_CHOSEN):
        return "Choose more groups."
    if copies := roles.left_out(COPY):
        count = plural(len(copies), "known text")
        return f"Left out for being questioned too: {count}. Keep the two kinds apart."
    if roles.having(KNOWN) and roles.having(BACKGROUND):
        return "To weigh one author against the background, use the Ratio panel, or verify."
    layout = "Give each author a subfolder, or name the files like Author_Title.txt."
    if doubted := roles.left_out(NOT_ASKED):
        return f"{layout} {doubted[0]} counts as questioned, by its folder or its mark."
    return layout


def _by_work(documents: list[Document]) -> list[tuple[tuple[str, str], Document]]:
    return sorted(zip(works(documents), documents, strict=True), key=lambda part: part[0])


def _numbers(keys: list[Key]) -> dict[Key, int]:
    return {key: number for number, key in enumerate(dict.fromkeys(keys))}
