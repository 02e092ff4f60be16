"""Which field a corpus is followed along, and what is being looked at there."""

from dataclasses import dataclass

from ngramstudio.project.settings import Settings


@dataclass(frozen=True)
class ChangeSettings(Settings):
    """Of the list of n-grams that rise and fall."""

    order: int = 1
    falling: bool = False  # these come first
    least: int = 5
    least_range: int = 1


@dataclass(frozen=True)
class TrendSettings(Settings):
    by: str = ""  # a field; by default that of the dates or years, or else the first
    bin: str = "auto"  # its width; "" is each value
    split: str = ""  # a second field, with a line for each of its values
    changes: ChangeSettings = ChangeSettings()


@dataclass(frozen=True)
class TrendView(Settings):
    searches: str = ""  # apart by semicolons; by default the concordance's
    plotted: bool = True  # in place of the table
    intervals: bool = True
    pair: tuple[str, str] | None = None  # a model's bin and a text's, in the cross-entropy map
