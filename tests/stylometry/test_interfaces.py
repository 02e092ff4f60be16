import csv
from unittest.mock import patch

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage

import ngramstudio as ngs
from ngramstudio.ui.panels.stylometry import document_map
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.workspaces import stylometry as panels
from tests.driver import LEFT
from tests.interfaces import assert_same_table
from tests.stylometry.plain import DOCUMENTS

TEXTS = {document.name: document.text.split() for document in DOCUMENTS}


@pytest.fixture
def desk(studio):
    studio.open_documents(DOCUMENTS)
    studio.workspace("Stylometry")
    return studio


def test_a_point_leads_to_its_arithmetic_and_to_lines(desk):
    view = desk.find("Document map")
    (name,) = (line for line in view.drawing.texts if line.key == "a1/2.txt")
    desk.qtbot.mouseClick(view.canvas, LEFT, pos=QPoint(int(name.x) + 3, int(name.y)))
    desk.settle()
    assert desk.find("Document to compare").currentText() == "a1 2"
    assert "a1 " in desk.find("Compared with").currentText()
    table = desk.find("Delta table").table
    row = next(n for n, row in enumerate(table) if row.first and row.second)
    for column, document in zip((2, 4), table.facts["documents"], strict=True):
        desk.click_row("Delta table", row, column)
        count = TEXTS[document].count(table[row].word)
        assert desk.column("Concordance table", "Document") == [document] * count

    for kind in "PNG", "SVG":
        with patch.object(dialogs, "file_to_save", return_value=desk.folder / kind):
            desk.pop_up("Export from Map", f"Export as {kind}…")
    assert QImage(str(desk.folder / "PNG")).width() == 3 * round(view.drawing.width)
    assert (desk.folder / "SVG").read_text("utf-8") == view.drawing.svg()


def test_the_three_interfaces_agree_on_delta(desk, command, capsys):
    desk.choose("Map view", "Consensus tree")
    desk.choose("Distance", "Eder's Delta")
    desk.type("Commonest words", "40")
    desk.click("Map options")
    desk.type("Culling", "80")
    desk.type("Words to add", "nut")
    desk.choose("Map: pronouns", "English pronouns")
    desk.type("Step", "5")
    assert "culled at 80%, without English pronouns, plus 1" in desk.text("Map summary")
    desk.click("Map as a table")
    for title, name, call in (
        ("Consensus tree", "consensus", lambda found: found.consensus(step=5).table()),
        ("Principal components", "pca", lambda found: found.pca().table()),
        ("Distances", "distances", lambda found: found.distances()),
    ):
        desk.choose("Map view", title)
        assert_same_table(
            *(desk, command, capsys, "Map table"),
            lambda path, name=name: ["stylometry", path, "--show", name],
            lambda path, call=call: call(ngs.stylometry(path)),
        )
    desk.click_row("Map table", 1, 5)
    assert desk.find("Delta table").table.facts["documents"] == ("a0/1.txt", "a1/1.txt")


def test_zeta_leads_to_each_sides_lines(desk, command, capsys):
    desk.reveal(panels.ZetaPanel)
    desk.choose("Zeta's author", "a1")
    desk.choose("Zeta against", "a3")
    assert_same_table(
        *(desk, command, capsys, "Zeta table"),
        lambda path: ["zeta", path, "--top", 0],
        lambda path: ngs.zeta(path).table(),
    )
    desk.choose("Prefers or avoids", "avoids")
    table = desk.find("Zeta table").table
    row = next(n for n, row in enumerate(table) if row.first)
    assert table[row].zeta < 0
    for column, author in (0, "a3"), (2, "a1"):
        desk.click_row("Zeta table", row, column)
        count = sum(t.count(table[row].word) for name, t in TEXTS.items() if author in name)
        assert desk.text("Concordance summary").startswith(f"{count} line")
        assert desk.text("Concordance summary").endswith(f"in {author}")
    desk.click("Plot")
    assert any(
        line.text.startswith("questioned 9") for line in desk.find("Document map").drawing.texts
    )


def test_the_commands_write_figures_and_tables(tmp_path, command, refusal):
    (folder := tmp_path / "corpus").mkdir()
    for document in DOCUMENTS:
        (folder / document.name.replace("/", "_")).write_text(document.text)
    (listed := tmp_path / "list.txt").write_text("bap\nbar\nbas\nhe\n")
    figure, table = tmp_path / "figure.svg", tmp_path / "table.csv"
    outputs = "--figure", figure, "--write", table
    tree = command("stylometry", folder, "--show", "consensus", *outputs)
    assert "a3_2" in figure.read_text("utf-8") and "'a3_2.txt'" in tree["newick"]
    assert "these headings" in refusal("zeta", folder, *outputs)
    command("zeta", folder, "--author", "a1", *outputs, "--force")
    with table.open(encoding="utf-8-sig") as file:
        assert next(csv.reader(file)) == ["Word", "Zeta", "a1", "the others", "Eder's Zeta"]
    own = "--words", 0, "--word-list", listed
    parts = command("stylometry", folder, *own, "--between", "a0_0.txt", "a1_0.txt")
    assert {row["word"] for row in parts["rows"]} == {"bap", "bar", "bas", "he"}
    assert "Only these" in refusal("stylometry", folder, "--show", "words", "--figure", figure)
    assert "also an input" in refusal("stylometry", folder, *own, "--write", listed, "--force")


def test_a_crowded_map_has_names_only_on_request(studio, monkeypatch):
    def named():
        shown = any(line.key == "a1/2.txt" for line in studio.find("Document map").drawing.texts)
        assert studio.find("Name the documents").isChecked() == shown
        return shown

    monkeypatch.setattr(document_map, "_MOST_NAMED", len(DOCUMENTS) - 1)
    studio.open_documents(DOCUMENTS)
    studio.workspace("Stylometry")
    assert not named()
    studio.click("Name the documents")
    assert named()
    studio.open_files(studio.save("work.ngs"))
    assert named()
