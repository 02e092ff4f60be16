"""The preview says how a file was understood, and the user can overrule it."""

from ngramstudio.ui.panels.documents.documents import DocumentsPanel
from ngramstudio.ui.panels.documents.preview import PreviewPanel

TABLE = "Document table"


def test_a_transcript_is_read_as_plain_text_and_back(studio):
    (studio.folder / "blank.txt").write_text("")
    (studio.folder / "talk.txt").write_text("Host: Is it cold?\nGuest: It is.\nHost: Come in.")
    studio.window.open([str(studio.folder)])
    studio.settle()
    studio.click("See why")
    studio.click_row(TABLE, 2)
    studio.reveal(PreviewPanel)
    assert studio.text("Format") == "Read as transcript · speaker Guest"
    for format in ["plain text, as chosen", "transcript"] * 2:
        studio.click("Read as plain text")
        assert studio.text("Format").startswith(f"Read as {format}")
        assert studio.find("Read as plain text").isChecked() == ("plain" in format)
        assert ("host | is" in studio.find("Preview").toPlainText()) == ("plain" in format)
    studio.reveal(DocumentsPanel)
    assert studio.column(TABLE, "Words")[1:] == ["3", "2", "2"]
