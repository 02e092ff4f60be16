from unittest.mock import patch

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

import ngramstudio as ngs
from ngramstudio.project.settings.trends import TrendView
from ngramstudio.ui.widgets import dialogs
from tests.driver import LEFT
from tests.metadata.conftest import EXAMPLES, with_values


def unfold(studio):
    studio.click("Filter documents")
    studio.qtbot.waitUntil(lambda: bool(studio.find_all("Values")))


def turn_to(studio, name):
    fields = studio.find("Fields")
    (item,) = fields.findItems(name, Qt.MatchFlag.MatchEndsWith)
    studio.qtbot.mouseClick(fields.viewport(), LEFT, pos=fields.visualItemRect(item).center())
    studio.settle()


def tick(studio, value):
    tree = studio.find("Values")
    (item,) = tree.findItems(value, Qt.MatchFlag.MatchExactly)
    studio.qtbot.mouseClick(tree.viewport(), LEFT, pos=tree.visualItemRect(item).center())
    studio.settle()


def enter(studio, name, text):
    studio.type(name, text)
    studio.press(name, Qt.Key.Key_Return)


def counts(studio):
    tree = studio.find("Values")
    items = map(tree.topLevelItem, range(tree.topLevelItemCount()))
    return {item.text(0): int(item.text(1)) for item in items}


def fold(studio):
    studio.press("Values", Qt.Key.Key_Escape)
    assert not studio.find_all("Values")


def offers_trends(studio):
    studio.workspace("Trends")
    lacking = studio.find_all("What is missing")
    studio.workspace("Explore")
    return not lacking


def test_the_controls_come_and_go_with_the_fields(studio, folder):
    texts = folder({"one.txt": "The dam held.", "two.txt": "The road flooded."})
    sheet = folder({"about.csv": "file,kind\none,good\nthree,bad"}, "elsewhere") / "about.csv"
    studio.open_files(texts)
    studio.workspace("Explore")
    assert not studio.find_all("Filter documents") and not offers_trends(studio)
    studio.menu("Corpus", "Documents and groups")
    for entry in "Metadata sheet…", "Files…":
        with studio.picking(sheet):
            studio.pop_up("Add", entry)
        assert studio.find_all("Filter documents") and offers_trends(studio)
        names = ["⚠ about.csv/row 3", "one.txt", "⚠ two.txt"]
        assert studio.column("Document table", "Document") == names
        assert studio.column("Document table", "kind") == ["", "good", ""]
        studio.pop_up("Add", "Remove the sheet about.csv")
        assert not studio.find_all("Filter documents")


def test_a_dropped_sheet_joins_the_open_texts_and_another_table_replaces_them(studio, bulletins):
    sheet = (bulletins / "metadata.csv").rename(studio.folder / "about.csv")
    studio.open_files(bulletins)
    for path, documents in (sheet, 8), (EXAMPLES / "reviews.csv", 30):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path)])
        how = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
        studio.window.dropEvent(QDropEvent(QPointF(), *how))
        studio.settle()
        library = studio.session.library
        assert len(library.documents) == documents
        assert ("Editor" in library.documents[0].metadata) == (path == sheet)


def test_filtering_by_several_fields_with_live_counts(studio, bulletins):
    studio.open_files(bulletins)
    studio.workspace("Explore")
    studio.type("Search", "steamer")
    unfold(studio)
    enter(studio, "From", "soon")
    assert "not clearly one" in studio.text("Filter problem")
    enter(studio, "From", "1910")
    enter(studio, "To", "May 1956")
    turn_to(studio, "Editor")
    assert counts(studio) == {"clerk": 2, "harbourmaster": 1}
    for value in "harbourmaster", "clerk", "harbourmaster":
        tick(studio, value)
    assert studio.text("Filter size").startswith("2 of 8 documents")
    fold(studio)
    assert studio.column("Concordance table", "Document") == ["1918-autumn.txt", "1951-spring.txt"]
    assert "2 of 8 documents" in studio.text("Open corpus")

    studio.save_and_reopen()
    unfold(studio)
    assert studio.text("Filter conditions") == "Printed ≥ 1910, Printed ≤ May 1956, Editor = clerk"
    studio.click("Clear all")
    fold(studio)
    assert len(studio.find("Concordance table").table) == 8
    studio.session.undo()
    studio.settle()
    assert len(studio.find("Concordance table").table) == 2


def test_the_filter_asks_how_an_ambiguous_date_is_meant(studio):
    studio.open_documents(with_values(Date=["01/02/2024", "02/01/2024"]))
    unfold(studio)
    enter(studio, "From", "2024-02")
    assert not studio.session.work.where
    studio.click("1 February 2024")
    assert list(counts(studio)) == ["2024-01-02", "2024-02-01"]
    enter(studio, "From", "2024-02")
    fold(studio)
    assert [document.name for document in studio.session.subcorpus.documents] == ["a"]


def test_from_a_trend_to_its_lines_and_its_table(studio, bulletins, command):
    studio.open_files(bulletins)
    studio.workspace("Trends")
    studio.type("Trend searches", "steamer")
    studio.choose("Bin width", "decade")
    expected = ngs.trend(bulletins, "steamer", "Year", bin=10)
    studio.click_plot("Trend plot", 1910, expected[1].per_million)
    assert studio.column("Concordance table", "Document") == ["1913-spring.txt"] * 2 + [
        "1918-autumn.txt"
    ]
    assert "3 / 80 words = 37,500 per million" in studio.text("Trend summary")

    studio.type("Trend searches", "steamer; ferry")
    studio.choose("Split by", "split by Editor")
    studio.click("Plot the trend")
    shown = studio.find("Trend table").table.records()
    assert len(shown) == 16
    assert command("trend", studio.save_and_reopen())["rows"] == shown
    studio.choose("Trend field", "Editor")
    assert studio.column("Trend table", "Hits") == ["4"] * 4
    assert "nothing rises" in studio.text("Rising and falling message")
    studio.click("Plot the trend")
    assert studio.session[TrendView].plotted and not studio.find_all("Bin width")


def test_from_a_riser_and_from_a_cell_to_lines(studio, bulletins):
    studio.open_files(bulletins)
    studio.workspace("Trends")
    studio.choose("Bin width", "decade")
    studio.click_row("Table of changes", 0)
    assert studio.text("Trend summary").startswith("8 hits for “ferry”")
    studio.menu("Panels", "Cross-entropy")
    assert "between 1910 and 1950" in studio.text("Cross-entropy summary")
    studio.find("Cross-entropy map").pick(0, 3)
    studio.settle()
    word = studio.column("Costly word table", "Word")[0]
    studio.click_row("Costly word table", 0)
    assert {match.lower() for match in studio.column("Concordance table", "Match")} == {word}
    assert {name[:3] for name in studio.column("Concordance table", "Document")} == {"196"}


def test_keyness_and_groups_from_a_field(studio, bulletins):
    studio.open_files(bulletins)
    studio.workspace("Explore")
    studio.menu("Panels", "Keyness")
    studio.choose("Target", "Editor = clerk")
    assert studio.find("Keyword table").table == ngs.keywords(bulletins, "Editor=clerk")
    with patch.object(dialogs, "ask_text", return_value="Year>=1950"):
        studio.choose("Target", "A condition…")
    assert studio.column("Keyword table", "Keyword")[:2] == ["we", "ferry"]
    studio.menu("Corpus", "Documents and groups")
    studio.pop_up("Group", "Group by “Printed, by decade”")
    assert studio.session.library.groups == ["1900", "1910", "1950", "1960"]
    studio.workspace("Authorship")
    studio.pop_up("Authors from a field", "Group by “Editor”")
    assert studio.session.library.groups == ["clerk", "harbourmaster"]
