import gc
import weakref

import pytest

from ngramstudio.ui.panels.beyond.classes import ClassesPanel
from ngramstudio.ui.panels.beyond.topics import TopicsPanel
from ngramstudio.ui.panels.evaluation.surprisal import SurprisalPanel
from ngramstudio.ui.panels.uses.shannon import ShannonPanel
from tests.beyond.texts import stories


@pytest.mark.parametrize(
    ("workspace", "panel"),
    [
        ("Evaluate", SurprisalPanel),
        ("Mixtures", ClassesPanel),
        ("Mixtures", TopicsPanel),
        ("Try", ShannonPanel),
    ],
)
def test_a_hidden_panel_lets_go_of_what_it_found_in_a_closed_corpus(studio, workspace, panel):
    studio.open_documents(stories(), tokens="whitespace")
    studio.workspace(workspace)
    shown = studio.reveal(panel)
    if panel is TopicsPanel:
        studio.click_row("Topics table", 1)
    found = weakref.ref(shown.result if panel is ShannonPanel else shown.result[0])

    studio.workspace("Studio")
    studio.open_text("another text")
    gc.collect()

    assert found() is None
