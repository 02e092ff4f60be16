import numpy as np
import pytest

from ngramstudio.analysis.verification import scores
from ngramstudio.analysis.verification.calibration import Calibration, Trials, cllr
from ngramstudio.analysis.verification.kneser_ney import DISCOUNT, SampleModels
from ngramstudio.analysis.verification.views import VIEWS, SymbolView
from ngramstudio.corpus import Stream, TextOptions, Vocabulary
from ngramstudio.counts import NgramIndex
from ngramstudio.models import make_estimator
from tests.verification.cases import ratio

WORDS = [f"w{number}" for number in range(9)]


def stream(ids):
    text = " ".join(WORDS[id_] for id_ in ids)
    return Stream.from_text(text, TextOptions("whitespace", "none")).recoded(Vocabulary(WORDS))


def models(samples, texts, order, memory=0):
    size = len(WORDS) + 1  # with <unk>
    view = SymbolView("", "", "", lambda word: (word,), order, size, 1, memory)
    return SampleModels(view, view.spelling(WORDS), samples, texts)


@pytest.mark.parametrize("order", [1, 2, 3, 4])
def test_the_kernel_gives_the_kneser_ney_estimators_probabilities(order):
    draw = np.random.default_rng(order)
    samples = [draw.zipf(1.5, size) % 7 for size in (5, 40, 300)]
    texts = [draw.zipf(1.5, size) % 9 for size in (1, 60)]
    estimator = make_estimator("kneser-ney", {"discount": DISCOUNT})
    fitted = [estimator.model(NgramIndex.build(stream(sample), order), order) for sample in samples]
    expected = [[np.log(10) * m.score(stream(text)).log10[1:-1] for text in texts] for m in fitted]
    found = models(samples, texts, order)
    means = [[logs.mean() for logs in row] for row in expected]
    assert found.mean_logs() == pytest.approx(np.array(means), abs=1e-6)
    weights = np.array([0.5, 0.7, -0.2])
    mixed = weights @ np.array([np.concatenate(row) for row in expected])
    assert found.logs(weights) == pytest.approx(mixed, abs=1e-6)


def test_a_recent_repeat_is_not_scored_again():
    found = models([np.array([0, 1, 2])], [np.array([0, 1, 0, 1, 2, 2, 0, 1])], 2, memory=4)
    logs = found.logs(np.ones(1))
    assert np.flatnonzero(np.isnan(logs)).tolist() == [3]
    assert found.mean_logs()[0, 0] == pytest.approx(np.nanmean(logs))


def test_each_view_spells_a_phrase():
    phrase = ["the", "ferry", ",", "as"]
    spelt = [" ".join(symbol for word in phrase for symbol in view.spell(word)) for view in VIEWS]
    del spelt[1]  # letters
    assert spelt == ["the ferry , as", "-he -ry , as", "the , as", "<word> <word> , <word>"]


def test_batches_do_not_change_a_ratio(monkeypatch):
    whole = ratio()
    monkeypatch.setattr(scores, "_BATCH", 3000)
    assert ratio().log10_lr == pytest.approx(whole.log10_lr, abs=1e-9)


def test_cllr_by_hand():
    assert cllr(np.zeros(3), np.zeros(2)) == pytest.approx(1)
    # log2(1 + 1/10) for the same writer, and log2(1 + 10) for another.
    assert cllr(np.ones(1), np.ones(1)) == pytest.approx((np.log2(1.1) + np.log2(11)) / 2)


def trials(lead, count, within_works=False):
    draw = np.random.default_rng(0)
    same, different = draw.normal(lead, 1, count), draw.normal(0, 1, 5 * count)
    return Trials(same, different, count, 5 * count, 0, 0, within_works)


def test_calibration_finds_the_true_ratio_of_two_normal_distributions():
    points = np.array([0.0, 1, 2.5])
    true = (2 * points - 2) / np.log(10)
    assert Calibration.of(trials(2, 20_000)).log10_lr(points) == pytest.approx(true, abs=0.03)


def test_few_trials_claim_little_however_well_they_are_told_apart():
    ratios = Calibration.of(trials(50, 9)).log10_lr(np.linspace(-1000, 1000, 50))
    assert (np.diff(ratios) > 0).all()
    assert ratios[0] > -1
    assert ratios[-1] < np.log10(46)


def test_trials_that_point_the_wrong_way_say_nothing():
    assert Calibration.of(trials(-1, 50)).log10_lr(np.array([-5, 5])).tolist() == [0, 0]


def test_a_lead_within_one_work_is_discounted():
    calibration = Calibration.of(trials(4, 2000, within_works=True))
    assert calibration.trials.same.mean() == pytest.approx(1, abs=0.05)
