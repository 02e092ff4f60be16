"""The parameter curve, the redistribution of mass, and the names of re-estimated counts."""

import pytest

import ngramstudio as ngs
from ngramstudio.analysis.prediction.focus import Focus
from ngramstudio.analysis.smoothing.mass import redistribution
from ngramstudio.base.progress import SILENT
from tests.arpa.plain import corpus, random_text

WORDS = [f"w{k}" for k in range(300)]
FISH = "carp " * 10 + "perch " * 3 + "whitefish " * 2 + "trout salmon eel"


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("interpolation", "lambda_"),
        ("lidstone", "lambda_"),
        ("kneser-ney", "discount"),
        ("linear", "lambda_"),
        ("dirichlet", "theta"),
        ("katz", "k"),
        ("good-turing", "z"),
    ],
)
def test_the_best_setting_is_never_worse_than_auto(name, key):
    valid = ngs.text(random_text(2, WORDS, 100))
    options = ngs.TextOptions("whitespace", "lines")
    training = ngs.load(ngs.text(random_text(1, WORDS, 600)), options, valid=valid)
    curve = ngs.validation_curve(training, name, parameter=key)
    value, perplexity = curve.best
    automatic, jumped = (
        ngs.score(ngs.train(training, name, **settings), valid).perplexity_known
        for settings in ({}, {key: value})
    )
    assert jumped == pytest.approx(perplexity)
    assert perplexity == pytest.approx(min(automatic, *curve.perplexities))
    if name in ("interpolation", "dirichlet"):  # which tune a value for each order
        assert value is None and perplexity < curve.lowest[1]


def test_all_models_share_out_the_counts_of_the_same_context():
    text = "x a b\nx a b\ny a B\ny a c"
    cased = ngs.load(ngs.text(text), ngs.TextOptions("whitespace", "lines", "keep"))
    folded = ngs.load(ngs.text(text), ngs.TextOptions("whitespace", "lines", "lower"))
    models = {
        "bigrams": ngs.train(cased, "mle", 2),
        "trigrams": ngs.train(cased, "mle", 3),
        "unigrams": ngs.train(cased, "mle", 1),
        "folded": ngs.train(folded, "mle", 2),
        "other words": ngs.train(corpus("a c\na d"), "mle", 2),
    }
    focuses = {name: Focus(model, ("x", "a")) for name, model in models.items()}
    mass = redistribution(cased.index(2), focuses["bigrams"], focuses, 7, SILENT).table()
    assert [row[:2] for row in mass] == [("b", 2), ("B", 1), ("c", 1), ("all unseen", 0)]
    assert {name: [row.smoothed[name] for row in mass] for name in models} == {
        "bigrams": [2, 1, 1, 0],
        "trigrams": [2, 1, 1, 0],
        "unigrams": [0.5, 0.25, 0.25, 3],
        "folded": [3, 3, 1, 0],
        "other words": [0, 0, 2, 2],
    }


@pytest.mark.parametrize(
    ("vocabulary", "seen", "scale"), [("closed", "= 18", 1.087), ("open", "0.1667)×18", 0.9057)]
)
def test_the_path_and_the_table_give_one_r_star(vocabulary, seen, scale):
    fish = corpus(FISH, "none")
    assert ngs.good_turing(fish, 1).r_star[-1] == pytest.approx(9.692, abs=5e-4)
    model = ngs.train(fish, "good-turing", 1, vocabulary=vocabulary)
    lines = dict(ngs.explain(model, "carp").steps[0].arithmetic)
    assert lines["Keeps"].startswith(f"[r*(10) = 9.692]×{scale} / 18 = ")
    assert lines["Scales"].endswith(f"{seen} / 16.56 = {scale}")


@pytest.mark.parametrize(
    ("name", "settings", "symbol"),
    [
        ("held-out", {}, "held-out"),
        ("deleted", {}, "deleted"),
        ("good-turing", {"z": 0}, "(z = 0)"),
    ],
)
def test_other_estimates_of_r_star_are_named_apart(name, settings, symbol):
    model = ngs.train(corpus(random_text(1)), name, 1, **settings)
    assert dict(ngs.explain(model, "a").steps[0].arithmetic)["Keeps"].startswith(f"[{symbol} r*(")
