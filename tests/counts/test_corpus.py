import multiprocessing
import pickle
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.analysis.exploration.keyness import split_groups
from ngramstudio.base.errors import Cancelled
from ngramstudio.base.lazy import REMEMBERED, Lock, remembered
from ngramstudio.corpus import Stream
from ngramstudio.corpus.layers import Layer
from ngramstudio.corpus.tokenised import AS_GIVEN, as_document
from ngramstudio.counts import Corpus, CountsOnly, DocumentFilter, index
from tests.oracle import MARKED, load, ngrams, random_sentences

TWICE = ngs.VocabularyLimit(min_count=2)
DOCUMENTS = (
    ngs.text("gull gull tide\nreef tide", "log", "sea"),
    ngs.text("reef oak oak", "diary", "land"),
    ngs.text("gull elm", "letter", "land"),
)


def unigrams(corpus):
    return {word: count for (word,), count in ngs.count(corpus, 1, top=0) if "s>" not in word}


@pytest.mark.parametrize("limit", [None, TWICE, ngs.VocabularyLimit(size=1)])
@pytest.mark.parametrize("tokens", ["words", "whitespace", "characters"])
@pytest.mark.parametrize("chosen", [DocumentFilter(("land",)), DocumentFilter(names=("log",))])
def test_a_part_is_as_if_nothing_else_had_been_opened(chosen, tokens, limit):
    options, documents = ngs.TextOptions(tokens), tuple(filter(chosen.accepts, DOCUMENTS))
    part = Corpus.from_documents(DOCUMENTS, options, limit).where(chosen)
    alone = Corpus.from_documents(documents, options, limit)
    assert part.documents == documents
    for ours, theirs in (
        (part, alone),
        (part.unlimited(), Corpus.from_documents(documents, options)),
    ):
        assert list(ours.stream().segments()) == list(theirs.stream().segments())
        assert set(ours.stream().vocabulary.words) == set(theirs.stream().vocabulary.words)


def test_a_group_is_limited_by_its_own_counts():
    sea = Corpus.from_documents(DOCUMENTS, MARKED, TWICE).where(DocumentFilter("sea"))
    assert unigrams(sea) == {"gull": 2, "tide": 2, "<unk>": 1}


def test_the_count_command_limits_a_group_by_its_own_counts(tmp_path, command):
    ngs.save(tmp_path / "p.ngs", Corpus.from_documents(DOCUMENTS, MARKED, TWICE))
    found = command("count", tmp_path / "p.ngs", "--group", "sea", "--order", 1)
    counts = {row["ngram"][0]: row["count"] for row in found["top"] if "s>" not in row["ngram"][0]}
    assert counts == {"gull": 2, "tide": 2, "<unk>": 1}


def test_keyness_sides_have_no_limit():
    _, land = split_groups(Corpus.from_documents(DOCUMENTS, MARKED, TWICE), ["sea"])
    assert unigrams(land) == {"oak": 2, "reef": 1, "gull": 1, "elm": 1}


def test_a_filter_is_a_value_and_its_part_is_built_once():
    corpus = Corpus.from_documents(DOCUMENTS)
    assert corpus.where(DocumentFilter()) is corpus is corpus.unlimited()
    land = corpus.where(DocumentFilter(["land"]))
    assert land is corpus.where(DocumentFilter("land"), ngs.Progress())
    assert unigrams(land.where(DocumentFilter(names=("letter",)))) == {"gull": 1, "elm": 1}


def test_a_part_that_is_no_longer_in_use_is_freed_with_its_index():
    corpus = Corpus.from_documents(DOCUMENTS)
    land = corpus.where(DocumentFilter("land"))
    ngs.train(land, "deleted")
    held = weakref.ref(land), weakref.ref(land.suffix_array)
    del land
    assert [each() for each in held] == [None, None]


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        (DocumentFilter(("air",)), "no group 'air'. Choose from: 'sea', 'land'"),
        (DocumentFilter(names=("note",)), "no document 'note'. Choose from: 'log'"),
        (DocumentFilter(("sea",), ("diary",)), "has no words"),
    ],
)
def test_a_filter_that_finds_nothing_is_refused(chosen, message):
    with pytest.raises(ngs.InputError, match=message):
        Corpus.from_documents(DOCUMENTS).where(chosen)


def test_tokens_in_lists_are_taken_as_they_stand():
    sentences = [["New\xa0York", "<unk>", "U.S.", ","], ["ﬁn", "\x85", "Don’t"]]
    corpus = Corpus.from_documents([as_document(sentences)], AS_GIVEN)
    assert list(map(list, corpus.stream().segments())) == sentences


def test_sentences_in_lists_stay_apart_in_prose():
    corpus = Corpus.from_documents([as_document([["a", "b"], ["c"]])])
    assert list(corpus.stream().segments()) == [("a", "b"), ("c",)]


@pytest.mark.parametrize("sentences", [["a b"], [["a b"]], [["a", ""]], [[1]], [None]])
def test_what_is_not_a_list_of_tokens_is_refused(sentences):
    with pytest.raises(ngs.InputError, match="token"):
        as_document(sentences)


def test_earlier_tokens_are_reused_only_if_they_were_cut_alike():
    documents = [ngs.text("A\xa0b c")]
    earlier = Corpus.from_documents(documents, MARKED)
    folded = Corpus.from_documents(documents, replace(MARKED, case="lower"), earlier=earlier)
    assert folded.stream().tokens.starts is earlier.stream().tokens.starts
    assert list(folded.stream().segments()) == [("a", "b", "c")]
    strict = Corpus.from_documents(documents, replace(MARKED, ascii_spaces=True), earlier=earlier)
    assert list(strict.stream().segments()) == [("A\xa0b", "c")]


def test_a_layer_runs_beside_the_words():
    corpus = Corpus.from_documents([ngs.text("Gulls, they fly.")])
    with pytest.raises(ngs.InputError, match=r"no parts of speech .* It has: word"):
        corpus.stream("pos")
    tokens = corpus.stream().tokens
    tags = Layer(["NOUN", "PUNCT", "PRON", "VERB"], np.array([0, 1, 2, 3, 1]))
    tagged = Stream.of(replace(tokens, layers={**tokens.layers, "pos": tags}), corpus.options)
    assert list(Corpus(tagged).stream("pos").segments()) == [("NOUN", "PRON", "VERB")]


def test_an_index_has_exactly_the_order_asked_for(tmp_path):
    sentences = random_sentences(4)
    corpus = load(sentences)
    second = corpus.index(2)
    ngs.train(corpus, order=5)
    assert (corpus.index(3).order, second.order, corpus.counted_order) == (3, 2, 5)
    assert corpus.index(2) is second
    assert corpus.index(3).counts[3] is corpus.index(5).counts[3]
    written = ngs.write_counts(corpus.index(3), tmp_path / "a.counts")
    assert written[1:] == [len(ngrams(sentences, n, True)) for n in (2, 3)]
    for gram, count in ngrams(sentences, 4, True).items():
        assert len(second.occurrences(gram)) == count


def test_nothing_is_counted_twice(monkeypatch):
    corpus = load(random_sentences(4))
    tuned = corpus.validated_on(corpus.stream())
    tuned.index(4)
    monkeypatch.setattr(index, "count_up_to", None)
    assert [corpus.index(n) for n in (1, 4)] == [tuned.index(n) for n in (1, 4)]


@pytest.fixture
def bigram_file(tmp_path):
    ngs.write_counts(load(random_sentences(5)).index(2), tmp_path / "two.counts")
    return tmp_path / "two.counts"


def test_counts_without_text_say_what_they_lack(bigram_file):
    counts = CountsOnly.read(bigram_file)
    assert not isinstance(counts, Corpus)
    assert (counts.has_text, counts.index(2).has_text, counts.validation) == (False, False, None)
    assert (counts.index(1).order, counts.index(1)) == (1, counts.index(1))
    with pytest.raises(ngs.InputError, match="stops at order 2"):
        counts.index(3)
    with pytest.raises(ngs.InputError, match="needs the text"):
        counts.with_text()
    with pytest.raises(ngs.InputError, match="without their text"):
        counts.index(2).with_text()


def test_a_corpus_shows_itself_with_its_text_escaped():
    corpus = Corpus.from_documents([ngs.text("a b a", group="<b>&")])
    assert repr(corpus) == "<Corpus of 1 document, 3 tokens and 2 types>"
    assert '<td class="words">&lt;b&gt;&amp;</td><td>1</td>' in corpus._repr_html_()


def test_a_corpus_that_has_been_used_pickles(bigram_file):
    corpus = Corpus.from_documents(DOCUMENTS, MARKED, TWICE, DOCUMENTS[:1])
    ngs.train(corpus, "deleted")
    ngs.concordance(corpus, "g*")
    sea = unigrams(corpus.where(DocumentFilter("sea")))
    copy, third = pickle.loads(pickle.dumps((corpus, corpus.index(3))))
    assert copy.index(3) is third
    assert ngs.count(copy, 4, top=0) == ngs.count(corpus, 4, top=0)
    assert unigrams(copy.where(DocumentFilter("sea"))) == sea
    assert len(ngs.concordance(copy, "g*")) == 3
    counts = CountsOnly.read(bigram_file)
    assert ngs.count(pickle.loads(pickle.dumps(counts)), 2) == ngs.count(counts, 2)


def test_threads_share_one_build_and_a_cancelled_one_is_forgotten():
    corpus, calls, together = load([["a"]]), [], threading.Barrier(4)

    @remembered
    def derived(corpus, setting, progress):
        progress.check()
        calls.append(setting)
        return object()

    def ask(_):
        together.wait()
        return derived(corpus, 0, ngs.Progress())

    cancelled = ngs.Progress()
    cancelled.cancel()
    with pytest.raises(Cancelled):
        derived(corpus, 0, cancelled)
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(ask, range(4)))) == 1
    assert calls == [0]
    for setting in (*range(REMEMBERED + 1), 0):
        derived(corpus, setting, ngs.Progress())
    assert calls == [*range(REMEMBERED + 1), 0]


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_forked_process_scores_a_large_text_while_a_lock_is_held():
    corpus = load(random_sentences(1, 45_000, 40))
    model = ngs.train(corpus)
    expected = model.score(corpus.stream()).perplexity
    context, lock = multiprocessing.get_context("fork"), Lock()
    results = context.Queue()

    def score():
        with lock:
            results.put(model.score(corpus.stream()).perplexity)

    child = context.Process(target=score)
    with ThreadPoolExecutor(1) as other_thread:
        other_thread.submit(lock.__enter__).result()
        child.start()
    try:
        assert results.get(timeout=60) == expected
    finally:
        child.kill()
        child.join()
