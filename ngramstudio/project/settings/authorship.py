"""Which documents are in question, how they are judged, and which one is on display."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ngramstudio.analysis.authorship.editions.habits import EditionChoices, habit_names
from ngramstudio.analysis.authorship.roles import (
    BACKGROUND,
    KNOWN,
    QUESTIONED,
    AuthorshipRole,
    roles_by_place,
)
from ngramstudio.base.errors import InputError
from ngramstudio.project.settings import Settings
from ngramstudio.reading import Document


@dataclass(frozen=True)
class AuthorshipSettings(Settings):
    questioned: tuple[str, ...] = ()  # the names of documents, where the user has given the role
    known: tuple[str, ...] = ()
    mask_names: bool = True
    views_off: tuple[str, ...] = ()
    window: int = 0  # of the rolling plot, in words; 0 is automatic
    background: tuple[str, ...] = ()  # names, as for `questioned` and `known`
    habits_out: tuple[str, ...] = ()  # of the editions: those that never count
    habits_kept: tuple[str, ...] = ()  # and those that count as they are, even where they differ

    @property
    def edition(self) -> EditionChoices:
        """The user's say over what belongs to the editions."""
        return EditionChoices(self.habits_out, self.habits_kept)

    def with_habits(self, out: Iterable[str] = (), kept: Iterable[str] = ()) -> Self:
        """With these habits left out or kept, whatever was chosen for them before."""
        out, kept = habit_names(out), habit_names(kept)
        if both := set(out) & set(kept):
            raise InputError(f"{both.pop()} cannot be both left out and kept.")
        return replace(
            self,
            habits_out=habit_names({*self.habits_out, *out} - {*kept}),
            habits_kept=habit_names({*self.habits_kept, *kept} - {*out}),
        )

    @property
    def marks(self) -> dict[str, AuthorshipRole]:
        """The roles that the user has given, by the names of the documents."""
        marked = {BACKGROUND: self.background, KNOWN: self.known, QUESTIONED: self.questioned}
        return {name: role for role, names in marked.items() for name in names}

    def with_role(self, names: Collection[str], role: AuthorshipRole) -> Self:
        """With these documents marked."""
        marks = self.marks | dict.fromkeys(names, role)
        questioned = tuple(sorted(name for name in marks if marks[name] == QUESTIONED))
        known = tuple(sorted(name for name in marks if marks[name] == KNOWN))
        background = tuple(sorted(name for name in marks if marks[name] == BACKGROUND))
        return replace(self, questioned=questioned, known=known, background=background)

    def pinned(self, documents: Sequence[Document]) -> Self:
        """With a mark on what has its role only for where it lies on disk, which Save forgets."""
        pinned = self
        placed = {n: role for n, role in roles_by_place(documents).items() if n not in self.marks}
        for role in dict.fromkeys(placed.values()):
            pinned = pinned.with_role({name for name in placed if placed[name] == role}, role)
        return pinned


@dataclass(frozen=True)
class AuthorshipView(Settings):
    text: str = ""  # the name of a questioned document; by default the first
    pair: tuple[str, ...] = ()  # the authors to compare; by default the two leaders
    view: str = ""  # by default all
    confusions: bool = False  # in place of the accuracy
    length: int = 1000  # of the excerpts in the confusion matrix, in words
    spot: int | None = None  # a token of the text
    as_list: bool = False  # all the texts as a list of verdicts, not a heat map
    cell: tuple[str, ...] = ()  # of the map: the names of a text and a model
