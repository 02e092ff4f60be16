import re
from pathlib import Path

import pytest

import ngramstudio as ngs
from ngramstudio.corpus import Stream
from ngramstudio.models.arpa import reader
from tests.arpa.plain import corpus, random_text

WORDS = [*"abcdefg", "é", "<unk>", "eightbytes1", "eightbytes2", "12345678"]
TEST = random_text(2, [*WORDS, "new"], 8)


@pytest.fixture(autouse=True)
def arpa(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(reader, "_WORTH_FILTERING", 0)
    ngs.write_arpa(ngs.train(corpus(random_text(1, WORDS, 400)), order=4), "m.arpa")
    Path("test.txt").write_text(TEST, "utf-8")
    return Path("m.arpa").read_text("utf-8")


def filtered():
    return ngs.read_arpa("m.arpa", only_for=lambda options, _: Stream.from_text(TEST, options))


def test_few_ngrams_are_kept_and_none_is_missed():
    whole, part = ngs.read_arpa("m.arpa"), filtered()
    assert part.sizes[0] == whole.sizes[0]
    assert 0 < part.sizes[3] < whole.sizes[3] / 10
    assert part.notes == whole.notes == ()
    assert list(ngs.score(part, "test.txt").table()) == list(ngs.score(whole, "test.txt").table())


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        ("\t", "  "),
        ("\n", "\r\n"),
        ("<unk>", "<UNK>"),
        ("#.*\n", ""),
        ("ngram 4=.*\n", ""),
        (r"(?s)(\\1-grams.*)(\\2-grams.*)(\\3-grams)", r"\2\1\3"),
        (r"(?s)(\\3-grams.*)(\\4-grams.*)(\\end)", r"\2\1\3"),
        (r"(?m)^\S+\ta b\t.*\n", ""),
        (r"(?m)^\S+\t<unk>\t.*\n", ""),
        (r"\n+\\end\\\n", ""),
    ],
)
def test_perplexity_is_that_of_the_whole_file(arpa, command, monkeypatch, pattern, replacement):
    Path("m.arpa").write_bytes(re.sub(pattern, replacement, arpa).encode())
    arguments = "perplexity", "test.txt", "--model", "m.arpa", "--per-token", "--order", 4
    found = command(*arguments)
    monkeypatch.setattr(reader, "_WORTH_FILTERING", 1 << 30)
    assert found == command(*arguments)


def test_a_file_that_is_cut_short_is_still_refused(arpa):
    for text in arpa[: arpa.index("\n", len(arpa) // 2)], arpa.replace("\ta b c\t", "\ta\t"):
        Path("m.arpa").write_text(text, "utf-8")
        with pytest.raises(ngs.InputError, match="cut short"):
            filtered()
