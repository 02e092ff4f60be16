import math
import random
from dataclasses import replace

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.analysis.check import Example, Severity, check_model
from ngramstudio.analysis.check.duplicates import Repeats
from ngramstudio.cli import main
from ngramstudio.corpus import TextOptions, VocabularyLimit
from ngramstudio.models.arpa import ArpaModel, read_arpa, write_arpa
from tests.arpa.plain import contexts, corpus, random_text, sums
from tests.plain_estimators import FOR_PLAIN_TEXT

WORDS = [f"w{k}" for k in range(2000)]
CLEAN = random_text(0, WORDS, lines=2000, longest=15)
PASSAGE = " ".join(f"p{k}" for k in range(60))


def found(model, check):
    return [finding for finding in check_model(model).findings if finding.check == check]


def test_a_sound_model_passes_every_check():
    check = check_model(ngs.train(corpus(CLEAN), order=2))
    assert check.verdict == "No problem found"
    assert [result.severity for result in check.results] == [Severity.PASSED] * 7


@pytest.mark.parametrize("estimator", FOR_PLAIN_TEXT)
def test_only_mle_has_an_error(estimator):
    for text, boundaries in ("a", "lines"), ("a a", "none"), (random_text(1), "lines"):
        check = check_model(ngs.train(corpus(text, boundaries), estimator))
        assert check.ok == (estimator != "mle")
        assert all(finding.meaning and finding.example for finding in check.findings)


def test_scores_are_noted_as_not_summing_to_one():
    (finding,) = found(ngs.train(corpus(random_text(1)), "stupid-backoff"), "sums")
    assert finding.severity == Severity.NOTE


@pytest.mark.parametrize("seed", range(5))
def test_faults_are_counted_as_whole_distributions_count_them(seed):
    trained, draw = ngs.train(corpus(random_text(seed))), np.random.default_rng(seed)
    model = ArpaModel.storing(trained, trained.tables(), trained.trie)
    for table in model.stored[1:]:
        for values, factor in (table.weight, 2), (table.weight, 0), (table.probability, 0):
            values[draw.integers(len(values))] *= factor
    errors = np.abs(sums(model) - 1)
    (finding,) = found(model, "sums")
    assert f"in {np.count_nonzero(errors > 1e-5)} of {len(errors)} " in finding.summary
    assert errors[contexts(model).index(finding.example.context)] == pytest.approx(errors.max())
    zeros = sum(not model.forecast(context).probabilities[1:].all() for context in contexts(model))
    (finding,) = found(model, "zeros")
    assert f"in {zeros} of" in finding.summary
    assert model.forecast(finding.example.context).explain(finding.example.word).probability == 0


def test_textbook_katz_shows_its_zero_mass_trap():
    text = corpus(CLEAN + "\nw1 spite of" * 50)
    (finding,) = found(ngs.train(text, "katz", 2, preset="textbook"), "zeros")
    assert finding.example == Example(2, ("spite",), "w0")
    assert not found(ngs.train(text, "katz", 2), "zeros")


def test_a_discount_above_its_count_makes_negative_mass():
    model = ngs.train(corpus(CLEAN), "absolute", 2)
    level = model.levels[1]._replace(rule=replace(model.levels[1].rule, amounts=(0, 1.5)))
    broken = replace(model, levels=(model.levels[0], level))
    (discount,), (negative,) = found(broken, "discounts"), found(broken, "negative")
    assert (discount.severity, discount.example.band) == (Severity.ERROR, (1, 1))
    assert broken.forecast(negative.example.context).explain(negative.example.word).probability < 0


def test_fallbacks_gaps_and_a_shallow_slope_name_their_counts():
    model = ngs.train(corpus("a b b c c c c d d d d d " + "e " * 9, "none"), order=1)
    assert "give no three valid discounts" in found(model, "discounts")[0].summary
    (gap,) = found(model, "gaps")
    assert (gap.summary, gap.example.band) == ("Order 1: Nr is 0 for r = 3, 6, 7, 8", (2, 4))
    assert "not below −1" in found(model, "slope")[0].summary


def test_a_repeated_passage_is_quoted_with_its_places():
    lines = CLEAN.splitlines()
    for at, lead in (10, "one"), (500, "two"), (900, "three"):
        lines[at] = f"{lead} {PASSAGE} {lead}"
    (finding,) = found(ngs.train(corpus("\n".join(lines))), "duplicates")
    (passage,) = finding.passages
    assert (passage.tokens, passage.copies) == (60, 3)
    assert passage.text.startswith("p0 p1 p2")
    assert passage.places == ("Text, line 11", "Text, line 501", "Text, line 901")


def test_shuffled_copies_of_sentences_are_found():
    lines = CLEAN.splitlines() * 2
    random.Random(0).shuffle(lines)
    model = ngs.train(corpus("\n".join(lines)))
    passages, bump = found(model, "duplicates")
    assert 0.4 < Repeats.of(model.counts.stream).share < 0.51
    assert all(len(model.counts.occurrences(p.phrase)) >= 2 for p in passages.passages)
    assert bump.example == Example(3, band=(2, 2))


def test_words_that_became_unknown_are_not_taken_for_copies():
    limited = ngs.load(ngs.text(CLEAN), TextOptions("whitespace"), limit=VocabularyLimit(size=1))
    assert Repeats.of(limited.stream()).share == 0


def test_the_command_checks_an_imported_model(command, tmp_path):
    path = tmp_path / "m.arpa"
    write_arpa(ngs.train(corpus(random_text(1)), order=2), path)
    assert command("check", "--arpa", path)["findings"] == []
    lines = path.read_text().splitlines()
    (at,) = (k for k, line in enumerate(lines) if line.endswith("\ta b"))
    lines[at] = f"{math.log10(0.99)}\ta b"
    path.write_text("\n".join(lines[:-1]))
    result = command("check", "--arpa", path)
    assert not result["ok"]
    assert [finding["check"] for finding in result["findings"]] == ["sums", "negative", "file"]
    assert result["findings"][1]["example"] == {
        "order": 2,
        "context": ["a"],
        "word": "b",
        "band": None,
    }


def test_the_command_prints_meanings_and_passages(capsys, tmp_path):
    (tmp_path / "t.txt").write_text(f"{PASSAGE}.\n\n{PASSAGE}.")
    assert main(["check", "--train", str(tmp_path / "t.txt")]) == 0
    printed = capsys.readouterr().out
    assert "2 × 60 tokens" in printed
    assert "Remove the copies" in " ".join(printed.split())


def test_other_toolkits_files(shared):
    checks = {p.name: check_model(read_arpa(p)) for p in (shared / "formats/arpa").iterdir()}
    assert checks["kenlm-lmplz-toy.arpa"].ok
    assert checks["moses-backward.arpa"].ok
    assert "the worst is 0.3" in checks["kaldi-yesno.arpa"].findings[0].summary
    assert checks["kaldi-missing-backoffs.arpa"].findings[-1].example == Example(2, ("a",), "b")
