"""The parsing models against a plain oracle, and the laws that every forecast must obey."""

import pickle
import random

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.corpus import UNK, Stream
from ngramstudio.models.syntax.parser import LONGEST
from ngramstudio.models.syntax.trees import NO_HEAD, head_positions
from tests.syntax import treebanks
from tests.syntax.oracle import Oracle
from tests.syntax.treebanks import NOUNS, VERBS, loaded, sentences, written

WORDS = [*NOUNS, *VERBS, "the", "the", "the", "of", "old", "nets", "guards", "kraken"]


def parsers(corpus, **settings):
    """The model with trees, and the one with tags alone."""
    _, trees, tags = ngs.train(corpus, "syntactic", weight=0.5, **settings).members
    return trees.model, tags.model


def scores(model, *lines):
    found = model.score(Stream.from_text("\n\n".join(map(" ".join, lines)), model.options))
    return found.probability[found.scored]


def lines_to_score(seed):
    draw = random.Random(seed)
    grammatical = [[word for word, _, _ in rows] for rows in sentences(3, seed + 100)]
    return grammatical + [draw.choices(WORDS, k=draw.randint(1, 8)) for _ in range(3)]


def faulty_trees(seed):
    """With cycles, crossing arcs, several roots, and heads that are punctuation."""
    draw = random.Random(seed)
    return [
        [
            (draw.choice([*WORDS[:8], ","]), draw.choice("ABC"), draw.choice([None, *range(size)]))
            for _ in range(size)
        ]
        for size in (draw.randint(1, 12) for _ in range(40))
    ]


@pytest.mark.parametrize(("count", "beam"), [(3, 128), (150, 1), (150, 3), (150, 32)])
def test_scores_equal_the_oracles(folder, count, beam):
    for model, with_trees in zip(
        parsers(loaded(folder, count), beam=beam), (True, False), strict=True
    ):
        oracle, lines = Oracle(sentences(count), with_trees, beam), lines_to_score(beam)
        expected = [value for words in lines for value in oracle.probabilities(words)]
        np.testing.assert_allclose(scores(model, *lines), expected, rtol=1e-9)


@pytest.mark.parametrize("seed", range(6))
def test_a_forecast_sums_to_one_and_equals_the_score_whatever_follows(folder, seed):
    parsed = [sentences(60, seed), faulty_trees(seed), sentences(1, seed) * 3][seed % 3]
    limit = [None, ngs.VocabularyLimit(size=7), ngs.VocabularyLimit(words=(*WORDS, "x"))][seed // 2]
    corpus = ngs.load(written(folder, parsed), limit=limit)
    for model in ngs.train(corpus, "syntactic"), *parsers(corpus, beam=1 + 3 * seed):
        for words in lines_to_score(seed)[2:5]:
            whole = scores(model, words)
            for at, word in enumerate([*words, "</s>"]):
                forecast = model.forecast(["<s>", *words[:at]])
                id_, explanation = model.vocabulary.id(word, UNK), forecast.explain(word)
                assert forecast.probabilities.sum() == pytest.approx(1, abs=1e-12)
                assert forecast.probabilities[model.predictable].min() > 0
                assert forecast.probabilities[id_] == pytest.approx(whole[at], rel=1e-12)
                assert explanation.probability == pytest.approx(whole[at], rel=1e-12)
                assert sum(forecast.shares(np.array([id_])).values()) == pytest.approx(whole[at])
                other_end = scores(model, [*words[:at], "of", "kraken"])
                np.testing.assert_allclose(other_end[:at], whole[:at], rtol=1e-12)


def check_arithmetic(explanation):
    values = [piece.contribution for piece in (*explanation.steps, *explanation.parts)]
    if values:
        whole = np.prod(values) if explanation.parse else sum(values)
        assert explanation.probability == pytest.approx(whole, rel=1e-9)
    return 1 + sum(check_arithmetic(part.explanation) for part in explanation.parts)


@pytest.mark.parametrize(
    "text", ["the", "the net of the ships guards", "the kraken", "the net </s>"]
)
def test_every_level_of_an_explanation_adds_or_multiplies_up(folder, text):
    assert check_arithmetic(ngs.explain(ngs.train(loaded(folder), "syntactic"), text)) > 10


def test_the_likeliest_parse_connects_the_verb_to_its_subject(folder):
    model, text = ngs.train(loaded(folder, 400), "syntactic"), "the keeper of the old ships"
    parse = ngs.explain(model, f"{text} mends").parses[0]
    assert str(parse) == "[the keeper/NN [of the old ships]] → mends/VBZ"
    assert (parse.heads, parse.predictors) == ((1, None, 5, 5, 5, 1, None), (1,))

    def agreement(model):
        right, wrong = (ngs.explain(model, f"{text} {verb}") for verb in ("mends", "mend"))
        return right.probability / wrong.probability

    assert agreement(model) > 10
    assert agreement(ngs.train(loaded(folder, 400), "tags")) < 3


def test_a_very_long_sentence_is_parsed_in_stretches(folder):
    words = random.Random(0).choices(WORDS, k=2 * LONGEST + 5)
    for model in parsers(loaded(folder)):
        whole = scores(model, words)
        np.testing.assert_allclose(whole[2 * LONGEST :], scores(model, words[2 * LONGEST :]))
        for at in LONGEST - 1, LONGEST, LONGEST + 1:
            explanation = model.forecast(["<s>", *words[:at]]).explain(words[at])
            assert explanation.probability == pytest.approx(whole[at])
            assert (
                str(explanation.parses[0])
                and ngs.draw_parse(explanation.parses[0], 300).width <= 300
            )


def test_without_the_sentence_start_the_base_speaks_alone(folder):
    corpus = loaded(folder)
    model, base = ngs.train(corpus, "syntactic"), ngs.train(corpus)
    history = ["the", "net"]
    np.testing.assert_allclose(
        model.forecast(history).probabilities, base.forecast(history).probabilities
    )
    rows = np.array([model.vocabulary.encode(row.split()) for row in ("of the net", "<s> the net")])
    expected = base.score_ngrams(rows)[0], ngs.explain(model, "the net").probability
    np.testing.assert_allclose(model.score_ngrams(rows), expected)


@pytest.mark.parametrize("seed", range(3))
def test_any_heads_become_trees_whose_arcs_do_not_cross(folder, seed):
    stream = ngs.load(written(folder, faulty_trees(seed))).stream()
    heads = head_positions(stream).tolist()

    def ancestors(at):
        return [] if at == NO_HEAD else [at, *ancestors(heads[at])]

    arcs = [(word, head) for word, head in enumerate(heads) if head != NO_HEAD]
    assert len(arcs) > 50
    for word, head in arcs:
        assert stream.segment_of(word) == stream.segment_of(head)
        assert all(head in ancestors(at) for at in range(min(word, head), max(word, head) + 1))


def test_a_word_whose_head_is_not_counted_hangs_on_that_heads_head(folder):
    rows = [("nets", "N", None), ("-", "P", 0), ("ships", "N", 1)]
    heads = head_positions(ngs.load(written(folder, [rows])).stream())
    assert heads.tolist() == [NO_HEAD, NO_HEAD, 1, NO_HEAD]


def test_the_tag_set_can_be_chosen(folder):
    tags = [
        ngs.explain(ngs.train(loaded(folder), "tags", tagset=name), "the nets").parses[0].tags
        for name in ("tag", "pos")
    ]
    assert tags == [("DT", "NNS"), ("D", "N")]


def test_a_used_model_pickles(folder):
    model, text = ngs.train(loaded(folder), "syntactic"), treebanks.plain(sentences(5, 9))
    before = ngs.score(model, ngs.text(text)).perplexity
    assert ngs.score(pickle.loads(pickle.dumps(model)), ngs.text(text)).perplexity == before


def test_the_english_web_treebank_gains_22_percent(shared):
    files = str(shared / "corpora/treebanks/en_ewt-ud-{}.conllu.gz")
    options, limit = ngs.TextOptions(punctuation=True), ngs.VocabularyLimit(2)
    corpus = ngs.load(files.format("train"), options, limit=limit, valid=files.format("dev"))
    trigram, syntactic = (
        ngs.score(ngs.train(corpus, name), files.format("test")).perplexity
        for name in ("modified-kneser-ney", "syntactic")
    )
    assert trigram == pytest.approx(148.8, abs=0.1)  # KenLM's
    assert syntactic < 0.78 * trigram
