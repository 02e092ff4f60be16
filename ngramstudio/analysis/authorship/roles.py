"""The part that each document plays. The window, the command and the API all settle it here."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import PurePath
from typing import Annotated, NamedTuple, Self

from ngramstudio.analysis.authorship.layouts import Presumption, presumptions
from ngramstudio.base.columns import Column
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table
from ngramstudio.counts import DocumentFilter
from ngramstudio.reading import Document
from ngramstudio.reading.metadata import Fields
from ngramstudio.reading.metadata.conditions import meeting


class AuthorshipRole(StrEnum):
    QUESTIONED = "questioned"
    KNOWN = "known"
    BACKGROUND = "background"  # by other writers, who stand for everybody who is not a candidate
    LEFT_OUT = "left out"


QUESTIONED, KNOWN, BACKGROUND, LEFT_OUT = AuthorshipRole
NO_AUTHOR, NOT_CHOSEN, NOT_ASKED, COPY = "no author", "not chosen", "in question", "a copy"
A_CANDIDATE = "by a candidate"
_OPENING = 40  # words that are compared before whole texts are


class DocumentRole(NamedTuple):
    name: Annotated[str, Column("Document", stretch=True, shorten="start")]
    by: Annotated[str, Column("By", "Its author if it is known text, and otherwise its role")]
    role: Annotated[str, Column("Role", detail=True)]
    reason: Annotated[str, Column("Why it is left out", detail=True)]
    document: Document  # its group is its author, if it is known or background


@dataclass(frozen=True, eq=False, repr=False)
class Roles:
    table: Table[DocumentRole]  # the questioned documents first
    places: dict[str, int]  # of each author's colour, whatever is marked or chosen
    # Verification takes one text and one candidate at a time, so it leaves out less than the table.
    offered: Table[DocumentRole]

    @classmethod
    def of(
        cls,
        documents: Sequence[Document],
        asked: Sequence[Document] | None = None,
        marks: Mapping[str, AuthorshipRole] | None = None,
        groups: tuple[str, ...] | DocumentFilter = (),
        lone_files: bool = True,
        progress: Progress = SILENT,
    ) -> Self:
        """The user's `marks`, by name, outrank what the layout of the documents suggests.

        If texts are `asked` about, only they are questioned. `groups`, or a filter, narrow
        the known text.
        A document that is in question is never known text or background, and nor is a copy of one.
        A candidate is not in the background under any name.
        """
        progress.report("Finding the authors")
        presumed = _presumptions(documents, lone_files)
        authored = [replace(d, group=p.author) for d, p in zip(documents, presumed, strict=True)]
        chosen = groups if isinstance(groups, DocumentFilter) else DocumentFilter(groups)
        chosen.check([*documents, *authored])
        met = meeting(chosen.where, Fields(documents))
        usual = _presumed_roles(documents, presumed)
        given = [(marks or {}).get(d.name, role) for d, role in zip(documents, usual, strict=True)]
        doubted = [d for d, role in zip(documents, given, strict=True) if role == QUESTIONED]
        rows = [_row(document, QUESTIONED) for document in (doubted if asked is None else asked)]
        for document, known, role, fits in zip(documents, authored, given, met, strict=True):
            wanted = fits and (chosen.accepts(document) or chosen.accepts(known))
            if role == QUESTIONED:
                if asked is not None:
                    rows.append(_row(document, LEFT_OUT, NOT_ASKED))
            elif not known.group:
                rows.append(_row(document, LEFT_OUT, NO_AUTHOR))
            elif role == KNOWN and not wanted:
                rows.append(_row(document, LEFT_OUT, NOT_CHOSEN))
            else:
                rows.append(_row(known, role))
        rows.sort(key=lambda row: row.role == BACKGROUND)
        offered = Table(DocumentRole, rows)
        rows = _without_candidates(_without_copies(rows, [*doubted, *(asked or ())]))
        return cls(Table(DocumentRole, rows), _places(documents, presumed, usual), offered)

    def having(self, role: AuthorshipRole) -> list[Document]:
        """The documents with this role."""
        return _having(self.table, role)

    def offered_as(self, role: AuthorshipRole) -> list[Document]:
        """As `having`, but with copies, and with candidates in the background."""
        return _having(self.offered, role)

    def left_out(self, reason: str) -> list[str]:
        """The names of the documents that are left out for this reason."""
        return [row.name for row in self.table if row.reason == reason]


def as_background(documents: Sequence[Document]) -> tuple[Document, ...]:
    """The documents as if they lay in background/WRITER/, which gives them that role."""
    group = BACKGROUND.value
    placed = []
    for document, writer in zip(documents, _writers(documents), strict=True):
        if writer:
            folder = writer.replace("/", "-")
            name = _within_background(document).name.removeprefix(f"{folder}/")
            name = f"{group}/{name}" if name == folder else f"{group}/{folder}/{name}"
            placed.append(replace(document, name=name, group=group, folder=group))
    return tuple(placed)


def roles_by_place(documents: Sequence[Document]) -> dict[str, AuthorshipRole]:
    """The roles that documents have only for where they lie on disk."""
    unplaced = [replace(document, source="") for document in documents]
    now, then = (_presumed_roles(each, _presumptions(each, True)) for each in (documents, unplaced))
    roles = zip(documents, now, then, strict=True)
    return {document.name: role for document, role, other in roles if role not in (other, KNOWN)}


def person(name: str) -> str:
    """What the spellings of one writer's name have in common."""
    return "".join(filter(str.isalnum, name.casefold())) or name


def _in_background(document: Document) -> bool:
    return document.group.lower() == BACKGROUND


def _within_background(document: Document) -> Document:
    """As it would be read if the background's folder were opened alone."""
    if not _in_background(document):
        return document
    name = document.name.removeprefix(f"{document.group}/")
    writer, slash, _ = name.partition("/")
    return replace(document, name=name, group=writer if slash else document.folder, source="")


def _writers(documents: Sequence[Document]) -> list[str]:
    """Of background documents. Where the layout names nobody, each file has a writer of its own."""
    inside = list(map(_within_background, documents))
    writers = []
    for document, guess in zip(inside, presumptions(inside, lone_files=False), strict=True):
        loose = guess.author == document.folder and "/" not in document.name
        writers.append(document.name if loose else guess.author)
    return writers


def _presumptions(documents: Sequence[Document], lone_files: bool) -> list[Presumption]:
    """The background has a layout of its own, which says nothing of the other documents'."""
    writers = iter(_writers(list(filter(_in_background, documents))))
    others = iter(presumptions([d for d in documents if not _in_background(d)], lone_files))
    return [
        Presumption(next(writers), False) if _in_background(document) else next(others)
        for document in documents
    ]


def _presumed_roles(
    documents: Sequence[Document], presumed: Sequence[Presumption]
) -> list[AuthorshipRole]:
    # A folder that is opened beside others, and not from above, is in no document's name.
    apart = [
        PurePath(d.source).as_posix().lower().endswith(f"/{BACKGROUND}/{d.name.lower()}")
        for d in documents
    ]
    alone = all(apart)

    def role(document: Document, guess: Presumption, beside: bool) -> AuthorshipRole:
        if _in_background(document) or (beside and not alone):
            return BACKGROUND
        return QUESTIONED if guess.questioned else KNOWN

    return list(map(role, documents, presumed, apart))


def _having(rows: Iterable[DocumentRole], role: AuthorshipRole) -> list[Document]:
    return [row.document for row in rows if row.role == role]


def _without_copies(rows: list[DocumentRole], doubted: Sequence[Document]) -> list[DocumentRole]:
    in_question = _Texts(doubted)
    return [
        _row(row.document, LEFT_OUT, COPY)
        if row.role in (KNOWN, BACKGROUND) and row.document in in_question
        else row
        for row in rows
    ]


def _without_candidates(rows: list[DocumentRole]) -> list[DocumentRole]:
    """A background writer is a candidate who has the candidate's name, or one of their texts."""
    background = _having(rows, BACKGROUND)
    if not background:
        return rows
    known = _having(rows, KNOWN)
    names, texts = {person(document.group) for document in known}, _Texts(known)
    candidates = {d.group for d in background if person(d.group) in names or d in texts}
    return [
        _row(row.document, LEFT_OUT, A_CANDIDATE)
        if row.role == BACKGROUND and row.document.group in candidates
        else row
        for row in rows
    ]


class _Texts:
    """Finds copies, however their lines are wrapped."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._openings = {_words(document, _OPENING) for document in documents}
        self._texts = set(map(_words, documents))

    def __contains__(self, document: Document) -> bool:
        return _words(document, _OPENING) in self._openings and _words(document) in self._texts


def _words(document: Document, most: int | None = None) -> bytes:
    return b" ".join(document.utf8.split(None, most or -1)[:most])


def _row(document: Document, role: AuthorshipRole, reason: str = "") -> DocumentRole:
    by = document.group if role == KNOWN else role.value
    return DocumentRole(document.name, by, role.value, reason, document)


def _places(
    documents: Sequence[Document], presumed: Sequence[Presumption], roles: Sequence[AuthorshipRole]
) -> dict[str, int]:
    """Those who wrote most come first, since the first colours are easiest to tell apart."""
    sizes: Counter[str] = Counter()
    for document, guess, role in zip(documents, presumed, roles, strict=True):
        sizes[guess.author] += len(document.utf8) if role == KNOWN else 0
    del sizes[""]
    return {author: place for place, (author, _) in enumerate(sizes.most_common())}
