"""The labels that the user has given to places in the text, and which of them are on display."""

from dataclasses import dataclass, replace
from typing import Self

from ngramstudio.analysis.coding.codes import CodedPlace, LineFilter, recoded
from ngramstudio.project.settings import Settings


@dataclass(frozen=True)
class CodingSettings(Settings):
    labels: tuple[str, ...] = ()  # those on offer, in the order of their keys
    places: tuple[CodedPlace, ...] = ()

    @property
    def all_labels(self) -> list[str]:
        """Those on offer, and then any others that are in use."""
        used = (place.label for place in self.places if place.label)
        return list(dict.fromkeys([*self.labels, *used]))

    def renamed(self, old: str, new: str) -> Self:
        """With another name for a label, wherever it stands. An existing one merges the two."""
        labels = tuple(dict.fromkeys(new if label == old else label for label in self.labels))
        chosen = (place for place in self.places if place.label == old)
        return replace(self, labels=labels, places=recoded(self.places, chosen, label=new))


@dataclass(frozen=True)
class CodingView(Settings):
    active: bool = False  # the controls are out, and the next two apply
    lines: LineFilter = LineFilter()
    all_searches: bool = False  # every coded place, instead of one search's lines
    by: str = ""  # the field that labels are counted against
    bin: str = ""

    @property
    def in_force(self) -> Self:
        """A filter whose control is put away hides nothing."""
        return self if self.active else replace(self, lines=LineFilter(), all_searches=False)
