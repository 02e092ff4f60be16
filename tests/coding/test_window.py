from unittest.mock import patch

import pytest
from PySide6.QtCore import Qt

import ngramstudio as ngs
from ngramstudio.corpus import TextOptions
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.workspaces import explore as panels
from tests.driver import headings
from tests.interfaces import assert_same_table

LINES = "Concordance table"
KEYS = "1121x2" * 16 + "2121"
NAMES = {"1": "air", "2": "verb", "x": ""}


@pytest.fixture
def desk(studio):
    texts = [" ".join(f"Gust {n}x{k} of wind." for k in range(50)) for n in range(6)]
    studio.open_documents(
        ngs.Document.from_text(f"text {'abcdef'[n]}", text, metadata={"Party": "AB"[n % 2]})
        for n, text in enumerate(texts)
    )
    studio.workspace("Explore")
    studio.type("Search", "wind")
    studio.click("Concordance options")
    studio.type("Sample size", "100")
    studio.click("Concordance options")
    studio.click("Code lines")
    studio.type("Labels", "air, verb")
    studio.press("Labels", Qt.Key.Key_Return)
    return studio


def keys(desk, typed):
    """All at once, so that no key waits for the table."""
    desk.qtbot.keyClicks(desk.find(LINES), typed)
    desk.settle()


def coding(desk):
    return {row.place: (row.label, row.note, row.struck) for row in desk.find(LINES).table}


def test_the_keys_go_where_coding_starts(desk):
    desk.click("Code lines")
    desk.click("Code lines")
    assert desk.find(LINES).window().focusWidget() is desk.find(LINES)
    desk.find("Labels").selectAll()
    desk.press("Labels", Qt.Key.Key_Delete)
    desk.click("Code lines")
    desk.click("Code lines")
    assert desk.find(LINES).window().focusWidget() is desk.find("Labels")


def test_a_hundred_lines_are_coded_saved_and_reopened(desk, command, capsys):
    keys(desk, KEYS[:60])
    assert desk.find(LINES).currentIndex().row() == 60
    keys(desk, "n")
    desk.type("Note", "no <b>1</b>")
    desk.press("Note", Qt.Key.Key_Return)
    keys(desk, KEYS[60:])
    assert desk.column(LINES, "Label") == [NAMES[key] for key in KEYS]
    assert desk.column(LINES, "Note")[60] == "no <b>1</b>"
    assert "air (50) · 2 verb (34)" in desk.text("Coding keys").replace("\xa0", " ")
    coded = coding(desk)

    desk.session.undo()
    desk.settle()
    assert desk.column(LINES, "Label")[-2:] == ["verb", ""]
    desk.session.undo(1)
    desk.choose("Sort by", "L2")
    assert coding(desk) == coded
    desk.session.change_library(options=TextOptions(punctuation=True, case="keep"))
    desk.settle()
    desk.save_and_reopen()
    assert coding(desk) == coded

    desk.choose("Lines to show", "Struck out")
    assert len(coding(desk)) == 16
    desk.choose("Lines to show", "“verb”")
    desk.pop_up("Columns of the lines", "Party")
    assert_same_table(
        *(desk, command, capsys, LINES),
        lambda path: ["concordance", path],
        ngs.concordance_lines,
        "lines",
    )
    path = desk.save()
    everything = command("concordance", path, "--all-searches", "--only", "all")["lines"]
    assert len(everything) == len(ngs.coded_lines(path)) == 100
    assert all(
        line["fields"] == {"Party": "AB"[ord(line["document"][-1]) % 2 - 1]} for line in everything
    )


def test_lines_that_are_done_leave_the_list_and_none_is_skipped(desk):
    sample = list(coding(desk))
    desk.choose("Lines to show", "Still to do")
    desk.click_row(LINES, 2)
    for typed in "1", "2x1", "2":
        keys(desk, typed)
    assert list(coding(desk)) == sample[:2] + sample[7:]
    assert desk.find(LINES).selected_rows()[0].place == sample[7]
    desk.type("Search", "gust")
    desk.choose("Lines to show", "All lines")
    desk.click("All searches")
    assert desk.column(LINES, "Label") == ["air", "verb", "", "air", "verb"]


def test_a_count_by_field_leads_to_its_lines(desk, command, capsys):
    keys(desk, KEYS)
    desk.reveal(panels.LabelsPanel)
    assert desk.column("Label table", "Lines") == ["50", "34"]
    with patch.object(dialogs, "ask_text", return_value="to wind"):
        desk.pop_up("Label the lines", "Rename “verb”…")
    desk.choose("Count labels by", "by Party")
    assert headings(desk.find("Label table")) == ["Party", "air", "to wind", "All labels"]
    assert_same_table(
        desk, command, capsys, "Label table", lambda path: ["labels", path], ngs.label_counts
    )
    count = int(desk.column("Label table", "to wind")[1])
    desk.click_row("Label table", 1, 2)
    assert desk.column(LINES, "Label") == ["to wind"] * count
    assert set(desk.column(LINES, "Document")) == {"text b", "text d", "text f"}
    desk.click("Code lines")
    assert len(coding(desk)) == 100
    keys(desk, "1")
    assert desk.column("Label table", "to wind")[1] == str(count)
