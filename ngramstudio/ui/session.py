"""The state that all panels share: the user's work, where they are looking, and what follows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from ngramstudio.base.attachment import Attachment
from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.base.outputs import check_not_input
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.corpus import TextOptions, Vocabulary
from ngramstudio.corpus.typed import START, read_history
from ngramstudio.counts import TrainingData
from ngramstudio.models import Model
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project import Library, Selection, Study, Work
from ngramstudio.project.file import PROJECT
from ngramstudio.project.settings import Settings
from ngramstudio.project.study import within_order
from ngramstudio.ui.history import History
from ngramstudio.ui.jobs import Jobs, describe
from ngramstudio.ui.results import Results

T = TypeVar("T")
Edit = Callable[[Library, Progress], Library]
Fetch = Callable[[Progress], Library | tuple[Work, Selection]]
Then = Callable[[], Any]
Failed = Callable[[Exception], None]
_OPENING = "opening"


class Session(Study, QObject):
    """Its properties raise NotReady while a thing is being built, and InputError if there is none.

    `Panel.request` handles both, so panels simply read what they need. Undo steps through
    `works`, and Back through `selections`; neither touches the other.
    """

    changed = Signal()
    selected = Signal(object)  # the selection before this one
    wanted_panel = Signal(str)  # by its title, or its `raised_by` although that has not changed
    opened = Signal()  # other texts, or the same ones changed
    problem = Signal(str)
    advice = Signal(str)  # about the open texts; "" takes it back
    notice = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        QObject.__init__(self, parent)
        Study.__init__(self, Work(), Selection())
        self.jobs = Jobs(self)
        self.works = History(self.work)
        self.selections = History(self.selection)
        self.generation = 0  # how often the work has been replaced
        self._loaded: TrainingData | None = None
        self._imported: dict[Attachment, Model] = {}
        self._edits: list[Edit] = []
        self._wanted: Library | None = None
        self._results = Results(self.jobs, self)
        self._results.arrived.connect(self.changed)

    # Where the user is looking

    def select(self, gesture: object = None, **changes: Any) -> None:
        """Changes that share a `gesture`, such as one drag, are a single step for Back."""
        if changes.keys() & {"text", "starts_sentence", "history", "word"}:
            changes.setdefault("lines", None)
        if changes.keys() & {"text", "starts_sentence"}:
            changes = {"history": None, "word": None, **changes}
        self._set_selection(replace(self.selection, **changes), gesture)

    def select_ngram(self, words: Sequence[str], **changes: Any) -> None:
        """Make the last word the word, and the others the history."""
        self.select_history(words[:-1], word=words[-1], **changes)

    def select_history(
        self, history: Sequence[str], options: TextOptions | None = None, **changes: Any
    ) -> None:
        """`options` are those of the tokens, if they are not the corpus's."""
        starts = START in history[:1]
        text = (options or self.options).tokeniser.spell(tuple(history[starts:]))
        self.select(text=text, starts_sentence=starts, history=tuple(history), **changes)

    def step(self, by: int) -> None:
        """Back (-1) or Forward (1)."""
        self.selections.step(by)
        self._announce()

    def _set_selection(self, selection: Selection, gesture: object) -> None:
        if selection != self.selection:
            self.selections.push(selection, gesture)
            if gesture is None:
                self.works.end_gesture()
            self._announce()

    # The work

    def change(self, kind: type[Settings], gesture: object = None, **changes: Any) -> None:
        """Change the settings or the view of this class."""
        if Work.holds(kind):
            self.set_work(self.work.with_changes(kind, **changes), gesture)
        else:
            self._set_selection(self.selection.with_changes(kind, **changes), gesture)

    def set_work(self, work: Work, gesture: object = None) -> None:
        """Any change but one of the library, which takes time: see `edit`."""
        if work != self.work:
            self.works.push(work, gesture)
            self._announce()

    def choose_groups(self, groups: tuple[str, ...]) -> None:
        self.change(Work, groups=groups)

    def add_model(self, spec: ModelSpec, then: Then = lambda: None) -> None:
        """Copy and read a model's file. It joins the models only once that has succeeded."""

        def read(progress: Progress) -> tuple[ModelSpec, Model]:
            copied = replace(spec, file=spec.file and spec.file.copied(progress))
            return copied, _fit(copied, None, progress)

        def done(result: tuple[ModelSpec, Model]) -> None:
            copied, model = result
            assert copied.file
            self._imported[copied.file] = model
            work = self.work.with_added(copied)
            if self.library.empty and not self.opening:  # the others have nothing to count
                imported = tuple(each for each in work.models if each.file)
                work = replace(work, models=imported, active=len(imported) - 1)
            self.set_work(work)
            then()

        self.run(ask(read), done)

    def undo(self, by: int = -1) -> None:
        """Undo (-1) or redo (1) a change to the work."""
        target = self.works.peek(by)
        if not target or self.opening:
            return

        def arrive(library: Library) -> None:
            if self.works.peek(by) is target:
                self.works.step(by)
            else:  # more was changed in the meantime
                self.works.push(self.work.with_library(library))
            self.selections = History(self.selection.after_edit())

        if target.library is self.library:
            self.works.step(by)
            self._announce()
        else:
            self._load(lambda _: target.library, arrive)

    def _announce(self) -> None:
        before, self.work = self.work, self.works.current
        if _models_of(before) != _models_of(self.work):
            self._drop_unused_files()
            self.selections.amend(self.selections.current.after_change_of_model())
        earlier, self.selection = self.selection, self.selections.current
        if earlier is not self.selection:
            self.selected.emit(earlier)
        self.changed.emit()

    def _drop_unused_files(self) -> None:
        files = {spec.file for spec in self.work.models}
        self._imported = {file: model for file, model in self._imported.items() if file in files}

    # The texts

    @property
    def options(self) -> TextOptions:
        return self._loaded.options if self._loaded else self.library.options

    @property
    def opening(self) -> bool:
        return self.jobs.pending(_OPENING)

    @property
    def editing(self) -> bool:
        """Whether a change to the library is still being applied."""
        return self.opening and bool(self._edits)

    @property
    def wanted(self) -> Library:
        """The library with any change of settings that is still being applied."""
        return self._wanted if self._wanted and self.opening else self.library

    def open(
        self,
        fetch: Fetch,
        then: Then = lambda: None,
        failed: Failed | None = None,
        cached: bool = False,
    ) -> None:
        """Replace the work, once the new one has been read. Nothing of the old one's texts stays.

        `cached` says that it comes from a project, whose index may be on disk.
        """
        given: list[tuple[Work, Selection]] = []

        def library(progress: Progress) -> Library:
            fetched = fetch(progress)
            if isinstance(fetched, Library):
                return fetched.by_content(progress)
            given.append(fetched)
            return fetched[0].library

        def arrive(library: Library) -> None:
            work = self.work.afresh(library)
            order = work.model.order if self.work.textbook else self.selection.order
            work, selection = given[0] if given else (work, Selection(order=order))
            if not cached and (library.count_file or library.index) and self._loaded:
                work, selection = within_order(self._loaded.counted_order, work, selection)
            self.works, self.selections = History(work), History(selection)
            self.generation += 1
            self.advice.emit("")

        self._load(library, arrive, then, failed, cached)

    def edit(self, change: Edit, then: Then = lambda: None, failed: Failed | None = None) -> None:
        """Change the open library. Edits that are still under way are done again, before it."""
        if self.opening and not self._edits:
            self.notice.emit("Wait until the texts have opened.")
            return
        start = self.library
        edits = [*self._edits, change] if self.opening else [change]

        def fetch(progress: Progress) -> Library:
            library = reduce(lambda library, edit: edit(library, progress), edits, start)
            return library if start.count_file else library.by_content(progress)

        def arrive(library: Library) -> None:
            self.works.push(self.work.with_library(library))
            self.selections = History(self.selection.after_edit())

        self._load(fetch, arrive, then, failed, edits=edits)

    def change_library(self, **changes: Any) -> None:
        wanted = replace(self.wanted, **changes)
        self.edit(lambda library, _: replace(library, **changes))
        self._wanted = wanted if self._edits else None
        self.changed.emit()

    def use_a_sample(self) -> None:
        """In place of an index, a part of it that fits in memory."""
        note = "This is a sample. Undo brings the index back."
        self.edit(
            lambda library, progress: library.sample(progress=progress),
            lambda: self.advice.emit(note),
        )

    def _load(
        self,
        fetch: Callable[[Progress], Library],
        arrive: Callable[[Library], None],
        then: Then = lambda: None,
        failed: Failed | None = None,
        cached: bool = False,
        edits: Sequence[Edit] = (),
    ) -> None:
        """Read and tokenise in the background. What is open stays until that has succeeded."""
        earlier, order = self._loaded, self.selection.order

        def work(progress: Progress) -> tuple[Library, TrainingData | None]:
            library = fetch(progress)
            if library.empty:
                return library, None
            loaded = library.load(progress, earlier, order, cached)
            counts = loaded.index(1 if library.count_file or library.index else order, progress)
            _prepare_typing(counts.vocabulary, counts.options, progress)
            return library, loaded

        def done(result: tuple[Library, TrainingData | None]) -> None:
            library, self._loaded = result
            arrive(library)
            before = self.selection
            self.work, self.selection = self.works.current, self.selections.current
            self._drop_unused_files()
            self._results.forget()
            self._focuses = []
            then()
            if self._loaded and self._loaded.notes:
                self.advice.emit(" ".join(self._loaded.notes))
            self.opened.emit()
            self.selected.emit(before)
            self.changed.emit()

        def fail(error: Exception) -> None:
            (failed or self.complain)(error)
            self.changed.emit()

        self._wanted, self._edits = None, list(edits)
        self.jobs.submit(_OPENING, work, done, fail, "build")
        self.changed.emit()

    # What follows

    @property
    def loaded(self) -> TrainingData:
        if self._loaded is None:
            if self.opening:
                raise NotReady
            if self._imported:  # dropping a text would replace the model
                raise InputError("This needs text. Corpus › Add files opens some beside the model.")
            raise InputError("Drop files or a folder here, or choose File › Open.")
        return self._loaded

    def need(self, query: Query[T], slot: object = None) -> T:
        return self._results.need(query, slot)

    def model_at(self, place: int) -> Model:
        file = self.work.models[place].file
        if file in self._imported:
            return self._imported[file]
        model = super().model_at(place)
        if file:  # so that a change to the texts does not read it again
            self._imported[file] = model
        return model

    def _fitting(self, spec: ModelSpec) -> Query[Model]:
        return ask(_fit, *super()._fitting(spec).arguments)

    def retry(self) -> None:
        self._results.forget(only_failures=True)
        self.changed.emit()

    # Things that are done once

    def run(self, query: Query[T], done: Callable[[T], Any]) -> None:
        """With progress and Cancel. Its result never reaches work that was opened meanwhile."""
        generation = self.generation

        def deliver(result: T) -> None:
            if generation == self.generation:
                done(result)

        self.jobs.submit(object(), query, deliver, self.complain, "build")

    def write(
        self, path: Path, write: Query[T], done: Callable[[T], Any], failed: Failed, key: object
    ) -> None:
        """Write a file, never over one of the work's sources. Closing the window waits for it."""
        current = self.work

        def work(progress: Progress) -> T:
            check_not_input(path, current.sources)
            return write(progress)

        self.jobs.submit(key, work, done, failed, "build", writes=True)

    def export(self, path: Path, write: Query[str | None]) -> None:
        """`write` may return what to tell the user."""

        def done(notice: str | None) -> None:
            self.notice.emit(notice or f"Saved {path}")

        if PROJECT.fits(path):
            self.problem.emit(f"{path} is a project, and would be lost. Choose another name.")
        else:
            self.write(path, write, done, self.complain, key=object())

    def complain(self, error: Exception) -> None:
        (self.notice if isinstance(error, Cancelled) else self.problem).emit(describe(error))


def _models_of(work: Work) -> object:
    """All that decides which models are shown."""
    return work.models, work.active, work.groups, work.where


def _fit(spec: ModelSpec, training: TrainingData | None, progress: Progress) -> Model:
    model = spec.fit(training, progress)
    _prepare_typing(model.vocabulary, model.options, progress)
    return model


def _prepare_typing(vocabulary: Vocabulary, options: TextOptions, progress: Progress) -> None:
    """Do now what the first keystroke would otherwise do on the window's thread."""
    progress.check()
    vocabulary.starting_with("")
    read_history("", options)
