"""Test passages that also stand in the training text, and so flatter high orders."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.evaluation.splits import Experiment, Fold
from ngramstudio.base.arrays import Ints, largest
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK

_SHORTEST_WORDS, _SHORTEST_CHARACTERS = 8, 40
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_FILTER_BITS = 24
_CHUNK = 1 << 18
_MOST_LISTED = 1000


class Repeat(NamedTuple):
    fold: int
    position: int  # in the fold's test text
    tokens: int
    text: str
    test_document: str
    training_document: str  # where its start is found


@dataclass(frozen=True)
class Overlap:
    shortest: int  # tokens in a row that make a passage
    passages: int
    share: float  # of the test text's words
    longest: tuple[Repeat, ...]


def find_overlap(experiment: Experiment, progress: Progress = SILENT) -> Overlap:
    characters = experiment.folds[0].test.options.tokeniser.by_character
    shortest = _SHORTEST_CHARACTERS if characters else _SHORTEST_WORDS
    found = [_repeats(n, fold, shortest, progress) for n, fold in enumerate(experiment.folds)]
    lengths = np.concatenate([lengths for lengths, _ in found])
    listed = sorted((r for _, repeats in found for r in repeats), key=lambda r: -r.tokens)
    share = float(lengths.sum() / sum(fold.test.word_count for fold in experiment.folds))
    return Overlap(shortest, len(lengths), share, tuple(listed[:_MOST_LISTED]))


def _repeats(number: int, fold: Fold, width: int, progress: Progress) -> tuple[Ints, list[Repeat]]:
    """The length of every passage, and the longest of them. They may run across sentences."""
    test, training = fold.test, fold.training.stream()
    here, there = np.flatnonzero(test.ids >= UNK), training.ids >= UNK
    words = test.recoded(training.vocabulary).ids[here]
    sources = _find_windows(words, training.ids[there], width, progress)
    hits = np.flatnonzero(sources >= 0)
    if not len(hits):
        return hits, []
    apart = np.diff(hits) >= width
    firsts, lasts = hits[np.r_[True, apart]], hits[np.r_[apart, True]] + width - 1
    lengths = lasts - firsts + 1
    chosen = largest(lengths, _MOST_LISTED)
    starts, origins = here[firsts[chosen]], np.flatnonzero(there)[sources[firsts[chosen]]]
    ours = Concordance(test, starts, here[lasts[chosen]]).lines(1)
    theirs = Concordance(training, origins, origins).lines(1)
    details = zip(starts.tolist(), lengths[chosen].tolist(), ours, theirs, strict=True)
    return lengths, [
        Repeat(number, at, n, a.match, a.document, b.document) for at, n, a, b in details
    ]


def _find_windows(words: Ints, among: Ints, width: int, progress: Progress) -> Ints:
    """Per window of `words`, a place where it stands in `among`, or -1."""
    keys, windows = np.unique(_hashes(words, width), return_inverse=True)
    shift = np.uint64(64 - _FILTER_BITS)
    possible, places = np.zeros(1 << _FILTER_BITS, bool), np.full(len(keys), -1)
    possible[keys >> shift] = True
    for start in range(0, len(among), _CHUNK):
        progress.report("Looking for test passages in the training text", start / len(among))
        hashes = _hashes(among[start : start + _CHUNK + width - 1], width)
        likely = np.flatnonzero(possible[hashes >> shift])
        slots = keys.searchsorted(hashes[likely]) % max(len(keys), 1)
        equal = keys[slots] == hashes[likely]
        places[slots[equal]] = start + likely[equal]
    return places[windows]


def _hashes(words: Ints, width: int) -> Ints:
    wide, hashes = words.astype(np.uint64), np.zeros(max(len(words) - width + 1, 0), np.uint64)
    for step in range(width):
        hashes += wide[step : step + len(hashes)]
        hashes *= _MULTIPLIER
    return hashes
