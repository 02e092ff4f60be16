import math

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.base.errors import InputError
from ngramstudio.models.arpa import pruned, read_arpa, write_arpa
from tests.arpa.plain import contexts, corpus, entries, log10, random_text, sums


def ngrams(model, order):
    return {model.trie.words(order, node) for node in range(model.trie.size(order))}


@pytest.mark.parametrize("estimator", ["modified-kneser-ney", "katz", "witten-bell", "laplace"])
@pytest.mark.parametrize("how", [{"cutoffs": (1, 3, 2)}, {"threshold": 1e-3}, {"threshold": 5e-3}])
def test_pruned_models_are_smaller_and_normalised(tmp_path, estimator, how):
    model = ngs.train(corpus(random_text(1)), estimator, 4)
    small = pruned(model, **how)
    assert sum(small.sizes) < sum(pruned(model).sizes)
    assert sums(small) == pytest.approx(1, abs=1e-9)
    write_arpa(small, tmp_path / "m.arpa")
    again = read_arpa(tmp_path / "m.arpa")
    assert not again.filled
    np.testing.assert_allclose(
        log10(again, random_text(2)), log10(small, random_text(2)), atol=1e-5
    )


def test_cut_offs_keep_exactly_the_frequent_ngrams_at_their_probability():
    model = ngs.train(corpus(random_text(1)))
    small = pruned(model, (1, 2, 3))
    for order in 2, 3:
        assert ngrams(small, order) == {
            words for words in ngrams(model, order) if model.counts.count(words) >= order
        }
    rows = small.trie.ngrams(3, np.arange(small.trie.size(3)))
    assert small.score_ngrams(rows) == pytest.approx(model.score_ngrams(rows))


@pytest.mark.parametrize("imported", [False, True])
def test_entropy_pruning_drops_what_costs_less_than_the_threshold(tmp_path, imported):
    """Each trigram's cost is worked out from the two whole distributions."""
    model = ngs.train(corpus(random_text(4)), "witten-bell")
    write_arpa(model, tmp_path / "m.arpa")
    table, counts, costs = entries(tmp_path / "m.arpa"), model.counts, {}
    for history in (context for context in contexts(model) if len(context) == 2):
        p, below = (model.forecast(h).probabilities[1:] for h in (history, history[1:]))
        listed = np.array([(*history, word) in table for word in model.vocabulary.words[1:]])
        start = "</s>" if history[0] == "<s>" else history[0]
        chain = 10 ** (table[start,][0] + table[history][0])
        frequency = chain if imported else counts.count(history) / counts.spectrum(1).tokens
        for word in np.flatnonzero(listed):
            rest = ~listed | (np.arange(len(p)) == word)
            q = np.where(rest, below * p[rest].sum() / below[rest].sum(), p)
            costs[*history, model.vocabulary.words[word + 1]] = frequency * (p @ np.log(p / q))
    small = pruned(read_arpa(tmp_path / "m.arpa") if imported else model, threshold=1e-3)
    expected = {words for words, cost in costs.items() if math.expm1(cost) >= 1e-3}
    assert 0 < len(expected) < len(costs)
    assert ngrams(small, 3) == expected


def test_train_prunes_an_imported_model(command, refusal, tmp_path):
    whole, small = tmp_path / "whole.arpa", tmp_path / "small.arpa"
    sizes = write_arpa(ngs.train(corpus(random_text(1))), whole)
    assert command("train", whole, "-o", small, "--prune", "1e-3")["ngrams"][2] < sizes[2]
    assert sums(read_arpa(small)) == pytest.approx(1, abs=1e-5)
    assert "no counts" in refusal("train", whole, "-o", small, "--cutoffs", "1,2")


@pytest.mark.parametrize("threshold", ["100000", "1", "nan", "inf", "-1", "0.5"])
def test_a_threshold_that_cannot_be_meant_is_refused(refusal, tmp_path, threshold):
    (tmp_path / "t.txt").write_text(random_text(1))
    error = refusal("train", tmp_path / "t.txt", "-o", tmp_path / "m.arpa", f"--prune={threshold}")
    assert "share of perplexity" in error and "1e-7" in error
    assert not (tmp_path / "m.arpa").exists()


@pytest.mark.parametrize("cutoffs", [(1, 100_000), (math.nan,), (1, math.inf), (0,)])
def test_cut_offs_that_cannot_be_meant_are_refused(cutoffs):
    with pytest.raises(InputError, match="least count that is kept"):
        pruned(ngs.train(corpus(random_text(1))), cutoffs)
