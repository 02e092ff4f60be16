"""Predictions, explanations and scores are the same in the window, the commands and the API."""

import io
import math
import pickle

import numpy as np
import pandas as pd
import pytest

import ngramstudio as ngs
from ngramstudio.base.formatting import number
from tests.beyond.texts import corpus, stories
from tests.interfaces import assert_same_table

TABLE = "Predictions table"


@pytest.fixture
def sea(studio):
    studio.open_documents(stories(4), tokens="whitespace")
    studio.trigger(studio.find("Groups").menu(), "sea")
    studio.choose("Estimator", "Witten-Bell")
    return studio


@pytest.fixture(scope="module")
def model():
    return ngs.train(corpus(), "witten-bell")


@pytest.mark.parametrize("typed", ["the ship ", "the s"])
def test_predictions(sea, command, capsys, typed):
    sea.type("Context", typed)
    assert "cow" not in sea.column(TABLE, "Next")
    assert_same_table(
        sea,
        command,
        capsys,
        TABLE,
        lambda path: ("predict", "--train", path, "--top", 100),
        lambda path: ngs.predict(path, top=100),
        "predictions",
    )


def test_predictions_of_models_side_by_side(sea, command, capsys):
    sea.workspace("Smoothing")
    sea.click("Add")
    sea.type("Context", "the ship ")
    assert len(sea.find(TABLE).columns) == 3
    assert_same_table(
        sea,
        command,
        capsys,
        TABLE,
        lambda path: ("predict", "--train", path, "--top", 100, "--all-models"),
        lambda path: ngs.compare_predictions(path, top=100),
        "predictions",
    )
    path, active = sea.save(), sea.session.work.labels[1]
    shown = {row.token: row.probabilities[active] for row in sea.find(TABLE).table}
    assert dict(ngs.predict(path, top=0)) == pytest.approx(shown)


def test_a_project_explains_its_selected_word_unless_a_text_is_given(sea, command):
    sea.type("Context", "the ship ")
    sea.click_row(TABLE, 2)
    path = sea.save()
    found = ngs.explain(ngs.open_project(path))
    assert repr(found).splitlines()[0] == sea.text("Path summary")
    assert command("explain", "--train", path)["probability"] == found.probability
    assert command("explain", "--train", path, "a net")["word"] == "net"
    other = command("explain", "--train", path, "--estimator", "katz")
    assert other["word"] == found.word and other["probability"] != found.probability


def test_a_project_scores_with_its_active_model_and_groups(sea, command):
    path, test = sea.save(), sea.folder / "test.txt"
    test.write_text("the ship rows a cow")
    plain = ngs.train(corpus(documents=stories(4)[1::2]), "witten-bell")
    expected = ngs.score(plain, test).perplexity
    assert ngs.score(path, test).perplexity == pytest.approx(expected)
    assert command("perplexity", test, "--train", path)["perplexity"] == pytest.approx(expected)


def test_only_a_project_can_do_without_a_context(tmp_path, command, refusal, monkeypatch):
    (train := tmp_path / "train.txt").write_text("the cat sat")
    assert "context is required" in refusal("predict", "--train", train)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"the cat\n")))
    found = command("predict", "-", "--train", train, "--boundaries", "lines")
    assert found["predictions"][0]["token"] == "sat"


def test_predictions_are_pairs(model):
    found = ngs.predict(model, "the", top=0)
    assert sum(probability for _, probability in found) == pytest.approx(1)
    assert found[:2] == [tuple(pair) for pair in pickle.loads(pickle.dumps(found))[:2]]
    assert list(found.to_pandas()) == ["token", "probability"]
    with pytest.raises(ngs.InputError, match="top"):
        ngs.predict(model, "the", top=-1)


def test_an_explanation_shows_itself_and_keeps_text_as_text():
    mixture = ngs.train(corpus(), "cache")
    found = ngs.explain(mixture, "the <b> the ship")
    assert repr(found).startswith(f"P(ship | <b> the) = {number(found.probability)}\n")
    page = found._repr_html_()
    assert "&lt;b&gt;" in page and "<b>" not in page
    assert all(f"<summary>{part.name}: weight" in page for part in found.parts)


def test_lists_of_tokens_and_a_column_score_as_their_text_does(model):
    lines = ["the ship rows a net", "a cow feeds the kraken"]
    expected = ngs.score(model, ngs.text("\n".join(lines))).perplexity
    tokens = [line.split() for line in lines]
    for test in tokens, pd.Series(lines), pd.Series(tokens), ngs.load(tokens):
        assert ngs.score(model, test).perplexity == pytest.approx(expected)


def test_a_part_of_a_corpus_is_scored_alone_and_without_its_limit(model):
    limited = corpus(limit=ngs.VocabularyLimit(size=5))
    sea = ngs.score(model, limited.where(ngs.DocumentFilter(("sea",))))
    assert sea.unknown_count == 0
    assert sea.perplexity == pytest.approx(ngs.score(model, stories()[1::2]).perplexity)
    _, first = limited.split(np.array([0]), limited.stream().bounds[1:2])
    sentence = stories()[0].text.splitlines()[0]
    scores = ngs.score(model, first)
    assert [row.token for row in scores.table()] == [*sentence.split(), "</s>"]
    assert math.isclose(scores.perplexity, ngs.score(model, ngs.text(sentence)).perplexity)


@pytest.mark.parametrize("test", [5, None, {"a": 1}, [[1, 2]], pd.DataFrame({"text": ["a"]}), []])
def test_what_is_no_text_is_refused(model, test):
    with pytest.raises(ngs.InputError):
        ngs.score(model, test)


def test_a_corpus_with_other_options_is_read_as_the_model_reads_unless_it_is_a_part(model):
    other = corpus("none")
    assert ngs.score(model, other).perplexity == ngs.score(model, other.documents).perplexity
    with pytest.raises(ngs.InputError, match="tokenised otherwise"):
        ngs.score(model, other.halves[0])
