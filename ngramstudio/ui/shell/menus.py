"""The menu bar, and what its entries do."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QActionGroup, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QMenu

from ngramstudio import __version__
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import ask
from ngramstudio.project import Library, cache
from ngramstudio.project.recovery import delete_copies
from ngramstudio.project.samples import EXERCISES, PASTED, Exercise, edited, pasted
from ngramstudio.reading.samples import SAMPLES, Sample, fetch
from ngramstudio.ui.panels.documents.documents import DocumentsPanel
from ngramstudio.ui.panels.documents.preview import PreviewPanel
from ngramstudio.ui.shell.arpa_export import export_arpa
from ngramstudio.ui.shell.frame import Frame
from ngramstudio.ui.shell.keeper import KINDS
from ngramstudio.ui.shell.log import log_file
from ngramstudio.ui.shell.manual import Manual
from ngramstudio.ui.shell.paste import ask_for_text
from ngramstudio.ui.shell.tour import Tour
from ngramstudio.ui.theme import THEMES
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import fill_on_show, literal, tooltip

Key = QKeySequence.StandardKey


class Menus:
    def __init__(self, window: Frame, tour: Tour) -> None:
        self._window = window
        self._session = window.session
        self._tour = tour
        menus: dict[str, Callable[[QMenu], Any]] = {
            "&File": self._file,
            "&Corpus": self._corpus,
            "&Model": self._model,
            "&View": self._view,
            "&Panels": partial(fill_on_show, fill=self._panels),
            "&Help": self._help,
        }
        # PySide may drop a menu, with its actions, once no Python name refers to it.
        self._menus = [window.menuBar().addMenu(title) for title in menus]
        for menu, fill in zip(self._menus, menus.values(), strict=True):
            menu.setToolTipsVisible(True)
            fill(menu)

    def _file(self, menu: QMenu) -> None:
        window, keeper = self._window, self._window.keeper
        _add(
            menu,
            "&Open files…",
            lambda: window.open(dialogs.files_to_open(window, "Open texts")),
            Key.Open,
        )
        _add(
            menu,
            "Open &folder…",
            lambda: window.open(dialogs.folder_to_open(window)),
            "Ctrl+Shift+O",
        )
        _add(
            menu,
            "Open pro&ject…",
            lambda: window.open(dialogs.files_to_open(window, "Open project", KINDS)[:1]),
        )
        fill_on_show(menu.addMenu("Open &recent"), self._recent)
        _add(menu, "&Paste text…", self._paste, "Ctrl+Shift+V")
        samples = menu.addMenu("Sa&mples")
        samples.setToolTipsVisible(True)
        _add(samples, "The Python reference", lambda: keeper.when_safe(window.open_sample))
        for sample in SAMPLES:
            action = _add(
                samples,
                f"{sample.title} (download)",
                partial(keeper.when_safe, partial(self._download, sample)),
            )
            action.setToolTip(tooltip(sample.description))
        samples.addSection("Exercises")
        for exercise in EXERCISES:
            _add(
                samples,
                exercise.title,
                partial(keeper.when_safe, partial(self._exercise, exercise)),
            )
        menu.addSeparator()
        _add(menu, "&Save project", keeper.save, Key.Save)
        _add(menu, "Save project &as…", lambda: keeper.save(rename=True), "Ctrl+Shift+S")
        menu.addSeparator()
        _add(menu, "&Clear cache and recovery copies…", self._clear)
        _add(menu, "&Quit", window.close, "Ctrl+Q")

    def _corpus(self, menu: QMenu) -> None:
        window, session = self._window, self._session
        undo = _add(menu, "&Undo", session.undo, Key.Undo)
        undo.setToolTip("Take back the last change to the texts, the models or any setting")
        redo = _add(menu, "&Redo", lambda: session.undo(1), Key.Redo)
        _follow(session.changed, lambda: undo.setEnabled(bool(session.works.peek(-1))))
        _follow(session.changed, lambda: redo.setEnabled(bool(session.works.peek(1))))
        menu.addSeparator()
        _add(
            menu,
            "Add &files…",
            lambda: window.opener.add(dialogs.files_to_open(window, "Add texts")),
        )
        _add(menu, "Add f&older…", lambda: window.opener.add(dialogs.folder_to_open(window)))
        _add(menu, "&Documents and groups", lambda: window.desk.reveal(DocumentsPanel), "Ctrl+D")
        _add(menu, "&Text settings", lambda: window.desk.reveal(PreviewPanel), "Ctrl+T")
        menu.addSeparator()
        _add(menu, "Choose &validation text…", window.opener.choose_validation)
        held_out = _add(
            menu, "Tune on a slice of the corpus", lambda: session.change_library(valid=())
        )
        _follow(session.changed, lambda: held_out.setEnabled(bool(session.library.valid)))

    def _model(self, menu: QMenu) -> None:
        window, session = self._window, self._session
        _add(menu, "&Import model…", self._import)
        _add(menu, "&Save model…", lambda: export_arpa(window, session, saved=True))
        _add(menu, "&Export ARPA…", lambda: export_arpa(window, session), "Ctrl+E")
        menu.addSeparator()
        textbook = _add(
            menu, "&Textbook setting", lambda: self._set_textbook(not session.work.textbook)
        )
        textbook.setToolTip(
            "A sentence a line, a closed vocabulary and plain unigrams, as in exercises"
        )
        textbook.setCheckable(True)
        _follow(session.changed, lambda: textbook.setChecked(session.work.textbook))
        _add(menu, "&Cancel work in progress", session.jobs.cancel_builds, "Ctrl+.")

    def _view(self, menu: QMenu) -> None:
        window = self._window
        _add(menu, "&Back", lambda: self._session.step(-1), Key.Back)
        _add(menu, "&Forward", lambda: self._session.step(1), Key.Forward)
        _add(menu, "Go to the &context", window.context_bar.start_typing, "Ctrl+L")
        _add(menu, "Go to the &next panel", lambda: window.desk.focus_next_panel(), "F6")
        menu.addSeparator()
        for place, title in enumerate(window.desks, 1):
            _add(menu, title, partial(window.show_workspace, title), f"Ctrl+{place % 10}")
        menu.addSeparator()
        themes, group = menu.addMenu("&Theme"), QActionGroup(menu)
        for theme in THEMES:
            action = group.addAction(
                _add(themes, theme.capitalize(), partial(window.set_theme, theme))
            )
            action.setCheckable(True)
            action.setChecked(theme == window.theme)
        _add(menu, "&Reset layout", lambda: window.desk.restore(b""))

    def _panels(self, menu: QMenu) -> None:
        desk = self._window.desk
        for kind in desk.kinds:
            action = _add(menu, literal(kind.title), partial(desk.reveal, kind))
            action.setToolTip(tooltip(kind.purpose))
            if kind is desk.workspace.panels[-1]:
                menu.addSeparator()

    def _help(self, menu: QMenu) -> None:
        window = self._window
        _add(menu, "&Manual", lambda: Manual(window).show(), Key.HelpContents)
        _add(menu, "&Tour", self._tour.start)
        _add(menu, "Show &log", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(log_file())))
        about = f"N-gram Studio {__version__}. Free software under the MIT licence."
        _add(menu, "&About", lambda: window.advice.say(about))

    def _recent(self, menu: QMenu) -> None:
        for path in self._window.keeper.recent:
            _add(menu, literal(path), partial(self._window.open, [path]))
        if menu.isEmpty():
            menu.addAction("Nothing yet").setEnabled(False)

    def _import(self) -> None:
        for path in dialogs.files_to_open(self._window, "Import saved models or ARPA files"):
            self._window.opener.import_model(path)

    def _paste(self) -> None:
        session, keeper = self._session, self._window.keeper
        editing = [document.name for document in session.library.documents] == [PASTED]
        before = session.library.documents[0].text if editing else ""
        if not (answer := ask_for_text(self._window, before, session.work.textbook)):
            return
        text, textbook = answer
        switched = textbook != session.work.textbook

        def follow_switch() -> None:
            if textbook != session.work.textbook:
                session.set_work(session.work.with_textbook(textbook))

        def opened() -> None:
            follow_switch()
            keeper.start_afresh(clean=False)

        if editing:
            session.edit(lambda old, _: edited(old, text, textbook and switched), follow_switch)
        else:
            keeper.when_safe(lambda: session.open(lambda _: pasted(text, textbook), opened))

    def _clear(self) -> None:
        copies = self._window.recovery.abandoned()
        question = "Delete the cached indexes? Projects will be counted again."
        if copies:
            lost = plural(len(copies), "recovery copy", "recovery copies")
            question += f" This also deletes {lost} of work that was never saved."
        buttons = dialogs.Button.Yes | dialogs.Button.Cancel
        if dialogs.ask_button(self._window, question, buttons) == dialogs.Button.Yes:
            self._window.advice.hide()  # it may offer one of them
            self._session.run(ask(_cleared, copies), self._session.notice.emit)

    def _download(self, sample: Sample) -> None:
        def library(progress: Progress) -> Library:
            return Library(sample.title, fetch(sample, progress).documents)

        self._session.open(library, self._window.keeper.start_afresh)

    def _exercise(self, exercise: Exercise) -> None:
        def opened() -> None:
            self._window.keeper.start_afresh()
            self._session.advice.emit(exercise.question)

        self._session.open(lambda _: exercise.start(), opened)

    def _set_textbook(self, on: bool) -> None:
        session = self._session
        session.set_work(session.work.with_textbook(on))
        if on and session.library.documents:
            session.change_library(options=replace(session.library.options, boundaries="lines"))


def _cleared(copies: list[Path], progress: Progress) -> str:
    delete_copies(copies)
    return f"Cleared. That freed {cache.clear() / 1e6:,.1f} MB."


def _add(menu: QMenu, text: str, run: Callable[[], Any], keys: Key | str = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(keys))
    action.triggered.connect(lambda: run())
    return action


def _follow(signal: Any, update: Callable[[], None]) -> None:
    signal.connect(update)
    update()
