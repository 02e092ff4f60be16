"""N-grams that never occur although their parts predict many (after Mohri and Roark 2005)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import (
    Floats,
    Ints,
    find_sorted,
    offsets,
    ranges,
    run_numbers,
    run_sums,
)
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number, plural, quoted
from ngramstudio.base.lazy import lazy, remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK, Stream
from ngramstudio.counts import Counts, TrainingData
from ngramstudio.counts.contingency import Contingency
from ngramstudio.models.beyond.text import Text
from ngramstudio.models.explanation import Explanation, Part, PartName
from ngramstudio.models.forecast import Forecast
from ngramstudio.models.model import Model
from ngramstudio.models.scores import Scores

LEAST_EXPECTED = 5.0


@dataclass(frozen=True, eq=False, repr=False)
class Zeros:
    """The flagged n-grams of one order, by context and then by word."""

    counts: Counts
    order: int
    contexts: Ints  # nodes
    words: Ints
    context_counts: Floats  # all but the last word, as a context
    ending_counts: Floats  # all but the first word
    middle_counts: Floats  # what the two share, as a context; for a pair, all tokens

    def __len__(self) -> int:
        return len(self.words)

    @lazy
    def expected(self) -> Floats:
        return self.context_counts * self.ending_counts / self.middle_counts

    @lazy
    def g2(self) -> Floats:
        """The log-likelihood ratio of a 2×2 table with an empty cell."""
        margins = self.ending_counts, self.context_counts, self.middle_counts
        return -Contingency(np.zeros(len(self)), *margins).log_likelihood

    @lazy
    def keys(self) -> Ints:
        return self.contexts.astype(np.int64) << 32 | self.words

    def ngrams(self, chosen: Ints) -> Ints:
        return np.c_[self.counts.ngrams(self.order - 1, self.contexts[chosen]), self.words[chosen]]

    def describe(self, zero: int) -> str:
        ngram = quoted(self.counts.vocabulary.decode(self.ngrams(np.array([zero]))[0]))
        sizes = self.context_counts, self.ending_counts, self.middle_counts, self.expected
        context, ending, middle, expected = (number(values[zero]) for values in sizes)
        return (
            f"{ngram} never occurs, though {context} × {ending} / {middle} = {expected} "
            "were expected"
        )

    def after(self, text: Text) -> tuple[Ints, Ints, Ints]:
        """Per token: its context's node, and the range of the zeros that have that context."""
        nodes = self.counts.walk(text.ids, self.order - 1)[-1][text.at - 1]
        return nodes, *(np.searchsorted(self.contexts, nodes, side) for side in ("left", "right"))


@remembered
def find_zeros(
    training: TrainingData,
    order: int = 2,
    least: float = LEAST_EXPECTED,
    *,
    progress: Progress = SILENT,
) -> Zeros:
    """Unseen n-grams that would be expected `least` times if their ends were independent."""
    if order < 2:
        raise InputError("A structural zero has at least two words. Give an order of 2 or more.")
    counts = training.index(order, progress)
    progress.report("Finding structural zeros")
    endings, first = counts.table(order - 1).counts, counts.firsts[order - 2]
    totals = run_sums(counts.counts[order], counts.firsts[order - 1])
    contexts = np.flatnonzero(totals >= least)
    middles = counts.suffixes[order - 1][contexts]
    wholes = run_sums(endings, first)[middles]
    # With each middle's followers by falling count, those frequent enough are the first few.
    keys = (run_numbers(first).astype(np.int64) << 32) - endings
    ranked = np.argsort(keys, kind="stable")
    needed = np.ceil(least * wholes / totals[contexts] - 1e-9).clip(1).astype(np.int64)
    stops = np.searchsorted(keys[ranked], (middles.astype(np.int64) << 32) - needed, "right")
    nodes = ranked[ranges(first[middles], stops)]
    rows = run_numbers(offsets(stops - first[middles]))
    ngrams = np.c_[counts.ngrams(order - 1, contexts)[rows], counts.last_words(order - 1, nodes)]
    unseen = counts.walk(ngrams.ravel(), order)[-1][order - 1 :: order] < 0
    flagged = np.flatnonzero(unseen & (ngrams != UNK).all(axis=1))
    flagged = flagged[np.lexsort((nodes[flagged], rows[flagged]))]
    rows, nodes, words = rows[flagged], nodes[flagged], ngrams[flagged, -1]
    sizes = totals[contexts[rows]], endings[nodes].astype(float), wholes[rows]
    return Zeros(counts, order, contexts[rows], words, *sizes)


class Exposure(NamedTuple):
    """How the zeros of one order touch some tokens. It serves for every softness."""

    zeros: Zeros
    mass: Floats  # per zero, its probability after its context alone
    hits: Ints  # per token, the zero that it is, or MISSING
    starts: Ints  # per token, the range of the zeros after its context
    stops: Ints
    scale: Floats  # per token, what its longer contexts pass down to those zeros


def factor(expected: Floats, softness: float) -> Floats:
    return softness / (softness + expected)


def rescaling(exposures: Iterable[Exposure], softness: float, tokens: int) -> Floats:
    """Per token, what its probability is multiplied by."""
    factors, left = np.ones(tokens), np.ones(tokens)
    for zeros, mass, hits, starts, stops, scale in exposures:
        kept = factor(zeros.expected, softness)
        freed = np.r_[0, np.cumsum((1 - kept) * mass)]
        factors *= np.append(kept, 1)[hits]
        left -= scale * (freed[stops] - freed[starts])
    return factors / left


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ZeroedModel(Model):
    """Structural zeros give up part of their probability to the other words.

    The base must be a single back-off model, whose longer contexts scale all zeros alike.
    """

    base: Model
    zeros: tuple[Zeros, ...]
    softness: float  # 0 makes them impossible

    def score(self, stream: Stream, progress: Progress = SILENT) -> Scores:
        scores, text = self.base.score(stream, progress), Text.of(stream, self)
        probability = scores.probability.copy()
        probability[text.at] *= rescaling(self.exposures(text), self.softness, len(text))
        return replace(scores, probability=probability)

    def score_ngrams(self, rows: Ints) -> Floats:
        text = Text.of_rows(rows, self.options)
        factors = rescaling(self.exposures(text[text.lasts]), self.softness, len(rows))
        return self.base.score_ngrams(rows) * factors

    def forecast(self, history: Sequence[str]) -> "ZeroedForecast":
        text = Text.after(history[-self.order :], self)[-1:]
        flagged = [(zeros, ranges(*zeros.after(text)[1:])) for zeros in self.zeros]
        plain = self.base.forecast(history)
        return ZeroedForecast(plain.context, self, plain, flagged)

    def exposures(self, text: Text) -> list[Exposure]:
        found = []
        for zeros, mass in zip(self.zeros, self._masses, strict=True):
            nodes, starts, stops = zeros.after(text)
            live, scale = stops > starts, np.zeros(len(text))
            history = map(text[live].before, range(self.order - 1, 0, -1))
            probes = np.column_stack([*history, zeros.words[starts[live]]])
            scale[live] = self.base.score_ngrams(probes) / mass[starts[live]]
            hits = find_sorted(zeros.keys, nodes.astype(np.int64) << 32 | text.words)
            found.append(Exposure(zeros, mass, hits, starts, stops, scale))
        return found

    @lazy
    def _masses(self) -> list[Floats]:
        return [self.base.score_ngrams(zeros.ngrams(np.arange(len(zeros)))) for zeros in self.zeros]


@dataclass(frozen=True, eq=False, repr=False)
class ZeroedForecast(Forecast):
    model: ZeroedModel
    base: Forecast
    flagged: list[tuple[Zeros, Ints]]

    @lazy
    def probabilities(self) -> Floats:
        return self.base.probabilities * self._factors / self._left

    def shares(self, words: Ints) -> dict[int | str, Floats]:
        scale = self._factors[words] / self._left
        return {order: share * scale for order, share in self.base.shares(words).items()}

    def explain(self, word: str) -> Explanation:
        plain, id_ = self.base.explain(word), self.model.vocabulary.id(word, UNK)
        if np.isnan(plain.probability):
            return plain
        own, left, s = self._factors[id_], self._left, number(self.model.softness)
        notes = [
            f"{zeros.describe(zero)}, so it keeps {s} / ({s} + {number(zeros.expected[zero])})"
            f" = {number(own)} of its probability."
            for zeros, found in self.flagged
            for zero in found[zeros.words[found] == id_]
        ]
        flagged = plural(sum(len(found) for _, found in self.flagged), "structural zero")
        notes.append(
            f"After this context, {flagged} give up {number(1 - left)} in all, so the weight is"
            f" {number(own)} / {number(left, 6)} = {number(own / left, 6)}."
        )
        part = Part(PartName(self.model.base.title), float(own / left), plain)
        changed = replace(plain, probability=part.contribution, steps=(), parts=(part,))
        return replace(changed, notes=tuple(notes))

    @lazy
    def _factors(self) -> Floats:
        factors = np.ones(len(self.base.probabilities))
        for zeros, found in self.flagged:
            factors[zeros.words[found]] = factor(zeros.expected[found], self.model.softness)
        return factors

    @lazy
    def _left(self) -> float:
        return 1 - float(np.einsum("i,i", self.base.probabilities, 1 - self._factors))
