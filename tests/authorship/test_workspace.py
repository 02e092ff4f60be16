import shutil
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from ngramstudio import documents
from ngramstudio.api.prediction import shown_models
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.workspaces import authorship as panels

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def desk(studio, examples):
    studio.open_documents(documents([examples / "authors", examples / "questioned"]))
    studio.workspace("Authorship")
    return studio


def test_a_verdict_can_be_followed_down_to_lines_of_text(desk, command, examples):
    (station, _) = command("attribute", examples / "questioned", "--known", examples / "authors")[
        "texts"
    ]
    assert desk.text("Verdict sentence") == "ornate"
    assert desk.column("Ranking", "Perplexity") == [
        f"{r['perplexity']:.1f}" for r in station["ranking"]
    ]

    text = desk.find("Coloured evidence")
    desk.qtbot.mouseClick(text.viewport(), LEFT, pos=text.token_rect(4).center().toPoint())
    desk.settle()
    selection = desk.session.selection
    assert (selection.history, selection.word) == ((",", "at"), "which")
    assert list(shown_models(desk.session)) == [each["author"] for each in station["ranking"][:2]]
    assert desk.find_all("Back-off path")

    row = desk.column("Telling n-grams table", "N-gram").index("which")
    desk.click_row("Telling n-grams table", row, 3)
    known = " ".join(d.text for d in documents(examples / "authors/ornate"))
    assert desk.column("Concordance table", "Match") == ["which"] * known.count("which")
    desk.click_row("Telling n-grams table", row)
    assert len(desk.find_all("Path summary")) == 2

    desk.click("Style or topic?")
    desk.click_row("Score by view", 3)
    assert desk.find("Evidence view").currentText() == "Letters"
    desk.click("Words")
    desk.click("Mask names")
    assert "Words" not in desk.column("Score by view", "View")
    assert set(desk.column("Score by view", "Alone picks")[-3:-1]) == {"ornate"}
    desk.choose("Second author", "ornate")
    assert desk.find("First author").currentText() != "ornate"


def test_other_texts_the_rolling_plot_and_the_overviews(desk, monkeypatch, tmp_path):
    desk.reveal(panels.TextsPanel)
    heat = desk.find("Texts by authors")
    desk.qtbot.mouseClick(heat.canvas, LEFT, pos=heat.canvas.cell_rect(1, 2).center().toPoint())
    desk.reveal(panels.EvidencePanel)
    assert desk.find("Questioned text").currentText().endswith("two-hands.txt")
    assert desk.find("First author").currentText() == "plain"
    assert "plain (words" in desk.text("Rolling summary")
    assert "The hand may change" in desk.text("Caveats")
    desk.reveal(panels.TrustPanel)
    assert desk.text("Trust summary").startswith("Each of 9 known works")
    desk.click_plot("Rolling scores", 140, 0)
    text = desk.find("Coloured evidence")
    assert text.coloured.values[text.current - 15 : text.current + 15].mean() < 0

    desk.click("How often is it right?")
    desk.choose("Trust view", "Confusions")
    assert desk.find("Confusion matrix").map.values.diagonal().tolist() == [3, 3, 3]
    desk.workspace("Stylometry")
    desk.choose("Map view", "Cross-perplexity")
    desk.click_plot("Cross-perplexity map", 0, 1)
    assert "has perplexity" in desk.text("Map summary")

    desk.workspace("Authorship")
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: tmp_path / "report.html")
    desk.click("Report…")
    assert "Verdict: ornate" in (tmp_path / "report.html").read_text("utf-8")


def test_marking_and_adding_questioned_texts(studio, examples, monkeypatch):
    studio.workspace("Authorship")
    assert "Nothing is open" in studio.text("What is missing")
    studio.open_documents(documents(examples / "authors"))
    assert studio.text("What is missing") == "Which text is in question?"
    assert "Under 5,000 known words" in studio.text("Cautions")

    studio.click_row("Roles", 0)
    studio.click("Questioned or known")
    assert studio.column("Authors", "Works") == ["2", "3", "3"]
    assert studio.text("Verdict sentence") == "chatty"

    monkeypatch.setattr(dialogs, "files_to_open", lambda *_: [examples / "authors/plain/ferry.txt"])
    studio.click("Add questioned…")
    assert studio.text("Verdict sentence") == "plain"
    assert "the same text is questioned: plain/ferry.txt" in studio.text("Cautions")
    assert studio.column("Authors", "Works") == ["2", "3", "2"]


def test_the_subfolders_of_known_are_the_authors(studio, examples, tmp_path):
    shutil.copytree(examples / "authors", tmp_path / "case/known")
    shutil.copytree(examples / "questioned", tmp_path / "case/letters")
    (tmp_path / "case/README.txt").write_text("Three voices.")
    studio.open_files(tmp_path / "case")
    studio.workspace("Authorship")
    assert studio.column("Authors", "Author") == ["chatty", "ornate", "plain"]
    assert [file.name for file in studio.session.library.skipped] == ["README.txt"]
    assert studio.text("Verdict sentence") == "ornate"


def test_a_reopened_project_shows_the_same_cell_and_list(desk):
    desk.workspace("Stylometry")
    desk.choose("Map view", "Cross-perplexity")
    desk.click_plot("Cross-perplexity map", 0, 1)
    reading = desk.text("Map summary")
    desk.workspace("Authorship")
    desk.click("Every text")
    desk.choose("Show as", "Verdicts")
    desk.save_and_reopen()
    desk.reveal(panels.TextsPanel)
    assert desk.column("Verdicts", "Nearest")[0] == "ornate"
    desk.workspace("Stylometry")
    assert desk.text("Map summary") == reading and "has perplexity" in reading


def test_editions_are_told_switched_and_saved(studio, examples):
    (station,) = documents(examples / "questioned/station.txt")
    shouted = replace(station, utf8=station.utf8.upper(), group="questioned")
    studio.open_documents([*documents(examples / "authors"), shouted])
    studio.workspace("Authorship")
    assert studio.text("Verdict sentence") == "ornate" and "Editions" in studio.text(
        "Verdict notes"
    )
    studio.reveal(panels.EditionsPanel)
    assert "only one case in station.txt" in studio.text("Edition findings")
    wheel = QWheelEvent(
        *[QPointF(5, 5)] * 2,
        QPoint(),
        QPoint(0, -120),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(studio.find("Spelling"), wheel)
    assert studio.find("Spelling").currentText() == "Automatic"
    studio.choose("Capitals", "Keep")
    assert "kept as evidence" in studio.text("Caveats")
    studio.choose("Dashes", "Leave out")
    studio.choose("Capitals", "Automatic")
    studio.save_and_reopen()
    studio.reveal(panels.EditionsPanel)
    assert studio.text("Edition findings").startswith("Left out, as chosen: dashes.")
    assert [studio.find(name).currentText() for name in ("Capitals", "Dashes")] == [
        "Automatic",
        "Leave out",
    ]


def test_a_weighted_ngram_leads_to_its_lines(desk):
    desk.choose("Evidence view", "Characters")
    ngram = desk.column("Telling n-grams table", "N-gram")[0]
    desk.click_row("Telling n-grams table", 0)
    assert "".join(desk.session.selection.lines.words) == ngram
    assert desk.column("Concordance table", "Match")
