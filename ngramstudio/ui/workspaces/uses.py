from ngramstudio.ui.panels.exploration.lines import ConcordancePanel
from ngramstudio.ui.panels.prediction.path import PathPanel
from ngramstudio.ui.panels.uses.correction import CorrectionPanel
from ngramstudio.ui.panels.uses.generation import GenerationPanel
from ngramstudio.ui.panels.uses.ranking import RankingPanel
from ngramstudio.ui.panels.uses.shannon import ShannonPanel
from ngramstudio.ui.workspaces import Cell, Stack, Workspace

WORKSPACE = Workspace(
    "Try",
    "Put the model to work: generate, play the Shannon game, correct and rank",
    position=10,
    columns=(
        Stack(
            Cell(GenerationPanel, ShannonPanel),
            Cell(CorrectionPanel, RankingPanel, waiting=(ConcordancePanel,)),
            width=63,
        ),
        Stack(Cell(PathPanel), width=37),
    ),
)
