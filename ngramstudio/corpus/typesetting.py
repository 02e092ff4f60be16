"""Undoing what a typesetter did to words: footnote marks, and breaks at the ends of lines."""

import re
from collections import Counter
from dataclasses import replace
from string import ascii_lowercase, digits
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Ints, ranges
from ngramstudio.corpus.lexicon import lines
from ngramstudio.corpus.spans import Spans
from ngramstudio.corpus.vocabulary import UNK, Vocabulary

_RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISED = f"(?:{'|'.join(_RAISED_DIGITS)}){{1,3}}"
_MARK = re.compile(
    (
        r"\[(?:(?:(?:[Nn]ote|nb?)\s+)?\d{1,3}(?:(?:,|-|–)\s?\d{1,3})*"
        r"|[a-z]+(?:\s+[a-z]+)?\s+needed|(?:by\s+)?wh(?:o|om|en|ich|ere)\?|edit)\]"
        rf"|(?<=[.,;!?\]])\[[a-z]\]|{_RAISED}(?:,{_RAISED}){{0,9}}"
    ).encode()
)
# After a shorter word or a number a raised digit is a power, as in km² and 10³.
_BEFORE_RAISED_MARK = re.compile(r"""(?:[^\W\d]{3}|[.,;:!?"'’”»]|[^\W\d]\))\Z""")
_LOOK_BACK = 12  # bytes
# A mark's second byte rules out most other brackets, without a call for each.
_MAY_BE_SECOND = np.array(
    [byte > 127 or chr(byte) in f"{ascii_lowercase}{digits}N" for byte in range(256)]
)

_SOFT_HYPHEN = "\xad"
_ONLY_FOR_BREAKS = "¬", _SOFT_HYPHEN
_BREAK_SIGNS = "-", "\u2010", "⸗", "¬"  # tokens of their own, unlike the soft hyphen
_HABIT = 10  # broken words that show a document to be hyphenated throughout


def without_footnote_marks(text: bytes, words: Spans) -> Spans:
    """Without marks such as [1], [citation needed] and a raised number after a word."""
    starts = words.starts[words.places_with(words.ids_of(["[", *_RAISED_DIGITS]))]
    inside = np.frombuffer(text, np.uint8).take(starts[:, None] + np.arange(1, 5), mode="clip")
    years = ((inside >= ord("0")) & (inside <= ord("9"))).all(axis=1)
    spans = []
    for start in starts[_MAY_BE_SECOND[inside[:, 0]] & ~years].tolist():
        if mark := _MARK.match(text, start):
            before = text[max(start - _LOOK_BACK, 0) : start].decode(errors="ignore")
            if mark[0].startswith(b"[") or _BEFORE_RAISED_MARK.search(before):
                spans.append(mark.span())
    if not spans:
        return words
    return words.without(ranges(*words.starts.searchsorted(np.array(spans, np.uint32).T)))


class _Break(NamedTuple):
    """A word that may be broken, from token `first` to token `last`."""

    first: int
    last: int
    document: int
    left: str
    sign: str
    right: str

    @property
    def whole(self) -> tuple[int, str]:
        return self.document, (self.left + self.right).lower()

    @property
    def compound(self) -> tuple[int, str]:
        return self.document, f"{self.left}-{self.right}".lower()

    @property
    def ending(self) -> tuple[int, str]:
        return self.document, self.right.lower()


def with_broken_words_joined(
    words: Spans, line_ends: Ints, document_offsets: Ints, hyphens: bool
) -> Spans:
    """Make one token of each word that is broken at one of the byte offsets in `line_ends`.

    A plain hyphen may belong to the word, so the rest of its document decides. With `hyphens`,
    such a compound is one token too.
    """
    breaks = _breaks(words, line_ends, document_offsets)
    if not breaks:
        return words
    joints = {
        each: "" if broken else "-"
        for each, broken in zip(breaks, _are_broken(breaks, words, document_offsets), strict=True)
        if broken or hyphens
    }
    return _merged(words, joints) if joints else words


def _breaks(words: Spans, line_ends: Ints, document_offsets: Ints) -> list[_Break]:
    ids, starts = words.ids, words.starts
    signs = [*words.ids_of(_BREAK_SIGNS), *words.ids_ending(_SOFT_HYPHEN)]
    lasts = words.places_with(signs) + 1
    lasts = lasts[lasts < len(ids)]
    apart = line_ends.searchsorted(starts[lasts]) - line_ends.searchsorted(starts[lasts - 1])
    lasts = lasts[apart == 1]  # with no blank line before them
    if not len(lasts):
        return []
    breaks: list[_Break] = []
    documents = document_offsets.searchsorted(starts[lasts], "right")
    for last, document in zip(lasts.tolist(), documents.tolist(), strict=True):
        first, sign, right = last - 1, words.form(last - 1), words.form(last)
        if sign not in _BREAK_SIGNS:
            left, sign = sign.rstrip(_SOFT_HYPHEN), _SOFT_HYPHEN
        elif first and starts[first - 1] + words.sizes[ids[first - 1]] == starts[first]:
            first, left = first - 1, words.form(first - 1)
        else:
            continue
        overlaps = breaks and breaks[-1].last == first
        if left[-1:].isalpha() and right[0].isalpha() and not overlaps:
            breaks.append(_Break(first, last, document, left, sign, right))
    return breaks


def _are_broken(breaks: list[_Break], words: Spans, document_offsets: Ints) -> list[bool]:
    """Broken words are those that their document has whole more often than with a hyphen.

    Where it has many, so are those whose second half is no word.
    """
    counts = _counts(breaks, words, document_offsets)
    counts.subtract(each.ending for each in breaks)
    lead = [counts[each.whole] - counts[each.compound] for each in breaks]
    habit = Counter[int]()
    for each, ahead in zip(breaks, lead, strict=True):
        habit[each.document] += (ahead > 0) - (ahead < 0)

    def is_broken(each: _Break, ahead: int) -> bool:
        if each.sign in _ONLY_FOR_BREAKS:
            return True
        if each.right[0].isupper() and not each.left.isupper():
            return False
        if ahead:
            return ahead > 0
        return habit[each.document] >= _HABIT and not counts[each.ending]

    return list(map(is_broken, breaks, lead))


def _counts(breaks: list[_Break], words: Spans, document_offsets: Ints) -> Counter[tuple[int, str]]:
    """By document and spelling: the wholes, endings and compounds, leaving out broken compounds."""
    spellings = {key[1] for each in breaks for key in (each.whole, each.ending, each.compound)}
    folded = replace(words, lexicon=words.lexicon.decode().lower().encode())
    wanted = Vocabulary(spellings).lexicon.find(*lines(folded.lexicon[:-1])) > UNK
    places = words.places_with(np.flatnonzero(wanted))
    documents = document_offsets.searchsorted(words.starts[places], "right")
    keys, sizes = np.unique(documents << 32 | words.ids[places], return_counts=True)
    counts = Counter[tuple[int, str]]()
    for key, size in zip(keys.tolist(), sizes.tolist(), strict=True):
        counts[key >> 32, folded.spelling(key & 0xFFFFFFFF)] += size
    hyphenated = (places > 1) & np.isin(words.ids[places - 1], words.ids_of(["-"]))
    hyphenated &= words.starts[places] == words.starts[places - 1] + 1
    lefts, rights = words.ids[places[hyphenated] - 2], words.ids[places[hyphenated]]
    compounds = zip(documents[hyphenated].tolist(), lefts.tolist(), rights.tolist(), strict=True)
    counts.update((n, f"{folded.spelling(a)}-{folded.spelling(b)}") for n, a, b in compounds)
    return counts


def _merged(words: Spans, joints: dict[_Break, str]) -> Spans:
    """A new form has a soft hyphen for each byte of its break, so that equal forms are as long."""
    firsts, lasts = np.array([(each.first, each.last) for each in joints]).T
    sizes = words.starts[lasts] + words.sizes[words.ids[lasts]] - words.starts[firsts]
    added: dict[tuple[str, int], int] = {}
    for (each, joint), size in zip(joints.items(), sizes.tolist(), strict=True):
        gap = size - len((each.left + each.right).encode())
        form = each.left + joint + _SOFT_HYPHEN * gap + each.right
        words.ids[each.first] = added.setdefault((form, size), len(words.sizes) + len(added))
    lexicon = words.lexicon + "".join(f"{form}\n" for form, _ in added).encode()
    joined = replace(words, lexicon=lexicon, sizes=np.r_[words.sizes, [size for _, size in added]])
    return joined.without(ranges(firsts + 1, lasts + 1))
