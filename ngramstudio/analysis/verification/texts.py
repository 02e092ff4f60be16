"""The documents as words, without what an edition changes, and which of them are copies."""

import hashlib
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Self

import numpy as np

from ngramstudio.analysis.authorship.editions.plays import speaker_labels, stage_directions
from ngramstudio.base.arrays import Flags, Ints, distinct, find_sorted, ranges
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import TextOptions, Tokens
from ngramstudio.corpus.normalising import is_word
from ngramstudio.reading import Document

ELLIPSIS = "…"
_DROPPED, _DOT, _ELLIPSIS = range(3)  # the first words of every vocabulary
_EDITORIAL = "\"'„‚「」『』*_−"  # with every dash, and every other quotation mark
_DOTLESS = str.maketrans("ı", "i", "\u0307")  # capitals lose the difference
_PHRASE = 8  # words; a run so long is not written twice by chance
_COPIED = 0.5  # of the shorter text's phrases
_QUOTED = 0.02  # of a text's phrases; so few may be a writer's own formulas
_BOILERPLATE = 200  # texts; a phrase that is in more says nothing of copies
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, eq=False, repr=False)
class Wording:
    """One text, whichever documents hold it and in whatever edition."""

    ids: Ints  # of its words and marks
    words: int
    key: tuple[int, bytes]  # orders texts by their content, so that names and order do not matter
    phrases: Ints  # a number for each distinct run of words, rising
    places: Ints | None = None  # if it is only a part of a document, which of its ids

    def __len__(self) -> int:
        return len(self.ids)


@dataclass(frozen=True, eq=False, repr=False)
class Wordings:
    """How a document is read depends on no other document."""

    tokens: Tokens
    options: TextOptions
    vocabulary: list[str]
    of_document: list[Wording]
    origins: list[Ints]  # per document, the token that each of its ids stands for
    copies: dict[Wording, set[Wording]]  # each text, and all that hold it or that it holds
    _hashes: Ints  # per word of the vocabulary
    _lexical: Flags
    _trimmed: dict[tuple[Wording, bytes], Wording] = field(default_factory=dict)

    @classmethod
    def of(cls, documents: Sequence[Document], options: TextOptions, progress: Progress) -> Self:
        """Of the `options`, only the kind of token matters."""
        options = TextOptions(options.tokens, "none", "lower", punctuation=True)
        tokens = Tokens.tokenise(documents, options, progress)
        numbers = {"": _DROPPED, ".": _DOT, ELLIPSIS: _ELLIPSIS}
        plain = map(_plain, options.tokeniser.normalise(tokens.forms))
        mapping = np.array([numbers.setdefault(word, len(numbers)) for word in plain], np.int32)
        hashes = np.array([_hash(word) for word in numbers], np.uint64)
        lexical = np.array([is_word(word) for word in numbers])
        wordings: dict[tuple[int, bytes], Wording] = {}
        of_document, origins = [], []
        bounds = list(pairwise(tokens.document_bounds.tolist()))
        for number, (first, stop) in enumerate(progress.each("Reading the texts", bounds)):
            ids = mapping[tokens.ids[first:stop]]
            ids[_staging(tokens, number)] = _DROPPED
            ids, places = _without_edition(ids)
            key = len(ids), hashlib.sha256(hashes[ids].tobytes()).digest()
            if key not in wordings:
                words = ids[lexical[ids]]
                wordings[key] = Wording(ids, len(words), key, distinct(_phrases(hashes[words])))
            of_document.append(wordings[key])
            origins.append(first + places)
        progress.report("Looking for copies")
        texts = list(wordings.values())
        copies = {text: {text} for text in texts}
        for one, other in _copies([text.phrases for text in texts]):
            copies[texts[one]].add(texts[other])
        return cls(tokens, options, list(numbers), of_document, origins, copies, hashes, lexical)

    def unshared(self, text: Wording, phrases: Ints) -> Wording:
        """The text without its passages that have these phrases, unless they are few."""
        if np.count_nonzero(find_sorted(phrases, text.phrases) >= 0) <= _QUOTED * len(text.phrases):
            return text
        words = np.flatnonzero(self._lexical[text.ids])
        firsts = np.flatnonzero(find_sorted(phrases, _phrases(self._hashes[text.ids[words]])) >= 0)
        shared = ranges(words[firsts], words[firsts + _PHRASE - 1] + 1)
        places = np.delete(np.arange(len(text)), shared)
        count = int(np.count_nonzero(self._lexical[text.ids[places]]))
        trimmed = replace(text, ids=text.ids[places], words=count, places=places)
        return self._trimmed.setdefault((text, firsts.tobytes()), trimmed)


def _plain(word: str) -> str:
    """Without case, and without the quotation marks and dashes around it."""
    word = unicodedata.normalize("NFC", word.casefold().translate(_DOTLESS))
    if word.isalnum():
        return word
    marks = (c for c in word if c in _EDITORIAL or unicodedata.category(c) in ("Pd", "Pi", "Pf"))
    return word.strip("".join(marks))


def _hash(word: str) -> int:
    return zlib.crc32(word.encode())


def _staging(tokens: Tokens, document: int) -> Ints:
    """If the document is a play, its tokens that are speaker labels or stage directions."""
    utf8 = bytes(tokens.documents[document].utf8)
    labels = speaker_labels(utf8)
    if not labels:
        return np.empty(0, np.int64)
    first, stop = tokens.document_bounds[document : document + 2]
    spans = np.array([*labels, *stage_directions(utf8, labels)]) + tokens.document_offsets[document]
    return ranges(*tokens.starts[first:stop].searchsorted(spans.T))


def _without_edition(ids: Ints) -> tuple[Ints, Ints]:
    """The ids that are kept, with any run of dots as one ellipsis, and where they stood."""
    places = np.flatnonzero(ids != _DROPPED)
    ids = ids[places]
    dots = ids <= _ELLIPSIS
    continued = np.zeros(len(ids), np.bool_)
    continued[1:] = dots[1:] & dots[:-1]
    ids[np.flatnonzero(continued) - 1] = _ELLIPSIS
    return ids[~continued], places[~continued]


def _phrases(words: Ints) -> Ints:
    """A number for each run of _PHRASE words."""
    numbers = np.zeros(max(len(words) - _PHRASE + 1, 0), np.uint64)
    for offset in range(_PHRASE):
        numbers = (numbers + words[offset : offset + len(numbers)]) * _MIXER
    return numbers


def _copies(phrases: list[Ints]) -> Iterator[tuple[int, int]]:
    """The pairs of texts that share most of the shorter one's phrases, in both orders."""
    from scipy.sparse import csr_array

    sizes = np.array([len(each) for each in phrases])
    _, numbers, holders = np.unique(
        np.concatenate(phrases), return_inverse=True, return_counts=True
    )
    shared = ((holders > 1) & (holders <= _BOILERPLATE))[numbers]
    texts = np.repeat(np.arange(len(phrases)), sizes)[shared]
    holds = csr_array((np.ones(len(texts)), (texts, numbers[shared])), (len(sizes), len(holders)))
    pairs = (holds @ holds.T).tocoo()
    copied = pairs.data >= _COPIED * np.minimum(sizes[pairs.row], sizes[pairs.col])
    return zip(pairs.row[copied].tolist(), pairs.col[copied].tolist(), strict=True)
