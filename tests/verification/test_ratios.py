import re
import textwrap
from dataclasses import replace

import numpy as np
import pytest

from ngramstudio import InputError, documents, verify
from ngramstudio.analysis.verification import case
from ngramstudio.analysis.verification.calibration import cllr
from ngramstudio.analysis.verification.ratio import strength
from ngramstudio.analysis.verification.views import VIEWS
from ngramstudio.reading import Document
from tests.authorship.writers import SCRIPTS, words
from tests.verification.cases import BACKGROUND, KNOWN, STRANGER, asked, ratio, work, works


@pytest.fixture(scope="module")
def alone():
    return ratio()


def same(one, other):
    return one.log10_lr == pytest.approx(other.log10_lr, abs=1e-9)


def edited(document, edit, **changes):
    return replace(document, utf8=edit(document.text).encode(), **changes)


def test_the_writer_is_supported_and_a_stranger_is_not(alone):
    assert (alone.verdict, ratio(asked(STRANGER)).verdict) == ("same", "different")
    assert alone.headline.startswith(f"{strength(alone.log10_lr).capitalize()} support for a0")


def test_the_verbal_scale():
    steps = [strength(value) for value in (0.2, -0.31, 0.998, -2.5, 3)]
    assert steps == ["", "weak", "moderate", "moderately strong", "strong"]


def test_a_ratio_does_not_depend_on_the_other_candidates_and_texts(alone):
    copies = [replace(document, name="copy.txt", group="") for document in (*KNOWN, BACKGROUND[0])]
    texts = [asked(3, 90), *copies, asked(0), asked(10, 900)]
    known = [*works([3], 1, 60), *works([10, 11], 3, 800), *KNOWN[::-1]]
    assert same(verify(texts, known, BACKGROUND[::-1]).ratio("by-0.txt", "a0"), alone)


@pytest.mark.parametrize(
    "intruders",
    [
        [work(0, 5)],
        [work(0, 5, group="A 0")],
        [edited(KNOWN[0], str.upper, group="alias"), work(0, 5, group="alias")],
        [edited(KNOWN[1], lambda text: f"A new heading. {text[300:]}", group="excerpt")],
        [replace(asked(0), group="somebody")],
        [edited(asked(0), lambda text: text.replace(" ", "\n"), group="a10")],
    ],
    ids=["name", "respelt name", "copy", "excerpt", "questioned", "questioned among others"],
)
def test_the_candidate_and_the_text_are_kept_out_of_the_background(alone, intruders):
    assert same(ratio(background=[*BACKGROUND, *intruders]), alone)


def test_a_candidate_is_found_in_the_background_by_short_messages():
    messages = [work(0, seed, 6) for seed in range(60)]
    copies = [replace(message, group="alias") for message in messages]
    assert same(ratio(known=messages, background=BACKGROUND + copies), ratio(known=messages))


def test_a_text_that_is_filed_twice_counts_once(alone):
    twice = [*BACKGROUND, replace(BACKGROUND[0], group="again")]
    assert same(ratio(known=KNOWN * 2, background=twice), alone)


def test_a_copy_of_the_questioned_text_is_not_known_text(alone):
    found = ratio(known=[*KNOWN, replace(asked(0), group="a0")])
    assert same(found, alone)
    assert "copy" in found.caveats[0]
    assert "besides a copy" in ratio(KNOWN[0], KNOWN[:1]).sentence


def test_a_quotation_of_the_candidate_is_no_evidence():
    quoted = " ".join(KNOWN[0].text.split()[:150])
    found = ratio(edited(asked(STRANGER), lambda text: f"{text} {quoted}"))
    assert found.log10_lr == pytest.approx(ratio(asked(STRANGER)).log10_lr, abs=0.05)
    assert "word for word" in found.caveats[0]


@pytest.mark.parametrize(
    "edit",
    [
        str.upper,
        str.title,
        lambda text: text.replace(" , ", ' , "').replace(" . ", '." '),
        lambda text: text.replace(" , ", " , « ").replace(" . ", " ’ . ‘ "),
        lambda text: text.replace(" , ", " ,—").replace(" . ", " . -- "),
        lambda text: text.replace(" . ", ".\n\n_"),
    ],
)
def test_the_edition_does_not_move_a_ratio(alone, edit):
    assert same(ratio(edited(asked(0), edit), [edited(each, edit) for each in KNOWN]), alone)
    assert same(ratio(edited(asked(0), edit)), alone)


def test_speaker_labels_and_stage_directions_do_not_move_a_ratio(alone):
    def staged(text):
        speeches = enumerate(textwrap.wrap(text, 60))
        return "\n".join(f"{('FIRST', 'SECOND')[n % 2]}. [Aside] {line}" for n, line in speeches)

    assert same(ratio(edited(asked(0), staged), [edited(each, staged) for each in KNOWN]), alone)


def test_chapters_in_the_background_are_one_work():
    chapters = [replace(d, name=d.name.replace("/", "/book/ch")) for d in BACKGROUND]
    result = verify([asked(0)], KNOWN, chapters)
    assert {row.works for row in result.evidence().background()} == {1}
    assert "halves" in " ".join(result.ratio().caveats)


def test_every_form_of_ellipsis_is_one():
    forms = "…", "...", ". . . ."
    texts = (edited(asked(0), lambda t, form=form: t.replace(",", form)) for form in forms)
    assert len({round(ratio(text).log10_lr, 9) for text in texts}) == 1


@pytest.mark.parametrize(
    ("given", "needed"),
    [
        ({"background": works(range(10, 14))}, "needs 5 writers besides the candidate"),
        ({"background": works(range(5))}, "the candidate's name or text: 1 writer"),
        ({"background": works(range(10, 30), 1, 30)}, "each with 50 words or more, and has 0"),
        ({"background": [replace(BACKGROUND[0], group=g) for g in "uvwxyz"]}, "count as one"),
        ({"text": asked(0, 12)}, "questioned text needs 25 words"),
        ({"text": Document.from_text("marks", "? ! " * 30)}, "and has 0"),
        ({"known": works([0], 1, 12)}, "known text needs 25 words"),
        ({"text": Document.from_text("greek", words(0, 400, 9, SCRIPTS["greek"]))}, "language"),
    ],
)
def test_without_enough_there_is_no_ratio_but_advice(given, needed):
    found = ratio(**given)
    assert (found.log10_lr, found.verdict) == (None, None)
    assert needed in found.sentence


@pytest.mark.parametrize("seed", range(12))
def test_ragged_cases_give_a_finite_ratio_or_a_reason(seed):
    draw = np.random.default_rng(seed)

    def some(author):
        sizes = np.exp(draw.uniform(1, 6.5, draw.integers(1, 5))).astype(int)
        return [work(author, number, size) for number, size in enumerate(sizes)]

    background = [each for author in range(10, 10 + draw.integers(5, 12)) for each in some(author)]
    result = verify([asked(0, 30), asked(1, 700)], some(0) + some(1), background)
    for number, text in enumerate(result.texts):
        for found in text.candidates:
            if found.log10_lr is None:
                assert "needs" in found.sentence
            else:
                assert abs(found.log10_lr) < 2.1
                assert np.isfinite(result.trust(number, found.author).cllr)


def test_a_hundred_writers_are_used_and_some_works_of_each_held_out():
    result = verify([asked(0, 60)], works([0], 9, 60), works(range(100, 205), 7, 52))
    assert len(result.evidence().background()) == 100
    assert result.trust().calibration.trials.works >= 100


def test_single_works_and_few_writers_are_cautioned():
    found = ratio(background=works(range(10, 18), 1, 800))
    assert found.log10_lr > 0
    assert ["halves" in found.caveats[-2], "only 8 writers" in found.caveats[-1]] == [True, True]


def test_a_genre_that_the_background_lacks_is_not_taken_for_a_writer():
    def in_genre(document):
        return edited(document, lambda text: text.replace(" . ", " . whereas thereof ; "))

    found = ratio(in_genre(asked(STRANGER)), list(map(in_genre, KNOWN)))
    assert found.verdict != "same"
    assert "unlike the background" in " ".join([found.sentence, *found.caveats])


def test_the_evidence_adds_up_to_the_score():
    result = verify([asked(0)], KNOWN, BACKGROUND)
    evidence, score = result.evidence(), result.ratio().score
    assert np.nanmean(evidence.values) == pytest.approx(score)
    assert sum(part.adds for part in evidence.arithmetic()) == pytest.approx(score)
    assert sum(row.weight for row in evidence.background()) == pytest.approx(1)
    for marker in evidence.markers():
        size = len(marker.ngram)
        for side, texts in ("candidate", KNOWN), ("background", BACKGROUND):
            rows = [re.sub(r"\.( \.)+", "…", document.text).split() for document in texts]
            ngrams = [tuple(row[at : at + size]) for row in rows for at in range(len(row))]
            assert marker.counts[side] == ngrams.count(marker.ngram)
    assert all(evidence.markers(view.name) for view in VIEWS)


def test_trust_is_measured_at_the_cases_sizes():
    result = verify([asked(0, 60), asked(0)], KNOWN, BACKGROUND)
    short, long = result.trust(0), result.trust(1)
    assert [each.calibration.trials.questioned_size for each in (short, long)] == [50, 400]
    assert long.cllr < short.cllr < 1
    own, others, _ = long.plot().series
    assert (own.y[0], others.y[0]) == (100, 100)
    assert (own.y >= others.y).all()


def test_too_many_pairs_are_refused(monkeypatch):
    monkeypatch.setattr(case, "MOST_PAIRS", 3)
    with pytest.raises(InputError, match="fewer texts"):
        verify([asked(0), asked(1)], works([0, 1]), BACKGROUND)


def test_ratios_on_novels_are_well_calibrated(shared):
    known = documents(shared / "corpora/novelists/known")
    known = [edited(document, lambda text: text[:20_000]) for document in known]
    texts = documents(shared / "corpora/novelists/questioned-1000")[::10]
    pairs = zip(texts, verify(texts, known, known).texts, strict=True)
    rows = [(r.author == text.group, r.log10_lr) for text, found in pairs for r in found.candidates]
    own, ratios = map(np.array, zip(*rows, strict=True))
    assert cllr(ratios[own], ratios[~own]) < 0.8
