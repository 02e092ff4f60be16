import math
from itertools import pairwise

import pytest

import ngramstudio as ngs
from tests.arpa.plain import entries, look_up


@pytest.fixture
def tables(files):
    return [entries(files / f"{name}.arpa") for name in "ab"]


def test_shared_and_unshared_ngrams_are_those_of_the_files(tables):
    difference = ngs.compare_models("a.arpa", "b.arpa")
    for order, row in enumerate(difference.table(), 1):
        a, b = ({words for words in table if len(words) == order} for table in tables)
        assert row == (order, *map(len, (a, b, a & b, a - b, b - a)))
        assert {row.ngram for row in difference.only_in(0, order, top=0)} == a - b
        assert {row.ngram for row in difference.only_in(1, order, top=0)} == b - a


def test_a_distance_is_summed_over_every_word(tables):
    shared = [words for words in tables[0].keys() & tables[1].keys() if len(words) == 1]
    rows = ngs.compare_models("a.arpa", "b.arpa").contexts(top=0)
    assert {len(row.context) for row in rows} == {1, 2}
    for row in rows:
        a, b = ({w: 10 ** look_up(table, row.context + w) for w in shared} for table in tables)
        overlap = sum(math.sqrt(a[w] * b[w]) for w in shared)
        assert row.distance == pytest.approx(1 - overlap, abs=1e-5)
        assert (row.first, row.second) == pytest.approx((a[row.word,], b[row.word,]), 1e-5)
    ranks = [row.distance * row.frequency for row in rows]
    assert all(x >= y - 1e-7 for x, y in pairwise(ranks))


def test_the_command_lists_all_four_tables(files, command, refusal):
    result = command("diff", "a.arpa", "b.arpa", "--unweighted", "--top", 3)
    distances = sorted(row.distance for row in ngs.compare_models("a.arpa", "b.arpa").contexts(0))
    assert [row["distance"] for row in result["contexts"]] == distances[:-4:-1]
    assert [row["ngram"] for row in result["only_second"]] in ([["y"], ["z"]], [["z"], ["y"]])
    same = command("diff", "a.arpa", "a.arpa")
    assert (same["models"], same["contexts"]) == (["a.arpa", "a.arpa (2)"], [])
    assert "two models" in refusal("diff", "a.arpa", "b.arpa", "a.txt")


def test_a_models_ngrams_are_listed_and_filtered(tables, command, refusal):
    rows = ngs.model_ngrams("a.arpa", 2, pattern="a|b *", stop_list="c", sort="probability")
    expected = {
        words: pytest.approx((10**p, 10**weight), 1e-5)
        for words, (p, weight) in tables[0].items()
        if len(words) == 2 and words[0] in "ab" and words[1] not in ("c", "</s>")
    }
    assert {r.ngram: (r.probability, r.backoff) for r in rows if r.ngram[1] != "</s>"} == expected
    assert [row.probability for row in rows] == sorted((r.probability for r in rows), reverse=True)
    listed = command("count", "b.arpa", "--top", 0)["top"]
    assert {tuple(row["ngram"]) for row in listed} == {w for w in tables[1] if len(w) == 2}
    assert "no counts" in refusal("count", "b.arpa", "--least", 2)
    assert "stops at order 2" in refusal("count", "b.arpa", "--order", 3)
