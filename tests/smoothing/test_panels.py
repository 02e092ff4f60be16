from collections import Counter
from operator import sub
from statistics import fmean
from unittest.mock import Mock

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit

import ngramstudio as ngs
from ngramstudio.counts import index
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project.samples import EXERCISES
from ngramstudio.ui.panels.smoothing.sparsity import SparsityPanel
from ngramstudio.ui.widgets import dialogs
from tests.oracle import random_sentences


@pytest.fixture
def desk(studio):
    studio.open_text("\n".join(map(" ".join, random_sentences(1, 400, 60))), tokens="whitespace")
    studio.workspace("Smoothing")
    studio.type("Context", "w0 w1 ")
    return studio


def test_models_stand_side_by_side_with_the_largest_disagreement_first(desk, monkeypatch):
    desk.click("Add")
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: "Mine")
    desk.click("Rename")
    names = desk.column("Model table", "Model")
    assert names == ["Modified Kneser-Ney, order 3", "Mine"]
    gaps = [abs(sub(*row.probabilities.values())) for row in desk.find("Predictions table").table]
    assert gaps == pytest.approx(sorted(gaps, reverse=True))
    assert len(desk.find_all("Path summary")) == 2
    desk.click("Duplicate")
    assert desk.column("Model table", "Model")[2] == "Mine (2)"
    desk.click_row("Model table", 0)
    desk.click("Remove")
    assert desk.find("Estimator").currentText() == "Katz back-off"


def test_a_slider_moves_the_path_and_the_curve_finds_the_minimum(desk):
    desk.choose("Estimator", "Absolute discounting")
    desk.press("Discount D", Qt.Key.Key_End)
    assert " − 1) / " in desk.text("3-gram arithmetic")
    desk.type("Discount D value", "0.25")
    desk.press("Discount D value", Qt.Key.Key_Return)
    assert " − 0.25) / " in desk.text("3-gram arithmetic")
    desk.click("Use the best value")
    best, (kept, held) = float(desk.text("Discount D value")), desk.session.training.validation
    chosen, *others = (
        ngs.train(kept, "absolute", discount=d).score(held).perplexity
        for d in (best, best - 0.1, 0.25, 1)
    )
    assert chosen < min(others)


def test_a_bad_value_is_refused_and_a_preset_applies(desk):
    desk.choose("Estimator", "Katz back-off")
    desk.type("Threshold k value", "many")
    desk.press("Threshold k value", Qt.Key.Key_Return)
    assert "whole number" in desk.text("Parameter problem")
    desk.choose("Preset", "textbook")
    assert (desk.text("Threshold k value"), desk.find("Preset").currentText()) == ("5", "textbook")
    assert not desk.find_all("Parameter problem")


def test_switching_between_closed_form_estimators_never_recounts(desk, monkeypatch):
    counting = Mock(wraps=index.count_up_to)
    monkeypatch.setattr(index, "count_up_to", counting)

    def switch():
        for estimator in ngs.ESTIMATORS.values():
            if estimator.closed_form:
                desk.choose("Estimator", estimator.title)
                assert desk.column("Predictions table", "Next")
                assert not desk.find_all("Try again")
        return [len(call.args[2]) for call in counting.call_args_list]

    # Parts of the text are counted once, when an estimator first tunes itself on them.
    parts = switch()
    assert all(size < len(desk.session.stream) for size in parts)
    assert switch() == parts
    desk.type("Model order", "4")
    assert counting.call_count > len(parts), "a count would have been noticed"


def test_the_discount_table_shows_why_add_one_fails(desk):
    desk.choose("Estimator", "Maximum likelihood")
    desk.click("Add")
    desk.choose("Estimator", "Laplace (add one)")
    desk.choose("Discount view", "Table")
    row = desk.find("Was the discount right? table").table[3]
    unsmoothed, add_one = row.implied.values()
    counted, held = (
        Counter(
            ngram
            for words in (["<s>", *segment, "</s>"] for segment in half.stream().segments())
            for ngram in zip(words, words[1:], words[2:], strict=False)
        )
        for half in desk.session.training.mixed_halves
    )
    seen, used = (Counter(ngram[:2] for ngram in half.elements()) for half in (counted, held))
    contexts = [ngram[:2] for ngram, r in counted.items() if r == row.r]
    assert unsmoothed == pytest.approx(fmean(row.r / seen[h] * used[h] for h in contexts))
    assert add_one < row.held_out < unsmoothed


def test_sparsity_and_the_help_card(desk):
    result = desk.reveal(SparsityPanel).result
    assert result.possible[2] == result.seen[0] ** 3
    kept, held = desk.session.training.validation
    scores = ngs.train(kept, order=2).score(held)
    assert result.coverage[2][-1] == pytest.approx((scores.matched[scores.scored] == 2).mean())
    desk.click("About the estimator")
    assert "three discounts" in desk.text("Formula")


def test_an_exercise_shows_exact_fractions_and_where_the_mass_goes(studio):
    studio.workspace("Smoothing")
    studio.menu("File", "Samples", EXERCISES[0].title)
    assert studio.text("2-gram arithmetic").startswith("Formula (2 + 1) / (3 + 9) = 0.25")
    assert studio.text("Sentence probability") == "P(the cat) = 3/12 × 3/12 = 1/16 = 0.0625"
    assert "unseen words get 58.3%" in studio.text("Mass summary")  # 7 / 12
    studio.click_plot("Mass plot", 0.3, 1.0)
    assert studio.text("Path summary").startswith("P(mat | the)")


def test_the_katz_exercise_shows_its_zero(studio):
    studio.menu("File", "Samples", EXERCISES[2].title)
    assert studio.text("Path summary") == "P(the | in spite) = 0"
    (studio.folder / "own.txt").write_text("My own words.")
    studio.window.open([str(studio.folder / "own.txt")])
    studio.settle()
    assert studio.session.work.models == (ModelSpec(),)


def test_pasted_text_takes_the_textbook_setting(studio):
    def fill(dialog):
        dialog.findChild(QPlainTextEdit).setPlainText("<s> a b </s> <s> a c </s>")
        dialog.findChild(QCheckBox).setChecked(True)

    studio.settle()
    with studio.answering(fill):
        studio.menu("File", "Paste text…")
    studio.choose("Estimator", "Laplace (add one)")
    assert studio.text("Path summary") == "P(a | <s>) = 0.5"  # (2 + 1) / (2 + 4)
    assert studio.window.keeper.unsaved
    with studio.answering(lambda dialog: dialog.findChild(QPlainTextEdit).appendPlainText("b")):
        studio.menu("File", "Paste text…")
    assert studio.text("Path summary") == "P(a | <s>) = 0.4286"  # (2 + 1) / (3 + 4)


def test_an_exported_model_can_be_imported_and_compared(desk, monkeypatch):
    path = desk.folder / "model.arpa.gz"
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: path)
    with desk.answering():
        desk.menu("Model", "Export ARPA…")
    desk.window.open([str(path)])
    desk.settle()
    first, second = (label.text() for label in desk.find_all("Path summary"))
    assert first == second
    desk.click_row("Model table", 0)
    desk.choose("Estimator", "Maximum likelihood")
    desk.menu("Model", "Export ARPA…")
    assert "ARPA" in desk.window.problem.text


def test_a_damaged_import_is_refused_and_another_case_is_folded(desk):
    path = desk.folder / "model.arpa"
    path.write_text("\\data\\\nngram 1=3\n\\1-grams:\n-99 <s>\n-1 </s>\n-1 W0\n\\end\\\n")
    (desk.folder / "cut.arpa").write_text(path.read_text()[:-16])
    desk.window.open([str(desk.folder / "cut.arpa"), str(path)])
    desk.settle()
    assert "cut.arpa" in desk.window.problem.text
    assert desk.column("Model table", "Model")[1:] == ["model.arpa"]
    desk.click_row("Model table", 0)
    desk.type("Word", "w0")
    assert desk.find_all("Path summary")[1].text() == "P(W0) = 0.1"
