"""Word classes by the exchange algorithm (Kneser and Ney 1993; Martin, Liermann and Ney 1998)."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Floats, Ints, offsets, run_numbers, tally
from ngramstudio.base.lazy import lazy
from ngramstudio.base.parallel import kernel
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Vocabulary
from ngramstudio.corpus.vocabulary import MARKERS, MISSING
from ngramstudio.counts import Counts

FIXED = len(MARKERS)  # each marker is alone in the class of its own number
_PASSES = 30
_LEAST_GAIN = 1e-3  # nats per bigram in one pass
_BATCH = 2000  # words visited between checks for cancelling
_TABULATED = 1 << 16
_ROUNDING = 1e-6
_NAMING_WORDS = 3
_FREQUENT = 0.02  # of the count of the class's commonest word


class WordClass(NamedTuple):
    name: str
    tokens: int
    words: Ints  # commonest first
    frequent: Ints  # the first of them; the rest are too rare to say what the class is
    variety: float  # as many equally common words would be as hard to choose among


@dataclass(frozen=True, eq=False, repr=False)
class Clustering:
    counts: Counts
    of: Ints  # per word, its class; after the markers, commoner classes have lower numbers
    objective: tuple[float, ...]  # F at the start and after each pass

    @property
    def numbers(self) -> range:
        """Those of the classes that hold words."""
        return range(FIXED, len(self.classes))

    @lazy
    def classes(self) -> list[WordClass]:
        """By number, so the markers come first."""
        ranked = by_frequency(self.counts)
        grouped = ranked[np.argsort(self.of[ranked], kind="stable")]
        groups = np.split(grouped, offsets(np.bincount(self.of))[1:-1])
        return [self._class(number, words) for number, words in enumerate(groups)]

    @lazy
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(found.name for found in self.classes)

    def class_of(self, word: str) -> int:
        """MISSING for a marker, and for a word that does not occur."""
        id_ = self.counts.vocabulary.id(word)
        return int(self.of[id_]) if id_ >= FIXED and self.counts.counts[1][id_] else MISSING

    def members(self, number: int) -> list[tuple[str, int]]:
        """A class's words that occur, with their counts."""
        words = self.classes[number].words
        words = words[self.counts.counts[1][words] > 0]
        counts = self.counts.counts[1][words].tolist()
        return list(zip(self.counts.vocabulary.decode(words), counts, strict=True))

    def _class(self, number: int, words: Ints) -> WordClass:
        counts = self.counts.counts[1][words]
        tokens, frequent = int(counts.sum()), words[counts >= _FREQUENT * counts[0]]
        variety = float(tokens * np.exp(-x_log_x(counts).sum() / max(tokens, 1)))
        named = self.counts.vocabulary.decode(frequent[:_NAMING_WORDS])
        more = "…" if len(words) > len(named) else ""
        name = MARKERS[number] if number < FIXED else "{" + ", ".join(named) + more + "}"
        return WordClass(name, tokens, words, frequent, variety)


def by_frequency(counts: Counts) -> Ints:
    """All word ids by falling count, ties by spelling."""
    spelt = counts.vocabulary.alphabetical
    return spelt[np.argsort(-counts.counts[1][spelt], kind="stable")]


def cluster(counts: Counts, size: int, progress: Progress = SILENT) -> Clustering:
    """At most `size` classes that make the class bigrams likely. Needs counts of order 2."""
    ranked = by_frequency(counts)
    ranked = ranked[ranked >= FIXED]
    seen = ranked[counts.counts[1][ranked] > 0]
    size = min(size, len(seen))
    classes = np.arange(len(counts.vocabulary), dtype=np.int32)
    classes[ranked] = FIXED + np.minimum(np.arange(len(ranked)), size - 1)
    objective = _improve(classes, seen, counts, size, progress)
    members = tally(classes[seen], size + FIXED)
    if size:  # a word that never occurs is most like the many rare ones
        classes[ranked[len(seen) :]] = members.argmax()
    tokens = np.bincount(classes, counts.counts[1])
    numbers = np.r_[:FIXED, FIXED + np.argsort(np.argsort(-tokens[FIXED:], kind="stable"))]
    return Clustering(counts, numbers.astype(np.int32)[classes], objective)


def _improve(
    classes: Ints, words: Ints, counts: Counts, size: int, progress: Progress
) -> tuple[float, ...]:
    first, seconds = counts.firsts[1].astype(np.int64), counts.suffixes[2]
    firsts, times = run_numbers(first), counts.counts[2].astype(np.int64)
    flipped = np.argsort(seconds, kind="stable")
    after = first, seconds, times
    before = offsets(tally(seconds, len(classes))), firsts[flipped], times[flipped]
    width = size + FIXED
    pairs = np.bincount(classes[firsts] * width + classes[seconds], times, width * width)
    pairs = pairs.astype(np.int64).reshape(width, width)
    cells = np.stack([pairs, pairs.T])  # both ways round, so that the hot loop reads rows
    totals, members = cells.sum(axis=2), tally(classes[words], width)
    table = x_log_x(np.arange(min(_TABULATED, 2 * times.sum() + 1)))
    objective = [float(x_log_x(pairs).sum() - x_log_x(totals).sum())]
    for done in range(_PASSES if 1 < size < len(words) else 0):
        for start in range(0, len(words), _BATCH):
            progress.report(f"Finding {size} classes, pass {done + 1}", start / len(words))
            batch = words[start : start + _BATCH]
            _exchange(batch, (after, before), classes, members, cells, totals, table)
        objective.append(float(x_log_x(cells[0]).sum() - x_log_x(totals).sum()))
        if objective[-1] - objective[-2] <= _LEAST_GAIN * times.sum():
            break
    return tuple(objective)


def x_log_x(values: Floats | Ints) -> Floats:
    return values * np.log(np.maximum(values, 1))


@kernel
def _f(count: int, table: Floats) -> float:
    return table[np.uint64(count)] if count < len(table) else count * np.log(count)


@kernel
def _shift(group: int, sign: int, beside: Ints, loops: int, cells: Ints, totals: Ints) -> None:
    """Put a word's bigrams into a class, or take them out."""
    for side in range(2):
        cells[side, group, group] += sign * loops
        totals[side, group] += sign * loops
        for other in range(beside.shape[1]):
            if beside[side, other]:
                cells[side, group, other] += sign * beside[side, other]
                cells[1 - side, other, group] += sign * beside[side, other]
                totals[side, group] += sign * beside[side, other]


@kernel
def _exchange(
    words: Ints,
    neighbours: tuple[tuple[Ints, Ints, Ints], ...],
    classes: Ints,
    members: Ints,
    cells: Ints,
    totals: Ints,
    table: Floats,
) -> None:
    """Move each word to the class that raises F most. Side 0 looks right, and side 1 left."""
    width = len(members)
    beside, gain = np.empty((2, width), np.int64), np.empty(width)
    for word in words:
        home = classes[word]
        if members[home] == 1:
            continue
        beside[:], gain[:], loops = 0, 0.0, 0
        for side in range(2):
            first, others, times = neighbours[side]
            for at in range(first[word], first[word + 1]):
                if others[at] == word:
                    loops = times[at]
                else:
                    beside[side, classes[others[at]]] += times[at]
        _shift(home, -1, beside, loops, cells, totals)
        for side in range(2):
            total = loops
            for other in range(width):
                count, row = beside[side, other], cells[1 - side, other]
                total += count
                for group in range(width if count else 0):
                    gain[group] += _f(row[group] + count, table) - _f(row[group], table)
            for group in range(width):
                held = totals[side, group]
                gain[group] -= _f(held + total, table) - _f(held, table)
        for group in range(width):  # a class's own cell takes both sides, and "w w", at once
            held, right, left = cells[0, group, group], beside[0, group], beside[1, group]
            gain[group] += _f(held + right + left + loops, table) + _f(held, table)
            gain[group] -= _f(held + right, table) + _f(held + left, table)
        best = home
        for group in range(FIXED, width):
            if gain[group] > gain[best] + _ROUNDING:
                best = group
        _shift(best, 1, beside, loops, cells, totals)
        classes[word] = best
        members[home] -= 1
        members[best] += 1
