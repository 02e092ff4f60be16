"""What must hold for every estimator, on tiny, odd and random corpora."""

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.corpus import Stream
from ngramstudio.models import sparse
from tests.oracle import MARKED, ODD, STREAM, Oracle, documents, load, padded, random_sentences
from tests.plain_estimators import FOR_PLAIN_TEXT

CORPORA = [*ODD.values(), random_sentences(1), random_sentences(2, 300, 150)]
VARIANTS = [(name, {}) for name in FOR_PLAIN_TEXT] + [
    ("absolute", {"mode": "backoff", "discount": 1}),
    ("kneser-ney", {"mode": "backoff"}),
    ("linear", {"mode": "backoff"}),
    ("katz", {"cutoffs": "1,2,3"}),
    ("katz", {"zero_mass": "opengrm"}),
    ("interpolation", {"buckets": "yes"}),
    ("modified-kneser-ney", {"vocabulary": "closed"}),
    ("good-turing", {"vocabulary": "closed"}),
    ("pitman-yor", {"samples": 1}),
]


def total(explanation):
    return sum(piece.contribution for piece in (*explanation.steps, *explanation.parts))


@pytest.mark.parametrize("options", [MARKED, STREAM], ids=["sentences", "stream"])
@pytest.mark.parametrize(("name", "settings"), VARIANTS, ids=str)
def test_distributions_scores_and_explanations_agree(name, settings, options):
    for place, sentences in enumerate(CORPORA):
        corpus = load(sentences, options)
        words = [*sentences[0][:3], "stranger", *sentences[-1][:2]]
        (row,) = padded([words], options.marked)
        for order in (1, 2, 3, 5)[place % 2 :: 2]:
            model = ngs.train(corpus, name, order, **settings)
            scores = model.score(Stream.from_text(" ".join(words), options)).probability
            for at in range(options.marked, len(row)):
                forecast, score = model.forecast(row[:at]), scores[at + (not options.marked)]
                values, explanation = forecast.probabilities, forecast.explain(row[at])
                if model.normalised and (name != "mle" or values.any()):
                    assert values.sum() == pytest.approx(1, abs=1e-5), (sentences[0], order, at)
                assert name == "mle" or values[model.predictable].min() > 0
                assert not values[~model.predictable].any()
                assert explanation.probability == pytest.approx(score, rel=1e-5, nan_ok=True)
                if not np.isnan(score):
                    word = model.vocabulary.encode([row[at]], default=2)
                    assert values[word[0]] == pytest.approx(score, rel=1e-5)
                    assert sum(forecast.shares(word).values())[0] == pytest.approx(score, rel=1e-5)
                    assert total(explanation) == pytest.approx(score, rel=1e-5)


@pytest.mark.parametrize("options", [MARKED, STREAM], ids=["sentences", "stream"])
@pytest.mark.parametrize(
    ("name", "settings", "plain"),
    [
        ("modified-kneser-ney", {}, "modified_kneser_ney"),
        ("witten-bell", {"mode": "backoff"}, "witten_bell_backoff"),
        ("laplace", {}, "laplace"),
        ("stupid-backoff", {}, "stupid_backoff"),
    ],
)
def test_scores_equal_the_slow_oracle(name, settings, plain, options):
    for seed, sentences in enumerate([*ODD.values(), *map(random_sentences, range(10))]):
        order, test = 1 + seed % 5, [*random_sentences(99 + seed, 4, 14), sentences[0]]
        oracle = Oracle(sentences, order, options.marked)
        model = ngs.train(load(sentences, options), name, order, **settings)
        scores = model.score(Stream.from_documents(documents(test, options), options))
        expected = list(oracle.score(getattr(oracle, plain), test))
        assert scores.probability[scores.scored] == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("name", ["katz", "modified-kneser-ney", "good-turing", "linear"])
def test_renaming_words_and_reordering_sentences_change_nothing(name):
    def perplexity(change):
        model = ngs.train(load(change(random_sentences(3, 200, 60))), name)
        return ngs.score(model, documents(change(random_sentences(4, 9, 70)), MARKED)).perplexity

    changed = perplexity(lambda rows: [[word[::-1] for word in row] for row in reversed(rows)])
    assert changed == pytest.approx(perplexity(list))


def test_weighing_every_context_equals_weighing_only_those_asked():
    sentences = random_sentences(5, 40_000, 3000)  # enough for several blocks and threads
    model = ngs.train(load(sentences), "katz", 4)
    test = documents(random_sentences(6, 20_000, 3100), MARKED)
    asked, whole = (ngs.score(m, test).probability for m in (model, ngs.compiled(model)))
    np.testing.assert_allclose(asked, whole, rtol=1e-6)


@pytest.mark.parametrize("name", ["katz", "modified-kneser-ney", "laplace", "mle"])
def test_the_sparse_form_finds_what_a_pass_over_the_vocabulary_finds(name, monkeypatch):
    monkeypatch.setattr(sparse, "_HEAD", 30)
    sentences = random_sentences(11, 3000, 400)
    model = ngs.train(load(sentences), name)
    for history in ["stranger"], *sentences[:60]:
        forecast = model.forecast(history)
        values = sum(forecast.shares(np.arange(len(model.vocabulary))).values())
        assert forecast.probabilities == pytest.approx(values)
        for top in 1, 12, 500:
            expected = np.argsort(-forecast.probabilities, kind="stable")[:top]
            assert forecast.sparse.largest(top).tolist() == expected.tolist()
        bits = -sum(p * np.log2(p) for p in values if p)
        assert forecast.sparse.entropy() == pytest.approx(bits, abs=1e-4)


def test_scoring_ngrams_equals_explaining_them():
    model = ngs.train(load(random_sentences(7)))
    grams = [("<s>", "w0", "w1"), ("w1", "w0", "</s>"), ("w9", "stranger", "w0")]
    values = model.score_ngrams(np.array([model.vocabulary.encode(gram) for gram in grams]))
    assert values == pytest.approx(
        [model.forecast(g[:-1]).explain(g[-1]).probability for g in grams]
    )


def test_a_fallback_is_said_in_the_explanation():
    steps = ngs.explain(ngs.train(load(ODD["three sentences"]), order=2), "i am").steps
    assert "no three valid discounts" in steps[0].notes[0]


def test_an_unseen_context_has_no_maximum_likelihood_estimate():
    (step,) = ngs.explain(ngs.train(load(ODD["three sentences"]), "mle"), "it i am").steps
    assert (step.probability, "undefined" in step.status) == (0, True)


def test_a_seed_fixes_pitman_yor():
    corpus = load(random_sentences(8))
    values = [ngs.predict(ngs.train(corpus, "pitman-yor", seed=s), "w0", 3) for s in (1, 1, 2)]
    assert values[0] == values[1] != values[2]


def test_tuning_beats_the_neighbouring_values_on_validation_text():
    valid = documents(random_sentences(10, 100, 80), MARKED)
    corpus = ngs.load(documents(random_sentences(9, 300, 80), MARKED), MARKED, valid=valid)
    tuned = ngs.train(corpus, "lidstone", 2)
    best = tuned.levels[0].rule.settings["lambda_"]
    others = [ngs.train(corpus, "lidstone", 2, lambda_=best * factor) for factor in (0.8, 1.25)]
    first, *rest = (ngs.score(model, valid).perplexity_known for model in (tuned, *others))
    assert first < min(rest)


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("nonesuch", {}, "Choose from: mle"),
        ("katz", {"q": 1}, "It has: k"),
        ("katz", {"k": 2.5}, "whole number"),
        ("katz", {"preset": "x"}, "srilm"),
        ("absolute", {"discount": 1.5}, "to 1"),
        ("lidstone", {"lambda": 0}, "lambda must"),
        ("lidstone", {"lambda": "nan"}, "lambda must"),
        ("lidstone", {"lambda": "1,5"}, "point for decimals"),
    ],
)
def test_bad_settings_name_their_cause(name, settings, cause):
    with pytest.raises(ngs.InputError, match=cause):
        ngs.train(load(ODD["one word"]), name, **settings)
