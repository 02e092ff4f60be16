"""What the user types or decides in these panels is work."""

import zipfile

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor

import ngramstudio
from ngramstudio.analysis.uses.choices import moved
from ngramstudio.ui.panels.uses.correction import CorrectionPanel
from ngramstudio.ui.panels.uses.ranking import RankingPanel
from ngramstudio.ui.panels.uses.shannon import ShannonPanel
from tests.uses.clicks import click_token, corrected, guess, sample, use_suggestion

CHOSEN = "The keeper lit the lmap."


@pytest.fixture
def chosen(window):
    window.type("Text to correct", "Teh keeper lit the lmap.")
    use_suggestion(window, 1, "lmap")
    assert corrected(window) == CHOSEN
    return window


def test_a_choice_is_saved_and_the_command_follows_it(chosen, command):
    path = chosen.save_and_reopen()
    assert corrected(chosen) == CHOSEN
    assert chosen.column("Suggestions", "✓") == ["", "✓"]
    assert command("correct", "--train", path)["text"] == CHOSEN
    assert ngramstudio.correct(path).text == CHOSEN
    other = "Teh keeper lit the lmap!"
    assert command("correct", "--train", path, other)["text"] == "The keeper lit the lamp!"


def test_a_choice_is_one_step_for_undo_and_redo(chosen):
    chosen.session.undo()
    chosen.settle()
    assert corrected(chosen) == "The keeper lit the lamp."
    chosen.session.undo(1)
    chosen.settle()
    assert corrected(chosen) == CHOSEN


def test_a_choice_outlives_the_model_the_caution_and_the_theme(chosen):
    chosen.type("Model order", "2")
    assert corrected(chosen) == CHOSEN
    chosen.type("Caution", "-1")
    assert corrected(chosen).endswith("lmap.")
    chosen.type("Caution", "0")
    chosen.menu("View", "Theme", "Dark")
    assert corrected(chosen) == CHOSEN
    chosen.menu("View", "Theme", "Light")


def test_a_choice_stands_where_the_model_no_longer_doubts_the_word(studio, prose):
    studio.open_text(prose + " They form a line.")
    studio.workspace("Try")
    studio.type("Text to correct", "a letter form her sister")
    use_suggestion(studio, 0, "from")
    studio.click("Real words too")
    assert corrected(studio) == "a letter from her sister"
    use_suggestion(studio, 0, "form")
    assert corrected(studio) == "a letter form her sister"


def test_a_choice_moves_with_edits_elsewhere_and_goes_with_its_word(chosen):
    field = chosen.find("Text to correct")
    for end, keys in (QTextCursor.Start, "The lmap. "), (QTextCursor.End, " The lmap."):
        field.moveCursor(end)
        chosen.qtbot.keyClicks(field, keys)
    chosen.settle()
    assert corrected(chosen) == f"The lamp. {CHOSEN} The lamp."
    for _ in range(len("p. The lmap.")):
        chosen.qtbot.keyClick(field, Qt.Key.Key_Backspace)
    chosen.qtbot.keyClicks(field, "p.")
    chosen.settle()
    assert corrected(chosen) == "The lamp. The keeper lit the lamp."


@pytest.mark.parametrize(
    ("edited", "offset"),
    [
        ("So: one two three four teh five six seven eight. End", 23),
        ("one two three four teh", 19),
        ("teh five six seven eight", 0),
        ("one two three four the five six seven eight", None),
        ("quite another text, teh end", None),
    ],
)
def test_a_choice_is_found_again_in_a_pasted_text(edited, offset):
    found = moved([(19, "teh", "ten")], "one two three four teh five six seven eight", edited)
    assert found == (() if offset is None else ((offset, "teh", "ten"),))


def test_a_choice_is_never_put_into_another_word(model):
    found = ngramstudio.correct(model, "she formed a well-known line")
    assert found.choosing([(4, "form", "from"), (99, "a", "b"), (-4, "line", "b")]) == found


def test_a_game_outlives_saving_and_other_models(window):
    def state():
        text = window.find("Text so far").toPlainText()
        return text, window.text("Game verdict"), window.column("Running score", "Turns")

    window.reveal(ShannonPanel)
    window.click("Give up")
    guess(window, "zebra")
    before = state()
    assert before[1:] == ("Not “zebra”.", ["1", "1"])
    window.type("Model order", "2")
    assert state() == before
    window.choose("Guess at", "letters")
    assert state()[2] == ["0", "0"]
    window.choose("Guess at", "words")
    window.save_and_reopen()
    window.reveal(ShannonPanel)
    assert state() == before
    window.click("New passage")
    assert state()[1:] == ("What comes next?", ["0", "0"])
    window.session.undo()
    window.settle()
    assert state() == before


def test_a_game_is_not_carried_over_to_another_passage(window):
    window.reveal(ShannonPanel)
    window.click("Give up")
    more = ngramstudio.text("The tide went out, and the birds came down to the sand. " * 4, "more")
    library = window.session.library
    window.session.change_library(documents=(*library.documents, more))
    window.settle()
    assert window.column("Running score", "Turns") == ["0", "0"]


def test_a_reopened_project_shows_the_samples_that_were_clicked(window):
    window.session.select(text="the keeper ")
    window.settle()
    before = sample(window)
    click_token(window, "Order 3 sample", next(n for n in range(6, 20) if before.values[n] >= 0))
    window.save_and_reopen()
    assert sample(window).text == before.text


def test_a_reopened_project_shows_the_alternative_that_was_clicked(window):
    window.reveal(RankingPanel)
    window.type("Alternatives", "the wind was {large|high}")
    window.click_row("Ranking", 1)
    window.save_and_reopen()
    window.reveal(RankingPanel)
    assert "large" in window.column("Token scores", "Token")


def test_no_text_of_these_panels_reaches_the_next_project(window, tmp_path, prose):
    def saved():
        with zipfile.ZipFile(window.save()) as archive:
            return b"".join(map(archive.read, archive.namelist()))

    lists = tmp_path / "lists.txt"
    lists.write_text("1 ||| the zanzibar lmap ||| 0\n1 ||| the zanzibar lamp ||| ref\n")
    with window.picking(lists):
        window.click("Open text…")
        use_suggestion(window, 0, window.column("Suggestions", "Suggestion")[-1])
        window.choose("Reranker", "Learn from n-best…")
        window.reveal(RankingPanel)
        window.click("Open n-best…")
        window.click_row("Ranking", 0)
        window.reveal(ShannonPanel)
        window.choose("Text to guess", "a file…")
    guess(window, "zanzibar")
    window.type("Your guess", "zanzibar")
    assert saved().count(b"zanzibar") >= 9
    window.type("Model order", "2")
    (tmp_path / "next.txt").write_text(prose)
    window.open_files(tmp_path / "next.txt")
    assert b"zanzibar" not in saved()
    window.workspace("Try")
    window.reveal(ShannonPanel)
    assert window.text("Your guess") == ""
    window.reveal(CorrectionPanel)
    assert window.find("Text to correct").toPlainText() == ""
