"""Saving, reopening and recovering work in the window."""

import shutil
import subprocess
import sys

import pytest

import ngramstudio as ngs
from ngramstudio.project.file import ProjectFile
from ngramstudio.ui.panels.documents.documents import DocumentsPanel
from ngramstudio.ui.panels.prediction.path import PathPanel
from ngramstudio.ui.widgets import dialogs
from tests.driver import Driver

CRASH = """
import os
from PySide6.QtWidgets import QApplication
import ngramstudio as ngs
from ngramstudio.project import Library
from ngramstudio.ui.window import MainWindow
application, window = QApplication([]), MainWindow()
library = Library("Lost", (ngs.text("precious words"),))
window.session.open(lambda _: library)
window.session.opened.connect(window.recovery.update)
while not window.session.jobs.idle:
    application.processEvents()
os._exit(1)
"""


@pytest.fixture
def second(qtbot, tmp_path):
    driver = Driver(qtbot, tmp_path)
    yield driver
    driver.close()


def test_a_project_opens_whole_without_its_sources(studio, second, monkeypatch):
    sources, path = studio.folder / "sources", studio.folder / "work.ngs"
    sources.mkdir()
    (sources / "a.txt").write_text("The cat sat. The cat ran.")
    ngs.write_arpa(ngs.train(ngs.load(sources), "katz"), sources / "katz.arpa")
    studio.window.open([str(sources / "a.txt"), str(sources / "katz.arpa")])
    studio.workspace("Smoothing")
    studio.type("Context", "the ")
    studio.reveal(DocumentsPanel)
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: path)
    studio.menu("File", "Save project")
    assert not studio.window.keeper.unsaved
    shutil.rmtree(sources)
    second.menu("File", "Open recent", str(path))
    assert second.window.desk.workspace.title == "Smoothing"
    assert second.column("Document table", "Document") == ["a.txt"]
    for driver in studio, second:
        driver.reveal(PathPanel)
    paths = [[label.text() for label in d.find_all("Path summary")] for d in (studio, second)]
    assert paths[0] == paths[1]
    assert len(paths[1]) == 2


def test_closing_asks_first_and_a_failed_save_keeps_the_window(studio, monkeypatch):
    studio.open_text("unsaved words")
    answers = iter([dialogs.Button.Cancel, dialogs.Button.Save, dialogs.Button.Save])
    places = iter([studio.folder / "absent" / "work.ngs", studio.folder / "work.ngs"])
    monkeypatch.setattr(dialogs, "ask_button", lambda *_: next(answers))
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: next(places))
    for _ in range(2):
        studio.window.close()
        studio.settle()
        assert studio.window.isVisible()
    assert "Cannot write" in studio.window.problem.text
    studio.window.close()
    studio.qtbot.waitUntil(studio.window.isHidden)
    assert ngs.documents(studio.folder / "work.ngs")[0].text == "unsaved words"


def test_work_is_offered_for_recovery_after_a_crash(studio):
    assert subprocess.run([sys.executable, "-c", CRASH], check=False).returncode == 1
    assert studio.window.recovery.offer(studio.window.advice)
    (studio.folder / "other.txt").write_text("The offer outlasts these words.")
    studio.open_files(studio.folder / "other.txt")
    studio.click("Recover")
    assert studio.column("Predictions table", "Next")[0] == "precious"
    assert studio.window.keeper.unsaved


def test_discarding_a_recovery_copy_takes_its_drafts_too(studio, private_home):
    assert subprocess.run([sys.executable, "-c", CRASH], check=False).returncode == 1
    (copy,) = private_home.rglob("*.ngs")
    (draft := copy.with_name(f".{copy.name}.half.part")).write_text("precious")
    assert studio.window.recovery.offer(studio.window.advice)
    studio.click("Discard")
    assert not copy.exists() and not draft.exists()


def test_a_running_windows_work_is_not_offered_to_another(studio, second, private_home):
    studio.open_text("words in use")
    studio.window.recovery.update()
    studio.settle()
    assert list(private_home.rglob("*.ngs"))
    assert not second.window.recovery.offer(studio.window.advice)


def test_texts_opened_during_a_save_do_not_inherit_its_file(studio):
    keeper = studio.window.keeper
    for name in "ab":
        ngs.save(studio.folder / f"{name}.ngs", ngs.text(f"words of {name}"))
    keeper.open(ProjectFile(studio.folder / "a.ngs"))
    studio.settle()
    with keeper.file._turn:
        keeper.save()
        keeper.open(ProjectFile(studio.folder / "b.ngs"))
        studio.qtbot.waitUntil(lambda: keeper.file.path.name == "b.ngs", timeout=30_000)
    studio.settle()
    assert keeper.file.path.name == "b.ngs"
