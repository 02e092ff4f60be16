from ngramstudio.ui.panels.exploration.lines import ConcordancePanel
from ngramstudio.ui.panels.textbook.expected_counts import ExpectedCountsPanel
from ngramstudio.ui.panels.textbook.matrix import MatrixPanel
from ngramstudio.ui.panels.textbook.source import TableOfCountsPanel
from ngramstudio.ui.panels.textbook.working import WorkingPanel
from ngramstudio.ui.workspaces import Cell, Stack, Workspace

WORKSPACE = Workspace(
    "Textbook",
    "The tables that textbooks print, from a text or from pasted counts, with their working",
    position=11,
    needs="nothing",
    columns=(
        Stack(Cell(MatrixPanel, ExpectedCountsPanel), width=56),
        Stack(
            Cell(WorkingPanel),
            Cell(TableOfCountsPanel, waiting=(ConcordancePanel,)),
            width=44,
        ),
    ),
)
