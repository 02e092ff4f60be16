"""Prose is never taken for a format, and the user hears of whatever was guessed."""

import json
import sys

import pytest

import ngramstudio as ngs
from ngramstudio.base.errors import InputError
from ngramstudio.cli import main
from ngramstudio.project.rereading import read_as_plain
from ngramstudio.project.sources import gather
from ngramstudio.reading import ReadOptions, read
from tests.reading.builders import zipped

TALK = "Host: Is it cold?\nGuest: It is.\nHost: Come in.\n"
PROSE = "The ferry left late. Nobody minded.\n\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{PROSE * 6}Note: it rained.\n\nHost: Is it cold?\nGuest: It is.\nHost: Come in.\n",
        f"{TALK}She put down the phone and looked out at the quay for a long time.\n" * 4,
        f"ACT I\n\n{TALK}",
        "他说：“船开了。”\n她问：“几点？”\n" * 3,
        "The mate said: we sail.\nThe cook said: we eat.\n" * 3,
        "Files: *\nCopyright: 2020 The Press\nLicense: MIT\n\n" * 3,
        "We sold 1,000 of them\n1,200 came back\n2,400 were lost at sea",
        "Chapter 1: The ferry.\nChapter 2: The quay.\nChapter 3: Home.",
        "Weir: a low dam.\nLock: a lift for boats.\nQuay: a wall.",
        "Titel: Der lange Weg\nVerlag: Hafen\nJahr: 1999\n\n" * 3,
        "Note: mind the step.\nTip: go slowly.\n" * 3,
        "1:1 In the spring we sailed.\n1:2 The wind held.\n1:10 We landed.",
        "14/03/2024, 18:02 - went to the quay\n15/03/2024, 09:00 - stayed in",
        "2024-03-14 18:02:11 - INFO: pump on\n2024-03-14 18:02:12 - ERROR: pump off",
        "From: the harbour master\nTo: all crews\n\nStay in port.",
        "From the quay at 10:30 we saw it.\nThen: nothing.",
        "Body\n\nAnd soul.\n\n3 of 4 DOCUMENTS were lost.",
        "and/or he/she his/her either/or",
        "src/main.py\nsrc/util.py\ndocs/index.md",
        "snake_case other_name third_name",
        "the\t500\n.\t400\nof\t300\n!\t2",
        "cat\tNN\n.\tSENT\nrun\tVB\nthe\tDT",
        "1\tIn the spring we sailed.\n2\tThe wind held.\n3\tWe landed.",
        "\tThe ferry left late.\n\tNobody minded.",
        "Well, text, they said, is cheap\nBut, then, so, they say, is talk",
        "<s> the ferry left </s>\n<s> the <unk> stayed </s>",
        "<unk> left late\n<unk> stayed",
        "<bos> the ferry left <eos>\n<bos> it stayed <eos>",
        "<unk>\n<s>\n</s>\n" + "\n".join("abcdefghijklmnopqrstuvwxyz"),
        "<s>\nthe\n</s>\n.\nof\nand",
        "Body, mind, and soul\nare one, they say, and ever will be whole\nbut I, alas, am three",
        "Monday: it rained.\nTuesday: it cleared.\n" * 3,
        "Verse: we sailed away\nChorus: heave away\n" * 3,
        "Write <p> before a paragraph, and </p> after it.",
        "<Name> went to <Town> by ferry.",
        '{"Quoted": words} in braces',
        "@harbour the ferry is late\n*sigh* again",
        " = Ferries = \n\n The ferry @-@ boat left at 10 @.@ 30 . ",
    ],
)
def test_prose_and_lists_stay_as_written(reading, text):
    [document] = reading("a.txt", text).documents
    assert (document.text, document.format, document.warnings) == (text, "plain text", ())


@pytest.mark.parametrize(
    "text",
    [
        "( (S (NP (DT The) (NN ferry))\n (VP (VBD left)) (. .)))",
        "\\documentclass{article}\n\\begin{document}\nThe ferry left.\n\\end{document}",
        "{{Infobox|name=Ferry}} The [[ferry]] left [[Quay|the quay]].",
        "(S\n (sn\n  (grup.nom\n   (nc barco barco)))\n (grup.verb\n  (vm sale salir)))",
        "7\tNorth\tThe bus is late.\n" * 4,
        "call1 A 0.000 0.310 the\ncall1 A 0.310 0.520 ferry",
    ],
)
def test_unknown_mark_up_gets_a_warning(reading, text):
    [warning] = reading("a.txt", text).documents[0].warnings
    assert "mark-up" in warning
    assert not reading("a.txt", text, plain=True).documents[0].warnings


def test_a_library_that_fails_to_load_is_not_the_files_fault(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    reason = refusal("a.pdf", "%PDF-1.4")
    assert "failed to load" in reason
    assert "damaged" not in reason


@pytest.mark.parametrize(
    ("name", "text"), [("a.txt", TALK), ("a.html", "<p>Tea</p>"), ("a.csv", "id,text\n1,Tea")]
)
def test_any_text_can_be_read_as_it_stands(write, name, text):
    [document] = ngs.read([write(name, text)], ReadOptions(plain=True)).documents
    assert document.text == text


def test_a_command_says_what_it_guessed_and_can_be_overruled(write, capsys):
    def run(*more):
        assert main(["tokens", str(path.parent), "--json", *more]) == 0
        out, err = capsys.readouterr()
        return json.loads(out)["documents"], err

    path = write("talk.txt", TALK)
    write("wiki.txt", "{{a|b}} [[c]] {{d}} [[e]]")
    documents, said = run()
    assert documents[0]["sentences"] == [["is", "it", "cold"]]
    assert "talk.txt: read as transcript; --plain" in said
    assert "warning: wiki.txt: Much of this text looks like mark-up" in said
    documents, said = run("--plain")
    assert (documents[0]["sentences"][0][0], said) == ("host", "")


@pytest.mark.parametrize("packed", [False, True])
def test_one_file_is_read_as_plain_text_and_back(write, tmp_path, packed):
    files = {"a.txt": TALK, "b.txt": TALK}
    for name, content in ({"all.zip": zipped(files)} if packed else files).items():
        write(f"radio/{name}", content)
    library = gather(tmp_path)
    plain = read_as_plain(library, [library.documents[1].name])
    first, *others = plain.documents
    assert (first.text, first.group, first.metadata) == (TALK, "radio", {})
    assert tuple(others) == library.documents[3:]
    assert read_as_plain(plain, [first.name], False).documents == library.documents


def test_a_skipped_file_can_be_read_as_plain_text(write, tmp_path):
    write("a.txt", PROSE)
    write("more/b.json", "Not JSON at all.")
    library = read_as_plain(gather(tmp_path), ["more/b.json"])
    assert [d.name for d in library.documents] == ["a.txt", "more/b.json"]
    assert not library.skipped


def test_a_file_that_is_gone_cannot_be_read_again(write):
    path = write("a.txt", TALK)
    library = gather(path)
    path.unlink()
    with pytest.raises(InputError, match="not here"):
        read_as_plain(library, [library.documents[0].name])


def test_real_prose_is_plain(shared):
    folders = [shared / "corpora" / name for name in ("austen", "earnest", "federalist")]
    documents = read(folders, ReadOptions("utf-8")).documents
    texts = [document for document in documents if document.source.endswith(".txt")]
    assert {(document.format, document.warnings) for document in texts} == {("plain text", ())}


def test_ice_marks_give_speakers_and_sentences(reading, texts):
    talk = (
        "<I>\n<$A> <ICE-XX:S1A-001#1:1:A> <#> we left <,> late <#> it rained\n"
        "<$B> <#> <[> did it </[> <O>laughs</O>\n</I>"
    )
    first, second = reading("a.txt", talk).documents
    assert [part.split() for part in first.text.split("\n\n")] == [
        ["we", "left", "late"],
        ["it", "rained"],
    ]
    assert (second.text.split(), second.metadata["speaker"]) == (["did", "it"], "B")
    assert texts("b.txt", "<ICLE-XX-UNI-0001.1>\nMoney talks.") == ["Money talks."]


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n[door slams] Go", "Go"),
        ("a.cha", "@Begin\n*CHI:\t(be)cause (.) runnin(g) .\n@End", "because running ."),
        ("a.txt", "19980101-01-001-002/m [市/n 政府/n]nt 开会/v 。/w", "市 政府 开会 。"),
    ],
)
def test_a_transcribers_marks_are_not_words(texts, name, text, words):
    assert texts(name, text) == [words]


def test_a_terminals_cursor_codes_are_dropped(texts):
    assert texts("a.txt", "\x1b[?25lThe pump\x1b[1A ran.") == ["The pump ran."]


def test_the_turns_of_a_file_with_no_suffix_give_no_fields_by_their_names(write):
    assert [row.field for row in ngs.fields(write("talk", TALK))] == ["speaker"]
