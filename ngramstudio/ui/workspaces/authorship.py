from ngramstudio.ui.panels.authorship.editions import EditionsPanel
from ngramstudio.ui.panels.authorship.evidence import EvidencePanel, MarkersPanel
from ngramstudio.ui.panels.authorship.rolling import RollingPanel
from ngramstudio.ui.panels.authorship.setup import SetupPanel
from ngramstudio.ui.panels.authorship.texts import TextsPanel
from ngramstudio.ui.panels.authorship.trust import TrustPanel
from ngramstudio.ui.panels.authorship.verdict import VerdictPanel
from ngramstudio.ui.panels.authorship.views import ViewsPanel
from ngramstudio.ui.panels.exploration.lines import ConcordancePanel
from ngramstudio.ui.panels.prediction.path import PathPanel
from ngramstudio.ui.panels.verification.evidence import RatioEvidencePanel
from ngramstudio.ui.panels.verification.ratio import RatioPanel
from ngramstudio.ui.panels.verification.tippett import TippettPanel
from ngramstudio.ui.workspaces import Cell, Stack, Workspace

WORKSPACE = Workspace(
    "Authorship",
    "Who wrote a text, on what evidence, and how far to trust the answer",
    position=4,
    columns=(
        Stack(Cell(SetupPanel, waiting=(EditionsPanel,)), width=24),
        Stack(
            Cell(VerdictPanel, waiting=(RatioPanel,), height=9),
            Cell(MarkersPanel, waiting=(TippettPanel,), height=8),
            width=30,
        ),
        Stack(
            Cell(EvidencePanel, waiting=(TextsPanel, TrustPanel, RatioEvidencePanel), height=9),
            Cell(RollingPanel, waiting=(ViewsPanel, PathPanel, ConcordancePanel), height=8),
            width=46,
        ),
    ),
    needs="authors",
    bar="none",
    family="Authors",
)
