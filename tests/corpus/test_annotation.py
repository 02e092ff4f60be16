"""Counting a layer, and automatic layers. All samples here are model-written."""

import shutil
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import pytest

import ngramstudio as ngs
from ngramstudio.base.errors import Cancelled
from ngramstudio.corpus import TextOptions, tagger
from ngramstudio.corpus.languages import LEMMATISED
from ngramstudio.ui.panels.documents.preview import PreviewPanel
from ngramstudio.ui.widgets import dialogs

HARBOUR = Path(__file__).resolve().parents[2] / "docs/examples/harbour.conllu"
TEXT = "“Old gulls”  don’t\nfly.[1] Café gulls flew!"


def counted(corpus, layer=""):
    return " | ".join(" ".join(labels) for labels in corpus.stream(layer).segments())


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """A spaCy pipeline that tags by rules, so that its answers are known."""
    pipeline = pytest.importorskip("spacy").blank("en")
    rules = pipeline.add_pipe("attribute_ruler")
    known = {"gulls": "gull NOUN", "flew": "fly VERB", "fly": "fly VERB", "do": "do AUX"}
    for word, labels in known.items():
        rules.add([[{"LOWER": word}]], dict(zip(["LEMMA", "POS"], labels.split(), strict=True)))
    folder = tmp_path_factory.mktemp("model")
    pipeline.to_disk(folder)
    return folder


def test_a_layer_is_counted_as_a_text_of_its_labels_would_be(command, tmp_path):
    blocks = HARBOUR.read_text().strip().split("\n\n")
    rows = [[line.split("\t") for line in block.split("\n")] for block in blocks]
    tags = (" ".join(row[3] for row in each if row[0].isdecimal()) for each in rows)
    (tmp_path / "tags.txt").write_text("\n".join(tags).replace(" PUNCT", ""))
    plain, layered = [tmp_path / "tags.txt", "--tokens", "whitespace"], [HARBOUR, "--layer", "pos"]
    for name in "count", "good-turing":
        assert command(name, *layered, "--order", 2) == command(name, *plain, "--order", 2)
    assert command("predict", "DET ADJ", "--train", *layered) == command(
        "predict", "DET ADJ", "--train", *plain
    )
    expected = command("perplexity", plain[0], "--train", *plain)["perplexity"]
    command("train", *layered, "-o", tmp_path / "m.arpa")
    found = command("perplexity", HARBOUR, "--arpa", tmp_path / "m.arpa")["perplexity"]
    assert found == pytest.approx(expected, rel=1e-5)


def test_limits_and_subcorpora_keep_to_the_layer():
    texts = [ngs.text("Gulls flew. A gull flies.", group="sea"), ngs.text("Oaks", group="land")]
    options, limit = TextOptions(language="English", layer="lemma"), ngs.VocabularyLimit(2)
    sea = ngs.load(texts, options, limit=limit).where(ngs.DocumentFilter(("sea",)))
    assert counted(sea) == "gull fly | <unk> gull fly"
    assert counted(sea.unlimited()) == "gull fly | a gull fly"
    assert counted(sea, "word") == "gulls flew | a gull flies"


def test_the_files_lemmas_stand_beside_automatic_ones():
    given = ngs.Document("given", b"saw", layers={"lemma": "saw"})
    corpus = ngs.load([given, ngs.text("saw")], TextOptions(language="en"))
    assert counted(corpus, "lemma") == "saw | see"
    assert ngs.layers(corpus)[1].source == "the files, simplemma (automatic)"
    assert "automatic lemmas" in ngs.concordance(corpus, '[lemma="see"]').description
    assert not ngs.layers(ngs.load(given, TextOptions(language="en")))[1].automatic


def test_the_languages_are_simplemmas():
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    assert set(LEMMATISED) == SUPPORTED_LANGUAGES


def test_lemmas_against_a_treebank(shared):
    from benchmarks.accuracy.lemmas import accuracy

    assert accuracy(shared / "corpora/treebanks/en_ewt-ud-test.conllu.gz", "en")[0] > 96.3


def test_a_taggers_labels_lie_on_our_tokens(model):
    texts = [ngs.text(TEXT), ngs.text(""), ngs.text(" gulls")]
    corpus = ngs.load(texts, TextOptions(tagger=str(model), language="en"))
    assert counted(corpus, "pos") == "_ NOUN AUX VERB | _ NOUN VERB | NOUN"
    assert counted(corpus, "lemma") == "old gull do fly | café gull fly | gull"


def test_stored_trees_follow_other_token_settings():
    from zlib import crc32

    from ngramstudio.reading.document import Tagging

    text = b"Sea-gulls eat fish"
    layers = {"deprel": "compound punct nsubj ROOT dobj", "head": "2 1 1 0 -1"}
    document = ngs.Document(
        "a", text, tagging=Tagging("m", "m 1", crc32(text), "0 3 1 6 4", layers)
    )
    for hyphens, subjects in (False, [("nsubj", "gulls")]), (True, [("nsubj", "sea-gulls")]):
        rows = ngs.relations(ngs.load(document, TextOptions(hyphens=hyphens, tagger="m")), "eat")
        assert sorted(row[:2] for row in rows) == [("dobj", "fish"), *subjects]


def test_tagging_reports_progress_and_can_be_cancelled(model):
    def listen(stage, done):
        if stage == "Tagging" and done:
            progress.cancel()

    progress = ngs.Progress(listen)
    with pytest.raises(Cancelled):
        ngs.load(ngs.text("Gulls fly. " * 500), TextOptions(tagger=str(model)), progress=progress)


def test_a_changed_text_is_tagged_again(model):
    options = TextOptions(tagger=str(model), layer="pos")
    (tagged,) = ngs.load(ngs.text("gulls fly"), options).documents
    assert counted(ngs.load(replace(tagged, utf8=b"fly gulls"), options)) == "VERB NOUN"


def test_a_missing_model_is_named(model, refusal, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT, "utf-8")
    assert "spacy download" in refusal("count", tmp_path / "a.txt", "--tagger", "json")
    (tmp_path / "config.cfg").write_text("nonsense")
    assert "cannot load" in refusal("count", tmp_path / "a.txt", "--tagger", tmp_path)


def test_the_window_annotates_and_a_project_keeps_the_tags(studio, model, command):
    copy = shutil.copytree(model, studio.folder / "model")
    studio.workspace("Explore")
    studio.open_text(TEXT)
    studio.reveal(PreviewPanel)
    studio.choose("Language", "English")
    studio.choose("Layer", "Lemmas (automatic)")
    assert counted(studio.session.corpus).endswith("café gull fly")
    studio.choose("Language", "No language")
    assert not studio.find_all("Layer")

    with patch.object(dialogs, "folder_to_open", lambda *_: [str(copy)]):
        studio.pop_up("Tagger", "A spaCy model in a folder…")
    studio.choose("Layer", "Parts of speech (automatic)")
    shutil.rmtree(copy)
    tagger._pipeline.cache_clear()
    path = studio.save_and_reopen()
    studio.pop_up("Word rules", 0)
    assert studio.session.options.hyphens
    assert counted(studio.session.corpus) == "_ NOUN AUX VERB | _ NOUN VERB"
    assert command("concordance", "NOUN VERB", path)["total"] == 1
