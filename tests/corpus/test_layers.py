"""Text that comes with its words and layers. All samples here are model-written."""

from dataclasses import replace
from zipfile import ZipFile

import pytest

import ngramstudio as ngs
from ngramstudio.analysis.documents import preview
from ngramstudio.corpus import TextOptions, VocabularyLimit
from ngramstudio.corpus.given import opening
from ngramstudio.project import cache

TREEBANK = ngs.Document(
    "treebank",
    b"Sale del del mar ! Ya\n\nUn e-mail de Ana",
    layers={
        "word": "Sale de el de el mar ! Ya Un e-mail de Ana",
        "pos": "VERB ADP DET ADP DET NOUN PUNCT ADV DET NOUN ADP PROPN",
        "contraction": "_ del + del + _ _ _ _ _ _ _",
    },
)
TAGGED = ngs.Document("tagged", b"U.S. men", layers={"pos": "np nns", "lemma": "U.S. man"})


def segments(stream):
    return " | ".join(" ".join(words) for words in stream.segments())


def test_given_words_and_sentences_stand_beside_plain_text():
    corpus = ngs.load([ngs.text("An e-mail. Go"), TREEBANK, ngs.text(""), TAGGED, ngs.text("De")])
    assert segments(corpus.stream()) == (
        "an e mail | go | sale de el de el mar ya | un e-mail de ana | u.s. men | de"
    )
    assert segments(corpus.stream("pos")) == (
        "_ _ _ | _ | VERB ADP DET ADP DET NOUN ADV | DET NOUN ADP PROPN | np nns | _"
    )


@pytest.mark.parametrize("tokens", ["words", "whitespace"])
def test_the_parts_of_a_contraction_show_as_it_was_written(tokens):
    corpus = ngs.load(TREEBANK, TextOptions(tokens))
    assert [line.match for line in ngs.concordance(corpus, "de").lines()] == ["del", "del", "de"]


def test_any_opening_keeps_its_labels():
    for size in range(1, len(TREEBANK.utf8)):
        assert preview(opening(TREEBANK, size), TextOptions())


def test_a_project_keeps_layers_apart_from_its_settings(tmp_path):
    texts = TREEBANK, ngs.text("Plain"), replace(TAGGED, layers={"lemma": "é 語"})
    ngs.save(tmp_path / "a.ngs", texts)
    assert [each.layers for each in ngs.documents(tmp_path / "a.ngs")] == [d.layers for d in texts]
    with ZipFile(tmp_path / "a.ngs") as archive:
        assert b"PROPN" not in archive.read("project.json")


def test_the_cache_keeps_layers_and_tells_them_apart():
    settings = TextOptions(), VocabularyLimit()
    cache.store([TAGGED], *settings, ngs.load(TAGGED).suffix_array)
    assert segments(cache.load([TAGGED], *settings).stream.on_layer("pos")) == "np nns"
    for layers in None, {}, {"pos": "np nns", "lemma": "U.S. men"}:
        assert cache.load([replace(TAGGED, layers=layers)], *settings) is None
    assert cache.load([TAGGED], TextOptions(hyphens=True), VocabularyLimit()) is None
