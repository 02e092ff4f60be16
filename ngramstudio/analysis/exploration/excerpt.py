"""A few pages of a document around one place, with the matches in them marked."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.analysis.concordance import Concordance, Place
from ngramstudio.base.errors import InputError

REACH = 12_000  # bytes on each side
NOTHING_CHOSEN = "Click a concordance line to read it in its document."
_WRAPPED_LINE = re.compile(r"(?<!\n)\n(?!\n)")


class ExcerptPart(NamedTuple):
    text: str
    kind: str  # "plain", "match", or "chosen" for the place itself


@dataclass(frozen=True)
class Excerpt:
    place: Place
    size: int  # of the document, in bytes
    pieces: tuple[ExcerptPart, ...]
    matches: int  # in the whole document
    number: int | None  # of the place among them, from 1
    previous: Place | None
    next: Place | None
    earlier: Place | None  # the pages before these
    later: Place | None

    @classmethod
    def of(cls, found: Concordance, place: Place) -> Self:
        (name, start, stop), corpus = place, found.stream.tokens
        number = next((k for k, each in enumerate(corpus.documents) if each.name == name), None)
        if number is None or not 0 <= start <= stop <= len(corpus.documents[number].utf8):
            raise InputError(NOTHING_CHOSEN)
        text, found = corpus.documents[number].utf8, found[found.documents == number]
        starts = corpus.starts[found.stream.origin[found.starts]] - corpus.document_offsets[number]
        low, high = _word_edge(text, start - REACH), _word_edge(text, stop + REACH)
        starts, found = np.sort(starts), found[np.argsort(starts, kind="stable")]
        first, here, after, last = np.searchsorted(starts, [low, start, start + 1, high]).tolist()
        spans = [
            (a, b, "match") for _, a, b in found[first:last].places() if b <= start or a >= stop
        ]
        pieces, at = [], low
        for a, b, kind in [*sorted([*spans, (start, stop, "chosen")]), (high, high, "plain")]:
            a = max(a, at)  # matches may overlap
            pieces += [(text[at:a], "plain"), (text[a:b], kind)]
            at = max(a, b)
        unwrap = found.stream.options.boundaries != "lines"
        return cls(
            place,
            len(text),
            tuple(ExcerptPart(_shown(t, unwrap), k) for t, k in pieces if t or k == "chosen"),
            len(found),
            after if after > here else None,
            next(iter(found[max(here - 1, 0) : here].places()), None),
            next(iter(found[after : after + 1].places()), None),
            (name, low, low) if low else None,
            (name, high, high) if high < len(text) else None,
        )


def _word_edge(text: bytes, at: int) -> int:
    """The next space if there is one near, or else the start of a character."""
    if not 0 < at < len(text):
        return min(max(at, 0), len(text))
    if (space := text.find(b" ", at, at + 100)) >= 0:
        return space
    while text[at] >> 6 == 2:
        at -= 1
    return at


def _shown(utf8: bytes, unwrap: bool) -> str:
    text = utf8.decode(errors="ignore")
    return _WRAPPED_LINE.sub(" ", text) if unwrap else text
