"""Finished models: beside their own estimator, in another case, and with no corpus."""

from pathlib import Path

import pytest

import ngramstudio
from ngramstudio.analysis.evaluation import compare, recipes
from ngramstudio.api import evaluation
from ngramstudio.base.attachment import Attachment
from ngramstudio.models import arpa, saved
from ngramstudio.models.spec import ModelSpec
from ngramstudio.ui.widgets import dialogs
from tests.evaluation.test_window import TABLE, click_token, saving
from tests.evaluation.texts import command_in, experiment, prose

KN = "modified-kneser-ney"
TRAIN = "compare", "--train", "train.txt", "--estimator", KN


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    Path("train.txt").write_text(prose(150))
    Path("test.txt").write_text(prose(40, 1) + " Unheard of.")
    command("train", "train.txt", "-o", "m.arpa")
    model = Path("m.arpa").read_text()
    Path("upper.arpa").write_text(model[model.index("\\data\\") :].replace("w", "W"))


def test_a_model_and_its_export_are_the_same_but_a_near_one_is_not():
    export = ModelSpec(file=Attachment("m.arpa"))
    split, (own,) = experiment(prose(150), prose(40, 1)), recipes([KN])
    result = compare(split, [own, export])
    assert result.rows[0].bits.mean != result.rows[1].bits.mean
    assert (result.standings[1].verdict, result.standings[1].gap.p) == (
        "The same as the best",
        1,
    )
    assert "every token the same" in result.conclusion
    gains = result.gains(*result.specs)
    assert gains.summary == "A and B score every token the same."
    near = compare(split, recipes(["lidstone:lambda=0.5", "lidstone:lambda=0.5001"]))
    assert abs(near.standings[1].gap.mean) < 1e-4
    assert not near.standings[1].same


def test_a_split_of_the_corpus_may_have_been_seen(command):
    result = command(*TRAIN, "--arpa", "m.arpa", "--report", "r.html")
    assert [row["may_have_seen_test"] for row in result["rows"]] == [True, False]
    assert result["overlap"]["unchecked"] == ["m.arpa"]
    page = Path("r.html").read_text("utf-8")
    assert "Best; may have seen the text" in page
    assert "may have been trained on this test text" in page
    assert "is unknown, and may overlap" in page
    rows = command(*TRAIN, "--arpa", "m.arpa", "--test", "test.txt")["rows"]
    assert not any(row["may_have_seen_test"] for row in rows)


def test_words_are_folded_to_the_model_s_case_unless_case_is_kept(command, refusal):
    options = *TRAIN, "--test", "test.txt", "--arpa", "upper.arpa"
    first, second = command(*options, "--report", "r.html")["rows"]
    assert second["verdict"] == "The same as the best"
    assert first["bits_per_character"] == pytest.approx(second["bits_per_character"], rel=1e-5)
    Path("test.txt").write_text(prose(40, 1).lower())
    message = refusal(*options, "--keep-case")
    assert "upper.arpa knows no word" in message
    assert "differ in case" in message


def test_a_note_does_not_repeat_the_order(command):
    Path("train.txt").write_text("a b c. a b c. a b c. a b c.")
    command("compare", "--train", "train.txt", "--estimator", "katz", "--report", "r.html")
    assert "Katz back-off, order 3. Among its " in Path("r.html").read_text("utf-8")


def test_the_command_needs_no_corpus(command, refusal):
    (row,) = command("compare", "--arpa", "m.arpa", "--test", "test.txt")["rows"]
    alone = command("perplexity", "test.txt", "--train", "train.txt")
    assert row["perplexity"] == pytest.approx(alone["perplexity_known"], rel=1e-5)
    assert "Give --train" in refusal("compare", "--arpa", "m.arpa")
    assert "need a training text" in refusal(
        "compare", "--arpa", "m.arpa", "--test", "test.txt", "--estimator", "katz"
    )


def test_the_window_needs_no_corpus(studio, command, monkeypatch):
    studio.window.opener.import_model("m.arpa")
    studio.settle()
    studio.workspace("Evaluate")
    assert "Test on › files…" in studio.text("Comparison message")
    monkeypatch.setattr(dialogs, "files_to_open", lambda *_: ["test.txt"])
    studio.choose("Text", "Open files…")
    click_token(studio, 0)
    assert studio.text("Path summary").startswith(f"P({prose(1, 1).split()[0].lower()} | <s>)")
    studio.choose("Test on", "files…")
    studio.choose("Text", "Test text")
    (model,) = evaluation.comparison(studio.session).common.imported.values()
    assert model is studio.session.model_at(0)  # not read a second time
    studio.save()
    path = saving(studio, monkeypatch, "report.html")
    studio.click("Report…")
    (row,) = command(*command_in(path))["rows"]
    assert studio.find(TABLE).table[0].perplexity == pytest.approx(row["perplexity"])
    assert "perplexity" in studio.text("Surprisal summary")


def test_an_imported_model_outlives_a_mixture_and_is_explained_in_its_case(studio):
    studio.open_documents(ngramstudio.documents("train.txt"))
    studio.window.opener.import_model("upper.arpa")
    studio.settle()
    studio.workspace("Evaluate")
    assert "upper.arpa may have been trained" in studio.text("Conclusion")
    click_token(studio, 0)
    assert studio.text("Path summary").startswith("P(W")
    studio.workspace("Mixtures")
    studio.click("Fit the best mixture")
    assert [bool(spec.file) for spec in studio.session.work.models] == [False, True, False]
    assert studio.session.work.model.estimator.name == "mixture"


def test_two_files_of_one_name_are_told_apart_and_each_is_read_once(command, monkeypatch):
    Path("other").mkdir()
    command("train", "train.txt", "--order", 1, "-o", "other/m.arpa")
    read, original = [], arpa.read_arpa
    monkeypatch.setattr(saved, "read_arpa", lambda path, _: read.append(path) or original(path))
    options = "--folds", 2, "--report", "r.html", "--surprisal", "t.csv"
    rows = command(*TRAIN, "--arpa", "m.arpa", "--arpa", "other/m.arpa", *options)["rows"]
    found = {row["estimator"]: row["order"] for row in rows}
    assert found == {"m.arpa": 3, "other/m.arpa": 1, KN: 3}
    assert read == [Path("m.arpa"), Path("other/m.arpa")]
    specs = [ModelSpec(file=Attachment(path)) for path in read]
    result = compare(experiment(prose(150), prose(40, 1)), specs)
    assert [row.candidate.name for row in result.rows] == ["m.arpa", "m.arpa (2)"]
