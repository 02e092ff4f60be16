import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.analysis.report import Passage
from ngramstudio.corpus import Stream, TextOptions, Tokens, is_tokenised
from ngramstudio.corpus.options import TOKENISERS
from ngramstudio.corpus.typed import read_history, read_ngram

AWKWARD = "Ｗide\u3000ﬁn\xa0İt’s e\u0301te\u0301 free\xaddom 好.\u2003"


@pytest.mark.parametrize("name", sorted(TOKENISERS.keys() - {"subwords"}))
def test_tokens_start_and_end_where_they_were_written(name):
    document = ngs.text(AWKWARD)
    tokens = Tokens.tokenise([document], TextOptions(name))
    each = np.arange(len(tokens))
    pieces = [document.utf8[a:b].decode() for _, a, b in tokens.locate(each, each)]
    assert "".join(pieces) == (AWKWARD if name == "characters" else "".join(AWKWARD.split()))


def test_a_passage_of_characters_may_end_in_a_wide_space():
    passage = Passage.of(Stream.from_text("é\xa0好\u3000", TextOptions("characters")))
    spans = zip(passage.starts, passage.stops, strict=True)
    assert [passage.text[start:stop] for start, stop in spans] == ["é", "\xa0", "好"]


def test_a_concordance_line_holds_its_whole_match():
    corpus = ngs.load(ngs.text("For FREE\xadDOM and ﬁne freedom."))
    lines = ngs.concordance(corpus, "freedom").lines(width=1)
    assert [line.match for line in lines] == ["FREE\xadDOM", "freedom"]


@pytest.mark.parametrize("name", sorted(TOKENISERS.keys() - {"subwords"}))
def test_spelt_tokens_read_back(name):
    options = TextOptions(name)
    tokens = read_ngram("It’s the Sea", options)
    assert read_ngram(options.tokeniser.spell(tokens), options) == tokens


@pytest.mark.parametrize(
    ("name", "unfinished"), [("words", ["se", "it’"]), ("whitespace", ["se", "it’", "so,"])]
)
def test_which_typed_words_may_be_unfinished(name, unfinished):
    typed = "se", "it’", "so,", "sea ", ""
    assert list(filter(TextOptions(name).tokeniser.unfinished, typed)) == unfinished


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("words", "Ask Mr.", "<s> ask mr"),
        ("words", "Go.", "<s> go </s> <s>"),
        ("words", "a <unk>", "<s> a <unk>"),
        ("whitespace", "a\n", "<s> a </s> <s>"),
        ("characters", "Go", "<s> g o"),
        ("characters", "Go,  ", "<s> g o ␣"),
        ("characters", "Go.", "<s> g o ␣"),
        ("characters", "Go. ", "<s> g o </s> <s>"),
    ],
)
def test_a_typed_context_is_read_without_a_corpus(name, text, expected, monkeypatch):
    monkeypatch.setattr(Tokens, "tokenise", None)
    assert read_history(text, TextOptions(name)) == tuple(expected.split())


def test_options_describe_themselves():
    assert TextOptions("whitespace").description == (
        "runs between white space (case kept, with punctuation), a sentence on each line"
    )
    assert TextOptions().description == (
        "words, as ICU finds them (lower case, without punctuation), sentence by sentence"
    )


def test_the_penn_treebank_is_tokenised_already(tmp_path):
    for text in pytest.importorskip("treebank").penn.values():
        (tmp_path / "ptb.txt").write_text(text)
        assert is_tokenised(ngs.documents(tmp_path / "ptb.txt"))
        assert is_tokenised([ngs.text(line) for line in text.splitlines()])


def test_wikitext_is_tokenised_already_and_a_novel_is_not(shared):
    assert is_tokenised(ngs.documents(shared / "corpora/wikitext-2/valid.txt"))
    assert not is_tokenised(ngs.documents(shared / "corpora/austen/austen.txt"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", False),
        ("Rare words become <unk> in training.", False),
        ("Rare words become <unk> here.\nWhy?\nSince <unk> is handy.\nThat is all.\nYes.", False),
        ("We write `<unk>`, or (<unk>).\n" * 50, False),
        (("The sea was calm.\n" * 200 + "It has <unk> in it.\n") * 10, False),
        ("a <unk> b\n<unk> a\nb", True),
        ("the <unk> said\nno it did n't\nit rose N %\n" * 10, True),
    ],
    ids=range(7),
)
def test_prose_that_mentions_unk_is_not_tokenised(text, expected):
    assert is_tokenised([ngs.text(text)]) == expected
