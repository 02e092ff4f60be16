"""Every count in a path opens exactly that many lines."""

from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtWidgets import QToolButton

import ngramstudio as ngs
from ngramstudio.analysis.prediction.paths import linked_counts
from ngramstudio.api.lines import matches
from ngramstudio.api.prediction import shown_paths
from ngramstudio.base.attachment import Attachment
from ngramstudio.models import make_estimator
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project import Selection
from ngramstudio.ui.panels.prediction.path import PathPanel
from ngramstudio.ui.workspaces import evaluate
from tests.beyond.texts import corpus, stories
from tests.driver import LEFT
from tests.plain_estimators import FOR_PLAIN_TEXT

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"
EVERYTHING = "cache,triggers,topics,classes,skip-grams,structural-zeros,katz"
TYPED = [
    ("", None),
    ("the ", "ship"),
    ("the ship rows the ", None),
    ("the ship rows the ship ", "</s>"),
    ("a kraken ", "rows"),
    ("the old ", "kraken"),
    ("the ship rows\nthe sh", None),
]


def spec(name, order=3, **settings):
    return ModelSpec(make_estimator(name).with_settings(settings), order)


def links(explanation, key):
    for place in range(len(explanation.steps)):
        yield from (count for count in linked_counts(explanation, key, place) if count.lines)
    for part in explanation.parts:
        yield from links(part.explanation, (*key, part.name.place))


def check_links(training, *models):
    project, checked = ngs.Project.of(training), 0
    for text, word in TYPED:
        work = replace(project.work, models=models)
        project = project.with_work(work, Selection(text=text, word=word))
        paths = project.need(shown_paths(project))
        assert len(paths) == len(models)
        for path in paths:
            for count, search in links(path.explanation, path.key):
                assert len(project.need(matches(project, search))) == count, (text, search)
                checked += 1
    assert checked


@pytest.mark.parametrize("name", [name for name in FOR_PLAIN_TEXT if name != "mixture"])
def test_each_estimator_as_a_second_model_of_a_higher_order(name):
    check_links(corpus(documents=stories(4, 15)), spec("witten-bell", 2), spec(name, 4))


@pytest.mark.parametrize(("boundaries", "size"), [("lines", 12), ("none", None)])
def test_every_part_of_a_mixture(boundaries, size):
    training = corpus(boundaries, stories(4, 30), limit=ngs.VocabularyLimit(size=size))
    check_links(training, spec("mixture", components=EVERYTHING, weight=0.5))


def buttons(studio, ending):
    path = studio.reveal(PathPanel)
    found = path.findChildren(QToolButton)
    return [b for b in found if b.isVisible() and b.accessibleName().endswith(ending)]


def press(studio, button):
    studio.qtbot.mouseClick(button, LEFT)
    studio.settle()


def lines_shown(studio):
    return int(studio.text("Concordance summary").split()[0].replace(",", ""))


def click_every_count(studio, reopening_every=7):
    """Returns how many there were. Some are also left open through saving and reopening."""

    def counts():
        return [b for b in buttons(studio, ("count", "count total")) if b.isEnabled()]

    wanted = [int(button.text().replace(",", "")) for button in counts()]
    for place, count in enumerate(wanted):
        press(studio, counts()[place])
        assert lines_shown(studio) == count
        if (len(wanted) - 1 - place) % reopening_every == 0:
            workspace = next(n for n, d in studio.window.desks.items() if d is studio.window.desk)
            studio.save_and_reopen()
            studio.workspace(workspace)
            assert lines_shown(studio) == count
            assert [int(button.text().replace(",", "")) for button in counts()] == wanted
    return len(wanted)


def test_the_counts_inside_a_mixture_that_is_not_the_active_model(studio):
    studio.open_documents(stories(4, 40), tokens="whitespace")
    mixture = spec("mixture", components="topics,classes,skip-grams")
    studio.session.set_work(replace(studio.session.work, models=(spec("katz", 2), mixture)))
    studio.type("Context", "the ship rows the ")
    for name in "Word classes", "Back-off through classes", "Skip-grams", "Skip w w _ w", "Topics":
        press(studio, *buttons(studio, f"{name} details"))
    press(studio, buttons(studio, " classes details")[1])
    inner = [b for b in buttons(studio, " details") if b.accessibleName().startswith("Share of")]
    topic = [b for b in buttons(studio, " details") if b.accessibleName().startswith("Topic 2")]
    for button in *inner, *topic:
        press(studio, button)
    assert click_every_count(studio, reopening_every=20) > 35


def test_a_model_keeps_its_place_behind_one_that_cannot_be_fitted(studio):
    studio.open_documents(stories(4, 20), tokens="whitespace")
    session = studio.session
    broken = ModelSpec(make_estimator("katz"), 3, "broken", Attachment(__file__))
    session.set_work(replace(session.work, models=(broken, spec("katz")), active=1))
    studio.type("Context", "the ")
    studio.click("2-gram count")
    assert session.selection.lines.scope.key == (1, 1)
    assert lines_shown(studio) == int(studio.text("2-gram count"))


def test_the_counts_of_two_authors(studio):
    studio.open_documents(ngs.documents([EXAMPLES / "authors", EXAMPLES / "questioned"]))
    studio.workspace("Authorship")
    text = studio.find("Coloured evidence")
    studio.qtbot.mouseClick(text.viewport(), LEFT, pos=text.token_rect(4).center().toPoint())
    studio.settle()
    assert studio.session.selection.models_of == "authorship"
    studio.workspace("Studio")
    assert click_every_count(studio, reopening_every=20) >= 8


def test_the_counts_of_a_model_under_evaluation(studio):
    studio.open_documents(stories(4, 40), tokens="whitespace")
    studio.workspace("Evaluate")
    studio.reveal(evaluate.SurprisalPanel)
    text = studio.find("Coloured text")
    studio.qtbot.mouseClick(text.viewport(), LEFT, pos=text.token_rect(3).center().toPoint())
    studio.settle()
    assert studio.session.selection.models_of == "evaluation"
    studio.workspace("Studio")
    assert click_every_count(studio) > 4
