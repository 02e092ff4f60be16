import numpy as np
import pytest

import ngramstudio
from ngramstudio.analysis.uses.nbest import NbestLists, rescore
from ngramstudio.analysis.uses.ranking import RankingWeights, rank
from ngramstudio.analysis.uses.templates import expand
from ngramstudio.base.errors import InputError
from ngramstudio.models.arpa import read_arpa


@pytest.mark.parametrize(
    ("template", "texts"),
    [
        ("{high|large} winds", ["high winds", "large winds"]),
        ("I saw a van | eyes awe of an", ["I saw a van", "eyes awe of an"]),
        ("{a|{b|c}d} x{|s}", ["a x", "a xs", "bd x", "bd xs", "cd x", "cd xs"]),
        ("a {very|} b\n\na b\nc \\| \\{", ["a very b", "a b", "c | {"]),
    ],
)
def test_templates_expand(template, texts):
    assert expand(template) == texts


@pytest.mark.parametrize("template", ["{a|b", "a}", "{a|b}" * 40, "", "? | !"])
def test_unusable_templates_are_refused(model, template):
    with pytest.raises(InputError):
        rank(model, template)


def test_the_likelier_sentence_wins_and_they_part_at_the_choice(model):
    ranking = rank(model, "The wind was {large|high} in the morning")
    best, other = ranking.alternatives
    scores = ngramstudio.score(model, ngramstudio.text(best.text))
    assert best.log10 == pytest.approx(np.nansum(scores.log10))
    assert best.share / other.share == pytest.approx(10 ** (best.log10 - other.log10))
    assert [best.parts_at, other.parts_at] == ["high", "large"]
    assert ranking.parting(1).tokens[3][:3] == (True, "large", ("wind", "was"))
    assert (best.unknown, other.unknown) == (0, 1)


def test_scores_equal_kenlms(shared):
    lines = (shared / "corpora/earnest/test.txt").read_text().splitlines()
    rows = (shared / "reference/earnest_kenlm_tokens.tsv").read_text().splitlines()
    column = next(n for n, title in enumerate(rows[0].split("\t")) if "log10" in title)
    expected = np.zeros(len(lines))
    for row in (row.split("\t") for row in rows[1:]):
        expected[int(row[0]) - 1] += float(row[column])
    ranking = rank(read_arpa(shared / "reference/earnest_kenlm_3.arpa"), lines)
    assert [found.log10 for found in sorted(ranking.alternatives)] == pytest.approx(
        expected, abs=1e-3
    )


def test_a_word_outside_a_closed_vocabulary_is_not_free(prose):
    corpus = ngramstudio.load(ngramstudio.text(prose))
    model = ngramstudio.train(corpus, vocabulary="closed")
    assert rank(model, "the {zebra|ferry} left").alternatives[0].text == "the ferry left"


def test_impossible_sentences_have_no_share(fit):
    model = fit(estimator="mle")
    assert [a.share for a in rank(model, "van van | she saw a van on the quay").alternatives] == [
        1,
        0,
    ]
    assert np.isnan(rank(model, "van van").alternatives[0].share)


def test_the_weight_decides_between_system_and_model(model, examples):
    lists = NbestLists.load(examples / "nbest.txt")
    unweighted, weighted = (rescore(model, lists, RankingWeights(weight)) for weight in (0, 1))
    assert unweighted.rankings[1].alternatives[0].text == "the fairy left at dawn"
    assert weighted.rankings[1].alternatives[0].text == "the ferry left at dawn"
    # Of 23 words the system's own choices miss 2 + 1 + 2 + 1, and the model's the last alone.
    assert weighted.rates == pytest.approx((6 / 23, 1 / 23, None, 0))


def test_lists_come_as_moses_writes_them_or_with_tabs(model):
    moses = "0 ||| the sea ||| lm= -1 tm= -2 ||| -3\n0 |||  ||| lm= 0 ||| -1\n1 ||| at dawn"
    for text in moses, "0\tthe sea\t-3\r\n1\tat dawn\r\n0\t\t-1\r\n":
        lists = NbestLists.read(text)
        assert (lists.texts, lists.system.tolist()) == (("the sea", "", "at dawn"), [-3, -1, 0])
        for references in "the sea\nat dusk\n", "1 ||| at dusk\n0 ||| the sea":
            rescoring = rescore(model, lists.with_references(references), RankingWeights(1, 9))
            assert (rescoring.rates.system, rescoring.rates.model) == (3 / 4, 1 / 4)


@pytest.mark.parametrize("text", ["", "words alone", "1 ||| a ||| high", "1 ||| a ||| nan"])
def test_broken_lists_are_refused(text):
    with pytest.raises(InputError):
        NbestLists.read(text)


def test_the_command_ranks_rescores_and_refuses(command, refusal, examples):
    model, nbest = ("--train", examples / "train.txt"), examples / "nbest.txt"
    best, _ = command("rank", "{large|high} winds", *model)["alternatives"]
    assert (best["text"], best["parts_at"]) == ("high winds", "high")
    result = command("rank", "--nbest", nbest, "--learn", nbest, *model)
    assert result["error_rates"]["reranker"] == 0 < result["error_rates"]["model"]
    assert "either" in refusal("rank", *model)
    assert "of --nbest" in refusal("rank", "a|b", "--references", nbest, *model)
    assert "of --learn" in refusal("rank", "a|b", "--learn-references", nbest, *model)
    assert "references" in refusal("rank", "--nbest", nbest, "--references", model[1], *model)
    assert "missing.txt" in refusal("rank", "--nbest", "missing.txt", *model)
