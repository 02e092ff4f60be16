"""With a model's file open and no text, the window says what is open and what is missing."""

from pathlib import Path

import pytest
from PySide6.QtWidgets import QLabel

import ngramstudio as ngs

TRAIN = Path(__file__).resolve().parents[2] / "docs" / "examples" / "train.txt"


@pytest.fixture
def imported(studio):
    ngs.write_arpa(ngs.train(TRAIN), studio.folder / "ferry.arpa")
    studio.open_files(studio.folder / "ferry.arpa")
    return studio


def saying(studio, words):
    names = (label.accessibleName() for label in studio.window.desk.findChildren(QLabel))
    shown = (name for name in names if name.endswith(" message") and studio.find_all(name))
    return [name.removesuffix(" message") for name in shown if words in studio.text(name)]


def test_each_workspace_says_once_what_it_lacks(imported):
    for workspace, words, panel in [
        ("Studio", "This needs text", "Counts of counts"),
        ("Adapt", "Choose two models", "Merge"),
        ("Textbook", "Paste a table", "Bigram matrix"),
        ("Evaluate", "no corpus to split", "Comparison"),
    ]:
        imported.workspace(workspace)
        assert saying(imported, words) == [panel]
    assert saying(imported, "Each token coloured") == ["Surprisal"]
    imported.click("Close Comparison")
    assert len(saying(imported, "no corpus to split")) == 1


def test_the_status_bar_names_the_model(imported):
    assert imported.text("Open corpus") == "ferry.arpa"
