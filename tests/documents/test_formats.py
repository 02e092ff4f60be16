"""The preview says how a file was understood, and the user can overrule it."""

TABLE = "Document table"


def test_a_transcript_is_read_as_plain_text_and_back(studio):
    (studio.folder / "blank.txt").write_text("")
    (studio.folder / "talk.txt").write_text("Host: Is it cold?\nGuest: It is.\nHost: Come in.")
    studio.window.open([str(studio.folder)])
    studio.settle()
    studio.click("See why")
    studio.click_row(TABLE, 2)
    assert studio.text("Format") == "Read as transcript · speaker Guest"
    for _ in range(2):
        assert studio.column(TABLE, "Words")[1:] == ["3", "2", "2"]
        studio.click("Read as plain text")
        assert studio.column(TABLE, "Words")[1:] == ["10"]
        assert studio.text("Format") == "Read as plain text, as chosen"
        studio.click("Read as plain text")
    assert not studio.find("Read as plain text").isChecked()
