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
from ngramstudio.project import cache
from ngramstudio.project.recovery import delete_copies
from ngramstudio.ui.panels.documents.documents import DocumentsPanel
from ngramstudio.ui.panels.documents.preview import PreviewPanel
from ngramstudio.ui.shell.arpa_export import export_arpa
from ngramstudio.ui.shell.frame import Frame
from ngramstudio.ui.shell.keeper import KINDS
from ngramstudio.ui.shell.log import log_file
from ngramstudio.ui.shell.manual import Manual
from ngramstudio.ui.shell.offers import exercise_offers, sample_offers
from ngramstudio.ui.shell.paste import paste
from ngramstudio.ui.shell.tour import Tour
from ngramstudio.ui.shell.workspace_bar import START
from ngramstudio.ui.theme import THEMES
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import fill_on_show, literal, tooltip

Key = QKeySequence.StandardKey
_DIGITS = 10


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
            "&Panels": partial(_keep_filled, fill=self._panels),
            "&Help": self._help,
        }
        # PySide may drop a menu, with its actions, once no Python name refers to it.
        self._menus = [window.menuBar().addMenu(title) for title in menus]
        for menu, fill in zip(self._menus, menus.values(), strict=True):
            menu.setToolTipsVisible(True)
            fill(menu)

    def _file(self, menu: QMenu) -> None:
        window, keeper = self._window, self._window.keeper
        _add(menu, "&Open files…", window.choose_files, Key.Open)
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
        _keep_filled(menu.addMenu("Open &recent"), self._recent)
        _add(menu, "&Paste text…", partial(paste, window), "Ctrl+Shift+V")
        samples = menu.addMenu("Sa&mples")
        samples.setToolTipsVisible(True)
        for heading, offers in ("", sample_offers(window)), ("Exercises", exercise_offers(window)):
            samples.addSection(heading)
            for title, description, take in offers:
                _add(samples, literal(title), take).setToolTip(tooltip(description))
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
        _add(menu, "&Documents and groups", lambda: window.reveal(DocumentsPanel), "Ctrl+D")
        _add(menu, "&Text settings", lambda: window.reveal(PreviewPanel), "Ctrl+T")
        menu.addSeparator()
        _add(menu, "Choose &validation text…", window.opener.choose_validation)
        held_out = _add(
            menu, "Tune on a slice of the corpus", lambda: session.change_library(valid=())
        )
        _follow(session.changed, lambda: held_out.setEnabled(bool(session.library.valid)))

    def _model(self, menu: QMenu) -> None:
        window, session = self._window, self._session
        _add(menu, "&Import model…", window.opener.choose_models)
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
        _add(menu, "Go to the &context", window.start_typing, "Ctrl+L")
        _add(menu, "Go to the &next panel", lambda: window.desk.focus_next_panel(), "F6")
        menu.addSeparator()
        _add(menu, "&Start page", partial(window.show_workspace, START), "Ctrl+Shift+H")
        for place, title in enumerate(window.desks, 1):
            keys = f"Ctrl+{place % 10}" if place <= _DIGITS else ""
            _add(menu, title, partial(window.show_workspace, title), keys)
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
            action = _add(menu, literal(kind.title), partial(self._window.reveal, kind))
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


def _keep_filled(menu: QMenu, fill: Callable[[QMenu], None]) -> None:
    """macOS hides a menu that is empty, so that it could never open to be filled."""
    fill(fill_on_show(menu, fill))


def _follow(signal: Any, update: Callable[[], None]) -> None:
    signal.connect(update)
    update()
