"""The candidates, the questioned texts and the background, and what is left for each pair."""

from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple, Self

from ngramstudio.analysis.authorship.roles import BACKGROUND, KNOWN, QUESTIONED, Roles
from ngramstudio.analysis.verification.design import (
    LEAST_TOKENS,
    LEAST_WRITERS,
    MOST_WRITERS,
    Background,
    Design,
)
from ngramstudio.analysis.verification.texts import Wording, Wordings
from ngramstudio.analysis.verification.views import VIEWS, Spelling, SymbolView
from ngramstudio.analysis.verification.writers import Identities, WriterTexts, by_group, by_person
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import TextOptions
from ngramstudio.reading import Document

MOST_PAIRS = 250_000


class Pairing(NamedTuple):
    """One text and one candidate. It has a design, or else the reason why it gets no ratio."""

    text: Wording  # without passages that the candidate's text has too
    candidate: WriterTexts  # without any copy of the text
    design: Design | None
    reason: str = ""


@dataclass(frozen=True, eq=False, repr=False)
class VerificationCase:
    """The documents are the questioned ones, then the known ones, then the background."""

    roles: Roles
    wordings: Wordings
    candidates: list[WriterTexts]
    background: list[WriterTexts]
    _backgrounds: dict[tuple[WriterTexts, ...], Background] = field(default_factory=dict)

    @classmethod
    def of(cls, roles: Roles, options: TextOptions, progress: Progress = SILENT) -> Self:
        """The documents in each role, read as words."""
        questioned, known, background = map(roles.offered_as, (QUESTIONED, KNOWN, BACKGROUND))
        if not known:
            raise InputError(
                "There is no known text. Give one writer's files, or a subfolder for each writer."
            )
        if (pairs := len(questioned) * len({document.group for document in known})) > MOST_PAIRS:
            raise InputError(
                f"There are {pairs:,} pairs of a text and a candidate, and the limit is "
                f"{MOST_PAIRS:,}. Verify fewer texts at a time: the ratios will be the same."
            )
        wordings = Wordings.of([*questioned, *known, *background], options, progress)
        numbers = range(len(questioned), len(wordings.of_document))
        candidates = by_group(numbers[: len(known)], wordings)
        return cls(roles, wordings, candidates, by_person(numbers[len(known) :], wordings))

    @lazy
    def questioned(self) -> list[Document]:
        """As they were given."""
        return self.roles.offered_as(QUESTIONED)

    @lazy
    def spellings(self) -> dict[SymbolView, Spelling]:
        """How each view writes the words."""
        return {view: view.spelling(self.wordings.vocabulary) for view in VIEWS}

    @lazy
    def aliases(self) -> list[set[WriterTexts]]:
        """Per candidate, the background writers who are that person."""
        return list(map(self._identities.of, self.candidates))

    def pairings(self, number: int) -> list[Pairing]:
        """One questioned text with each candidate."""
        asked = self.wordings.of_document[number]
        copies = self.wordings.copies[asked]
        holders = self._identities.holding(copies)
        left = {w.without(copies) if w in holders else w: w for w in self.background}
        usable = Background.usable(left)
        pairings = []
        for whole, aliases in zip(self.candidates, self.aliases, strict=True):
            candidate = whole.without(copies)
            text = self.wordings.unshared(asked, candidate.phrases)
            writers = tuple(islice((w for w in usable if left[w] not in aliases), MOST_WRITERS))
            reason = _too_short(text, whole, candidate) or self._too_small(writers, aliases)
            if reason:
                pairings.append(Pairing(text, candidate, None, reason))
                continue
            background = self._backgrounds.setdefault(writers, Background(writers))
            pairings.append(Pairing(text, candidate, Design.of(background, candidate, len(text))))
        return pairings

    def documents_of(self, writers: tuple[WriterTexts, ...], role: str) -> list[int]:
        """The numbers of the documents that hold these writers' texts, one for each text."""
        first = len(self.questioned)
        stop = first + len(self.roles.offered_as(KNOWN))
        if role == BACKGROUND:
            first, stop = stop, len(self.wordings.of_document)
        names = set(chain.from_iterable(writer.names for writer in writers))
        wanted = set(chain.from_iterable(writer.texts for writer in writers))
        found: dict[Wording, int] = {}
        for number in range(first, stop):
            text = self.wordings.of_document[number]
            if text in wanted and self.wordings.tokens.documents[number].group in names:
                found.setdefault(text, number)
        return list(found.values())

    @lazy
    def _identities(self) -> Identities:
        return Identities(self.background, self.wordings)

    def _too_small(self, writers: tuple[WriterTexts, ...], aliases: set[WriterTexts]) -> str:
        if len(writers) >= LEAST_WRITERS:
            return ""
        reason = (
            f"The background needs {LEAST_WRITERS} writers besides the candidate, each with "
            f"{2 * LEAST_TOKENS} words or more, and has {len(writers)}. Best are 20 or more, each "
            "with two works that are like the questioned text in kind and length."
        )
        merged = sum(len(writer.names) - 1 for writer in self.background)
        if len(self.background) == 1 and not merged:
            reason += " Give each a subfolder, or name a table's column of writers as its group."
        if aliases:
            names = plural(sum(len(alias.names) for alias in aliases), "writer")
            reason += f" Left out for having the candidate's name or text: {names}."
        return f"{reason} Writers who share a text count as one." if merged else reason


def _too_short(text: Wording, whole: WriterTexts, candidate: WriterTexts) -> str:
    if len(text) < LEAST_TOKENS or not text.words:
        reason = f"The questioned text needs {LEAST_TOKENS} words or more, and has {text.words}"
        return f"{reason}." if text.places is None else f"{reason} that the known text lacks."
    if candidate.size >= LEAST_TOKENS:
        return ""
    reason = f"The known text needs {LEAST_TOKENS} words or more, and has {candidate.words}"
    return (
        f"{reason}." if candidate is whole else f"{reason} besides a copy of the questioned text."
    )
