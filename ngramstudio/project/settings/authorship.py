"""Which documents are in question, how they are judged, and which one is on display."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ngramstudio.analysis.authorship.layouts import presumptions
from ngramstudio.analysis.authorship.roles import KNOWN, QUESTIONED, AuthorshipRole
from ngramstudio.project.settings import Settings
from ngramstudio.reading import Document

_MARKED = QUESTIONED, KNOWN  # the roles that a user can give; each names a field


@dataclass(frozen=True)
class AuthorshipSettings(Settings):
    questioned: tuple[str, ...] = ()  # the names of documents, where the user has given the role
    known: tuple[str, ...] = ()
    mask_names: bool = True
    views_off: tuple[str, ...] = ()
    window: int = 0  # of the rolling plot, in words; 0 is automatic

    @property
    def marks(self) -> dict[str, AuthorshipRole]:
        """The roles that the user has given, by the names of the documents."""
        return {name: role for role in reversed(_MARKED) for name in getattr(self, role)}

    def with_role(self, names: Collection[str], role: AuthorshipRole) -> Self:
        """With these documents marked."""
        marks = self.marks | dict.fromkeys(names, role)
        fields = {r.value: tuple(sorted(n for n in marks if marks[n] == r)) for r in _MARKED}
        return replace(self, **fields)  # type: ignore[arg-type]

    def pinned(self, documents: Sequence[Document]) -> Self:
        """With a mark on what is questioned only for where it lies on disk, which Save forgets."""
        unplaced = presumptions([replace(document, source="") for document in documents])
        marks = self.marks
        names = [
            document.name
            for document, now, then in zip(
                documents, presumptions(documents), unplaced, strict=True
            )
            if now.questioned and not then.questioned and document.name not in marks
        ]
        return self.with_role(names, QUESTIONED) if names else self


@dataclass(frozen=True)
class AuthorshipView(Settings):
    text: str = ""  # the name of a questioned document; by default the first
    pair: tuple[str, ...] = ()  # the authors to compare; by default the two leaders
    view: str = ""  # by default all
    sample: int = 1  # which of an author's models shows its path
    length: int = 1000  # of the excerpts in the confusion matrix, in words
    spot: int | None = None  # a token of the text
    as_list: bool = False  # all the texts as a list of verdicts, not a heat map
    cell: tuple[str, ...] = ()  # of the map: the names of a text and a model
