from ngramstudio.ui.panels.exploration.reader import ReaderPanel
from ngramstudio.ui.panels.trends.changes import ChangesPanel
from ngramstudio.ui.panels.trends.cross_entropy import CostlyWordsPanel, CrossEntropyPanel
from ngramstudio.ui.panels.trends.frequency import TrendPanel
from ngramstudio.ui.workspaces import Cell, Stack, Workspace
from ngramstudio.ui.workspaces.explore import SearchPanel

WORKSPACE = Workspace(
    "Trends",
    "How words rise and fall over time or between groups, and when the language changed",
    position=10,
    columns=(
        Stack(Cell(TrendPanel, height=3), Cell(SearchPanel, height=2), width=60),
        Stack(
            Cell(CrossEntropyPanel, height=3),
            Cell(ChangesPanel, CostlyWordsPanel, ReaderPanel, height=2),
            width=40,
        ),
    ),
    needs_fields=True,
)
