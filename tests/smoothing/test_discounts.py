"""Church and Gale's test, against a known source and a plain count."""

from collections import Counter
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.analysis.smoothing import discounts
from ngramstudio.analysis.smoothing.discounts import held_out_test, judge_discounts
from ngramstudio.base.attachment import Attachment
from ngramstudio.models import make_estimator
from ngramstudio.models.spec import ModelSpec
from tests.arpa.plain import corpus, random_text

WORDS = [f"w{k}" for k in range(300)]
KNESER_NEY = make_estimator("kneser-ney")


def test_the_true_model_of_a_source_lies_on_the_evidence(monkeypatch):
    monkeypatch.setattr(discounts, "_SINGLETONS", 10**9)  # the error bars allow for no sampling
    draw, size = np.random.default_rng(0), 2000
    zipf = 1 / np.arange(1, size + 1)
    chain = zipf * draw.gamma(0.2, size=(size, size))
    chain /= chain.sum(axis=1, keepdims=True)
    running, states = chain.cumsum(axis=1), [0]
    for chance in draw.random(120_000):
        states.append(int(running[states[-1]].searchsorted(chance)))
    training = corpus(" ".join(map(str, states)), "none")
    state_of = np.array([0, 0, 0, *map(int, training.stream().vocabulary.words[3:])])
    source = SimpleNamespace(
        levels=(), normalised=True, score_ngrams=lambda rows: chain[*state_of[rows[:, -2:]].T]
    )
    for order, mixed in (2, True), (3, True), (3, False):
        test = held_out_test(training, order, mixed)
        mean, error = test.held_out.at(test.r)
        assert (np.abs(test.implied_by(source)[1:] - mean) < 3 * error).all()
        assert error[0] < 0.03 * mean[0]


@pytest.mark.parametrize("boundaries", ["lines", "none"])
@pytest.mark.parametrize("order", [1, 2, 3])
def test_a_model_of_the_counted_half_meets_the_contexts_of_the_other(boundaries, order):
    training = corpus(random_text(0, WORDS, 400), boundaries)
    marks = (["<s>"], ["</s>"]) if boundaries == "lines" else ([], [])
    counted, held = (
        Counter(
            ngram
            for words in ([*marks[0], *segment, *marks[1]] for segment in half.stream().segments())
            for ngram in zip(*(words[k:] for k in range(order)), strict=False)
            if ngram != ("<s>",)
        )
        for half in training.mixed_halves
    )
    uses = Counter(ngram[:-1] for ngram in held.elements())
    model = KNESER_NEY.fit(training.mixed_halves[0], order)
    rows = judge_discounts(training, order, True, {"KN": ModelSpec(KNESER_NEY, 4)}).table()
    assert [row.r for row in rows[:3]] == [0, 1, 2]
    for row in rows[1:]:
        ngrams = [ngram for ngram, r in counted.items() if r == row.r]
        expected = [
            model.forecast(n[:-1]).explain(n[-1]).probability * uses[n[:-1]] for n in ngrams
        ]
        assert row.implied["KN"] == pytest.approx(np.mean(expected))
        assert row.held_out == pytest.approx(np.mean([held[ngram] for ngram in ngrams]))


def test_the_federalist_figures(shared, monkeypatch):
    def judged():
        training = ngs.load(shared / "corpora/federalist")
        return judge_discounts(training, 3, True, {"KN": ModelSpec()})

    sampled = judged()
    monkeypatch.setattr(discounts, "_SINGLETONS", 10**9)
    exact = judged()
    assert sampled.implied["KN"] == pytest.approx(exact.implied["KN"], rel=0.02)
    assert sampled.implied["KN"][0] == pytest.approx(exact.implied["KN"][0], rel=0.01)
    row = sampled.table()[1]
    assert (row.held_out, row.implied["KN"]) == pytest.approx((0.150, 0.145), abs=1e-3)


def test_an_imported_model_is_left_out_and_the_evidence_is_measured_once(tmp_path):
    (tmp_path / "m.arpa").touch()
    imported = ModelSpec(file=Attachment(tmp_path / "m.arpa"))
    training = corpus(random_text(0, WORDS, 400))
    first = judge_discounts(training, 2, True, {"KN": ModelSpec(KNESER_NEY, 2), "m.arpa": imported})
    assert list(first.implied) == ["KN"] and "no line for m.arpa" in first.verdict
    dragged = KNESER_NEY.with_settings({"discount": 0.1})
    second = judge_discounts(
        training, 2, True, {"KN": ModelSpec(KNESER_NEY, 2), "dragged": ModelSpec(dragged, 2)}
    )
    assert second.test is first.test and second.implied["KN"].base is first.implied["KN"].base
    assert second.implied["dragged"][0] > second.implied["KN"][0]


@pytest.mark.parametrize("frequent", [10**6, 8])
def test_the_row_of_the_unseen_is_what_each_model_leaves_them(frequent, monkeypatch):
    monkeypatch.setattr(discounts, "_SINGLETONS", 10**9)
    monkeypatch.setattr(discounts, "_FREQUENT", frequent)
    training = corpus(random_text(0, WORDS, 1500))
    names = "mle", "laplace", "kneser-ney"
    models = {name: ModelSpec(make_estimator(name), 2) for name in names}
    unseen, *seen = judge_discounts(training, 2, True, models).table()
    counted, held = (
        Counter(pair for s in half.stream().segments() for pair in pairwise(["<s>", *s, "</s>"]))
        for half in training.mixed_halves
    )
    new = sum(n for pair, n in held.items() if pair not in counted)
    assert (unseen.n_r, unseen.t_r) == (training.index(1).possible(2) - len(counted), new)
    once = [pair for pair, n in counted.items() if n == 1]
    assert (seen[0].n_r, seen[0].t_r) == (len(once), sum(held[pair] for pair in once))
    assert unseen.implied["mle"] == 0
    uses = Counter(history for history, _ in held.elements())
    for name in names[1:]:
        model = ngs.train(training.mixed_halves[0], name, 2)
        rows = np.array([model.vocabulary.encode(pair) for pair in counted])
        kept = model.score_ngrams(rows) @ [uses[history] for history, _ in counted]
        expected = (held.total() - kept) / unseen.n_r
        assert unseen.implied[name] == pytest.approx(expected, rel=0.1 if frequent < 9 else 1e-9)


def test_one_word_cannot_be_halved():
    with pytest.raises(ngs.InputError, match="too little text"):
        judge_discounts(corpus("a"), 1, True, {})
