"""Nothing that the user has supplied is lost, and nothing reaches a project that is not its own."""

import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from unittest.mock import patch

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPlainTextEdit

import ngramstudio as ngs
from ngramstudio.base import table
from ngramstudio.project import file as project_file
from ngramstudio.project.settings.authorship import AuthorshipSettings
from ngramstudio.project.settings.exploration import KeynessSettings
from ngramstudio.project.settings.uses import CorrectionSettings
from ngramstudio.project.sources import gather
from ngramstudio.ui.panels.documents.preview import PreviewPanel
from ngramstudio.ui.widgets import dialogs
from tests.driver import Driver
from tests.ui.screen import saved_bytes
from tests.ui.test_contract import EXAMPLES

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")


@pytest.fixture
def ferry(studio):
    studio.open_files(shutil.copy(EXAMPLES / "train.txt", studio.folder))
    return studio


def write_model(path, text):
    ngs.write_arpa(ngs.train(ngs.load(ngs.text(text)), "witten-bell", 2), path)


def held_back(module, name):
    """The function waits until the event is set, as if its file were large."""
    release, function = threading.Event(), getattr(module, name)
    waiting = patch.object(module, name, lambda *given: release.wait(30) and function(*given))
    return release, waiting


def test_closing_waits_for_a_save(ferry):
    path, (release, slowly) = ferry.folder / "work.ngs", held_back(project_file, "_write")
    with slowly, patch.object(dialogs, "file_to_save", return_value=path):
        ferry.window.keeper.save()
        assert not ferry.window.close()
        release.set()
        ferry.qtbot.waitUntil(ferry.window.isHidden)
    assert ngs.documents(path)[0].name == "train.txt"


def test_closing_waits_for_an_export_and_stays_open_if_it_fails(ferry):
    rows = ngs.Table([], [])
    for path in ferry.folder / "absent" / "table.csv", ferry.folder / "table.csv":
        release, slowly = held_back(table, "write_csv")
        with slowly:
            ferry.session.export(path, lambda progress, path=path: rows.write_csv(path))
            assert not ferry.window.close()
            release.set()
            ferry.settle()
        assert ferry.window.isHidden() == path.exists() == path.parent.exists()


def test_a_save_waits_for_the_change_that_was_made_just_before(ferry):
    path = ferry.folder / "work.ngs"
    with patch.object(dialogs, "file_to_save", return_value=path):
        ferry.session.change_library(options=ngs.TextOptions(case="keep"))
        ferry.window.keeper.save()
        ferry.window.close()
        ferry.qtbot.waitUntil(ferry.window.isHidden, timeout=30_000)
    assert ngs.load(path).options.case == "keep"


def test_a_number_that_is_still_being_typed_is_saved(ferry):
    box = ferry.find("Model order")
    box.setFocus()
    box.selectAll()
    ferry.qtbot.keyClicks(box, "5")
    assert ngs.train(ferry.save()).order == 5


def test_an_export_never_replaces_an_open_text(ferry):
    source = ferry.folder / "train.txt"
    with patch.object(dialogs, "file_to_save", return_value=source):
        ferry.pop_up("Export from Predictions", "Export as CSV…")
        ferry.menu("File", "Save project")
    assert "also an input" in ferry.window.problem.text
    assert source.read_bytes() == (EXAMPLES / "train.txt").read_bytes()


def test_an_export_replaces_no_reference_model_or_project(ferry):
    reference, model = shutil.copy(EXAMPLES / "reviews.csv", ferry.folder), ferry.folder / "m.arpa"
    write_model(model, "Owls hoot.")
    ferry.open_files(ferry.folder / "train.txt", model)
    ferry.session.change(KeynessSettings, reference=gather(reference))
    for path in Path(reference), model, ferry.save():
        before = path.read_bytes()
        with patch.object(dialogs, "file_to_save", return_value=path):
            ferry.pop_up("Export from Predictions", "Export as CSV…")
        assert (path.read_bytes(), path.name in ferry.window.problem.text) == (before, True)


def test_clearing_deletes_the_imports_of_a_process_that_crashed(command):
    script = (
        "import os, sys; from ngramstudio.base.attachment import Attachment;"
        "copy = Attachment(sys.argv[1]).copied(); print(copy.path, flush=True); os._exit(0)"
    )
    words = sys.executable, "-c", script, EXAMPLES / "test.txt"
    copy = Path(subprocess.check_output(words, text=True).strip())
    assert copy.exists()
    command("clear")
    assert not copy.parents[1].exists()


@pytest.mark.parametrize("fate", ["retrained", "deleted", "dated 1970"])
def test_an_imported_model_is_saved_as_it_was_imported(ferry, fate):
    path = ferry.folder / "m.arpa"
    write_model(path, "Owls hoot.")
    if fate == "dated 1970":
        os.utime(path, (0, 0))
    with ferry.picking(path):
        ferry.menu("Model", "Import model…")
    if fate == "retrained":
        write_model(ferry.folder / "new.arpa", "Cats purr.")
        path.write_bytes((ferry.folder / "new.arpa").read_bytes())
    elif fate == "deleted":
        path.unlink()
    ferry.save_and_reopen()
    assert ferry.column("Predictions table", "Next")[0] == "owls"


def test_a_count_file_is_saved_as_it_was_opened(studio):
    path = studio.folder / "a.counts"
    ngs.write_counts(ngs.load(ngs.text("Owls hoot.")).index(2), path)
    studio.open_files(path)
    path.unlink()
    studio.save_and_reopen()
    assert studio.column("Predictions table", "Next")[0] == "owls"


def test_back_leaves_the_work_alone_and_undo_steps_through_it(ferry):
    session = ferry.session
    ferry.type("Context", "the ferry came ")
    session.change(CorrectionSettings, text="my own text")
    ferry.workspace("Smoothing")
    ferry.click("Add")
    for _ in range(2):
        ferry.click("Back")
    ferry.type("Context", "she ")
    assert (session[CorrectionSettings].text, len(session.work.models)) == ("my own text", 2)

    session.change_library(options=ngs.TextOptions(case="keep"))
    ferry.settle()
    for _ in range(3):
        ferry.menu("Corpus", "Undo")
    assert not ferry.window.keeper.unsaved
    assert (session.selection.text, session.options.case) == ("she ", "lower")
    for _ in range(3):
        ferry.menu("Corpus", "Redo")
    assert (session[CorrectionSettings].text, len(session.work.models)) == ("my own text", 2)
    assert session.options.case == "keep"


def test_a_save_never_erases_another_windows(ferry, qtbot):
    path, other = ferry.save(), Driver(qtbot, ferry.folder)
    try:
        other.open_files(path)
        other.session.change(CorrectionSettings, text="theirs")
        for _ in range(2):
            other.menu("File", "Save project")
    finally:
        other.close()
    ferry.session.change(CorrectionSettings, text="ours")
    with (
        patch.object(dialogs, "ask_button", return_value=dialogs.Button.Save),
        patch.object(dialogs, "file_to_save", return_value=ferry.folder / "ours.ngs"),
    ):
        ferry.menu("File", "Save project")
    texts = [
        ngs.open_project(p)[CorrectionSettings].text for p in (path, ferry.folder / "ours.ngs")
    ]
    assert texts == ["theirs", "ours"]
    assert not ferry.window.problem.text


def test_a_read_only_project_is_not_replaced(ferry):
    path = ferry.save()
    path.chmod(0o444)
    before = path.read_bytes()
    ferry.session.change(CorrectionSettings, text="new")
    ferry.menu("File", "Save project")
    assert "read-only" in ferry.window.problem.text
    assert (path.read_bytes(), ferry.window.keeper.unsaved) == (before, True)


def test_editing_pasted_text_keeps_the_text_settings(studio):
    for text in "One Two.", "Three Four.":
        with studio.answering(lambda box, t=text: box.findChild(QPlainTextEdit).setPlainText(t)):
            studio.menu("File", "Paste text…")
        if text == "One Two.":
            studio.reveal(PreviewPanel)
            studio.click("Keep case")
    assert studio.column("Predictions table", "Next")[0] == "Three"


def test_a_long_pasted_context_is_taken_whole(ferry):
    QApplication.clipboard().setText("the sea was calm " * 5000 + "the keeper lit ")
    ferry.press("Context", Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert "keeper lit" in ferry.text("Prediction summary")


def test_discard_leaves_nothing_of_the_old_work(studio, private_home):
    secret = studio.folder / "secret.txt"
    secret.write_text("The zygote is hidden. A zygote!")
    write_model(studio.folder / "m.arpa", secret.read_text())
    studio.open_files(EXAMPLES / "authors", studio.folder / "m.arpa")
    studio.workspace("Explore")
    studio.menu("Panels", "Keyness")
    with studio.picking(secret):
        studio.choose("Reference", "Other files…")
        studio.menu("Corpus", "Choose validation text…")
    studio.type("Search", "zygote")
    studio.session.change(CorrectionSettings, text="zygote")
    studio.session.change(AuthorshipSettings, questioned=("plain/ferry.txt",))
    assert saved_bytes(studio.save()).count(b"zygote") >= 6
    studio.session.change(CorrectionSettings, text="a zygote")
    studio.window.recovery.update()
    studio.settle()
    assert list(private_home.rglob("*.ngs"))

    studio.open_files(EXAMPLES / "authors")
    assert not list(private_home.rglob("*.ngs"))
    assert not studio.session.works.peek(-1) and not studio.session.selections.peek(-1)
    assert not studio.session[AuthorshipSettings].questioned
    assert b"zygote" not in saved_bytes(studio.save())


def test_a_file_that_is_still_being_read_never_reaches_the_next_work(ferry):
    release, taken = threading.Event(), []
    ferry.session.run(lambda _: release.wait(30), taken.append)
    ferry.window.open([str(EXAMPLES / "test.txt")])
    ferry.qtbot.waitUntil(lambda: ferry.session.library.title == "test.txt", timeout=30_000)
    release.set()
    ferry.settle()
    assert not taken


def test_a_project_holds_no_path_outside_its_own_folder(studio, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("private-folder") / "texts"
    shutil.copytree(EXAMPLES / "groups", elsewhere)
    (elsewhere / "empty.pdf").write_bytes(b"%PDF")
    studio.open_files(elsewhere, shutil.copy(EXAMPLES / "train.txt", studio.folder))
    studio.workspace("Evaluate")
    with studio.picking(elsewhere / "keeper" / "winter.txt"):
        studio.choose("Test on", "files…")
    saved = saved_bytes(studio.save())
    assert b"private-folder" not in saved and bytes(studio.folder) not in saved

    moved = shutil.copytree(studio.folder, elsewhere.with_name("moved"))
    assert Path(ngs.documents(moved / "work.ngs")[-1].source) == moved / "train.txt"


@posix
def test_recovery_copies_are_the_owners_alone_and_can_be_cleared(ferry, private_home, command):
    ferry.save()
    ferry.session.change(CorrectionSettings, text="unsaved")
    ferry.window.recovery.update()
    ferry.settle()
    (copy,) = private_home.rglob("*.ngs")
    private = copy, copy.parent, *private_home.iterdir()
    assert {path.stat().st_mode & 0o077 for path in private} == {0}

    abandoned = shutil.copy(copy, copy.with_name("crashed.ngs"))
    with patch.object(dialogs, "ask_button", return_value=dialogs.Button.Yes):
        ferry.menu("File", "Clear cache and recovery copies…")
    assert (copy.exists(), abandoned.exists()) == (True, False)
    assert not list(private_home.rglob("*.npy"))
    assert command("clear")["recovery_copies"] == 1
    assert command("clear", "--recovery")["recovery_copies"] == 0


def test_tokenised_text_is_taken_as_it_stands_and_the_window_says_so(studio):
    (path := studio.folder / "ptb.txt").write_text("the <unk> is n't N\n" * 9)
    studio.open_files(path)
    assert "tokenised" in studio.window.advice.text
    assert {"<unk>", "n't", "N"} <= set(studio.column("Predictions table", "Next"))
    studio.open_files(EXAMPLES / "test.txt")
    assert not studio.window.advice.text
