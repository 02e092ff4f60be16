"""The settings of the n-gram list, the concordance, the collocates and the keywords."""

from dataclasses import dataclass

from ngramstudio.project.library import Library
from ngramstudio.project.settings import Settings

# A column's name and whether it descends; None is the usual order.
Sorting = tuple[str, bool] | None


@dataclass(frozen=True)
class StopListSettings(Settings):
    """All the lists share it."""

    words: str = ""
    rule: str = "any"


@dataclass(frozen=True)
class NgramSettings(Settings):
    sorting: Sorting = None
    markers: bool = False  # list the n-grams with <s> or </s>
    studio_markers: bool = True  # the same, beside the predictions
    least_range: int = 1
    fold: bool = False
    least_rate: float = 0  # per million words
    least_groups: int = 0  # in which the least rate and range must be met; 0 is the whole corpus
    unbroken: bool = False  # n-grams stop at punctuation


@dataclass(frozen=True)
class ConcordanceSettings(Settings):
    first_key: str = ""  # to sort by
    second_key: str = ""
    third_key: str = ""
    by_frequency: bool = False
    sample: int = 0  # 0 keeps all lines
    seed: int = 0
    width: int = 100  # characters a side
    fields: tuple[str, ...] = ()  # of the metadata, which get a column
    layers: tuple[str, ...] = ()  # likewise
    layers_in_context: bool = False  # after every word, instead


@dataclass(frozen=True)
class CollocateSettings(Settings):
    sorting: Sorting = None
    left: int = 5
    right: int = 5
    least: int = 1
    least_range: int = 1
    tag: str = ""  # that a collocate must have
    relation: str = ""  # in place of the window: one relation of the trees, or "*" for each


@dataclass(frozen=True)
class BreakdownSettings(Settings):
    sorting: Sorting = None
    slot: int = 0  # from 1; 0 is the whole match
    layer: str = "word"


@dataclass(frozen=True)
class KeynessSettings(Settings):
    sorting: Sorting = None
    target: tuple[str, ...] | None = None  # groups; () is all, and None the chosen or the first
    against: tuple[str, ...] = ()  # groups; () is the rest
    reference: Library | None = None
    use_reference: bool = False  # instead of `against`
    order: int = 1
    least: int = 1
    least_range: int = 1
    p: float = 1.0
    bonferroni: bool = False


@dataclass(frozen=True)
class DispersionSettings(Settings):
    sorting: Sorting = None


@dataclass(frozen=True)
class OverviewSettings(Settings):
    order: int = 1


@dataclass(frozen=True)
class ExplorationSettings(Settings):
    stop_list: StopListSettings = StopListSettings()
    ngrams: NgramSettings = NgramSettings()
    concordance: ConcordanceSettings = ConcordanceSettings()
    collocates: CollocateSettings = CollocateSettings()
    breakdown: BreakdownSettings = BreakdownSettings()
    keyness: KeynessSettings = KeynessSettings()
    dispersion: DispersionSettings = DispersionSettings()
    overview: OverviewSettings = OverviewSettings()


@dataclass(frozen=True)
class ExplorationView(Settings):
    passage: tuple[str, int, int] | None = None  # a document's name and a range of its bytes
    keyness_plot: bool = False  # in place of the table
    dispersion_plot: bool = False
    overview_plot: bool = True
