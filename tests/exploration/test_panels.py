import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextCursor

import ngramstudio
from ngramstudio.ui.panels.exploration.dispersion import DispersionPanel
from ngramstudio.ui.panels.exploration.overview import OverviewPanel
from ngramstudio.ui.widgets import dialogs


@pytest.fixture
def explore(studio, letters):
    studio.workspace("Explore")
    studio.open_documents(ngramstudio.documents(letters))
    return studio


def click_cell(studio, table, text, title):
    """Click under `title` in the row that starts with `text`, and return what stands there."""
    titles = [column.heading for column in studio.find(table).columns]
    row = studio.column(table, titles[0]).index(text)
    shown = studio.column(table, title)[row]
    studio.click_row(table, row, titles.index(title))
    return shown


def lines(studio):
    return len(studio.find("Concordance table").table)


def test_searching_sorting_sampling_and_reading(explore):
    explore.type("Search", "/(as/")
    assert "not a regular expression" in explore.text("Concordance message")
    explore.type("Search", "as * as")
    assert explore.text("Concordance summary") == "9 lines: “as * as”"
    explore.choose("Sort by", "R1")
    assert explore.column("Concordance table", "Match")[:2] == ["as quiet as", "as well as"]

    explore.click_row("Concordance table", 0, 2)
    assert explore.find("Passage").toPlainText().startswith("Snow has covered the garden")
    assert explore.text("Reader summary").endswith("1 of 2 matches")
    explore.click("Next match")
    assert explore.text("Reader summary").endswith("2 of 2 matches")

    explore.choose("Sort by", "Surprisal")
    bits = [float(text) for text in explore.column("Concordance table", "Bits")]
    assert bits == sorted(bits, reverse=True) and bits[0] > bits[-1]
    explore.click("Concordance options")
    explore.type("Sample size", "4")
    assert (lines(explore), explore.text("Concordance options")) == (4, "Options (1)")

    passage = explore.find("Passage")
    passage.moveCursor(QTextCursor.MoveOperation.Start)
    passage.moveCursor(QTextCursor.MoveOperation.EndOfWord, QTextCursor.MoveMode.KeepAnchor)
    passage.setFocus()
    explore.press("Passage", Qt.Key.Key_Return)
    assert explore.text("Concordance summary") == "1 line: “Snow”"


def test_a_collocates_counts_open_their_lines(explore):
    explore.type("Search", "wind")
    explore.click("Collocates options")
    explore.click("Collocates: all columns")
    for title in "Count", "Left", "Right":
        assert int(click_cell(explore, "Collocate table", "the", title)) == lines(explore)
    assert explore.text("Concordance summary").endswith("“wind” with “the” to the right")
    assert explore.text("Collocate summary").startswith("the: O = ")

    narrowed = explore.text("Concordance summary")
    explore.save_and_reopen()
    assert explore.text("Concordance summary") == narrowed

    explore.click("Show all")
    assert lines(explore) == 6
    explore.type("Words to the left", "0")
    explore.type("Words to the right", "1")
    explore.click_header("Collocate table", "Collocate")
    assert explore.column("Collocate table", "Collocate") == ["and", "blows", "fell", "rose", "was"]


def test_the_frequency_table_filters_and_splits_by_group(explore, monkeypatch):
    explore.type("Order", "2")
    explore.type("Pattern", "the *")
    explore.click("N-grams options")
    explore.click("N-grams: all columns")
    click_cell(explore, "N-gram table", "the wind", "sister /M")
    assert explore.text("Concordance summary") == "2 lines: “the wind” in sister"
    assert int(click_cell(explore, "N-gram table", "the wind", "Count")) == lines(explore) == 6
    explore.click_header("N-gram table", "sister /M")
    assert explore.column("N-gram table", "N-gram")[0] == "the garden"

    explore.type("N-grams: least range", "3")
    assert explore.column("N-gram table", "N-gram") == ["the wind", "the ferry"]
    (stops := explore.folder / "stop.txt").write_text("Ferry\n")
    monkeypatch.setattr(dialogs, "files_to_open", lambda *_: [str(stops)])
    explore.find("N-grams: fill the stop list").menu().actions()[0].trigger()
    explore.settle()
    assert explore.column("N-gram table", "N-gram") == ["the wind"]
    explore.type("Pattern", "soon")
    assert len(explore.column("N-gram table", "N-gram")) == 2
    explore.click("Fold those found only inside a longer one")
    assert explore.column("N-gram table", "N-gram") == []


def test_keyness_leads_to_the_lines_of_either_side(explore, letters, monkeypatch):
    explore.choose("Target", "sister")
    assert explore.column("Keyword table", "Keyword")[0] == "you"
    for title in "Target", "Reference":
        assert int(click_cell(explore, "Keyword table", "garden", title)) == lines(explore)
    assert explore.text("Concordance summary") == "0 lines: “garden” in the rest"

    explore.click("Plot the keywords")
    top = explore.find("Keyness").result[0]
    explore.click_plot("Keyness plot", top.log_ratio, top.log_likelihood)
    assert explore.text("Concordance summary") == f"{top.target} lines: “you” in sister"
    explore.click("Plot the keywords")

    monkeypatch.setattr(dialogs, "files_to_open", lambda *_: [str(letters.parent / "train.txt")])
    explore.choose("Reference", "Other files…")
    assert int(click_cell(explore, "Keyword table", "ferry", "Reference")) == lines(explore) == 7
    explore.click_row("Concordance table", 0, 2)
    assert explore.text("Reader summary").startswith("train.txt")

    keywords = explore.column("Keyword table", "Keyword")
    explore.save_and_reopen()
    assert explore.column("Keyword table", "Keyword") == keywords
    assert explore.text("Concordance summary") == "7 lines: “ferry” in train.txt"


def test_tables_scroll_sideways_only_when_all_columns_are_asked_for(explore):
    explore.type("Search", "wind")
    for name in "N-gram table", "Collocate table", "Keyword table", "Document table":
        assert explore.find(name).horizontalScrollBar().maximum() == 0
    explore.click("Keyness options")
    explore.click("Keyness: all columns")
    assert explore.find("Keyword table").horizontalScrollBar().maximum() > 0


def test_dispersion_lists_documents_with_hits_first(explore):
    explore.type("Search", "garden")
    explore.reveal(DispersionPanel)
    assert [hits != "0" for hits in explore.column("Dispersion table", "Hits")] == [1, 1, 0, 0]


def test_dispersion_and_overview_lead_to_the_text(explore):
    explore.type("Search", "lamp")
    explore.reveal(DispersionPanel)
    assert explore.column("Dispersion table", "Hits") == ["4", "2", "0", "0"]
    assert "6 hits in 2 of 4 documents" in explore.text("Dispersion summary")
    explore.click_row("Dispersion table", 1, 1)
    assert lines(explore) == 2
    explore.click("Show all")
    table = explore.find("Dispersion table")
    end = table.visualRect(table.model().index(0, 3)).topRight() + QPoint(-8, 6)
    explore.qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=end)
    explore.settle()
    assert explore.text("Reader summary").endswith("4 of 4 matches")

    overview = explore.reveal(OverviewPanel).result
    explore.click_plot("Zipf plot", 1, overview.ranked.occurrences[0])
    assert explore.text("Concordance summary") == f"{overview.ranked.occurrences[0]} lines: “the”"


def test_the_studio_shows_the_whole_clicked_ngram(studio):
    studio.open_text("a b c d e\nx y c d e\n", boundaries="lines")
    studio.type("Pattern", "a-b-c-d-e")
    assert studio.find("Order").value() == 5
    studio.click_row("N-gram table", 0)
    assert studio.text("Concordance summary") == "1 line: “a b c d e”"

    studio.type("Pattern", "")
    assert len(studio.column("N-gram table", "N-gram")) == 6
    studio.click("Sentence marks")
    assert studio.column("N-gram table", "N-gram") == ["a b c d e", "x y c d e"]

    studio.workspace("Explore")
    assert "compares two texts" in studio.text("Keyness message")
    assert studio.column("N-gram table", "Per million") == ["100,000"] * 2
