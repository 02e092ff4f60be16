"""Each table of Mixtures is the same in the window, the commands and the API."""

import pytest

import ngramstudio as ngs
from ngramstudio.ui.panels.beyond.topics import TopicsPanel
from ngramstudio.ui.panels.beyond.zeros import ZerosPanel
from tests.beyond.texts import stories
from tests.interfaces import assert_same_table


@pytest.fixture
def same(studio, command, capsys):
    def check(view, words, call, key):
        assert_same_table(studio, command, capsys, view, lambda path: (*words, path), call, key)

    studio.open_documents(stories(), tokens="whitespace")
    studio.workspace("Mixtures")
    return check


def choose_sea(studio):
    studio.trigger(studio.find("Groups").menu(), "sea")


def test_components(studio, same):
    choose_sea(studio)
    studio.click("Use word classes")
    studio.type("Context", "the ship rows the ")
    same("Components table", ("explain", "--components", "--train"), ngs.components, "components")


def test_classes_and_their_members(studio, same):
    choose_sea(studio)
    studio.type("Number of classes", "4")
    same("Classes table", ("classes", "--top", 12), ngs.classes, "classes")
    studio.click_row("Classes table", 2)
    same(
        "Class members",
        ("classes", "--top", 0),
        lambda path: ngs.classes(path, top=0)[2].words,
        lambda printed: printed["classes"][2]["words"],
    )


def test_topics_and_their_words(studio, same, command):
    studio.reveal(TopicsPanel)
    studio.choose("Topics from", "Document groups")
    studio.type("Context", "cow pig ")
    same("Topics table", ("topics",), ngs.topics, "topics")
    studio.click_row("Topics table", 1)
    same(
        "Topic words",
        ("topics", "--top", 200),
        lambda path: ngs.topics(path, top=200)[1].words,
        lambda printed: printed["topics"][1]["words"],
    )
    assert len(command("topics", studio.save(), "--topics", 3)["topics"]) == 3


def test_triggers(studio, same, command):
    choose_sea(studio)
    studio.menu("Panels", "Triggers")
    studio.type("Trigger window", "10")
    studio.type("Context", "ship net rows the ")
    studio.click("In the typed text")
    studio.click("Self-triggers")
    studio.type("Word in triggers", "ship")
    same("Triggers table", ("triggers", "--top", 0), ngs.triggers, "pairs")
    options = "--no-acting", "--no-self", "--word", "", "--window", 5
    plain = ngs.triggers(ngs.load(stories()[1::2], ngs.TextOptions("whitespace")), 5)
    assert command("triggers", studio.save(), *options)["total"] == len(plain)


def test_zeros(studio, same):
    choose_sea(studio)
    studio.reveal(ZerosPanel)
    studio.type("Order of zeros", "3")
    studio.type("Least expected", "1")
    studio.type("Word in zeros", "the")
    same("Zeros table", ("zeros", "--top", 0), ngs.zeros, "zeros")
