"""What must hold for each of these models, whatever it is made of."""

from functools import cache

import numpy as np
import pytest

import ngramstudio
from ngramstudio.corpus import UNK, TextOptions, VocabularyLimit
from tests.beyond.texts import corpus, stories, story, stream_of

NAMES = "cache", "triggers", "topics", "classes", "skip-grams", "structural-zeros", "mixture"
EVERYTHING = "cache,triggers,topics,classes,skip-grams,structural-zeros,katz"
TEST = story("sea", 3, 77) + "\nthe the kraken hauls a kraken\n" + story("farm", 2, 78)
CASES = [(name, "lines", 3) for name in NAMES] + [
    ("mixture", "none", 4),
    ("mixture", "lines", 1),
    ("structural-zeros", "none", 4),
]
each_model = pytest.mark.parametrize("case", CASES, ids=str)


@cache
def fitted(name, boundaries, order):
    settings = {"components": EVERYTHING} if name == "mixture" else {}
    return ngramstudio.train(corpus(boundaries), name, order, **settings)


def check_tree(explanation):
    pieces = explanation.steps or explanation.parts
    if explanation.notes and not pieces:  # the many unlikely parses are summed up in a note
        return
    combine = np.prod if any(part.is_factor for part in explanation.parts) else np.sum
    assert combine([p.contribution for p in pieces]) == pytest.approx(
        explanation.probability, abs=1e-12
    )
    for part in explanation.parts:
        check_tree(part.explanation)


def check_agreement(model, text, every=1):
    stream = stream_of(model, text)
    scores, words = model.score(stream), stream.vocabulary.decode(stream.ids)
    for at in np.flatnonzero(scores.scored)[::every]:
        forecast = model.forecast(words[not model.options.marked : at])
        values, id_ = forecast.probabilities, model.vocabulary.id(words[at], UNK)
        assert values.sum() == pytest.approx(1, abs=1e-9)
        assert ((values > 0) == model.predictable).all()
        assert values[id_] == pytest.approx(scores.probability[at], rel=1e-9)
        assert sum(forecast.shares(np.array([id_])).values()) == pytest.approx(values[id_])
        explanation = forecast.explain(words[at])
        assert explanation.probability == pytest.approx(values[id_], rel=1e-9)
        check_tree(explanation)


@each_model
def test_forecasts_sum_to_one_and_agree_with_scores_and_explanations(case):
    check_agreement(fitted(*case), TEST)


@each_model
def test_later_text_never_changes_an_earlier_probability(case):
    model, lines = fitted(*case), TEST.split("\n")
    start = "\n".join(lines[:3]) + "\nthe old"
    one, other = (
        model.score(stream_of(model, start + ending)).probability
        for ending in (" ship rows a ship\n" + story("sea", 9, 1), " cow\n" + story("farm", 5, 2))
    )
    same = len(stream_of(model, start)) - 1
    np.testing.assert_allclose(one[:same], other[:same], rtol=1e-12)


@each_model
def test_memory_ends_with_the_document(case):
    model = fitted(*case)
    alone = model.score(stream_of(model, TEST)).probability
    second = model.score(stream_of(model, story("farm", 9, 3), TEST)).probability
    np.testing.assert_allclose(second[-len(alone) :], alone, rtol=1e-9)


@each_model
def test_an_ngram_is_scored_after_its_own_words_alone(case):
    model = fitted(*case)
    phrases = ["the ship rows the ship", "cow cow feeds the the", "hen sows a red kraken"]
    phrases += ["<s> a pig </s> <s>", "oar </s> <s> the oar"] * model.options.marked
    rows = np.array([model.vocabulary.encode(phrase.split()) for phrase in phrases])
    expected = [model.forecast(p.split()[:-1]).explain(p.split()[-1]).probability for p in phrases]
    np.testing.assert_allclose(model.score_ngrams(rows), expected, rtol=1e-9)


@pytest.mark.parametrize("name", [name for name in NAMES if name != "structural-zeros"])
def test_weight_zero_gives_the_base_model(name):
    training = corpus()
    base, model = ngramstudio.train(training), ngramstudio.train(training, name, weight=0)
    stream = stream_of(base, TEST)
    np.testing.assert_allclose(model.score(stream).probability, base.score(stream).probability)
    assert model.forecast(["the"]).probabilities == pytest.approx(
        base.forecast(["the"]).probabilities
    )


@pytest.mark.parametrize("name", NAMES)
def test_each_model_beats_its_base_on_new_stories(name):
    new, order = stories(4, seed=100), 1 if name == "triggers" else 3
    base = ngramstudio.score(ngramstudio.train(corpus(), order=order), new).perplexity
    assert ngramstudio.score(fitted(name, "lines", order), new).perplexity < base


@pytest.mark.parametrize("boundaries", ["lines", "none"])
@pytest.mark.parametrize(
    "text", ["a", "a b", "a\nb", "a a a a a a a a a a a a", "<unk>\n<unk> <unk>"]
)
def test_tiny_corpora_give_proper_models(text, boundaries):
    training = corpus(boundaries, [ngramstudio.text(text)])
    for order in 1, 5:
        model = ngramstudio.train(training, "mixture", order, components=EVERYTHING)
        check_agreement(model, "a a z\nb a", every=2)


def test_limited_vocabularies_subcorpora_and_characters():
    listed = VocabularyLimit(words=("the", "a", "ship", "cow", "never-used"))
    for training in (
        corpus(limit=listed),
        corpus().where(ngramstudio.DocumentFilter(("sea",))),
        ngramstudio.load(stories(2, 10), TextOptions("characters", "lines")),
    ):
        check_agreement(ngramstudio.train(training, "mixture", components=EVERYTHING), TEST, 7)
