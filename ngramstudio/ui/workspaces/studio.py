from ngramstudio.ui.panels.exploration.lines import ConcordancePanel
from ngramstudio.ui.panels.exploration.ngrams import NgramPanel
from ngramstudio.ui.panels.prediction.path import PathPanel
from ngramstudio.ui.panels.prediction.predictions import PredictionsPanel
from ngramstudio.ui.panels.smoothing.nr_plot import NrPanel
from ngramstudio.ui.workspaces import Cell, Stack, Workspace

WORKSPACE = Workspace(
    "Studio",
    "From a prediction down to its arithmetic, its counts and its lines of text",
    position=1,
    family="",
    columns=(
        Stack(Cell(NgramPanel), Cell(NrPanel), width=35),
        Stack(Cell(PredictionsPanel), width=23),
        Stack(Cell(PathPanel, height=2), Cell(ConcordancePanel, height=1), width=42),
    ),
)
