from ngramstudio.ui.panels.authorship.arithmetic import ArithmeticPanel
from ngramstudio.ui.panels.authorship.editions import EditionsPanel
from ngramstudio.ui.panels.authorship.evidence import EvidencePanel, MarkersPanel
from ngramstudio.ui.panels.authorship.rolling import RollingPanel
from ngramstudio.ui.panels.authorship.setup import SetupPanel
from ngramstudio.ui.panels.authorship.texts import TextsPanel
from ngramstudio.ui.panels.authorship.trust import AuthorConfusionPanel, TrustPanel
from ngramstudio.ui.panels.authorship.verdict import VerdictPanel
from ngramstudio.ui.panels.authorship.views import ViewsPanel
from ngramstudio.ui.panels.exploration.lines import ConcordancePanel
from ngramstudio.ui.panels.prediction.path import PathPanel
from ngramstudio.ui.panels.stylometry.document_map import MapPanel
from ngramstudio.ui.panels.verification.evidence import RatioEvidencePanel
from ngramstudio.ui.panels.verification.ratio import RatioPanel
from ngramstudio.ui.panels.verification.tippett import TippettPanel
from ngramstudio.ui.workspaces import Cell, Stack, Workspace

WORKSPACE = Workspace(
    "Authorship",
    "Who wrote a text, on what evidence, and how far to trust the answer",
    position=5,
    columns=(
        Stack(Cell(SetupPanel, height=7), Cell(ViewsPanel, EditionsPanel, height=4), width=24),
        Stack(
            Cell(VerdictPanel, RatioPanel, height=6),
            Cell(MarkersPanel, TippettPanel, height=5),
            width=31,
        ),
        Stack(
            Cell(
                EvidencePanel,
                TextsPanel,
                TrustPanel,
                AuthorConfusionPanel,
                MapPanel,
                RatioEvidencePanel,
                height=6,
            ),
            Cell(RollingPanel, ArithmeticPanel, PathPanel, ConcordancePanel, height=5),
            width=45,
        ),
    ),
)
