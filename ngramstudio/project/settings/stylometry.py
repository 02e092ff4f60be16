"""The word list that Delta uses, its trees, the two sides of Zeta, and what is on display."""

from dataclasses import dataclass

from ngramstudio.project.settings import Settings


@dataclass(frozen=True)
class DeltaSettings(Settings):
    words: int = 500  # the commonest
    skip: int = 0  # of the very commonest
    culling: int = 0  # per cent of the documents, in which a word must occur
    added: str = ""  # words, between spaces
    left_out: str = ""
    pronouns: str = ""  # the code of the language whose pronouns are left out
    from_known: bool = False  # the list and its z-scores ignore the questioned texts
    measure: str = "cosine"


@dataclass(frozen=True)
class TreeSettings(Settings):
    linkage: str = "ward"
    fewest: int = 0  # words in the first tree of a consensus; 0 is automatic
    step: int = 0  # likewise
    strength: int = 50  # per cent of the trees, which must have a branch


@dataclass(frozen=True)
class ZetaSettings(Settings):
    author: str = ""  # by default the one with most text
    against: str = ""  # by default all the others
    segment: int = 0  # words; 0 is automatic
    least_range: int = 2  # documents
    markers: int = 100  # words of each side, in the plot


@dataclass(frozen=True)
class StylometrySettings(Settings):
    delta: DeltaSettings = DeltaSettings()
    trees: TreeSettings = TreeSettings()
    zeta: ZetaSettings = ZetaSettings()


@dataclass(frozen=True)
class StylometryView(Settings):
    show: str = "mds"
    named: bool | None = None  # the points of a map; by default, unless it is crowded
    as_table: bool = False
    pair: tuple[str, ...] = ()  # a document and maybe another; by default its nearest
    avoided: bool = False  # Zeta's list starts with the words that are avoided most
