"""Church and Gale's test of a discount: what n-grams seen r times really get in other text."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.base.arrays import Floats, Ints, offsets, run_sums, tally
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number
from ngramstudio.base.lazy import remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table
from ngramstudio.corpus import Stream
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import Corpus, Counts, TrainingData
from ngramstudio.counts.good_turing import GoodTuring, simple_good_turing
from ngramstudio.counts.held_out import HeldOut, held_out_counts
from ngramstudio.models import Estimator, Model

_LOWEST = 12  # counts; above these, r* is too close to r to tell apart
_SINGLETONS = 3000  # that are scored; for a count r it is 1/r as many, since those vary less
_HELD_OUT = "The mean count in one half of the text of the n-grams seen r times in the other"
_IMPLIED = "{}, fitted on the counted half: the mean of P(w | h) × c(h) in the held-out half"


class DiscountRow(NamedTuple):
    r: Annotated[int, Column("r", "How often an n-gram was seen in the counted half", width=2)]
    held_out: Annotated[float, Column("Held-out", _HELD_OUT, width=8)]
    deleted: Annotated[float, Column("Deleted", "The same, both ways round", width=8)]
    turing: Annotated[float, Column("Turing", "(r + 1) N(r+1) / Nr in the counted half", width=8)]
    r_star: Annotated[
        float | None, Column("Half's r*", "Simple Good-Turing on the counted half", width=8)
    ]
    implied: Annotated[Mapping[str, float], Column("{}", _IMPLIED, width=10)]


@dataclass(frozen=True, eq=False)
class HeldOutTest:
    """All that does not depend on a model. One half is counted, and the other held out."""

    order: int
    counted: Corpus
    good_turing: GoodTuring  # of the counted half
    held_out: HeldOut
    deleted: HeldOut
    ngrams: Ints  # a sample of those with each of the counts `r`
    weights: Floats  # per n-gram: what its probability is multiplied by
    bounds: Ints  # per count, its range of the sample

    @property
    def r(self) -> Ints:
        """The counts that are tested."""
        return self.good_turing.spectrum.r[:_LOWEST]

    def implied_by(self, model: Model) -> Floats:
        """Per count, the held-out mean that a model over the same vocabulary expects."""
        return run_sums(np.nan_to_num(model.score_ngrams(self.ngrams)) * self.weights, self.bounds)

    @remembered
    def implied(self, estimator: Estimator, order: int, progress: Progress = SILENT) -> Floats:
        """The same for an estimator, which sees only the counted half.

        It is fitted to no higher order than that tested, since a lower order is not an estimate
        of counts: Kneser-Ney's is of continuations.
        """
        return self.implied_by(estimator.fit(self.counted, min(order, self.order), progress))


class DiscountReport(NamedTuple):
    test: HeldOutTest  # the same object while only the models change
    implied: dict[str, Floats]  # by model, beside `test.r`
    imported: tuple[str, ...]  # the models that could not be judged

    @property
    def verdict(self) -> str:
        """What was found for the lowest count."""
        r = self.test.r[:1]
        (mean,), _ = self.test.held_out.at(r)
        text = (
            f"A {self.test.order}-gram with count {r[0]} averages {number(mean, 3)} in other text"
        )
        if given := [number(values[0], 3) for values in self.implied.values()]:
            text += f"; the {'models give' if given[1:] else 'model gives'} it {', '.join(given)}"
        if self.imported:
            text += (
                f". There is no line for {' or '.join(self.imported)}: an imported model cannot be "
                "fitted to half the text, and may have seen the other half"
            )
        return f"{text}."

    def table(self) -> Table[DiscountRow]:
        """A row for the unseen n-grams, and one for each tested count."""
        test, fit = self.test, self.test.good_turing
        r = np.r_[0, test.r]
        turing = np.r_[test.counted.index(test.order).unseen_r_star(test.order), fit.turing]
        figures = (v.tolist() for v in (r, test.held_out.at(r)[0], test.deleted.at(r)[0], turing))
        implied = [
            {name: float(v[k]) for name, v in self.implied.items()} for k in range(len(r) - 1)
        ]
        rows = map(DiscountRow, *figures, [None, *fit.r_star.tolist()], [{}, *implied])
        return Table(DiscountRow, rows, self.verdict).spread("implied", self.implied)


def judge_discounts(
    training: TrainingData,
    order: int,
    mixed: bool,
    models: Mapping[str, tuple[Estimator, int] | None],
    progress: Progress = SILENT,
) -> DiscountReport:
    """Set what each model expects of n-grams seen r times beside what held-out text gives them.

    A model is its estimator and order, or None if it was imported. `mixed` halves are alternate
    sentences; the others are the first and second half.
    """
    test = held_out_test(training.with_text(), order, mixed, progress)
    implied = {name: test.implied(*model, progress) for name, model in models.items() if model}
    return DiscountReport(test, implied, tuple(name for name in models if name not in implied))


@remembered
def held_out_test(
    corpus: Corpus, order: int, mixed: bool, progress: Progress = SILENT
) -> HeldOutTest:
    """The evidence, and the n-grams with which a model is held against it."""
    if not (halves := corpus.mixed_halves if mixed else corpus.halves):
        raise InputError("There is too little text to hold half of it out.")
    counted, other = halves
    counts, possible = counted.index(order, progress), corpus.index(1).possible(order)
    fit = simple_good_turing(counts.spectrum(order))
    there = held_out_counts(counts, other.stream(), order, possible)
    back = held_out_counts(other.index(order, progress), counted.stream(), order, possible)
    uses = _context_counts(counts, other.stream(), order)
    lowest = progress.each("Sampling n-grams", fit.spectrum.r[:_LOWEST].tolist())
    nodes, weights = zip(*_samples(counts, order, uses, lowest), strict=True)
    sample = counts.ngrams(order, np.concatenate(nodes)), np.concatenate(weights)
    bounds = offsets(np.array([len(each) for each in nodes]))
    return HeldOutTest(order, counted, fit, there, there.pooled(back), *sample, bounds)


def _context_counts(counts: Counts, text: Stream, order: int) -> Ints:
    """Per context of these counts, how often a token of the text follows it."""
    if order == 1:
        return np.array([np.count_nonzero(text.predicted)])
    contexts = counts.nodes_in(text, order - 1)[-1][:-1][text.predicted[1:]]
    return tally(contexts[contexts != MISSING], counts.size(order - 1))


def _samples(
    counts: Counts, order: int, uses: Ints, wanted: Iterable[int]
) -> Iterator[tuple[Ints, Floats]]:
    """Per count, nodes and weights such that Σ weight × P(w | h) is the mean of P(w | h) uses(h).

    Of many n-grams, each is drawn in proportion to uses(h) / c(h). What is left to vary is
    P(w | h) c(h), which is much the same for all of one count.
    """
    table = counts.table(order).counts
    totals = run_sums(table, counts.firsts[order - 1])
    for r in wanted:
        nodes = np.flatnonzero(table == r)
        contexts = counts.parents(order, nodes)
        used, size = uses[contexts] > 0, _SINGLETONS // min(r, _LOWEST)
        if np.count_nonzero(used) <= size:
            yield nodes[used], uses[contexts[used]] / len(nodes)
            continue
        running = np.cumsum(uses[contexts] / totals[contexts])
        step = running[-1] / size
        drawn = np.searchsorted(running, (np.arange(size) + 0.5) * step)
        yield nodes[drawn], totals[contexts[drawn]] * step / len(nodes)


# All that follows goes once the panel calls `judge_discounts`.
SAMPLE = 300  # n-grams for each count


def measured(
    training: TrainingData, order: int, mixed: bool = True, progress: Progress = SILENT
) -> tuple[HeldOut, HeldOut] | None:
    """Held-out and deleted estimates between the halves of the text, if it has two."""
    if not training.has_text:
        return None
    corpus = training.with_text()
    if not (halves := corpus.mixed_halves if mixed else corpus.halves):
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
