"""Transcripts, captions and annotation tools' files. The samples are model-written."""

import pytest

from ngramstudio.reading.grouping import duplicates
from tests.reading.builders import docx

TURNS = [
    ("Host", "When did you move?"),
    ("Guest 2", "We came in 1984"),
    ("Host", "That long ago."),
    ("Guest 2", "Yes, it was: a cold year."),
]


@pytest.fixture
def turns(reading):
    def turns(*file, **options):
        documents = reading(*file, **options).documents
        return [(d.metadata.get("speaker"), " ".join(d.text.split())) for d in documents]

    return turns


def written(form, gap="\n"):
    return gap.join(form.format(who=who, said=said, n=n) for n, (who, said) in enumerate(TURNS, 1))


@pytest.mark.parametrize(
    "form",
    [
        "{who}: {said}",
        "{who}:\t{said} [laughs]\n",
        "{who}\xa0: {said} #00:00:0{n}-3#",
        "{n}  {who}: (inaudible 0:12) {said}",
        "[00:00:0{n}] {who}: {said}",
        "[{who}]: {said}",
        "{who} (00:0{n}):\n{said}\n",
        "{who}  0:0{n}\n{said}\n",
        "[{who}] 10:02:0{n}\n{said}\n",
        "00:00:0{n} {who}\n{said}",
        "0:0:{n}.0 --> 0:0:{n}.940\n{who}\n{said}",
        "{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{who}: {said}\n",
    ],
)
def test_a_turn_is_a_document_with_its_speaker(turns, form):
    assert turns("a.txt", written(form)) == TURNS
    assert turns("a.txt", written(form).replace(" ", "\xa0")) == TURNS


def test_an_interview_in_word_or_rtf_is_a_transcript(turns, reading):
    word = docx(written("<p><t>{who}: {said}</t></p>"))
    assert turns("a.docx", word) == TURNS
    assert turns("a.rtf", "{\\rtf1 " + written("{who}: {said}\\par") + "}") == TURNS
    assert reading("a.docx", word, plain=True).documents[0].text.startswith("Host: When")


def test_turns_sort_in_order_and_can_be_grouped_by_speaker(reading):
    source = "\n".join([written("{who}: {said}")] * 3)
    documents = reading("a.txt", source, group_column="Speaker").documents
    assert [d.name for d in documents[8:10]] == ["a.txt/turn 09", "a.txt/turn 10"]
    assert [d.group for d in documents[:2]] == ["Host", "Guest 2"]


def test_a_numbered_turn_may_start_in_the_middle_of_a_line(turns):
    found = turns("calls", "A.1: Well. B.2: Yes.\nA.3: Good.\nB.4: Bye.")
    assert [who for who, _ in found] == ["A", "B", "A", "B"]


def test_a_transcripts_header_names_no_speakers(turns):
    found = turns("a.txt", "Place: Leeds\n\n" + written("{who}: {said}"))
    assert found == [(None, "Place: Leeds"), *TURNS]


def test_answers_may_run_to_several_paragraphs_and_be_said_twice(reading):
    source = "Q: And then?\n\nA: We left.\n\nIt rained.\n\nWe came back.\n\nIt snowed.\n\n" * 3
    documents = reading("a.txt", source).documents
    assert [d.metadata["speaker"] for d in documents] == ["Q", "A"] * 3
    assert not duplicates(documents)


def test_a_colon_in_a_long_turn_is_no_label(turns):
    source = written("{who}: {said}", "\n\n") + "\n\nThe point is: we stayed."
    assert turns("a.txt", source)[-1][1].endswith("year. The point is: we stayed.")


@pytest.mark.parametrize(
    "source",
    [
        "A.1: Uh, the dog. <laughter>\nB.2: Yes.\nA.3: Good.",
        "A.1: {F Uh, } [ the dog. ] /\nB.2: Yes. / *[[see A.1]]\nA.3: Good. -/",
        "sd A.1 utt1: {F Uh, } the dog. /\nb B.2 utt1: Yes. /\nba A.3 utt1: Good. /",
        "A.1: Uh,/UH the/DT dog./NN ./.\nB.2: Yes./UH ./.\nA.3: Good./JJ ./.",
    ],
)
def test_numbered_turns(turns, source):
    found = [(who, said.removesuffix(" .")) for who, said in turns("calls", source)]
    assert found == [("A", "Uh, the dog."), ("B", "Yes."), ("A", "Good.")]


@pytest.mark.parametrize(
    "source",
    [
        "0.000 1.5 [noise]\n1.5\t2.75\twe ke[pt]- kept\n2.75 3.0 goats",
        "[00:00.000 --> 00:02.000]  we ke- kept\n[00:02.000 --> 00:03.000]  goats",
        "0:00\nwe ke- kept\n0:04\ngoats [Music]",
        "[00:12.30]we ke- kept\n[00:14.00]goats",
        "0:00:01.000,0:00:02.000\nwe ke- kept\n\n0:00:02.000,0:00:03.000\ngoats",
    ],
)
def test_times_are_not_words(texts, source):
    assert texts("a.txt", source) == ["we ke- kept\ngoats"]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "a.vtt",
            "WEBVTT\n\n" + written("c{n}\n00:0{n}.000 --> 00:0{n}.900\n<v.x {who}>{said}</v>\n"),
        ),
        (
            "a.vtt",
            "WEBVTT\n\n" + written("{n}\n00:00:0{n}.000 --> 00:00:0{n}.900\n{who}: {said}\n"),
        ),
        (
            "a.ass",
            "[Script Info]\nScriptType: v4.00+\n[V4+ Styles]\n[Events]\n"
            + written("Dialogue: 0,0:00:0{n}.00,0:00:09.00,Default,{who},0,0,0,,{said}"),
        ),
    ],
)
def test_captions_name_their_speakers(turns, name, source):
    assert turns(name, source) == TURNS


def test_captions_keep_numbers_and_braces_and_end_sentences_at_a_new_voice(texts):
    cues = ["we came in\n1984", "12", "- {so} late\n- not 10:30:00.0 or 11:00:00.0", "MAN: no\n7"]
    source = "".join(f"{n}\n00:00:0{n},000 --> 00:00:09,000\n{c}\n\n" for n, c in enumerate(cues))
    expected = "we came in 1984\n12\n\n{so} late\n\nnot 10:30:00.0 or 11:00:00.0\n\nno 7"
    assert texts("a.srt", source) == [expected]


CHAT = """@UTF8
@Begin
@Languages:\teng
@Participants:\tCHI Target_Child, MOT Mother
@ID:\teng|demo|CHI|2;06.|female|||Target_Child|||
@Date:\t05-MAR-1990
*CHI:\t<I want> [/] I want &-u:m &*MOT:mhm ↗ xxx
\tdogs@f [= points] (.) &=laughs . \x151200_2400\x15
%mor:\tpro|I v|want n|dog-PL .
%com:\tloudly
*CHI:\t0 .
*CHI:\tmore +...
*MOT:\t+< it's gone ? [+ bch]
%mor:\tpro|it~aux|be&3S part|go&PASTP ?
@End
"""


@pytest.mark.parametrize("name", ["a.cha", "a.txt"])
def test_chat_gives_what_was_said_with_its_tags(reading, name):
    child, mother = reading(name, CHAT).documents
    assert (child.text, mother.text) == ("I want I want um dogs .\n\nmore .", "it's gone ?")
    assert mother.layers["lemma"] == "it go _"
    assert child.layers["tag"].split().count("v") == 1
    assert child.metadata.items() >= {("speaker", "CHI"), ("date", "1990-03-05"), ("sex", "female")}


def textgrid(tiers, short=False):
    def line(name, value):
        return f"{value}\n" if short else f"  {name} = {value} \n"

    text = 'File type = "ooTextFile"\nObject class = "TextGrid"\n\n' + line("xmin", 0)
    text += line("xmax", 9) + "tiers? <exists>\n" + line("size", len(tiers))
    for number, (name, intervals) in enumerate(tiers.items(), 1):
        text += f"item [{number}]:\n" * (not short) + line("class", '"IntervalTier"')
        text += line("name", f'"{name}"') + line("xmin", 0) + line("xmax", 9)
        text += line("intervals: size", len(intervals))
        for start, end, label in intervals:
            text += line("xmin", start) + line("xmax", end) + line("text", f'"{label}"')
    return text


@pytest.mark.parametrize("short", [False, True])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_textgrid_gives_each_word_once_in_the_order_of_time(reading, turns, short, encoding):
    tiers = {
        "A": [(0, 2, 'say ""café""!\nnow'), (2, 5, ""), (5, 6, "good"), (7.5, 8, "bye")],
        "word by word": [(0, 1, "say"), (1, 2, "café now"), (2, 5, "sil"), (5, 6, "good")],
        "A - phones": [(0, 1, "S"), (1, 2, "EY1")],
        "B - words": [(1, 1.5, "very"), (1.5, 3, "well"), (3, 4, "<p:>")],
    }
    file = "a.TextGrid", textgrid(tiers, short).encode(encoding)
    assert turns(*file) == [("A", 'say "café"! now'), ("B", "very well"), ("A", "good bye")]
    assert reading(*file).documents[2].text == "good\n\nbye"
    assert turns(*file, text_column="phones") == [("A - phones", "S EY1")]


def test_a_cut_textgrid_is_refused(refusal):
    assert "not a whole" in refusal("a.TextGrid", textgrid({"A": [(0, 1, "word")]})[:-30])


def eaf(*tiers):
    def tier(name, more, values):
        annotations = "".join(
            f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="{name}{at}" TIME_SLOT_REF1="t{at}" '
            f'TIME_SLOT_REF2="t{at + 1}"><ANNOTATION_VALUE>{value}</ANNOTATION_VALUE>'
            "</ALIGNABLE_ANNOTATION></ANNOTATION>"
            for at, value in values.items()
        )
        return f'<TIER TIER_ID="{name}" LINGUISTIC_TYPE_REF="x" {more}>{annotations}</TIER>'

    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n * 500}"/>' for n in range(9))
    body = "".join(tier(*each) for each in tiers)
    return f"<ANNOTATION_DOCUMENT><TIME_ORDER>{slots}</TIME_ORDER>{body}</ANNOTATION_DOCUMENT>"


@pytest.mark.parametrize("name", ["a.eaf", "a.xml"])
def test_elan_gives_speech_and_not_its_glosses(turns, name):
    source = eaf(
        ("ref@A", "", {0: "story.001"}),
        ("tx@A", 'PARENT_REF="ref@A"', {0: "wir hatten Ziegen", 2: "oben"}),
        ("wd@A", 'PARENT_REF="tx@A"', {0: "haben"}),
        ("Free translation", "", {0: "we kept goats"}),
        ("second", 'PARTICIPANT="Guest"', {1: "wo"}),
    )
    assert turns(name, source) == [("A", "wir hatten Ziegen"), ("Guest", "wo"), ("A", "oben")]
    assert turns(name, source, text_column="free translation")[0][1] == "we kept goats"


def test_a_tier_that_is_not_there_is_asked_for(refusal):
    assert "'Gloss'" in refusal("a.eaf", eaf(("Gloss", "", {0: "goat"})))


def test_tei_speech_has_turns_and_a_play_stays_whole(turns, texts):
    assert turns("a.xml", "<TEI>" + written("<u who='#{who}'>{said}</u>") + "</TEI>") == TURNS
    play = written("<sp><speaker>{who}</speaker><p>{said}</p></sp>")
    assert texts("a.xml", f"<TEI>{play}</TEI>") == ["\n\n".join(said for _, said in TURNS)]
