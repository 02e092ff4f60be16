"""Extrinsic evaluation: how well a model for each group tells held-out documents apart."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from ngramstudio.analysis.evaluation.candidates import Recipe
from ngramstudio.analysis.evaluation.chance import holm
from ngramstudio.analysis.evaluation.classifier import Classifier, by_group
from ngramstudio.analysis.evaluation.outcome import NO_CLASS, Outcome
from ngramstudio.analysis.evaluation.splits import Experiment, Fold, Split
from ngramstudio.analysis.evaluation.surprisal import Surprisal
from ngramstudio.base.arrays import Floats
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Stream
from ngramstudio.counts import Corpus
from ngramstudio.reading import Document

DEFAULT_SPLIT = Split("documents", test_share=0.2, folds=5)
DEFAULT_ORDERS = (1, 2, 3)
INNER_FOLDS = 3
MOST_CLASSES = 200


class Judge:
    """One fold's training text by class, which is counted once for all recipes."""

    def __init__(self, fold: Fold, classes: tuple[str, ...]) -> None:
        self.fold, self._classes = fold, classes
        valid = by_group(fold.training.valid) if fold.training.valid else {}
        self.trainings = {
            name: Corpus(training.stream(), valid[name].stream() if name in valid else None)
            for name, training in by_group(fold.training.stream()).items()
            if name
        }
        if not self.trainings:
            raise InputError("A fold has no training document with a group. Add more of them.")
        self.documents = np.unique(fold.test.segment_documents)
        places, listed = {name: k for k, name in enumerate(classes)}, fold.test.tokens.documents
        self._truth = np.array([places.get(listed[n].group, NO_CLASS) for n in self.documents])
        self._columns = [places[name] for name in self.trainings]
        sizes = [
            len(np.unique(each.stream().segment_documents)) for each in self.trainings.values()
        ]
        self._priors = np.log(np.array(sizes) / sum(sizes))

    def judge(self, recipe: Recipe, progress: Progress) -> Outcome:
        classifier = Classifier.fit(self.trainings, recipe.estimator, recipe.order, progress)
        scores, rows = classifier.score(self.fold.test, progress), np.arange(len(self.documents))
        log = np.full((len(rows), len(self._classes)), -np.inf)
        log[:, self._columns] = scores.sums(scores.document_bounds)[self.documents]
        normalised = all(model.normalised for model in classifier.models.values())
        modelled = np.isin(self._truth, self._columns) & normalised
        own = np.where(modelled, log[rows, self._truth], np.nan)
        log[:, self._columns] += self._priors
        tokens = scores.tokens(scores.document_bounds)[self.documents]
        return Outcome((recipe,), self._truth, log, own, tokens)


@dataclass(frozen=True, eq=False, repr=False)
class Classification:
    experiment: Experiment
    classes: tuple[str, ...]
    recipes: tuple[Recipe, ...]
    judges: tuple[Judge, ...]
    outcomes: tuple[Outcome, ...] = ()  # one for each recipe, then the chosen one if there is one
    finished: bool = False

    @lazy
    def ranked(self) -> list[Outcome]:
        """The one to rely on first, then the others by accuracy."""
        return sorted(self.outcomes, key=lambda each: (not each.chosen, -each.confusion.trace()))

    @lazy
    def p_values(self) -> Floats:
        """Of each ranked outcome against the first, adjusted for their number."""
        first, *others = self.ranked
        return holm(np.array([np.nan, *(first.p_against(other) for other in others)]))

    @lazy
    def places(self) -> list[tuple[int, int]]:
        """Per tested document: its fold, and its number in that fold's corpus."""
        return [(k, n) for k, judge in enumerate(self.judges) for n in judge.documents.tolist()]

    def document(self, row: int) -> Document:
        fold, number = self.places[row]
        return self.experiment.folds[fold].test.tokens.documents[number]

    def evidence(self, outcome: Outcome, row: int, progress: Progress = SILENT) -> Surprisal:
        """A document under the winning class, and under its true class or else the runner-up."""
        fold, number = self.places[row]
        judge, truth = self.judges[fold], int(outcome.truth[row])
        winner, *others = np.argsort(-outcome.log[row], kind="stable").tolist()
        ranked = [winner, *sorted(others, key=lambda other: other != truth)]
        names = [self.classes[k] for k in ranked if self.classes[k] in judge.trainings][:2]
        models = {n: outcome.recipes[fold].fit(judge.trainings[n], progress) for n in names}
        return Surprisal.of(models, judge.fold.test.take_documents([number]), progress)


def classify(
    experiment: Experiment, recipes: Sequence[Recipe], progress: Progress = SILENT
) -> Classification:
    """The classes are the documents' groups, and a class's prior is its share of the documents.

    The best of several recipes looks better than it is. So one more outcome uses, in each fold,
    the recipe that is most accurate in a cross-validation of that fold's training text alone.
    """
    return deque(classifying(experiment, recipes, progress), 1)[0]


def classifying(
    experiment: Experiment, recipes: Sequence[Recipe], progress: Progress = SILENT
) -> Iterator[Classification]:
    """The classification so far, after each recipe."""
    if not recipes:
        raise InputError("There is nothing to compare. Choose an estimator and an order.")
    if not experiment.separate_test and experiment.split.unit != "documents":
        raise InputError("Whole documents are classified. Split by documents, not by blocks.")
    classes, quiet = (
        check_groups(*(f.training.stream() for f in experiment.folds)),
        progress.quiet(),
    )
    judges = tuple(Judge(fold, classes) for fold in experiment.folds)
    result, parts = Classification(experiment, classes, tuple(recipes), judges), {}
    for recipe in progress.each("Classifying", recipes):
        parts[recipe] = [judge.judge(recipe, quiet) for judge in judges]
        yield (result := replace(result, outcomes=(*result.outcomes, _joined(parts[recipe]))))
    if len(recipes) > 1:
        with suppress(InputError):  # too few documents to cross-validate
            steps = progress.each("Choosing a model within the training text", judges)
            best = [_choose(result, judge.fold.training, quiet) for judge in steps]
            chosen = _joined([parts[recipe][fold] for fold, recipe in enumerate(best)])
            result = replace(result, outcomes=(*result.outcomes, replace(chosen, chosen=True)))
    yield replace(result, finished=True)


def check_groups(*streams: Stream) -> tuple[str, ...]:
    """The names of the groups that have text, if they can serve as classes."""
    groups = {s.tokens.documents[n].group for s in streams for n in np.unique(s.segment_documents)}
    classes = tuple(sorted(groups - {""}))
    if not 2 <= len(classes) <= MOST_CLASSES:
        raise InputError(
            f"Classifying needs 2 to {MOST_CLASSES} groups, but the training text has "
            f"{len(classes):,}. Give a folder for each class, or name a table's group column."
        )
    return classes


def _choose(outer: Classification, training: Corpus, progress: Progress) -> Recipe:
    split = Split("documents", folds=INNER_FOLDS, seed=outer.experiment.split.seed)
    judges = [Judge(fold, outer.classes) for fold in Experiment.of(training, split).folds]
    return max(
        outer.recipes,
        key=lambda recipe: sum(j.judge(recipe, progress).confusion.trace() for j in judges),
    )


def _joined(parts: Sequence[Outcome]) -> Outcome:
    arrays = ((part.truth, part.log, part.own_log, part.tokens) for part in parts)
    truth, log, own_log, tokens = map(np.concatenate, zip(*arrays, strict=True))
    return Outcome(tuple(part.recipes[0] for part in parts), truth, log, own_log, tokens)
