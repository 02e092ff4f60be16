from ngramstudio.ui.panels.authorship.setup import SetupPanel
from ngramstudio.ui.panels.exploration.lines import ConcordancePanel
from ngramstudio.ui.panels.stylometry.delta import DeltaPanel
from ngramstudio.ui.panels.stylometry.document_map import MapPanel
from ngramstudio.ui.panels.stylometry.zeta import ZetaPanel
from ngramstudio.ui.workspaces import Cell, Stack, Workspace

WORKSPACE = Workspace(
    "Stylometry",
    "Maps and trees of the documents by Delta, and each author's marker words by Zeta",
    position=8,
    columns=(
        Stack(Cell(MapPanel, SetupPanel), width=62),
        Stack(Cell(DeltaPanel, ZetaPanel, height=3), Cell(ConcordancePanel, height=2), width=38),
    ),
)
