"""What every panel owes its user. A panel inherits these tests by being named in a workspace."""

import shutil
from pathlib import Path
from unittest.mock import patch

import pytest
from PySide6.QtWidgets import QApplication

from ngramstudio.project.settings.exploration import ExplorationView
from ngramstudio.project.settings.uses import CorrectionSettings, RankingSettings
from ngramstudio.ui.panels.documents.preview import PreviewPanel
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.workspaces import all_workspaces
from tests.ui.screen import saved_bytes, shown

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"
PANELS = {PreviewPanel: "Explore"}  # every workspace offers it, and none names it
for _workspace in all_workspaces():
    for _kind in _workspace.panels:
        PANELS.setdefault(_kind, _workspace.title)


def open_rich_work(studio):
    """Enough for nearly every panel to have a result. The sources are then deleted."""
    sources = studio.folder / "sources"
    shutil.copytree(EXAMPLES / "authors", sources)
    shutil.copytree(EXAMPLES / "questioned", sources / "questioned")
    studio.open_files(sources)
    shutil.rmtree(sources)
    session = studio.session
    session.select(text="the ")
    session.change(ExplorationView, passage=("plain/ferry.txt", 0, 3))
    session.change(CorrectionSettings, text="the fery was late")
    session.change(RankingSettings, text="the {ferry|orchard} was late")
    studio.settle()


def export_everything(studio, title):
    """By the real menu: first leave it with Esc, then use each entry. Returns what each gave."""
    button, results = f"Export from {title}", []
    entries = studio.pop_up(button)
    assert studio.pop_up(button) == entries
    for place, entry in enumerate(entries):
        if not entry.startswith(("Export", "Copy")) or "selected" in entry:
            continue
        path = studio.folder / "exported"
        QApplication.clipboard().clear()
        with patch.object(dialogs, "file_to_save", return_value=path):
            studio.pop_up(button, place)
        result = path.read_bytes() if path.exists() else QApplication.clipboard().text()
        path.unlink(missing_ok=True)
        assert result, entry
        results.append((entry, len(result) > 0 if "PNG" in entry or "SVG" in entry else result))
    return results


@pytest.mark.parametrize("kind", PANELS, ids=lambda kind: kind.__name__)
def test_the_contract(studio, kind, caplog):
    studio.workspace(PANELS[kind])
    panel = studio.reveal(kind)
    if panel.result is None:  # with no corpus, it says what to do
        assert studio.text(f"{kind.title} message") not in ("", "Working…")

    open_rich_work(studio)
    studio.reveal(kind)
    before = shown(panel)
    exported = export_everything(studio, kind.title)
    assert export_everything(studio, kind.title) == exported
    if any(isinstance(content, list) for _, content in before):
        assert exported, "a table or a plot can be exported"

    studio.save_and_reopen()
    assert shown(studio.reveal(kind)) == before

    studio.open_text("Quite other words. Quite other things.")
    assert "ferry" not in repr(shown(studio.reveal(kind))).replace("{ferry", "")
    assert b"ferry" not in saved_bytes(studio.save())
    assert not studio.find_all("Try again")
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
