"""Extrinsic evaluation: how well a model for each group tells held-out documents apart."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ngramstudio.analysis.evaluation.accuracy import (
    ClassAccuracy,
    ClassifiedDocument,
    ClassifierAccuracy,
    ConfusionCounts,
)
from ngramstudio.analysis.evaluation.chance import holm
from ngramstudio.analysis.evaluation.classifier import Classifier
from ngramstudio.analysis.evaluation.outcome import Outcome
from ngramstudio.analysis.evaluation.splits import Experiment, Split
from ngramstudio.analysis.evaluation.surprisal import Surprisal
from ngramstudio.analysis.report import HeatMap, Scale
from ngramstudio.analysis.report.colours import BLUE
from ngramstudio.base.arrays import Ints
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import percent, plural
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Pages, Table, Tabular
from ngramstudio.corpus import Stream
from ngramstudio.counts import Corpus
from ngramstudio.models.spec import ModelSpec
from ngramstudio.reading import Document

NO_VERDICT = "(none)"
INNER_FOLDS = 3
MOST_CLASSES = 200


@dataclass(frozen=True, eq=False, repr=False)
class Classification(Tabular):
    """The verdicts of several classifiers, and how good they are."""

    experiment: Experiment
    classes: tuple[str, ...]
    specs: tuple[ModelSpec, ...]
    classifiers: tuple[Classifier, ...]  # per fold
    outcomes: tuple[Outcome, ...] = ()  # one for each spec, then the chosen one if there is one
    finished: bool = False

    @lazy
    def ranked(self) -> list[Outcome]:
        """The one to rely on first, then the others by accuracy."""
        return sorted(self.outcomes, key=lambda each: (not each.chosen, -each.confusion.trace()))

    @lazy
    def places(self) -> list[tuple[int, int]]:
        """Per tested document: its fold, and its number in that fold's corpus."""
        folds = enumerate(self.classifiers)
        return [(k, n) for k, classifier in folds for n in classifier.documents.tolist()]

    @property
    def summary(self) -> str:
        first = self.ranked[0]
        sizes = first.confusion.sum(axis=1)
        documents = plural(len(self.places), "held-out document")
        text = f"{documents}, {plural(len(self.classes), 'class', 'classes')}."
        if self.experiment.unit == "works":
            text += " Whole works were held out."
        if sizes.any():
            baseline = percent(sizes.max() / sizes.sum())
            text += f" Always naming the largest class would score {baseline}."
        if unlabelled := len(first.unlabelled):
            text += f" {unlabelled:,} belong to no known class, and are not in the figures."
        if first.chosen:
            text += f" Chosen: {'; '.join(dict.fromkeys(s.description for s in first.specs))}."
        return text

    def table(self, progress: Progress = SILENT) -> Table[ClassifierAccuracy]:
        """A row for each of `ranked`, tested against the first."""
        first, *others = self.ranked
        p_values = holm(np.array([np.nan, *map(first.p_against, others)]))
        rows = map(ClassifierAccuracy.of, self.ranked, p_values.tolist())
        return Table(ClassifierAccuracy, rows, self.summary, classes=self.classes)

    def class_table(self, outcome: Outcome, progress: Progress = SILENT) -> Table[ClassAccuracy]:
        figures = outcome.confusion.sum(axis=1), outcome.precision, outcome.recall, outcome.f1
        rows = map(ClassAccuracy, self.classes, *(each.tolist() for each in figures))
        return Table(ClassAccuracy, rows, model=outcome.name)

    def verdicts(self, outcome: Outcome) -> tuple[str, ...]:
        """The classes, and NO_VERDICT if some document got none."""
        return (*self.classes, NO_VERDICT) if outcome.confusion[:, -1].any() else self.classes

    def confusion_map(self, outcome: Outcome, progress: Progress = SILENT) -> HeatMap:
        verdicts = self.verdicts(outcome)
        counts = outcome.confusion[:, : len(verdicts)]
        return HeatMap(
            self.classes,
            verdicts,
            counts.astype(float),
            Scale.sequential("% of the row", 100, BLUE),
            "True class",
            "Predicted class",
            outcome.name,
            shades=100 * counts / np.maximum(counts.sum(axis=1, keepdims=True), 1),
        )

    def confusion_table(self, outcome: Outcome) -> Table[ConfusionCounts]:
        """The figures of `confusion_map`."""
        names = self.verdicts(outcome)
        counts = (dict(zip(names, row, strict=False)) for row in outcome.confusion.tolist())
        rows = map(ConfusionCounts, self.classes, counts)
        return Table(ConfusionCounts, rows).spread("predicted", names)

    def document_table(
        self, outcome: Outcome, numbers: Ints | None = None, caption: str = "", **facts: Any
    ) -> Table[ClassifiedDocument]:
        """These of the tested documents; by default, all of them."""
        listed = np.arange(len(self.places)) if numbers is None else numbers
        names = (*self.classes, None)

        def row(number: int) -> ClassifiedDocument:
            document, predicted = self.document(number), names[outcome.predicted[number]]
            start = " ".join(document.utf8[:240].decode(errors="ignore").split())[:60]
            verdict = predicted or NO_VERDICT, predicted, float(outcome.margins[number])
            return ClassifiedDocument(document.name, document.group, *verdict, start, number)

        rows = Pages(len(listed), lambda part: list(map(row, listed[part].tolist())))
        return Table(ClassifiedDocument, rows, caption, **facts)

    def cell_table(
        self, outcome: Outcome, names: tuple[str, str] | None, progress: Progress = SILENT
    ) -> Table[ClassifiedDocument]:
        """The documents of a true and a predicted class, or else the doubtful ones."""
        verdicts = self.verdicts(outcome)
        cell = None
        if names and names[0] in self.classes and names[1] in verdicts:
            cell = self.classes.index(names[0]), verdicts.index(names[1])
        listed = outcome.documents_in(*cell) if cell else outcome.doubtful
        which = "in this cell" if cell else "wrong or unlabelled"
        caption = f"{outcome.name}: {plural(len(listed), 'document')} {which}"
        return self.document_table(outcome, listed, caption, cell=cell)

    def document(self, row: int) -> Document:
        fold, number = self.places[row]
        return self.experiment.folds[fold].test.tokens.documents[number]

    def evidence(self, outcome: Outcome, row: int, progress: Progress = SILENT) -> Surprisal:
        """A document under the winning class, and under its true class or else the runner-up."""
        place, number = self.places[row]
        trainings, truth = self.classifiers[place].trainings, outcome.truth[row]
        winner, *others = np.argsort(-outcome.log[row], kind="stable").tolist()
        ranked = [winner, *sorted(others, key=lambda other: other != truth)]
        names = [self.classes[k] for k in ranked if self.classes[k] in trainings][:2]
        models = {name: outcome.specs[place].fit(trainings[name], progress) for name in names}
        text = self.experiment.folds[place].test.take_documents([number])
        return Surprisal.of(models, text, progress)


def classify(
    experiment: Experiment, specs: Sequence[ModelSpec], progress: Progress = SILENT
) -> Classification:
    """The classes are the documents' groups, and a class's prior is its share of the documents.

    The best of several models looks better than it is. So one more outcome uses, in each fold,
    the model that is most accurate in a cross-validation of that fold's training text alone.
    """
    return deque(classifying(experiment, specs, progress), 1)[0]


def classifying(
    experiment: Experiment, specs: Sequence[ModelSpec], progress: Progress = SILENT
) -> Iterator[Classification]:
    """The classification so far, after each model."""
    specs = [spec for spec in specs if not spec.file]  # a file cannot be fitted for each class
    if not specs:
        raise InputError("There is nothing to compare. Choose an estimator and an order.")
    if experiment.unit == "blocks":
        raise InputError("Whole documents are classified. Split by documents, not by blocks.")
    classes = check_groups(*(fold.training.stream() for fold in experiment.folds))
    quiet = progress.quiet()
    classifiers = tuple(Classifier(fold, classes) for fold in experiment.folds)
    result = Classification(experiment, classes, tuple(specs), classifiers)
    parts = {}
    for spec in progress.each("Classifying", specs):
        parts[spec] = [classifier.classify(spec, quiet) for classifier in classifiers]
        result = replace(result, outcomes=(*result.outcomes, _joined(parts[spec])))
        yield result
    if len(specs) > 1:
        with suppress(InputError):  # too few documents to cross-validate
            steps = progress.each("Choosing a model within the training text", experiment.folds)
            best = [_choose(result, fold.training, quiet) for fold in steps]
            chosen = _joined([parts[spec][fold] for fold, spec in enumerate(best)])
            result = replace(result, outcomes=(*result.outcomes, replace(chosen, chosen=True)))
    yield replace(result, finished=True)


def check_groups(*streams: Stream) -> tuple[str, ...]:
    """The names of the groups that have text, if they can serve as classes."""
    groups = {s.tokens.documents[n].group for s in streams for n in np.unique(s.segment_documents)}
    classes = tuple(sorted(groups - {""}))
    if not 2 <= len(classes) <= MOST_CLASSES:
        raise InputError(
            f"Classifying needs 2 to {MOST_CLASSES} groups, but the training text has "
            f"{len(classes):,}. Give a folder for each class, or group by a field (--group-by)."
        )
    return classes


def _choose(outer: Classification, training: Corpus, progress: Progress) -> ModelSpec:
    split = Split("documents", folds=INNER_FOLDS, seed=outer.experiment.split.seed)
    inner = [Classifier(fold, outer.classes) for fold in Experiment.of(training, split).folds]
    return max(
        outer.specs,
        key=lambda spec: sum(each.classify(spec, progress).confusion.trace() for each in inner),
    )


def _joined(parts: Sequence[Outcome]) -> Outcome:
    arrays = ((part.truth, part.log, part.own_log, part.tokens) for part in parts)
    truth, log, own_log, tokens = map(np.concatenate, zip(*arrays, strict=True))
    return Outcome(tuple(part.specs[0] for part in parts), truth, log, own_log, tokens)
