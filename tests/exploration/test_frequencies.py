import math
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest

import ngramstudio
from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.exploration.dispersion import Dispersion, Spread
from ngramstudio.analysis.exploration.frequency import FrequencyTable
from ngramstudio.analysis.exploration.overview import Overview
from ngramstudio.analysis.exploration.patterns import read_pattern


def ngrams(documents, order):
    segments = (segment for document in documents for segment in document)
    found = (tuple(s[k : k + order]) for s in segments for k in range(len(s) - order + 1))
    return Counter(ngram for ngram in found if ngram != ("<s>",))


def listed(table):
    return {ngram for ngram, _ in table.rows()}


def test_filters_equal_their_definitions(random_corpus):
    _, corpus, documents = random_corpus
    index, counts, stops = corpus.index(4), ngrams(documents, 3), ("a", "ba")
    table = FrequencyTable.of(index, 3)
    assert dict(table.rows()) == counts
    assert listed(table.without_markers()) == {g for g in counts if all(map(str.isalpha, g))}
    for rule, hides in {
        "any": lambda g: set(g) & set(stops),
        "edges": lambda g: {g[0], g[-1]} & set(stops),
        "all": lambda g: set(g) <= {*stops, "<s>", "</s>"},
    }.items():
        assert listed(table.without(" ".join(stops), rule)) == {g for g in counts if not hides(g)}
    inside = {
        part
        for longer, count in ngrams(documents, 4).items()
        for part, added in ((longer[:3], longer[3]), (longer[1:], longer[0]))
        if counts[part] == count and added.isalpha()
    }
    assert inside and listed(table.folded()) == set(counts) - inside
    pattern = read_pattern("b *{0,1} a", index.vocabulary, index.options)
    assert listed(FrequencyTable.of(index, 3, pattern)) == {
        g for g in counts if ("b", "a") in (g[:2], g[1:], g[::2])
    }


def test_dp_follows_griess_example(corpus_of):
    sizes, hits = (9, 10, 10, 10, 11), (1, 2, 3, 4, 5)
    corpus = corpus_of(*("a " * v + "x " * (n - v) for n, v in zip(sizes, hits, strict=True)))
    spread = Dispersion.of(Concordance.search(corpus.index(1), "a"))
    assert (spread.range, spread.dp, spread.dp_norm) == pytest.approx((5, 0.18, 0.18 / 0.82))
    assert spread.row(1).places == pytest.approx([0.05, 0.15])
    assert spread.row(1).per_million == 200_000


@pytest.mark.parametrize("order", [1, 2])
def test_the_table_and_the_concordance_agree_on_dispersion(random_corpus, order):
    _, corpus, documents = random_corpus
    index = corpus.index(3)
    table, spread = FrequencyTable.of(index, order), Spread.of(index, order)
    for ngram, node, by_name in zip(
        table.ngrams(), table.nodes, spread.by_name(table.nodes), strict=True
    ):
        range_, dp, rates = spread.range[node], spread.dp[node], by_name.values()
        alone = Dispersion.of(Concordance.of(index, ngram))
        assert (range_, dp) == pytest.approx((alone.range, alone.dp))
        for group, rate in enumerate(rates):
            words = sum(n for (w,), n in ngrams(documents[group::2], 1).items() if w.isalpha())
            assert rate == pytest.approx(ngrams(documents[group::2], order)[ngram] / words * 1e6)


def test_growth_equals_a_plain_scan(random_corpus):
    _, corpus, documents = random_corpus
    segments = [segment for document in documents for segment in document]
    text = [(a, b) for s in segments for a, b in pairwise(s) if (a + b).isalpha()]
    overview = Overview.of(corpus.index(2), 2)
    assert overview.seen.tolist() == [len(set(text[:n])) for n in overview.read]
    assert overview.unseen_mass == list(Counter(text).values()).count(1) / len(text)


def test_a_zipfian_text_has_exponent_one(corpus_of):
    text = " ".join(f"w{rank} " * (2520 // rank) for rank in range(1, 11))
    figures = {f.key: f.value for f in Overview.of(corpus_of(text).index(1)).figures()}
    assert (figures["zipf_exponent"], figures["types"]) == (pytest.approx(1), 10)
    # The seven full runs of 1,000 tokens hold 1, 1, 2, 2, 2, 3 and 4 words.
    assert figures["standardised_ratio"] == 15 / 7000


def test_one_word_is_enough(corpus_of):
    index = corpus_of("word").index(1)
    overview, spread = Overview.of(index), Dispersion.of(Concordance.search(index, "word"))
    assert (overview.unseen_mass, spread.dp) == (1, 0)
    assert ngramstudio.dispersion(corpus_of("word"), "word").caption == "1 hit for “word”"
    assert math.isnan(overview.zipf.exponent) and math.isnan(spread.dp_norm)


def test_counts_past_32_bits_sort_in_order(corpus_of):
    table = FrequencyTable.of(corpus_of("a b c", boundaries="none").index(1), 1)
    ordered = table.sorted_by(np.array([2**31 + 1, 5, 2**40]), descending=True)
    assert [word for (word,), _ in ordered.rows()] == ["c", "a", "b"]


def test_panels_that_ask_for_one_pattern_share_the_matching(letters):
    index, other = (ngramstudio.load(path).index(1) for path in (letters, letters / "sister"))
    with ThreadPoolExecutor(3) as pool:
        asked = [pool.submit(read_pattern, "/w.*/", index.vocabulary, index.options) for _ in "abc"]
    assert len({id(future.result()) for future in asked}) == 1
    assert len(read_pattern("/w.*/", other.vocabulary, other.options)[0][0]) == len(
        other.vocabulary
    )
