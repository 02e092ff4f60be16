"""The part that each document plays. The window, the command and the API all settle it here."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, NamedTuple, Self

from ngramstudio.analysis.authorship.layouts import Presumption, presumptions
from ngramstudio.base.columns import Column
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table
from ngramstudio.counts import DocumentFilter
from ngramstudio.reading import Document


class AuthorshipRole(StrEnum):
    QUESTIONED = "questioned"
    KNOWN = "known"
    LEFT_OUT = "left out"


QUESTIONED, KNOWN, LEFT_OUT = AuthorshipRole
NO_AUTHOR, NOT_CHOSEN, NOT_ASKED, COPY = "no author", "not chosen", "in question", "a copy"
_OPENING = 40  # words that are compared before whole texts are


class DocumentRole(NamedTuple):
    name: Annotated[str, Column("Document", stretch=True, shorten="start")]
    by: Annotated[str, Column("By", "Its author if it is known text, and otherwise its role")]
    role: Annotated[str, Column("Role", detail=True)]
    reason: Annotated[str, Column("Why it is left out", detail=True)]
    document: Document  # its group is its author, if it is known


@dataclass(frozen=True, eq=False, repr=False)
class Roles:
    table: Table[DocumentRole]  # the questioned documents first
    places: dict[str, int]  # of each author's colour, whatever is marked or chosen

    @classmethod
    def of(
        cls,
        documents: Sequence[Document],
        asked: Sequence[Document] | None = None,
        marks: Mapping[str, AuthorshipRole] | None = None,
        groups: tuple[str, ...] = (),
        lone_files: bool = True,
        progress: Progress = SILENT,
    ) -> Self:
        """The user's `marks`, by name, outrank what the layout of the documents suggests.

        If texts are `asked` about, only they are questioned. `groups` narrow the known text.
        A document that is in question is never known text, and nor is a copy of one.
        """
        progress.report("Finding the authors")
        presumed = presumptions(documents, lone_files)
        authored = [replace(d, group=p.author) for d, p in zip(documents, presumed, strict=True)]
        chosen = DocumentFilter(groups)
        chosen.check([*documents, *authored])
        given = [
            (marks or {}).get(document.name, QUESTIONED if guess.questioned else KNOWN)
            for document, guess in zip(documents, presumed, strict=True)
        ]
        doubted = [d for d, role in zip(documents, given, strict=True) if role == QUESTIONED]
        questioned = doubted if asked is None else asked
        in_question = _Texts([*doubted, *(asked or ())])
        rows = [_row(document, QUESTIONED) for document in questioned]
        for document, known, role in zip(documents, authored, given, strict=True):
            if role == QUESTIONED:
                if asked is not None:
                    rows.append(_row(document, LEFT_OUT, NOT_ASKED))
            elif not known.group:
                rows.append(_row(document, LEFT_OUT, NO_AUTHOR))
            elif not (chosen.accepts(document) or chosen.accepts(known)):
                rows.append(_row(document, LEFT_OUT, NOT_CHOSEN))
            elif document in in_question:
                rows.append(_row(document, LEFT_OUT, COPY))
            else:
                rows.append(_row(known, role))
        return cls(Table(DocumentRole, rows), _places(documents, presumed))

    def having(self, role: AuthorshipRole) -> list[Document]:
        """The documents with this role."""
        return [row.document for row in self.table if row.role == role]

    def left_out(self, reason: str) -> list[str]:
        """The names of the documents that are left out for this reason."""
        return [row.name for row in self.table if row.reason == reason]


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


def _places(documents: Sequence[Document], presumed: Sequence[Presumption]) -> dict[str, int]:
    """Those who wrote most come first, since the first colours are easiest to tell apart."""
    sizes: Counter[str] = Counter()
    for document, (author, questioned) in zip(documents, presumed, strict=True):
        sizes[author] += 0 if questioned else len(document.utf8)
    del sizes[""]
    return {author: place for place, (author, _) in enumerate(sizes.most_common())}
