"""What the panels say must be right, whole, and the same after reopening."""

import pyqtgraph as pg
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolTip

import ngramstudio as ngs
from ngramstudio.ui.panels.check.findings import CheckPanel
from ngramstudio.ui.panels.smoothing.discounts import DiscountPanel
from ngramstudio.ui.panels.smoothing.mass import MassPanel
from ngramstudio.ui.panels.smoothing.models import ModelsPanel
from ngramstudio.ui.panels.smoothing.nr_plot import NrPanel
from ngramstudio.ui.panels.smoothing.parameters import ParametersPanel
from ngramstudio.ui.panels.smoothing.sparsity import SparsityPanel
from tests.arpa.plain import corpus, random_text
from tests.smoothing.test_views import FISH, WORDS
from tests.ui.screen import shown


@pytest.fixture
def desk(studio):
    studio.open_text(random_text(1, WORDS, 600), tokens="whitespace")
    studio.workspace("Smoothing")
    return studio


def test_kneser_ney_lies_on_the_evidence_of_the_federalist(studio, shared):
    studio.open_files(shared / "corpora/federalist")
    studio.workspace("Smoothing")
    verdict = "A 3-gram with count 1 averages 0.15 in other text; the model gives it 0.145."
    assert studio.text("Discount verdict") == verdict
    *_, line = studio.find("Was the discount right? plot").getPlotItem().listDataItems()
    assert line.getData()[1][0] == pytest.approx(0.145, abs=1e-3)


def test_the_jump_goes_back_to_auto_when_no_single_value_beats_it(desk):
    desk.choose("Estimator", ngs.ESTIMATORS["dirichlet"].title)
    desk.click("Draw the curve")
    label = desk.session.work.model.estimator.parameters()["theta"].label
    desk.press(label, Qt.Key.Key_Home)
    assert desk.session.work.model.estimator.theta
    kept, held = desk.session.training.validation
    scores = ngs.train(kept.validated_on(held), "dirichlet").score(held)
    assert desk.text("Curve summary").startswith(f"Auto is best: {scores.perplexity_known:.4g}, ")
    desk.click("Use the best value")
    assert desk.session.work.model.estimator.theta is None
    assert desk.text(f"{label} value") == ""


@pytest.mark.parametrize("models", [3, 6])
def test_the_mass_of_every_model_has_a_bar_that_can_be_seen(desk, models):
    desk.window.resize(1366, 740)
    for _ in range(models - 1):
        desk.click("Add")
    desk.reveal(MassPanel)
    plot = desk.find("Mass plot")
    plot.grab()
    desk.settle()  # the legend has taken its room
    plot.grab()
    raw, *bars = (item for item in plot.plotItem.items if isinstance(item, pg.BarGraphItem))
    assert len({bar.opts["brush"].name() for bar in bars}) == models
    assert len(raw.opts["y"]) >= (4 if models == 3 else 2)
    assert raw.opts["height"] / plot.plotItem.vb.viewPixelSize()[1] >= 4
    for bar, model in zip(bars, desk.session.models.values(), strict=True):
        first = desk.reveal(MassPanel).result
        probability = model.forecast(["<s>"]).explain(first.seen[0].word).probability
        assert bar.opts["width"][0] == pytest.approx(probability * first.total)
    assert desk.text("Mass summary").count("%") == models


def test_r_star_has_one_value_in_the_path_the_tables_and_the_plots(studio):
    studio.open_text(FISH, boundaries="none")
    studio.choose("Estimator", ngs.ESTIMATORS["good-turing"].title)
    studio.type("Model order", "1")
    assert "r*(10) = 9.692" in studio.text("1-gram arithmetic")
    assert studio.column("N-gram table", "Smoothed count")[0] == "9.69"
    plot = studio.find("Nr plot")
    plot.grab()
    studio.qtbot.mouseMove(plot.viewport(), plot.position_of(10, 1).toPoint())
    studio.qtbot.waitUntil(lambda: "r* = 9.692" in QToolTip.text())
    studio.choose("Good-Turing view", "Expected counts r*")
    *_, points = plot.getPlotItem().listDataItems()
    assert [axis[-1] for axis in points.getData()] == pytest.approx([10, 9.692], abs=5e-4)
    studio.choose("Good-Turing view", "Table")
    assert studio.column("Good-Turing table", "Smoothed r*")[-1] == "9.692"
    studio.workspace("Smoothing")  # whose figures are those of half the text, and named so
    studio.choose("Discount view", "Table")
    headings = [column.heading for column in studio.reveal(DiscountPanel).table.columns]
    assert headings[-2:] == ["Half’s Turing", "Half’s r*"] and "r*" not in headings


def test_a_count_file_of_order_2_gives_a_result_or_a_reason_in_every_panel(studio):
    ngs.write_counts(corpus(random_text(1, WORDS)).index(2), studio.folder / "two.counts")
    studio.open_files(studio.folder / "two.counts")
    studio.click("All orders")
    studio.workspace("Smoothing")

    def messages():
        found = {}
        kinds = NrPanel, DiscountPanel, SparsityPanel, MassPanel
        for kind in *kinds, ModelsPanel, ParametersPanel, CheckPanel:
            if (panel := studio.reveal(kind)).result is None:
                found[kind] = panel.advice
                on_screen = (
                    studio.find_all(f"{k.title} message") for k in studio.window.desk.docks
                )
                assert [label.text() for each in on_screen for label in each].count(
                    panel.advice
                ) == 1
        return found

    said = messages()
    assert said.keys() == {DiscountPanel, ParametersPanel}
    assert all(text.startswith("A count file has no text") for text in said.values())
    studio.type("Model order", "3")
    too_high = "The count file stops at order 2. Lower the order."
    others = dict.fromkeys([NrPanel, MassPanel, CheckPanel], too_high)
    assert messages() == said | others


def test_a_reopened_project_shows_the_same_views(desk):
    desk.press("Discount D2", Qt.Key.Key_PageUp)
    desk.click("Curve as a table")
    desk.choose("Halves", "First and second half")
    desk.choose("Discount view", "Discount r − r*")
    desk.reveal(MassPanel)
    desk.click("Mass as a table")
    desk.reveal(NrPanel)
    desk.click("All orders")
    desk.reveal(CheckPanel)
    desk.click_row("Findings", 2)
    kinds = ParametersPanel, MassPanel, DiscountPanel, NrPanel, CheckPanel
    before = [shown(desk.reveal(kind)) for kind in kinds]
    path = desk.save()
    desk.open_text(random_text(2, WORDS), tokens="whitespace")
    assert all(shown(desk.reveal(kind)) not in before for kind in kinds)
    desk.open_files(path)
    assert [shown(desk.reveal(kind)) for kind in kinds] == before
    assert desk.text("Finding") == desk.column("Findings", "Finding")[2]
    desk.reveal(ParametersPanel)
    assert desk.column("Parameter curve table", "Discount D2")


def test_a_slow_curve_is_drawn_on_request_and_again_after_reopening(studio):
    studio.open_text(random_text(1), tokens="whitespace")
    studio.workspace("Smoothing")
    studio.choose("Estimator", ngs.ESTIMATORS["pitman-yor"].title)
    assert "only on request" in studio.text("Parameters message")
    studio.click("Draw the curve")
    summary = studio.text("Curve summary")
    studio.save_and_reopen()
    assert studio.text("Curve summary") == summary
    assert not studio.find_all("Draw the curve")


def test_a_drag_is_one_step_for_undo_and_keeps_the_curve(desk):
    panel, before = desk.reveal(ParametersPanel), desk.session.work
    curve = panel.result
    for _ in range(3):
        desk.press("Discount D1", Qt.Key.Key_PageDown)
    assert panel.result is curve
    desk.session.undo()
    assert desk.session.work == before


def test_an_imported_model_may_look_further_back_than_a_count_file(studio):
    training = corpus("a b c d\na b c e\nb c d")
    ngs.write_counts(training.index(2), studio.folder / "two.counts")
    ngs.write_arpa(ngs.train(training, "witten-bell", 5), studio.folder / "five.arpa")
    studio.open_files(studio.folder / "two.counts")
    studio.open_files(studio.folder / "five.arpa")
    studio.workspace("Smoothing")
    studio.type("Context", "a b c ")
    studio.reveal(MassPanel)
    assert studio.text("Mass summary").startswith("After “c”, seen 3 times")
    assert studio.reveal(SparsityPanel).result.seen == [6, 8]
