import math
from pathlib import Path

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.models.arpa import pruned
from tests.adaptation.conftest import TEXTS
from tests.arpa.plain import contexts, corpus, entries, log10, look_up, random_text, sums


def plain_sum(tables, weights, words):
    """A model gives nothing to a word that only another has, and reads it as <unk> in contexts."""
    if not any(words[-1:] in table for table in tables):
        words = (*words[:-1], "<unk>")
    return sum(
        weight * 10 ** look_up(table, tuple(w if (w,) in table else "<unk>" for w in words))
        for table, weight in zip(tables, weights, strict=True)
        if words[-1:] in table
    )


def plain_scores(tables, weights, text):
    sentences = [("<s>", *line.split(), "</s>") for line in text.splitlines()]
    ngrams = [s[max(k - 2, 0) : k + 1] for s in sentences for k in range(1, len(s))]
    return {at: (words, plain_sum(tables, weights, words)) for at, words in enumerate(ngrams)}


def test_the_file_lists_the_weighted_sum_of_every_ngram_of_either(files, command):
    result = command("merge", "a.arpa", "b.arpa", "-o", "m.arpa", "--weights", "0.7,0.3")
    tables, merged = [entries(files / f"{name}.arpa") for name in "ab"], entries(files / "m.arpa")
    either = tables[0].keys() | tables[1].keys()
    assert {words for words in merged if words in either or words[-1] != "<unk>"} == either
    assert result["weights"] == pytest.approx([0.7, 0.3])
    assert result["ngrams"] == [sum(len(words) == n for words in merged) for n in (1, 2, 3)]
    for words in merged.keys() - {("<s>",)}:
        assert 10 ** merged[words][0] == pytest.approx(plain_sum(tables, (0.7, 0.3), words), 1e-5)
    assert sums(ngs.read_arpa("m.arpa")) == pytest.approx(1, abs=1e-5)


def test_an_interpolation_scores_predicts_and_explains_alike(files):
    mixture = ngs.interpolate(["a.arpa", "b.arpa"], [1, 3])
    tables = [entries(files / f"{name}.arpa") for name in "ab"]
    expected = plain_scores(tables, (0.25, 0.75), TEXTS["valid"]).values()
    scores = ngs.score(mixture, "valid.txt")
    assert scores.probability[scores.scored] == pytest.approx([p for _, p in expected], 1e-5)
    assert scores.unknown_count == TEXTS["valid"].count("q")
    for words, probability in list(expected)[:60]:
        forecast, ids = mixture.forecast(words[:-1]), mixture.vocabulary.encode(words)
        assert forecast.probabilities.sum() == pytest.approx(1, abs=1e-5)
        assert forecast.explain(words[-1]).probability == pytest.approx(probability, 1e-5)
        assert mixture.score_ngrams(ids[None])[0] == pytest.approx(probability, 1e-5)
    first, second = ngs.explain(mixture, "a y").parts
    assert (first.name, first.contribution, second.weight) == ("a.arpa", 0, 0.75)


@pytest.mark.parametrize("seed", range(6))
def test_any_models_merge_into_one_that_sums_to_one(seed):
    draw, models = np.random.default_rng(seed), []
    for k, name in enumerate(draw.choice(["katz", "laplace", "kneser-ney", "witten-bell"], 3)):
        text = corpus(random_text(seed + k, "abcdefgh"[k : k + 5]))
        vocabulary = str(draw.choice(["open", "closed"]))
        model = ngs.train(text, str(name), int(draw.integers(1, 5)), vocabulary=vocabulary)
        models.append(pruned(model, size=20) if k == 1 else model)
    mixture = ngs.interpolate(models, draw.dirichlet([1, 1, 1]))
    merged = ngs.merge(models, mixture.weights)
    assert sums(merged) == pytest.approx(1)
    for context in contexts(merged)[:20]:
        assert mixture.forecast(context).probabilities.sum() == pytest.approx(1)


@pytest.mark.parametrize("orders", [(3, 3), (2, 4), (4, 1)])
def test_unknown_words_cost_what_they_do_in_the_sum_if_one_model_counts_them(tmp_path, orders):
    texts = random_text(1, [*"abcd", "<unk>"], 60), random_text(2, "cdefghij", 60)
    models = [ngs.train(corpus(text), order=n) for text, n in zip(texts, orders, strict=True)]
    merged, mixture = ngs.merge(models, [0.1, 0.9]), ngs.interpolate(models, [0.1, 0.9])
    assert sums(merged) == pytest.approx(1)
    for history in contexts(models[1])[:60]:
        found, wanted = (m.forecast(history).explain("new").probability for m in (merged, mixture))
        assert found == pytest.approx(wanted, 0.02)
    ngs.write_arpa(merged, tmp_path / "m.arpa")
    assert not ngs.read_arpa(tmp_path / "m.arpa").notes  # no prefix or suffix is missing


def test_prose_stays_folded_beside_a_model_with_only_the_odd_capital():
    prose, words = ngs.train(ngs.text("The ferry left.")), " ".join(f"w{n}" for n in range(200))
    for text, case in (f"the N {words}", "lower"), (f"The {words.upper()}", "keep"):
        assert ngs.merge([prose, ngs.train(corpus(text))]).options.case == case


def test_a_model_merged_with_itself_is_itself(files):
    model = ngs.read_arpa("a.arpa")
    merged = ngs.merge([model, model], [0.2, 0.8])
    assert merged.sizes == model.sizes
    np.testing.assert_allclose(*(log10(m, TEXTS["valid"]) for m in (merged, model)), atol=1e-5)


def test_fitted_weights_are_the_best_of_a_fine_grid(files, command):
    tables = [entries(files / f"{name}.arpa") for name in "ab"]
    a, b = (
        np.array([p for w, p in plain_scores(tables, one, TEXTS["valid"]).values() if w[-1] != "q"])
        for one in ((1, 0), (0, 1))
    )
    best = max(np.linspace(0.001, 0.999, 999), key=lambda w: np.log(w * a + (1 - w) * b).sum())
    result = command("merge", "a.arpa", "b.arpa", "-o", "m.ngm", "--valid", "valid.txt")
    assert result["weights"] == pytest.approx([best, 1 - best], abs=1e-3)
    curve = ngs.fit_weights(["a.arpa", "b.arpa"], "valid.txt").table()
    assert curve[49] == pytest.approx((0.5, math.exp(-np.log((a + b) / 2).mean())), 1e-5)


def test_texts_count_files_and_saved_models_merge_as_their_arpa_files_do(files, command):
    command("train", "a.arpa", "-o", "a.ngm")
    command("train", "b.txt", "-o", "b3.arpa", "--tokens", "whitespace")
    command("count", "b.txt", "--write", "b.counts", "--tokens", "whitespace")
    expected = log10(ngs.merge(["a.arpa", "b3.arpa"]), TEXTS["valid"])
    for pair in ("a.ngm", "b.txt"), ("b.counts", "a.arpa"):
        assert command("merge", *pair, "-o", "m.arpa")["weights"] == [0.5, 0.5]
        found = log10(ngs.read_arpa("m.arpa"), TEXTS["valid"])
        np.testing.assert_allclose(found, expected, atol=1e-4)


def test_a_model_of_weight_zero_brings_no_impossible_words(files, command):
    result = command("merge", "a.arpa", "b.arpa", "-o", "m.arpa", "--weights", "0,1")
    assert (result["weights"], result["ngrams"]) == ([0, 1], ngs.read_arpa("b.arpa").sizes)


def test_a_file_that_does_not_sum_to_one_is_rescaled_with_a_note(files):
    Path("odd.arpa").write_text(
        "\\data\\\nngram 1=4\nngram 2=2\n\\1-grams:\n-0.5 <s>\n-0.5 </s>\n-0.5 a\n-1 <unk>\n"
        "\\2-grams:\n-0.01 a a\n-0.01 a </s>\n\\end\\\n"
    )
    merged = ngs.merge(["odd.arpa", "b.arpa"], [0.9, 0.1])
    assert sums(merged) == pytest.approx(1)
    assert "rescaled" in merged.notes[-1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("a.arpa", "at least two"),
        ("a.arpa b.arpa --weights 1", "one weight for each"),
        ("a.arpa b.arpa --weights 0.7,0.03", "add up to 0.73"),
        ("a.arpa b.arpa --weights 1.5,-0.5", "from 0 up"),
        ("a.arpa b.arpa --weights nan,1", "from 0 up"),
        ("a.arpa b.arpa --weights half,half", "must be numbers"),
        ("a.arpa b.arpa --weights 1,1 --valid valid.txt", "not both"),
        ("a.arpa b.arpa --order 2", "Drop --order"),
        ("a.arpa b.txt --estimator stupid-backoff", "not probabilities"),
        ("a.arpa upper.arpa", "tokenised alike"),
        ("a.arpa letters.arpa", "tokenised alike"),
        ("a.arpa cut.arpa", "not an ARPA file"),
    ],
)
def test_what_cannot_be_merged_is_refused(files, refusal, words, cause):
    text = Path("b.arpa").read_text()
    Path("upper.arpa").write_text(text.replace("case=keep", "case=upper"))
    Path("letters.arpa").write_text(text.replace("=whitespace", "=characters"))
    Path("cut.arpa").write_text(text[200:])
    Path("a.arpa").write_text(Path("a.arpa").read_text().replace("case=keep", "case=lower"))
    assert cause in refusal("merge", *words.split(), "-o", "m.arpa")
    assert not Path("m.arpa").exists()


def test_no_input_is_replaced(files, refusal):
    assert "a.arpa" in refusal("merge", "a.arpa", "b.arpa", "-o", "a.arpa", "--force")
    with pytest.raises(ngs.InputError):
        ngs.write_arpa(ngs.merge(["a.arpa", "b.arpa"]), "b.arpa", force=True)


def test_kenlm_loads_the_file_and_scores_it_alike(files, command):
    kenlm = pytest.importorskip("kenlm")
    command("merge", "a.arpa", "b.txt", "-o", "m.arpa", "--size", 90)
    theirs, lines = kenlm.Model("m.arpa"), TEXTS["valid"].splitlines()
    expected = [score for line in lines for score, _, _ in theirs.full_scores(line)]
    ours = command("perplexity", "valid.txt", "--arpa", "m.arpa", "--per-token")["log10"]
    assert ours == pytest.approx(expected, abs=1e-5)


def test_a_model_with_a_memory_interpolates_but_does_not_merge(files):
    pair = [ngs.train(corpus(TEXTS["a"]), "cache"), "b.arpa"]
    mixture = ngs.interpolate(pair)
    assert mixture.forecast(["<s>", "y", "a"]).probabilities.sum() == pytest.approx(1, abs=1e-5)
    assert ngs.explain(mixture, "y a b").probability == pytest.approx(
        10 ** log10(mixture, "y a b")[3]
    )
    with pytest.raises(ngs.InputError, match="base model"):
        ngs.merge(pair)
