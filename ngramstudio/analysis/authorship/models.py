"""An n-gram model of each author in one view."""

from dataclasses import replace

import numpy as np

from ngramstudio.analysis.authorship.passages import KnownPassages, Runs, by_author
from ngramstudio.analysis.authorship.scoring import IndexedText, LogTables
from ngramstudio.analysis.authorship.views import FeatureView
from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import BOS, EOS, UNK, Stream
from ngramstudio.counts import Corpus
from ngramstudio.models import Model

_KEPT = 60  # authors; each model has tables over the whole vocabulary, so more are fitted anew

ScoredText = tuple[IndexedText, Ints]  # with the bounds of its runs


class AuthorModels:
    """Each is fitted when it is first needed."""

    def __init__(self, view: FeatureView, stream: Stream, known: KnownPassages) -> None:
        self.view = view
        self.stream = stream
        self._known = known
        self._owned = by_author(known.author)
        self._kept: dict[int, Model] = {}

    def model(self, author: int) -> Model:
        if author in self._kept:
            return self._kept[author]
        assert self.view.estimator
        training = Corpus(training_text(self.stream, self._known.where(self._owned[author])))
        model = self.view.estimator.fit(training, self.view.order)
        if len(self._owned) <= _KEPT:
            self._kept[author] = model
        return model

    def indexed(self, runs: Runs, repeats: bool = False) -> ScoredText:
        """With `repeats`, every token is scored, whatever the view would skip."""
        taken = runs.of(self.stream)
        skip = self.view.skips_repeats and not repeats
        return IndexedText(taken, self.view.order, skip), runs.bounds(taken)

    def means(self, texts: list[ScoredText], progress: Progress) -> list[Floats]:
        """For each text, [run, author]: the mean log probability of a token."""
        sums = [np.empty((len(bounds) - 1, len(self._owned)), np.float32) for _, bounds in texts]
        tokens = [np.maximum(text.tokens(bounds), 1) for text, bounds in texts]

        def score(author: int) -> None:
            progress.check()
            model = LogTables.of(self.model(author))
            for (text, bounds), found, count in zip(texts, sums, tokens, strict=True):
                found[:, author] = text.sums(model, bounds) / count

        parallel_map(score, range(len(self._owned)))
        return sums

    def read(self, runs: Runs, progress: Progress) -> tuple[Floats, Ints]:
        """The `means` of these runs, and the number of tokens in each."""
        text, bounds = self.indexed(runs)
        return self.means([(text, bounds)], progress)[0], text.tokens(bounds)

    def contrast(self, runs: Runs, first: int, second: int) -> tuple[Stream, list[Floats]]:
        """The runs' text, and per position ln P(first author) − ln P(second); NaN if unscored."""
        text, _ = self.indexed(runs)
        ours, theirs = (text.logs(LogTables.of(self.model(a))) for a in (first, second))
        return text.stream, [np.where((text.stream.ids > EOS) & (ours != 0), ours - theirs, np.nan)]


def training_text(whole: Stream, passages: KnownPassages) -> Stream:
    """A view may leave nothing of a very short text. One unknown token gives a flat model."""
    stream = passages.runs.of(whole)
    if stream.word_count:
        return stream
    ids = np.array([BOS, UNK, EOS], np.int32)
    return replace(stream, ids=ids, origin=np.zeros(3, np.int32), bounds=np.array([0, 3]))
