"""What is wrong with the material, before any model is built."""

from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.analysis.authorship.material import PASSAGE_WORDS, Material
from ngramstudio.analysis.authorship.roles import COPY
from ngramstudio.analysis.authorship.verdict import listed
from ngramstudio.analysis.repeats import first_places
from ngramstudio.base.columns import Column
from ngramstudio.base.lazy import remembered
from ngramstudio.base.table import Table
from ngramstudio.corpus.vocabulary import MISSING

ENOUGH_KNOWN = 5000  # words
LITTLE, SINGLE, SHORT, SHARED, FEW = "little text", "one work", "short", "also known", "few authors"
_SHINGLE = 12  # words in a row, which two texts rarely share by chance
_NOTABLE = 0.03  # of a text
_ENOUGH_AUTHORS = 10
_WORKS = "Files, with a book's chapters as one. Change that under Corpus › Documents and groups."


class Caution(NamedTuple):
    kind: str
    subjects: tuple[str, ...]  # authors, or names of documents
    message: str


class CandidateAuthor(NamedTuple):
    author: Annotated[str, Column("Author")]
    works: Annotated[int, Column("Works", _WORKS)]
    words: Annotated[int, Column("Words", "Of known text")]
    flags: Annotated[str, Column("Flags", "What weakens this author's models", stretch=True)]


def candidates_table(material: Material) -> Table[CandidateAuthor]:
    """A row for each author."""
    flags = {c.kind: set(c.subjects) for c in cautions(material) if c.kind in (LITTLE, SINGLE)}
    sizes = (
        each[: len(material.authors)].tolist()
        for each in (material.author_works, material.author_words)
    )
    rows = [
        CandidateAuthor(
            name, works, words, ", ".join(kind for kind in flags if name in flags[kind])
        )
        for name, works, words in zip(material.authors, *sizes, strict=True)
    ]
    return Table(CandidateAuthor, rows)


@remembered
def cautions(material: Material) -> list[Caution]:
    """The gravest first."""
    authors = np.array(material.authors, object)
    texts = np.array([document.name for document in material.questioned], object)
    single = (
        "Its topic cannot be told from its author's style, and it cannot be held out. Add another."
        if material.whole_works
        else "Confidence needs at least two authors with two works each."
    )
    found = [
        _about(
            COPY,
            material.roles.left_out(COPY),
            "Left out of the known text, since the same text is questioned: {}.",
        ),
        _about(
            LITTLE,
            authors[material.author_words[: len(authors)] < ENOUGH_KNOWN],
            f"Under {ENOUGH_KNOWN:,} known words: {{}}. Verdicts will be weak; add more text.",
        ),
        _about(
            SINGLE,
            authors[material.author_works[: len(authors)] == 1],
            f"Only one work: {{}}. {single}",
        ),
        _about(
            SHORT,
            texts[material.text_words < 0.8 * PASSAGE_WORDS],
            "Very short: {}. A few sentences carry little of an author's style.",
        ),
    ]
    return [*_overlaps(material), *filter(None, found), *_few(material)]


def _about(kind: str, subjects: Iterable[str], template: str) -> Caution | None:
    names = tuple(subjects)
    return Caution(kind, names, template.format(listed(names))) if names else None


def _few(material: Material) -> Iterator[Caution]:
    if material.writers < _ENOUGH_AUTHORS:
        message = "Among only {} authors, a stranger is hard to tell. Add background writers."
        yield Caution(FEW, (), message.format(len(material.authors)))


def _overlaps(material: Material) -> Iterator[Caution]:
    at = material.word_positions
    words, bounds = material.stream.ids[at], np.searchsorted(at, material.stream.bounds)
    known, cut = len(material.known), bounds[len(material.known)]
    places = first_places(words[cut:], words[:cut], _SHINGLE)
    for text, start in enumerate(bounds[known:-1] - cut):
        windows = places[start : start + max(material.text_words[text] - _SHINGLE + 1, 0)]
        found = windows[windows != MISSING]
        if len(found) <= _NOTABLE * len(windows):
            continue
        source = material.known[np.bincount(np.searchsorted(bounds, found, "right") - 1).argmax()]
        name = material.questioned[text].name
        yield Caution(
            SHARED,
            (name,),
            f"About {len(found) / len(windows):.0%} of {name} also occurs in the known text, most "
            f"of it in {source.name}, which favours {source.group}. Remove it from one side.",
        )
