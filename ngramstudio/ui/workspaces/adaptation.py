from ngramstudio.ui.panels.adaptation.differences import DifferencePanel
from ngramstudio.ui.panels.adaptation.listing import ModelNgramPanel
from ngramstudio.ui.panels.adaptation.merge import MergePanel
from ngramstudio.ui.panels.adaptation.sizes import SizePanel
from ngramstudio.ui.panels.exploration.lines import ConcordancePanel
from ngramstudio.ui.panels.prediction.path import PathPanel
from ngramstudio.ui.panels.prediction.predictions import PredictionsPanel
from ngramstudio.ui.panels.smoothing.models import ModelsPanel
from ngramstudio.ui.workspaces import Cell, Stack, Workspace

WORKSPACE = Workspace(
    "Adapt",
    "Merge two models, see where they differ, and prune one to size",
    position=8,
    columns=(
        Stack(Cell(MergePanel, height=7), Cell(ModelsPanel, height=3), width=26),
        Stack(
            Cell(DifferencePanel, ModelNgramPanel, height=1), Cell(SizePanel, height=1), width=37
        ),
        Stack(
            Cell(PathPanel, height=13),
            Cell(PredictionsPanel, ConcordancePanel, height=7),
            width=37,
        ),
    ),
)
