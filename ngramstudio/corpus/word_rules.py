"""Where words end otherwise than Unicode's rules say: elision, hyphens, addresses, lost spaces."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ngramstudio.base.arrays import Ints, ranges
from ngramstudio.base.expressions import compile_later
from ngramstudio.corpus.normalising import APOSTROPHES

# French and Italian words that lose their vowel. Aujourd'hui and quelqu'un are single words.
ELIDED = frozenset(
    """c ç d j l m n s t qu jusqu lorsqu puisqu quoiqu
    v ch gl un all dall dell nell sull coll degl dagl negl quell quest bell sant buon grand
    anch neanch dov cos com quand quant senz tutt nient nessun ciascun qualcun qualcos mezz
    vent trent quarant cinquant cent""".split()  # noqa: SIM905
)
# With no word after them these are English, before a closing quotation mark.
_ENGLISH_TOO = {"all", "bell", "cent", "com", "cos", "dell", "grand", "quest", "un", "vent"}
_VOWEL = "[aeiouyhàáâäæèéêëìíîïòóôöœùúûü]"


def _after(words: Iterable[str], before: str) -> str:
    """An expression that looks behind an apostrophe for these words. Each look has one width."""
    by_length = groupby(sorted(sorted(words), key=len), len)
    return "|".join(f"(?<={before}(?:{'|'.join(same)})')" for _, same in by_length)


# Each expression starts with a fixed character, which is what makes a search fast.
_WORD_START = r"(?<![^\W_])"
_ELISION = compile_later(
    rf"'(?i:(?={_VOWEL})(?!(?:ye|you|other)\b)(?:{_after(ELIDED, _WORD_START)})"
    rf"|(?=\n)(?:{_after(ELIDED - _ENGLISH_TOO, '^')}))",
    re.MULTILINE,
)
_INNER_HYPHEN = re.compile(r"-(?<=[^\W_]-)(?=[^\W_])")
_LOST_SPACES = [
    re.compile(rf"{mark}(?<=[^\W\d_]{mark})(?!Com\b|Net\b|Org\b)(?=([^\W\d_a-z][^\W\d_]*))")
    for mark in (r"\.", ":")
]

_WIDE = "\u2e80-\ud7ff\uff00-\uffef"  # Chinese, Japanese and Korean, which go on without a space
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0eff\u200c"
_NAME = rf"[\w{_MARKS}]"
_IN_LINK = rf"""[^\s<>"“”«»‘’…—|\[\]{{}}(){_WIDE}]"""
_LINK = rf"(?:{_IN_LINK}|\({_IN_LINK}*\))+(?<![.,;:!?'*_])"
_HOST = rf"(?:[^\W_{_WIDE}]|-){{1,63}}"
_ADDRESS = compile_later(
    rf"""(?<![a-zA-Z0-9])(?:
        (?i:(?:https?|s?ftp|file)://|www\.){_LINK}
      | (?<![.@-])(?:{_HOST}\.){{1,5}}[a-z]{{2,6}}/(?=[\w~%?]){_LINK}
      | [^\W_{_WIDE}](?:[^\W{_WIDE}]|[.+%-]){{0,63}}@(?:{_HOST}\.){{1,5}}(?:[a-z]+|[A-Z]+\b|Com\b)
      | (?<![^\W_{_WIDE}])@{_NAME}+(?:[.@-][a-z0-9_]+)*
      | \#(?=\w*[{_WIDE}])\w+\#
      | (?<!&)(?:\#(?=[\d_]*[^\W\d_]){_NAME}+)+
    )""",
    re.VERBOSE,
)
_SIGNS_OF_ADDRESSES = [re.compile(sign) for sign in ("#", "@", "/", r"\.(?<=[wW]{3}\.)")]
_NEXT_HASHTAG = re.compile(r"#(?=.)")


@dataclass(frozen=True, slots=True)
class WordRules:
    """The user's switches. `TextOptions` says what they mean."""

    hyphens: bool = False
    elision: bool = True
    addresses: bool = True

    def amend(self, chunks: bytes, bounds: Ints) -> Ints:
        """Change the offsets at which ICU cuts these chunks, each of which ends in LF."""
        text = chunks.decode().replace("\u2010", "-").replace("\u2011", "-")
        for apostrophe in APOSTROPHES:
            text = text.replace(apostrophe, "'")
        cuts = _Cuts(chunks, bounds)
        if self.hyphens:
            hyphens = _places(_INNER_HYPHEN, text)
            cuts.remove(np.r_[hyphens, hyphens + 1])
        if self.elision:
            apostrophes = _places(_ELISION, text)
            cuts.remove(apostrophes)
            cuts.add(apostrophes + 1)
        marks = np.fromiter(_lost_spaces(text), np.int64)
        cuts.add(np.r_[marks, marks + 1])
        if self.addresses:
            starts, stops = np.fromiter(_addresses(text), np.dtype((np.int64, 2))).T
            cuts.keep_whole(starts, stops)
        return cuts.offsets()


class _Cuts:
    """A set of places in a text, which are given in characters and returned in bytes."""

    def __init__(self, text: bytes, offsets: Ints) -> None:
        self._cut = np.zeros(len(text) + 1, np.bool_)
        self._cut[offsets] = True
        self._offsets: Ints | None = None
        if not text.isascii():
            self._offsets = np.flatnonzero(np.frombuffer(text, np.uint8) >> 6 != 2)

    def add(self, places: Ints) -> None:
        self._cut[self._in_bytes(places)] = True

    def remove(self, places: Ints) -> None:
        self._cut[self._in_bytes(places)] = False

    def keep_whole(self, starts: Ints, stops: Ints) -> None:
        self.remove(ranges(starts, stops))
        self.add(np.r_[starts, stops])

    def offsets(self) -> Ints:
        return np.flatnonzero(self._cut)

    def _in_bytes(self, places: Ints) -> Ints:
        return places if self._offsets is None else self._offsets[places]


def _places(expression: re.Pattern[str], text: str) -> Ints:
    return np.array([found.start() for found in expression.finditer(text)], np.int64)


def _lost_spaces(text: str) -> Iterator[int]:
    """The full stops and colons that ICU takes for part of a word, as in "clean.Breakfast"."""
    for expression in _LOST_SPACES:
        for found in expression.finditer(text):
            at, word = found.start(), found[1]
            if word in ("I", "A"):
                apart = text[at - 2 : at].isalpha() and text[at - 2 : at].islower()
            else:  # but Ph.D and B.Sc are whole
                apart = word[1:].islower() and (len(word) > 2 or text[at - 1].islower())
            if apart and word[0].isupper():
                yield at


def _addresses(text: str) -> Iterator[tuple[int, int]]:
    """Where links, mail addresses, mentions and hashtags start and stop."""
    for start, stop in _chunks_with(_SIGNS_OF_ADDRESSES, text):
        for found in _ADDRESS.finditer(text, start, stop):
            first, end = found.span()
            if text[first] == "#":  # #one#two are two
                for tag in _NEXT_HASHTAG.finditer(text, first + 1, end):
                    yield first, tag.start()
                    first = tag.start()
            yield first, end
            if text[end] in ".:":  # which ICU may have joined to the next word
                yield end, end + 1


def _chunks_with(signs: list[re.Pattern[str]], text: str) -> set[tuple[int, int]]:
    chunks = set()
    for sign in signs:
        stop = 0
        while found := sign.search(text, stop):
            start, stop = text.rfind("\n", 0, found.start()) + 1, text.index("\n", found.start())
            chunks.add((start, stop))
    return chunks
