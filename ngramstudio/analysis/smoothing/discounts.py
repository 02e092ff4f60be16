"""Church and Gale's test of a discount: what n-grams seen r times really get in other text."""

from dataclasses import dataclass

import numpy as np

from ngramstudio.base.arrays import Floats, Ints, offsets, run_sums
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts import Corpus, Counts
from ngramstudio.counts.corpus import Precounted
from ngramstudio.counts.held_out import HeldOut, held_out_counts
from ngramstudio.models import Model

SAMPLE = 300  # n-grams for each count


def measured(
    training: Corpus, order: int, mixed: bool = True, progress: Progress = SILENT
) -> tuple[HeldOut, HeldOut] | None:
    """Held-out and deleted estimates between the halves of the text, if it has two."""
    if isinstance(training, Precounted):
        return None
    if not (halves := training.mixed_halves if mixed else training.halves):
        return None
    possible, ways = training.index(1).possible(order), []
    for counted, other in halves, halves[::-1]:
        ways.append(
            held_out_counts(counted.index(order, progress), other.stream(), order, possible)
        )
    return ways[0], ways[0].pooled(ways[1])


@dataclass(frozen=True, eq=False)
class CountSample:
    """For each of the lowest counts, a seeded sample of the n-grams that have it."""

    counts: Counts
    ngrams: Ints
    context_counts: Floats
    bounds: Ints

    def implied(self, model: Model) -> Floats:
        """Per count: the mean of P(w | h) × c(h), which is the r* that the model implies."""
        rows, words = self.ngrams, self.counts.vocabulary
        if model.vocabulary is not words:
            rows = model.vocabulary.encode(words.decode(rows.ravel().tolist())).reshape(rows.shape)
        expected = np.nan_to_num(model.score_ngrams(rows)) * self.context_counts
        return run_sums(expected, self.bounds) / np.diff(self.bounds)


def sample_counts(
    counts: Counts, order: int, lowest: int, progress: Progress = SILENT
) -> CountSample:
    table, random, picks = counts.table(order), np.random.default_rng(0), []
    for r in progress.each("Sampling n-grams", table.spectrum.r[:lowest].tolist()):
        having = np.flatnonzero(table.counts == r)
        picks.append(np.sort(random.choice(having, min(len(having), SAMPLE), replace=False)))
    nodes = np.concatenate([np.empty(0, np.int64), *picks])
    totals = run_sums(table.counts, counts.firsts[order - 1])[counts.parents(order, nodes)]
    bounds = offsets(np.array([len(pick) for pick in picks], np.int64))
    return CountSample(counts, counts.ngrams(order, nodes), totals, bounds)
