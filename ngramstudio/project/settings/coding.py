"""The labels that the user has given to places in the text, and which of them are on display."""

from dataclasses import dataclass

from ngramstudio.analysis.coding.codes import CodedPlace, LineFilter
from ngramstudio.project.settings import Settings


@dataclass(frozen=True)
class CodingSettings(Settings):
    labels: tuple[str, ...] = ()  # those on offer, in the order of their keys
    places: tuple[CodedPlace, ...] = ()


@dataclass(frozen=True)
class CodingView(Settings):
    active: bool = False  # the controls are out, and the next two apply
    lines: LineFilter = LineFilter()
    all_searches: bool = False  # every coded place, instead of one search's lines
    by: str = ""  # the field that labels are counted against
    bin: str = ""
