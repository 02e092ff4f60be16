import numpy as np
import pytest

import ngramstudio as ngs
from tests.adaptation.conftest import TEXTS
from tests.arpa.plain import corpus, entries, log10, sums


@pytest.mark.parametrize("estimator", ["modified-kneser-ney", "katz", "laplace"])
def test_every_size_is_met_exactly(estimator):
    model = ngs.train(corpus(TEXTS["a"]), estimator, 4)
    whole = sum(ngs.pruned(model).sizes)
    for size in range(model.sizes[0] + 1, whole + 40, 23):
        smaller = ngs.pruned(model, size=size)
        assert sum(smaller.sizes) == min(size, whole)
        assert sums(smaller) == pytest.approx(1)


def test_a_size_keeps_what_the_threshold_of_that_size_keeps(files, command):
    by_threshold = command("train", "a.arpa", "-o", "t.arpa", "--prune", "1e-3")["ngrams"]
    assert sum(by_threshold) < len(entries(files / "a.arpa"))
    command("train", "a.arpa", "-o", "s.arpa", "--size", sum(by_threshold))
    assert entries(files / "s.arpa") == entries(files / "t.arpa")


def test_a_size_is_the_last_of_several_limits(files):
    model = ngs.train(corpus(TEXTS["a"]))
    cut = ngs.pruned(model, [1, 3])
    assert ngs.pruned(model, [1, 3], size=10**9).sizes == cut.sizes
    assert sum(ngs.pruned(model, [1, 3], size=30).sizes) == 30 < sum(cut.sizes)


@pytest.mark.parametrize("size", [0, 8])
def test_a_size_within_the_vocabulary_is_refused(files, refusal, size):
    assert "8 unigrams" in refusal("train", "a.arpa", "-o", "s.arpa", "--size", size)


def test_the_curve_has_the_perplexity_of_each_pruned_file(files, command):
    rows = command("sizes", "valid.txt", "--arpa", "a.arpa")["rows"]
    assert len(rows) == 10 and rows[0]["size"] == len(entries(files / "a.arpa"))
    for row in rows[::4]:
        written = command("train", "a.arpa", "-o", "s.arpa", "--size", row["size"])
        scored = command("perplexity", "valid.txt", "--arpa", "s.arpa")
        assert row["ngrams"] == written["ngrams"]
        assert row["perplexity"] == pytest.approx(scored["perplexity_known"], 1e-5)


def test_without_a_test_text_a_slice_is_held_out(files, refusal):
    text = corpus(TEXTS["a"])
    rest, held_out = text.validation
    (row,) = ngs.size_curve(text, sizes=[10**6])
    assert row.perplexity == pytest.approx(ngs.train(rest).score(held_out).perplexity_known)
    assert "validation text" in refusal("sizes", "--arpa", "a.arpa")


def test_a_saved_model_prunes_as_its_arpa_file_does(files):
    ngs.save_model(ngs.read_arpa("a.arpa"), "a.ngm")
    smaller = (ngs.pruned(ngs.open_model(name), size=60) for name in ("a.arpa", "a.ngm"))
    np.testing.assert_allclose(*(log10(model, TEXTS["valid"]) for model in smaller), atol=1e-4)
