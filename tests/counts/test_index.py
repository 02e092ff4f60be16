from collections import Counter

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.analysis.concordance import Concordance
from ngramstudio.base.errors import Cancelled
from ngramstudio.counts import sorting
from tests.oracle import MARKED, ODD, STREAM, Oracle, load, ngrams, random_sentences


@pytest.mark.parametrize("options", [MARKED, STREAM], ids=["sentences", "stream"])
def test_counts_and_occurrences_equal_a_plain_scan(options):
    for sentences in (*ODD.values(), *map(random_sentences, range(4))):
        corpus = load(sentences, options)
        for order in 1, 2, 3, 7, 20:
            expected = ngrams(sentences, order, options.marked)
            assert dict(ngs.count(corpus, order, top=0)) == expected
            spectrum = corpus.index(order).spectrum(order)
            assert dict(zip(*spectrum, strict=True)) == Counter(expected.values())
            for index in corpus.index(order), load(sentences, options).index(1):
                for gram, count in list(expected.items())[:15]:
                    starts = index.occurrences(gram)
                    words = {
                        index.vocabulary.decode(index.stream.ids[s : s + order]) for s in starts
                    }
                    assert (len(set(starts)), words) == (count, {gram})


@pytest.mark.parametrize("regions", [1, 3])
def test_counts_are_right_when_the_work_is_split_between_threads(regions, monkeypatch):
    monkeypatch.setattr(sorting, "_REGIONS", regions)
    monkeypatch.setattr(sorting, "_STRIDE", 10_000)
    sentences = random_sentences(1, 45_000, 40)
    for corpus in load(sentences), load(sentences).without_text():
        assert dict(ngs.count(corpus, 4, top=0)) == ngrams(sentences, 4, True)


@pytest.mark.parametrize("options", [MARKED, STREAM], ids=["sentences", "stream"])
def test_every_count_in_an_explanation_opens_exactly_that_many_lines(options):
    sentences = random_sentences(2, 80)
    model = ngs.train(load(sentences, options), order=4)
    index, oracle = model.counts, Oracle(sentences, 4, options.marked)
    for *history, word in [*list(oracle.counts[4])[:25], *list(oracle.counts[2])[:25]]:
        for step in model.forecast(history).explain(word).steps[:-1]:
            own = Concordance.of(index, (*step.context, word))
            all_ = Concordance.of_context(index, step.context)
            assert (len(own), len(all_)) == (step.count, step.context_count)
            if step.adjusted_name:
                distinct = len(own.continuations(index)), len(all_.continuations(index))
                assert distinct == (step.adjusted_count, step.adjusted_total)


def test_ranges_of_a_stream_are_segments_of_their_own():
    stream = load([list("abcd"), list("efg")]).stream()  # <s> a b c d </s> <s> e f g </s>
    part = stream.take(np.array([2, 4, 9]), np.array([4, 8, 11]))
    assert list(part.segments()) == [("b", "c"), ("d",), ("e",), ("g",)]


def test_validation_text_is_not_among_the_counted_text():
    corpus = load([[f"s{k}", "end"] for k in range(30)])
    kept, held = corpus.validation
    assert [words[0] for words in held.segments()] == ["s9", "s19", "s29"]
    assert (kept.index(1).count(["s9"]), kept.index(1).count(["end"])) == (0, 27)


def test_a_cancelled_count_can_be_taken_up_again():
    corpus = load(random_sentences(3))
    progress = ngs.Progress(lambda stage, _: "3-grams" in stage and progress.cancel())
    with pytest.raises(Cancelled):
        corpus.index(5, progress)
    assert corpus.counted_order == 0
    assert dict(ngs.count(corpus, 5, top=0)) == ngrams(random_sentences(3), 5, True)


@pytest.mark.parametrize("order", [0, 21])
def test_an_order_out_of_range_is_refused(order):
    with pytest.raises(ngs.InputError, match="from 1 to 20"):
        load(ODD["one word"]).index(order)
