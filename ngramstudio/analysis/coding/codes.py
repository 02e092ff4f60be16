"""What the user has said about places in the text. It is kept by bytes, never by tokens or rows."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from ngramstudio.reading import Document

LineKind = Literal["", "kept", "unlabelled", "labelled", "struck"]
_CHECKED = 40  # bytes on each side


@dataclass(frozen=True, slots=True)
class CodedPlace:
    """A range of a document's bytes. `check` tells if the text there is still the same."""

    document: str
    start: int
    stop: int
    check: int
    label: str = ""
    note: str = ""
    struck: bool = False  # a false hit

    @classmethod
    def at(cls, document: Document, start: int, stop: int) -> Self:
        """A place about which nothing has been said yet."""
        around = document.utf8[max(start - _CHECKED, 0) : stop + _CHECKED]
        return cls(document.name, start, stop, zlib.crc32(around))

    @property
    def key(self) -> tuple[str, int, int, int]:
        """What tells it from other places."""
        return self.document, self.start, self.stop, self.check

    @property
    def blank(self) -> bool:
        """Whether there is nothing to keep."""
        return not (self.label or self.note or self.struck)

    def is_in(self, document: Document) -> bool:
        """Whether this document has the text that was coded, at the same place."""
        inside = 0 <= self.start < self.stop <= len(document.utf8)
        return inside and self.at(document, self.start, self.stop).key == self.key


@dataclass(frozen=True)
class LineFilter:
    """Which lines to list. An empty one lists them all."""

    kind: LineKind = ""
    label: str = ""
    value: tuple[str, str, str] | None = None  # a field, its bin, and one of the values that gives

    @property
    def description(self) -> str:
        """Such as ", labelled “literal”, with Year 1900"."""
        kind = "struck out" if self.kind == "struck" else self.kind
        parts = [f"labelled “{self.label}”" if self.label else kind]
        if self.value:
            parts.append(f"with {self.value[0]} {self.value[2]}")
        return "".join(f", {part}" for part in parts if part)


def recoded(
    places: tuple[CodedPlace, ...], chosen: Iterable[CodedPlace], **changes: Any
) -> tuple[CodedPlace, ...]:
    """With these changes to the chosen places, which may be new, or older copies of known ones."""
    known = {place.key: place for place in places}
    for place in chosen:
        known[place.key] = replace(known.get(place.key, CodedPlace(*place.key)), **changes)
    return tuple(place for place in known.values() if not place.blank)
