from ngramstudio.ui.panels.exploration.reader import ReaderPanel
from ngramstudio.ui.panels.trends.changes import ChangesPanel
from ngramstudio.ui.panels.trends.cross_entropy import CrossEntropyPanel
from ngramstudio.ui.panels.trends.frequency import TrendPanel
from ngramstudio.ui.workspaces import Cell, Stack, Workspace
from ngramstudio.ui.workspaces.explore import SearchPanel

WORKSPACE = Workspace(
    "Trends",
    "How words rise and fall over time or between groups, and when the language changed",
    position=3,
    columns=(
        Stack(Cell(TrendPanel, height=3), Cell(SearchPanel, height=2), width=60),
        Stack(Cell(ChangesPanel, CrossEntropyPanel, waiting=(ReaderPanel,)), width=40),
    ),
    needs="fields",
    bar="model",
    family="Corpus",
)
