import io
import random
from collections import Counter
from itertools import product

import numpy as np
import pytest
from rapidfuzz.distance import OSA

import ngramstudio
from benchmarks.accuracy import correction as trial
from ngramstudio.analysis.uses.channel import keys_beside, slip
from ngramstudio.analysis.uses.correction import correct
from ngramstudio.analysis.uses.lattice import Lattice, ModelScorer, WordOptions
from ngramstudio.base.errors import Cancelled, InputError
from ngramstudio.corpus import UNK, Stream
from ngramstudio.models.arpa import read_arpa, write_arpa

AS_WRITTEN = {"tokens": "whitespace", "boundaries": "none"}


@pytest.mark.parametrize("options", [{}, AS_WRITTEN, {"punctuation": True}, {"case": "upper"}])
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a letter form her sister", "a letter from her sister"),
        ("She waited fifteen minuets.", "She waited fifteen minutes."),
        (
            "Teh keeper — “THE KEPER!”\r\n\tlit the lamp",
            "The keeper — “THE KEEPER!”\r\n\tlit the lamp",
        ),
        ("in the moming she lit the 1amp", "in the morning she lit the lamp"),
        ("é 😀 (teh hrabour)", "é 😀 (the harbour)"),
    ],
)
def test_errors_are_mended_and_all_else_is_kept(fit, options, typed, meant):
    result = correct(fit(**options), typed)
    assert result.text == meant
    assert all(typed.startswith(change.typed, change.offset) for change in result.changes)


@pytest.mark.parametrize("text", ["", " \n", "?!", "1816", "the 2nd ferry", "я и ты", "<s> </s>"])
@pytest.mark.parametrize("options", [{}, AS_WRITTEN])
def test_text_with_nothing_to_mend_comes_back(fit, options, text):
    assert correct(fit(**options), text).text == text


def test_a_name_is_left_where_the_same_letters_in_lower_case_are_mended(model):
    assert correct(model, "she wrote to Kerry today").text == "she wrote to Kerry today"
    assert correct(model, "she saw the kerry leave").text == "she saw the ferry leave"


def test_caution_and_the_real_word_switch_hold_changes_back(fit, prose):
    model, text = fit(prose + " They form a line."), "a letter form her sistre"
    assert [change.known for change in correct(model, text).changes] == [True, False]
    assert correct(model, text, real_words=False).text == "a letter form her sister"
    assert correct(model, text, caution=30).text == text


def test_a_suggestions_model_score_is_that_of_the_ngrams_that_hold_it(model):
    (query,) = correct(model, "she read the lettre in the morning").changes
    ngrams = "read the letter", "the letter in", "letter in the"
    probabilities = [ngramstudio.explain(model, ngram).probability for ngram in ngrams]
    best = query.suggestions[0]
    assert (best.word, best.edits) == ("letter", "er swapped")
    assert best.model == pytest.approx(np.log10(probabilities).sum())
    assert best.window == ("read", "the", "letter", "in", "the")


def test_the_user_can_overrule_a_change(model):
    assert correct(model, "teh hrabour").choosing([(4, "hrabour", "hrabour")]).text == "the hrabour"


@pytest.mark.parametrize("order", [1, 2, 3, 4])
def test_the_search_finds_what_trying_every_text_finds(fit, order):
    model, rng = fit(order=order), np.random.default_rng(order)
    scorer = ModelScorer(model)
    stream = Stream.from_text(
        "The ferry left the harbour at dawn. The sea was calm.", model.options
    )
    ids = stream.recoded(model.vocabulary).ids
    for _ in range(10):
        places = np.sort(rng.choice(np.flatnonzero(ids > UNK), 5, replace=False))
        options = WordOptions(np.repeat(places, 2), rng.integers(3, 20, 10), rng.normal(size=10))
        texts = np.tile(ids, (32, 1))
        picks = np.array(list(product(*np.arange(10).reshape(5, 2))))
        texts[:, places] = options.words[picks]
        ends = np.flatnonzero(stream.predicted) + 1
        totals = sum(scorer(texts[:, :end]) for end in ends) + options.scores[picks].sum(axis=1)
        found = Lattice(ids, stream.predicted, order).search(scorer, options)
        assert found.tolist() == picks[totals.argmax()].tolist()


def test_the_channel_explains_every_single_edit_as_one():
    rng = random.Random(0)
    for _ in range(500):
        meant = "".join(rng.choices("abtqz", k=rng.randint(1, 6)))
        typed = trial.uniform(meant, rng)
        if OSA.distance(meant, typed) == 1:
            assert "," not in slip(meant, typed).edits
    assert slip("cat", "cst").log10 > slip("cat", "cpt").log10 > slip("cat", "ppt").log10
    assert slip("cat", "dog") is None
    assert sorted(keys_beside("s")) == sorted("weadzx")


@pytest.mark.parametrize("estimator", ["mle", "katz", "stupid-backoff", "mixture"])
def test_any_estimator_corrects(fit, estimator):
    assert correct(fit(estimator=estimator), "the keeper lit teh lamp").changes[0].chosen == "the"


def test_an_arpa_file_corrects(model, tmp_path):
    write_arpa(model, tmp_path / "m.arpa")
    assert correct(read_arpa(tmp_path / "m.arpa"), "Teh ferry.").text == "The ferry."


def test_correction_refuses_and_cancels(fit, model):
    with pytest.raises(InputError, match="model of words"):
        correct(fit(tokens="characters"), "teh")
    with pytest.raises(InputError, match="caution"):
        correct(model, "teh", caution=float("nan"))
    progress = ngramstudio.Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        correct(model, "teh", progress=progress)


def test_the_command_reads_text_files_and_standard_input(command, examples, tmp_path, monkeypatch):
    (tmp_path / "t.txt").write_text("Teh ferry.")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"Teh ferry.")))
    for source in ["Teh ferry."], [tmp_path / "t.txt", "--file"], ["-"]:
        result = command("correct", *source, "--train", examples / "train.txt")
        assert result["text"] == "The ferry."
        assert [(c["from"], c["to"]) for c in result["changes"]] == [("Teh", "The")]


@pytest.mark.parametrize("options", [{}, AS_WRITTEN])
def test_the_rates_hold_on_a_novel(shared, fit, options):
    training, text = trial.split(shared / "corpora/austen", test=False)
    model, text, known = fit(training, **options), text[:120_000], Counter(training.lower().split())
    for real, least in (False, 0.9), (True, 0.5):
        typed = trial.spoil(text, known, trial.uniform, real)
        assert trial.share_fixed(text, typed, correct(model, typed).text)[1] >= least
    (_, of_known), (_, of_unknown) = trial.shares_changed(text, correct(model, text).text, known)
    assert of_known < 0.005
    assert of_unknown < 0.15
    assert correct(model, "a letter form her sister").text == "a letter from her sister"


@pytest.mark.parametrize("order", [1, 2, 3])
@pytest.mark.parametrize("options", [{}, AS_WRITTEN])
def test_a_window_scored_in_one_pass_equals_its_ngrams_scored_apart(fit, order, options):
    model, rng = fit(order=order, **options), np.random.default_rng(order)
    lattice = Lattice(rng.integers(len(model.vocabulary), size=300), rng.random(300) < 0.9, 3)
    positions, words = np.arange(300), rng.integers(len(model.vocabulary), size=300)
    scorer = ModelScorer(model)
    apart = lattice.in_context(scorer.__call__, positions, words)
    assert np.array_equal(lattice.in_context(scorer, positions, words), apart)
