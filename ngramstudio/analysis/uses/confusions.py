"""Training a reranker on a corpus alone, with each word set against the words one edit away."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ngramstudio.analysis.uses.lattice import Lattice, ModelScorer
from ngramstudio.analysis.uses.reranker import ORDER, Examples, Reranker
from ngramstudio.analysis.uses.spellings import Spellings
from ngramstudio.base.arrays import Floats, Ints, offsets, ranges
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK, Stream
from ngramstudio.counts import Corpus
from ngramstudio.models import DEFAULT_ESTIMATOR, Model, make_estimator

_FOLDS = 8
_MOST_WORDS = 700_000  # positions learnt from
_MOST_TYPES = 20_000  # the commonest words that are given rivals
_RIVALS = 10
_STEP = 0.03  # larger weights would drown the channel in correction
_HARMLESS = 3.0  # a rival this far behind, in log10, teaches nothing


class Confusions(NamedTuple):
    """For each word id, a run of ids: itself, then the commonest words one edit away."""

    words: Ints
    bounds: Ints

    @classmethod
    def of(cls, stream: Stream, progress: Progress = SILENT) -> "Confusions":
        lexicon = Spellings.of(stream.vocabulary, stream.options)
        counts = stream.frequencies.tolist()
        ids = {s: max(found, key=counts.__getitem__) for s, found in lexicon.variants.items()}
        common = sorted(ids, key=lambda spelling: -counts[ids[spelling]])[:_MOST_TYPES]
        sets = [[id_] for id_ in range(len(counts))]
        for spelling, near in zip(common, lexicon.near(common, 1, progress), strict=True):
            rivals = sorted((ids[other] for other in near), key=lambda id_: -counts[id_])
            for id_ in lexicon.variants[spelling]:
                sets[id_] += rivals[:_RIVALS]
        return cls(np.concatenate(sets), offsets(np.array([len(found) for found in sets])))

    def lists(self, ids: Ints, places: Ints) -> tuple[Ints, Ints, Ints]:
        """Positions, words and the bounds of each list, for those places that have rivals."""
        places = places[np.diff(self.bounds)[ids[places]] > 1]
        starts, stops = self.bounds[ids[places]], self.bounds[ids[places] + 1]
        sizes = stops - starts
        return np.repeat(places, sizes), self.words[ranges(starts, stops)], offsets(sizes)


def learn_from_corpus(model: Model, progress: Progress = SILENT) -> Reranker:
    """Each part of the model's corpus is scored by a model of the other parts.

    A model makes next to no mistakes on text that it has counted, so there would be none to learn.
    """
    if not (model.counts and model.counts.has_text):
        raise InputError("This model has no corpus to learn from. Train it on text instead.")
    if model.options.tokeniser.within_words:
        raise InputError("Confusions are made of words. Count words instead of their parts.")
    stream = model.counts.with_text().stream
    confusions = Confusions.of(stream, progress)
    folds = list(_folds(stream, model.order, confusions, progress))
    if not sum(len(sizes) for *_, sizes in folds):
        raise InputError("The corpus has no words that are one edit apart. Use more text.")
    positions, words, base, sizes = map(np.concatenate, zip(*folds, strict=True))
    bounds = offsets(sizes)
    order = np.random.default_rng(0).permutation(len(sizes))
    shuffled = ranges(bounds[order], bounds[order + 1])
    positions, words, base = positions[shuffled], words[shuffled], base[shuffled]
    windows = Lattice(stream.ids, stream.predicted, ORDER).windows(positions, words)
    rows = np.lib.stride_tricks.sliding_window_view(windows, ORDER, axis=1).reshape(-1, ORDER)
    row_bounds, errors = np.arange(len(words) + 1) * ORDER, words != stream.ids[positions]
    examples = Examples(rows, row_bounds, base, errors, offsets(sizes[order]))
    return Reranker.train(stream.vocabulary, examples, progress, _STEP)


def _folds(
    stream: Stream, order: int, confusions: Confusions, progress: Progress
) -> Iterator[tuple[Ints, Ints, Floats, Ints]]:
    """Per fold: the positions, words and scores of its hypotheses, and the size of each list."""
    cuts = np.linspace(0, len(stream), _FOLDS + 1).astype(np.int64)
    text = Lattice(stream.ids, stream.predicted, order)
    for fold in progress.each("Scoring confusions", range(_FOLDS)):
        start, stop = cuts[fold : fold + 2]
        rest = stream.take(np.array([0, stop]), np.array([start, len(stream)]))
        places = np.arange(start, stop, len(stream) // _MOST_WORDS + 1)
        positions, words, bounds = confusions.lists(stream.ids, places[stream.ids[places] > UNK])
        if not rest.word_count or not len(words):
            continue
        model = make_estimator(DEFAULT_ESTIMATOR).fit(Corpus(rest), order, progress.quiet())
        base = text.in_context(ModelScorer(model), positions, words, progress.quiet())
        close = base > np.repeat(base[bounds[:-1]], np.diff(bounds)) - _HARMLESS
        sizes = np.add.reduceat(close, bounds[:-1])
        close &= np.repeat(sizes > 1, np.diff(bounds))
        yield positions[close], words[close], base[close], sizes[sizes > 1]
