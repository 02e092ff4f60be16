"""All samples here are model-written."""

import random
import unicodedata

import pytest

import ngramstudio as ngs
from ngramstudio.corpus import Stream, TextOptions, spans, vocabulary
from ngramstudio.corpus.typed import read_history, read_ngram


def sentences(text, **options):
    stream = ngs.load(ngs.text(text), TextOptions(**options)).stream()
    return [" ".join(words) for words in stream.segments()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (unicodedata.normalize("NFD", "Él pidió café"), "él pidió café"),
        ("We don’t, ‘they’ don't, you don´t", "we don't they don't you don't"),
        ("won\xadder\xadful ﬁrst oﬃce \u200eleft\u200f", "wonderful first office left"),
        ("a\xa0b\u202fc\u200bd\u3000e _very_ long--ago", "a b c d e very long ago"),
        ("IŞIK İki kapıyı açtı Irmak", "ışık iki kapıyı açtı ırmak"),
        ("I saw İzmir", "i saw izmir"),
        ("In May I met Işık on a slow train to AĞRI", "in may i met ışık on a slow train to ağrı"),
        ("Die STRAẞE, l’été, ЁЛКА", "die straße l' été ёлка"),
        ("我们今天在学校学习历史", "我们 今天 在 学校 学习 历史"),
        ("ฉันชอบแมว", "ฉัน ชอบ แมว"),
        ("बच्चे हिन्दी पढ़ते", "बच्चे हिन्दी पढ़ते"),
        ("كتـــاب ﻻ می\u200cروم", "كتاب لا می\u200cروم"),
        ("a <s> b <unk> 3.50 😀 c", "a s b unk 3.50 😀 c"),
    ],
)
def test_what_looks_the_same_counts_the_same(text, expected):
    assert sentences(text) == [expected]


@pytest.mark.parametrize(
    "marked",
    [
        "Mr. Hale met Dr. J. R. Osei at 3.50 p.m. on Jan. 4. | He left.",
        "the cat sat. | the dog ran! | did it? | yes",
        '"Oh! my dear," said I. | "Is it you?" she asked. | "Yes. | It is."',
        "Pens, ink, etc. were sold, e.g. Indian ink, etc. | She said no. | See No. 5 now.",
        "Er kam am 3. Oktober, z.B. mit Prof. Lang usw. heim. | Gut.",
        "Er kam z. B. mit dem Rad, d. h. langsam. | Gut.",
        "«\xa0Viens\xa0!\xa0» | M. Blanc resta.",
        "Он жил в г. Твери на ул. Мира, т. е. дома. | Да.",
        "他说：“你好。”|我们走。|“好！”",
        "See Vol. II and Fig. A of the Univ. press. | I am 25. | Cmdr. Roe is 30. | He left.",
        "Das 2. Kapitel, vgl. Abb. 3, lobt den 1. FC Ulm. | Er wurde 40. | Gut.",
        "Ev 19. yüzyılda yapıldı. | Dhr. Smit kwam bijv. hier. | Han kom t.ex. igår. | Ja.",
        "वह आया। | वह गया।",
        "هل جاء؟ | نعم.",
        "A wrapped\nline goes on\n \n|but a blank line ends it",
        "He waited... and waited.--|Then he left.",
    ],
)
def test_sentences_end_where_a_reader_would_end_them(marked):
    expected = [" ".join(sentences(piece, boundaries="none")) for piece in marked.split("|")]
    assert sentences(marked.replace("|", "")) == expected


def test_the_options_change_the_tokens():
    text = "The cat, too.\nIt's here"
    assert sentences(text, case="keep", punctuation=True) == ["The cat , too .", "It's here"]
    assert sentences(text, boundaries="none") == ["the cat too it's here"]
    assert sentences(text, tokens="whitespace") == ["The cat, too.", "It's here"]
    assert sentences("A b, e\u0301.\nC", tokens="characters") == ["a ␣ b ␣ é", "c"]


def test_markers_are_boundaries_only_where_they_wrap_a_line():
    text = "<s> a b </s>\n <s>c <s> d</s> \ne </s> <unk>"
    assert sentences(text, tokens="whitespace") == ["a b", "c \\<s> d", "e \\</s> <unk>"]
    assert sentences(text)[:2] == ["a b", "c s d"]


def test_chunks_equal_pythons_split_wherever_blocks_are_cut(monkeypatch):
    draw = random.Random(0)
    pieces = ["a", "b", "é", "語", "😀", "a" * 9, " ", " ", "\n", "\xa0", "\u3000", "\u2003", "…"]
    for block in (*range(1, 12), 100, 5000):
        monkeypatch.setattr(spans, "_BLOCK", block)
        text = "".join(draw.choices(pieces, k=1500))
        found = spans.chunks(text.encode())
        forms = found.strings()
        assert [forms[k] for k in found.ids] == text.split()
        assert len(forms) == len(set(forms))


@pytest.mark.parametrize("tokens", ["words", "whitespace", "characters"])
def test_offsets_lead_back_to_the_original_spelling(tokens):
    texts = ["😀 “Ça\xa0va?” _Très_ bien.", "", "...", "我们在学校。 ﬁn"]
    corpus = Stream.from_documents(map(ngs.text, texts), TextOptions(tokens)).tokens
    every = list(range(len(corpus)))
    for token, (document, start, stop) in enumerate(corpus.locate(every, every)):
        form = corpus.forms[corpus.ids[token]]
        assert form == " " or document.utf8[start:stop].decode() == form


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        ({"min_count": 2}, "a a a b b <unk> <unk>"),
        ({"size": 3}, "a a a b b <unk> c"),
        ({"words": ("B", "z")}, "<unk> <unk> <unk> b b <unk> <unk>"),
    ],
)
def test_words_outside_a_vocabulary_limit_become_unk(limit, expected):
    corpus = ngs.load(ngs.text("a a a b b d c"), limit=ngs.VocabularyLimit(**limit))
    assert list(corpus.stream().segments()) == [tuple(expected.split())]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "<s>"),
        ("Inferior TO", "<s> inferior to"),
        ("He left. ", "<s> he left </s> <s>"),
        ("He left. she", "<s> he left </s> <s> she"),
        ("<s> Mr.", "<s> mr"),
        ("a <unk> b </s> c", "<s> a <unk> b </s> <s> c"),
    ],
)
def test_typed_text_is_read_like_the_corpus(text, expected):
    assert read_history(text, TextOptions()) == tuple(expected.split())


def test_a_phrase_stops_at_its_last_word():
    assert read_ngram("the end.", TextOptions()) == ("the", "end")
    assert read_ngram("<s> end </s>", TextOptions()) == ("<s>", "end", "</s>")
    assert read_ngram("a b", TextOptions("characters")) == ("a", "␣", "b")


@pytest.mark.parametrize("huge", [0, 10**9])
def test_a_vocabulary_finds_its_words_by_either_table(huge, monkeypatch):
    monkeypatch.setattr(vocabulary, "_HUGE", huge)
    words = [*vocabulary.MARKERS, *(f"wörd {k}" * (1 + k % 5) for k in range(3000))]
    found = vocabulary.Vocabulary.of_distinct(words)
    assert found.encode([*words, "", "other"], default=-7).tolist() == [*range(3003), -7, -7]
    assert (found.id(words[9]), "other" in found, found.id("other", 2)) == (9, False, 2)
