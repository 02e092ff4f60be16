"""The window's frame: the start page, what a workspace lacks, the bars, and old layouts."""

import shutil
import sys
from base64 import b64encode
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow

from ngramstudio import cli
from ngramstudio.base.errors import InputError
from ngramstudio.models import ESTIMATORS
from ngramstudio.project.file import ProjectFile
from ngramstudio.project.samples import EXERCISES
from ngramstudio.reading import stored
from ngramstudio.ui import app
from ngramstudio.ui.panels.documents.documents import DocumentsPanel
from ngramstudio.ui.panels.documents.preview import PreviewPanel
from ngramstudio.ui.panels.evaluation.scores import ScoresPanel
from ngramstudio.ui.panels.exploration.lines import ConcordancePanel
from ngramstudio.ui.panels.prediction.path import PathPanel
from ngramstudio.ui.panels.prediction.predictions import PredictionsPanel
from ngramstudio.ui.widgets import dialogs

AUTHORS = Path(__file__).resolve().parents[2] / "docs" / "examples" / "authors"
TEXT = "The cat sat. The cat ran. A dog sat."


@pytest.fixture
def texts(tmp_path):
    paths = [tmp_path / name for name in ("a.txt", "b.txt")]
    for path in paths:
        path.write_text(f"{TEXT} Then {path.stem}.")
    return paths


def on_screen(studio):
    return "Start" if studio.window.at_start else studio.window.desk.workspace.title


def usual_panels(desk):
    return {kind for cell in desk.workspace.cells for kind in cell.panels}


def test_a_use_opens_the_users_folder_in_its_workspace_and_is_then_recent(studio):
    studio.workspace("Start")
    with patch.object(dialogs, "folder_to_open", lambda *_: [str(AUTHORS)]):
        studio.click("Explore my folder…")
    assert on_screen(studio) == "Explore"
    studio.open_text(TEXT)
    studio.menu("View", "Start page")
    studio.click("authors")
    assert (on_screen(studio), studio.session.library.title) == ("Studio", "authors")


def test_the_sample_waits_behind_the_start_page_until_a_use_is_chosen(studio):
    studio.workspace("Start")
    studio.window.open_sample(studio.window.stay_at_start)
    studio.settle()
    assert on_screen(studio) == "Start" and not studio.find_all("Context")
    studio.click("Debug smoothing")
    assert on_screen(studio) == "Smoothing"
    assert len(studio.session.models) > 1


def test_an_exercise_opens_where_it_is_worked_with_its_question(studio):
    studio.workspace("Start")
    exercise = EXERCISES[4]  # a table with no text
    studio.find(exercise.title).setFocus()
    assert studio.text("Question") == exercise.question
    studio.click(exercise.title)
    assert (on_screen(studio), studio.window.advice.text) == (exercise.workspace, exercise.question)


def test_with_nothing_open_there_is_one_message_and_its_button_works(studio, texts):
    for name, desk in studio.window.desks.items():
        if desk.workspace.needs != "nothing":
            studio.workspace(name)
            assert studio.text("What is missing") == "Nothing is open yet"
            assert not desk.open_kinds and not studio.find_all("Estimator")
    studio.workspace("Studio")
    with studio.picking(*texts):
        studio.click("Open files…")
    assert not studio.find_all("What is missing")
    assert set(studio.window.desk.open_kinds) == usual_panels(studio.window.desk)


def test_authorship_asks_for_authors_and_keeps_its_arrangement_meanwhile(studio, texts):
    studio.open_files(AUTHORS)
    studio.workspace("Authorship")
    assert studio.text("What is missing") == "Which text is in question?" and studio.find("Roles")
    with studio.picking(texts[1]):
        studio.click("Add a questioned text…")
    desk = studio.window.desk
    desk.docks[desk.open_kinds[-1]].close()
    arranged = set(desk.open_kinds)
    studio.open_files(texts[0])
    assert "authors" in studio.text("What is missing")
    studio.menu("Corpus", "Documents and groups")
    assert desk.open_kinds == [DocumentsPanel] and studio.find("What is missing")
    with patch.object(dialogs, "folder_to_open", lambda *_: [str(AUTHORS)]):
        studio.click("Add a folder of authors…")
    assert set(desk.open_kinds) == {*arranged, DocumentsPanel}
    assert studio.session.library.documents[0].name == "a.txt"

    studio.session.choose_groups(("plain",))
    studio.settle()
    studio.click("Use all the documents")
    assert not studio.find_all("What is missing")


def test_one_author_with_a_background_leads_to_the_ratio(studio):
    case = studio.folder / "case"
    shutil.copytree(AUTHORS / "plain", case / "plain")
    for role in "background", "questioned":
        shutil.copytree(AUTHORS.parent / role, case / role)
    studio.open_files(case)
    studio.workspace("Authorship")
    assert studio.find("Ratio") and not studio.find_all("Verdict message")


def test_an_index_that_is_too_large_for_a_workspace_offers_a_sample(studio, command):
    index = studio.folder / "authors.ngi"
    command("index", AUTHORS, "--order", 3, "-o", index)
    studio.open_files(index)
    with patch.object(stored, "require_memory", side_effect=InputError("no room")):
        studio.workspace("Stylometry")
    assert "too large" in studio.text("What is missing")
    studio.click("Use a sample")
    assert not studio.session.library.index and not studio.find_all("What is missing")


def test_the_context_is_shown_only_where_something_follows_it(studio):
    studio.open_text(TEXT)
    studio.workspace("Evaluate")
    assert studio.find_all("Estimator") and not studio.find_all("Context")
    studio.workspace("Explore")
    assert not studio.find_all("Estimator") and not studio.find_all("Context")
    studio.reveal(PredictionsPanel)
    assert studio.find_all("Estimator") and studio.find_all("Context")
    studio.click("Close Predictions")
    assert not studio.find_all("Context")
    studio.menu("View", "Go to the context")
    assert on_screen(studio) == "Studio" and studio.find("Context").hasFocus()


def test_every_estimator_is_listed_and_the_keys_pass_over_headings(studio):
    studio.open_text(TEXT)
    box = studio.find("Estimator")
    entries = [box.model().item(place) for place in range(box.count())]
    titles = [entry.text() for entry in entries if entry.isEnabled()]
    assert sorted(titles) == sorted(kind.title for kind in ESTIMATORS.values())
    studio.choose("Estimator", ESTIMATORS["mle"].title)
    studio.press("Estimator", Qt.Key.Key_Down)
    assert studio.session.work.model.estimator.name == "laplace"


def test_the_tour_focuses_what_it_names(studio):
    studio.open_text(TEXT)
    studio.workspace("Start")
    studio.click("Take the tour")
    assert studio.find("Context").hasFocus()
    studio.click("Next")
    assert studio.window.desk.docks[PathPanel].isAncestorOf(QApplication.focusWidget())
    studio.workspace("Explore")
    assert not studio.window.advice.text


@pytest.mark.parametrize("change", ["a panel has gone", "a panel has come"])
def test_an_outdated_layout_gives_way_to_the_usual_one(studio, qtbot, change):
    studio.open_text(TEXT)
    desk = studio.window.desk
    titles = [kind.title for kind in usual_panels(desk)]
    old = QMainWindow()
    qtbot.addWidget(old)
    for title in [*titles, "Word cloud"] if change == "a panel has gone" else titles[1:]:
        dock = QDockWidget(objectName=title)
        old.addDockWidget(Qt.DockWidgetArea.TopDockWidgetArea, dock)
        dock.hide()
    layouts = {name: b64encode(old.saveState().data()).decode() for name in ("Studio", "Gone")}
    file = ProjectFile(studio.folder / "old.ngs")
    file.save(replace(studio.window.snapshot(), workspace="Gone", layouts=layouts))
    studio.workspace("Start")
    studio.open_files(file.path)
    assert on_screen(studio) == "Studio"
    assert set(desk.open_kinds) == usual_panels(desk)


def test_a_layout_that_still_fits_comes_back(studio):
    studio.open_text(TEXT)
    studio.click("Close Predictions")
    path = studio.save()
    studio.menu("View", "Reset layout")
    studio.open_files(path)
    desk = studio.window.desk
    assert set(desk.open_kinds) == usual_panels(desk) - {PredictionsPanel}


def test_after_reopening_a_further_panel_still_opens_as_a_tab(studio):
    studio.open_text(TEXT)
    studio.workspace("Evaluate")
    studio.reveal(ScoresPanel)
    studio.save_and_reopen()
    desk = studio.window.desk
    assert ScoresPanel in desk.open_kinds
    studio.reveal(ConcordancePanel)
    neighbours = desk.tabifiedDockWidgets(desk.docks[ConcordancePanel])
    assert [dock.objectName() for dock in neighbours] == ["Curves"]


def test_no_menu_is_empty_before_it_opens_as_macos_would_hide_it(studio):
    menus = [action.menu() for action in studio.window.menuBar().actions()]
    menus += [action.menu() for menu in menus for action in menu.actions() if action.menu()]
    assert [menu.title() for menu in menus if menu.isEmpty()] == []


def test_files_that_macos_hands_over_together_open_together(studio, qtbot, texts):
    studio.window.installEventFilter(app.FileOpener(studio.window))
    for path in texts:
        QApplication.sendEvent(studio.window, QFileOpenEvent(str(path)))
    qtbot.waitUntil(lambda: studio.session.generation > 0)
    assert [document.name for document in studio.session.library.documents] == ["a.txt", "b.txt"]


def test_on_macos_qt_is_told_the_arguments_so_that_they_do_not_come_back():
    with patch.multiple(sys, platform="darwin", argv=["ngramstudio", "a.txt"]):
        assert "a.txt" in app.qt_arguments()


def launched(studio, *arguments):
    """Opens what `ngramstudio ARGUMENTS` would, in the test's window."""
    with patch.object(app, "launch", return_value=0) as launch:
        assert cli.main(list(map(str, arguments))) == 0
    (request,) = launch.call_args.args
    studio.window.open(request.paths, request.how, request.shape)
    studio.settle()


def test_the_window_takes_patterns_and_the_options_of_the_commands(studio, texts, command):
    options = "--keep-case", "--min-count=3", "--order=2", "--estimator=lidstone", "--set=lambda=.3"
    pattern = studio.folder / "*.txt"
    launched(studio, pattern, *options)
    assert len(studio.session.library.documents) == 2
    assert studio.session.selection.order == 2
    studio.type("Context", "The ")
    (best,) = command("predict", "The", "--train", pattern, *options, "--top=1")["predictions"]
    assert studio.column("Predictions table", "Next")[0] == best["token"] == "cat"
    shown = float(studio.column("Predictions table", "Probability")[0])
    assert shown == pytest.approx(best["probability"], rel=0.005)


def test_a_project_is_unsaved_work_only_if_an_option_changes_it(studio):
    studio.open_text(TEXT)
    path = studio.save()
    launched(studio, path)
    assert not studio.window.keeper.unsaved
    launched(studio, path, "--estimator", "katz")
    assert studio.window.keeper.unsaved and studio.session.work.model.estimator.name == "katz"


def test_a_mistyped_estimator_is_refused_before_the_window_opens(refusal, texts):
    assert "no estimator 'kats'" in refusal(texts[0], "--estimator", "kats")


def test_a_reopened_project_reads_an_unchanged_file_as_plain_text(studio, tmp_path_factory):
    page = tmp_path_factory.mktemp("elsewhere") / "page.html"
    markup = "<html><body><p>The cat sat.</p></body></html>"
    page.write_text(markup)
    studio.open_files(page)
    studio.save_and_reopen()
    studio.reveal(PreviewPanel)
    page.write_text(markup.replace("cat", "dog"))
    with studio.picking(page):
        studio.click("Read as plain text")
        assert "page.html has changed" in studio.window.problem.text
        page.write_text(markup)
        studio.click("Read as plain text")
    assert [document.text for document in studio.session.library.documents] == [markup]
