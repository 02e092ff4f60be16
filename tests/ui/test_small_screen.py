import shutil

import pytest
from PySide6.QtCore import QSize, Qt

from ngramstudio.project.settings.exploration import ExplorationView
from ngramstudio.project.settings.uses import CorrectionSettings, RankingSettings
from ngramstudio.ui.widgets.basics import Label, button, row
from ngramstudio.ui.workspaces import all_workspaces
from tests.ui.fit import misfits
from tests.ui.test_contract import EXAMPLES

SCREEN = QSize(1366, 768)


def open_a_full_case(studio):
    """Authors, a background, dates, long file names, and two models side by side."""
    case = studio.folder / "case"
    for name, source in ("known", "authors"), ("questioned",) * 2, ("background",) * 2:
        shutil.copytree(EXAMPLES / source, case / name)
    for number, path in enumerate(sorted(case.rglob("*.txt"))):
        path.rename(path.with_stem(f"{1900 + number % 3 * 20}-a-long-name-for-{path.stem}"))
    studio.open_files(case)
    session = studio.session
    session.set_work(session.work.with_added(session.work.model).with_model_options("katz", 3, {}))
    session.select(text="the ")
    session.change(ExplorationView, passage=(session.library.documents[0].name, 0, 3))
    session.change(CorrectionSettings, text="the fery was late")
    session.change(RankingSettings, text="the {ferry|orchard} was late")


def test_every_panel_fits_a_small_screen(studio):
    open_a_full_case(studio)
    faults = set()
    for theme in "dark", "light":
        studio.window.set_theme(theme)
        for workspace in all_workspaces():
            studio.workspace(workspace.title)
            assert not studio.find_all("What is missing"), workspace.title
            for kind in workspace.panels:
                panel = studio.reveal(kind)
                studio.settle()  # a result is laid out a turn after it is shown
                faults |= {f"{workspace.title}, {kind.title}: {each}" for each in misfits(panel)}
                assert studio.window.size() == SCREEN, kind.title
    assert not faults, "\n".join(sorted(faults))


def test_a_misfit_is_noticed(qtbot):
    holder = Label()
    holder.setLayout(row(Label("Far too many words"), button("And a button too", print)))
    qtbot.addWidget(holder)
    holder.setFixedWidth(90)
    holder.show()
    assert "Label 'Far too many words' loses letters" in misfits(holder)


@pytest.mark.parametrize("workspace", all_workspaces(), ids=lambda workspace: workspace.title)
def test_a_workspace_opens_on_few_panels(workspace):
    assert sum(len(cell.panels) for cell in workspace.cells) <= 5


def test_a_window_as_large_as_the_screen_is_maximised(studio):
    window = studio.window
    room = window.screen().availableSize()
    window.resize(room)
    window.fit_screen()
    assert window.windowState() & Qt.WindowState.WindowMaximized
    assert window.height() <= room.height()
