import random
import re
from collections import Counter

import pytest

import ngramstudio as ngs
from ngramstudio.analysis.search import Scope
from tests.driver import headings
from tests.interfaces import assert_same_table


def documents(seed):
    draw = random.Random(seed)

    def text():
        gaps = [" "] * 9 + [", ", " (", "” ", " — ", "; "]
        return "".join(
            draw.choice("aab" * 3 + "cd") + draw.choice(gaps) for _ in range(draw.randint(9, 90))
        )

    return [ngs.Document.from_text(f"d{n}", text(), group="xyz"[n % 3]) for n in range(12)]


def trigrams(document, unbroken):
    parts = re.split(r"[^\w ]", document.text) if unbroken else [document.text]
    runs = [re.findall(r"\w", part) for part in parts]
    return Counter(tuple(run[k : k + 3]) for run in runs for k in range(len(run) - 2))


@pytest.mark.parametrize("unbroken", [False, True])
@pytest.mark.parametrize("least_groups", [0, 1, 3])
@pytest.mark.parametrize("seed", range(2))
def test_bundles_equal_a_plain_count(seed, least_groups, unbroken):
    texts, rate = documents(seed), 12_000

    def figures(groups):
        own = [d for d in texts if d.group in groups]
        each = [trigrams(d, unbroken) for d in own]
        words = sum(len(re.findall(r"\w", d.text)) for d in own)
        counts, ranges = sum(each, Counter()), Counter(ngram for found in each for ngram in found)
        passing = {g for g, n in counts.items() if n / words * 1e6 >= rate and ranges[g] >= 3}
        return counts, ranges, passing

    counts, _, expected = figures("xyz")
    votes = Counter(ngram for group in "xyz" for ngram in figures(group)[2])
    if least_groups:
        expected = {ngram for ngram in votes if votes[ngram] >= least_groups}
    corpus = ngs.load(texts, ngs.TextOptions(boundaries="none"))
    options = {"least_groups": least_groups, "stop_at_punctuation": unbroken}
    table = ngs.ngrams(corpus, 3, per_million=rate, least_range=3, **options)
    assert expected and {row.ngram: row.count for row in table} == {g: counts[g] for g in expected}
    for row in table:
        search = ngs.Search(row.ngram, scope=Scope("unbroken" if unbroken else "corpus"))
        assert len(ngs.concordance(corpus, search)) == row.count
        if least_groups:
            assert row.groups == votes[row.ngram]
            assert row.group_range == {group: figures(group)[1][row.ngram] for group in "xyz"}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["a well", "known man", "man's dog", "well known"]),
        ({"punctuation": True}, ["- known", "a well", "known man", "man's dog", "well -"]),
        ({"tokens": "whitespace"}, ["a well-known", "man's dog", "well-known man,"]),
    ],
)
def test_what_counts_as_punctuation(options, expected):
    corpus = ngs.load(
        ngs.text("a well-known man, oh - (yes) man's dog"), ngs.TextOptions(**options)
    )
    table = ngs.ngrams(corpus, 2, stop_at_punctuation=True)
    assert sorted(" ".join(row.ngram) for row in table) == expected


def test_a_rate_that_is_just_met_passes():
    corpus = ngs.load(ngs.text("a a a " + "b " * 7))
    assert [len(ngs.ngrams(corpus, 1, per_million=r)) for r in (300_000, 300_001)] == [2, 1]


def test_refusals(tmp_path, refusal):
    (path := tmp_path / "a.txt").write_text("a b c")
    assert "--group-by" in refusal("count", path, "--min-groups", 2)
    assert "from 0 to" in refusal("count", path, "--per-million", "nan")
    assert "Count words" in refusal(
        "count", path, "--stop-at-punctuation", "--tokens", "characters"
    )
    assert "do not go" in refusal("count", path, "--per-million", 5, "--probabilities")


def test_in_the_window(studio, command, capsys):
    studio.open_text("One group.")
    studio.workspace("Explore")
    studio.click("N-grams options")
    assert not studio.find_all("Least groups")
    studio.open_documents(documents(0))
    studio.type("Least per million", "12000")
    studio.type("N-grams: least range", "3")
    studio.choose("Least groups", "in 2+ groups")
    studio.click("Stop at punctuation")
    studio.click_header("N-gram table", "Groups")
    assert_same_table(
        *(studio, command, capsys, "N-gram table"),
        lambda path: ["count", path, "--dispersion", "--top", 0],
        ngs.ngrams,
        "top",
    )
    table = studio.find("N-gram table")
    first = table.table[0]
    studio.click_row("N-gram table", 0)
    assert len(studio.column("Concordance table", "Match")) == first.count
    studio.click_row("N-gram table", 0, headings(table).index("y range"))
    assert len(set(studio.column("Concordance table", "Document"))) == first.group_range["y"]
