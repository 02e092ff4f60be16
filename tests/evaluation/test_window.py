import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

import ngramstudio
from ngramstudio.api import evaluation
from ngramstudio.api.prediction import shown_models
from ngramstudio.base.formatting import number
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.workspaces import evaluate
from tests.driver import LEFT
from tests.evaluation.texts import command_in, labelled, prose

TABLE = "Comparison table"


@pytest.fixture
def opened(studio):
    (studio.folder / "train.txt").write_text(prose(200))
    studio.open_documents(ngramstudio.documents(studio.folder / "train.txt"))
    studio.workspace("Evaluate")
    return studio


def click_token(studio, token):
    view = studio.find("Coloured text")
    studio.qtbot.mouseClick(view.viewport(), LEFT, pos=view.token_rect(token).center().toPoint())
    studio.settle()


def click_cell(studio, name, row, column):
    canvas = studio.find(name).canvas
    studio.qtbot.mouseClick(canvas, LEFT, pos=canvas.cell_rect(row, column).center().toPoint())
    studio.settle()


def tick(studio, title):
    boxes = studio.find("Estimators").findChildren(QCheckBox)
    studio.qtbot.keyClick(next(box for box in boxes if box.text() == title), Qt.Key.Key_Space)
    studio.settle()


def saving(studio, monkeypatch, name):
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: studio.folder / name)
    return studio.folder / name


def test_the_window_s_report_names_a_command_with_the_same_results(opened, command, monkeypatch):
    opened.type("Orders", "2")
    opened.choose("Test on", "folds of blocks")
    monkeypatch.chdir(opened.save().parent)
    path = saving(opened, monkeypatch, "report.html")
    opened.click("Report…")
    rows = command(*command_in(path))["rows"]
    assert len(rows) == 5  # four estimators, and the model at the top
    assert opened.column(TABLE, "Against the best") == [row["verdict"] for row in rows]
    shown = [row.perplexity for row in opened.find(TABLE).table]
    assert shown[:-1] == pytest.approx([row["perplexity"] for row in rows[:-1]])


def test_slow_work_waits_for_the_button_and_bad_orders_are_explained(opened):
    assert not opened.find("Compare").isEnabled()
    tick(opened, ngramstudio.ESTIMATORS["interpolation"].title)
    assert "Press Compare" in opened.text("Comparison message")
    opened.click("Compare")
    assert len(opened.column(TABLE, "Model")) == 15
    opened.type("Orders", "x")
    assert "such as 3 or 1-5" in opened.text("Comparison message")


def test_own_text_is_coloured_and_a_click_opens_the_path(studio, monkeypatch):
    studio.open_text("I am Pat. Pat I am. I do not like cold rain and fog.")
    studio.workspace("Evaluate")
    studio.choose("Text", "Your text")
    studio.qtbot.keyClicks(studio.find("Your text"), "I am")
    studio.settle()
    studio.choose("Model A", "Laplace (add one), order 2")
    click_token(studio, 1)
    assert studio.text("Path summary") == "P(am | i) = 0.2"  # (2 + 1) / (3 + 12)
    studio.reveal(evaluate.SentencesPanel)
    assert studio.column("Chain rule", "Chain rule") == ["i", "am", "</s>"]
    assert studio.column("Chain rule", "Sum")[1] == "−1.40"  # log₁₀ (0.2 × 0.2)
    view = studio.find("Coloured text")
    for action, name, start in (
        (1, "t.png", b"\x89PNG"),
        (2, "t.svg", b"<?xml"),
        (3, "t.csv", b"\xef"),
    ):
        path = saving(studio, monkeypatch, name)
        view.actions()[action].trigger()
        studio.settle()
        assert path.read_bytes().startswith(start)


def test_a_zero_leads_to_its_path_and_back(opened):
    opened.click_row(TABLE, opened.column(TABLE, "Perplexity").index("∞"))
    token = opened.column("Zeros table", "Token")[2]
    opened.click_row("Zeros table", 2)
    assert opened.text("Path summary").startswith(f"P({token} |")
    assert opened.text("Path summary").endswith("= 0")
    assert "∞ bits" in opened.find("Coloured text").accessibleDescription()
    opened.session.step(-1)
    opened.settle()
    assert not opened.session.selection.models_of


def test_surprisal_follows_the_model_that_was_chosen_last(opened):
    def choose_at_top(estimator, order):
        opened.session.set_work(opened.session.work.with_model_options(estimator, order, {}))
        opened.settle()

    def colouring():
        (row,) = opened.find(TABLE).selected_rows()
        assert f"perplexity {number(row.perplexity)} " in opened.text("Surprisal summary")
        return opened.find("Model A").currentText()

    choose_at_top("witten-bell", 2)
    assert colouring() == opened.session.work.model.description
    opened.choose("Model A", "Laplace (add one), order 3")
    assert colouring() == "Laplace (add one), order 3"
    choose_at_top("laplace", 2)
    assert colouring() == "Laplace (add one), order 2"


def test_a_gain_leads_to_both_paths(opened):
    opened.reveal(evaluate.GainsPanel)
    opened.choose("Model B", "Laplace (add one), order 3")
    opened.choose("Measure", "Tokens")
    click_cell(opened, "Gain map", 1, 6)
    examples = opened.find("Gain examples").table
    assert len(examples) == opened.find("Gain map").map.values[1, 6]
    opened.click_row("Gain examples", 0)
    first, second = (float(path.text().split("= ")[1]) for path in opened.find_all("Path summary"))
    assert first / second == pytest.approx(2 ** examples[0].gain, rel=1e-2)


def test_test_files_show_their_overlap_curves_and_segments(opened, monkeypatch):
    (opened.folder / "test.txt").write_text(f"{prose(30, 5)} {prose(4)}")
    monkeypatch.setattr(dialogs, "files_to_open", lambda *_: [str(opened.folder / "test.txt")])
    opened.choose("Test on", "files…")
    assert "Repeats flatter" in opened.text("Comparison summary")
    opened.choose("Curve", "Training against test")
    assert "overfitting" in opened.text("Curve caption")
    opened.reveal(evaluate.OverlapPanel)
    assert opened.column("Overlap table", "Passage")[0] == prose(4).rstrip(".")
    opened.click_row("Overlap table", 0)
    view = opened.find("Coloured text")
    assert view.coloured.text[view.coloured.starts[view.current] :].startswith(prose(4))
    series = opened.reveal(evaluate.SegmentsPanel).result[0].series[0]
    opened.click_plot("Segment plot", series.x[0], series.y[0])
    assert view.current == 0


def test_a_confusion_leads_to_its_documents_and_their_words(studio, monkeypatch):
    studio.open_documents(labelled())
    studio.workspace("Evaluate")
    studio.reveal(evaluate.ClassificationPanel)
    assert studio.column("Classifier table", "Model")[0] == "Chosen on training text"
    assert studio.column("Class table", "Documents") == ["12", "14", "16"]
    studio.click_row("Classifier table", 1)
    click_cell(studio, "Confusion matrix", 0, 1)
    count = int(studio.find("Confusion matrix").map.values[0, 1])
    assert count > 0
    assert studio.column("Classified documents", "Group") == ["a"] * count
    assert studio.column("Classified documents", "Predicted") == ["b"] * count
    studio.click_row("Classified documents", 0)
    text = studio.column("Classified documents", "Text")[0]
    assert studio.find("Coloured text").visible_text.strip() == text
    click_token(studio, 0)
    assert list(shown_models(studio.session)) == ["b", "a"]
    click_cell(studio, "Confusion matrix", 0, 1)
    assert studio.text("Confusion summary").endswith("wrong or unlabelled")
    path = saving(studio, monkeypatch, "report.html")
    studio.click("Report…")
    assert "Predicted class" in path.read_text("utf-8")


def test_panels_say_what_they_need(studio):
    studio.workspace("Evaluate")
    studio.open_text("one")
    assert "Use more text" in studio.text("Comparison message")
    studio.reveal(evaluate.ClassificationPanel)
    assert "group by a field" in studio.text("Classification message")


def test_own_text_is_coloured_when_the_corpus_is_too_small_to_compare_on(studio):
    studio.open_text("one")
    studio.workspace("Evaluate")
    assert studio.find_all("Comparison message")
    studio.choose("Text", "Your text")
    studio.qtbot.keyClicks(studio.find("Your text"), "one")
    studio.settle()
    assert studio.find_all("Coloured text")


def test_the_window_holds_out_whole_works_and_says_so(studio):
    studio.open_documents(ngramstudio.text(prose(20, n), f"{n}") for n in range(10))
    studio.workspace("Evaluate")
    assert studio.text("Comparison summary").startswith("Tested on 1 of 10 whole works")
    studio.choose("Test on", "held-out blocks")
    assert " blocks (" in studio.text("Comparison summary")


@pytest.mark.parametrize(
    ("control", "entry", "figure"),
    [("Test on", "files…", "Conclusion"), ("Text", "Open files…", "Surprisal summary")],
)
def test_chosen_files_are_read_anew_and_saved_by_content(opened, control, entry, figure):
    file, shown = opened.folder / "test.txt", []
    for seed in 1, 2:
        file.write_text(prose(40, seed))
        with opened.picking(file):
            opened.choose(control, entry)
        shown.append(opened.text(figure))
    best = evaluation.comparison(opened.session).ranked[0]
    spec = best if figure == "Conclusion" else opened.session.work.model
    expected = ngramstudio.score(spec.fit(opened.session.corpus), file).perplexity_known
    (perplexity,) = re.findall(r"perplexity,? (\d+\.\d+)", shown[1])
    assert float(perplexity) == pytest.approx(expected, abs=0.05)
    assert shown[0] != shown[1]
    file.unlink()
    opened.save_and_reopen()
    assert opened.text(figure) == shown[1]


def test_reopening_keeps_a_context_that_was_typed_after_a_click(opened):
    click_token(opened, 3)
    opened.session.select(text="w1 w2 ", models_of="")
    opened.settle()
    opened.save_and_reopen()
    assert opened.session.selection.text == "w1 w2 "
    assert opened.find("Coloured text").current == 3
