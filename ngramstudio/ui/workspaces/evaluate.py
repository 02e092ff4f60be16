from ngramstudio.ui.panels.evaluation.classification import ClassConfusionPanel, ClassificationPanel
from ngramstudio.ui.panels.evaluation.comparison import ComparisonPanel
from ngramstudio.ui.panels.evaluation.curves import CurvesPanel
from ngramstudio.ui.panels.evaluation.gains import GainsPanel
from ngramstudio.ui.panels.evaluation.overlap import OverlapPanel
from ngramstudio.ui.panels.evaluation.scores import ScoresPanel
from ngramstudio.ui.panels.evaluation.segments import SegmentsPanel
from ngramstudio.ui.panels.evaluation.sentences import SentencesPanel
from ngramstudio.ui.panels.evaluation.surprisal import SurprisalPanel
from ngramstudio.ui.panels.evaluation.zeros import ZeroProbabilityPanel
from ngramstudio.ui.panels.exploration.lines import ConcordancePanel
from ngramstudio.ui.panels.prediction.path import PathPanel
from ngramstudio.ui.workspaces import Cell, Stack, Workspace

WORKSPACE = Workspace(
    "Evaluate",
    "Which model is better, is that just chance, and where in the text does it win",
    position=7,
    columns=(
        Stack(
            Cell(ComparisonPanel, ClassificationPanel, waiting=(ScoresPanel,), height=8),
            Cell(
                CurvesPanel,
                waiting=(
                    GainsPanel,
                    SentencesPanel,
                    SegmentsPanel,
                    ZeroProbabilityPanel,
                    OverlapPanel,
                    ClassConfusionPanel,
                    ConcordancePanel,
                ),
                height=7,
            ),
            width=64,
        ),
        Stack(Cell(SurprisalPanel, height=8), Cell(PathPanel, height=7), width=36),
    ),
    bar="model",
)
