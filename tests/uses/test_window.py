from dataclasses import replace
from decimal import Decimal

import pytest
from PySide6.QtGui import QGuiApplication

from ngramstudio.api import prediction
from ngramstudio.models import ESTIMATORS
from ngramstudio.project.settings.uses import RankingSettings
from ngramstudio.ui.panels.uses.ranking import RankingPanel
from ngramstudio.ui.panels.uses.shannon import ShannonPanel
from ngramstudio.ui.widgets.text_layout import Piece
from tests.uses.clicks import click_token, guess, sample


def test_samples_follow_the_context_and_the_seed_but_not_their_own_clicks(window):
    window.session.select(text="the keeper ")
    window.settle()
    first = sample(window)
    assert all(sample(window, n).text.startswith("<s> the keeper ") for n in (1, 2, 3))
    token = next(n for n, value in enumerate(first.values) if n > 2 and value >= 0)
    click_token(window, "Order 3 sample", token)
    assert window.session.selection.word == first.text[first.starts[token] : first.stops[token]]
    assert sample(window).text == first.text
    window.click("Draw again")
    assert sample(window).text != first.text


def test_a_copied_stretch_leads_to_its_lines(window):
    window.session.select(text="she waited ")
    window.type("Temperature", "0")
    text = sample(window)
    click_token(window, "Order 3 sample", text.starts.tolist().index(text.text.index("⟦")))
    stretch = text.text[text.text.index("⟦") + 1 : text.text.index("⟧")]
    assert window.column("Concordance table", "Match")[0].lower() == stretch


def test_a_correction_can_be_explained_overruled_and_copied(window):
    assert "Type a text" in window.text("Correct message")
    window.type("Text to correct", "Teh keeper lit the lmap.")
    assert window.find("Corrected text").coloured.text == "The keeper lit the lamp."
    click_token(window, "Corrected text", 1)
    assert window.column("Suggestions", "Suggestion") == ["lamp", "lmap"]
    assert window.column("Suggestions", "✓") == ["✓", ""]
    window.click_row("Suggestions", 0)
    assert (window.session.selection.history, window.session.selection.word) == (
        ("lit", "the"),
        "lamp",
    )
    window.click_row("Suggestions", 1)
    window.click("Use suggestion")
    window.click("Copy text")
    assert QGuiApplication.clipboard().text() == "The keeper lit the lmap."
    window.type("Caution", "9")
    assert window.text("Correction summary") == "0 changes; 2 doubtful words kept."


def test_alternatives_are_ranked_and_lead_to_the_path(window):
    window.reveal(RankingPanel)
    window.type("Alternatives", "the wind was {large|high}")
    assert window.column("Ranking", "Parts at") == ["high", "large"]
    window.click_row("Ranking", 1)
    assert window.column("Token scores", "Token") == ["the", "wind", "was", "large", "</s>"]
    assert window.column("Token scores", "▸") == ["", "", "", "▸", ""]
    window.click_row("Token scores", 2)
    assert prediction.focus(window.session).explanation.context == ("the", "wind")
    window.type("Alternatives", "{a|b")
    assert "not closed" in window.text("Rank alternatives message")


def test_nbest_lists_are_rescored_and_teach_the_reranker(window, examples):
    with window.picking(examples / "nbest.txt"):
        window.choose("Reranker", "Learn from n-best…")
    window.type("Text to correct", "the keeper lit w lamp")
    assert "lit a" in window.column("Reranker weights", "N-gram")
    window.reveal(RankingPanel)
    with window.picking(examples / "nbest.txt"):
        window.click("Open n-best…")
    assert window.column("Error rates", "With model") == ["4.3%"]
    assert window.column("Error rates", "With reranker") == ["0.0%"]
    window.click_row("Ranking", 9)
    assert "a lamp" in window.column("Deciding weights", "N-gram")


def test_the_game_keeps_score_on_a_file(window, examples):
    window.reveal(ShannonPanel)
    assert window.column("Running score", "Turns") == ["0", "0"]
    with window.picking(examples / "test.txt"):
        window.choose("Text to guess", "a file…")
    assert window.find("Text so far").toPlainText().startswith("the boats came back at ▁")
    guess(window, "dawn", "Dusk")
    assert window.column("Last turn", "Guesses") == ["2", "1"]
    window.click_row("Last turn", 1)
    assert window.session.selection.word == "dusk"
    window.click("Give up")
    assert window.text("Game verdict") == "It was “the”."
    assert window.column("Running score", "At once") == ["0.0%", "100.0%"]
    window.choose("Guess at", "letters")
    window.type("Your guess", "dusk ")
    assert window.column("Running score", "At once")[0] == "100.0%"
    assert window.column("Running score", "Turns") == ["5", "5"]


def test_many_samples_take_the_full_width(window):
    narrow = window.find("Order 1 sample").width()
    window.type("Model order", "8")
    first, last = (window.find(f"Order {n} sample") for n in (1, 8))
    assert first.width() == last.width() > 2.5 * narrow


def test_the_end_marker_is_never_broken(window):
    text = sample(window)
    text = replace(text, text="one two </s> three " * 3)
    for width in range(60, 200, 3):
        piece = Piece(text, 0, len(text.text), window.window.font(), width)
        assert piece.line_at(8) is piece.line_at(11)


def test_a_ranking_shows_probabilities_however_small(window):
    window.reveal(RankingPanel)
    for repeats in 1, 300:
        window.session.change(RankingSettings, text="the wind was {large|high}" + " qq" * repeats)
        window.settle()
        for table in "Ranking", "Token scores":
            log10 = float(
                window.column(table, "Log probability")[0].replace("−", "-").replace(",", "")
            )
            assert float(Decimal(window.column(table, "Probability")[0]).log10()) == pytest.approx(
                log10, abs=0.01
            )


def test_a_mixtures_samples_name_its_parts(window):
    window.choose("Estimator", ESTIMATORS["mixture"].title)
    window.click("As a table")
    assert "Modified Kneser-Ney" in window.column("Sampled tokens", "Drawn from")
