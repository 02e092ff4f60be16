import math
from collections import Counter

import numpy as np
import pytest
from nltk.collocations import BigramCollocationFinder
from nltk.metrics import BigramAssocMeasures
from scipy.stats import chi2_contingency

import ngramstudio
from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.exploration.collocates import Collocates, Window, lines_near
from ngramstudio.analysis.exploration.keyness import Keyness, split_groups
from ngramstudio.analysis.search import Near
from ngramstudio.base.errors import InputError
from ngramstudio.corpus import TextOptions
from ngramstudio.counts.contingency import Contingency, critical_value


def test_adjacent_collocates_equal_nltks(letters):
    text = " ".join(path.read_text() for path in sorted(letters.glob("*/*")))
    corpus = ngramstudio.load(ngramstudio.text(text), TextOptions("whitespace", "none"))
    finder, nltk = BigramCollocationFinder.from_words(text.split()), BigramAssocMeasures
    rows = Collocates.of(Concordance.search(corpus.index(1), "the"), Window(0, 1)).rows()
    assert {r.word: r.together for r in rows} == {
        second: count for (first, second), count in finder.ngram_fd.items() if first == "the"
    }
    assert len(rows) > 20
    for row in rows:
        measures = nltk.likelihood_ratio, nltk.pmi, nltk.student_t, nltk.dice
        ours = abs(row.log_likelihood), row.mi, row.t_score, 2 ** (row.log_dice - 14)
        assert ours == pytest.approx([finder.score_ngram(m, "the", row.word) for m in measures])


def test_windows_equal_a_plain_scan_and_nltks_formulas(random_corpus):
    draw, corpus, documents = random_corpus
    window, near, ranges = Window(draw.randint(0, 4), draw.randint(1, 4)), Counter(), Counter()
    for document in documents:
        here = Counter()
        for words in ([w for w in segment if w.isalpha()] for segment in document):
            nodes = [k for k, word in enumerate(words) if word == "b"]
            offsets = [by for by in range(-window.left, window.right + 1) if by]
            inside = {k + by for k in nodes for by in offsets} & set(range(len(words)))
            here.update(words[k] for k in inside)
        near.update(here)
        ranges.update(set(here))
    found = Concordance.search(corpus.index(1), "b")
    rows = Collocates.of(found, window).rows()
    assert {r.word: (r.together, r.range) for r in rows} == {w: (near[w], ranges[w]) for w in near}
    for row in rows:
        table = row.together, (near.total(), row.total), corpus.stream().word_count
        assert abs(row.log_likelihood) == pytest.approx(
            BigramAssocMeasures.likelihood_ratio(*table)
        )
        assert row.mi == pytest.approx(BigramAssocMeasures.pmi(*table))
        lines = [
            len(lines_near(found, Near(row.word, window.left, window.right, side)))
            for side in ("", "left", "right")
        ]
        assert lines == [row.together, row.left, row.right]


def test_a_token_between_two_matches_goes_to_the_nearer(corpus_of):
    found = Concordance.search(corpus_of("x a b c x").index(1), "x")
    table = Collocates.of(found, Window(3, 3)).sorted_by("word", descending=False)
    assert [(r.word, r.left, r.right) for r in table.rows()] == [
        ("a", 0, 1),
        ("b", 0, 1),
        ("c", 1, 0),
    ]
    assert [row.word for row in table.without("A c").rows()] == ["b"]


def test_nothing_found_has_no_collocates(corpus_of):
    index = corpus_of("Alone.").index(1)
    for word in "alone", "absent":
        assert Collocates.of(Concordance.search(index, word)).rows() == []
    with pytest.raises(InputError, match="at least one side"):
        Window(0, 0)


def test_repulsion_is_negative():
    table = Contingency(np.array([1, 10, 19]), np.array([20, 20, 20]), 100, 200)
    low, even, high = table.log_likelihood
    assert (low, even) == (pytest.approx(-high), 0)
    assert high > 0


def test_critical_values_are_the_published_ones():
    levels = 0.05, 0.01, 0.001, 0.0001
    assert [critical_value(p) for p in levels] == pytest.approx(
        [3.84, 6.63, 10.83, 15.13], abs=0.01
    )


@pytest.mark.parametrize("order", [1, 3])
def test_keyness_equals_plain_counts_and_scipys_g_test(random_corpus, order):
    _, corpus, documents = random_corpus
    a, b = sides = Counter(), Counter()
    for number, document in enumerate(documents):
        for words in ([w for w in segment if w.isalpha()] for segment in document):
            sides[number % 2].update(zip(*(words[k:] for k in range(order)), strict=False))
    counts = [side.index(order) for side in split_groups(corpus, ["g0"])]
    rows = Keyness.of(*counts, order).rows()
    assert sorted(r[:3] for r in rows) == sorted((ngram, a[ngram], b[ngram]) for ngram in a | b)
    assert {r.ngram for r in Keyness.of(*counts, order, least=3).rows()} == {
        ngram for ngram, most in (a | b).items() if most >= 3
    }
    for row in rows[:4] + rows[-4:]:
        table = [[row.target, a.total() - row.target], [row.reference, b.total() - row.reference]]
        test = chi2_contingency(table, correction=False, lambda_="log-likelihood")
        assert (abs(row.log_likelihood), row.p) == pytest.approx((test.statistic, test.pvalue))
        marginals = a.total(), row.target + row.reference
        peer = BigramAssocMeasures.likelihood_ratio(row.target, marginals, a.total() + b.total())
        assert abs(row.log_likelihood) == pytest.approx(peer)


def test_log_ratio_counts_doublings(corpus_of):
    target, reference = corpus_of("a a a a b b c d").index(1), corpus_of("b a e e b b b b").index(1)
    table = Keyness.of(target, reference).sorted_by("ngram", descending=False)
    assert [row.log_ratio for row in table.rows()] == pytest.approx([2, math.log2(2 / 5), 1, 1, -2])
    assert [row.target_per_million for row in table.rows()] == [5e5, 2.5e5, 1.25e5, 1.25e5, 0]


def test_keywords_can_be_filtered(letters):
    sides = split_groups(ngramstudio.load(letters), ["sister"], ["keeper"])
    table = Keyness.of(*(side.index(1) for side in sides))

    def words(kept):
        return {row.ngram[0] for row in kept.rows()}

    assert words(table.significant(0.01)) == {row.ngram[0] for row in table.rows() if row.p < 0.01}
    assert words(table.significant(0.05, corrected=True)) == {"you"}
    assert {"garden", "lamp"} <= words(table.widespread(2)) and "apples" not in words(
        table.widespread(2)
    )
    assert words(table) - words(table.without("You lamp")) == {"you", "lamp"}
