import gzip
import random
from collections import Counter

import numpy as np
import pytest

from ngramstudio.analysis.check import check_model
from ngramstudio.analysis.exploration.frequency import FrequencyTable
from ngramstudio.base.errors import InputError
from ngramstudio.counts.count_files import is_count_file, read_counts, write_counts
from ngramstudio.models import make_estimator
from tests.arpa.plain import corpus, log10, random_text, sums

TEXT = random_text(1, ["the", "#", "7", "é", "b", "c"], lines=80)
SMOOTHERS = "modified-kneser-ney", "kneser-ney", "katz", "witten-bell", "good-turing", "laplace"


def plain_counts(text, orders=(1, 2, 3)):
    sentences = [("<s>", *line.split(), "</s>") for line in text.splitlines()]
    return Counter(s[k : k + n] for s in sentences for n in orders for k in range(len(s) - n + 1))


def listing(pairs):
    return "".join(f"{' '.join(words)}\t{count}\n" for words, count in pairs)


def held(counts):
    rows = (FrequencyTable.of(counts, n).rows() for n in range(1, counts.order + 1))
    return dict(row for table in rows for row in table) | {("<s>",): counts.count(["<s>"])}


@pytest.fixture
def read(tmp_path):
    def run(text):
        (tmp_path / "text.counts").write_text(text, "utf-8")
        return read_counts(tmp_path / "text.counts")

    return run


def test_the_file_lists_the_true_counts(tmp_path):
    sizes = write_counts(corpus(TEXT).index(4), tmp_path / "c.txt", order=3)
    header, *lines = (tmp_path / "c.txt").read_text("utf-8").splitlines()
    assert header.startswith("##")
    assert sorted(lines) == sorted(listing(plain_counts(TEXT).items()).splitlines())
    assert sum(sizes) == len(lines)


@pytest.mark.parametrize("boundaries", ["lines", "none"])
@pytest.mark.parametrize("estimator", SMOOTHERS)
def test_counts_read_back_give_the_same_model(tmp_path, boundaries, estimator):
    index = corpus(TEXT, boundaries).index(3)
    write_counts(index, tmp_path / "c.gz")
    counts = read_counts(tmp_path / "c.gz")
    assert (counts.options, counts.notes) == (index.options, ())
    ours, theirs = (make_estimator(estimator).model(c, 3) for c in (counts, index))
    np.testing.assert_allclose(log10(ours, TEXT + " z b"), log10(theirs, TEXT + " z b"))


def test_unsorted_and_repeated_lines_add_up(read):
    pairs = [(words, 1) for words in plain_counts(TEXT).elements()] + [(("no", "such"), 0)]
    random.Random(0).shuffle(pairs)
    counts = read(listing(pairs).replace("\t", "  ").replace("\n", "\r\n\n"))
    assert held(counts) == plain_counts(TEXT)
    assert "repeated lines" in counts.notes[0]


def test_missing_lower_orders_are_recovered(read):
    counts = read("a b c\t2\na b d\t3\nb\t1\n")
    assert [counts.count(w.split()) for w in ("a b", "b c", "b", "d")] == [5, 2, 5, 3]
    assert "1 too small count, such as that of “b”" in " ".join(counts.notes)
    assert not counts.options.marked


@pytest.mark.parametrize("estimator", SMOOTHERS)
def test_models_of_cut_off_counts_are_normalised(read, estimator):
    counts = read(listing((w, c) for w, c in plain_counts(TEXT).items() if c >= 2 * len(w) - 1))
    model = make_estimator(estimator).model(counts, 3)
    assert sums(model) == pytest.approx(1)
    assert any("cut-off" in finding.summary for finding in check_model(model).findings)
    assert check_model(model).ok


def test_a_web_1t_folder_with_counts_past_32_bits(tmp_path):
    expected = {words: count * 10**9 for words, count in plain_counts(TEXT).items()}
    for name in "1gms/vocab.gz", "1gms/vocab_cs.gz", "2gms/2gm-0000.gz", "3gms/3gm-0000.gz":
        text = listing((w, c) for w, c in expected.items() if len(w) == int(name[0]))
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(gzip.compress(text.replace("s>", "S>").encode()))
    (tmp_path / "2gms/2gm.idx").write_text("2gm-0000.gz\t<S> the\n")
    assert is_count_file(tmp_path)
    counts = read_counts(tmp_path)
    assert held(counts) == expected
    assert counts.spectrum(3).tokens == sum(c for w, c in expected.items() if len(w) == 3)
    for estimator in SMOOTHERS:
        assert sums(make_estimator(estimator).model(counts, 3)) == pytest.approx(1)


@pytest.mark.parametrize("line", ["a b", "5", "a\t-1", "a\t0.5", "a\t1,200", "a " * 21 + "1"])
def test_a_bad_line_is_named(read, line):
    with pytest.raises(InputError, match="line 3"):
        read(f"a\t1\n\n{line}\n")


@pytest.mark.parametrize("text", ["", "\n\n", "a\t0", "<s>\t3"])
def test_a_file_without_counts_is_refused(read, text):
    with pytest.raises(InputError, match=r"no counts|no word"):
        read(text)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("news.counts", "a b\t3\n", True),
        ("anything.txt", "<s>\t3\n<s> a\t3\n", True),
        ("reviews.tsv", "a fine film\t1\n", False),
        ("vocab", "a\nb\n", False),
    ],
)
def test_count_files_are_told_from_text(tmp_path, name, text, expected):
    (tmp_path / name).write_text(text)
    assert is_count_file(tmp_path / name) == expected


def test_commands_take_a_count_file_in_place_of_its_text(command, tmp_path):
    text, counts = tmp_path / "text.txt", tmp_path / "all.counts.gz"
    text.write_text(TEXT, "utf-8")
    command("count", text, "--write", counts)
    assert command("good-turing", counts) == command("good-turing", text)
    ours, theirs = (command("perplexity", text, "--train", source) for source in (counts, text))
    assert ours == pytest.approx(theirs)
