"""A piece of work in the hands of a script or a command."""

from collections import deque
from collections.abc import Hashable
from copy import copy
from dataclasses import replace
from pathlib import Path
from types import GeneratorType
from typing import Any, Self, TypeVar

from ngramstudio.base.lazy import remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query
from ngramstudio.counts import Corpus, CountsOnly, TrainingData
from ngramstudio.models import Model
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project.index.opening import index_behind
from ngramstudio.project.library import Library
from ngramstudio.project.records import Snapshot
from ngramstudio.project.selection import Selection
from ngramstudio.project.settings import Settings
from ngramstudio.project.sources import Sources, gather_work, listed
from ngramstudio.project.study import Study, within_order
from ngramstudio.project.work import Work
from ngramstudio.reading import ReadOptions

T = TypeVar("T")
_REMEMBERED = 3  # results for each slot


class Project(Study):
    """A saved project, or new work on some texts. It keeps whatever is worked out from it."""

    def __init__(
        self,
        snapshot: Snapshot,
        path: Path | None = None,
        progress: Progress = SILENT,
        loaded: TrainingData | None = None,
    ) -> None:
        super().__init__(snapshot.work, snapshot.selection)
        self.path = path  # of its file, if it has one
        self.saved = (path, self.work) if path else None
        self.progress = progress
        self._given: tuple[ModelSpec, Model] | None = None
        self._loaded = {self.library: loaded} if loaded else {}
        self._results: dict[Hashable, deque[tuple[Query[Any], Any]]] = {}

    @classmethod
    def read(
        cls, sources: Sources, how: ReadOptions | None = None, progress: Progress = SILENT
    ) -> Self:
        """The first project among the sources, if any, supplies all but the other texts."""
        given = listed(sources)
        project = cls(*gather_work(given, how, progress), progress)
        if len(given) > 1:
            project.saved = None
        return project

    @classmethod
    def of(cls, source: "Studied | Model", progress: Progress = SILENT) -> "Project":
        """Whatever a function of the API was given, reporting to `progress`."""
        if isinstance(source, Project):
            project = copy(source)
            project.progress = source.progress if progress is SILENT else progress
            return project
        if isinstance(source, Model):
            return cls(Snapshot(Work()), None, progress).using(source)
        if not isinstance(source, Corpus | CountsOnly):
            return cls.read(source, None, progress).within_counts()
        if origin := _origin(source):
            return cls.of(origin[0], progress)
        library = Library(options=source.options)
        if source.has_text:
            corpus = source.with_text()
            valid = corpus.valid.tokens.documents if corpus.valid else ()
            library = Library("", corpus.documents, (), corpus.options, corpus.limit, valid)
            library = replace(library, index=index_behind(corpus))
        return cls(Snapshot(Work(library)), None, progress, source).within_counts()

    def __repr__(self) -> str:
        name = self.path.name if self.path else self.library.title
        return f"<Project {name!r}: {len(self.library.documents):,} documents, {self.work.labels}>"

    def with_work(self, work: Work, selection: Selection | None = None) -> Self:
        """Another project that shares this one's results."""
        project = copy(self)
        project.work, project.selection = work, selection or self.selection
        return project

    def with_settings(self, kind: type[Settings], **values: Any) -> Self:
        """With those of the values that are not None, in the settings or view of this class."""
        given = {name: value for name, value in values.items() if value is not None}
        if Work.holds(kind):
            return self.with_work(self.work.with_changes(kind, **given))
        return self.with_work(self.work, self.selection.with_changes(kind, **given))

    def sampled(self, tokens: int) -> Self:
        """With a sample in the place of an index."""
        library = self.library.sample(tokens, self.progress)
        return self if library is self.library else self.with_work(self.work.with_library(library))

    def within_counts(self) -> Self:
        """New work on a count file or an index takes orders no higher than it has."""
        if self.library.index and not self.path:
            order = self.library.index.manifest.order
            return self.with_work(*within_order(order, self.work, self.selection))
        if self.path or self.library.documents or not (self.library.count_file or self._loaded):
            return self
        return self.with_work(*within_order(self.loaded.counted_order, self.work, self.selection))

    def using(self, model: Model) -> Self:
        """With this finished model as the active one."""
        project = copy(self)
        project._given = self.work.model, model
        return project

    def model_at(self, place: int) -> Model:
        if self._given and self._given[0] is self.work.models[place]:
            return self._given[1]
        return super().model_at(place)

    def detached(self) -> TrainingData:
        """The chosen groups on their own. A saved project's remember its settings."""
        if self.path:
            origin = copy(self)
            origin.progress = SILENT
            _origin(self.training)[:] = [origin]
        return self.training

    def need(self, query: Query[T], slot: object = None) -> T:
        results = self._results.setdefault(slot or query.function, deque(maxlen=_REMEMBERED))
        for asked, result in results:
            if asked == query:
                return result
        result = query(self.progress)
        if isinstance(result, GeneratorType):
            (result,) = deque(result, maxlen=1)
        results.append((query, result))
        return result

    def load(self, order: int = 1) -> TrainingData:
        """Tokenise now, and refuse at once if counting to this order would not fit in memory."""
        if self.library not in self._loaded:
            cached = self.path is not None
            self._loaded[self.library] = self.library.load(self.progress, None, order, cached)
        return self._loaded[self.library]

    @property
    def loaded(self) -> TrainingData:
        return self.load()


@remembered
def _origin(corpus: TrainingData) -> list[Project]:
    """The project that a corpus was loaded from, if any."""
    return []


Studied = Project | Corpus | CountsOnly | Sources
