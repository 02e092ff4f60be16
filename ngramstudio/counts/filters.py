"""Which documents of a corpus to use."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ngramstudio.base.errors import InputError
from ngramstudio.reading import Document

_LISTED = 12  # choices in an error message


@dataclass(frozen=True, slots=True)
class DocumentFilter:
    """A document must meet every condition that is given. An empty filter is false."""

    groups: tuple[str, ...] = ()
    names: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for field in "groups", "names":
            given = getattr(self, field)
            object.__setattr__(self, field, (given,) if isinstance(given, str) else tuple(given))

    def __bool__(self) -> bool:
        return bool(self.groups or self.names)

    def accepts(self, document: Document) -> bool:
        """Whether the document meets the conditions."""
        in_group = not self.groups or document.group in self.groups
        return in_group and (not self.names or document.name in self.names)

    def check(self, documents: Sequence[Document]) -> None:
        """Refuse a group or name that none of these documents has."""
        _require("group", self.groups, (document.group for document in documents))
        _require("document", self.names, (document.name for document in documents))


def _require(kind: str, wanted: Sequence[str], present: Iterable[str]) -> None:
    known = dict.fromkeys(present)
    if unknown := [name for name in wanted if name not in known]:
        choices = ", ".join(map(repr, list(known)[:_LISTED]))
        more = " …" if len(known) > _LISTED else ""
        raise InputError(f"There is no {kind} {unknown[0]!r}. Choose from: {choices}{more}.")
