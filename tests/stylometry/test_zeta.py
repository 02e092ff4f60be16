from dataclasses import replace

import pytest

import ngramstudio as ngs
from tests.stylometry.plain import DOCUMENTS, KNOWN, WORDS


def segments(groups, size):
    texts = [document.text.split() for document in DOCUMENTS if document.group in groups]
    return [set(t[at : at + size]) for t in texts for at in range(0, len(t) - size + 1, size)]


@pytest.mark.parametrize(("against", "others"), [(None, {"a0", "a2", "a3"}), ("a3", {"a3"})])
def test_zeta_is_the_difference_of_the_shares_of_segments(project, against, others):
    found = ngs.zeta(project, "a1", against, segment=130, least_range=1, markers=7)
    sides = segments({"a1"}, 130), segments(others, 130)
    shares = {w: [sum(w in s for s in side) / len(side) for side in sides] for w in WORDS}
    table = found.table()
    assert {row.word: row.zeta for row in table} == pytest.approx(
        {word: a - b for word, (a, b) in shares.items() if a != b}
    )
    for row in table:
        a, b = shares[row.word]
        assert (row.first_share, row.eder) == pytest.approx((a, (a - b) / (a + b)))
    scores = [round(row.zeta, 12) for row in table]
    assert scores == sorted(scores, reverse=True)

    words = [row.word for row in found.extremes(7)]
    asked = [row[3:] for row in found.segments() if row.by == "questioned"]
    assert asked == [
        (len(s & {*words[:7]}) / len(s), len(s & {*words[7:]}) / len(s))
        for s in segments({"questioned"}, 130)
    ]


def test_one_books_hero_is_no_marker():
    books = [replace(KNOWN[0], utf8=KNOWN[0].utf8.replace(b"she", b"tess")), *KNOWN[1:]]
    assert "tess" in [row.word for row in ngs.zeta(books, "a0", least_range=1).table()]
    assert "tess" not in [row.word for row in ngs.zeta(books, "a0").table()]
    assert "tess" in [row.word for row in ngs.zeta([books[0], *books[3:]], "a0").table()]
    without = ngs.zeta(books, "a0", least_range=1, leave_out="Tess", pronouns="en")
    assert not {"tess", "she"} & {row.word for row in without.table()}


def test_the_segments_suit_the_texts(project):
    assert ngs.zeta(project).size == 100  # 200 words would give an author only 9


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"author": "x"}, "no author 'x'"),
        ({"author": "a0", "against": "a0"}, "no other author 'a0'"),
        ({"segment": 5000}, "shorter segments"),
        ({"markers": 0}, "at least 1 marker"),
    ],
)
def test_refusals(project, arguments, message):
    with pytest.raises(ngs.InputError, match=message):
        ngs.zeta(project, **arguments)


def test_upon_is_hamiltons_word(shared):
    assert ngs.zeta(shared / "corpora/federalist", "hamilton", "madison").table()[0].word == "upon"
