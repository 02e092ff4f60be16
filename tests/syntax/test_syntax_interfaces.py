"""The parsing models in commands, scripts and the window."""

from dataclasses import replace

import pytest

import ngramstudio as ngs
from ngramstudio.api.lines import matches
from ngramstudio.api.prediction import shown_paths
from ngramstudio.project import Selection
from ngramstudio.ui.panels.prediction.parse_view import ParseView
from ngramstudio.ui.panels.prediction.path import PathPanel
from tests.prediction.test_counts import buttons, lines_shown, links, press, spec
from tests.syntax.treebanks import loaded, plain, sentences, written


@pytest.fixture
def run(tmp_path, command):
    training = written(tmp_path, sentences(150))
    return lambda *arguments: command(*arguments, "--train", training)


def test_commands_score_plain_text_as_they_score_a_treebank(run, tmp_path):
    test, text = written(tmp_path, sentences(30, 1), "test.conllu"), tmp_path / "test.txt"
    text.write_text(plain(sentences(30, 1)))
    found = {
        name: [run("perplexity", path, "--estimator", name)["perplexity"] for path in (test, text)]
        for name in ("modified-kneser-ney", "tags", "syntactic")
    }
    assert all(parsed == bare for parsed, bare in found.values())
    assert found["syntactic"] < found["tags"] < found["modified-kneser-ney"]
    fixed = text, "--estimator", "syntactic", "--set", "weight=0.8"
    rows = run("score", *fixed)["rows"][::2]  # every other line is blank
    total = sum(row["log10"] for row in rows) / sum(row["tokens"] for row in rows)
    assert 10**-total == pytest.approx(run("perplexity", *fixed)["perplexity"])


def test_explain_gives_the_parses_as_json(run):
    found = run("explain", "the net of the ships mends", "--estimator", "syntactic")
    reading = found["parts"][1]["parts"][0]
    assert reading["parse"]["heads"] == [1, None, 4, 4, 1, None]
    assert reading["parse"]["tags"] == ["DT", "NN", "IN", "DT", "NNS", "VBZ"]
    tag, word = (part["weight"] * part["probability"] for part in reading["parts"])
    assert reading["probability"] == pytest.approx(tag * word)


def test_generated_verbs_agree_with_their_subjects(folder):
    model, context = ngs.train(loaded(folder, 400), "syntactic"), "the nets of the old lamp"
    drawn = [
        ngs.generate(model, context, ngs.Sampling(1, seed=seed)).tokens[0] for seed in range(40)
    ]
    assert sum(w in ("mend", "see") for w in drawn) > 3 * sum(w in ("mends", "sees") for w in drawn)


@pytest.mark.parametrize(
    ("name", "options", "remedy"),
    [
        ("tags", {}, "tags, and this text has none.*--tagger"),
        ("syntactic", {}, "trees, and this text has none.*CoNLL-U.*--tagger"),
        ("tags", {"tokens": "characters"}, "whole words"),
        ("syntactic", {"boundaries": "none"}, "sentences.*--boundaries"),
    ],
)
def test_they_say_how_to_get_what_they_lack(name, options, remedy):
    with pytest.raises(ngs.InputError, match=remedy):
        ngs.train(ngs.load(ngs.text("The net tore."), ngs.TextOptions(**options)), name)


def test_tags_need_no_trees(tmp_path):
    path = tmp_path / "tagged.txt"
    path.write_text("\n".join(" ".join(f"{w}/{t}" for w, t, _ in rows) for rows in sentences(40)))
    assert ngs.explain(ngs.train(ngs.load(path), "tags"), "the nets").parses[0].tags == (
        "DT",
        "NNS",
    )
    with pytest.raises(ngs.InputError, match="trees"):
        ngs.train(ngs.load(path), "syntactic")


def test_a_tagger_serves_as_a_treebank_does(tmp_path):
    spacy = pytest.importorskip("spacy")
    parsed, pipeline = sentences(40), spacy.blank("en")
    by_words = {tuple(word for word, _, _ in rows): rows for rows in parsed}

    def look_up(sentence):
        for token, (_, tag, head) in zip(
            sentence, by_words[tuple(t.text for t in sentence)], strict=True
        ):
            token.tag_, token.dep_ = tag, "dep"
            token.head = token if head is None else sentence[head]
        return sentence

    spacy.Language.component("look_up_parse", func=look_up)
    pipeline.add_pipe("look_up_parse")
    pipeline.to_disk(tmp_path / "tagger")
    tagged = ngs.load(ngs.text(plain(parsed)), ngs.TextOptions(tagger=str(tmp_path / "tagger")))
    automatic, gold = (
        ngs.score(ngs.train(corpus, "syntactic"), ngs.text(plain(sentences(9, 1)))).perplexity
        for corpus in (tagged, ngs.load(written(tmp_path, parsed)))
    )
    assert automatic == pytest.approx(gold)


@pytest.mark.parametrize(("text", "word"), [("", None), ("the net of the ships ", "kraken")])
def test_every_count_opens_that_many_lines(folder, text, word):
    project = ngs.Project.of(loaded(folder))
    work = replace(project.work, models=(spec("syntactic"),))
    project = project.with_work(work, Selection(text=text, word=word))
    (path,) = project.need(shown_paths(project))
    found = list(links(path.explanation, path.key))
    assert len(found) > 30
    for count, search in found[:: 1 + len(found) // 60]:
        assert len(project.need(matches(project, search))) == count


def test_a_drawing_keeps_the_heads_when_it_lacks_room(folder):
    model = ngs.train(loaded(folder), "syntactic")
    parse = ngs.explain(model, "the keeper of the old ships near the lamp mends").parses[0]
    whole, narrow = ngs.draw_parse(parse), ngs.draw_parse(parse, 150)
    assert [line.text for line in whole.texts[::2]] == list(parse.words)
    assert narrow.width <= 150 < whole.width
    assert {"keeper", "mends", "VBZ", "…"} <= {line.text for line in narrow.texts}
    assert "keeper</text>" in narrow.svg()


def test_the_window_draws_the_parses_and_opens_the_sentences_with_their_heads(studio, tmp_path):
    parsed = sentences(150)
    studio.open_files(written(tmp_path, parsed))
    studio.choose("Estimator", "Syntactic")
    studio.type("Context", "the keeper of the old ships ")
    studio.type("Word", "mends")

    def drawn():
        views = studio.reveal(PathPanel).findChildren(ParseView)
        return [view.accessibleDescription() for view in views if view.isVisible()]

    assert drawn()[0] == "[the keeper/NN [of the old ships]] → mends/VBZ"
    press(studio, buttons(studio, "1. As VBZ, after “keeper” details")[0])
    press(studio, buttons(studio, "That VBZ is “mends” details")[0])
    press(studio, buttons(studio, "4 facts count")[0])
    subjects = [
        rows[head][0]
        for rows in parsed
        for word, _, head in rows[:3]
        if word == "keeper" and rows[head][2] is None
    ]
    assert lines_shown(studio) == subjects.count("mends") > 0
    press(studio, buttons(studio, "Why this weight in the mixture?")[0])
    assert studio.text("Path footnotes").startswith("Weight in the mixture")
    before = drawn()
    studio.save_and_reopen()
    assert (drawn(), lines_shown(studio)) == (before, subjects.count("mends"))
    press(studio, buttons(studio, "Syntax details")[0])
    assert before[0] not in drawn()
