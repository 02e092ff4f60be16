import pytest

SRT = (
    "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}We <i>sail</i>\nat\n\n"
    "2\n00:00:03,000 --> 00:00:04,000\ndawn.\n"
)
VTT = (
    "WEBVTT\n\nSTYLE\n::cue {}\n\n"
    "first\n00:01.000 --> 00:02.000 align:start\n<v Mate>We sail at\n \n"
    "NOTE unsure\n \nsecond\n00:03.000 --> 00:04.000\ndawn&#46;\n"
)
ROLLING = (
    "WEBVTT\n\n00:01.000 --> 00:02.000\n \nWe<00:01.200><c> sail</c><00:01.400><c> at</c>\n\n"
    "00:02.000 --> 00:02.010\nWe sail at\n\n00:02.010 --> 00:03.000\nWe sail at\ndawn.\n"
)
ASS = (
    "[Script Info]\nScriptType: v4.00+\n[V4+ Styles]\n[Events]\n"
    "Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,We {\\i1}sail\\Nat\n"
    "Comment: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,unsure\n"
    "Dialogue: 0,0:00:03.00,0:00:04.00,Default,,0,0,0,,dawn.\n"
)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "source"), [("a.srt", SRT), ("a.vtt", VTT), ("b.vtt", ROLLING), ("a.ass", ASS)]
)
def test_a_sentence_runs_across_cues(texts, name, source, end):
    assert texts(name, source.replace("\n", end)) == ["We sail at\ndawn."]


def test_a_line_said_twice_is_kept_twice(texts):
    assert texts("a.srt", SRT.replace("dawn.", "We sail at")) == ["We sail at\nWe sail at"]


def test_conllu_gives_each_token_once(texts):
    source = (
        "# text = Pain du jour\n1\tPain\t_\n2-3\tdu\t_\n2\tde\t_\n3\tle\t_\n3.1\tvide\t_\n"
        "4\tjour\t_\n\n\n# sent_id = 2\n1\t#\t_\n2\t10 000\t_"
    )
    assert texts("a.conllu", source) == ["Pain du jour\n\n# 10\xa0000"]


def test_other_text_under_these_names_is_refused(refusal):
    assert "no subtitles" in refusal("a.srt", "Just words.")
    assert "line 1" in refusal("a.conllu", "Just words.")
