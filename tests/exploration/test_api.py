import pickle
import subprocess
import sys

import pytest

import ngramstudio as ngs


@pytest.mark.parametrize("order", [1, 2, 3])
def test_per_million_is_of_a_groups_words_in_every_table(corpus_of, order):
    corpus = corpus_of("a b c. a b c d. e.", "a b c x y")
    ngram = ("a", "b", "c")[:order]
    (listed,) = (row for row in ngs.ngrams(corpus, order) if row.ngram == ngram)
    (key,) = (row for row in ngs.keywords(corpus, "g0", order=order) if row.ngram == ngram)
    spread = ngs.dispersion(corpus, " ".join(ngram))
    expected = pytest.approx([2 / 8 * 1e6, 1 / 5 * 1e6])
    assert list(listed.per_million.values()) == expected
    assert [key.target_per_million, key.reference_per_million] == expected
    assert [row.per_million for row in spread] == expected
    assert listed.rate == pytest.approx(3 / 13 * 1e6)


def test_count_gives_pairs(corpus_of):
    table = ngs.count(corpus_of("a b a b a"), order=2, top=2)
    assert table == [(("a", "b"), 2), (("b", "a"), 2)]
    assert table.to_pandas().to_dict("list") == {"ngram": ["a b", "b a"], "occurrences": [2, 2]}


def test_a_concordance_shows_itself(corpus_of):
    found = ngs.concordance(corpus_of("One <b> sea. " + "The sea. " * 30), "sea")
    assert (len(found), len(found[:2].lines())) == (31, 2)
    assert repr(found).endswith("[31 rows]") and "One <b>" in repr(found)
    assert "One &lt;b&gt;" in found._repr_html_()
    assert found[:1].table(width=4).to_pandas().to_dict("records") == [
        {"document": "d0", "left": "<b> ", "match": "sea", "right": ". Th"}
    ]
    assert len(found.to_pandas()) == 31
    assert pickle.loads(pickle.dumps(found)).lines() == found.lines()


def test_a_search_narrows_every_table(corpus_of):
    corpus = corpus_of("The sea is calm. A sea rose.", "The sea was calm.")
    calm = ngs.Search("sea", near=ngs.Near("Calm", left=0, right=2))
    assert [row.document for row in ngs.concordance_lines(corpus, calm)] == ["d0", "d1"]
    assert [row.hits for row in ngs.dispersion(corpus, calm)] == [1, 1]
    near = ngs.collocates(corpus, ngs.Search(("sea",), group="g1"), left=0, sort="word")
    assert [row.word for row in near] == ["calm", "was"]


def test_any_number_of_keys_sorts(corpus_of):
    corpus = corpus_of("x a a a c. x a a a b.")
    rows = ngs.concordance_lines(corpus, "x", sort=["R1", "R2", "R3", "R4"], width=8)
    assert [row.right for row in rows] == [" a a a b", " a a a c"]


def test_the_top_rows_are_those_of_the_whole_table(letters):
    corpus = ngs.load(letters)
    for sort in None, "ngram", "dp":
        assert ngs.ngrams(corpus, 2, sort=sort, top=7) == ngs.ngrams(corpus, 2, sort=sort)[:7]
    assert ngs.ngrams(corpus, 1, descending=False)[0].count == 1


def test_dispersion_sorts_by_any_column(corpus_of):
    corpus = corpus_of("b b b b", "a b b", "a a b b b b b b b b")

    def order(**how):
        return [row.document[1] for row in ngs.dispersion(corpus, "a", **how)]

    assert order() == order(sort="per_million") == ["1", "2", "0"]
    assert order(sort="hits") == order(sort="document", descending=True) == ["2", "1", "0"]
    assert (order(sort="words"), order(sort="group")) == (["2", "0", "1"], ["0", "2", "1"])
    assert order(sort="places") == ["0", "1", "2"]


@pytest.mark.parametrize(
    ("call", "mend"),
    [
        (lambda c: ngs.concordance(c), "nothing to search for"),
        (lambda c: ngs.concordance(c, ""), "nothing to search for"),
        (lambda c: ngs.concordance(c, ["a"]), "a string or a Search"),
        (lambda c: ngs.concordance(c, ngs.Search("a", group="g")), "'g0', 'g1'"),
        (lambda c: ngs.concordance(c, ngs.Search("a", document="d")), "'d0', 'd1'"),
        (lambda c: ngs.concordance_lines(c, "a", seed=-1), "seed must be 0 or more"),
        (lambda c: ngs.count(c, 0), "from 1 to 20"),
        (lambda c: ngs.count(c, top=-1), "top must be 0 or more"),
        (lambda c: ngs.ngrams(c, sort="size"), "ngram, count, range"),
        (lambda c: ngs.ngrams(c, least=-1), "from 0 to"),
        (lambda c: ngs.ngrams(c, stop_list="a", stop_rule="some"), "any, edges or all"),
        (lambda c: ngs.collocates(c, "a", sort="dice"), "log_dice"),
        (lambda c: ngs.keywords(c, "g2"), "'g0', 'g1'"),
        (lambda c: ngs.keywords(c, "g0", against="g0"), "both sides"),
        (lambda c: ngs.keywords(c, against="g1", reference=ngs.text("a")), "not with both"),
        (lambda c: ngs.keywords(c, order=0), "from 1 to 20"),
        (lambda c: ngs.overview(c, 0), "from 1 to 20"),
    ],
)
def test_refusals_name_the_mend(corpus_of, call, mend):
    with pytest.raises(ngs.InputError, match=mend):
        call(corpus_of("a b c", "a c"))


def test_a_project_loads_without_the_code_that_searches():
    code = "import sys, ngramstudio.project.project; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "ngramstudio.analysis.search" in modules
    searching = "ngramstudio.analysis.concordance", "ngramstudio.analysis.exploration"
    assert [name for name in modules if name.startswith(searching)] == []
