"""Where a treebank's words differ from ours, so that plain text can be cut as the treebank is."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from itertools import pairwise
from typing import Self
from urllib.parse import quote, unquote

import numpy as np

from ngramstudio.base.arrays import Ints, offsets, ranges
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import lazy
from ngramstudio.corpus.normalising import standard_letters
from ngramstudio.corpus.spans import Spans


@dataclass(frozen=True)
class Conventions:
    """All its words are spelt as by `folded`."""

    contractions: tuple[tuple[str, ...], ...] = ()  # such as del, de, el
    endings: tuple[str, ...] = ()  # that are words of their own after any word, such as n't
    wholes: tuple[str, ...] = ()  # that we would cut, such as mr. and e-mail

    @classmethod
    def read(cls, spelt: str) -> Self | None:
        """From `spelt`, or from nothing."""
        if not spelt:
            return None
        lists = [[unquote(each) for each in part.split(",") if each] for part in spelt.split(";")]
        if len(lists) != len(fields(cls)) or any(len(each.split()) < 2 for each in lists[0]):
            raise InputError("The list of the treebank's words is damaged.")
        contractions, endings, wholes = lists
        return cls(tuple(tuple(e.split()) for e in contractions), tuple(endings), tuple(wholes))

    @property
    def spelt(self) -> str:
        """As one run of ASCII, for a file's header."""
        lists = map(" ".join, self.contractions), self.endings, self.wholes
        return ";".join(",".join(quote(each, "'") for each in words) for words in lists)

    def applied(self, tokens: Spans, firsts: Ints) -> tuple[Spans, Ints]:
        """Our tokens as the treebank would have them, and the new numbers of the `firsts`."""
        if not len(tokens.ids):
            return tokens, firsts
        openings = np.append(tokens.starts, tokens.starts[-1] + tokens.sizes.max())[firsts]
        tokens = self._split(self._joined(tokens))
        return tokens, np.searchsorted(tokens.starts, openings)

    @lazy
    def _parts(self) -> dict[str, list[str]]:
        return {whole: parts for whole, *parts in self.contractions}

    @lazy
    def _joinable(self) -> set[str]:
        return {*self.wholes, *self.endings}

    @lazy
    def _beginnings(self) -> set[str]:
        return {whole[:size] for whole in self._joinable for size in range(1, len(whole))}

    def _joined(self, tokens: Spans) -> Spans:
        forms, ids = tokens.strings(), tokens.ids.copy()
        new: dict[tuple[str, int], int] = {}
        absorbed: list[int] = []
        for first, stop in self._runs_of_wholes(tokens):
            pieces = tokens.ids[first:stop]
            whole = "".join(forms[piece] for piece in pieces), int(tokens.sizes[pieces].sum())
            ids[first] = new.setdefault(whole, len(forms) + len(new))
            absorbed += range(first + 1, stop)
        return _with_forms(replace(tokens, ids=ids), list(new)).without(np.array(absorbed, int))

    def _runs_of_wholes(self, tokens: Spans) -> Iterator[tuple[int, int]]:
        """From the left, each longest run of tokens with no space in it that spells a whole."""
        words, ids = folded(tokens.strings()), tokens.ids
        touches_next = np.append(np.diff(tokens.starts) == tokens.sizes[ids[:-1]], False)
        may_begin = np.array([word in self._beginnings for word in words])
        stop = 0
        for first in np.flatnonzero(may_begin[ids] & touches_next).tolist():
            if first < stop:
                continue
            spelt, last = words[ids[first]], first
            while spelt in self._beginnings and touches_next[last]:
                last += 1
                spelt += words[ids[last]]
                if spelt in self._joinable:
                    stop = last + 1
            if first < stop:
                yield first, stop

    def _split(self, tokens: Spans) -> Spans:
        forms = tokens.strings()
        first_part, lengths = np.arange(len(forms)), np.ones(len(forms), np.int64)
        new: list[tuple[str, int]] = []
        skips = [0] * len(forms)  # per form, how far into its token it starts
        for id_, (form, word) in enumerate(zip(forms, folded(forms), strict=True)):
            if len(parts := self.parts_of(word)) == 1:
                continue
            first_part[id_], lengths[id_] = len(skips), len(parts)
            for part, skip, size in _placed(parts, form, word, int(tokens.sizes[id_])):
                new.append((part, size))
                skips.append(skip)
        firsts, repeats = first_part[tokens.ids], lengths[tokens.ids]
        ids = ranges(firsts, firsts + repeats)
        starts = tokens.starts.repeat(repeats) + np.array(skips, np.uint32)[ids]
        return _with_forms(replace(tokens, ids=ids, starts=starts), new).without(np.empty(0, int))

    def parts_of(self, word: str) -> list[str]:
        """The treebank's words for one of ours."""
        if word in self._parts:
            return self._parts[word]
        endings: list[str] = []
        while ending := next((e for e in self.endings if word.endswith(e) and word != e), ""):
            word = word.removesuffix(ending)
            endings.insert(0, ending)
        return [word, *endings]


def folded(forms: list[str]) -> list[str]:
    """In lower case, and with one kind of apostrophe."""
    return standard_letters("\n".join(forms)).lower().split("\n")


def _placed(parts: list[str], form: str, word: str, size: int) -> Iterator[tuple[str, int, int]]:
    """Each part as written, and where it starts and how long it is, in bytes.

    Parts that do not spell the form, as de and el do not spell del, each take its whole place.
    """
    if "".join(parts) != word or len(word) != len(form) or size != len(form.encode()):
        first = parts[0].capitalize() if form[0].isupper() else parts[0]
        yield from ((part, 0, size) for part in (first, *parts[1:]))
        return
    cuts = offsets(np.array(list(map(len, parts)))).tolist()
    for start, stop in pairwise(cuts):
        yield form[start:stop], len(form[:start].encode()), len(form[start:stop].encode())


def _with_forms(tokens: Spans, new: list[tuple[str, int]]) -> Spans:
    lexicon = tokens.lexicon + "".join(f"{form}\n" for form, _ in new).encode()
    sizes = np.array([size for _, size in new], tokens.sizes.dtype)
    return replace(tokens, lexicon=lexicon, sizes=np.r_[tokens.sizes, sizes])
