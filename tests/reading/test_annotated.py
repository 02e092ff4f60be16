"""Text that comes with its own words, sentences and labels. The samples are model-written."""

import random

import pytest

from ngramstudio.reading import read

SENTENCES = [
    [word.split() for word in sentence.split(",")]
    for sentence in (
        "The DT the,geese NNS goose,and/or CC and/or,ducks NNS duck,flew VBD fly,. SENT .",
        "Winter NN winter,came VBD come,early RB early,. SENT .",
    )
]
TEXT = "The geese and/or ducks flew .\n\nWinter came early ."
TAGS = "DT NNS CC NNS VBD SENT NN VBD RB SENT"
LEMMAS = "the goose and/or duck fly . winter come early ."


def laid_out(token, gap=" ", start="", end="\n"):
    return "".join(start + gap.join(token.format(*row) for row in rows) + end for rows in SENTENCES)


@pytest.mark.parametrize(
    ("source", "has_lemmas"),
    [
        (laid_out("{0}/{1}"), False),
        (laid_out("{0}_{1}", start="\n\t", end="\n\n"), False),
        (laid_out("{0}_{1}", end=" "), False),
        (laid_out("{0}_{1}", gap="\n"), False),
        (laid_out("{0}#{1}"), False),
        (laid_out("{0}_{1}", start="A01:1 ^ "), False),
        (laid_out("{0}_{1}", start="<s>\n", end="\n</s>\n"), False),
        (laid_out("{0}/{1}").replace("and/or", "and\\/or"), False),
        (laid_out("[ {0}/{1} ]", gap="\n\n", end="\n======\n"), False),
        (laid_out("{0}_{1}_{2}"), True),
        (laid_out("{0}|{2}|{1}"), True),
        (laid_out("{0}\t{1}\t{2}", gap="\n"), True),
        (laid_out("{0}\t{2}\t{1}", gap="\n", end="\n\n"), True),
        (laid_out("{0}\t{1}\t{2}-n", gap="\n<g/>\n", start="<s n='1'>\n", end="\n</s>\n"), True),
        (laid_out("{0} {1}", gap="\n", end="\n\n"), False),
        (laid_out("7\t12\t{0}\t{2}\t{1}", gap="\n"), True),
        ("token\tlemma\tpos\n" + laid_out("{0}\t{2}\t{1}", gap="\n"), True),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_tags_and_lemmas_are_layers(reading, source, has_lemmas, line_end):
    [document] = reading("a.txt", source.replace("\n", line_end)).documents
    assert document.text == TEXT
    assert document.layers == {"tag": TAGS, "pos": TAGS} | ({"lemma": LEMMAS} if has_lemmas else {})


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.tsv"])
@pytest.mark.parametrize(
    ("top", "row"),
    [
        ("Word,POS,Lemma", "{0},{1},{2}"),
        ("Word ; POS ; Lemma", "{0};{1};{2}"),
        ("Tagged in May\n# By: a tagger\n Word \tPOS\tLemma", "{0}\t{1}\t{2}"),
        ("Lemma\tPOS\tWord", "{2}\t{1}\t{0}"),
        ('"sentence_id","token","lemma","pos"', '1,"{0}","{2}","{1}"'),
    ],
)
def test_a_sheet_of_tokens_is_vertical_text(reading, name, top, row):
    [document] = reading(name, f"{top}\n" + laid_out(row, gap="\n")).documents
    assert (document.text, document.layers) == (TEXT, {"tag": TAGS, "pos": TAGS, "lemma": LEMMAS})


def test_a_dictionary_with_tags_is_a_table(texts):
    source = "word,pos,text\nferry,NN,The ferry is late.\n.,SENT,It ends here.\nrow,VB,We row.\n"
    assert texts("a.csv", source) == ["The ferry is late.", "It ends here.", "We row."]


def test_a_tagged_line_is_a_sentence_whatever_it_ends_in(texts):
    source = "Weir/nn-hl mended/vbn-hl\nIt/pps held/vbd ;/. ;/.\nDid/dod it/pps ?/. ?/.\nYes/rb ./."
    assert texts("ca01", source) == ["Weir mended\n\nIt held ; ;\n\nDid it ? ?\n\nYes ."]


def test_a_vertical_file_has_documents_speakers_and_declared_columns(reading):
    source = (
        "<!-- #vrt positional-attributes: word sense/ lemma -->\n<corpus>\n"
        '<text id="t1" place="Quay &amp; Dock">\n<u who="A">\n<s>\nNew York\tcity\t<unknown>\n'
        "&lt;\t\t&lt;\n</s>\n</u>\n<u who=B>\n<s>\n<\tsign\n</s>\n</text>\n"
        '<text id="t2">\n<s>\nRain\tweather\train\n</s>\n</text>\n</corpus>'
    )
    first, second, third = reading("a.vrt", source).documents
    assert first.text == "New\xa0York <"
    assert first.layers == {"sense": "city _", "lemma": "New\xa0York <"}
    assert first.metadata == {"document": "t1", "place": "Quay & Dock", "speaker": "A"}
    assert (second.text, second.metadata["speaker"]) == ("<", "B")
    assert (third.name, third.metadata) == ("a.vrt/t2", {"id": "t2"})


def test_xml_is_vertical_only_if_it_has_columns(texts):
    assert texts("a.xml", laid_out("{0}\t{1}", "\n", "<s>\n", "\n</s>\n")) == [TEXT]
    assert texts("a.xml", "<p>\n" + laid_out("<w>{0}</w>", "\n", "<s>\n", "\n</s>\n") + "</p>") == [
        TEXT
    ]


@pytest.mark.parametrize(("start", "end"), [("<s>", "</s>"), ("", "")])
def test_teis_words_bring_their_labels(reading, start, end):
    words = laid_out('<w lemma="{2}" pos="{1}">{0} </w>', "", start, end)
    [document] = reading("a.xml", f"<TEI><p>{words}<note><w>no</w></note></p></TEI>").documents
    assert (document.text, document.layers) == (TEXT, {"lemma": LEMMAS, "tag": TAGS, "pos": TAGS})


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.txt", "the/at dog/nn ran/vbd\nit/pps hid/vbd"),
        ("a.tsv", "the\tDT\tthe\ndog\tNN\tdog\nran\tVBD\trun\n\nit\tPP\tit\nhid\tVBD\thide"),
        ("a.txt", '<s n="1"><w AT0>the <w NN1>dog <w VVD>ran<p>it hid'),
    ],
)
def test_tagged_text_needs_no_full_stops(texts, name, source):
    assert texts(name, source)[0].replace("  ", " ") == "the dog ran\n\nit hid"


def test_every_word_has_one_label_whatever_is_in_the_cells(reading):
    chance = random.Random(1)
    cells = ["a", "b c", "", "_", "\u2028", "x\ufeffy", "\x1b[0m", "<", "&amp;", "#", "\x85", "é"]
    lines = (
        "\t".join(["w" + chance.choice(cells), *chance.choices(cells, k=2)]) for _ in range(300)
    )
    source = "<s>\n" + "\n".join(lines) + "\n</s>"
    [document] = reading("a.vrt", source, encoding="utf-8").documents
    assert len(document.utf8.split()) == 300
    assert {len(labels.encode().split()) for labels in document.layers.values()} == {300}


@pytest.mark.parametrize("name", ["a.conllu", "a.txt"])
def test_a_treebank_keeps_its_documents_and_labels(reading, name):
    source = (
        "# newdoc id = x\n# meta::genre = menu\n# speaker = A\n"
        "1\tPain\tpain\tNOUN\tNC\tNumber=Sing\t0\troot\t_\t_\n2-3\tdu\t_\t_\t_\t_\t_\t_\t_\t_\n"
        "2\tde\tde\tADP\tP\t_\t4\tcase\t_\t_\n3\tle\tle\tDET\tD\t_\t4\tdet\t_\t_\n"
        "4\tjour\tjour\tNOUN\tNC\t_\t1\tnmod\t_\t_\n\n# newdoc\n1\tOui\t_\tINTJ\t_\t_\t_\t_\t_\t_\n"
    )
    first, second = reading(name, source).documents
    assert (first.name, first.text, first.metadata["genre"]) == (
        f"{name}/x",
        "Pain du jour",
        "menu",
    )
    assert first.layers == {
        "word": "Pain de le jour",
        "contraction": "_ du + _",
        "lemma": "pain de le jour",
        "pos": "NOUN ADP DET NOUN",
        "tag": "NC P D NC",
        "feats": "Number=Sing _ _ _",
        "head": "0 4 4 1",
        "deprel": "root case det nmod",
        "speaker": "A A A A",
    }
    assert (second.name, second.layers) == (f"{name}/text 2", {"pos": "INTJ"})


def test_the_notes_beside_a_tagged_corpus_are_not_counted(write, tmp_path):
    notes = write("README", "A corpus of birds.")
    write("prose.txt", "Geese fly.")
    warned = {each.name: bool(each.warnings) for each in read([tmp_path]).documents}
    assert warned == {"README": True, "prose.txt": False}
    assert not read([notes]).documents[0].warnings
    write("a", laid_out("{0}/{1}"))
    write("b", laid_out("{0}/{1}"))
    assert [file.name for file in read([tmp_path]).skipped] == ["README"]
    assert read([notes]).documents[0].text == "A corpus of birds."


def test_a_list_of_categories_describes_the_files_beside_it(write, tmp_path):
    for name in "ca01", "cb01":
        write(f"corpus/{name}", laid_out("{0}/{1}"))
    write("corpus/cats.txt", "ca01 news\ncb01 editorial\n")
    assert [d.metadata["Category"] for d in read([tmp_path]).documents] == ["news", "editorial"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            '<doc id="1" url="https://a.test/?q=1">\nA <a href="x">weir</a>.\n</doc>\n'
            '<doc id="2">\nTea &amp; <unk>\n</doc>',
            [("A  weir .", "1"), ("Tea & <unk>", "2")],
        ),
        (
            "\n##401 <h> Weir <p> It held @ @ @ @ @ @ @ @ @ @ well\n@@402 <p> Rain",
            [("Weir\nIt held\nwell", "401"), ("Rain", "402")],
        ),
        (
            "<DOC>\n<DOCNO> 7 </DOCNO>\n<HL>Weir</HL>\n<TEXT>\nIt held.\n</TEXT>\n</DOC>",
            [("Weir\nIt held.", "7")],
        ),
        (
            '<CHAPTER ID=1>\n<SPEAKER ID=1 NAME="Chair">\nOrder.\n<P>\nSit.\n'
            '<SPEAKER ID=2 NAME="Clerk">\nYes.',
            [("Order.\nSit.", "Chair"), ("Yes.", "Clerk")],
        ),
        ("<header><title>Essay 4</title></header>\n<text>My <b>to</b>wn.</text>", [("My town.",)]),
    ],
)
def test_corpus_tags_are_not_words(reading, source, expected):
    def paragraphs(document):
        return "\n".join(line.strip() for line in document.text.split("\n") if line.strip())

    documents = reading("a.txt", source).documents
    assert [(paragraphs(d), *list(d.metadata.values())[:1]) for d in documents] == expected
