"""The longest stretch beside the predictions, and copied stretches in the coloured text."""

import numpy as np
from PySide6.QtCore import Qt

from ngramstudio.ui.panels.evaluation.surprisal import SurprisalPanel
from tests.stretches.test_stretches import BORROWED, FERRY


def test_the_longest_stretch_and_its_followers_lead_to_their_lines(studio):
    studio.open_text(FERRY)
    studio.workspace("Studio")
    studio.type("Context", "Yesterday the ferry left the ")
    assert studio.text("Longest stretch") == "last 4 tokens, 3 times"
    assert studio.text("After the stretch 1") == "harbour ×2"
    studio.click("Longest stretch")
    assert studio.column("Concordance table", "Match") == ["The ferry left the"] * 3
    studio.click("After the stretch 2")
    studio.save_and_reopen()
    assert studio.column("Concordance table", "Match") == ["The ferry left the quay"]
    studio.type("Context", "the zebra ")
    assert studio.text("Longest stretch") == "none"


def test_a_copied_stretch_is_marked_and_leads_to_its_lines(studio):
    studio.open_text(FERRY)
    studio.workspace("Evaluate")
    studio.reveal(SurprisalPanel)
    studio.choose("Text", "Your text")
    studio.type("Your text", BORROWED)
    studio.choose("Colour by", "Copied stretches")
    assert studio.text("Surprisal summary").startswith("70.6% is copied, in 1 stretch")
    view = studio.find("Coloured text")
    text = view.coloured
    marked = np.flatnonzero(text.values == 12)
    copy = "the ferry left the harbour at dawn. The keeper of the light"
    assert text.text[text.starts[marked[0]] : text.stops[marked[-1]]] == copy
    point = view.token_rect(marked[2]).center().toPoint()
    studio.qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    studio.settle()
    assert studio.column("Concordance table", "Match") == [f"T{copy[1:]}"]


def test_next_stretch_goes_through_them_from_the_longest_down(studio):
    shorter, longer = "a b c d e f g h", "k l m n o p q r s t"
    studio.open_text(f"one {shorter} two {longer} three")
    studio.workspace("Evaluate")
    studio.choose("Text", "Your text")
    studio.type("Your text", f"four {shorter} five {longer} six")
    assert not studio.find_all("Next stretch")
    studio.choose("Colour by", "Copied stretches")
    for stretch, token in (longer, 10), (shorter, 1), (longer, 10):
        studio.click("Next stretch")
        assert studio.find("Coloured text").current == token
        assert studio.column("Concordance table", "Match") == [stretch]
