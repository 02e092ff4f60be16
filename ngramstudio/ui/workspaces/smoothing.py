from ngramstudio.ui.panels.check.findings import CheckPanel
from ngramstudio.ui.panels.exploration.lines import ConcordancePanel
from ngramstudio.ui.panels.prediction.path import PathPanel
from ngramstudio.ui.panels.prediction.predictions import PredictionsPanel
from ngramstudio.ui.panels.smoothing.discounts import DiscountPanel
from ngramstudio.ui.panels.smoothing.mass import MassPanel
from ngramstudio.ui.panels.smoothing.models import ModelsPanel
from ngramstudio.ui.panels.smoothing.nr_plot import NrPanel
from ngramstudio.ui.panels.smoothing.parameters import ParametersPanel
from ngramstudio.ui.panels.smoothing.sparsity import SparsityPanel
from ngramstudio.ui.workspaces import Cell, Stack, Workspace

WORKSPACE = Workspace(
    "Smoothing",
    "Compare estimators, vary their parameters, and see whether they were right",
    position=6,
    columns=(
        Stack(
            Cell(ModelsPanel, height=1),
            Cell(ParametersPanel, waiting=(CheckPanel,), height=3),
            width=26,
        ),
        Stack(
            Cell(PredictionsPanel, height=9),
            Cell(
                DiscountPanel,
                waiting=(MassPanel, NrPanel, SparsityPanel, ConcordancePanel),
                height=11,
            ),
            width=34,
        ),
        Stack(Cell(PathPanel), width=40),
    ),
)
