from unittest.mock import patch

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSpinBox

import ngramstudio as ngs
from ngramstudio.base.formatting import number
from ngramstudio.project.settings.adaptation import AdaptationSettings
from ngramstudio.ui.panels.adaptation.listing import ModelNgramPanel
from ngramstudio.ui.panels.exploration.lines import ConcordancePanel
from ngramstudio.ui.widgets import dialogs

PAIR = ["a.arpa", "b.arpa"]
OTHER = "Other texts, or a model file…"


@pytest.fixture
def adapting(studio, files):
    studio.open_files(files / PAIR[0])
    studio.workspace("Adapt")
    with studio.picking(files / PAIR[1]):
        studio.choose("Model B", OTHER)
    return studio


def choose_validation(studio):
    with studio.picking(studio.folder / "valid.txt"):
        studio.choose("Text to fit the weight on", "Choose files…")


def test_the_slider_moves_each_sides_share_in_the_path(adapting, command):
    adapting.type("Context", "a ")
    adapting.type("Word", "b")
    for _ in range(2):
        adapting.press("Weight", Qt.Key.Key_PageUp)
    expected = ngs.explain(ngs.interpolate(PAIR, [0.7, 0.3]), "a b")
    for _ in range(2):
        assert adapting.text("Weights") == "0.70 A + 0.30 B"
        assert adapting.text("Path summary") == f"P(b | <s> a) = {number(expected.probability)}"
        shares = adapting.find("Share of each order").parts
        assert list(shares) == PAIR
        project = adapting.save_and_reopen()
    assert command("merge", project, "-o", "m.arpa")["weights"] == pytest.approx([0.7, 0.3])


def test_the_best_weight_makes_a_model_that_exports_at_a_size(adapting):
    choose_validation(adapting)
    adapting.click("Use the best weight")
    best = round(ngs.fit_weights(PAIR, "valid.txt").weights[0], 2)
    assert adapting.session[AdaptationSettings].weight == best
    adapting.click("Add as a model")
    adapting.save_and_reopen()
    expected = ngs.size_curve(ngs.merge(PAIR, [best, 1 - best]), "valid.txt")[3]
    adapting.click_plot("Size curve", expected.size, expected.perplexity)
    assert f"perplexity {number(expected.perplexity)}" in adapting.text("Size summary")
    path, sizes = adapting.folder / "small.arpa", []
    with (
        patch.object(dialogs, "file_to_save", return_value=path),
        adapting.answering(lambda dialog: sizes.append(dialog.findChild(QSpinBox).value())),
    ):
        adapting.click("Export at this size…")
    assert [sum(ngs.read_arpa(path).sizes)] == sizes == [expected.size]


def test_a_differing_context_leads_to_both_paths(adapting):
    row = ngs.compare_models(*PAIR).contexts()[2]
    adapting.click_row("Model differences", 2)
    shown = [label.text().rpartition(" = ")[2] for label in adapting.find_all("Path summary")]
    assert shown == [number(row.first), number(row.second)]
    adapting.choose("Differences to show", "Vocabularies and n-grams")
    adapting.click_row("Model differences", 0, column=5)
    assert sorted(adapting.column("Model differences", "N-gram")) == ["y", "z"]


def test_other_texts_are_one_side_and_lead_down_to_their_lines(studio, files):
    studio.open_files(files / "a.txt")
    studio.workspace("Adapt")
    with studio.picking(files / "b.txt"):
        studio.choose("Model B", OTHER)
    (files / "b.txt").rename(files / "moved.txt")
    studio.save_and_reopen()
    studio.type("Context", "d ")
    studio.type("Word", "y")
    studio.click("b.txt details")
    studio.click("2-gram count")
    count = sum(line.count("d y") for line in (files / "moved.txt").read_text().splitlines())
    assert len(studio.reveal(ConcordancePanel).result) == count > 0


def test_an_imported_models_ngrams_are_browsed_like_a_corpuss(adapting):
    expected = [" ".join(row.ngram) for row in ngs.model_ngrams("b.arpa", pattern="y *")]
    adapting.reveal(ModelNgramPanel)
    adapting.type("Pattern", "y *")
    assert adapting.column("N-gram table", "N-gram") == expected
    adapting.workspace("Studio")
    assert adapting.column("N-gram table", "N-gram") == expected
    adapting.click_row("N-gram table", 0)
    assert adapting.session.selection.word == expected[0].split()[1]


def test_a_models_ngrams_have_no_options_that_need_text(adapting):
    adapting.workspace("Explore")
    adapting.click("N-grams options")
    assert adapting.find_all("N-grams: stop words")
    assert not adapting.find_all("N-grams: least range") + adapting.find_all("Least per million")


def test_the_pair_survives_the_removal_of_an_earlier_model(adapting, files):
    (files / "c.arpa").write_bytes((files / "a.arpa").read_bytes())
    with adapting.picking(files / "c.arpa"):
        adapting.choose("Model A", OTHER)
    adapting.menu("Panels", "Models")
    adapting.click_row("Model table", 0)
    adapting.click("Remove")
    adapting.menu("Panels", "Merge")
    assert [adapting.find(f"Model {side}").currentText() for side in "AB"] == ["c.arpa", "b.arpa"]
