from collections import Counter
from dataclasses import replace
from itertools import compress

import numpy as np
import pytest
from scipy.special import softmax

from ngramstudio import attribute, documents, text
from ngramstudio.analysis.authorship import explanations
from ngramstudio.analysis.authorship.adjustment import Adjustment
from ngramstudio.analysis.authorship.cautions import LITTLE, SHARED, SINGLE, cautions
from ngramstudio.analysis.authorship.delta import BURROWS, COSINE
from ngramstudio.analysis.authorship.validation import Validation
from ngramstudio.base.errors import Cancelled, InputError
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import TextOptions
from tests.authorship.writers import SCRIPTS, material, unseen, words, work, works


def test_each_author_is_named_and_a_stranger_is_not(six):
    assert [v.author for v in six.verdicts[:7]] == [*six.authors, None]
    assert six.verdicts[6].sentence == "None of these authors"
    for verdict in six.verdicts:
        assert sum(ranked.confidence for ranked in verdict.ranking) == pytest.approx(
            1 - verdict.stranger
        )


def test_perplexity_is_that_of_the_authors_own_model(six):
    plain = six.measurements.scores[six.views[0]].models
    stream = six.material.texts.where(np.array([2])).of(plain.stream)
    best = six.verdicts[2].ranking[0]
    assert best.perplexity == pytest.approx(plain.model(2).score(stream).perplexity)


def test_the_views_add_up_to_the_score(six):
    adds = [row.adds for row in explanations.arithmetic_table(six, 3, 3)]
    assert sum(adds) == pytest.approx(six.verdicts[3].ranking[0].score)


@pytest.mark.parametrize("script", ["greek", "hindi"])
def test_other_scripts(script):
    texts = [unseen(author, script=SCRIPTS[script]) for author in range(2)]
    result = attribute(texts, works(2, script=SCRIPTS[script]))
    assert [verdict.author for verdict in result.verdicts] == ["a0", "a1"]


def test_another_language_is_nobodys():
    (verdict,) = attribute([unseen(0, script=SCRIPTS["greek"])], works(2)).verdicts
    assert verdict.outcome == "none" and "same language" in verdict.grounds


@pytest.mark.parametrize("authors", [2, 5])
def test_the_prolific_author_does_not_win_and_the_reason_is_given(authors):
    sizes = [8000] + [150] * (authors - 1)
    known = [work(a, n, seed, shared=2) for a, n in enumerate(sizes) for seed in range(2)]
    result = attribute([work(1, 2000, 99, shared=2)], known)
    ranking = result.verdicts[0].ranking
    assert min(ranking, key=lambda ranked: ranked.perplexity).author == "a0"
    assert ranking[0].author == "a1"
    reason = explanations.disagreement(result.scores, 0)
    assert reason.startswith("Raw perplexity prefers a0") and "known words against" in reason


def test_two_names_for_one_hand_are_too_close_to_call():
    twin = [replace(work(0, seed=seed), group="twin") for seed in range(10, 14)]
    (verdict,) = attribute([unseen(0)], [*works(2, 4), *twin]).verdicts
    assert verdict.author is None
    assert verdict.sentence.startswith("Too close to call between ")
    assert "a0" in verdict.sentence and "twin" in verdict.sentence


@pytest.mark.parametrize("parts", [1, 2])
def test_one_work_per_author_gives_no_confidence(parts):
    known = [replace(document, work="opus") for document in works(3, parts)]
    result = attribute([unseen(1)], known)
    (verdict,) = result.verdicts
    assert verdict.author == "a1" and "no confidence" in verdict.grounds
    assert {ranked.confidence for ranked in verdict.ranking} == {None}
    assert SINGLE in [caution.kind for caution in cautions(result.scores.material)]


def test_held_out_works_are_really_unseen():
    """Works that share nothing with their author's other works must be at chance."""
    known = [replace(work(n), group=f"g{n % 5}") for n in range(20)]
    trial = attribute([], known).scores.validation.trials[0]
    assert trial.excerpts.accuracy < 0.45 and trial.confidence < 0.5


def test_a_text_is_judged_the_same_whatever_else_is_questioned():
    alone = attribute([unseen(1)], works(3)).verdicts[0]
    together = attribute([text("Zebras, quite new!"), unseen(1)], works(3)[::-1]).verdicts[1]
    for a, b in zip(alone.ranking, together.ranking, strict=True):
        assert a.author == b.author and a[1:] == pytest.approx(b[1:], rel=1e-4)


def test_confidence_is_calibrated_and_weight_goes_to_the_view_that_works():
    random, count = np.random.default_rng(0), 6000
    author = np.arange(count) // 600
    features = random.normal(size=(count, 2, 10))
    features[np.arange(count), 0, author] += 1.5
    known = [text("x " * 300, f"{n}", f"a{n // 200}") for n in range(count // 3)]
    found = material(known, [])
    vars(found)["passage_words"] = 100
    vars(found.passages)["sampled"] = np.arange(count)
    validation = Validation.of(features, found, np.array([0.5, 0.5]))
    assert validation.weights[0] > 0.85
    for trial in validation.trials:
        assert trial.confidence == pytest.approx(trial.excerpts.accuracy, abs=0.02)
        chances = softmax(trial.calibration.sharpness * trial.excerpts.values, 1)
        sure = chances.max(1) >= 0.9
        assert np.mean((chances.argmax(1) == trial.excerpts.author)[sure]) >= 0.9
        assert np.trace(trial.confusion) / trial.confusion.sum() == pytest.approx(
            trial.excerpts.accuracy
        )
    assert validation.at(10).sharpness < validation.at(100).sharpness < validation.at(200).sharpness


def test_a_models_generosity_makes_no_difference_after_adjustment():
    means, owners = np.random.default_rng(0).normal(size=(600, 2, 6)), np.arange(600) % 6
    generous = means + np.array([0.5, 0, 0, 0, 0, 0])
    plain, shifted = (Adjustment.of_cohort(m, owners)(m).mean(0) for m in (means, generous))
    assert shifted == pytest.approx(plain, abs=0.02)


def test_deltas_agree_with_their_definitions():
    known = [work(author, 200) for author in range(3)]
    result = attribute([unseen(0, 100)], known).scores
    stream, passages = result.material.stream, result.material.passages

    def frequencies(runs):
        counts = Counter(w for s in runs.of(stream).segments() for w in s if w.isalpha())
        return np.array([counts[word] / counts.total() for word in common])

    totals = Counter(word for document in known for word in document.text.split() if word.isalpha())
    common = sorted(totals, key=lambda word: (-totals[word], stream.vocabulary.id(word)))
    rows = np.array([frequencies(passages.runs.where([n])) for n in range(12)])
    centres = rows.reshape(3, 4, -1).mean(1)
    z = (np.r_[centres, [frequencies(result.material.texts)]] - centres.mean(0)) / centres.std(0)
    found, sizes = result.deltas.distances, np.linalg.norm(z, axis=1)
    assert found[BURROWS][0] == pytest.approx(np.abs(z[:3] - z[3])[:, :20].mean(1), rel=1e-3)
    assert found[COSINE][0] == pytest.approx(1 - z[:3] @ z[3] / sizes[:3] / sizes[3], rel=1e-3)


def test_cautions_name_their_subjects():
    known = [work(0, 9000), work(0, 100, 1), work(1, 500)]
    copied = text(f"{words(0, 9000)[:2000]} {words(3, 450)}", "copied")
    found = {c.kind: c for c in cautions(material(known, [unseen(0), copied]))}
    assert found[LITTLE].subjects == found[SINGLE].subjects == ("a1",)
    assert found[SHARED].subjects == ("copied",) and "in a0-0" in found[SHARED].message


@pytest.mark.parametrize("tokens", ["words", "whitespace", "characters"])
@pytest.mark.parametrize("authors", [2, 5])
def test_tiny_texts_give_a_whole_report(tokens, authors):
    known = [text(f"w{n}" + " x" * (n % 3), f"t{n}", f"g{n // 2}") for n in range(2 * authors)]
    result = attribute([text("x"), text("new")], known, TextOptions(tokens))
    assert all(
        np.isfinite([*r[1:3], r[3] or 0]).all()
        for verdict in result.verdicts
        for r in verdict.ranking
    )
    assert "Methods" in result.report().html()


def test_unusable_input_and_cancelling():
    with pytest.raises(InputError, match="at least 2 authors"):
        attribute([unseen(0)], [*works(1), text("?!", group="silent")])
    with pytest.raises(InputError, match="no words"):
        attribute([text("…")], works(2))
    with pytest.raises(InputError, match="views from: words"):
        attribute([unseen(0)], works(2), views=["mood"])
    progress = Progress(lambda stage, done: done and progress.cancel())
    with pytest.raises(Cancelled):
        attribute([unseen(0)], works(2), progress=progress)


def test_madison_wrote_the_disputed_essays(shared):
    folder = shared / "corpora/federalist"
    result = attribute(documents(folder / "disputed"), documents(folder / "known"))
    assert [verdict.ranking[0].author for verdict in result.verdicts] == ["madison"] * 12


def test_new_ideographs_are_not_taken_for_masked_names():
    known = [
        text("山，水，月，风。" * 20 + "龙，" * 30 * (n == 0), f"t{n}", f"g{n // 2}")
        for n in range(4)
    ]
    result = attribute([text("鹤，松，云，雪。")], known, views=["letters"]).scores
    shared = result.measurements.vocabulary
    assert list(compress(shared.words, shared.names)) == ["龙"]
    letters = list(result.material.texts.of(result.views[0].build(shared)).segments())
    assert letters[0].count("<new>") == 4


def test_georgian_names_are_masked_beside_a_latin_capital():
    known = [
        text("და ის არის XIX " * 9 + "ნინო " * 9 * (n == 0), f"t{n}", f"g{n // 2}")
        for n in range(4)
    ]
    shared = attribute([], known).scores.measurements.vocabulary
    assert list(compress(shared.words, shared.names)) == ["ნინო"]
