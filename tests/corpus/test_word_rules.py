"""All samples here are model-written."""

import random

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.corpus import Stream, TextOptions, Tokens, Vocabulary, spans
from ngramstudio.corpus.collation import dictionary_ranks
from ngramstudio.corpus.typed import read_ngram


def tokens(*texts, **options):
    stream = Stream.from_documents(map(ngs.text, texts), TextOptions(**options))
    return " | ".join(" ".join(words) for words in stream.segments())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rain, #Rain #a#b2 @town_hall's #1 C#", "rain #rain #a #b2 @town_hall 's 1 c"),
        ("#हिन्दी #été_2 我爱#春天#很美", "#हिन्दी #été_2 我 爱 #春天# 很美"),
        ("Ask a.b+c@mail.co.uk, or @a@b.social.", "ask a.b+c@mail.co.uk or @a@b.social"),
        ("See (https://a.org/B_(c)?d=1&e). Go", "see https://a.org/b_(c)?d=1&e | go"),
        ("At www.a.org, or a.org/b-c and/or 3@5", "at www.a.org or a.org/b-c and or 3 5"),
        ("看https://a.cn/b了", "看 https://a.cn/b 了"),
        ("I ❤️ it❤ © ★ 👩‍🔬👍🏽 🇫🇷! 😀 Yes", "i ❤ it ❤ 👩‍🔬 👍🏽 🇫🇷 😀 | yes"),
        ("L’École qu'il n'y a, jusqu´à l' eau", "l' école qu' il n' y a jusqu' à l' eau"),
        ("aujourd'hui quelqu'un presqu'île", "aujourd'hui quelqu'un presqu'île"),
        ("Dell'anno c'è un'ora, un po' d'acqua", "dell' anno c' è un' ora un po d' acqua"),
        ("'that is all' o'clock d'ye ma'am all's", "that is all o'clock d'ye ma'am all's"),
        ("The ſhip was loſt", "the ship was lost"),
        ("So clean.We go.I know.Ёж Note:This", "so clean | we go | i know | ёж note this"),
        ("a Ph.D, B.Sc, ASP.NET, Node.js, Mr.Hale", "a ph.d b.sc asp.net node.js mr hale"),
        ("It grew.[1][2–4] So[12] far.[citation\nneeded] No.[a] On", "it grew | so far | no | on"),
        ("Ice¹² froze.³ In km² or 10³ [1913] [s]he", "ice froze | in km ² or 10 ³ 1913 s he"),
        ("neigh¬\nbour ex\xad \n  tra dash -\nno", "neighbour extra dash no"),
        ("Rivers and riv-\ners, well-\nknown", "rivers and rivers well known"),
        ("to-day to-day today to-\nday", "to day to day today to day"),
        ("rivers riv-\n\ners", "rivers riv | ers"),
        (
            "rivers " + "riv-\ners " * 10 + "sum-\nmit far-\nrivers",
            "rivers " * 11 + "summit far rivers",
        ),
        ("— Już? — spytał. — Tak.", "już spytał | tak"),
        ("—¿Vienes? —dijo él. Sí.", "vienes dijo él | sí"),
        ("Karl XII. kam 9 n. Chr. nie. Gut", "karl xii kam 9 n chr nie | gut"),
    ],
    ids=range(24),
)
def test_words_are_what_people_wrote(text, expected):
    assert tokens(text) == expected


def test_a_document_is_its_own_evidence_for_broken_words():
    assert tokens("rivers", "riv-\ners") == "rivers | riv ers"
    assert tokens("rivers riv-\ners", boundaries="lines") == "rivers riv | ers"


def test_what_is_dropped_or_joined_leaves_no_word_behind():
    corpus = ngs.load(ngs.text("Rivers[1] and riv-\ners.²"), TextOptions(punctuation=True))
    assert corpus.stream().vocabulary.words[3:] == ["rivers", "and", "."]


def test_the_switches(command, tmp_path):
    (tmp_path / "a.txt").write_text("l'eau well-known far-\noff #tag - a--b", encoding="utf-8")

    def read(*options):
        return command("tokens", tmp_path / "a.txt", *options)["documents"][0]["sentences"][0]

    assert read() == ["l'", "eau", "well", "known", "far", "off", "#tag", "a", "b"]
    switched = read("--keep-hyphens", "--keep-elisions", "--split-addresses")
    assert switched == ["l'eau", "well-known", "far-off", "tag", "a", "b"]


def test_an_older_model_file_keeps_the_rules_that_it_was_counted_with(command, tmp_path):
    text, model = tmp_path / "a.txt", tmp_path / "m.arpa"
    text.write_text("l'eau de #pluie")
    switches = "--keep-elisions", "--split-addresses"
    command("train", text, "-o", model, "--estimator", "witten-bell", *switches)
    written = model.read_text()
    model.write_text(written.replace(" hyphens=no elision=no addresses=no", ""))
    assert model.read_text() != written
    assert command("perplexity", text, "--arpa", model)["unknown"] == 0


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("#love", ["#Love"]),
        ("love", ["love"]),
        ("#*", ["#Love"]),
        ("l'eau", ["l’eau"]),
        ("l'e*", ["l’eau"]),
        ("all'", ["all'"]),
        ("rivers", ["rivers", "riv- ers"]),
        ("https://a-b*", ["https://a-b.org"]),
    ],
)
def test_a_search_is_cut_as_the_text_is(pattern, expected):
    corpus = ngs.load(ngs.text("#Love love l’eau all'aria rivers riv-\ners https://a-b.org"))
    assert [line.match for line in ngs.concordance(corpus, pattern).lines()] == expected


def test_any_text_gives_tokens_in_order_that_read_back():
    pieces = [*"ab É#@.-'’ \n\n[]1²¬\xad/:_😀語", "www.", "l'", "-\n", "[1]", "ab"]
    draw = random.Random(0)
    for hyphens in False, True:
        text = "".join(draw.choices(pieces, k=20_000))
        found = Tokens.tokenise([ngs.text(text)], TextOptions(hyphens=hyphens))
        every = np.arange(len(found))
        assert (found.ends(every)[:-1] <= found.starts[1:]).all()
        for token, (document, start, stop) in enumerate(found.locate(every, every)):
            written, form = document.utf8[start:stop].decode(), found.forms[found.ids[token]]
            assert written == form or ("\n" in written and written[0] == form[0])
    words = "l'", "eau", "#a_b", "all'", "👩‍🔬"
    assert read_ngram(" ".join(words), TextOptions()) == words


def test_a_lone_wide_space_is_a_token_of_tokenised_text(monkeypatch):
    text = "a \x85 b\xa0c \xa0\n\u2028 d\x85e"
    for block in 1, 2, 3, 100:
        monkeypatch.setattr(spans, "_BLOCK", block)
        assert tokens(text, tokens="whitespace") == "a \x85 b c \xa0 | \u2028 d | e"
    assert tokens(text, punctuation=True) == "a b c d e"


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("", "Apfel Äpfel eau école Ende łąka lody zoo ёж ель жук игла йод"),
        ("pl", "lody łąka oko ósmy sad śmiech zupa źle żaba"),
        ("sv", "apa zon åka ära öl"),
        ("cs", "cena hora chata ihned"),
    ],
)
def test_words_sort_as_in_a_dictionary(language, words):
    vocabulary = Vocabulary(sorted(words.split()))
    ranks = dictionary_ranks(vocabulary, TextOptions(language=language))
    assert sorted(vocabulary.words[3:], key=lambda w: ranks[vocabulary.id(w)]) == words.split()
    if not language:
        table = ngs.breakdown(ngs.load(ngs.text(words), TextOptions(case="keep")), "*")
        assert [row.words[0] for row in table.sorted_by("words")] == words.split()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("stop.txt", "the,of, l\n#sea\n"),
        ("stop.csv", "the;of;l;#sea"),
        ("stop.json", '["the", "of",\n"l\'", "#sea"]'),
        ("stop.txt", "# no gull here\n#gull words\nThe | gull\nof # gull\nl'\n#sea\n// gull"),
    ],
)
def test_a_stop_list_may_have_commas_and_comments(command, tmp_path, name, content):
    (tmp_path / "a.txt").write_text("the gull of l'eau #sea")
    (tmp_path / name).write_text(content)
    found = command("count", tmp_path / "a.txt", "--order", 1, "--stop-list", tmp_path / name)
    assert {row["ngram"][0] for row in found["top"]} - {"</s>"} == {"gull", "eau"}


def test_words_and_sentences_against_the_treebanks(shared):
    from benchmarks.accuracy.tokens import scores

    words, sentences = scores(shared / "corpora/treebanks/fr_gsd-ud-test.conllu.gz", TextOptions())
    assert words >= 97
    assert sentences >= 98
