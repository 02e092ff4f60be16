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
    position=9,
    columns=(
        Stack(
            Cell(MergePanel, waiting=(ModelsPanel,), height=6), Cell(SizePanel, height=5), width=28
        ),
        Stack(
            Cell(DifferencePanel, waiting=(ModelNgramPanel, PredictionsPanel, ConcordancePanel)),
            width=34,
        ),
        Stack(Cell(PathPanel), width=38),
    ),
)
