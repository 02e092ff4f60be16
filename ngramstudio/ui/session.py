"""The state that all panels share: the open texts, the selection, and what follows from them."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from typing import Any

from PySide6.QtCore import QObject, Signal

from ngramstudio.analysis.prediction.focus import Focus
from ngramstudio.base.errors import Cancelled, InputError
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import Stream, TextOptions, Vocabulary
from ngramstudio.corpus.typed import START, read_history, spell
from ngramstudio.counts import Corpus, Counts
from ngramstudio.models import Model
from ngramstudio.models.arpa import read_arpa
from ngramstudio.project import Library, ModelSpec, Selection
from ngramstudio.project.library import subcorpus
from ngramstudio.ui.history import History
from ngramstudio.ui.jobs import Jobs, describe
from ngramstudio.ui.results import NotReady, Query, Results, ask

Edit = Callable[[Library, Progress], Library]
_OPENING = "opening"


class Session(QObject):
    """Its properties raise NotReady while a thing is being built, and InputError if there is none.

    `Panel.request` handles both, so panels simply read what they need.
    """

    changed = Signal()
    selected = Signal(object)  # the selection before this one
    opened = Signal()
    problem = Signal(str)
    advice = Signal(str)
    notice = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.selections = History(Selection())
        self.libraries = History(Library())
        self._corpus: Corpus | None = None
        self.imported: dict[str, Model] = {}  # by file
        self._edits: list[Edit] = []
        self._wanted: Library | None = None
        self._focuses: list[Focus] = []
        self._typed: tuple[Any, ...] = ()
        self._results = Results(self.jobs, self)
        self._results.arrived.connect(self.changed)

    # The selection

    @property
    def selection(self) -> Selection:
        return self.selections.current

    def select(self, gesture: Hashable = None, **changes: Any) -> None:
        """Changes that share a `gesture`, such as one drag, are a single step for Back."""
        if changes.keys() & {"text", "starts_sentence", "history", "word", "groups", "active"}:
            changes.setdefault("lines", None)
        if changes.keys() & {"text", "starts_sentence"}:
            changes = {"history": None, "word": None, **changes}
        self.set_selection(replace(self.selection, **changes), gesture)

    def set_selection(self, selection: Selection, gesture: Hashable = None) -> None:
        if selection != (before := self.selection):
            self.selections.push(selection, gesture)
            self._announce(before)

    def select_ngram(self, words: Sequence[str], **changes: Any) -> None:
        """Make the last word the word, and the others the history."""
        self.select_history(words[:-1], word=words[-1], **changes)

    def select_history(self, history: Sequence[str], **changes: Any) -> None:
        starts, guests = START in history[:1], changes.get("guests", self.selection.guests)
        text = spell(tuple(history[starts:]), guests[0][1].options if guests else self.options)
        self.select(text=text, starts_sentence=starts, history=tuple(history), **changes)

    def setting(self, key: str, default: Any = None) -> Any:
        return self.selection.settings.get(key, default)

    def set_setting(self, key: str, value: Any, gesture: Hashable = None) -> None:
        """Keep a JSON value that a workspace's panels share, and that a project saves."""
        self.select(gesture, settings={**self.selection.settings, key: value})

    def step(self, by: int) -> None:
        """Back (-1) or Forward (1)."""
        before = self.selection
        self.selections.step(by)
        self._announce(before)

    def _announce(self, before: Selection) -> None:
        if before.models != self.selection.models:
            in_use = {spec.arpa for spec in self.selection.models}
            self.imported = {file: m for file, m in self.imported.items() if file in in_use}
        self.selected.emit(before)
        self.changed.emit()

    # The texts

    @property
    def library(self) -> Library:
        return self.libraries.current

    @property
    def options(self) -> TextOptions:
        return self._corpus.options if self._corpus else self.library.options

    def open(
        self,
        fetch: Callable[[Progress], Library | tuple[Library, Selection]],
        then: Callable[[], None] = lambda: None,
        failed: Callable[[Exception], None] | None = None,
        step: int = 0,
    ) -> None:
        """Read and tokenise in the background. What is open stays until that has succeeded."""
        earlier, order = self._corpus, self.selection.order

        def work(progress: Progress) -> tuple[Library, Selection | None, Corpus | None]:
            fetched = fetch(progress)
            library, selection = fetched if isinstance(fetched, tuple) else (fetched, None)
            return library, selection, _prepare(library, earlier, order, progress)

        def done(result: tuple[Library, Selection | None, Corpus | None]) -> None:
            library, selection, self._corpus = result
            self.libraries.step(step) if step else self.libraries.push(library)
            before = self.selection
            kept = tuple(group for group in before.groups if group in library.groups)
            fresh = replace(before.of_new_texts(), groups=kept)
            self.selections = History(selection or fresh)
            self._results.forget()
            self._focuses, self._typed = [], ()
            then()
            if self._corpus and self._corpus.notes:
                self.advice.emit(" ".join(self._corpus.notes))
            self.opened.emit()
            self._announce(before)

        def fail(error: Exception) -> None:
            (failed or self.complain)(error)
            self.changed.emit()

        self._wanted, self._edits = None, []
        self.jobs.submit(_OPENING, work, done, fail, "build")
        self.changed.emit()

    @property
    def opening(self) -> bool:
        return self.jobs.pending(_OPENING)

    @property
    def wanted(self) -> Library:
        """The library with any change of settings that is still being applied."""
        return self._wanted if self._wanted and self.opening else self.library

    def edit(
        self,
        change: Edit,
        then: Callable[[], None] = lambda: None,
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        """Change the open library. Edits that are still under way are done again, before it."""
        if self.opening and not self._edits:
            return self.notice.emit("Wait until the texts have opened.")
        start, edits = self.library, [*self._edits * self.opening, change]

        def fetch(progress: Progress) -> Library:
            return reduce(lambda library, edit: edit(library, progress), edits, start)

        self.open(fetch, then, failed)
        self._edits = edits
        return None

    def change_library(self, **changes: Any) -> None:
        wanted = replace(self.wanted, **changes)
        self.edit(lambda library, _: replace(library, **changes))
        self._wanted = wanted if self._edits else None
        self.changed.emit()

    def forget_undo(self) -> None:
        self.libraries = History(self.library)

    def can_undo(self, by: int) -> bool:
        library = self.libraries.peek(by)
        return bool(library and library.title)

    def undo(self, by: int = -1) -> None:
        """Undo (-1) or redo (1) a change of the texts or their settings."""
        if library := self.libraries.peek(by):
            self.open(lambda _: library, step=by)

    # What follows from both

    def need(self, query: Query, slot: Hashable = None) -> Any:
        """A shared result, built once with progress and Cancel. See `Results.need`."""
        return self._results.need(query, slot)

    def retry(self) -> None:
        self._results.forget(only_failures=True)
        self.changed.emit()

    def run(self, query: Query, done: Callable[[Any], None]) -> None:
        """Do something once, such as an export, with progress and Cancel."""
        self.jobs.submit(object(), query, done, self.complain, "build")

    def complain(self, error: Exception) -> None:
        (self.notice if isinstance(error, Cancelled) else self.problem).emit(describe(error))

    @property
    def corpus(self) -> Corpus:
        """All the documents, whatever groups are chosen."""
        if self._corpus is None:
            if self.opening:
                raise NotReady
            raise InputError("Drop files or a folder here, or choose File › Open.")
        return self._corpus

    @property
    def training(self) -> Corpus:
        """The chosen groups."""
        if not self.selection.groups:
            return self.corpus
        return self.need(ask(subcorpus, self.corpus, self.selection.groups, self.library.limit))

    @property
    def stream(self) -> Stream:
        return self.training.stream()

    def counts(self, order: int = 0) -> Counts:
        """The chosen groups, counted at least to `order`; by default, to the selection's."""
        training, order = self.training, order or self.selection.order
        if training.counted_order < order:
            self.need(ask(Corpus.index, training, order), slot=("counts", order))
        return training.index(order)

    @property
    def model(self) -> Model:
        guests = self.selection.guests
        return guests[0][1] if guests else self.model_at(self.selection.active)

    @property
    def models(self) -> dict[str, Model]:
        """The models to show side by side, by name. Only the active one is waited for."""
        selection, found = self.selection, dict(self.selection.guests)
        for place, name in enumerate(() if found else selection.labels):
            with suppress(*() if place == selection.active else (NotReady, InputError, Cancelled)):
                found[name] = self.model_at(place)
        return found

    @property
    def focus(self) -> Focus:
        return self.focus_of(self.model)

    def focus_of(self, model: Model) -> Focus:
        s = self.selection
        if self._typed != (typed := (s.text, s.starts_sentence, s.history, s.word)):
            self._typed, self._focuses = typed, []
        if not (focus := next((f for f in self._focuses if f.model is model), None)):
            if s.history is None:
                focus = Focus.typed(model, s.text, s.starts_sentence, s.word)
            else:
                focus = Focus(model, s.history, chosen=s.word)
            self._focuses = [*self._focuses[-max(len(s.models), len(s.guests)) :], focus]
        return focus

    def model_at(self, place: int) -> Model:
        spec = replace(self.selection.models[place], name="")
        if spec.arpa in self.imported:
            return self.imported[spec.arpa]
        return self.need(
            ask(fit_model, spec, None if spec.arpa else self.training), ("model", place)
        )


def _prepare(
    library: Library, earlier: Corpus | None, order: int, progress: Progress
) -> Corpus | None:
    if library.empty:
        return None
    corpus = library.load(progress, earlier, order)
    counts = corpus.index(1 if library.count_file else order, progress)
    _prepare_typing(counts.vocabulary, counts.options, progress)
    return corpus


def fit_model(spec: ModelSpec, training: Corpus | None, progress: Progress) -> Model:
    if training:
        progress.report(f"Estimating {spec.estimator.title}")
        model = spec.estimator.fit(training, spec.order, progress)
    else:
        model = read_arpa(spec.arpa, progress)
    _prepare_typing(model.vocabulary, model.options, progress)
    return model


def _prepare_typing(vocabulary: Vocabulary, options: TextOptions, progress: Progress) -> None:
    """Do now what the first keystroke would otherwise do on the window's thread."""
    progress.check()
    vocabulary.starting_with("")
    read_history("", options)
