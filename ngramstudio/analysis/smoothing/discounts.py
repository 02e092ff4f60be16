"""Church and Gale's test of a discount: what n-grams seen r times really get in other text."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.base.arrays import Floats, Ints, offsets, run_sums, tally
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import large, number
from ngramstudio.base.lazy import remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.rounding import three_digits
from ngramstudio.base.table import Table, Tabular
from ngramstudio.corpus import Stream
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import Corpus, Counts
from ngramstudio.counts.good_turing import GoodTuring
from ngramstudio.counts.held_out import HeldOut, held_out_counts, ngram_tokens
from ngramstudio.models import Estimator, Model
from ngramstudio.models.spec import ModelSpec

LOWEST = 12  # counts; above these, r* is too close to r to tell apart
_SINGLETONS = 4000  # that are scored; for a count r it is 1/r² as many, since those vary less
_FLAT_FROM = 8  # the count from which the sample shrinks no further
_STEADY, _LEAST_PLOTTED = 10, 4  # n-grams; counts
_ROUNDING = 1e-9
_FREQUENT = 500  # n-grams that are scored for all the counts above the lowest
_STRATUM = 40  # n-grams that are drawn for each one that is scored
_HELD_OUT = "Tr / Nr: the mean count in one half of the n-grams seen r times in the other"
_TURING = "(r + 1) N(r+1) / Nr in the counted half"
_IMPLIED = "{}, fitted on the counted half: the mean of P(w | h) × c(h) in the held-out half"


class DiscountRow(NamedTuple):
    r: Annotated[int, Column("r", "How often an n-gram was seen in the counted half")]
    n_r: Annotated[int, Column("Nr", "How many n-grams were seen r times there", large)]
    t_r: Annotated[int, Column("Tr", "How often those occur in the held-out half, together")]
    held_out: Annotated[float, Column("Held-out", _HELD_OUT, three_digits)]
    error: Annotated[float, Column("Standard error", "Of the held-out mean", detail=True)]
    implied: Annotated[Mapping[str, float], Column("{}", _IMPLIED, three_digits, width=9)]
    deleted: Annotated[float, Column("Deleted", "Tr / Nr, taken both ways round", three_digits)]
    turing: Annotated[float, Column("Half’s Turing", _TURING, three_digits)]
    r_star: Annotated[
        float, Column("Half’s r*", "Simple Good-Turing on the counted half", three_digits)
    ]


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
    bounds: Ints  # per count, its range of the sample; and then that of all higher counts
    tokens: int  # the held-out half's n-grams
    after_seen: int  # those of them whose context was seen

    @property
    def r(self) -> Ints:
        """The counts that are tested."""
        return self.good_turing.spectrum.r[:LOWEST]

    @property
    def steady_r(self) -> Ints:
        """Those whose means rest on enough n-grams to be worth plotting."""
        few = np.flatnonzero(self.good_turing.spectrum.n_r[:LOWEST] < _STEADY)
        return self.r[: max(few[0], _LEAST_PLOTTED)] if len(few) else self.r

    def implied_by(self, model: Model) -> Floats:
        """For 0 and each tested count, the held-out mean that a model expects.

        The unseen n-grams share the held-out tokens that it does not expect of the seen ones.
        """
        scores = np.nan_to_num(model.score_ngrams(self.ngrams))
        means = run_sums(scores * self.weights, self.bounds)
        seen = means[:-1] @ self.good_turing.spectrum.n_r[:LOWEST] + means[-1]
        gives_up = model.levels and not model.levels[-1].rule.unseen_weight
        left = (self.after_seen if gives_up and model.order == self.order else self.tokens) - seen
        left = left if left > _ROUNDING * self.tokens else 0.0
        bins = self.held_out.n_r[0]
        return np.r_[left / bins if model.normalised and bins else np.nan, means[:-1]]

    @remembered
    def implied(self, estimator: Estimator, order: int, progress: Progress = SILENT) -> Floats:
        """The same for an estimator, which sees only the counted half.

        It is fitted to no higher order than that tested, since a lower order is not an estimate
        of counts: Kneser-Ney's is of continuations.
        """
        return self.implied_by(estimator.fit(self.counted, min(order, self.order), progress))


@dataclass(frozen=True, eq=False, repr=False)
class DiscountReport(Tabular):
    """What n-grams seen r times get in held-out text, beside what each model expects."""

    test: HeldOutTest  # the same object while only the models change
    models: tuple[str, ...]
    implied: dict[str, Floats]  # by model, beside `test.r`
    unseen: dict[str, float]  # likewise, for r = 0
    left_out: dict[str, str]  # the models that could not be judged, and why

    @property
    def verdict(self) -> str:
        """What was found for the lowest count."""
        r = self.test.r[:1]
        (mean,), _ = self.test.held_out.at(r)
        ngram = f"A {self.test.order}-gram with count {r[0]}"
        text = f"{ngram} averages {number(mean, 3)} in other text"
        if given := [number(values[0], 3) for values in self.implied.values()]:
            text += f"; the {'models give' if given[1:] else 'model gives'} it {', '.join(given)}"
        reasons = (f"There is no line for {name}. {why}" for name, why in self.left_out.items())
        return " ".join([f"{text}.", *reasons])

    def table(self) -> Table[DiscountRow]:
        """A row for the unseen n-grams, and one for each tested count."""
        test, fit = self.test, self.test.good_turing
        r = np.r_[0, test.r]
        mean, error = test.held_out.at(r)
        implied = [
            {name: float(values[k]) for name, values in self.implied.items()}
            for k in range(len(test.r))
        ]
        bins = float(test.held_out.n_r[0]) or np.nan
        rows = map(
            DiscountRow,
            r.tolist(),
            map(round, test.held_out.n_r[: len(r)].tolist()),
            map(round, test.held_out.total[: len(r)].tolist()),
            mean.tolist(),
            error.tolist(),
            [self.unseen, *implied],
            test.deleted.at(r)[0].tolist(),
            [fit.spectrum.n(1) / bins, *fit.turing.tolist()],
            [fit.unseen_mass * fit.spectrum.tokens / bins, *fit.r_star.tolist()],
        )
        return Table(DiscountRow, rows, self.verdict).spread("implied", self.implied)


def judge_discounts(
    corpus: Corpus,
    order: int,
    mixed: bool,
    models: Mapping[str, ModelSpec],
    progress: Progress = SILENT,
) -> DiscountReport:
    """Set what each model expects of n-grams seen r times beside what held-out text gives them.

    `mixed` halves are alternate sentences; the others are the first and second half.
    """
    test = held_out_test(corpus, order, mixed, progress)
    implied, left_out = {}, {}
    for name, model in models.items():
        if model.file:
            left_out[name] = "It is imported, and may have seen the held-out half."
            continue
        try:
            implied[name] = test.implied(model.estimator, model.order, progress)
        except InputError as error:
            left_out[name] = str(error)
    seen = {name: means[1:] for name, means in implied.items()}
    unseen = {name: float(means[0]) for name, means in implied.items()}
    return DiscountReport(test, tuple(models), seen, unseen, left_out)


@remembered
def held_out_test(
    corpus: Corpus, order: int, mixed: bool, progress: Progress = SILENT
) -> HeldOutTest:
    """The evidence, and the n-grams with which a model is held against it."""
    if not (halves := corpus.mixed_halves if mixed else corpus.halves):
        raise InputError("There is too little text to hold half of it out.")
    counted, other = halves
    counts, possible = counted.index(order, progress), corpus.index(1).possible(order)
    if not counts.spectrum(order).types:
        raise InputError(f"The counted half of the text has no {order}-gram. Lower the order.")
    fit = GoodTuring.of(counts, order)
    there = held_out_counts(counts, other.stream(), order, possible)
    back = held_out_counts(other.index(order, progress), counted.stream(), order, possible)
    uses = _context_counts(counts, other.stream(), order)
    lowest = progress.each("Sampling n-grams", fit.spectrum.r[:LOWEST].tolist())
    samples = *_samples(counts, order, uses, lowest), _frequent_sample(counts, order, uses)
    nodes, weights = zip(*samples, strict=True)
    sample = counts.ngrams(order, np.concatenate(nodes)), np.concatenate(weights)
    bounds = offsets(np.array([len(each) for each in nodes]))
    followed = np.diff(counts.firsts[order - 1]) > 0
    tokens = ngram_tokens(other.stream(), order), int(uses[followed].sum())
    return HeldOutTest(order, counted, fit, there, there.pooled(back), *sample, bounds, *tokens)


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
    P(w | h) c(h), which differs within one count mainly by what the order below adds. So the
    sample is stratified by that.
    """
    table = counts.table(order).counts
    totals = run_sums(table, counts.firsts[order - 1])
    for r in wanted:
        nodes = np.flatnonzero(table == r)
        contexts = counts.parents(order, nodes)
        used = uses[contexts] > 0
        size = _SINGLETONS // min(r, _FLAT_FROM) ** 2
        if np.count_nonzero(used) <= size:
            yield nodes[used], uses[contexts[used]] / len(nodes)
            continue
        running = np.cumsum(uses[contexts] / totals[contexts])
        places = (np.arange(size * _STRATUM) + 0.5) * running[-1] / (size * _STRATUM)
        drawn = np.searchsorted(running, places)
        ranked = np.argsort(
            _backed_off(counts, order, nodes[drawn], contexts[drawn]), kind="stable"
        )
        drawn = drawn[ranked[_STRATUM // 2 :: _STRATUM]]
        yield nodes[drawn], totals[contexts[drawn]] * running[-1] / (size * len(nodes))


def _frequent_sample(counts: Counts, order: int, uses: Ints) -> tuple[Ints, Floats]:
    """The same for all higher counts together, and for their sum instead of their mean."""
    table = counts.table(order).counts
    nodes = np.flatnonzero(table > counts.spectrum(order).r[:LOWEST][-1])
    contexts = counts.parents(order, nodes)
    if len(nodes) <= _FREQUENT:
        return nodes, uses[contexts].astype(float)
    frequency = table[nodes] / run_sums(table, counts.firsts[order - 1])[contexts]
    running = np.cumsum(frequency * uses[contexts])
    drawn = np.searchsorted(running, (np.arange(_FREQUENT) + 0.5) * running[-1] / _FREQUENT)
    return nodes[drawn], running[-1] / _FREQUENT / frequency[drawn]


def _backed_off(counts: Counts, order: int, nodes: Ints, contexts: Ints) -> Floats:
    """Roughly the count that each n-gram gets from the order below: N1+(h·) P(w | h′)."""
    if order == 1:
        return np.zeros(len(nodes))
    first = counts.firsts[order - 1]
    suffix = counts.counts[order - 1][counts.suffixes[order][nodes]]
    shorter = counts.counts[order - 2][counts.suffixes[order - 1][contexts]]
    return (first[contexts + 1] - first[contexts]) * (suffix / np.maximum(shorter, 1))
