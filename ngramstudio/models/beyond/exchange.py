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
_HALF = 0.5  # log(n + ½) + 1 is close to what n log n gains when n grows by 1
_SHORTLIST = 12  # classes whose exact gain is worked out for a word
_ALWAYS_VISITED = 15_000  # the commonest words; the rest, if any, move in two passes only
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
    slopes = np.log(cells + _HALF).astype(np.float32)

    def visit(visited: Ints) -> None:
        for start in range(0, len(visited), _BATCH):
            progress.report(f"Finding {size} classes, pass {len(objective)}", start / len(visited))
            batch = visited[start : start + _BATCH]
            _exchange(batch, (after, before), classes, members, cells, totals, slopes, table)
        objective.append(float(x_log_x(cells[0]).sum() - x_log_x(totals).sum()))

    common, rare = words[:_ALWAYS_VISITED], words[_ALWAYS_VISITED:]
    for done in range(_PASSES if 1 < size < len(words) else 0):
        visit(words if done == 1 else common)
        if done and objective[-1] - objective[-2] <= _LEAST_GAIN * times.sum():
            if len(rare):
                visit(rare)
            break
    return tuple(objective)


def x_log_x(values: Floats | Ints) -> Floats:
    return values * np.log(np.maximum(values, 1))


@kernel
def _f(count: int, table: Floats) -> float:
    return table[np.uint64(count)] if count < len(table) else count * np.log(count)


@kernel
def _shift(group: int, sign: int, beside: Ints, loops: int, cells: Ints, totals: Ints) -> None:
    """Put a word's bigrams, as rows of side, class and count, into a class, or take them out."""
    for side in range(2):
        cells[side, group, group] += sign * loops
        totals[side, group] += sign * loops
    for row in range(len(beside)):
        side, other, count = beside[row, 0], beside[row, 1], sign * beside[row, 2]
        cells[side, group, other] += count
        cells[1 - side, other, group] += count
        totals[side, group] += count


@kernel
def _gain(group: int, beside: Ints, loops: int, cells: Ints, totals: Ints, table: Floats) -> float:
    """How much F rises if a word that is in no class joins this one."""
    gain, inner, right, both = 0.0, loops, loops, 2 * loops
    for row in range(len(beside)):
        side, other, count = beside[row, 0], beside[row, 1], beside[row, 2]
        both += count
        right += 0 if side else count
        if other == group:  # a class's own cell takes both sides, and "w w", at once
            inner += count
        else:
            held = cells[side, group, other]
            gain += _f(held + count, table) - _f(held, table)
    gain += _f(cells[0, group, group] + inner, table) - _f(cells[0, group, group], table)
    gain -= _f(totals[0, group] + right, table) - _f(totals[0, group], table)
    return gain - _f(totals[1, group] + both - right, table) + _f(totals[1, group], table)


@kernel
def _shortlist(beside: Ints, slopes: Floats, sizes: Floats, rough: Floats, best: Ints) -> None:
    """Fill `best` with the classes whose neighbours are most like the word's."""
    rough[:] = 0
    for row in range(len(beside)):
        side, count = beside[row, 0], np.float32(beside[row, 2])
        slope, size = slopes[1 - side, beside[row, 1]], sizes[side]
        for group in range(len(rough)):
            rough[group] += count * (slope[group] - size[group])
    best[:], bar = FIXED, -np.inf
    for group in range(FIXED, len(rough)):
        if rough[group] > bar:
            place = min(group - FIXED, len(best) - 1)
            while place and rough[best[place - 1]] < rough[group]:
                best[place] = best[place - 1]
                place -= 1
            best[place] = group
            if group - FIXED >= len(best) - 1:
                bar = rough[best[-1]]


@kernel
def _exchange(
    words: Ints,
    neighbours: tuple[tuple[Ints, Ints, Ints], ...],
    classes: Ints,
    members: Ints,
    cells: Ints,
    totals: Ints,
    slopes: Floats,
    table: Floats,
) -> None:
    """Move each word to the likely class that raises F most. Side 0 looks right, and 1 left."""
    width = len(members)
    rows, place = np.empty((2 * width, 3), np.int64), np.full((2, width), -1)
    rough, likely = np.empty(width, np.float32), np.empty(_SHORTLIST, np.int32)
    sizes = np.log(totals + _HALF * width).astype(np.float32)
    for word in words:
        home = classes[word]
        if members[home] == 1:
            continue
        filled = loops = 0
        for side in range(2):
            first, others, times = neighbours[side]
            for at in range(first[word], first[word + 1]):
                if others[at] == word:
                    loops = times[at]
                    continue
                other = classes[others[at]]
                if place[side, other] < 0:
                    place[side, other] = filled
                    rows[filled, 0], rows[filled, 1], rows[filled, 2] = side, other, 0
                    filled += 1
                rows[place[side, other], 2] += times[at]
        beside = rows[:filled]
        _shortlist(beside, slopes, sizes, rough, likely)
        _shift(home, -1, beside, loops, cells, totals)
        best, most = home, _gain(home, beside, loops, cells, totals, table)
        for rank in range(len(likely)):
            group = likely[rank]
            gain = _gain(group, beside, loops, cells, totals, table)
            if gain > most + _ROUNDING:
                best, most = group, gain
        _shift(best, 1, beside, loops, cells, totals)
        classes[word] = best
        members[home] -= 1
        members[best] += 1
        for row in range(filled):
            place[beside[row, 0], beside[row, 1]] = -1
        if best != home:
            for group in (home, best):
                _update_slopes(group, beside, cells, totals, slopes, sizes)


@kernel
def _update_slopes(
    group: int, beside: Ints, cells: Ints, totals: Ints, slopes: Floats, sizes: Floats
) -> None:
    for row in range(len(beside)):
        side, other = beside[row, 0], beside[row, 1]
        slope = np.log(cells[side, group, other] + _HALF)
        slopes[side, group, other] = slopes[1 - side, other, group] = slope
    for side in range(2):
        sizes[side, group] = np.log(totals[side, group] + _HALF * totals.shape[1])
