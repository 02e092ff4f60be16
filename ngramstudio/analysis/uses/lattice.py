"""Choosing among the words that each position of a text might hold."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ngramstudio.base.arrays import Flags, Floats, Ints, ranges, run_numbers
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import BOS
from ngramstudio.models import Model

Scorer = Callable[[Ints], Floats]  # per row of word ids, a log10 score for its last word

_ROWS = 1 << 18  # scored at a time
_BEAM = 12
_UNSEEN = 0.1  # of a word's own probability, where the model gives it none in a context
_LEAST = 1e-9


class ModelScorer:
    """log10 probabilities that are always finite, so that one zero does not decide a sentence."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.alone = np.fmax(model.forecast(()).probabilities, _LEAST)

    def __call__(self, rows: Ints) -> Floats:
        return self.endings(rows, 1)[:, 0]

    def endings(self, rows: Ints, words: int) -> Floats:
        """[row, word]: the score of each of a row's last few words."""
        values = self._model.score_endings(rows[:, -(self._model.order - 1 + words) :], words)
        if not (possible := values > 0).all():
            values = np.where(possible, values, _UNSEEN * self.alone[rows[:, -words:]])
        return np.log10(values)


class WordOptions(NamedTuple):
    """Words that positions might hold. Those of one position are adjacent, and positions rise."""

    positions: Ints
    words: Ints
    scores: Floats  # what each adds, whatever its context


@dataclass(frozen=True, eq=False)
class Lattice:
    """A text as word ids, in which a word is judged by the n-grams of `width` that hold it."""

    ids: Ints
    predicted: Flags
    width: int

    def windows(self, positions: Ints, words: Ints) -> Ints:
        """Each word in its position, with the `width` − 1 words on either side."""
        rows = sliding_window_view(self._padded, 2 * self.width - 1)[positions]
        rows[:, self.width - 1] = words
        return rows

    def in_context(
        self, scorer: Scorer, positions: Ints, words: Ints, progress: Progress = SILENT
    ) -> Floats:
        """Each word's score where it stands, plus that of the words that follow within reach."""
        totals = np.zeros(len(words))
        predicted = np.r_[self.predicted, np.zeros(self.width, np.bool_)]
        for start in progress.each("Scoring candidates", range(0, len(words), _ROWS)):
            block = slice(start, start + _ROWS)
            rows = self.windows(positions[block], words[block])
            reached = np.ones(len(rows), np.bool_)
            for step, scores in enumerate(self._by_step(scorer, rows)):
                reached &= predicted[step:][positions[block]]
                totals[block] += scores * reached
        return totals

    def search(self, scorer: Scorer, options: WordOptions, progress: Progress = SILENT) -> Ints:
        """The best text, by beam search: the numbers of the options taken, one for each position.

        Positions too far apart to share an n-gram are independent. So the text falls into short
        stretches, which all advance together, with one call of the scorer for each step.
        """
        if not len(options.words):
            return np.empty(0, np.int64)
        every, numbers = self._with_fixed_words(options)
        firsts = np.searchsorted(every.positions, np.arange(len(self.ids) + 1))
        apart = np.flatnonzero(np.diff(options.positions) >= self.width)
        starts = options.positions[np.r_[0, apart + 1]]
        stops = np.minimum(options.positions[np.r_[apart, -1]] + self.width, len(self.ids))
        stretch, total = np.arange(len(starts)), np.zeros(len(starts))
        history = self.windows(starts, self.ids[starts])[:, : self.width - 1]
        alive, trail = np.arange(len(starts)), []
        for step in progress.each("Searching", range(int((stops - starts).max()))):
            at = starts[stretch] + step
            taken = ranges(firsts[at], firsts[at + 1])
            parent = run_numbers(np.r_[0, np.cumsum(firsts[at + 1] - firsts[at])])
            rows = np.c_[history[parent], every.words[taken]]
            total = total[parent] + every.scores[taken] + scorer(rows) * self.predicted[at[parent]]
            kept, places = _prune(stretch[parent], rows[:, 1:], total)
            going_on = at[parent[kept]] + 1 < stops[stretch[parent[kept]]]
            winners = np.flatnonzero(~going_on & (places == 0))
            trail.append((taken[kept], alive[parent[kept]], winners))
            alive, kept = np.flatnonzero(going_on), kept[going_on]
            stretch, history, total = stretch[parent[kept]], rows[kept, 1:], total[kept]
        path, chosen = np.empty(0, np.int64), []
        for taken, parents, winners in reversed(trail):
            path = np.r_[path, winners]
            chosen.append(numbers[taken[path]])
            path = parents[path]
        found = np.sort(np.concatenate(chosen))
        return found[found >= 0]

    def _by_step(self, scorer: Scorer, windows: Ints) -> Iterable[Floats]:
        """The scores of the windows' middle words, then of the next. A model needs one pass."""
        if isinstance(scorer, ModelScorer):
            return scorer.endings(windows, self.width).T
        return (scorer(windows[:, step : step + self.width]) for step in range(self.width))

    @lazy
    def _padded(self) -> Ints:
        return np.pad(self.ids, self.width - 1, constant_values=BOS)

    def _with_fixed_words(self, options: WordOptions) -> tuple[WordOptions, Ints]:
        """An option for every position, and each one's number in `options`, or −1."""
        fixed = np.delete(np.arange(len(self.ids)), options.positions)
        order = np.argsort(np.r_[options.positions, fixed], kind="stable")
        extra = fixed, self.ids[fixed], np.zeros(len(fixed))
        every = WordOptions(*(np.r_[a, b][order] for a, b in zip(options, extra, strict=True)))
        return every, np.where(order < len(options.words), order, -1)


def _prune(stretch: Ints, history: Ints, total: Floats) -> tuple[Ints, Ints]:
    """The best few paths of each stretch with distinct histories, and their places from 0."""
    order = np.lexsort((-total, *history.T, stretch))
    states = np.c_[stretch, history][order]
    order = order[np.r_[True, (states[1:] != states[:-1]).any(axis=1)]]
    order = order[np.lexsort((-total[order], stretch[order]))]
    places = np.arange(len(order)) - np.searchsorted(stretch[order], stretch[order])
    return order[places < _BEAM], places[places < _BEAM]
