"""Slots, breakdowns and relations against plain scans."""

import gzip
import math
import random
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pytest

import ngramstudio as ngs
from ngramstudio.corpus import TextOptions

HARBOUR = Path(__file__).resolve().parents[2] / "docs/examples/harbour.conllu"


class Word(NamedTuple):
    word: str
    lemma: str
    pos: str
    head: int
    deprel: str


def plain_reading(text):
    rows = (
        [line.split("\t") for line in block.split("\n")] for block in text.strip().split("\n\n")
    )
    return [
        [Word(r[1].lower(), r[2].lower(), r[3], int(r[6]), r[7]) for r in each if r[0].isdecimal()]
        for each in rows
    ]


def scan(sentences, slots):
    """The shortest match at each start, as each slot's words. A slot is (fits, least, most)."""

    def ways(words, slots):
        if not slots:
            yield ()
            return
        (fits, least, most), *rest = slots
        for size in range(least, min(most, len(words)) + 1):
            if all(map(fits, words[:size])):
                yield from ((words[:size], *tail) for tail in ways(words[size:], rest))

    for words in sentences:
        for start in range(len(words)):
            if found := [way for way in ways(words[start : start + 12], slots) if any(way)]:
                yield min(found, key=lambda way: sum(map(len, way)))


SLOTS = {
    "[]": lambda w: True,
    "*": lambda w: True,
    '[pos="NOUN"]': lambda w: w.pos == "NOUN",
    "[pos = 'ADJ|VERB']": lambda w: w.pos in ("ADJ", "VERB"),
    '[pos="PUNCT"]': lambda w: w.pos == "PUNCT",
    '[lemma="a" & pos!="NOUN"]': lambda w: w.lemma == "a" and w.pos != "NOUN",
    '[!(word="b.*" | pos="N.+") & deprel=obj]': lambda w: (
        not (w.word[0] == "b" or w.pos == "NOUN") and w.deprel == "obj"
    ),
    '[lemma="b"]|[pos="adj"%c]': lambda w: w.lemma == "b" or w.pos == "ADJ",
    "as|b*": lambda w: w.word == "as" or w.word[0] == "b",
}


def random_treebank(draw):
    lines = []
    for _ in range(40):
        size = draw.randint(1, 8)
        for number in range(1, size + 1):
            form = draw.choice(["a", "as", "As", "b", "bs", "c", ",", "."])
            pos = draw.choice(["NOUN", "ADJ", "VERB"]) if form.isalpha() else "PUNCT"
            head, deprel = draw.randint(0, size), draw.choice(["obj", "amod"])
            lines.append(f"{number}\t{form}\t{form[0]}\t{pos}\t_\t_\t{head}\t{deprel}\t_\t_")
        lines.append("")
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(6))
def test_random_queries_equal_a_plain_scan(seed, tmp_path):
    draw = random.Random(seed)
    for group in "xyz":
        (tmp_path / group).mkdir()
        (tmp_path / group / "a.conllu").write_text(random_treebank(draw))
    groups = "y" if seed % 3 == 0 else "xyz"
    sentences = [s for g in groups for s in plain_reading((tmp_path / g / "a.conllu").read_text())]
    whole = ngs.load(tmp_path, TextOptions(punctuation=seed % 2 == 0))
    corpus = whole.where(ngs.DocumentFilter(tuple(groups)))
    for _ in range(40):
        pieces = [draw.choice(list(SLOTS)[2:8]), *draw.choices(list(SLOTS), k=draw.randint(0, 2))]
        draw.shuffle(pieces)
        times = [draw.choice([(1, 1), (1, 1), (0, 2), (1, 2)]) for _ in pieces]
        pattern = " ".join(f"{p}{{{a},{b}}}" for p, (a, b) in zip(pieces, times, strict=True))
        slots = [(SLOTS[piece], *span) for piece, span in zip(pieces, times, strict=True)]
        expected = list(scan(sentences, slots))
        assert len(ngs.concordance(corpus, pattern)) == len(expected), pattern
        rows = ngs.breakdown(corpus, pattern, by="lemma")
        whole_matches = Counter(tuple(w.lemma for part in way for w in part) for way in expected)
        assert {row.words: row.hits for row in rows} == whole_matches, pattern
        for row in ngs.breakdown(corpus, pattern, slot=len(pieces))[:2]:
            search = ngs.Search(pattern, filling=ngs.Filling(row.words, len(pieces)))
            assert len(ngs.concordance(corpus, search)) == row.hits


@pytest.mark.parametrize(
    ("pattern", "expression"),
    [
        ('([pos="ADJ"] [pos="NOUN"])+ [pos="VERB"]', "(AN)+?V"),
        ('[pos="VERB"] ([pos="ADJ"] [pos="ADJ"] | [pos="NOUN"])', "V(N|AA)"),
        ('([pos="ADJ"]|[pos="NOUN"])+[pos="PUNCT"]', "[AN]+?P"),
        ('[pos="NOUN"](([pos="ADJ|VERB"])? [pos="PUNCT"]){1,2} []', "N([AV]?P){1,2}?."),
    ],
)
def test_groups_match_as_in_a_regular_expression(pattern, expression, tmp_path):
    (tmp_path / "a.conllu").write_text(text := random_treebank(random.Random(1)))
    lines = ["".join(word.pos[0] for word in words) for words in plain_reading(text)]
    expected = Counter(m[1] for line in lines for m in re.finditer(f"(?=({expression}))", line))
    rows = ngs.breakdown(tmp_path, pattern, by="pos")
    assert {"".join(tag[0] for tag in row.words): row.hits for row in rows} == expected != {}


def test_a_group_is_one_piece_and_may_hold_words():
    rows = ngs.breakdown(HARBOUR, '(the old|quiet | [word==")"]) [lemma="man"]', slot=1)
    assert rows and {row.words for row in rows} <= {("the", "old"), ("the", "quiet")}


@pytest.mark.parametrize("name", ["es_gsd", "pl_pud", "en_ewt"])
def test_totals_equal_a_plain_scan_of_the_treebanks(shared, name):
    path = shared / f"corpora/treebanks/{name}-ud-test.conllu.gz"
    text = gzip.decompress(path.read_bytes()).decode().replace("’", "'").replace("´", "'")
    sentences, corpus = plain_reading(text), ngs.load(path)
    be = {"es": "ser", "pl": "być", "en": "be"}[name[:2]]
    queries = {
        f'[lemma="{be}" & pos!="VERB"] []{{0,2}} [pos="ADJ|ADV"]': [
            (lambda w: w.lemma == be and w.pos != "VERB", 1, 1),
            (lambda w: True, 0, 2),
            (lambda w: w.pos in ("ADJ", "ADV"), 1, 1),
        ],
        '[pos="NOUN"][pos="PUNCT"]': [(SLOTS[f'[pos="{p}"]'], 1, 1) for p in ("NOUN", "PUNCT")],
    }
    for pattern, slots in queries.items():
        assert len(ngs.concordance(corpus, pattern)) == len(list(scan(sentences, slots))) > 0
    contracted = Counter(form.lower() for form in re.findall(r"^\d+-\d+\t(\S+)", text, re.M))
    words = Counter(word.word for sentence in sentences for word in sentence)
    for form, count in contracted.most_common(3):
        assert len(ngs.concordance(corpus, form)) == count + words[form]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ('[pos="ADJ"] man', ["old man", "tall man", "old man", "old man", "quiet man"]),
        ('[pos="ADJ"] , "m.n"', ["cold , man"]),
        ('<s> [pos="PRON"];', ["We", "They"]),
        ('[word="re.*"] [] </s>', ["ready"]),
        ('[word="A.*"]', ["An", "A", "A"]),
        ('[word="(?-i)an?"]', ["a"]),
        ('[upos="AUX"] [pos="ADV"]+ []', ["was very late"]),
        ("doesn’t mend", ["doesn't mend"]),
        ('[word="doesn\'t"] [pos="VERB"]', ["doesn't mend"]),
        ('[lemma="not"]', ["doesn't"]),
    ],
)
def test_patterns_as_people_type_them(pattern, expected):
    assert [line.match for line in ngs.concordance(HARBOUR, pattern).lines()] == expected


def test_a_files_own_words_can_be_found():
    tagged = ngs.Document("t", b"I do n't e-mail U.S. men", layers={"tag": "a b c d np$ e"})
    for pattern in "don't", "e-mail", "*-mail", "u.s.", '[tag=="np$"]', r'[tag="np\$"]':
        assert len(ngs.concordance(tagged, pattern)) == 1, pattern
    assert [row.word for row in ngs.collocates(tagged, "men", tag="np$")] == ["u.s."]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["concordance", '[lemma="be"]'], "--language"),
        (["concordance", '[pos!="X"] sea'], "--tagger"),
        (["concordance", '[lemma="be"]', "--language", "zh"], "Chinese"),
        (["concordance", '[colour="red"]'], "It has: word"),
        (["concordance", '[word="sea" &]'], "Cannot read the slot"),
        (["concordance", '[word="sea] x'], "not closed"),
        (["concordance", '[word="("]'], "not a regular expression"),
        (["concordance", '([word="a"] []'], "not closed"),
        (["concordance", '([word="a"])|([] [])'], "around the choices"),
        (["concordance", '(<s> [word="a"])'], "outside the round"),
        (["concordance", '[word="a"] within <s/>'], "stays within a sentence"),
        (["collocates", "sea", "--tag", "ADJ"], "--tagger"),
        (["relations", "sea"], "CoNLL-U"),
        (["breakdown", "the sea", "--slot", 3], "2 slots"),
        (["breakdown", "sea", "--by", "lemma"], "--language"),
        (["count", "--layer", "pos"], "--tagger"),
        (["count", "--language", "xx"], "No language"),
        (["count", "--pattern", '[lemma="be"]', "--language", "en"], "Breakdown"),
    ],
)
def test_a_query_that_cannot_be_answered_says_why(refusal, tmp_path, arguments, cause):
    (tmp_path / "a.txt").write_text("The sea was calm.")
    first = 1 if arguments[0] == "count" else 2
    assert cause in refusal(*arguments[:first], tmp_path / "a.txt", *arguments[first:])


def test_no_lines_come_with_a_reason():
    assert "the commonest are NOUN" in ngs.concordance(HARBOUR, '[pos="jj"] man').description
    lemmas = ngs.load(HARBOUR, TextOptions(layer="lemma"))
    assert "lemmas are counted" in ngs.concordance(lemmas, "*ed").description


def test_what_is_no_label_is_looked_for_as_a_word():
    tags = ngs.load(HARBOUR, TextOptions(layer="pos"))
    for pattern in "ADJ men|boats|VERB", '[pos="ADJ"] Men|boats':
        assert [line.match for line in ngs.concordance(tags, pattern).lines()] == [
            "young men",
            "small boats",
        ]


def test_plain_searches_break_down_too():
    corpus = ngs.load(ngs.text("As cold as ice. Not old but new. Not but. As cold as as far as."))

    def rows(search, **options):
        return [(" ".join(row.words), row.hits) for row in ngs.breakdown(corpus, search, **options)]

    assert rows("as * as", slot=2) == [("cold", 2), ("far", 1)]
    assert rows("not *{0,2} but", slot=2) == [("", 1), ("old", 1)]
    assert rows("<s> *", sort="words") == [("<s> as", 2), ("<s> not", 2)]
    assert rows(ngs.Search(("as", "cold")), slot=2) == [("cold", 2)]
    assert rows("absent") == []


def test_collocates_keep_to_a_tag():
    (row,) = ngs.collocates(HARBOUR, "they", tag="VERB")
    assert (row.word, row.together, row.total) == ("man", 1, 1)
    for row in ngs.collocates(HARBOUR, "the", tag="NOUN"):
        near = ngs.Near(row.word, tag="NOUN")
        assert len(ngs.concordance(HARBOUR, ngs.Search("the", near=near))) == row.together


@pytest.mark.parametrize("boundaries", ["sentences", "none"])
def test_relations_equal_a_plain_count(tmp_path, boundaries):
    text = random_treebank(random.Random(1))
    (tmp_path / "a.conllu").write_text(text)
    pairs = [
        pair
        for words in plain_reading(text)
        for number, word in enumerate(words, 1)
        if word.head not in (0, number) and "PUNCT" not in (word.pos, words[word.head - 1].pos)
        for head in [words[word.head - 1].word]
        for pair in [(head, word.deprel, word.word), (word.word, f"{word.deprel} of", head)]
    ]
    corpus = ngs.load(tmp_path, TextOptions(boundaries=boundaries))
    rows = ngs.relations(corpus, "as", top=0)
    expected = Counter(pair[1:] for pair in pairs if pair[0] == "as")
    assert {(row.relation, row.word): row.together for row in rows} == expected
    for row in rows:
        own = sum(pair[:2] == ("as", row.relation) for pair in pairs)
        other = sum(pair[1:] == (row.relation, row.word) for pair in pairs)
        assert row.log_dice == pytest.approx(14 + math.log2(2 * row.together / (own + other)))
        near = ngs.Near(row.word, relation=row.relation)
        assert len(ngs.concordance(corpus, ngs.Search("as", near=near))) == row.together


def test_from_a_treebank_to_adjectives_in_the_window(studio):
    from ngramstudio.ui.panels.exploration.breakdown import BreakdownPanel
    from ngramstudio.ui.panels.exploration.collocates import CollocatesPanel

    studio.workspace("Explore")
    studio.open_text("An old man.")
    assert not any(map(studio.find_all, ["Layer", "Collocates' tag", "Collocates' relation"]))
    studio.open_files(HARBOUR)
    studio.type("Search", '[pos="ADJ"] man')
    studio.reveal(BreakdownPanel)
    studio.choose("Slot", '1: [pos="ADJ"]')
    assert studio.column("Breakdown table", "Match") == ["old", "quiet", "tall"]
    studio.click_row("Breakdown table", 0)
    studio.save_and_reopen()
    assert studio.column("Concordance table", "Match") == ["old man"] * 3

    studio.reveal(CollocatesPanel)
    studio.choose("Layer", "Lemmas")
    studio.type("Search", "mend")
    studio.choose("Collocates' tag", "AUX")
    assert sorted(studio.column("Collocate table", "Collocate")) == ["be", "do"]
    studio.choose("Collocates' tag", "Any tag")
    studio.choose("Collocates' relation", "By relation")
    studio.choose("Collocates' relation", "objects (obj)")
    assert studio.column("Collocate table", "Collocate") == ["net", "sail", "boat"]
    studio.click_row("Collocate table", 0)
    assert studio.column("Concordance table", "Match") == ["mends", "mending"]


def test_a_tag_asked_of_the_wrong_layer_names_the_right_one(tmp_path):
    (tmp_path / "a.conllu").write_text("1\told\told\tADJ\tJJ\t_\t0\troot\t_\t_\n")
    assert 'try [tag="JJ"]' in ngs.concordance_lines(tmp_path, '[pos="JJ"]').caption
