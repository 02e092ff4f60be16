import html
import os
import pickle
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import Qt

from ngramstudio import documents, verify
from ngramstudio.base.formatting import signed
from ngramstudio.cli import main
from ngramstudio.ui.panels.verification.ratio import RatioPanel
from ngramstudio.ui.widgets import dialogs

CASE = "verify", "questioned", "--known", "authors", "--background", "background"


@pytest.fixture(autouse=True)
def examples(tmp_path, monkeypatch):
    source = Path(__file__).parents[2] / "docs/examples"
    for folder in "authors", "background", "questioned":
        shutil.copytree(source / folder, tmp_path / "case" / folder)
    monkeypatch.chdir(tmp_path / "case")


def ratios(output):
    return [{c["author"]: c["log10_lr"] for c in text["candidates"]} for text in output["texts"]]


def test_the_command_and_the_api_agree(command):
    output = command(*CASE, "--evidence", "--validate", "--roles")
    result = pickle.loads(pickle.dumps(verify("questioned", "authors", "background")))
    assert ratios(output) == [{r.author: r.log10_lr for r in t.candidates} for t in result.texts]
    station = output["texts"][0]
    assert Path(station["path"]).samefile("questioned/station.txt")
    assert [c["verdict"] for c in station["candidates"][1:]] == ["different"] * 2
    assert station["candidates"][0]["cllr"] == result.trust().cllr
    assert station["candidates"][0]["evidence"][0]["ngram"] == list(
        result.evidence().markers()[0].ngram
    )
    assert [row["role"] for row in output["roles"]].count("background") == 12
    assert len(result.to_pandas()) == 6


def test_known_may_be_one_writers_files_however_they_are_named(command):
    expected = [{"ornate": pytest.approx(row["ornate"])} for row in ratios(command(*CASE))]
    files = [
        path.rename(path.with_name(f"{path.stem}_essay.txt"))
        for path in [*Path("authors/ornate").iterdir()]
    ]
    for known in ["authors/ornate"], files:
        assert ratios(command("verify", "questioned", "--known", *known, *CASE[-2:])) == expected


def test_a_small_background_gives_no_ratio_and_none_is_refused(command, refusal, capsys):
    small = *CASE[:-1], "authors"
    assert {ratio for row in ratios(command(*small)) for ratio in row.values()} == {None}
    assert main([*small, "--evidence", "--validate", "--report", "none.html"]) == 0
    assert "needs 5 writers" in capsys.readouterr().err
    assert "needs a background" in refusal(*CASE[:-2])


def test_the_report_is_whole_and_keeps_text_as_text(command):
    name = "R&D" if os.name == "nt" else "<b>&"  # Windows allows no < in a name
    Path("authors/ornate").rename(f"authors/{name}")
    command(*CASE, "--report", "page.html")
    page = Path("page.html").read_text("utf-8")
    for part in "Tippett", "Cllr is", "SHA-256", "token by token", "--background background":
        assert part in page
    assert html.escape(name) in page
    assert name not in page


@pytest.fixture
def desk(studio, monkeypatch):
    studio.open_documents(documents(["authors", "questioned"]))
    studio.workspace("Authorship")
    studio.reveal(RatioPanel)
    assert "Add background…" in studio.text("Ratio message")
    monkeypatch.setattr(dialogs, "folder_to_open", lambda _: ["background"])
    studio.click("Add background…")
    return studio


def test_a_ratio_can_be_followed_down_to_both_sides_lines(desk, command):
    station, _ = ratios(command(*CASE))
    assert desk.column("Candidates' ratios", "Log likelihood ratio") == list(
        map(signed, station.values())
    )
    assert desk.text("Cllr").startswith("Cllr is 0.")
    others = documents("background")
    size = f"{len(others)} documents by {len({each.group for each in others})} writers"
    assert desk.text("Background size") == f"Background: {size}."

    markers = "N-grams behind the ratio"
    desk.click_row(markers, desk.column(markers, "N-gram").index("which"))
    for side, folder in ("candidate", "authors/ornate"), ("background", "background"):
        desk.click(f"Lines of the {side}")
        uses = " ".join(document.text for document in documents(folder)).count("which")
        assert desk.column("Concordance table", "Match") == ["which"] * uses

    text = desk.find("Text coloured by ratio")
    for view in "letters", "endings", "short words", "punctuation":
        desk.choose("N-grams of", f"N-grams: {view}")
        text.scroll_to(3)
        spot = text.token_rect(3).center().toPoint()
        desk.qtbot.mouseClick(text.viewport(), Qt.MouseButton.LeftButton, pos=spot)
        desk.settle()
        desk.click("Lines of the background")
        lines = int(desk.find("Lines of the background").text().split()[0])
        assert len(desk.column("Concordance table", "Match", most=2000)) == lines

    desk.choose("Ratio detail", "Arithmetic")
    assert desk.column("Ratio details", "Part")[0] == "Words"
    desk.click_row("Candidates' ratios", 2)
    assert f"other than {list(station)[2]}" in desk.text("Ratio sentence")


def test_a_project_keeps_the_background_for_the_window_and_the_command(desk, command):
    desk.click_row("Roles", desk.column("Roles", "By").index("plain"))
    desk.click("Background or known")
    shown = desk.column("Candidates' ratios", "Log likelihood ratio")
    output = command("verify", "--known", desk.save())
    assert list(map(signed, ratios(output)[0].values())) == shown
    desk.save_and_reopen()
    desk.reveal(RatioPanel)
    assert desk.column("Candidates' ratios", "Log likelihood ratio") == shown
    assert desk.session.work.authorship.background


def test_the_window_reports_the_pair_on_display(desk, monkeypatch):
    desk.choose("Verified text", "two-hands.txt")
    desk.click_row(
        "Candidates' ratios", desk.column("Candidates' ratios", "Candidate").index("ornate")
    )
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: desk.folder / "page.html")
    desk.click("Ratio report…")
    page = (desk.folder / "page.html").read_text("utf-8")
    assert desk.text("Ratio sentence") in page
    assert "ngramstudio verify --known PROJECT.ngs" in page
