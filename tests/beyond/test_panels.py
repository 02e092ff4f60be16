import re

import pytest

from ngramstudio.models.beyond.estimators import Mixture, SkipGrams
from ngramstudio.ui.colours import source_colour
from ngramstudio.ui.panels.beyond.classes import ClassesPanel
from ngramstudio.ui.panels.beyond.common import use
from ngramstudio.ui.panels.beyond.topics import TopicsPanel
from ngramstudio.ui.panels.beyond.zeros import ZerosPanel
from ngramstudio.ui.panels.uses.generation import GenerationPanel
from ngramstudio.ui.widgets.bars import ColourKey
from tests.beyond.texts import SUBJECTS, stories


@pytest.fixture
def window(studio):
    studio.open_documents(stories(), tokens="whitespace")
    studio.workspace("Mixtures")
    return studio


def lines_shown(window):
    return int(window.text("Concordance summary").split()[0].replace(",", ""))


def test_the_best_mixture_is_one_click_away(window):
    assert "not a mixture" in window.text("Components message")
    window.click("Fit the best mixture")
    window.type("Context", "the ship rows the ship steers the ")
    weights = [float(text.strip("<%")) for text in window.column("Components table", "Weight now")]
    assert sum(weights) == pytest.approx(100, abs=1)
    assert window.find("Word classes details") and not window.find_all("Fit the best mixture")
    window.pop_up("More beside Components", "Predictions")
    assert window.column("Predictions table", "Next")[0] == "ship"


def test_a_word_opens_its_class_and_a_member_its_lines(window):
    window.type("Number of classes", "4")
    window.type("Word in classes", "red")
    assert sorted(window.column("Class members", "Word")) == ["big", "old", "red"]
    window.click_row("Classes table", 0)
    assert {"cow", "ship"} < set(window.column("Class members", "Word"))
    window.click_row("Class members", 1)
    assert lines_shown(window) == int(window.column("Class members", "Count")[1])
    window.click("Use word classes")
    assert window.session.work.model.estimator.settings == {"classes": "4"}


def test_a_trigger_pair_opens_as_many_lines_as_it_counts(window):
    window.menu("Panels", "Triggers")
    window.type("Trigger window", "10")
    window.type("Context", "hen feeds the ")
    window.click("In the typed text")
    assert set(window.column("Triggers table", "Trigger")) == {"hen"}
    window.click_row("Triggers table", 0)
    assert lines_shown(window) == int(window.column("Triggers table", "Together")[0])
    window.type("Word in triggers", "kraken")
    assert window.text("Triggers summary").startswith("No such pair")


def test_topics_follow_the_typed_text(window):
    window.reveal(TopicsPanel)
    window.choose("Topics from", "Document groups")
    for subject, (nouns, verbs) in SUBJECTS.items():
        window.type("Context", nouns + " ")
        assert window.column("Topic words", "Word")[0] in (nouns + " " + verbs).split(), subject
    other = [name[3:] for name in window.column("Topics table", "Topic")].index("farm")
    window.click_row("Topics table", other)
    assert "cow" in window.column("Topic words", "Word")
    window.click_row("Topic words", 0)
    assert lines_shown(window) == int(window.column("Topic words", "Count")[0])


def test_a_zero_leads_to_its_path_and_its_counts(window):
    window.reveal(ZerosPanel)
    window.type("Word in zeros", "a")
    row = window.column("Zeros table", "Never seen").index("a the")
    window.click_row("Zeros table", row, 3)
    assert lines_shown(window) == int(window.column("Zeros table", "Context count")[row])
    before = window.text("Path summary")
    window.click("Use structural zeros")
    assert before.startswith("P(the | a)") and window.text("Path summary") != before
    assert "“a the” never occurs" in window.text("Path notes")


def test_a_skip_gram_count_opens_its_lines(window):
    window.session.set_work(window.session.work.with_model(estimator=SkipGrams(reach=2)))
    window.type("Context", "the ship rows ")
    window.click("Skip-grams details")
    window.click("Skip w _ details")
    count = int(window.text("3-gram count"))
    window.click("3-gram count")
    assert lines_shown(window) == count > 0
    assert "“ship _ " in window.text("Concordance summary")


def test_a_tiny_text_says_what_is_missing(studio):
    studio.open_text("Hello")
    studio.workspace("Mixtures")
    studio.click("Fit the best mixture")
    assert studio.text("Mixture summary") == "The weights were not fitted."
    assert studio.column("Class members", "Word") == ["hello"]
    studio.reveal(TopicsPanel)
    assert studio.text("Topics message").startswith("There is one topic")


def test_a_triggers_lines_and_filters_survive_reopening(window):
    window.menu("Panels", "Triggers")
    window.type("Trigger window", "10")
    window.type("Word in triggers", "hen")
    window.click("Self-triggers")
    together = window.column("Triggers table", "Together")
    for row, count in enumerate(together[:6]):
        window.click_row("Triggers table", row)
        assert lines_shown(window) == int(count)
    window.save_and_reopen()
    window.workspace("Mixtures")
    assert window.column("Triggers table", "Together") == together
    assert lines_shown(window) == int(count)


def test_an_opened_topic_and_its_lines_survive_reopening(window):
    window.reveal(TopicsPanel)
    window.type("Number of topics", "3")
    for topic in range(3):
        window.click_row("Topics table", topic)
        window.click_row("Topic words", 1)
        counts = window.column("Topic words", "Count")
        assert lines_shown(window) == int(counts[1])
    window.save_and_reopen()
    window.workspace("Mixtures")
    window.reveal(TopicsPanel)
    assert window.column("Topic words", "Count") == counts
    assert lines_shown(window) == int(counts[1])


@pytest.mark.parametrize("order", ["2", "3"])
def test_each_count_of_a_zero_opens_its_lines(window, order):
    window.reveal(ZerosPanel)
    window.type("Order of zeros", order)
    window.type("Least expected", "1")
    for column, title in enumerate(["Context count", "Ending count", "Middle count"], 3):
        window.click_row("Zeros table", 1, column)
        assert f"{lines_shown(window):,}" == window.column("Zeros table", title)[1]


def test_unfolded_parts_follow_back_and_survive_reopening(window):
    window.click("Use word classes")
    window.type("Context", "the ")
    window.click("Modified Kneser-Ney details")
    window.click("Back")
    assert not window.find_all("2-gram count")
    window.click("Forward")
    count = window.text("2-gram count")
    window.save_and_reopen()
    assert window.text("2-gram count") == count


def colours_of(sources):
    return {str(source): source_colour(source).name() for source in sources}


def test_each_part_has_its_own_colour_in_every_panel_whatever_was_shown_before(window):
    window.reveal(TopicsPanel)
    window.type("Context", "the ship rows the ship steers the ")
    for name in "Use topics", "Use word classes":
        window.click(name)
        window.reveal(ClassesPanel)
    every = "cache,triggers,topics,classes,skip-grams,katz,witten-bell,kneser-ney,laplace"
    use(window.session, Mixture().with_settings({"components": every}))
    window.settle()
    path = colours_of(window.find("Share of each order").parts)
    assert len(set(path.values())) == len(path) == 10
    window.menu("Panels", "Predictions")
    assert colours_of(window.find("Predictions table").table[0].probability.parts) == path

    for family in "Cache", "Topics", "Word classes", "Skip-grams":
        window.click(f"{family} details")
    bars = window.find_all("Share of each order")
    unfolded = colours_of(part for bar in bars for part in bar.parts)
    assert len(set(unfolded.values())) == len(unfolded) > 16
    window.reveal(TopicsPanel)
    window.menu("Panels", "Components")
    for name in "Components table", "Topics table":
        rows = (row for row in window.find(name).table if row.weight)
        listed = colours_of(part for row in rows for part in row.weight.parts)
        assert len(listed) > 1 and listed.items() <= unfolded.items()

    window.workspace("Try")
    key = window.reveal(GenerationPanel).findChild(ColourKey).text()
    drawn = re.findall(r'color="#..(.{6})">■</font>([^<]*)', key.replace("\N{WORD JOINER}", ""))
    assert len(drawn) > 2
    assert all(path[" ".join(name.split())] == f"#{colour}" for colour, name in drawn)
