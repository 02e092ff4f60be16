import pytest
from PySide6.QtCore import Qt

from ngramstudio.api import prediction
from ngramstudio.models import make_estimator
from ngramstudio.ui.panels.check.findings import CheckPanel
from tests.check.test_check import CLEAN, PASSAGE


@pytest.fixture
def checked(studio):
    studio.open_text(CLEAN + "\nw1 spite of" * 50 + f"\n<b> {PASSAGE}" * 3, tokens="whitespace")
    katz = make_estimator("katz", {"preset": "textbook"})
    studio.session.set_work(studio.session.work.with_model(estimator=katz, order=2))
    studio.workspace("Smoothing")
    studio.reveal(CheckPanel)
    return studio


def click_finding(studio, text):
    summaries = studio.column("Findings", "Finding")
    studio.click_row("Findings", next(k for k, summary in enumerate(summaries) if text in summary))


def test_a_zero_leads_to_its_context_and_word(checked):
    assert "1 error" in checked.text("Check verdict")
    assert "perplexity infinite" in checked.text("Meaning")
    checked.click("Show example")
    focus = prediction.focus(checked.session)
    assert (focus.history, focus.word) == (("spite",), "w0")


def test_a_repeated_passage_leads_to_its_lines(checked):
    click_finding(checked, "repeats earlier")
    passages = checked.column("Repeated passages", "Repeated passage")
    checked.click_row("Repeated passages", [text[:6] for text in passages].index("<b> p0"))
    lines = checked.session.selection.lines
    assert len(checked.session.counts(1).occurrences(lines.words)) == 3
    places = checked.text("Passage places")
    assert places.startswith("text, line 2,051; text, line 2,052")
    checked.save_and_reopen()
    assert checked.text("Passage places") == places


def test_a_gap_leads_to_its_count_band_by_keyboard(studio):
    studio.open_text("a b b c c c c d d d d d", boundaries="none")
    studio.workspace("Smoothing")
    studio.reveal(CheckPanel)
    summaries = studio.column("Findings", "Finding")
    studio.click_row("Findings", summaries.index("Order 1: Nr is 0 for r = 3") - 1)
    studio.press("Findings", Qt.Key.Key_Down)
    selection = studio.session.selection
    assert (selection.order, selection.band) == (1, (2, 4))
