"""Every way of getting text, or a model, into a session."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from ngramstudio.base.attachment import Attachment
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import ask
from ngramstudio.corpus import TextOptions
from ngramstudio.models.saved import is_model_file
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project import Library, Selection, Work
from ngramstudio.project.file import is_project
from ngramstudio.project.index.automatic import gather_or_index, indexing_note
from ngramstudio.project.metadata import with_sheets_among
from ngramstudio.project.records import Snapshot
from ngramstudio.project.sources import TOKENISED, gather
from ngramstudio.reading import AmbiguousColumn, ReadOptions
from ngramstudio.ui.session import Session, Then
from ngramstudio.ui.widgets import dialogs

_MOST_SNIFFED = 20  # files that are looked at, on the window's thread, for being models


class Shape(NamedTuple):
    """A change to work that is being opened, such as by the command line's options."""

    change: Callable[[Snapshot, Progress], Snapshot]
    # What that does to the text options, which an index must know before it has any text.
    adjust: Callable[[TextOptions], TextOptions] = lambda options: options


class Opener:
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._parent = parent
        self._session = session
        self.may_ask = True

    def open(
        self,
        paths: Sequence[str],
        shape: Shape | None = None,
        how: ReadOptions | None = None,
        then: Then = lambda: None,
    ) -> None:
        """Replace the work."""
        suggested: list[TextOptions] = []

        def fetch(how: ReadOptions | None, progress: Progress) -> Library | tuple[Work, Selection]:
            adjust = shape.adjust if shape else lambda options: options
            library = gather_or_index(paths, how, adjust, progress)
            suggested.append(library.options)
            if not shape:
                return library
            work, selection = shaped(shape, Work(library), Selection(), progress)
            return replace(work, library=work.library.by_content(progress)), selection

        def opened() -> None:
            then()
            library = self._session.library
            if library.index:
                self._session.advice.emit(indexing_note(library))
            elif suggested[0].tokeniser.as_written and suggested[0] == library.options:
                self._session.advice.emit(TOKENISED)

        def attempt(how: ReadOptions | None) -> None:
            self._session.open(partial(fetch, how), opened, partial(self._failed, attempt, how))

        attempt(how)

    def add(self, paths: Sequence[str], how: ReadOptions | None = None) -> None:
        """Add to the texts; a file that was skipped before is no longer listed as such."""
        texts, models = texts_and_models(paths)
        for model in models:
            self.import_model(model)

        def merge(library: Library, found: Library) -> Library:
            skipped = tuple(file for file in library.skipped if file.source not in texts)
            return replace(library, skipped=skipped).plus(found)

        self._read(texts, how, merge)

    def choose_validation(self) -> None:
        paths = dialogs.files_to_open(self._parent, "Text to tune on")
        self._read(paths, None, lambda library, found: replace(library, valid=found.texts()))

    def choose_models(self) -> None:
        for path in dialogs.files_to_open(self._parent, "Import saved models or ARPA files"):
            self.import_model(path)

    def import_model(self, path: str, then: Then = lambda: None) -> None:
        self._session.add_model(ModelSpec(file=Attachment(path)), then)

    def read_for(self, paths: Sequence[str], done: Callable[[Library], None]) -> None:
        """Read files that take another role than the corpus's, such as a test text."""

        def take(library: Library) -> None:
            if library.skipped:
                count, first = plural(len(library.skipped), "file"), library.skipped[0].name
                self._session.notice.emit(f"Skipped {count}, such as {first}.")
            done(library)

        if paths:
            self._session.run(ask(_by_content, paths), take)

    def _read(
        self,
        paths: Sequence[str],
        how: ReadOptions | None,
        merge: Callable[[Library, Library], Library],
    ) -> None:
        def change(library: Library, progress: Progress) -> Library:
            library, texts = with_sheets_among(library, paths, progress)
            return merge(library, gather(texts, how, progress)) if texts else library

        if paths:
            again = partial(self._read, paths, merge=merge)
            self._session.edit(change, failed=partial(self._failed, again, how))

    def _failed(
        self, again: Callable[[ReadOptions], None], how: ReadOptions | None, error: Exception
    ) -> None:
        if not (isinstance(error, AmbiguousColumn) and self.may_ask):
            self._session.complain(error)
        elif column := ask_column(self._parent, error.columns):
            again(replace(how or ReadOptions(), text_column=column))


def shaped(
    shape: Shape | None, work: Work, selection: Selection, progress: Progress
) -> tuple[Work, Selection]:
    if not shape:
        return work, selection
    result = shape.change(Snapshot(work, selection), progress)
    return result.work, result.selection


def _by_content(paths: Sequence[str], progress: Progress) -> Library:
    return replace(gather(paths, None, progress), valid=()).by_content(progress)


def texts_and_models(paths: Sequence[str]) -> tuple[list[str], list[str]]:
    files = (path for path in paths[:_MOST_SNIFFED] if Path(path).is_file())
    models = [path for path in files if not is_project(path) and is_model_file(path)]
    return [path for path in paths if path not in models], models


def ask_column(parent: QWidget, columns: Sequence[str]) -> str | None:
    return dialogs.ask_choice(parent, "Text column", "Which column holds the text?", list(columns))
