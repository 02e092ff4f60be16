import pytest
from PySide6.QtCore import Qt

from ngramstudio.ui.panels.documents.documents import DocumentsPanel
from ngramstudio.ui.panels.documents.preview import PreviewPanel
from ngramstudio.ui.widgets import dialogs

TABLE = "Document table"


@pytest.fixture
def shelf(studio):
    files = {"Ash_Rain.txt": "Rain fell, and rain fell.", "Elm_Snow.txt": "Café snow"}
    for name, text in (files | {"Elm_Thaw.txt": "Café snow", "blank.txt": ""}).items():
        (studio.folder / name).write_text(text, "utf-8")
    studio.window.open([str(studio.folder)])
    studio.settle()
    studio.click("See why")
    return studio


def test_documents_are_listed_with_sizes_duplicates_and_skipped_files(shelf):
    assert shelf.column(TABLE, "Words") == ["–", "5", "2", "2"]
    assert shelf.column(TABLE, "Types") == ["–", "3", "2", "2"]
    notes = shelf.column(TABLE, "Notes")
    assert notes[0].startswith("Skipped")
    assert notes[3] == "Duplicate of Elm_Snow.txt"
    assert shelf.text("Document note").endswith("blank.txt: Skipped: an empty file, with no text")
    shelf.click_row(TABLE, 3)
    assert shelf.text("Document note").endswith("Duplicate of Elm_Snow.txt")


def test_groups_come_from_a_pattern_can_be_edited_and_make_a_subcorpus(shelf, monkeypatch):
    answers = iter(["Author_Title.txt", "Oak", "One book"])
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: next(answers))
    shelf.trigger(shelf.find("Group").menu(), "Group by file name…")
    for entry in "Set group…", "Mark as parts of one work…":
        shelf.click_row(TABLE, 3)
        shelf.trigger(shelf.find("Edit").menu(), entry)
    assert shelf.column(TABLE, "Group")[1:] == ["Ash", "Elm", "Oak"]
    assert shelf.column(TABLE, "Work")[1:] == ["Rain", "Snow", "One book"]
    shelf.click_row(TABLE, 1)
    shelf.trigger(shelf.find("Group").menu(), "Use only the selected rows’ groups")
    assert "snow" not in shelf.column("Predictions table", "Next")


def test_removing_and_adding_can_be_undone(shelf, monkeypatch):
    shelf.click_row(TABLE, 1)
    shelf.press(TABLE, Qt.Key.Key_Delete)
    assert "rain" not in shelf.column("Predictions table", "Next")
    shelf.click("Undo")
    assert "rain" in shelf.column("Predictions table", "Next")
    monkeypatch.setattr(dialogs, "files_to_open", lambda *_: [str(shelf.folder / "Ash_Rain.txt")])
    shelf.trigger(shelf.find("Add").menu(), "Files…")
    assert len(set(shelf.column(TABLE, "Document"))) == 5
    shelf.trigger(shelf.find("Edit").menu(), "Remove all duplicates")
    assert len(shelf.column(TABLE, "Document")) == 3


def test_a_document_can_be_read_again_in_another_encoding(shelf, monkeypatch):
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: "latin-1")
    shelf.click_row(TABLE, 2)
    shelf.trigger(shelf.find("Edit").menu(), "Read again with another encoding…")
    assert [d.text for d in shelf.session.library.documents[1:]] == ["CafÃ© snow", "Café snow"]


def test_the_preview_follows_the_document_and_the_settings(shelf):
    shelf.click_row(TABLE, 1)
    shelf.reveal(PreviewPanel)
    assert "<s> | rain | fell | and" in shelf.find("Preview").toPlainText()
    shelf.click("Keep case")
    shelf.click("Punctuation")
    assert "Rain | fell | , | and" in shelf.find("Preview").toPlainText()
    shelf.type("Minimum count", "2")
    assert set(shelf.column("Predictions table", "Next")) == {
        "fell",
        "Café",
        "snow",
        "<unk>",
        "</s>",
    }


def test_an_unclear_text_column_is_asked_for(studio, monkeypatch):
    table = studio.folder / "pairs.csv"
    table.write_text("left,right\n" + "the red boat sails today,a blue cart rolls away now\n" * 3)
    monkeypatch.setattr(dialogs, "ask_choice", lambda parent, caption, question, names: names[1])
    studio.window.open([str(table)])
    studio.settle()
    studio.reveal(DocumentsPanel)
    assert studio.column(TABLE, "Words") == ["6"] * 3
