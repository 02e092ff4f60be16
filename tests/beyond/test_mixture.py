import re
from pathlib import Path

import numpy as np
import pytest

import ngramstudio
from ngramstudio.base.errors import Cancelled, InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import TextOptions
from ngramstudio.models.beyond import component
from ngramstudio.models.beyond.component import held_out
from ngramstudio.models.beyond.gate import GateInputs
from ngramstudio.models.beyond.mixture import mix
from ngramstudio.models.beyond.weights import MixtureWeights, fit_gate, fit_shares
from tests.beyond.test_properties import check_agreement
from tests.beyond.texts import corpus, stories, story, stream_of


def test_fitting_recovers_the_shares_powers_and_factors():
    rng, size = np.random.default_rng(0), 40_000
    dice = np.array([[0.8, 0.1, 0.1], [0.1, 0.1, 0.8]])
    evidence = GateInputs(rng.normal(3, size=(size, 1)), rng.integers(2, size=size))
    odds = np.exp(evidence.logs[:, 0] - 3) ** 0.7 * np.array([0.25, 2])[evidence.classes]
    truth = odds / (1 + odds)
    chosen = (rng.random(size) > truth).astype(int)
    values = dice.T[(rng.random(size)[:, None] > dice.cumsum(axis=1)[chosen]).sum(axis=1)]
    shares = fit_shares(values, np.full(2, 0.5), SILENT).shares
    assert shares[0] == pytest.approx(truth.mean(), abs=0.02)
    weights = fit_gate(values, shares, evidence, 2, SILENT)
    assert weights.at(values, evidence)[:, 0] == pytest.approx(truth, abs=0.03)


def test_a_silent_component_gets_no_weight():
    fixed = MixtureWeights.fixed(np.array([0.5, 0.25, 0.25]))
    weights = fixed.at(np.array([[0.1, np.nan, 0.0]]), GateInputs.none(1))
    assert weights[0] == pytest.approx([2 / 3, 0, 1 / 3])


def test_the_printed_arithmetic_gives_the_weight():
    training = corpus(valid=stories(20, seed=50))
    model = ngramstudio.train(training, "cache")
    base = model.forecast(["<s>", "the", "ship", "rows", "the"]).explain("ship").parts[0]
    weight, share, *factors, after, _ = (n.replace("−", "-") for n in base.explanation.notes)
    product = float(share.split()[-1]) * float(after.split()[1])
    for line in factors:
        printed = re.match(r"× (\S+) = \((\S+) / (\S+)\)\^(\S+):", line.replace(",", ""))
        factor, size, usual, power = map(float, printed.groups())
        assert factor == pytest.approx((size / usual) ** power, rel=0.02)
        product *= factor
    assert f"({training.index(1).count(['the']) + 0.5:.4g} / " in factors[0]
    assert factors[0].endswith("uses of “the” in the corpus") and "“rows the”" in factors[2]
    total = float(re.search(r"/ (\S+) for all", weight)[1])
    assert product / total == pytest.approx(base.weight, rel=0.03)


def test_a_treebank_brings_its_tags_and_trees_into_the_mixture():
    treebank = ngramstudio.load(Path(__file__).parents[2] / "docs/examples/harbour.conllu")
    model = ngramstudio.train(treebank, "mixture")
    titles = [member.title for member in model.members] + list(model.fit.dropped)
    assert titles.count("Tags") == titles.count("Syntax") == 1
    check_agreement(model, "The old man saw the ferry. He saw a kraken.")
    with pytest.raises(InputError, match="trees, and this text has none"):
        ngramstudio.train(corpus(), "mixture", components="cache,syntactic")


def test_the_held_out_text_is_one_piece_from_the_end():
    training = corpus()
    kept, tail = held_out(training)
    assert [*kept.stream().segments(), *tail.segments()] == list(training.stream().segments())
    assert tail.word_count / training.stream().word_count == pytest.approx(0.1, abs=0.01)


def test_the_final_model_counts_the_held_out_text_too():
    training = corpus()
    model = ngramstudio.train(training, "mixture")
    assert model.counts.stream is training.stream()
    assert model.fit.perplexity < model.fit.base_perplexity


def test_a_large_corpus_is_tuned_on_a_sample_and_counted_whole(monkeypatch):
    monkeypatch.setattr(component, "_LARGE", 3000)
    monkeypatch.setattr(component, "_MOST_TRIED", 2000)
    monkeypatch.setattr(component, "_STRETCHES", 10)
    training = corpus(documents=stories(30))
    sample = held_out(training)[0].stream()
    assert len(sample) == pytest.approx(2000, abs=20)
    assert sample.segment_documents[0] < 3 and sample.segment_documents[-1] > 24
    model = ngramstudio.train(training, "mixture")
    assert model.counts.stream is training.stream() and len(model.fit.dropped) > 3
    assert all(member.model.counts.stream is training.stream() for member in model.members)
    check_agreement(model, story("sea", 3, 99))


def test_only_the_automatic_choice_drops_components():
    training = corpus(valid=stories(20, seed=50))
    automatic = ngramstudio.train(training, "mixture")
    chosen = ngramstudio.train(training, "mixture", components="cache, laplace", base="katz")
    assert automatic.fit.dropped and "Left out" in automatic.notes[-1]
    assert not set(automatic.fit.dropped) & {member.title for member in automatic.members}
    parts = chosen.forecast(["the", "ship", "the"]).explain("ship").parts
    assert [part.name for part in parts] == [chosen.base.title, "Cache", chosen.members[-1].title]
    assert sum(part.weight for part in parts) == pytest.approx(1)


def test_any_fitted_models_can_be_mixed():
    training = corpus()
    models = {f"order {n}": ngramstudio.train(training, "witten-bell", n) for n in (3, 1, 2)}
    valid, test = (stream_of(training.stream(), story("sea", 60, seed)) for seed in (40, 41))
    best = min(model.score(test).perplexity for model in models.values())
    assert mix(models, valid).score(test).perplexity < best


def test_models_that_cannot_be_mixed_are_refused():
    base = ngramstudio.train(corpus())
    valid = stream_of(base, "the ship")
    for name in "stupid-backoff", "mle":
        with pytest.raises(InputError, match="sum to 1"):
            mix({"a": base, "b": ngramstudio.train(corpus(), name)}, valid)
    with pytest.raises(InputError, match="different vocabulary"):
        mix({"a": base, "b": ngramstudio.train(corpus(documents=stories(1)))}, valid)
    with pytest.raises(InputError, match="components"):
        ngramstudio.train(corpus(), "mixture", components="cache,stupid-backoff")


def test_fitting_can_be_cancelled_and_started_again():
    training = corpus()
    progress = Progress(lambda stage, _: "classes" in stage and progress.cancel())
    with pytest.raises(Cancelled):
        ngramstudio.train(training, "mixture", progress=progress)
    assert ngramstudio.train(training, "mixture").fit


@pytest.mark.parametrize(
    ("window", "weight", "perplexity"), [(200, 0.1006, 130.2624), (500, 0.1114, 131.4151)]
)
def test_a_plain_cache_gives_the_reference_figures_on_the_penn_treebank(
    penn, window, weight, perplexity
):
    settings = {"longest": 1, "window": window, "decay": 1e12, "buckets": "no"}
    model = ngramstudio.train(penn, "cache", 5, **settings)
    assert model.weights.shares[1] == pytest.approx(weight, abs=2e-4)
    assert model.fit.perplexity == pytest.approx(perplexity, abs=0.05)


@pytest.fixture(scope="module")
def penn():
    texts = pytest.importorskip("treebank").penn
    train, valid = (ngramstudio.text(texts[name]) for name in ("train", "valid"))
    return ngramstudio.load(train, TextOptions("whitespace"), valid=valid)
