"""Word classes and their members."""

from math import log
from typing import Annotated, NamedTuple

from ngramstudio.analysis.beyond.listing import typed_word
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import plural, quoted
from ngramstudio.base.progress import Progress
from ngramstudio.base.table import Table
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.models.beyond.exchange import Clustering

CLASS_WORDS = 12  # listed for each class
_FREQUENT = "Its members, less those that are rare beside the first"
_VARIETY = (
    "The perplexity of a word within its class. Near 1, the class is one word and a few strays; "
    "the higher, the more words share what is learnt about any of them"
)


class ClassMember(NamedTuple):
    word: Annotated[str, Column("Word", stretch=True)]
    count: Annotated[int, Column("Count", "Click for the lines")]  # type: ignore[assignment]


class ClassRow(NamedTuple):
    name: Annotated[str, Column("Class", detail=True)]
    commonest: Annotated[tuple[str, ...], Column("Frequent words", _FREQUENT, stretch=True)]
    types: Annotated[int, Column("Words", "How many different words it holds", detail=True)]
    tokens: Annotated[int, Column("Tokens", "How often they occur in all")]
    words: Annotated[Table[ClassMember], Column("Members", detail=True)]
    variety: Annotated[float, Column("Variety", _VARIETY, "{:,.1f}".format)]


class OpenedClass(NamedTuple):
    classes: Table[ClassRow]
    name: str
    members: Table[ClassMember]
    word: str  # that was looked for
    summary: str


def class_table(found: Clustering, top: int, progress: Progress) -> Table[ClassRow]:
    """Common, varied classes first, each with its `top` commonest words, or all if that is 0."""
    rows = []
    for number in found.numbers:
        name, tokens, _, frequent, variety = found.classes[number]
        members = found.members(number)
        words = _member_table(members[: top or None])
        commonest = found.counts.vocabulary.decode(frequent[: top or None])
        rows.append(ClassRow(name, commonest, len(members), tokens, words, variety))
    # By variety alone, ragbags of words seen once would lead in a small corpus.
    rows.sort(key=lambda row: -row.tokens * log(row.variety))
    return Table(ClassRow, rows, plural(len(rows), "class", "classes"))


def opened_class(
    found: Clustering, classes: Table[ClassRow], typed: str, selected: str, progress: Progress
) -> OpenedClass:
    """All the members of the typed word's class, or of the selected word's, or of the first."""
    word = typed_word(typed, found.counts.options) or selected
    number, summary = found.class_of(word), classes.caption
    if word and number == MISSING:
        summary += f"; {quoted([word])} is in none"
    if not classes:
        return OpenedClass(classes, "", _member_table([]), word, summary)
    if number == MISSING:
        number = found.class_of(classes[0].commonest[0])
    members, opened = _member_table(found.members(number)), found.classes[number]
    summary += f". This one has {plural(len(members), 'word')}"
    return OpenedClass(classes, opened.name, members, word, summary)


def _member_table(members: list[tuple[str, int]]) -> Table[ClassMember]:
    return Table(ClassMember, map(ClassMember._make, members))
