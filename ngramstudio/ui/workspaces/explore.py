from ngramstudio.ui.panels.documents.documents import DocumentsPanel
from ngramstudio.ui.panels.documents.preview import PreviewPanel
from ngramstudio.ui.panels.exploration.collocates import CollocatesPanel
from ngramstudio.ui.panels.exploration.concordance import SearchPanel
from ngramstudio.ui.panels.exploration.dispersion import DispersionPanel
from ngramstudio.ui.panels.exploration.frequencies import FrequencyPanel
from ngramstudio.ui.panels.exploration.keyness import KeynessPanel
from ngramstudio.ui.panels.exploration.overview import OverviewPanel
from ngramstudio.ui.panels.exploration.reader import ReaderPanel
from ngramstudio.ui.workspaces import Cell, Column, Workspace

WORKSPACE = Workspace(
    "Explore",
    "Frequent phrases, their concordance, their company, and what sets a group apart",
    position=2,
    columns=(
        Column(Cell(FrequencyPanel), width=25),
        Column(
            Cell(SearchPanel, height=3),
            Cell(DocumentsPanel, ReaderPanel, DispersionPanel, OverviewPanel, height=2),
            width=46,
        ),
        Column(Cell(CollocatesPanel), Cell(KeynessPanel), width=29),
    ),
    extras=(PreviewPanel,),
)
