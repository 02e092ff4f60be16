"""Pairs in which one word makes another likelier for some time after it (Rosenfeld 1996).

A trigger sleeps for two tokens after each use, since those are the n-grams' to predict.
Then it acts for a window of tokens, or until it is used again.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ngramstudio.base.arrays import (
    Flags,
    Floats,
    Ints,
    distinct,
    largest,
    offsets,
    run_numbers,
    tally,
)
from ngramstudio.base.formatting import number, plural
from ngramstudio.base.lazy import lazy, remembered
from ngramstudio.base.parallel import kernel, parallel_map
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK, Stream, Vocabulary
from ngramstudio.counts import TrainingData
from ngramstudio.counts.contingency import Contingency
from ngramstudio.models.beyond.component import Component, OneStepForecast
from ngramstudio.models.beyond.text import Text
from ngramstudio.models.explanation import Places, Step

WINDOW, PAIRS = 50, 100_000
LEAST_TOGETHER = 3
ADJACENT = 2  # the tokens that a trigram sees
_BATCH = 50_000  # occurrences of triggers between checks for cancelling
_TERMS_SHOWN = 8


@dataclass(frozen=True, eq=False, repr=False)
class Triggers:
    """Pairs by falling mutual information."""

    stream: Stream
    window: int
    triggers: Ints
    targets: Ints
    together: Ints
    expected: Floats
    information: Floats

    def __len__(self) -> int:
        return len(self.triggers)

    @property
    def vocabulary(self) -> Vocabulary:
        return self.stream.vocabulary

    @lazy
    def totals(self) -> Floats:
        """Per word, the joint counts of all the pairs that it triggers."""
        return np.bincount(self.triggers, self.together, len(self.vocabulary))

    @lazy
    def probability(self) -> Floats:
        return self.together / self.totals[self.triggers]

    def places(self, trigger: str, target: str) -> Places:
        """Each use of the target that has the trigger in its window."""
        text = Text.of(self.stream, self.stream)
        fired, uses = (
            np.flatnonzero(text.words == self.vocabulary.id(w)) for w in (trigger, target)
        )
        last = np.r_[-1, fired][np.searchsorted(fired, uses)]
        near = (last >= 0) & (text.documents[last] == text.documents[uses])
        near &= (uses - last > ADJACENT) & (uses - last <= ADJACENT + self.window)
        return self.stream, text.at[uses[near]], text.at[uses[near]]

    def describe(self, pair: int) -> tuple[str, str]:
        """Its trigger, and the arithmetic of q."""
        trigger = self.triggers[pair]
        share = f"{self.together[pair]:,} / {number(self.totals[trigger])}"
        return f"“{self.vocabulary.words[trigger]}”", f"{share} = {number(self.probability[pair])}"

    def in_window(self, text: Text) -> Flags:
        """Per word, whether it is in the last token's window, and not adjacent to that token."""
        past = text.words[:-1]
        present = tally(past[-ADJACENT - self.window :], len(self.vocabulary)) > 0
        present[past[-ADJACENT:]] = False
        return present


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class TriggerModel(Component):
    """The mean of q(· | a) over the triggers a in the window. Silent if there are none."""

    pairs: Triggers

    def score_text(self, text: Text) -> Floats:
        found = self.pairs
        by_target = np.argsort(found.targets, kind="stable")
        first = offsets(tally(found.targets, len(self.vocabulary)))
        pairs = first, found.triggers[by_target], found.probability[by_target]
        return _score(text.words, text.firsts, found.window, found.totals > 0, *pairs)

    def forecast_text(self, text: Text) -> OneStepForecast | None:
        found = self.pairs
        present = found.in_window(text)
        live = np.flatnonzero(present[found.triggers])
        active = int((found.totals[present] > 0).sum())
        if not active:
            return None

        def describe(step: Step, word: int) -> Step:
            pairs = live[found.targets[live] == word]
            terms = [found.describe(pair) for pair in pairs]
            if len(terms) > _TERMS_SHOWN:
                rest = number(found.probability[pairs[_TERMS_SHOWN:]].sum())
                terms[_TERMS_SHOWN:] = [(f"{len(terms) - _TERMS_SHOWN} more", rest)]
            total = number(found.probability[pairs].sum())
            mean = "Gives", f"{total} / {active} = {number(step.probability)}"
            status = f"triggered by {len(pairs)} of {plural(active, 'trigger')} in the window"
            return replace(step, status=status, arithmetic=(*terms, mean))

        sums = np.bincount(found.targets[live], found.probability[live], len(self.vocabulary))
        return OneStepForecast((), self.vocabulary, sums / active, describe)


@remembered
def find_triggers(
    training: TrainingData, window: int = WINDOW, pairs: int = PAIRS, *, progress: Progress = SILENT
) -> Triggers:
    """The `pairs` positively associated pairs with the most mutual information."""
    stream, index = training.with_text().stream(), training.index(1, progress)
    text = Text.of(stream, index)
    words, size = text.words, len(index.vocabulary)
    frequency, order = tally(words, size), np.argsort(words, kind="stable")
    first = offsets(frequency)
    # A token's window ends early where the next use of its word, or a new document, takes over.
    lasts = np.flatnonzero(text.lasts)
    ends = lasts[run_numbers(np.r_[0, lasts + 1])]
    again = np.where(np.diff(words[order], append=-1) == 0, np.roll(order, -1), len(words))
    stops = np.minimum(np.minimum(order + ADJACENT + window, again), ends[order]) + 1
    starts = np.minimum(order + ADJACENT + 1, stops)

    def tables(rows: Ints) -> Contingency:
        _, targets, together, windows = rows.T
        return Contingency(together, windows, frequency[targets], len(words))

    def best_of(span: tuple[int, int]) -> tuple[Ints, ...]:
        progress.report("Finding triggers", first[span[0]] / len(words))
        rows = _count_pairs(words, starts, stops, first, *span)
        rows = rows[rows[:, 2] > tables(rows).expected]
        table = tables(rows)
        information = table.log_likelihood / (2 * len(words) * np.log(2))  # in bits
        best = largest(information, pairs)
        return *rows[best, :3].T, table.expected[best], information[best]

    cuts = np.searchsorted(first, np.arange(0, len(words), _BATCH))
    cuts = distinct(np.r_[UNK + 1, cuts.clip(UNK + 1), size]).tolist()
    spans = list(pairwise(cuts)) or [(size, size)]
    columns = [np.concatenate(parts) for parts in zip(*parallel_map(best_of, spans), strict=True)]
    ranks = index.vocabulary.ranks
    best = np.lexsort((ranks[columns[1]], ranks[columns[0]], -columns[-1]))[:pairs]
    return Triggers(stream, window, *(column[best] for column in columns))


@kernel
def _count_pairs(words: Ints, starts: Ints, stops: Ints, first: Ints, low: int, high: int) -> Ints:
    """Rows of trigger, target, joint count, and how many windows hold the trigger."""
    room = 0
    for use in range(first[low], first[high]):
        room += stops[use] - starts[use]
    rows, filled = np.empty((room // LEAST_TOGETHER, 4), np.int32), 0
    together, met = np.zeros(len(first), np.int32), np.empty(len(first), np.int32)
    for trigger in range(low, high):
        targets = windows = 0
        for use in range(first[trigger], first[trigger + 1]):
            windows += stops[use] - starts[use]
            for target in words[starts[use] : stops[use]]:
                met[targets] = target
                targets += together[target] == 0
                together[target] += 1
        for target in met[:targets]:
            if together[target] >= LEAST_TOGETHER and target > UNK:
                row = rows[filled]
                row[0], row[1], row[2], row[3] = trigger, target, together[target], windows
                filled += 1
            together[target] = 0
    return rows[:filled]


@kernel
def _score(
    words: Ints, opens: Flags, window: int, fires: Flags, first: Ints, triggers: Ints, q: Floats
) -> Floats:
    acts, found = np.zeros(len(fires), np.bool_), np.empty(len(words))
    latest = np.zeros(len(fires), np.int64)
    oldest = active = 0
    for now, word in enumerate(words):
        while oldest < now and (opens[now] or now - oldest > ADJACENT + window):
            if latest[words[oldest]] == oldest:
                active -= acts[words[oldest]]
                acts[words[oldest]] = False
            oldest += 1
        waking = now - ADJACENT - 1
        if waking >= oldest and latest[words[waking]] == waking and fires[words[waking]]:
            acts[words[waking]] = True
            active += 1
        total = 0.0
        for pair in range(first[word], first[word + 1]):
            total += q[pair] * acts[triggers[pair]]
        found[now] = total / active if active else np.nan
        active -= acts[word]
        acts[word], latest[word] = False, now
    return found
