from ngramstudio.ui.panels.beyond.classes import ClassesPanel
from ngramstudio.ui.panels.beyond.components import ComponentsPanel
from ngramstudio.ui.panels.beyond.topics import TopicsPanel
from ngramstudio.ui.panels.beyond.triggers import TriggersPanel
from ngramstudio.ui.panels.beyond.zeros import ZerosPanel
from ngramstudio.ui.panels.exploration.lines import ConcordancePanel
from ngramstudio.ui.panels.prediction.path import PathPanel
from ngramstudio.ui.panels.prediction.predictions import PredictionsPanel
from ngramstudio.ui.workspaces import Cell, Stack, Workspace

WORKSPACE = Workspace(
    "Mixtures",
    "What an n-gram model cannot see: classes, topics, triggers and memory, mixed",
    position=8,
    columns=(
        Stack(Cell(ClassesPanel, TopicsPanel, TriggersPanel, waiting=(ZerosPanel,))),
        Stack(
            Cell(ComponentsPanel, waiting=(PredictionsPanel, ConcordancePanel)),
            Cell(PathPanel),
        ),
    ),
    needs="text",
)
