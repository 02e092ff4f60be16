"""One table, as people paste it."""

import random

import pytest

import ngramstudio as ngs
from ngramstudio.analysis.textbook.pasted_counts import read_pasted

WORDS = "we", "fish", "now"
GRID = [0, 1204, 7], [3, 0, 250], [41, 2, 0]
UNIGRAMS = {"we": 12533, "fish": 1927, "now": 417}
BODY = "we 0 1,204 7\nfish 3 0 250\nnow 41 2 0"
PASTES = {
    "no corner": f"we fish now\n{BODY}\n\nwe fish now\n12,533 1,927 417",
    "unigrams first": f"we fish now\n12533 1927 417\nwe fish now\n{BODY}",
    "corner, and a row": f"first\\second we fish now\n{BODY}\nunigram counts 12,533 1,927 417",
    "a bare row": f"we fish now\n{BODY}\n12,533 1,927 417",
    "a row on top": f"we fish now\nTotal 12,533 1,927 417\n{BODY}",
    "a list": f"we fish now\n{BODY}\nwe 12533\nfish 1927\nnow 417",
    "a headed list": f"we fish now\n{BODY}\nWord Count\nWe 12533\nfish 1927\nnow 417",
    "a column": "we fish now unigram count\nwe 0 1204 7 12533\nfish 3 0 250 1927\nnow 41 2 0 417",
    "a bare column": "we fish now\nwe 0 1204 7 12533\nfish 3 0 250 1927\nnow 41 2 0 417",
    "corner, bare column": "h we fish now\nwe 0 1204 7 12533\nfish 3 0 250 1927\nnow 41 2 0 417",
    "a first column": "w C(w) we fish now\nwe 12533 0 1204 7\nfish 1927 3 0 250\nnow 417 41 2 0",
    "a spreadsheet": "\twe\tfish\tnow\t\tTotal\r\nwe\t\t1 204\t7\t\t12 533\r\n"
    "fish\t3\t\t250\t\t1 927\r\nnow\t41\t2\t\t\t417\r\nTotal\t44\t1 206\t257\t\t14 877\r\n",
    "empty cells": "\twe\tfish\tnow\nwe\t\t1204\t7\nfish\t3\t\t250\nnow\t41\t2\t\n\t\t\t\n"
    "we\tfish\tnow\t\n12533\t1927\t417\t",
    "tabs that line up": "\t\twe\tfish\tnow\nwe\t\t0\t1204\t7\nfish\t3\t0\t250\nnow\t\t41\t2\t0\n"
    "count\t12533\t1927\t417",
    "a PDF": "Figure 2.1 Bigram counts (out of V = 2,000) in a\ncorpus of 900 lines of talk.\n"
    "we ﬁsh now\nwe – 1\u202f204 7\n\nﬁsh 3 – 250\nnow 41 2 –\nwe ﬁsh now\n12\u00a0533 1.927 417",
    "a cell a line": "\n".join(f"we fish now {BODY} we fish now 12533 1927 417".split()),
    "one line": " ".join(f"we fish now {BODY} we fish now 12533 1927 417".split()),
    "CSV": ',we,fish,now,total\nwe,0,"1,204",7,12533\nfish,3,0,250,1927\nnow,41,2,0,417',
    "semicolons": ";we;fish;now\nwe;0;1.204;7\nfish;3;0;250\nnow;41;2;0\n;12.533;1.927;417",
    "Markdown": "| | we | fish | now |\n|---|--:|--:|--:|\n| **we** | 0 | 1,204 | 7 |\n"
    "| fish | 3 | 0 | 250 |\n| now | 41 | 2 | 0 |\n| total | 12,533 | 1,927 | 417 |",
    "LaTeX": "\\begin{tabular}{l|rrr}\n & we & fish & now \\\\ \\hline\nwe & 0 & 1204 & 7 \\\\\n"
    "fish & 3 & 0 & 250 \\\\\nnow & 41 & 2 & 0 \\\\\nsum & 12533 & 1927 & 417\n\\end{tabular}",
}


@pytest.mark.parametrize("name", PASTES)
def test_every_layout_gives_the_same_counts(name):
    table = read_pasted(PASTES[name])
    assert [[table.bigrams[h, w] for w in WORDS] for h in table.rows] == list(GRID)
    assert (table.columns, table.unigrams) == (list(WORDS), UNIGRAMS)
    assert (table.size, len(table.left_out)) == ((2000, 1) if name == "a PDF" else (0, 0))


def test_marks_and_words_that_look_like_headings_are_words():
    table = read_pasted("count all </s>\n<s> 2 1 0\ncount 0 1 1\nall 0 0 2")
    assert (table.rows, table.columns) == (["<s>", "count", "all"], ["count", "all", "</s>"])
    assert not table.unigrams
    for last in "c", "total":
        table = read_pasted(f"a {last}\na 3 1\n{last} 1 0")
        assert (table.rows, table.columns, table.unigrams) == (["a", last], ["a", last], {})
    assert read_pasted("a b 2\nb a 1\na 5\nb 2").unlisted == {"a": 3, "b": 1}


@pytest.mark.parametrize(
    "text",
    ["jay 12\nowl 1", "jay\towl\n12\t1", "12 jay, and 1 owl.", "12 jay\n1 owl", "jay,12\nowl,1"],
)
def test_lists_of_words(text):
    assert read_pasted(text).unigrams == {"jay": 12, "owl": 1}


@pytest.mark.parametrize(
    "text",
    ["r N_r\n1 1,200\n2 40", "c 1 2\nNc 1200 40", "1 1200\n2 40", "r f Nr\n1 .4 1200\n2 1.2 40"],
)
def test_counts_of_counts(text):
    assert read_pasted(text).n_r == {1: 1200, 2: 40}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("just some words", "No counts were found"),
        (BODY, "no heading"),
        (f"we fish now\n{BODY} 9", "“now” has 4 counts, and others have 3"),
        (f"we fish now\n{BODY}".replace("250", "25O"), "“25O” is not a number"),
        (f"we fish now\n{BODY}".replace("41", "4l"), "4l"),
        (f"we fish now\n{BODY}".replace("250", "0.25"), "not probabilities"),
        (f"we fish now\n{BODY}".replace("250", "-3"), "not a count"),
        (f"we fish now\n{BODY}\nwe fish now\n12 533 1 927 417", "spaces separate its thousands"),
        (f"we fish now\n{BODY}\nwe fish now\n900 1927 417", "adds up to 1,211"),
        (f"we fish now\n{BODY}\nwe fish\n12533 1927", "“now” has a row, but no unigram count"),
        (f"we fish now then\n{BODY}", "3 counts, but the heading has 4 words"),
        (f"we fish now\n{BODY}\nwe 1 1 1", "given twice"),
        ("r Nr\n1 5\n2", "no Nr"),
    ],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(ngs.InputError, match=cause):
        read_pasted(text)


def test_a_damaged_paste_gives_a_table_or_a_message():
    draw, tables = random.Random(0), 0
    for _ in range(1500):
        text = draw.choice([*PASTES.values(), "r Nr Tr\n0 90 4\n1 5 2\n2 1 1"])
        for _ in range(draw.randint(1, 3)):
            at = draw.randrange(len(text))
            text = text[:at] + draw.choice(["", "\n", "\t", " ", "0", '"']) + text[at + 4 :]
        try:
            tables += bool(read_pasted(text).summary)
        except ngs.InputError as error:
            assert str(error).endswith((".", "”"))
    assert tables > 50
