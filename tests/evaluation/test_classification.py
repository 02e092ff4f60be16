import math
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

import ngramstudio
from ngramstudio.analysis.evaluation import Experiment, Split, classify, recipes
from tests.evaluation.texts import labelled

STREAM = ngramstudio.TextOptions(boundaries="none")
TRAIN, TEST = labelled(), labelled(seed=1)


def classified(estimators, orders=(1,), test=TEST):
    split = Experiment.of(ngramstudio.load(TRAIN, STREAM), test=test)
    return classify(split, recipes(estimators, orders))


def test_laplace_unigrams_are_multinomial_naive_bayes():
    (outcome,) = classified(["laplace:vocabulary=closed"]).outcomes
    counter = CountVectorizer().fit(d.text for d in TRAIN)
    train, test = (counter.transform(d.text for d in documents) for documents in (TRAIN, TEST))
    peer = MultinomialNB().fit(train, [d.group for d in TRAIN])
    assert outcome.log == pytest.approx(peer.predict_joint_log_proba(test), rel=1e-6)


def test_the_measures_are_scikit_learn_s():
    first, second, _ = classified(["laplace"], (1, 2)).outcomes
    pair = first.truth, first.predicted
    assert 0.5 < first.accuracy == metrics.accuracy_score(*pair) < 1
    assert first.confusion[:, :-1].tolist() == metrics.confusion_matrix(*pair).tolist()
    peer = metrics.precision_recall_fscore_support(*pair)[:3]
    np.testing.assert_allclose([first.precision, first.recall, first.f1], peer)
    right = stats.binomtest(int(first.confusion.trace()), len(TEST))
    assert first.interval == pytest.approx(right.proportion_ci(method="wilson"))
    ours, theirs = (each.predicted == each.truth for each in (first, second))
    mcnemar = stats.binomtest(int((ours & ~theirs).sum()), int((ours != theirs).sum()))
    assert first.p_against(second) == pytest.approx(mcnemar.pvalue)
    assert first.p_against(first) == 1


def test_the_choice_of_a_model_ignores_the_test_labels():
    shuffled = [replace(d, group="abc"[n % 3]) for n, d in enumerate(TEST)]
    picks = [classified(["mle", "laplace"], (1, 2), test).ranked[0] for test in (TEST, shuffled)]
    assert all(pick.chosen for pick in picks)
    assert picks[0].specs == picks[1].specs == tuple(recipes(["laplace"], [1]))


def test_every_document_is_tested_once():
    split = Experiment.of(ngramstudio.load(TRAIN), Split("documents", valid_share=0.2, folds=3))
    result = classify(split, recipes(["lidstone"], [1]))
    names = [result.document(row).name for row in range(len(result.places))]
    assert sorted(names) == sorted(d.name for d in TRAIN)
    assert result.outcomes[0].confusion.sum(axis=1).tolist() == [12, 14, 16]


def test_no_verdict_where_every_class_gives_zero():
    result = classified(["mle"], [3])
    (outcome,) = result.outcomes
    assert outcome.confusion[:, -1].sum() > len(TEST) / 2
    assert result.confusion_map(outcome).columns[-1] == "(none)"
    assert len(outcome.documents_in(0, 3)) == outcome.confusion[0, 3]
    assert outcome.perplexity == math.inf


def test_evidence_adds_up_to_the_lead():
    result = classified(["kneser-ney"], [2])
    (outcome,) = result.outcomes
    row = int(outcome.doubtful[0])
    evidence, places = result.evidence(outcome, row), [outcome.predicted[row], outcome.truth[row]]
    assert list(evidence.models) == [result.classes[k] for k in places]
    priors = np.log2([12, 14, 16])[places]
    lead = np.subtract(*outcome.log[row, places]) / math.log(2) - np.subtract(*priors)
    assert np.nansum(evidence.coloured("difference").values) == pytest.approx(lead, rel=1e-4)


def test_class_scores_by_hand():
    training = ngramstudio.load(
        [ngramstudio.text("a a b", group="x"), ngramstudio.text("b c", group="y")], STREAM
    )
    split = Experiment.of(training, test=list(map(ngramstudio.text, ["a new", "", "c"])))
    result = classify(split, recipes(["laplace:vocabulary=closed"], [1]))
    (outcome,) = result.outcomes
    assert result.places == [(0, 0), (0, 2)]  # an empty document is not tested
    assert outcome.tokens.tolist() == [1, 1]  # nor is an unknown word
    expected = [[3 / 6, 1 / 5], [1 / 6, 2 / 5]]
    np.testing.assert_allclose(np.exp(outcome.log) / 0.5, expected, rtol=1e-6)  # equal priors


def test_one_group_is_refused():
    split = Experiment.of(ngramstudio.load(labelled(classes="a")), Split("documents"))
    with pytest.raises(ngramstudio.InputError, match="group by a field"):
        classify(split, recipes(["laplace"]))


@pytest.mark.parametrize(("works", "together"), [(3, True), (1, False)])
def test_a_work_s_chapters_are_held_out_together_if_its_class_has_others(works, together):
    result = ngramstudio.classify([replace(d, work=str(n % works)) for n, d in enumerate(TRAIN)])
    folds = {}
    for row, (fold, _) in enumerate(result.places):
        document = result.document(row)
        folds.setdefault((document.group, document.work), set()).add(fold)
    assert all(len(found) == 1 for found in folds.values()) == together
    assert ("Whole works" in result.summary) == together


def test_a_note_beside_the_subfolders_is_no_class(tmp_path):
    for document in labelled():
        (tmp_path / document.group).mkdir(exist_ok=True)
        (tmp_path / document.group / f"{document.name}.txt").write_bytes(document.utf8)
    (note := tmp_path / "SOURCE.md").write_text("Where these came from.")
    assert ngramstudio.classify(tmp_path).table().facts["classes"] == ("a", "b", "c")
    assert "SOURCE.md" in [each.name for each in ngramstudio.documents([tmp_path / "a", note])]
