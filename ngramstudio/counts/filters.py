"""Which documents of a corpus to use."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ngramstudio.base.arrays import Flags
from ngramstudio.base.errors import InputError
from ngramstudio.reading import Document
from ngramstudio.reading.metadata import Condition, Fields
from ngramstudio.reading.metadata.conditions import described, meeting
from ngramstudio.reading.metadata.fields import choices

Where = str | Condition | Iterable[str | Condition]  # such as "Year>=1900", or several


@dataclass(frozen=True, slots=True)
class DocumentFilter:
    """A document must meet every part that is given. An empty filter is false."""

    groups: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    where: tuple[Condition, ...] = ()
    within: "DocumentFilter | None" = None
    outside: "DocumentFilter | None" = None

    def __post_init__(self) -> None:
        for field in "groups", "names":
            given = getattr(self, field)
            object.__setattr__(self, field, (given,) if isinstance(given, str) else tuple(given))
        object.__setattr__(self, "where", conditions(self.where))

    @classmethod
    def of(cls, given: "DocumentFilter | Where") -> "DocumentFilter":
        """Conditions stand for the filter that has just those."""
        return given if isinstance(given, DocumentFilter) else cls(where=conditions(given))

    def __bool__(self) -> bool:
        return bool(self.groups or self.names or self.where or self.within or self.outside)

    @property
    def label(self) -> str:
        """Its groups and conditions, as people read them."""
        groups = " + ".join(group or "no group" for group in self.groups)
        return ", ".join(filter(None, [groups, described(self.where)]))

    def accepts(self, document: Document) -> bool:
        """Whether the document has one of the groups and names. Conditions need `mask`."""
        in_group = not self.groups or document.group in self.groups
        return in_group and (not self.names or document.name in self.names)

    def mask(self, fields: Fields) -> Flags:
        """Per document, whether it is chosen. A group, field or text that none has is refused."""
        chosen = meeting(self.where, fields)
        if self.groups or self.names:
            self.check(fields.documents)
            chosen &= np.fromiter(map(self.accepts, fields.documents), bool)
        if self.within:
            chosen &= self.within.mask(fields)
        if self.outside:
            chosen &= ~self.outside.mask(fields)
        return chosen

    def check(self, documents: Sequence[Document]) -> None:
        """Refuse a group or name that none of these documents has."""
        _require("group", self.groups, (document.group for document in documents))
        _require("document", self.names, (document.name for document in documents))

    @property
    def nothing_chosen(self) -> InputError:
        """What to say if it leaves no text."""
        if self.where or (self.groups and self.within):
            label = ", ".join(each.label for each in (self, self.within) if each)
            return InputError(f"No text meets {label}. Widen the filter.")
        if self.names or self.within or self.outside:
            return InputError("The choice of documents has no words. Choose another.")
        return InputError(f"The group {self.groups[0]!r} has no words. Choose another.")


def conditions(given: Where) -> tuple[Condition, ...]:
    """One condition or several, from their texts."""
    return tuple(map(Condition.of, [given] if isinstance(given, str | Condition) else given))


def still_valid(where: tuple[Condition, ...], fields: Fields) -> tuple[Condition, ...]:
    """Without the conditions whose field or value is gone."""

    def valid(condition: Condition) -> bool:
        try:
            condition.mask(fields)
        except InputError:
            return False
        return True

    return tuple(filter(valid, where))


def _require(kind: str, wanted: Sequence[str], present: Iterable[str]) -> None:
    known = dict.fromkeys(present if wanted else ())
    if unknown := [name for name in wanted if name not in known]:
        raise InputError(f"There is no {kind} {unknown[0]!r}. Choose from: {choices([*known])}.")
