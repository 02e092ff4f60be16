"""`train` takes tokenised text as it stands, and always says how it tokenised."""

import pytest

from ngramstudio.cli import main


def notes(capsys, *words):
    assert main(list(map(str, words))) == 0
    printed = capsys.readouterr()
    assert "Tokens are" not in printed.out
    return printed.err.splitlines()


def test_the_penn_treebank_scores_148_by_file_and_by_text(command, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for part, text in pytest.importorskip("treebank").penn.items():
        (tmp_path / f"ptb.{part}.txt").write_text(text)
    (note,) = notes(capsys, "train", "ptb.train.txt", "-o", "m.arpa")
    assert "Tokens are" in note and "<unk>" in note
    by_file = command("perplexity", "ptb.test.txt", "--arpa", "m.arpa")["perplexity"]
    by_text = command("perplexity", "ptb.test.txt", "--train", "ptb.train.txt")["perplexity"]
    assert by_file == pytest.approx(148.3, abs=0.05)
    assert by_text == pytest.approx(by_file, rel=1e-6)


@pytest.mark.parametrize("options", [[], ["--tokens", "whitespace"], ["--keep-case", "--json"]])
def test_train_says_once_how_it_tokenised(command, capsys, tmp_path, options):
    (tmp_path / "a.txt").write_text("The cat sat. The cat ran.\n")
    words = "train", tmp_path / "a.txt", "-o", tmp_path / "m.arpa", "--estimator", "witten-bell"
    (note,) = notes(capsys, *words, *options)
    assert note == f"ngramstudio: note: Tokens are {command(*words, *options)['tokenised']}."
