"""The window, the commands and the API agree."""

import io
import pickle
import threading
from functools import partial

import pytest

import ngramstudio as ngs
from ngramstudio.analysis.uses.ranking import Ranking
from ngramstudio.analysis.uses.reranker import Reranker
from ngramstudio.analysis.uses.shannon import PlayerScore
from ngramstudio.cli import main
from ngramstudio.models.spec import ModelSpec
from ngramstudio.ui.panels.uses.ranking import RankingPanel
from ngramstudio.ui.panels.uses.shannon import ShannonPanel
from tests.interfaces import assert_same_table
from tests.uses.clicks import click_token, guess, use_suggestion


@pytest.fixture
def window(studio, prose):
    """With a chosen group, and a second model that is the active one."""
    other = ngs.text("The lamb was large. A lump of high sugar.", "other", "b")
    studio.open_documents([other, ngs.text(prose, "prose", "a")])
    studio.session.choose_groups(("a",))
    studio.session.set_work(studio.session.work.with_added(ModelSpec(order=2)))
    studio.workspace("Try")
    studio.choose("Estimator", "Witten-Bell")
    return studio


@pytest.fixture
def same(window, command, capsys):
    def check(view, name, call, key):
        assert_same_table(
            window, command, capsys, view, lambda path: (name, "--train", path), call, key
        )

    return check


@pytest.fixture
def stdin(monkeypatch):
    return lambda text: monkeypatch.setattr(
        "sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode()))
    )


def test_samples(window, same, command):
    window.type("Context", "the keeper ")
    window.type("Length", "7")
    window.click("Draw again")
    window.click("As a table")
    window.click_row("Sampled tokens", 10)
    same(
        "Sampled tokens",
        "generate",
        lambda path: ngs.generate_by_order(path).table(),
        lambda json: [token for sample in json["samples"] for token in sample["tokens"]],
    )
    path = window.save()
    assert ngs.generate(path).drawn[0].context == ("keeper",)
    (own,) = command("generate", "a", "--train", path, "--length", 3, "--highest")["samples"]
    assert (own["order"], len(own["tokens"]), own["tokens"][0]["context"]) == (2, 3, ["a"])


def test_a_ranking_its_tokens_and_its_weights(window, same, examples, command):
    window.reveal(RankingPanel)
    window.type("Alternatives", "the keeper lit {a|the} lamp")
    window.type("Word bonus", "0.5")
    with window.picking(examples / "nbest.txt"):
        window.choose("Reranker", "Learn from n-best…")
    window.click_row("Ranking", 1)
    same("Ranking", "rank", lambda path: ngs.rank(path).table(), "alternatives")
    second = lambda key, json: json["alternatives"][1][key]  # noqa: E731
    same("Token scores", "rank", lambda p: ngs.rank(p).parting(1).tokens, partial(second, "tokens"))
    weights = [weight.weight for weight in window.find("Deciding weights").table]
    assert weights == [weight.weight for weight in ngs.rank(window.save()).parting(1).deciding]
    printed = second("deciding", command("rank", "--train", window.save()))
    assert [weight["weight"] for weight in printed] == weights[:5] != []
    plain = command("rank", "--train", window.save(), "--no-reranker", "--word-bonus", 0)
    assert all(found["total"] == found["log10"] for found in plain["alternatives"])


def test_nbest_lists_and_their_error_rates(window, same, examples):
    window.reveal(RankingPanel)
    window.type("Model weight", "0.5")
    with window.picking(examples / "nbest.txt"):
        window.click("Open n-best…")
    same(
        "Ranking",
        "rank",
        lambda path: ngs.rescore(path).table(),
        lambda json: [row for found in json["lists"] for row in found["alternatives"]],
    )
    same(
        "Error rates", "rank", lambda p: ngs.rescore(p).rates.table(), lambda j: [j["error_rates"]]
    )
    with pytest.raises(ngs.InputError, match="rescore"):
        ngs.rank(window.save())


def test_suggestions(window, same):
    window.type("Text to correct", "Teh keeper lit the lmap.")
    window.type("Caution", "0.5")
    window.choose("Reranker", "Learn from corpus")
    use_suggestion(window, 1, "lmap")
    same(
        "Suggestions",
        "correct",
        lambda path: ngs.correct(path).doubts[1].table(),
        lambda json: json["kept"][0]["suggestions"],
    )


def test_the_games_scores_and_turns(window, same):
    window.reveal(ShannonPanel)
    window.click("New passage")
    guess(window, "zebra")
    window.click("Give up")
    window.click("Give up")
    same("Running score", "shannon", lambda path: ngs.shannon_game(path).table(), "scores")
    same(
        "Last turn",
        "shannon",
        lambda path: ngs.shannon_game(path).last_turn(),
        lambda json: json["all_turns"][-3:],
    )


def test_clicks_work_nothing_out_on_the_windows_thread(window, monkeypatch):
    threads = {}

    def watch(owner, name):
        def watched(*arguments):
            threads.setdefault(name, set()).add(threading.current_thread())
            return original(*arguments)

        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, watched)

    for owner, name in (Reranker, "deciding"), (Ranking, "parting"), (PlayerScore, "of"):
        watch(owner, name)
    window.choose("Reranker", "Learn from corpus")
    window.type("Text to correct", "Teh lmap")
    click_token(window, "Corrected text", 1)
    window.click_row("Suggestions", 1)
    window.reveal(RankingPanel)
    window.type("Alternatives", "a|the")
    window.click_row("Ranking", 1)
    window.reveal(ShannonPanel)
    window.click("Give up")
    assert threads.keys() == {"deciding", "parting", "of"}
    assert threading.main_thread() not in set.union(*threads.values())


def test_results_show_themselves_and_pickle(model, examples):
    lists = ngs.NbestLists.load(examples / "nbest.txt")
    assert repr(lists) == "<4 n-best lists: 11 hypotheses, 4 references>"
    for result, word in (
        (ngs.generate(model, "<b>", ngs.Sampling(5)), "Drawn from"),
        (ngs.generate_by_order(model), "order 3: "),
        (ngs.rank(model, "<b> {large|high} winds"), "high winds"),
        (ngs.rescore(model, lists), "the ferry left at dawn"),
        (ngs.learn_reranker(model, lists), "N-gram"),
        (ngs.correct(model, "<b> teh ferry"), "the ferry"),
        (ngs.shannon_game(model, examples / "test.txt"), "At once"),
    ):
        assert word in repr(result)
        assert word in result._repr_html_()
        assert "<b>" not in result._repr_html_()
        assert len(result.to_pandas()) == len(result.table()) > 0
        assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


def test_a_hyphen_is_standard_input(command, examples, stdin):
    model, nbest = ("--train", examples / "train.txt"), examples / "nbest.txt"
    stdin("large winds\nhigh winds\n")
    found = command("rank", "-", *model)["alternatives"]
    assert [each["text"] for each in found] == ["high winds", "large winds"]
    expected = command("rank", "--nbest", nbest, *model)
    for words in ["-"], ["--nbest", "-"]:
        stdin(nbest.read_text())
        assert command("rank", *words, *model) == expected
    stdin("the keeper\n")
    lines = *model, "--boundaries", "lines"
    assert command("generate", "-", *lines) == command("generate", "the keeper", *lines)


def test_the_text_may_follow_the_training_paths(command, refusal, examples):
    train, test = examples / "train.txt", examples / "test.txt"
    assert command("correct", "--train", train, "teh ferry")["text"] == "the ferry"
    assert command("shannon", "--train", train, test) == command("shannon", test, "--train", train)
    assert "test text first" in refusal("shannon", "--train", train, train, test)
    assert "text to correct" in refusal("correct", "--train", train)


def test_without_a_test_text_the_model_guesses_at_the_corpus_end(command, examples, model):
    guesses = command("shannon", "--train", examples / "train.txt")["guesses"]
    assert "gulls" in [turn["answer"] for turn in guesses]
    with pytest.raises(ngs.InputError, match="Give a text"):
        ngs.shannon_game(model)


def test_a_negative_length_of_game_is_refused(model, examples):
    with pytest.raises(ngs.InputError, match="0 or more"):
        ngs.shannon_game(model, examples / "test.txt", length=-1)


@pytest.mark.parametrize(
    ("words", "heading"),
    [
        (["generate"], "Drawn from"),
        (["rank", "a|the"], "Token"),
        (["correct", "teh"], "Channel"),
        (["shannon"], "First guesses"),
    ],
)
def test_commands_explain_themselves_in_a_table(examples, capsys, words, heading):
    assert main([*words, "--explain", "--train", str(examples / "train.txt")]) == 0
    assert heading in capsys.readouterr().out
