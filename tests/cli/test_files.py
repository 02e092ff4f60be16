"""An output never costs the user a file, and no argument is silently dropped."""

import shutil
from contextlib import suppress
from pathlib import Path

import pytest

import ngramstudio as ngs
from ngramstudio.cli import Parser, _command, command_names
from ngramstudio.cli.files import InputPath, OutputPath

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"
ONE = "--estimator laplace --order 1"
WRITERS = {
    "count train.txt --write": "new.counts",
    "train train.txt -o": "new.arpa",
    f"compare --train train.txt {ONE} --report": "new.html",
    f"compare --train train.txt {ONE} --surprisal": "new.csv",
    "classify --train authors --order 1 --folds 2 --report": "new.html",
    "attribute questioned/station.txt --known authors --report": "new.html",
}


@pytest.fixture(autouse=True)
def examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES, tmp_path / "examples"))


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "count train.txt --write train.txt",
        "count train.txt --write groups/../train.txt",
        "count t*.txt --write test.txt",
        "count train.txt --stop-list test.txt --write test.txt",
        "count groups --write groups/sister/winter.txt",
        "train train.txt --valid test.txt -o test.txt",
        "train train.txt --vocabulary test.txt -o test.txt",
        "train . -o train.txt",
        "compare --train train.txt --test test.txt --report test.txt",
        "compare --train train.txt --surprisal train.txt",
        "classify --train reviews.csv --report reviews.csv",
        "attribute questioned --known authors --report authors/plain/ferry.txt",
        "train.txt --screenshot train.txt",
    ],
)
def test_an_output_never_replaces_an_input(refusal, line):
    before = contents()
    assert "also an input" in refusal(*line.split(), "--force")
    assert contents() == before


def test_a_link_is_the_file_itself(refusal):
    Path("hard").hardlink_to("train.txt")
    assert "also an input" in refusal("count", "train.txt", "--write", "hard", "--force")
    with suppress(OSError):
        Path("groups/soft.txt").symlink_to(Path("../test.txt"))
    if not Path("groups/soft.txt").is_symlink():
        pytest.skip("Wine makes no symbolic links, and Windows only with a privilege")
    assert "also an input" in refusal("count", "groups", "--write", "test.txt", "--force")


@pytest.mark.parametrize("line", WRITERS)
def test_an_output_replaces_only_its_own_kind_unless_forced(command, refusal, line):
    for _ in range(2):
        command(*line.split(), WRITERS[line])
    Path("mine.html").write_text("<!DOCTYPE html><p>My only copy.")
    assert "--force" in refusal(*line.split(), "mine.html")
    assert "only copy" in Path("mine.html").read_text()
    command(*line.split(), "mine.html", "--force")
    assert b"only copy" not in Path("mine.html").read_bytes()


def test_a_forgotten_name_costs_no_questioned_text(refusal):
    before = contents()
    texts = sorted(Path("questioned").glob("*.txt"))
    assert "--force" in refusal("attribute", "--known", "authors", "--report", *texts)
    assert "--force" in refusal("--screenshot", "test.txt", "train.txt")
    assert "same name" in refusal("compare", "--train", "groups", "--report=x", "--surprisal=x")
    assert contents() == before


def test_a_script_keeps_its_files_too():
    corpus = ngs.load("train.txt")
    ngs.write_arpa(ngs.train(corpus), "m.arpa")
    ngs.write_counts(corpus.index(2), "two.counts")
    for _ in range(2):
        ngs.count(corpus).write_csv("table.csv")
    before, imported = contents(), ngs.read_arpa("m.arpa")
    for write in (
        lambda: ngs.save("train.txt", "train.txt", force=True),
        lambda: ngs.save("train.txt", corpus, force=True),
        lambda: ngs.write_arpa(ngs.train(corpus), "train.txt", force=True),
        lambda: ngs.write_arpa(ngs.train(corpus, "katz"), "train.txt", force=True),
        lambda: ngs.write_arpa(ngs.pruned(imported, threshold=1e-3), "m.arpa"),
        lambda: ngs.write_arpa(ngs.compiled(imported), "m.arpa"),
        lambda: ngs.export_arpa(imported, "m.arpa", threshold=1e-3),
        lambda: ngs.write_counts(corpus.index(1), "train.txt", force=True),
        lambda: ngs.write_counts(ngs.load("two.counts").index(1), "two.counts"),
    ):
        with pytest.raises(ngs.InputError, match="also an input"):
            write()
    for write in lambda path: ngs.save(path, corpus), ngs.count(corpus).write_csv:
        with pytest.raises(ngs.InputError, match="force=True"):
            write("reviews.csv")
    assert contents() == before


@pytest.mark.parametrize("name", command_names())
def test_every_path_is_declared_as_an_input_or_an_output(name):
    parser = Parser()
    _command(name).add_arguments(parser)
    paths = "PATH", "FILE", "DIR", "TEST", "QUESTIONED"
    for action in parser._actions:
        if str(action.metavar).startswith(paths):
            assert action.type is InputPath or action.type.func == OutputPath.of, action.dest


def test_a_second_value_is_refused_where_it_would_replace_the_first(refusal, command):
    assert "one value" in refusal("perplexity", "test.txt", "--arpa", "a", "--arpa", "b")
    assert "one value" in refusal("train", "train.txt", "-o", "m", "--valid=a", "--valid=b")
    assert command("count", "train.txt", "--order=2", "--order=2")["types"][1]


def test_tokenised_text_is_trained_on_as_it_stands(command, capsys):
    Path("ptb.txt").write_text("the <unk> is n't N\n" * 9)
    assert "space" in command("train", "ptb.txt", "-o", "m.arpa")["tokenised"]
    assert {"<unk>", "n't", "N"} <= set(ngs.read_arpa("m.arpa").vocabulary.words)
    assert "unk" not in ngs.load("ptb.txt").stream().vocabulary
    assert "lower" in command("train", "ptb.txt", "-o", "m.arpa", "--tokens=words")["tokenised"]
