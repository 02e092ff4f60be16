"""Published values, and those of KenLM and OpenGrm."""

from fractions import Fraction

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.counts import Corpus
from ngramstudio.models.estimators.katz import katz_ratios
from ngramstudio.models.rules import Followers
from tests.oracle import MARKED
from tests.reference import floats, rows

OPENGRM = {"unigram": "mle", "vocabulary": "closed"}


@pytest.fixture(scope="module")
def earnest(shared):
    return ngs.load(shared / "corpora/earnest/train.txt", MARKED)


@pytest.fixture(scope="module")
def held(shared):
    return ngs.documents(shared / "corpora/earnest/test.txt")


@pytest.fixture(scope="module")
def sam(shared):
    """Sentences with the textbook's bigrams, found by following them from <s> to </s>."""
    bigrams = [row for row in rows(shared, "jm_sam.tsv") for _ in range(int(row["count"]))]
    unused = sorted(bigrams, key=lambda row: row["word"] == "</s>")
    lines = []
    while unused:
        words = ["<s>"]
        while words[-1] != "</s>":
            unused.remove(row := next(r for r in unused if r["history"] == words[-1]))
            words.append(row["word"])
        lines.append(" ".join(words))
    return ngs.load(ngs.text("\n".join(lines)), MARKED)


@pytest.fixture(scope="module")
def treebank():
    penn = pytest.importorskip("treebank").penn
    return ngs.load(ngs.text(penn["train"]), MARKED), ngs.text(penn["test"])


@pytest.mark.parametrize("order", [3, 5])
def test_modified_kneser_ney_equals_kenlm(shared, earnest, held, order):
    model, tokens = ngs.train(earnest, order=order), rows(shared, "earnest_kenlm_tokens.tsv")
    scores = ngs.score(model, held)
    assert scores.log10[scores.scored] == pytest.approx(floats(tokens, f"log10p{order}"), abs=1e-5)
    assert scores.unknown[scores.scored].tolist() == floats(tokens, "oov")
    assert scores.matched[scores.scored].clip(1).tolist() == floats(tokens, f"match{order}")
    for row in rows(shared, "earnest_kenlm_discounts.tsv"):
        if int(row["model_order"]) == order:
            expected = [0, *(float(row[key]) for key in ("D1", "D2", "D3plus"))]
            assert model.levels[int(row["order"]) - 1].rule.amounts == pytest.approx(
                expected, abs=1e-5
            )


@pytest.mark.parametrize(
    ("column", "name", "settings"),
    [
        ("witten_bell", "witten-bell", {}),
        ("witten_bell_backoff", "witten-bell", {"mode": "backoff"}),
        ("absolute", "absolute", {}),
        ("absolute_075", "absolute", {"discount": 0.75}),
        ("kneser_ney", "kneser-ney", {}),
        ("kneser_ney_075", "kneser-ney", {"discount": 0.75}),
        ("katz", "katz", {"k": 5, "zero_mass": "opengrm"}),
    ],
)
def test_estimators_equal_opengrm(shared, earnest, held, column, name, settings):
    scores = ngs.score(ngs.train(earnest, name, **settings, **OPENGRM), held)
    known = [row for row in rows(shared, "earnest_opengrm_tokens.tsv") if row["oov"] == "0"]
    assert scores.log10[scores.scored] == pytest.approx(floats(known, column), abs=2e-5)


@pytest.mark.parametrize(
    ("row", "name", "settings", "tolerance"),
    [
        (0, "laplace", {}, 0.001),
        (1, "jeffreys-perks", {}, 0.001),
        (2, "lidstone", {"lambda": 0.01}, 0.001),
        (3, "witten-bell", {}, 0.001),
        (4, "absolute", {}, 0.001),
        (5, "kneser-ney", {}, 0.001),
        (6, "linear", {}, 0.001),
        (7, "interpolation", {"lambda": "0.9,0.5,0.2"}, 0.001),
        (8, "dirichlet", {"theta": "1000,50,10"}, 0.001),
        (9, "katz", {}, 0.001),
        (10, "interpolation", {}, 0.1),
        (11, "interpolation", {"buckets": "yes"}, 0.1),
        (12, "dirichlet", {}, 0.1),
        (13, "pitman-yor", {}, 1),
    ],
)
def test_estimators_equal_a_second_implementation(
    shared, earnest, held, row, name, settings, tolerance
):
    expected, corpus = rows(shared, "earnest_project.tsv")[row], earnest
    if "_em" in expected["estimator"]:  # those rows do not count the held-out lines again
        kept, valid = earnest.validation
        corpus = Corpus(kept.stream(), valid)
    scores = ngs.score(ngs.train(corpus, name, int(expected["order"]), **settings), held)
    both = [float(expected[f"perplexity_{key}_oov"]) for key in ("with", "without")]
    assert [scores.perplexity, scores.perplexity_known] == pytest.approx(both, abs=tolerance)


@pytest.mark.parametrize(
    ("name", "order", "settings", "published"),
    [
        ("modified-kneser-ney", 3, {}, 148.3),
        ("modified-kneser-ney", 5, {}, 141.2),
        ("katz", 3, {"preset": "srilm"}, 165.2),
        ("katz", 5, {"preset": "srilm"}, 162.3),
    ],
)
def test_penn_treebank_perplexities_are_mikolovs(treebank, name, order, settings, published):
    corpus, test = treebank
    scores = ngs.score(ngs.train(corpus, name, order, **settings), test)
    assert (scores.perplexity, scores.tokens) == (pytest.approx(published, abs=0.1), 82_430)


def test_katz_on_persuasion_is_manning_and_schutzes(shared, austen):
    test = ngs.documents(shared / "corpora/austen/persuasion.txt")
    for row in rows(shared, "austen_katz_perplexity.tsv"):
        rule = {"zero_mass": "textbook"} if row["no_mass_rule"] == "textbook" else {}
        model = ngs.train(austen, "katz", int(row["order"]), preset="manning-schutze", **rule)
        scores = ngs.score(model, test)
        assert scores.perplexity == pytest.approx(float(row["perplexity"]), abs=0.005)
        found = scores.tokens, scores.unknown_count, len(scores.zeros)
        assert found == tuple(int(row[key]) for key in ("scored", "oov", "zero_tokens"))


def test_katz_discounts_on_austen(shared, austen):
    for row in rows(shared, "austen_katz_discounts.tsv"):
        ratios, _ = katz_ratios(austen.index(4).spectrum(int(row["order"])), 7)
        assert ratios[int(row["r"]) - 1] == pytest.approx(float(row["d"]))


def test_the_austen_sentence(shared, austen):
    names = {"mle": "mle", "laplace": "laplace", "ele": "jeffreys-perks", "katz": "katz"}
    for row in rows(shared, "austen_sentence.tsv"):
        history = row["history"].replace("-", "").split()
        for column, name in names.items():
            estimator = ngs.ESTIMATORS[name]().as_in_textbooks()
            found = estimator.fit(austen, int(row["order"])).forecast(history).explain(row["word"])
            assert found.probability == pytest.approx(float(row[column].replace("undefined", "0")))
            counts = found.steps[0].count, found.steps[0].context_count
            assert counts == (int(row["count"]), int(row["history_count"]))


@pytest.mark.parametrize("name", ["katz", "modified-kneser-ney", "good-turing", "witten-bell"])
def test_no_word_is_impossible_after_in_spite(austen, name):
    model = ngs.train(austen, name)
    assert model.forecast(["in", "spite"]).probabilities[model.predictable].min() > 0


def test_jurafsky_and_martins_three_sentences(shared, sam):
    for row in rows(shared, "jm_sam.tsv"):
        for column in "mle", "laplace", "witten_bell", "absolute", "kneser_ney":
            estimator = ngs.ESTIMATORS[column.replace("_", "-")]().as_in_textbooks()
            if "discount" in estimator.parameters():
                estimator = estimator.with_settings({"discount": 0.75})
            found = estimator.fit(sam, 2).forecast([row["history"]]).explain(row["word"])
            assert found.probability == pytest.approx(float(Fraction(row[column])))


def test_the_kenlm_fallback_gives_kenlms_model(shared, sam):
    ours = ngs.train(sam, order=2, fallback="kenlm")
    theirs = ngs.read_arpa(shared / "reference/jm_sam_kenlm_2.arpa")
    for context in "", "I", "Sam", "stranger":
        found, expected = (dict(ngs.predict(model, context, 0)) for model in (ours, theirs))
        assert found == pytest.approx(expected, rel=1e-5)


def test_laplace_on_the_berkeley_restaurant_counts(shared):
    rule = ngs.ESTIMATORS["laplace"]().rule(None, 1446)
    for row in rows(shared, "jm_berkeley.tsv"):
        counts = np.array([int(row["count"]), int(row["history_count"]) - int(row["count"])])
        kept, reserve = rule.weigh(Followers(np.arange(2), counts, np.array([0, 2])))
        found = (kept[0] + reserve[0] / 1446) / (kept.sum() + reserve[0])
        assert found == pytest.approx(float(row["laplace"]))
