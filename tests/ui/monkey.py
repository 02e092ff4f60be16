"""A seeded monkey that uses the real window at random, and checks it after every few steps.

A long run: python -m tests.ui.monkey SEED STEPS
"""

import gc
import logging
import os
import random
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from PySide6 import QtWidgets as qt
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtTest import QTest

import ngramstudio as ngs
from ngramstudio.base.errors import NotReady
from ngramstudio.project.file import ProjectFile
from ngramstudio.ui.app import prepare
from ngramstudio.ui.panels.documents.preview import PreviewPanel
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.window import MainWindow
from tests.ui.screen import saved_bytes, shown

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"
WORDS = [
    "the ",
    "ferry ",
    "keeper",
    "le",
    ". ",
    "*",
    "un*",
    "<s>",
    "</s> ",
    "<unk> ",
    "<b>&x",
    "=1",
]
WORDS += ["{a|b} ", "/[/", "/t.e/", "0", "7", "0.5", "-1", "1e99", "语言", "كتاب ", "😀", "\\", " "]
KEYS = "Tab", "Return", "Backspace", "Delete", "Down", "Up", "End", "Home", "Escape", "Right"
AVOIDED = "download", "Quit", "Show &log"  # the network, and other programs
CONTROLS = qt.QAbstractButton, qt.QLineEdit, qt.QComboBox, qt.QAbstractSlider, qt.QTabBar
CONTROLS += qt.QAbstractScrollArea, qt.QAbstractSpinBox
OLD_WORDS = re.compile("ferry|keeper|garden|<b>&x|语言|\\\\u8bed".encode())
ROUND = 100  # steps between two checks of saving, in a long run
PATIENCE = 200  # seconds


class Monkey(logging.Handler):
    def __init__(self, seed, folder):
        super().__init__(logging.ERROR)
        self.draw, self.folder = random.Random(seed), folder
        self.faults, self.trail = [], []
        self.sources = folder / "sources"
        self._lay_out_sources()
        (folder / "tiny.txt").write_text("a")
        (folder / "zh.txt").write_text("我们今天在学校。他喜欢历史。", "utf-8")
        (folder / "broken.ngs").write_text("not a project")
        self._open_window()

    def emit(self, record):
        self.faults.append(f"{self.format(record)}\nafter {self.trail[-4:]}")

    def run(self, steps, patient=False, keeping=False):
        """Returns the faults that it met. A `patient` run waits after each step, so it repeats."""
        logger, closer = logging.getLogger("ngramstudio"), QTimer(interval=20)
        closer.timeout.connect(self._answer_dialog)
        closer.start()
        logger.addHandler(self)
        with (
            patch.object(sys, "excepthook", lambda *info: logger.error("Uncaught", exc_info=info)),
            patch.multiple(
                dialogs,
                files_to_open=lambda *_: [str(self._some_path())],
                folder_to_open=lambda *_: [
                    str(self.draw.choice([*sorted(self.sources.glob("*/")), self.sources]))
                ],
                file_to_save=lambda parent, caption, name, kinds: self.folder / name,
                ask_text=lambda *arguments: self.draw.choice([arguments[-1], *WORDS]),
                ask_button=lambda *_: self.draw.choice(
                    [dialogs.Button.Discard] * 3 + [dialogs.Button.Save]
                ),
            ),
        ):
            for _ in range(steps):
                self._step()
                if patient:
                    self._check()
            self._check()
            if keeping:
                self._check_keeping()
        logger.removeHandler(self)
        closer.stop()
        return self.faults

    def finish(self):
        self.window.keeper.start_afresh()
        self.window.close()
        self.window.deleteLater()
        _turn()

    def _lay_out_sources(self):
        shutil.copytree(EXAMPLES, self.sources)
        model = ngs.train(ngs.load(EXAMPLES / "train.txt"), "katz", 2)
        ngs.write_arpa(model, self.sources / "ferry.arpa")
        ngs.write_counts(model.counts, self.sources / "ferry.counts")

    def _check_keeping(self):
        """Saved and reopened without its sources, it shows the same. Discarded, it is gone."""
        path = self.folder / "kept.ngs"
        for box in self.window.findChildren(qt.QAbstractSpinBox):
            box.interpretText()  # the monkey types without moving the focus, which would do this
        self.window.keeper.commit_typing()
        self._check()
        ProjectFile(path).save(snapshot := self.window.snapshot())
        before = self._everything_shown()
        shutil.rmtree(self.sources)
        first, self.window = self.window, MainWindow()
        self.window.resize(first.size())
        self.window.show()
        self.window.open([str(path)])
        self._check()
        after = self._everything_shown()
        for kind, parts in before.items():
            if parts != after[kind]:
                lost = [part for part in parts if part not in after[kind]]
                new = [part for part in after[kind] if part not in parts]
                self.faults.append(f"{kind.__name__} showed {lost!s:.300}; reopened, {new!s:.300}")
        self.finish()
        self.window = first
        self._lay_out_sources()

        (fresh := self.folder / "fresh.txt").write_text("Quite new.")
        with patch.object(dialogs, "ask_button", return_value=dialogs.Button.Discard):
            first.open([str(fresh)])
        self._check()
        ProjectFile(path).save(first.snapshot())
        if left := OLD_WORDS.findall(saved_bytes(path)):
            self.faults.append(f"{left[:5]} stayed after Discard of {snapshot.work.library.title}")
        first.opener.open([str(self.sources / "authors")])

    def _everything_shown(self):
        """Every panel of every workspace, starting with the one in view."""
        found, window = {}, self.window
        for title in dict.fromkeys([window.desk.workspace.title, *window.desks]):
            window.show_workspace(title)
            self._check()  # by now it has said what it lacks
            for kind in *window.desk.workspace.panels, PreviewPanel:
                if kind not in found:
                    window.desk.reveal(kind)
                    _turn()
                    self._check()
                    for _ in range(3):  # new widgets are shown and laid out on later turns
                        _turn()
                    found[kind] = shown(window.desk.docks[kind].panel)
        return found

    def _open_window(self):
        self.window = MainWindow()
        self.window.show()
        self.window.opener.open([str(self.sources / "authors")])

    def _step(self):
        actions = self._use_control, self._use_menu, self._switch, self._check, self._restart
        self.draw.choices(actions, (70, 10, 5, 15, 0.4))[0]()
        _turn()

    def _use_control(self):
        widgets = [
            w for w in self.window.findChildren(qt.QWidget) if w.isVisible() and w.isEnabled()
        ]
        named = (w for w in widgets if isinstance(w, CONTROLS) or w.accessibleName())
        widget, draw = (
            self.draw.choice([w for w in named if not w.visibleRegion().isEmpty()]),
            self.draw,
        )
        self.trail.append(widget.accessibleName() or type(widget).__name__)
        if isinstance(widget, qt.QAbstractButton) and getattr(widget, "menu", lambda: None)():
            self._use_menu(widget.menu())
        elif isinstance(widget, qt.QComboBox):
            if places := [k for k in range(widget.count()) if widget.model().item(k).isEnabled()]:
                widget.setCurrentIndex(place := draw.choice(places))
                widget.activated.emit(place)
        elif isinstance(widget, qt.QLineEdit | qt.QPlainTextEdit) and draw.random() < 0.7:
            if draw.random() < 0.4:
                widget.selectAll()
            typed = draw.choice(WORDS)
            if typed.isascii():
                QTest.keyClicks(widget, typed)
            elif not widget.isReadOnly():
                getattr(widget, "insertPlainText", getattr(widget, "insert", None))(typed)
        elif draw.random() < 0.25:
            QTest.keyClick(widget, getattr(Qt.Key, f"Key_{draw.choice(KEYS)}"))
        elif not widget.accessibleName().startswith("Close ") or draw.random() < 0.1:
            target = widget.viewport() if isinstance(widget, qt.QAbstractScrollArea) else widget
            point = QPoint(*(draw.randrange(max(size, 1)) for size in target.size().toTuple()))
            click = QTest.mouseDClick if draw.random() < 0.1 else QTest.mouseClick
            click(target, Qt.MouseButton.LeftButton, pos=point)

    def _use_menu(self, menu=None):
        menu = menu or self.window.menuBar()
        while True:
            if isinstance(menu, qt.QMenu):
                menu.aboutToShow.emit()
            usable = [a for a in menu.actions() if a.isEnabled() and not a.isSeparator()]
            if not (
                allowed := [a for a in usable if not any(word in a.text() for word in AVOIDED)]
            ):
                return
            action = self.draw.choice(allowed)
            if not (menu := action.menu()):
                self.trail.append(action.text())
                action.trigger()
                return

    def _switch(self):
        self.trail.append(name := self.draw.choice(list(self.window.desks)))
        self.window.show_workspace(name)

    def _restart(self):
        """Close the window in the middle of a build, and start another."""
        self.window.opener.open([str(self.sources)])
        self.finish()
        self._open_window()

    def _some_path(self):
        return self.draw.choice(
            sorted([*self.sources.iterdir(), *self.folder.glob("*.*"), Path("absent")])
        )

    def _answer_dialog(self):
        if dialog := qt.QApplication.activeModalWidget():
            for text in dialog.findChildren(qt.QPlainTextEdit):
                text.setPlainText("".join(self.draw.choices(WORDS, k=30)))
            dialog.accept()

    def _busy(self):
        docks = [dock.kind.title for dock in self.window.desk.docks.values() if not dock.settled]
        return docks, [job.stage for job in self.window.session.jobs.builds], self.faults

    def _check(self):
        """Once the window is idle, every panel on screen must show what it would ask for now."""
        deadline = time.monotonic() + PATIENCE
        while not self.window.idle:
            assert time.monotonic() < deadline, f"{self._busy()} hang after {self.trail[-8:]}"
            _turn()
            time.sleep(0.001)
        for dock in self.window.desk.docks.values():
            if dock.panel and dock.panel.on_screen and dock.panel.result is not None:
                try:
                    fresh = dock.panel.request() == dock.panel.query
                except NotReady:
                    fresh = False
                if not fresh:
                    self.faults.append(f"{dock.kind.title} is stale after {self.trail[-4:]}")
        for dialog in self.window.findChildren(qt.QDialog):
            dialog.close()
        gc.collect(1)


def _turn():
    qt.QApplication.processEvents()
    qt.QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


if __name__ == "__main__":
    import psutil

    with tempfile.TemporaryDirectory() as home:
        os.environ["NGRAMSTUDIO_HOME"] = home
        prepare(qt.QApplication([]))
        monkey = Monkey(int(sys.argv[1]), Path(home))
        for done in range(ROUND, int(sys.argv[2]) + 1, ROUND):
            monkey.run(ROUND, keeping=True)
            gc.collect()
            memory, widgets = (
                psutil.Process().memory_info().rss >> 20,
                len(qt.QApplication.allWidgets()),
            )
            print(
                f"{done} steps: {len(monkey.faults)} faults, {memory} MB, {widgets} widgets",
                flush=True,
            )
        monkey.finish()
    print(*{fault.split("\nafter")[0]: fault for fault in monkey.faults}.values(), sep="\n\n")
    sys.exit(bool(monkey.faults))
