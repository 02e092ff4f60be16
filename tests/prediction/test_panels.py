"""Every link between the Studio's panels, by clicks and keys."""

import csv
import re

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QLabel, QToolTip

from ngramstudio.models.spec import ModelSpec
from ngramstudio.project import Selection, Work
from ngramstudio.reading import Document
from ngramstudio.ui.widgets import dialogs
from tests.driver import LEFT

TEXT = "The cat sat. The cat ran. A cat sat. The dog sat on the mat. Then the cattle sat."
Key = Qt.Key


@pytest.fixture
def cats(studio):
    studio.open_text(TEXT)
    return studio


def test_an_empty_window_says_what_to_do(studio):
    studio.settle()
    assert "Drop files" in studio.text("How to get it")


def test_typing_updates_predictions_path_and_lines(cats):
    cats.choose("Estimator", "Witten-Bell")
    cats.type("Context", "the ")
    assert cats.column("Predictions table", "Next")[0] == "cat"
    # 2/5 + 2/5 × (2/9 + 4/9 × (3 + 11/12) / (24 + 11))
    assert cats.text("Path summary") == "P(cat | <s> the) = 0.5088"
    assert cats.text("3-gram arithmetic").startswith("Keeps 2 / (3 + 2) = 0.4")
    assert sum(cats.find("Share of each order").parts.values()) == pytest.approx(1)
    assert cats.column("Concordance table", "Match") == ["The cat", "The cat"]
    assert "bits" in cats.text("Prediction summary")


def test_a_click_on_a_prediction_explains_it(cats):
    cats.type("Context", "the ")
    cats.click_row("Predictions table", cats.column("Predictions table", "Next").index("dog"))
    assert cats.text("Path summary").startswith("P(dog | <s> the)")
    assert cats.column("Concordance table", "Match") == ["The dog"]


def test_an_unfinished_word_filters_and_tab_accepts(cats):
    cats.type("Context", "The ca")
    assert cats.column("Predictions table", "Next") == ["cat", "cattle"]
    cats.press("Context", Key.Key_Tab)
    assert cats.text("Context") == "The cat "
    cats.press("Context", Key.Key_Tab)
    assert cats.text("Context") == "The cat sat "


def test_a_known_word_is_complete_and_offers_its_completions(cats):
    cats.type("Context", "the cat")
    assert cats.column("Predictions table", "Next")[0] == "sat"
    cats.click("Completion 1")
    assert cats.text("Context") == "the cattle "


def test_the_chip_and_a_full_stop_control_the_sentence_start(cats):
    cats.type("Context", "the ")
    cats.click("Sentence start")
    assert cats.text("Path summary").startswith("P(cat | the)")
    cats.type("Context", "it sat. ")
    assert cats.text("Path summary").startswith("P(the | <s>)")


def test_a_click_in_the_table_sets_context_and_word_and_back_undoes_it(cats):
    cats.type("Context", "a ")
    cats.type("Pattern", "dog * on")
    cats.click_row("N-gram table", 0)
    assert (cats.text("Context"), cats.find("Sentence start").isChecked()) == ("dog sat", False)
    probability = cats.find("N-gram table").table[0].probability
    assert cats.text("Path summary") == f"P(on | dog sat) = {probability:.4g}"
    assert cats.column("Concordance table", "Match") == ["dog sat on"]
    cats.click("Back")
    assert cats.text("Context") == "a "
    cats.click("Forward")
    assert cats.text("Context") == "dog sat"


def test_the_table_filters_and_sorts(cats):
    cats.type("Order", "2")
    cats.type("Pattern", "the cat*")
    assert cats.column("N-gram table", "N-gram") == ["the cat", "the cattle"]
    cats.type("Pattern", "")
    cats.type("Least count", "3")
    assert cats.column("N-gram table", "Count") == ["3", "3"]
    cats.type("Least count", "1")
    cats.click_header("N-gram table", "N-gram")
    names = cats.column("N-gram table", "N-gram")
    assert names == sorted(names, key=str.split)
    cats.click_header("N-gram table", "Probability")
    values = [float(value) for value in cats.column("N-gram table", "Probability")]
    assert values == sorted(values, reverse=True)


@pytest.mark.parametrize(
    ("count", "lines"),
    [
        ("3-gram count", 1),
        ("3-gram count total", 2),
        ("2-gram count", 2),
        ("1-gram count", 4),
        ("1-gram count total", 24),
        ("1-gram continuation count", 3),
        ("2-gram continuation count total", 3),
    ],
)
def test_a_click_on_a_count_opens_exactly_that_many_lines(cats, count, lines):
    cats.type("Context", "the cat ")
    cats.type("Word", "sat")
    cats.click(count)
    assert int(cats.text(count)) == len(cats.column("Concordance table", "Match")) == lines


def test_a_continuation_count_opens_the_words_before(cats):
    cats.type("Word", "sat")
    cats.click("1-gram continuation count")
    assert cats.column("Concordance table", "Match") == ["cat sat", "dog sat", "cattle sat"]


def test_unseen_contexts_and_unknown_words_are_shown_as_such(cats):
    cats.type("Context", "mat dog ")
    cats.type("Word", "zebra")
    assert "Context never seen" in cats.text("3-gram notes")
    assert "not in the vocabulary" in cats.text("Path notes")


def test_the_nr_plot_filters_the_table(cats):
    cats.type("Order", "1")
    cats.click_plot("Nr plot", 5, 2)
    assert sorted(cats.column("N-gram table", "N-gram")) == ["</s>", "the"]
    plot = cats.find("Nr plot")
    start, end = (plot.position_of(r, 3).toPoint() for r in (2.5, 4.5))
    cats.qtbot.mousePress(plot.viewport(), LEFT, pos=start)
    for point in start + QPoint(12, 0), end:
        cats.qtbot.wait(15)  # pyqtgraph drops moves that come faster
        cats.qtbot.mouseMove(plot.viewport(), point)
    cats.qtbot.mouseRelease(plot.viewport(), LEFT, pos=end)
    cats.settle()
    assert cats.column("N-gram table", "N-gram") == ["sat", "cat"]


def test_hovering_over_a_point_gives_its_figures(cats):
    cats.type("Order", "1")
    cats.click("All orders")
    plot = cats.find("Nr plot")
    plot.grab()
    cats.qtbot.mouseMove(plot.viewport(), plot.position_of(1, 7).toPoint())
    cats.qtbot.waitUntil(lambda: "7 1-grams seen 1 time" in QToolTip.text())


def test_the_good_turing_table_filters_the_ngrams(cats):
    cats.type("Order", "1")
    assert "29.2%" in cats.text("Unseen mass")  # 7 / 24
    cats.choose("Good-Turing view", "Table")
    assert cats.column("Good-Turing table", "r") == ["1", "3", "4", "5"]
    cats.click_row("Good-Turing table", 1)
    assert cats.column("N-gram table", "N-gram") == ["cat"]


def test_right_to_left_lines_have_what_came_before_on_the_right(studio):
    studio.open_text("ذهب الولد إلى البيت")
    studio.type("Word", "الولد")
    assert "ذهب" in studio.column("Concordance table", "After")[0]


def test_users_text_is_never_markup_or_a_formula(studio, monkeypatch):
    studio.open_text("<b>x</b> =1+1 a&b", tokens="whitespace")
    studio.type("Context", "<b>x</b> ")
    labels = [label for label in studio.window.findChildren(QLabel) if "<b>" in label.text()]
    assert labels
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    studio.type("Order", "1")
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: studio.folder / "table.csv")
    copy, export = studio.find("N-gram table").actions()
    export.trigger()
    copy.trigger()
    studio.settle()
    rows = list(csv.reader((studio.folder / "table.csv").read_text("utf-8-sig").splitlines()))
    assert ["'=1+1", "1", "0.25"] in [row[:3] for row in rows]
    assert "\n'=1+1\t1\t" in QGuiApplication.clipboard().text()


def test_plots_export_as_png_and_svg(cats, monkeypatch):
    monkeypatch.setattr(
        dialogs, "file_to_save", lambda parent, caption, name, kinds: cats.folder / name
    )
    for action in cats.find("Nr plot").actions():
        action.trigger()
    cats.settle()
    assert QImage(str(cats.folder / "Nr plot.png")).width() > 600
    drawing = (cats.folder / "Nr plot.svg").read_text()
    assert "times seen" in drawing
    assert "<image" not in drawing
    assert not re.search(r'matrix\((?!1,0,0,1,)[^>]*>\s*<path vector-effect="non', drawing)


def test_a_dropped_folder_opens_and_its_groups_can_be_chosen(studio):
    for group, text in {"x": "one fish", "y": "red bird"}.items():
        (studio.folder / group).mkdir()
        (studio.folder / group / "a.txt").write_text(text)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(studio.folder)])
    drop = QDropEvent(
        QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
    )
    studio.window.dropEvent(drop)
    studio.settle()
    assert "2 documents" in studio.text("Open corpus")
    studio.trigger(studio.find("Groups").menu(), "y")
    assert set(studio.column("Predictions table", "Next")) == {"red", "bird", "</s>", "<unk>"}


def test_the_sample_opens_with_a_context_typed(studio):
    studio.window.open_sample()
    studio.settle()
    assert studio.text("Context")
    assert len(studio.column("Concordance table", "Match")) > 1
    assert "will be new" in studio.text("Unseen mass")


def test_the_tour_ends_at_the_lines_of_text(cats):
    cats.window.tour.offer_once()
    cats.settle()
    cats.click("Take the tour")
    cats.click_row("Predictions table", 1)
    cats.click("1-gram count")
    assert "Concordance" in cats.window.advice.text
    cats.click("Done")
    cats.window.tour.offer_once()
    assert not cats.window.advice.text


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_every_workspace_fits_a_small_screen(studio, theme):
    studio.open_documents(Document.from_text(f"{k}", TEXT, group="ab"[k % 2]) for k in range(4))
    studio.menu("View", "Theme", theme)
    for name in studio.window.desks:
        studio.workspace(name)
        least = studio.window.minimumSizeHint()
        assert least.width() <= 1366, name
        assert least.height() <= 700, name
    assert (studio.window.palette().window().color().lightness() < 100) == (theme == "Dark")


def test_no_continuation_count_is_shown_where_plain_counts_are_used(cats):
    cats.type("Word", "the")
    assert (cats.text("2-gram count"), cats.text("2-gram count total")) == ("3", "5")
    assert not cats.find_all("2-gram continuation count")
    assert cats.find_all("1-gram continuation count")


def test_a_narrow_path_keeps_every_letter_of_its_counts(cats):
    path = cats.find("Path")
    for width in 150, 400:
        path.setFixedWidth(width)
        cats.settle()
        count = cats.find("1-gram continuation count")
        caption = count.parent().findChild(QLabel)
        assert caption.width() >= caption.sizeHint().width()
        assert (count.y() > caption.geometry().bottom()) == (width == 150)


def test_one_path_has_the_whole_width_after_work_with_two(cats):
    whole = cats.find("Path").width()
    cats.session.set_work(cats.session.work.with_added(ModelSpec(order=2)))
    cats.settle()
    assert cats.find("Path").width() < whole / 2
    cats.session.open(lambda _: (Work(library=cats.session.library), Selection()))
    cats.settle()
    assert cats.find("Path").width() == whole
