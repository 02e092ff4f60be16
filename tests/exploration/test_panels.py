import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFont, QFontMetrics, QGuiApplication, QTextCursor

from ngramstudio.analysis.exploration.dispersion import Spread
from ngramstudio.analysis.search import Search
from ngramstudio.ui.panels.exploration.dispersion import DispersionPanel
from ngramstudio.ui.panels.exploration.lines import ConcordancePanel
from ngramstudio.ui.panels.exploration.overview import OverviewPanel
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.table_cells import PADDING
from tests.exploration.clicks import click_cell

LISTS = {
    "N-gram table": "N-grams",
    "Collocate table": "Collocates",
    "Keyword table": "Keyness",
    "Dispersion table": "Dispersion",
}


def lines(studio):
    return len(studio.find("Concordance table").table)


def test_searching_sorting_sampling_and_reading(explore):
    explore.type("Search", "/(as/")
    assert "not a regular expression" in explore.text("Concordance message")
    explore.type("Search", "as * as")
    assert explore.text("Concordance summary") == "9 lines: “as * as”"
    assert not explore.find_all("Then by")
    explore.choose("Sort by", "R1")
    assert explore.find_all("Then by") and not explore.find_all("And then by")
    assert explore.column("Concordance table", "Match")[:2] == ["as quiet as", "as well as"]

    explore.click_row("Concordance table", 0, 2)
    assert explore.find("Passage").toPlainText().startswith("Snow has covered the garden")
    assert explore.text("Reader summary").endswith("1 of 2 matches")
    explore.click("Next match")
    assert explore.text("Reader summary").endswith("2 of 2 matches")

    explore.choose("Sort by", "Surprisal")
    bits = [float(text) for text in explore.column("Concordance table", "Surprisal")]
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
    explore.menu("Panels", "Collocates")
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
    click_cell(explore, "N-gram table", "the wind", "sister per million")
    assert explore.text("Concordance summary") == "2 lines: “the wind” in sister"
    assert int(click_cell(explore, "N-gram table", "the wind", "Count")) == lines(explore) == 6
    explore.click_header("N-gram table", "sister per million")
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
    explore.menu("Panels", "Keyness")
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
    explore.menu("Panels", "Keyness")
    table = explore.find("Keyword table")
    places = range(len(table.columns))
    hidden = sum(map(table.isColumnHidden, places))
    assert explore.text("Keyword table: all columns") == f"+{hidden}"
    assert table.horizontalScrollBar().maximum() == 0
    explore.click("Keyword table: all columns")
    explore.choose("Target", "sister")
    assert table.horizontalScrollBar().maximum() > 0 and not any(map(table.isColumnHidden, places))
    explore.click("Keyword table: all columns")
    assert table.horizontalScrollBar().maximum() == 0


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
    assert studio.column("N-gram table", "Per million") == ["100,000"] * 2
    studio.menu("Panels", "Keyness")
    assert "compares two texts" in studio.text("Keyness message")


def shortened_matches(studio):
    """Of the lines in view, those whose match is wider, in bold, than its column."""
    view = studio.find("Concordance table")
    bold = QFont(view.font())
    bold.setBold(True)
    last = view.rowAt(view.viewport().height() - 1) % (len(view.table) + 1)
    matches = [line.match for line in view.table[view.rowAt(0) : last + 1]]
    assert matches and view.horizontalScrollBar().maximum() == 0
    room = view.columnWidth(2) - 2 * PADDING
    return [match for match in matches if QFontMetrics(bold).horizontalAdvance(match) > room]


@pytest.mark.parametrize("workspace", ["Explore", "Studio", "Try"])
def test_a_match_is_not_shortened_on_any_page(studio, workspace):
    studio.workspace(workspace)
    studio.open_text("The freedom. " + "A frill. " * 200 + "The FREEDOMWMWMWMWM.")
    if workspace != "Explore":
        studio.reveal(ConcordancePanel)
    for pattern in "freedom", "fr*":
        studio.session.select(lines=Search(pattern=pattern))
        studio.settle()
        assert shortened_matches(studio) == []
    studio.find("Concordance table").scrollToBottom()
    assert shortened_matches(studio) == []


def test_a_long_match_takes_the_room_of_a_large_window(studio):
    studio.workspace("Explore")
    studio.open_text("A b z. " * 45 + "A" + " long" * 18 + " z.")
    studio.type("Search", "a *{1,20} z")
    studio.window.resize(2600, 2200)
    studio.settle()
    assert studio.find("Concordance table").rowAt(0) == 0
    assert shortened_matches(studio) == []


@pytest.mark.parametrize(
    ("table", "row", "title", "summary"),
    [
        ("Collocate table", "the", "Count", "“wind” with “the” nearby"),
        ("N-gram table", "the wind", "sister per million", "2 lines: “the wind” in sister"),
        ("Dispersion table", "keeper/autumn.txt", "Hits", "“wind” in keeper/autumn.txt"),
        ("Keyword table", "wind", "Reference", "2 lines: “wind” in the rest"),
    ],
)
def test_a_project_keeps_a_narrowed_concordance(explore, table, row, title, summary):
    explore.type("Search", "wind")
    explore.type("Order", "2")
    explore.menu("Panels", LISTS[table])
    click_cell(explore, table, row, title)
    assert explore.text("Concordance summary").endswith(summary)
    before = list(explore.find("Concordance table").table)
    explore.save_and_reopen()
    assert explore.text("Concordance summary").endswith(summary)
    assert list(explore.find("Concordance table").table) == before


def test_reading_lines_is_no_unsaved_work(explore):
    explore.type("Search", "wind")
    explore.save()
    explore.click_row("Concordance table", 0, 2)
    explore.click("Next match")
    explore.menu("Panels", "Collocates")
    click_cell(explore, "Collocate table", "the", "Count")
    explore.menu("Panels", "Keyness")
    explore.click("Plot the keywords")
    assert explore.find("Passage").toPlainText()
    assert not explore.window.keeper.unsaved


def test_a_project_keeps_the_sort_orders(explore):
    explore.type("Search", "wind")
    first_columns = {
        "N-gram table": "N-gram",
        "Collocate table": "Collocate",
        "Keyword table": "Keyword",
        "Dispersion table": "Document",
    }
    for table, heading in [*first_columns.items()] * 2:
        explore.menu("Panels", LISTS[table])
        explore.click_header(table, heading)
    path = explore.save()
    for table, heading in first_columns.items():
        explore.menu("Panels", LISTS[table])
        explore.click_header(table, heading)
    explore.open_files(path)
    for table, heading in first_columns.items():
        explore.menu("Panels", LISTS[table])
        names = explore.column(table, heading)
        assert names == sorted(names, key=str.split, reverse=True) and names[0] != names[-1]


def test_the_studio_measures_no_dispersion_even_if_explore_is_sorted_by_it(explore, monkeypatch):
    explore.click_header("N-gram table", "Range")
    explore.workspace("Studio")
    monkeypatch.setattr(Spread, "of", pytest.fail)
    explore.type("Order", "1")
    assert explore.column("N-gram table", "N-gram")[0] == "the"
    assert not explore.find("N-gram table").isColumnHidden(4)


def test_the_studios_lines_can_be_sorted_and_sampled(studio):
    studio.open_text("The sea rose. The sea fell. The sea was calm.")
    studio.type("Context", "the ")
    assert not studio.find_all("Sort by")
    studio.click("Concordance options")
    studio.choose("Sort by", "R1")
    assert [after[:3] for after in studio.column("Concordance table", "After")] == [
        " fe",
        " ro",
        " wa",
    ]
    studio.type("Sample size", "2")
    assert studio.text("Concordance summary") == "2 of 3 lines: “<s> the sea”"
    assert studio.text("Concordance options") == "Options (2)"


def test_right_to_left_lines_are_exported_as_they_are_read(studio):
    studio.open_text("ذهب الولد إلى البيت")
    studio.type("Word", "الولد")
    studio.find("Concordance table").copy()
    assert QGuiApplication.clipboard().text().splitlines()[1].split("\t")[1] == "ذهب "
