"""What follows from a piece of work: its corpus, its counts and its models."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from ngramstudio.analysis.prediction.focus import Focus
from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.corpus import Stream
from ngramstudio.counts import Corpus, Counts, TrainingData
from ngramstudio.models import Model
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project.library import Library
from ngramstudio.project.selection import Selection
from ngramstudio.project.settings import S
from ngramstudio.project.work import Work

T = TypeVar("T")


class Study:
    """Every analysis is written once, against this, and so serves all three interfaces.

    They differ only in `need`. A script's `Project` works a result out on the spot. The window's
    `Session` starts it in the background, and raises NotReady until it is there.
    """

    def __init__(self, work: Work, selection: Selection) -> None:
        self.work = work
        self.selection = selection
        self.saved: tuple[Path, Work] | None = None  # a project file, and the work that it holds
        self._typed: Hashable = None
        self._focuses: list[Focus] = []

    def need(self, query: Query[T], slot: object = None) -> T:
        """A slow result, which is worked out only once.

        In the window a new query replaces the one that is running in its slot. By default that
        is its function.
        """
        raise NotImplementedError

    @property
    def loaded(self) -> TrainingData:
        """The whole library: its documents as a corpus, or the counts of its count file."""
        raise NotImplementedError

    @property
    def opening(self) -> bool:
        """Whether other texts are on their way."""
        return False

    @property
    def saved_as(self) -> Path | None:
        """The project file that holds exactly this work, if there is one."""
        return self.saved[0] if self.saved and self.saved[1] == self.work else None

    def __getitem__(self, kind: type[S]) -> S:
        """The settings or the view of this class."""
        return self.work.part(kind) if Work.holds(kind) else self.selection.part(kind)

    @property
    def library(self) -> Library:
        return self.work.library

    @property
    def corpus(self) -> Corpus:
        """All the documents, whatever groups are chosen."""
        return self.loaded.with_text()

    @property
    def training(self) -> TrainingData:
        """What the models count: the chosen documents, or the count file."""
        if not self.work.filter:
            return self.loaded
        return self.need(ask(Corpus.where, self.corpus, self.work.filter))

    @property
    def subcorpus(self) -> Corpus:
        """The chosen groups, as far as they meet the filter."""
        return self.training.with_text()

    @property
    def stream(self) -> Stream:
        return self.subcorpus.stream()

    def counts(self, order: int = 0) -> Counts:
        """The chosen groups, counted to `order`; by default, to the selection's."""
        training = self.training
        order = order or self.selection.order
        if training.counted_order < order:
            self.need(ask(_counted, training, order), slot=("counts", order))
        return training.index(order)

    @property
    def model(self) -> Model:
        """The active one."""
        return self.model_at(self.work.active)

    @property
    def models(self) -> dict[str, Model]:
        """The work's models by name. Only the active one is waited for, or may fail."""
        found = {}
        for place, name in enumerate(self.work.labels):
            if place == self.work.active:
                found[name] = self.model
                continue
            with suppress(NotReady, InputError, Cancelled):
                found[name] = self.model_at(place)
        return found

    def model_at(self, place: int) -> Model:
        spec = replace(self.work.models[place], name="")
        return self.need(self._fitting(spec), ("model", place))

    def focus_of(self, model: Model) -> Focus:
        """The typed text as this model reads it. Panels share it, and so its forecast."""
        typed = self.selection.typed, self.selection.word
        if typed != self._typed:
            self._typed = typed
            self._focuses = []
        for focus in self._focuses:
            if focus.model is model:
                return focus
        focus = Focus.typed(model, *typed)
        kept = max(len(self.work.models), 2) + 1
        self._focuses = [*self._focuses[-kept:], focus]
        return focus

    def _fitting(self, spec: ModelSpec) -> Query[Model]:
        return ask(ModelSpec.fit, spec, None if spec.file else self.training)


def within_order(order: int, work: Work, selection: Selection) -> tuple[Work, Selection]:
    """A count file may stop below the order that was chosen for the texts before it."""
    models = tuple(replace(model, order=min(model.order, order)) for model in work.models)
    return replace(work, models=models), replace(selection, order=min(selection.order, order))


def _counted(training: TrainingData, order: int, progress: Progress) -> Counts:
    return training.index(order, progress)
