"""What the concordance, the collocates, the dispersion and the reader are all about."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ngramstudio.analysis.concordance import Concordance, with_text
from ngramstudio.analysis.exploration.collocates import Window, lines_near
from ngramstudio.analysis.exploration.excerpt import Place
from ngramstudio.base.arrays import Ints
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import quoted
from ngramstudio.base.progress import Progress
from ngramstudio.counts import Counts
from ngramstudio.project import Lines, Selection
from ngramstudio.ui.session import Session

PASSAGE = "explore.passage"  # the setting that holds the reader's place


class Near(NamedTuple):
    word: str
    window: Window
    side: str = ""  # "left", "right", or both


@dataclass(frozen=True)
class Search(Lines):
    """Lines that may match a typed pattern instead of words, and may be narrowed down."""

    pattern: str = ""
    group: str | None = None
    near: Near | None = None
    document: int | None = None  # its number in the corpus

    def widened(self) -> "Search":
        return replace(self, near=None, document=None)


class Found(NamedTuple):
    lines: Concordance
    description: str
    collocates: Ints | None  # per line, the position of the word that it had to be near


def as_search(lines: Lines) -> Search:
    return Search(**vars(lines))


def selected_search(selection: Selection) -> Search | None:
    """The lines or the n-gram that were clicked last, or else the typed text as a pattern."""
    if selection.lines:
        return as_search(selection.lines)
    if selection.history is None and selection.text.strip():
        return Search((), pattern=selection.text)
    words = (*(selection.history or ()), *filter(None, [selection.word]))
    return Search(words) if words else None


def needed_search(session: Session, otherwise: str) -> tuple[Counts, Search]:
    """The search with the counts to look in. `otherwise` tells the user how to start one."""
    search = selected_search(session.selection)
    counts = (search and search.counts) or session.counts(1)
    if not search:
        raise InputError(otherwise)
    return counts, search


def find(counts: Counts, search: Search, progress: Progress) -> Found:
    found, positions = _matches(counts, search, progress), None
    what = quoted(search.pattern.split() or search.words)
    if search.as_context:
        what = f"{what} and the token after it" if search.words else "any token"
    if search.continuations:
        what = f"each distinct word before {what}"
    if search.source:
        what += f" in {search.source}"
    if search.group is not None:
        found, what = found.in_groups([search.group]), f"{what} in {group_name(search.group)}"
    if near := search.near:
        found, positions = lines_near(found, *near)
        what += f" with {quoted([near.word])} " + (f"to the {near.side}" if near.side else "nearby")
    if search.document is not None:
        inside = found.documents == search.document
        name = found.stream.tokens.documents[search.document].name
        found, what = found[inside], f"{what} in {name}"
        positions = None if positions is None else positions[inside]
    return Found(found, what, positions)


def _matches(counts: Counts, search: Search, progress: Progress) -> Concordance:
    if search.locate:
        return Concordance(*search.locate())
    if search.pattern:
        return Concordance.search(counts, search.pattern, progress)
    index = with_text(counts)
    found = (Concordance.of_context if search.as_context else Concordance.of)(index, search.words)
    return found.continuations(index) if search.continuations else found


def group_name(group: str) -> str:
    return group or "no group"


def read_at(session: Session, place: Place) -> None:
    session.set_setting(PASSAGE, list(place))
