from ngramstudio.base.errors import InputError
from ngramstudio.base.query import Query
from ngramstudio.ui.panels.authorship.setup import SetupPanel
from ngramstudio.ui.panels.exploration.lines import ConcordancePanel
from ngramstudio.ui.panels.stylometry.delta import DeltaPanel
from ngramstudio.ui.panels.stylometry.document_map import MapPanel
from ngramstudio.ui.panels.stylometry.zeta import ZetaPanel
from ngramstudio.ui.workspaces import Cell, Stack, Workspace


class WordLinesPanel(ConcordancePanel):
    """There is no prediction here for it to follow."""

    def request(self) -> Query:
        if not self.session.selection.lines:
            raise InputError("Click a word in Delta or Zeta to read its lines.")
        return super().request()


WORKSPACE = Workspace(
    "Stylometry",
    "Maps and trees of the documents by Delta, and each author's marker words by Zeta",
    position=5,
    columns=(
        Stack(Cell(MapPanel, waiting=(SetupPanel,)), width=58),
        Stack(Cell(DeltaPanel, ZetaPanel, height=3), Cell(WordLinesPanel, height=2), width=42),
    ),
    needs="documents",
    bar="none",
    family="Authors",
)
