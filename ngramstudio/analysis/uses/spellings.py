"""A vocabulary seen as spellings: which words lie near one, and how word-like a new one is."""

import re
import unicodedata
from collections.abc import Sequence
from functools import partial

import numpy as np

from ngramstudio.analysis.letters import LetterModel
from ngramstudio.base.arrays import Floats, Ints, distinct, offsets, ranges, run_numbers
from ngramstudio.base.lazy import lazy, remembered
from ngramstudio.base.parallel import THREADS
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import UNK, TextOptions, Vocabulary

_COMPARISONS = 1 << 23  # per call, to bound memory and the wait for a cancellation
_DIGIT = re.compile(r"\d")
_SPELLING_ORDER = 5
_ENOUGH_SPELLINGS = 50_000
_BASE = 0x9E3779B97F4A7C15  # of the words' hashes
_INVERSE = np.uint64(pow(_BASE, -1, 1 << 64))


class Spellings:
    """Spellings are bare and in lower case; `variants` leads from each to the model's words."""

    def __init__(self, vocabulary: Vocabulary, options: TextOptions) -> None:
        self._folding = TextOptions(case="turkish" if options.case == "turkish" else "lower")
        self.variants: dict[str, list[int]] = {}
        for id_, spelling in enumerate(self.fold([unwrap(word)[1] for word in vocabulary.words])):
            if id_ > UNK and spelling and not _DIGIT.search(spelling):
                self.variants.setdefault(spelling, []).append(id_)
        self.spellings = list(self.variants)
        self._lengths = np.array([len(spelling) for spelling in self.spellings])
        self.alphabet = frozenset("".join(self.spellings))

    @staticmethod
    @remembered
    def of(vocabulary: Vocabulary, options: TextOptions) -> "Spellings":
        return Spellings(vocabulary, options)

    def fold(self, forms: list[str]) -> list[str]:
        return self._folding.tokeniser.normalise(forms)

    def near(self, words: Sequence[str], edits: int, progress: Progress) -> list[list[str]]:
        """For each word, the other spellings within so many edits. A swap is one edit."""
        search = self._within_one if edits == 1 else partial(self._within, edits)
        found: list[list[str]] = [[] for _ in words]
        block = max(_COMPARISONS // max(len(self.spellings), 1), 16)
        by_length = sorted(range(len(words)), key=lambda number: len(words[number]))
        for start in progress.each("Finding similar words", range(0, len(words), block)):
            numbers = by_length[start : start + block]
            rows, columns = search([words[number] for number in numbers])
            for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
                if (spelling := self.spellings[column]) != words[numbers[row]]:
                    found[numbers[row]].append(spelling)
        return found

    def _within_one(self, words: list[str]) -> tuple[Ints, Ints]:
        """Two words are so near only if they are equal after each drops a letter or none."""
        from rapidfuzz.distance import OSA

        known, known_owners = self._deletions
        hashes, owners = _hashes(words)
        starts, stops = known.searchsorted(hashes), known.searchsorted(hashes, "right")
        theirs = owners[run_numbers(offsets(stops - starts))].astype(np.int64)
        keys = distinct(theirs << 32 | known_owners[ranges(starts, stops)])
        rows, columns = keys >> 32, keys & 0xFFFFFFFF
        pairs = zip(rows.tolist(), columns.tolist(), strict=True)
        near = np.array([OSA.distance(words[a], self.spellings[b]) <= 1 for a, b in pairs], bool)
        return rows[near], columns[near]

    def _within(self, edits: int, words: list[str]) -> tuple[Ints, Ints]:
        """The words come shortest first."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import cdist

        low, high = len(words[0]) - edits, len(words[-1]) + edits
        fitting = np.flatnonzero((self._lengths >= low) & (self._lengths <= high))
        spellings = [self.spellings[number] for number in fitting.tolist()]
        distances = cdist(
            words,
            spellings,
            scorer=OSA.distance,
            score_cutoff=edits,
            dtype=np.uint8,
            workers=THREADS,
        )
        rows, columns = np.divmod(np.flatnonzero(distances <= edits), len(fitting))
        return rows, fitting[columns]

    def log10_spelling(self, words: Sequence[str]) -> Floats:
        """The probability that a new word is spelt thus."""
        return self._speller.log10(words)

    @lazy
    def _deletions(self) -> tuple[Ints, Ints]:
        hashes, owners = _hashes(self.spellings)
        order = np.argsort(hashes)
        return hashes[order], owners[order]

    @lazy
    def _speller(self) -> LetterModel:
        return LetterModel(
            self.spellings, "modified-kneser-ney", _SPELLING_ORDER, _ENOUGH_SPELLINGS
        )


def unwrap(form: str) -> tuple[str, str, str]:
    """A token's leading punctuation, its word and its trailing punctuation."""
    if form.isalnum():
        return "", form, ""
    inner = [at for at, sign in enumerate(form) if unicodedata.category(sign)[0] in "LMN"]
    start, stop = (inner[0], inner[-1] + 1) if inner else (0, 0)
    return form[:start], form[start:stop], form[stop:]


def _hashes(words: Sequence[str]) -> tuple[Ints, Ints]:
    """Σ letter × baseᵖˡᵃᶜᵉ for each word without each letter, and the number of that word.

    Every word ends in a zero, and dropping that leaves it whole.
    """
    codes = np.frombuffer("\0".join([*words, ""]).encode("utf-32-le", "surrogatepass"), np.uint32)
    sizes = np.array([len(word) + 1 for word in words], np.int64)
    bounds = offsets(sizes)
    owners = run_numbers(bounds)
    terms = codes * np.uint64(_BASE) ** ranges(0 * sizes, sizes).astype(np.uint64)
    sums = np.r_[np.uint64(0), np.cumsum(terms)]
    before, after = sums[:-1] - sums[bounds[owners]], sums[bounds[owners + 1]] - sums[1:]
    return before + after * _INVERSE, owners
