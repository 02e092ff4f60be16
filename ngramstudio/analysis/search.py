"""Which lines of text are wanted: a plain value, the same for the window, commands and scripts."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.exploration.collocates import Window, lines_near
from ngramstudio.analysis.exploration.figures import group_name
from ngramstudio.base.arrays import Ints
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import quoted
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts import Counts, DocumentFilter
from ngramstudio.models.explanation import Places

GONE = "These lines belonged to a result that has changed. Click a count again."


@dataclass(frozen=True)
class Scope:
    """The text to look in. All but the first kind belong to an analysis, which `key` points into.

    | kind | key |
    | corpus | none: the chosen groups |
    | path | the places of a model, of its parts from the outside in, and of a step |
    | keyness | 0 for the target, 1 for the reference |
    | author | 0 or 1, of the two who are being compared |
    | topic | its number |
    | trigger | none: the pair is the search's first and last word |
    """

    kind: Literal["corpus", "path", "keyness", "author", "topic", "trigger"] = "corpus"
    key: tuple[int, ...] = ()


@dataclass(frozen=True)
class Near:
    """Keeps the lines that have this word in the window."""

    word: str
    left: int = 5
    right: int = 5
    side: Literal["", "left", "right"] = ""  # by default both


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

    def __post_init__(self) -> None:
        if isinstance(self.words, str):  # Search("as * as") can only mean a pattern
            object.__setattr__(self, "pattern", self.words)
            object.__setattr__(self, "words", ())

    def widened(self) -> Self:
        """Without the narrowing to a collocate or a document."""
        return replace(self, near=None, document=None)


class Searched(NamedTuple):
    """What a scope stands for."""

    counts: Counts
    name: str = ""
    locate: Callable[[], Places] | None = None  # finds lines that no index holds


class Matches(NamedTuple):
    lines: Concordance
    description: str
    collocates: Ints | None  # per line, the position of the word that it had to be near


def find(text: Searched, search: Search, progress: Progress = SILENT) -> Matches:
    """The search's lines, and what they are in words."""
    found = _all_lines(text, search, progress)
    stream, collocates = found.stream, None
    if search.group is not None:
        DocumentFilter(groups=(search.group,)).check(stream.tokens.documents)
        found = found.in_groups([search.group])
    if near := search.near:
        known = near.word in stream.vocabulary
        word = near.word if known else stream.options.tokeniser.plain_spelling(near.word)
        found, collocates = lines_near(found, word, Window(near.left, near.right), near.side)
    if search.document is not None:
        DocumentFilter(names=(search.document,)).check(stream.tokens.documents)
        names = [document.name for document in stream.tokens.documents]
        inside = found.documents == names.index(search.document)
        found = found[inside]
        collocates = None if collocates is None else collocates[inside]
    return Matches(found, _description(search, text.name), collocates)


def longest_ending(counts: Counts, words: tuple[str, ...]) -> Matches:
    """The lines of these words or, if they never occur, of their longest ending that does."""
    for start in range(len(words)):
        if found := Concordance.of(counts.with_text(), words[start:]):
            note = f" ({quoted(words)} never occurs)" if start else ""
            return Matches(found, quoted(words[start:]) + note, None)
    raise InputError(f"{quoted(words[-1:])} does not occur in the text.")


def _all_lines(text: Searched, search: Search, progress: Progress) -> Concordance:
    if text.locate and not search.continuations:
        return Concordance(*text.locate())
    if search.pattern:
        return Concordance.search(text.counts, search.pattern, progress)
    index = text.counts.with_text()
    if search.as_context:
        found = Concordance.of_context(index, search.words)
    else:
        found = Concordance.of(index, search.words)
    return found.continuations(index) if search.continuations else found


def _description(search: Search, text_name: str) -> str:
    what = quoted(search.pattern.split() or search.words)
    if search.as_context:
        what = f"{what} and the token after it" if search.words else "any token"
    if search.continuations:
        what = f"each distinct word before {what}"
    if text_name:
        what += f" in {text_name}"
    if search.group is not None:
        what += f" in {group_name(search.group)}"
    if near := search.near:
        what += f" with {quoted([near.word])} " + (f"to the {near.side}" if near.side else "nearby")
    if search.document is not None:
        what += f" in {search.document}"
    return what
