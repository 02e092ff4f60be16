from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

import ngramstudio as ngs
from ngramstudio.project.samples import EXERCISES
from ngramstudio.project.settings.textbook import TextbookSettings
from ngramstudio.ui.panels.textbook.expected_counts import ExpectedCountsPanel
from tests.driver import LEFT
from tests.interfaces import assert_same_table
from tests.textbook.test_tables import PART, RAIN


def click_cell(studio, row, column):
    canvas = studio.find("Matrix").canvas
    studio.qtbot.mouseClick(canvas, LEFT, pos=canvas.cell_rect(row, column).center().toPoint())
    studio.settle()
    return studio.find("Matrix").map.values[row, column]


def texts(studio, name):
    return [label.text() for label in studio.find_all(name)]


def test_a_pasted_table_is_worked_out_undone_and_saved(studio, command):
    studio.workspace("Textbook")
    QApplication.clipboard().setText(PART)
    studio.press("Pasted table", Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    studio.type("Vocabulary size", "30")
    studio.choose("Matrix view", "Reconstituted counts")
    assert "So one is added" in studio.text("Matrix caption")
    assert round(click_cell(studio, 0, 1), 9) == 2.8
    formulas = ["Formula 6/20 = 0.3", "Formula (6 + 1) / (20 + 30) = 7/50 = 0.14"]
    assert texts(studio, "2-gram arithmetic") == formulas
    assert studio.text("Path notes") == "Reconstituted count: 0.14 × 20 = 2.8"

    studio.find("Pasted table").appendPlainText("a 1 x 2")
    studio.settle()
    assert "Table of counts says why" in studio.text("Bigram matrix message")
    studio.session.undo()
    studio.click("Clear table")
    assert not studio.find_all("Matrix")
    studio.session.undo()
    studio.settle()
    assert studio.window.keeper.unsaved
    path = studio.save_and_reopen()
    assert studio.session[TextbookSettings] == TextbookSettings(PART, size=30)
    assert texts(studio, "2-gram arithmetic") == formulas
    assert round(command("matrix", path)["rows"][0]["values"]["b"], 9) == 2.8
    assert round(ngs.bigram_matrix(path)["a", "b"], 9) == 2.8


def test_a_text_leads_from_a_cell_to_its_lines_and_multiplies_a_sentence(studio, command, capsys):
    studio.open_text(RAIN, boundaries="lines")
    studio.choose("Estimator", "Maximum likelihood")
    studio.type("Model order", "2")
    studio.type("Context", "<s> rain stops </s>")
    product = "P(rain stops </s>) = 2/3 × 1/3 × 1/1 = 2/9 = 0.2222"
    assert studio.text("Sentence probability") == product
    studio.workspace("Textbook")
    assert studio.text("Sentence probability") == product
    studio.choose("Estimator", "Laplace (add one)")
    studio.click("Count <s> in V")
    studio.type("Matrix words", "Rain falls")
    assert click_cell(studio, 0, 1) == 2
    assert texts(studio, "Path summary")[1] == "P(falls | rain) = 0.3"
    studio.click("2-gram count")
    assert len(studio.find("Concordance table").table) == 2
    studio.reveal(ExpectedCountsPanel)
    studio.choose("Method", "Lidstone, joint form")
    view, words = "Expected counts table", lambda path: ["expected-counts", path]
    assert_same_table(studio, command, capsys, view, words, ngs.expected_counts)


def test_every_exercise_opens_on_its_answer(studio):
    for exercise in (each for each in EXERCISES if each.workspace == "Textbook"):
        studio.menu("File", "Samples", exercise.title)
        assert not studio.find_all(f"{exercise.panel} message"), exercise.title
        assert studio.find_all("Matrix") or len(studio.find("Expected counts table").table) > 3
