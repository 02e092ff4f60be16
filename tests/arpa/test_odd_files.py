"""Model files and lists as other toolkits write them."""

import bz2
import sys
from importlib import import_module

import pytest

import ngramstudio as ngs
from ngramstudio.counts.count_files import is_count_file

ODD = ["\f", "\v", "\fthe", "\x1c", "\x85", "\xa0", "\u2028", "\u3000", "10\xa0000"]
BIGRAMS = "<s>\t2\n<s> a\t2\na\t3\na b\t2\na </s>\t1\nb\t2\nb a\t1\nb </s>\t1\n</s>\t2\n"


def arpa(words):
    rows = "".join(f"-{1 + n / 100}\t{word}\t-0.1\n" for n, word in enumerate(words))
    return (
        f"## A comment\n\\data\\\nngram 1={len(words) + 3}\nngram 2=1\n\n\\1-grams:\n-99\t<s>\n"
        f"-1\t</s>\n-2\t<unk>\n{rows}## Another\n\n\\2-grams:\n-0.5\tthe {words[-1]}\n\n\\end\\\n"
    ).encode()


def test_only_what_kenlm_takes_for_space_parts_the_words_of_a_model(tmp_path):
    (tmp_path / "m.arpa").write_bytes(arpa(["the", *ODD]))
    model = ngs.read_arpa(tmp_path / "m.arpa")
    ngs.write_arpa(model, tmp_path / "again.arpa")
    for read in model, ngs.read_arpa(tmp_path / "again.arpa"):
        assert not read.notes
        found = [read.forecast([]).explain(word).probability for word in ["the", *ODD]]
        assert found == pytest.approx([10 ** -(1 + n / 100) for n in range(len(found))], rel=1e-5)


@pytest.mark.parametrize("word", ["\x85", "\xa0", "\u2028", "\u3000", "10\xa0000"])
def test_such_a_word_is_scored_where_it_stands_between_spaces(command, tmp_path, word):
    (tmp_path / "m.arpa").write_bytes(arpa(["the", word]))
    (tmp_path / "t.txt").write_bytes(f"the {word} the\n".encode())
    scored = command("perplexity", tmp_path / "t.txt", "--arpa", tmp_path / "m.arpa", "--per-token")
    assert scored["log10"] == pytest.approx([-1, -0.5, -1.1, -1.1])


def test_a_count_file_keeps_such_words_apart(tmp_path):
    lines = (f"{word}\t{count}\n" for count, word in enumerate(["the", *ODD], 1))
    (tmp_path / "c.counts").write_bytes("".join(lines).encode())
    counts = ngs.read_counts(tmp_path / "c.counts")
    assert [counts.count([word]) for word in ["the", *ODD]] == list(range(1, len(ODD) + 2))


@pytest.mark.parametrize("level", [1, 5, 9])
def test_any_bzip2_level_is_unpacked(tmp_path, level):
    (tmp_path / "m").write_bytes(bz2.compress(arpa(["the", "cat"]), level))
    (tmp_path / "c").write_bytes(bz2.compress(BIGRAMS.encode(), level))
    assert ngs.read_arpa(tmp_path / "m").sizes == [5, 1]
    assert is_count_file(tmp_path / "c")


def test_a_zstd_model_is_unpacked_and_a_damaged_one_is_named(tmp_path):
    zstd = import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")
    packed = zstd.compress(arpa(["the", "cat"]))
    (tmp_path / "m").write_bytes(packed)
    assert ngs.read_arpa(tmp_path / "m").sizes == [5, 1]
    for damaged in packed[:-9], packed[:5] + bytes(99):
        (tmp_path / "m").write_bytes(damaged)
        with pytest.raises(ngs.InputError, match="m is damaged"):
            ngs.read_arpa(tmp_path / "m")


@pytest.mark.parametrize("gap", ["\t", " "])
def test_comments_are_skipped_but_word_pieces_are_counted(tmp_path, gap):
    text = f"## Counted in 2019\n##\nwalk{gap}4\n## more\n##ing{gap}3\nwalk ##ing{gap}3\n##end\n"
    (tmp_path / "c.counts").write_text(text)
    assert is_count_file(tmp_path / "c.counts")
    counts = ngs.read_counts(tmp_path / "c.counts")
    assert (counts.order, counts.vocabulary.words[3:]) == (2, ["walk", "##ing"])
    assert counts.count(["##ing"]) == 3


@pytest.mark.parametrize(("name", "line"), [("c.counts", "a b\t2.5e-1"), ("c.txt", "<s>\t0.75")])
def test_fractional_counts_are_refused_by_name(refusal, tmp_path, name, line):
    (tmp_path / name).write_text(f"{line}\nb\t1.5\n")
    assert "fraction" in refusal("count", tmp_path / name)


def test_the_default_order_is_no_higher_than_a_count_files(command, refusal, tmp_path):
    path, test = tmp_path / "c.counts", tmp_path / "test.txt"
    path.write_text(BIGRAMS)
    test.write_text("a b\n")
    for words in ["count", path], ["good-turing", path], ["perplexity", test, "--train", path]:
        assert command(*words) == command(*words, "--order", 2)
        assert "stops at order 2" in refusal(*words, "--order", 3)
    assert ngs.train(path).order == 2


@pytest.mark.parametrize(
    "text",
    [
        "<eps> 0\n<UNK> 1\nfür 2\n7 3\n\xa0 4\n#0 5\n<s> 6\n</s> 7\n",
        "\ufefffür\t120\r\n7\t31\r\n\xa0\t2\r\n",
        "<unk>\t0\nfür\t-3.25\n7\t-4.5\n\xa0\t-1e+01",
        "    120 für\n     31 7\n      2 \xa0\n",
        "für\n7\n\xa0\n",
    ],
)
def test_a_vocabulary_is_its_words_without_their_numbers(tmp_path, text):
    (tmp_path / "vocab").write_bytes(text.encode())
    assert ngs.read_vocabulary(tmp_path / "vocab") == ("für", "7", "\xa0")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_nbest_lists_take_any_line_ending(tmp_path, end):
    lines = ["u ||| a \x85 b ||| -1", "u ||| a b ||| -2", "v ||| b \xa0 ||| -3", ""]
    (tmp_path / "lists").write_bytes(end.join(lines).encode())
    (tmp_path / "right").write_bytes(end.join(["a b", "b", ""]).encode())
    lists = ngs.NbestLists.load(tmp_path / "lists", tmp_path / "right")
    assert lists.texts == ("a \x85 b", "a b", "b \xa0")
    assert lists.references == {"u": "a b", "v": "b"}
