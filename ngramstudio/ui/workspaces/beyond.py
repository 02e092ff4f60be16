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
    position=6,
    columns=(
        Stack(Cell(ClassesPanel, TopicsPanel), Cell(TriggersPanel, ZerosPanel), width=36),
        Stack(Cell(ComponentsPanel, height=5), Cell(PredictionsPanel, height=4), width=30),
        Stack(Cell(PathPanel, height=2), Cell(ConcordancePanel, height=1), width=34),
    ),
)
