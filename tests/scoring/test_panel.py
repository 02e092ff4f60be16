from pathlib import Path
from unittest.mock import patch

import pytest
from PySide6.QtCore import Qt

import ngramstudio as ngs
from ngramstudio.models.spec import ModelSpec
from ngramstudio.ui.panels.evaluation.scores import ScoresPanel
from ngramstudio.ui.widgets import dialogs
from tests.interfaces import assert_same_table

EXAMPLES = Path(__file__).resolve().parents[2] / "docs/examples"
TABLE, PLOT = "Scored texts", "Distribution of scores"


@pytest.fixture
def panel(studio):
    studio.open_files(EXAMPLES / "authors/plain")
    studio.workspace("Evaluate")
    panel = studio.reveal(ScoresPanel)
    with studio.picking(EXAMPLES / "reviews.csv"):
        studio.choose("Scored text", "Open files…")
    return panel


def test_a_band_holds_what_the_command_keeps(studio, panel, command):
    studio.choose("Against", "Sample of the text")
    studio.type("Band to", "20")
    studio.choose("Order", "As in the text")
    assert studio.text("Scores summary").startswith("6 texts of 30 (20.0%), with a difference")
    shown = list(studio.find(TABLE).table)
    rows = command("score", "--model", studio.save_and_reopen(), "--keep", "20%")["rows"]
    assert [(row.text, row.sentiment, pytest.approx(row.difference)) for row in shown] == [
        (row["text"], row["sentiment"], row["difference"]) for row in rows
    ]
    with patch.object(dialogs, "file_to_save", return_value=studio.folder / "kept.txt"):
        studio.pop_up("Export from Scores", "Export the texts alone…")
    assert (studio.folder / "kept.txt").read_text().splitlines() == [row.text for row in shown]


def test_dragging_and_clicking_choose_a_band(studio, panel):
    scores = sorted(row.perplexity for row in studio.find(TABLE).table)
    plot, left = studio.find(PLOT), Qt.MouseButton.LeftButton
    plot.dragged.emit(scores[9] + 1e-9, scores[4] - 1e-9)
    studio.settle()
    assert [row.perplexity for row in studio.find(TABLE).table] == scores[4:10]
    low, high = panel.result.distribution.edges[:2]
    plot.grab()
    studio.qtbot.mouseClick(
        plot.viewport(), left, pos=plot.position_of((low * high) ** 0.5, 0.5).toPoint()
    )
    studio.settle()
    assert [row.perplexity for row in studio.find(TABLE).table] == [s for s in scores if s < high]


def test_a_row_leads_to_its_tokens(studio, panel):
    studio.click_row(TABLE, 2)
    row = studio.find(TABLE).table[2]
    assert studio.text("Surprisal summary").startswith(f"{row.tokens} tokens")


def test_written_words_have_a_column_for_each_model(studio, panel, command, capsys):
    studio.session.set_work(studio.session.work.with_added(ModelSpec(order=1, name="Unigrams")))
    studio.choose("Score each", "Written word")
    assert studio.column(TABLE, "Word")[:2] == ["A", "warm"]
    assert float(studio.column(TABLE, "Surprisal: Unigrams")[0]) > 0
    assert_same_table(
        studio, command, capsys, TABLE, lambda path: ("score", "--model", path), ngs.surprisal_table
    )
