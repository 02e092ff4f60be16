from pathlib import Path

import pytest

from ngramstudio.cli import main
from tests.evaluation.texts import command_in, labelled, prose

REVIEWS = Path(__file__).parents[2] / "docs/examples/reviews.csv"
LABELLED = "--train", REVIEWS, "--group-column", "sentiment"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my train.txt").write_text(prose(150))
    Path("test.txt").write_text(prose(40, 1) + " Unheard of.")


def test_compare_agrees_with_perplexity(command):
    model = "--train", "my train.txt", "--estimator", "interpolation", "--order", 2
    (row,) = command("compare", *model, "--test", "test.txt")["rows"]
    alone = command("perplexity", "test.txt", *model)
    assert (row["estimator"], row["order"]) == ("interpolation", 2)
    assert row["perplexity"] == pytest.approx(alone["perplexity_known"])
    assert row["perplexity_all"] == pytest.approx(alone["perplexity"])
    assert row["interval"][0] < row["perplexity"] < row["interval"][1]


def test_an_infinite_perplexity_is_null_and_last(command):
    last = command("compare", "--train", "my train.txt", "--order", 1, "--order", 3)["rows"][-1]
    assert (last["estimator"], last["perplexity"], last["interval"]) == ("mle", None, [None, None])
    assert last["zeros"] > len(last["zero_tokens"]) > 0


def test_an_arpa_file_scores_as_its_estimator(command):
    command("train", "my train.txt", "-o", "m.arpa")
    both = "--estimator", "modified-kneser-ney", "--arpa", "m.arpa"
    first, second = command("compare", "--train", "my train.txt", "--test", "test.txt", *both)[
        "rows"
    ]
    assert first["perplexity"] == pytest.approx(second["perplexity"], rel=1e-5)
    assert "m.arpa" in (first["estimator"], second["estimator"])


@pytest.mark.parametrize(
    "options",
    [
        "--test test.txt --estimator katz --estimator laplace --set k=3 --order 1-2 --keep-case",
        "--folds 3 --seed 4 --min-count 3 --estimator lidstone@1 --estimator katz:k=2 "
        "--punctuation",
        "--test-share 0.3 --valid-share 0.2 --estimator lidstone --character-order 2 "
        "--boundaries none",
        "--vocabulary test.txt --valid test.txt --estimator lidstone --curves --split blocks",
    ],
)
def test_the_report_s_command_reproduces_it(command, options):
    first = command("compare", "--train", "my train.txt", *options.split(), "--report", "r.html")
    assert command(*command_in("r.html")) == first


@pytest.mark.parametrize("name", ["compare", "classify"])
def test_the_report_s_command_keeps_the_chosen_groups(command, name):
    for document in labelled(classes=("a", "-b", "c")):
        Path("texts", document.group).mkdir(parents=True, exist_ok=True)
        Path("texts", document.group, f"{document.name}.txt").write_text(document.text)
    everything = name, "--train", "texts", "--order", 1
    first = command(*everything, "--group", "a", "--group=-b", "--report", "r.html")
    assert command(*command_in("r.html")) == first != command(*everything)


def test_the_command_holds_out_works_unless_blocks_are_asked_for(command):
    for number in range(10):
        Path(f"work{number}.txt").write_text(prose(20, number))
    compare = "compare", "--train", "work*.txt", "--estimator", "katz"
    works = command(*compare, "--surprisal", "t.csv")
    tested = {line.split(",")[1] for line in Path("t.csv").read_text("utf-8").splitlines()[1:]}
    assert (works["split"], len(tested)) == ("works", 1)
    assert command(*compare, "--split", "blocks")["split"] == "blocks"


def test_tables_curves_and_tokens_are_written(capsys):
    options = "--estimator mle --estimator katz --curves --folds 2 --surprisal t.csv"
    assert main(["compare", "--train", "my train.txt", *options.split()]) == 0
    printed = capsys.readouterr().out
    assert printed.splitlines()[1].startswith("Katz back-off")
    assert "gives probability zero to" in printed
    assert "Training bits" in printed
    lines = Path("t.csv").read_text("utf-8-sig").splitlines()
    assert lines[0].startswith("fold,document,sentence,position,written,token,length,")
    assert [line[0] for line in (lines[1], lines[-1])] == ["1", "2"]
    assert main(["compare", "--train", "my train.txt", *options.split()]) == 0  # over its own kind
    assert len(lines) == 1 + len(prose(150).split()) + 150


def test_classify_reports_and_reproduces(command):
    result = command("classify", *LABELLED, "--report", "r.html")
    chosen = result["rows"][0]
    assert (result["classes"], chosen["estimator"]) == (["negative", "positive"], "chosen")
    right = [each["group"] == each["predicted"] for each in result["documents"]]
    assert chosen["accuracy"] == sum(right) / 30 > 0.8
    assert command(*command_in("r.html")) == result


def test_classify_labels_new_documents(command, capsys):
    Path("new.txt").write_text("A dull and boring mess.")
    result = command("classify", *LABELLED, "--test", "new.txt", "--report", "r.html")
    assert [each["predicted"] for each in result["documents"]] == ["negative"]
    assert result["rows"][0]["accuracy"] is None
    assert main(["classify", *map(str, LABELLED), "--test", "new.txt"]) == 0
    assert "negative" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("compare --order 0", "from 1 to 20"),
        ("compare --order 3-1", "such as 3 or 1-5"),
        ("compare --estimator nothing", "no estimator"),
        ("compare --estimator katz --set lambda=1", "No chosen estimator"),
        ("compare --estimator katz --set k=many", "whole number"),
        ("compare --folds 3 --test test.txt", "either folds or test files"),
        ("compare --test-share 0.2 --folds 3", "single split"),
        ("compare --valid test.txt --valid-share 0.1", "not both"),
        ("compare --valid test.txt --test test.txt", "Tune on another text"),
        ("compare --split documents", "Split by blocks"),
        ("compare --order 1 --report missing/r.html", "Cannot write"),
        ("classify", "group by a field"),
    ],
)
def test_refusals(refusal, options, message):
    assert message in refusal(*options.split(), "--train", "my train.txt")
