"""What every model and its scores offer: pickling, compiling, parts, and a way to be shown."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.analysis.check import check_model
from ngramstudio.corpus import Stream
from ngramstudio.models import ESTIMATORS
from ngramstudio.models.arpa import export_notes, refusal
from ngramstudio.models.estimator import Smoother
from tests.arpa.plain import corpus, log10, random_text
from tests.beyond import texts
from tests.plain_estimators import FOR_PLAIN_TEXT

TEST = random_text(9, "abcdefgz")
SMOOTHERS = [
    *(
        (name, {"samples": 1} if name == "pitman-yor" else {})
        for name, estimator in ESTIMATORS.items()
        if issubclass(estimator, Smoother)
    ),
    ("katz", {"preset": "srilm"}),
]


def assert_survives_pickling(model, text=TEST):
    history = ["<s>", *text.split()[:2]]
    expected = log10(model, text), model.forecast(history).explain(history[1]).probability
    again = pickle.loads(pickle.dumps(model))
    np.testing.assert_array_equal(log10(again, text), expected[0])
    assert again.forecast(history).explain(history[1]).probability == expected[1]
    assert (repr(again), again.notes) == (repr(model), model.notes)


@pytest.mark.parametrize("name", FOR_PLAIN_TEXT)
def test_a_used_model_pickles(name):
    assert_survives_pickling(ngs.train(texts.corpus(), name), texts.story("sea", 5, 77))


def test_imported_pruned_and_compiled_models_pickle(tmp_path):
    model = ngs.train(corpus(random_text(0)))
    ngs.write_arpa(model, tmp_path / "m.arpa")
    imported = ngs.read_arpa(tmp_path / "m.arpa")
    for each in imported, ngs.pruned(model, (1, 2)), ngs.compiled(model), ngs.compiled(imported):
        assert_survives_pickling(each)


@pytest.mark.parametrize(("name", "settings"), SMOOTHERS, ids=str)
def test_a_compiled_model_is_the_same_model(tmp_path, name, settings):
    model = ngs.train(corpus(random_text(1)), name, **settings)
    fast = ngs.compiled(model)
    np.testing.assert_array_equal(log10(fast, TEST), log10(model, TEST))
    assert (fast.notes, refusal(fast)) == (model.notes, refusal(model))
    assert check_model(fast) == check_model(model)
    assert ngs.explain(fast, "a b c") == ngs.explain(model, "a b c")
    if refusal(model):
        return
    assert export_notes(fast) == export_notes(model)
    for shrink in (
        lambda m: m,
        lambda m: ngs.pruned(m, (1, 2, 3)),
        lambda m: ngs.pruned(m, threshold=1e-3),
    ):
        ngs.write_arpa(shrink(model), tmp_path / "plain.arpa")
        ngs.write_arpa(shrink(fast), tmp_path / "fast.arpa")
        assert (tmp_path / "fast.arpa").read_bytes() == (tmp_path / "plain.arpa").read_bytes()


def test_a_model_gives_its_back_off_form_or_the_reason_that_it_has_none():
    training = corpus(random_text(1))
    model = ngs.train(training)
    assert model.backoff_form() is model and not model.no_backoff_form
    for name, remedy in ("pitman-yor", "samples=1"), ("cache", "base model"):
        with pytest.raises(ngs.InputError, match=remedy):
            ngs.train(training, name).backoff_form()


def test_the_default_model_loads_no_other_estimator():
    script = "import sys, ngramstudio as ngs; ngs.train(ngs.text('a b')); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "estimators.kneser_ney" in loaded
    assert "estimators.katz" not in loaded and "models.beyond" not in loaded


def test_a_part_keeps_its_place_whichever_others_are_silent():
    model = ngs.train(texts.corpus(), "mixture", components="cache,classes,laplace")
    families = [model.base.title, "Cache", "Word classes", "Laplace (add one)"]
    for history, heard in (["<s>"], [0, 2, 3]), (["<s>", "the", "ship", "the"], [0, 1, 2, 3]):
        forecast = pickle.loads(pickle.dumps(model)).forecast(history)
        parts = forecast.explain("ship").parts
        expected = [(families[place], place) for place in heard]
        assert [(part.name, part.name.place) for part in parts] == expected
        assert [(name, name.place) for name in forecast.shares(np.array([5]))] == expected
        assert all(families[part.family.place] == part.family for part in forecast.parts)
        total = sum(part.weight * part.forecast.probabilities for part in forecast.parts)
        assert total == pytest.approx(forecast.probabilities)
    assert [part.name.place for part in parts[1].explanation.parts] == [4, 5]


def test_models_and_scores_show_themselves_with_text_kept_as_text(tmp_path):
    model = ngs.train(corpus("a <b>\na c"), "laplace", 2)
    assert repr(model) == "<Laplace (add one): order 2, V = 5, 11 n-grams>"
    scores = model.score(Stream.from_text("a <b>", model.options))
    # (2 + 1) / (2 + 5), (1 + 1) / (2 + 5) and (1 + 1) / (1 + 5).
    assert repr(scores) == f"<Perplexity {(49 / 2) ** (1 / 3):.4g} on 3 tokens, 0 unknown>"
    assert "&lt;b&gt;" in scores._repr_html_() and "<b>" not in scores._repr_html_()
    ngs.write_arpa(model, tmp_path / "a&b.arpa")
    assert "a&amp;b.arpa" in ngs.read_arpa(tmp_path / "a&b.arpa")._repr_html_()
    assert pickle.loads(pickle.dumps(scores)).perplexity == scores.perplexity


def test_scores_give_a_row_for_each_scored_token():
    pytest.importorskip("pandas")
    model = ngs.train(corpus("a b\na c"), "laplace", 2)
    scores = ngs.score(model, [ngs.text("a b", "one"), ngs.text("z", "two")])
    frame = scores.to_pandas()
    assert frame.token.tolist() == ["a", "b", "</s>", "z", "</s>"]
    assert frame.document.tolist() == ["one"] * 3 + ["two"] * 2
    assert frame.sentence.tolist() == [1, 1, 1, 2, 2]
    assert frame.unknown.tolist() == [False, False, False, True, False]
    assert frame.probability.tolist() == pytest.approx([3 / 7, 2 / 7, 2 / 6, 1 / 7, 1 / 5])
    assert frame.to_dict("records") == scores.table().records()
