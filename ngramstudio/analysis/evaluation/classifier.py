"""One language model per class, all over one vocabulary, so that their scores can be compared."""

import numpy as np

from ngramstudio.analysis.evaluation.outcome import NO_CLASS, Outcome
from ngramstudio.analysis.evaluation.splits import Fold
from ngramstudio.base.arrays import Flags, Floats, run_sums
from ngramstudio.base.errors import InputError
from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import Stream
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import Corpus
from ngramstudio.models import Model
from ngramstudio.models.spec import ModelSpec


class Classifier:
    """One fold's training text by class, which is counted once for all kinds of model."""

    def __init__(self, fold: Fold, classes: tuple[str, ...]) -> None:
        self._test = fold.test
        self._classes = classes
        texts = by_group(fold.training.stream())
        valid = by_group(fold.training.valid) if fold.training.valid else {}
        self.trainings = {name: Corpus(texts[name], valid.get(name)) for name in texts if name}
        if not self.trainings:
            raise InputError("A fold has no training document with a group. Add more of them.")
        self.documents, firsts = np.unique(fold.test.segment_documents, return_index=True)
        self._bounds = np.r_[fold.test.bounds[firsts], len(fold.test)]
        places = {name: place for place, name in enumerate(classes)}
        groups = (fold.test.tokens.documents[n].group for n in self.documents)
        self._truth = np.array([places.get(group, NO_CLASS) for group in groups])
        self._columns = [places[name] for name in self.trainings]
        sizes = np.array([len(np.unique(texts[name].segment_documents)) for name in self.trainings])
        self._priors = np.log(sizes / sizes.sum())

    def classify(self, spec: ModelSpec, progress: Progress) -> Outcome:
        """The fold's test documents, under a model of this kind for each class."""
        models = parallel_map(lambda text: spec.fit(text, progress), self.trainings.values())
        logs, counted = _token_logs(models, self._test, progress)
        log = np.full((len(self.documents), len(self._classes)), -np.inf)
        log[:, self._columns] = np.column_stack([run_sums(row, self._bounds) for row in logs])
        modelled = np.isin(self._truth, self._columns) & all(m.normalised for m in models)
        own = np.where(modelled, log[np.arange(len(log)), self._truth], np.nan)
        log[:, self._columns] += self._priors
        return Outcome((spec,), self._truth, log, own, run_sums(counted, self._bounds))


def by_group(stream: Stream) -> dict[str, Stream]:
    """The text of each group that has any, in the order of their names, over one vocabulary."""
    groups = np.array([document.group for document in stream.tokens.documents], object)
    names, numbers = np.unique(groups, return_inverse=True)
    owners = numbers[stream.segment_documents]
    return {names[n]: stream.take_segments(owners == n) for n in np.unique(owners)}


def _token_logs(models: list[Model], text: Stream, progress: Progress) -> tuple[Floats, Flags]:
    """ln p by [model, position], and the positions that count: known, and predicted by all."""
    vocabulary = models[0].vocabulary
    counted = text.predicted & (vocabulary.encode(text.vocabulary.words) != MISSING)[text.ids]
    recoded = text.recoded(vocabulary)
    logs = np.empty((len(models), len(text)), np.float32)

    def score(place: int) -> Flags:
        progress.check()
        scores = models[place].score(recoded, progress)
        with np.errstate(divide="ignore"):
            logs[place] = np.log(scores.probability)
        return scores.scored

    for scored in parallel_map(score, range(len(models))):
        counted &= scored
    logs[:, ~counted] = 0
    return logs, counted
