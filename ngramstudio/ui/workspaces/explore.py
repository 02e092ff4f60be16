from ngramstudio.ui.panels.coding.labels import LabelsPanel
from ngramstudio.ui.panels.documents.documents import DocumentsPanel
from ngramstudio.ui.panels.exploration.breakdown import BreakdownPanel
from ngramstudio.ui.panels.exploration.collocates import CollocatesPanel
from ngramstudio.ui.panels.exploration.dispersion import DispersionPanel
from ngramstudio.ui.panels.exploration.keyness import KeynessPanel
from ngramstudio.ui.panels.exploration.lines import ConcordancePanel
from ngramstudio.ui.panels.exploration.ngrams import NgramPanel
from ngramstudio.ui.panels.exploration.overview import OverviewPanel
from ngramstudio.ui.panels.exploration.reader import ReaderPanel
from ngramstudio.ui.workspaces import Cell, Stack, Workspace


class FrequencyPanel(NgramPanel):
    purpose = "Every sequence of n words, how often and how widely it occurs. Click for its lines."
    beside_model = False


class SearchPanel(ConcordancePanel):
    purpose = "Each place where a word, phrase or pattern occurs. Click a line to read around it."
    beside_model = False


WORKSPACE = Workspace(
    "Explore",
    "Frequent phrases, their concordance, their company, and what sets a group apart",
    position=2,
    columns=(
        Stack(
            Cell(FrequencyPanel, CollocatesPanel, KeynessPanel, waiting=(BreakdownPanel,)), width=40
        ),
        Stack(
            Cell(SearchPanel, height=3),
            Cell(
                DispersionPanel,
                waiting=(ReaderPanel, LabelsPanel, DocumentsPanel, OverviewPanel),
                height=2,
            ),
            width=60,
        ),
    ),
    bar="none",
    family="Corpus",
)
