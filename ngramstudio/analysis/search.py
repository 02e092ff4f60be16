"""Which lines of text are wanted: a plain value, the same for the window, commands and scripts."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from ngramstudio.counts import Counts, DocumentFilter
from ngramstudio.counts.filters import conditions
from ngramstudio.models.explanation import Places
from ngramstudio.reading.metadata import Condition

ScopeKind = Literal[
    "corpus",
    "path",
    "keyness",
    "author",
    "verification",
    "topic",
    "trigger",
    "document",
    "zeta",
    "unbroken",
    "stretch",
]
GONE = "These lines belonged to a result that has changed. Click a count again."


@dataclass(frozen=True)
class Scope:
    """The text to look in. All but the first kind belong to an analysis, which `key` points into.

    | kind | key |
    | corpus | none: the chosen groups |
    | path | the places of a model, of its parts from the outside in, and of a step |
    | keyness | 0 for the target, 1 for the reference |
    | author | 0 or 1, of the two who are being compared |
    | verification | 0 for the candidate, 1 for the background |
    | topic | its number |
    | trigger | none: the pair is the search's first and last word |
    | document | its number in the whole corpus, whatever groups are chosen |
    | zeta | 0 for the author, 1 for the others |
    | unbroken | none: the chosen groups, where no punctuation stands between the words |
    | stretch | across sentence ends: none for the chosen groups, 0 for Surprisal's training text |
    """

    kind: ScopeKind = "corpus"
    key: tuple[int, ...] = ()


@dataclass(frozen=True)
class Near:
    """Keeps the lines that have this word in the window."""

    word: str
    left: int = 5
    right: int = 5
    side: Literal["", "left", "right"] = ""  # by default both
    tag: str = ""  # that it has there
    relation: str = ""  # in place of the window: what it is to the match, such as "obj" or "obj of"


@dataclass(frozen=True)
class Filling:
    """Keeps the lines that have these labels in one slot. Slots count from 1; 0 is the match."""

    words: tuple[str, ...]
    slot: int = 0
    layer: str = "word"


@dataclass(frozen=True)
class Search:
    """Exact `words`, or else a typed `pattern`, and whatever narrows their lines down."""

    words: tuple[str, ...] = ()
    pattern: str = ""
    as_context: bool = False  # c(h): the words followed by any token
    continuations: bool = False  # one line for each distinct word before
    scope: Scope = Scope()
    group: str | None = None
    near: Near | None = None
    document: str | None = None  # its name
    where: tuple[Condition, ...] = ()  # what its documents meet
    filling: Filling | None = None

    def __post_init__(self) -> None:
        if isinstance(self.words, str):  # Search("as * as") can only mean a pattern
            object.__setattr__(self, "pattern", self.words)
            object.__setattr__(self, "words", ())
        object.__setattr__(self, "where", conditions(self.where))

    @property
    def documents(self) -> DocumentFilter:
        """Those that it keeps to."""
        groups = () if self.group is None else (self.group,)
        names = () if self.document is None else (self.document,)
        return DocumentFilter(groups, names, self.where)

    def for_word(self, word: str) -> "Search":
        """Another word in the same text. A path's or a trigger's lines belong to their own."""
        own_lines = self.scope.kind in ("path", "trigger")
        return Search((word,), scope=Scope() if own_lines else self.scope)

    def widened(self) -> Self:
        """Without the narrowing to a collocate, a document, a period or a filler."""
        return replace(self, near=None, document=None, where=(), filling=None)


class Searched(NamedTuple):
    """What a scope stands for."""

    counts: Counts
    name: str = ""
    locate: Callable[[], Places] | None = None  # finds lines that no index holds
