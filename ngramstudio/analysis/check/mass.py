"""Whether every distribution sums to 1 and gives every word something."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ngramstudio.analysis.check.findings import Example, Finding, Severity
from ngramstudio.base.arrays import Flags, Floats, Ints, largest, run_sums
from ngramstudio.base.formatting import number, plural
from ngramstudio.base.progress import Progress
from ngramstudio.corpus.vocabulary import BOS, EOS, MARKERS, UNK
from ngramstudio.models import Model, NgramModel

_EXACT = 1e-5
_ROUNDED = 1e-3  # some toolkits write only four decimals
_SAMPLE = 25  # contexts of each length, where a model has no tables


class _Distributions(NamedTuple):
    """Some contexts of one length. The other arrays run beside `contexts`."""

    order: int
    contexts: Ints  # nodes
    total: Floats
    has_zero: Flags
    has_negative: Flags


@dataclass
class _Fault:
    """How many contexts have it, and the one that shows it best."""

    count: int = 0
    context: tuple[str, ...] = ()
    rank: float = -np.inf

    def add(self, count: int, context: tuple[str, ...], rank: float) -> None:
        self.count += count
        if count and rank > self.rank:
            self.context, self.rank = context, rank

    def example(self, word: str | None = None) -> Example:
        return Example(len(self.context) + 1, self.context, word)


@dataclass
class _Survey:
    tolerance: float
    contexts: int = 0
    deviation: float = 0.0
    unnormalised: _Fault = field(default_factory=_Fault)
    zeros: _Fault = field(default_factory=_Fault)
    negative: _Fault = field(default_factory=_Fault)


def check_mass(model: Model, progress: Progress) -> Iterator[Finding]:
    survey = _Survey(_EXACT if model.counts else _ROUNDED)
    if model.no_backoff_form or _is_too_large(model):
        _survey_sample(model, survey, progress)
        scope = plural(survey.contexts, "sampled distribution")
    else:
        _survey_tables(model.backoff_form(), survey, progress)
        scope = plural(survey.contexts, "distribution")
    yield _sums(model, survey, scope)
    yield _zeros(model, survey.zeros, scope)
    yield _negative(model, survey.negative, scope)


def _is_too_large(model: Model) -> bool:
    """For a table of all its n-grams, as those of an index may be."""
    counts = model.counts
    return bool(counts and counts.has_text and not counts.with_text().stream.fits_in_memory)


def _survey_tables(model: NgramModel, survey: _Survey, progress: Progress) -> None:
    for order, contexts, total, has_zero, has_negative in _distributions(model, progress):
        deviation = np.nan_to_num(np.abs(total - 1), nan=np.inf)
        frequency = np.zeros(len(contexts))
        if model.counts is model.trie:
            frequency = model.counts.counts[order - 1][contexts]
        survey.contexts += len(contexts)
        survey.deviation = max(survey.deviation, deviation.max(initial=0))
        for fault, flags, ranks in (
            (survey.unnormalised, deviation > survey.tolerance, deviation),
            (survey.zeros, has_zero, frequency),
            (survey.negative, has_negative, frequency),
        ):
            if len(faulty := np.flatnonzero(flags)):
                best = faulty[ranks[faulty].argmax()]
                fault.add(len(faulty), model.trie.words(order - 1, contexts[best]), ranks[best])


def _distributions(model: NgramModel, progress: Progress) -> Iterator[_Distributions]:
    """Every context, with no pass over the vocabulary.

    The words that a context does not list share what they have after the shorter context, which
    is that context's total less what the listed words have there. Zeros are counted likewise.
    """
    trie, size = model.trie, int(np.count_nonzero(model.predictable))
    for order, table in enumerate(model.tables(None, progress.quiet()), 1):
        progress.report(f"Checking {order}-grams", (order - 1) / model.order)
        first, own, weight = trie.firsts[order - 1], table.probability, table.weight
        if order == 1:
            own = own * model.predictable
            total = np.array([own.sum()])
            zeros = np.array([np.count_nonzero(own[model.predictable] == 0)])
            negative, is_history = np.array([(own < 0).any()]), np.ones(1, np.bool_)
            lower = own
        else:
            listed, shorter = np.diff(first), trie.suffixes[order - 1]
            if model.chained:
                below = lower[trie.suffixes[order]]
                rest = total[shorter] - run_sums(below, first)
                zeros_below = zeros[shorter] - run_sums(below == 0, first)
            else:
                rest, zeros_below = (size - listed) * model.uniform, np.zeros(len(listed))
            kept = run_sums(own, first)
            total = kept + weight * rest
            zeros = run_sums(own == 0, first) + np.where(weight == 0, size - listed, zeros_below)
            negative = (run_sums(own < 0, first) > 0) | (weight < 0)
            if model.normalised:
                negative |= kept > 1 + _ROUNDED
            is_history = _history_words(model) if order == 2 else is_history[shorter]
            lower = own
        defined = is_history & ((np.diff(first) > 0) | (table.unseen_weight > 0))
        at = np.flatnonzero(defined)
        yield _Distributions(order, at, total[at], zeros[at] > 0, negative[at])


def _history_words(model: Model) -> Flags:
    """The words with which a context can end."""
    flags = model.predictable.copy()
    flags[BOS], flags[EOS] = model.options.marked, False
    return flags


def _survey_sample(model: Model, survey: _Survey, progress: Progress) -> None:
    for context in progress.each("Checking distributions", _sample_contexts(model)):
        values = model.forecast(context).probabilities[model.predictable]
        deviation = float(np.nan_to_num(abs(values.sum() - 1), nan=np.inf))
        survey.contexts += 1
        survey.deviation = max(survey.deviation, deviation)
        survey.unnormalised.add(deviation > survey.tolerance, context, deviation)
        survey.zeros.add(int((values == 0).any()), context, 0)
        survey.negative.add(int((values < 0).any()), context, 0)


def _sample_contexts(model: Model) -> list[tuple[str, ...]]:
    """The commonest contexts of each length, and others from across the vocabulary."""
    words = np.flatnonzero(_history_words(model))
    spread = np.r_[words[: len(MARKERS)], words[:: max(len(words) // _SAMPLE, 1)]]
    contexts = [(), *((word,) for word in model.vocabulary.decode(spread))]
    if counts := model.counts:
        for order in range(1, min(model.order - 1, counts.order) + 1):
            rows = counts.ngrams(order, largest(counts.counts[order], _SAMPLE))
            contexts += [counts.vocabulary.decode(row) for row in rows if row[-1] != EOS]
    return list(dict.fromkeys(contexts))


def _sums(model: Model, survey: _Survey, scope: str) -> Finding:
    fault = survey.unnormalised
    if not fault.count:
        summary = f"Sums are within {number(survey.deviation, 1)} of 1 in {scope}"
        return Finding("sums", Severity.PASSED, summary)
    total = number(_distribution(model, fault.context).sum(), 6)
    if not model.normalised:
        meaning = "That is by design: these are scores that rank words, and have no perplexity."
    else:
        meaning = (
            "A sum above 1 flatters the perplexity, and a sum below 1 wastes probability, so the "
            "model cannot be compared fairly. In a file, the usual causes are n-grams removed "
            "without refitting the back-off weights, and probability given to <s>."
        )
    return Finding(
        "sums",
        Severity.ERROR if model.normalised else Severity.NOTE,
        f"The sum is not 1 in {fault.count:,} of {scope}; the worst is {total}",
        meaning,
        fault.example(),
    )


def _zeros(model: Model, fault: _Fault, scope: str) -> Finding:
    if not fault.count:
        return Finding("zeros", Severity.PASSED, f"No word has probability zero in {scope}")
    impossible = np.flatnonzero((_distribution(model, fault.context) == 0) & model.predictable)
    frequency = _distribution(model, ()) + (np.arange(len(model.vocabulary)) > UNK)
    word = impossible[frequency[impossible].argmax()]
    if fault.context:
        cause = (
            "Such a context keeps all its mass for the words seen after it. Choose an estimator "
            "that always frees some; for Katz, choose add-one “if nothing is freed”."
        )
    else:
        cause = (
            f"The unigrams give nothing to {plural(len(impossible), 'word')}, so back-off cannot "
            "help. Smooth the unigrams, or close the vocabulary."
        )
    return Finding(
        "zeros",
        Severity.ERROR,
        f"Some words have probability zero in {fault.count:,} of {scope}",
        f"One such word in a test text makes its perplexity infinite. {cause}",
        fault.example(model.vocabulary.words[word]),
    )


def _negative(model: Model, fault: _Fault, scope: str) -> Finding:
    if not fault.count:
        return Finding("negative", Severity.PASSED, f"No mass is negative in {scope}")
    values = _distribution(model, fault.context)
    word = values.argmin() if values.min() < 0 else values.argmax()
    return Finding(
        "negative",
        Severity.ERROR,
        f"Mass is negative in {fault.count:,} of {scope}",
        "A word has less than nothing, or the listed words take more than 1 and leave a debt to "
        "the rest. A discount exceeds its count, or the file was edited or merged wrongly.",
        fault.example(model.vocabulary.words[word]),
    )


def _distribution(model: Model, context: tuple[str, ...]) -> Floats:
    return model.forecast(context).probabilities * model.predictable
